#include "bots/solver/book.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "bots/solver/partition.hpp"

namespace arbitro {

EmbeddedFiles solver_books();

namespace solver {
namespace {

void list_positions(const Tree& node, Words secrets, const std::string& way, std::vector<std::string>& lines) {
    const Word guess = Word::of(node.guess);
    if (guess != secrets.front()) lines.push_back(way + ' ' + node.guess.text() + '\n');
    const Partition partition(secrets, guess);
    for (const Tree& child : node.after) {
        list_positions(child, partition[clue_number(child.clue)], way + Book::step_for(child.clue), lines);
    }
}

}  // namespace

std::string Book::file_name(std::string_view bot, const Variant& variant) {
    return std::string(bot) + '-' + std::to_string(variant.length()) + '-' + variant.digits() +
           (variant.repeats() ? "-repeats.txt" : ".txt");
}

std::string Book::step_for(Clue clue) {
    return {static_cast<char>('0' + clue.heridos), static_cast<char>('0' + clue.muertos), '/'};
}

std::string Book::text_of(std::vector<std::string> lines) {
    std::ranges::sort(lines);
    std::string text;
    for (const std::string& line : lines) text += line;
    return text;
}

std::optional<Book> Book::stored(std::string_view bot, const Variant& variant) {
    const std::string name = file_name(bot, variant);
    for (const EmbeddedFile& file : solver_books()) {
        if (file.name == name) return Book(file.bytes);
    }
    return std::nullopt;
}

std::optional<std::string_view> Book::find(std::string_view way) const {
    std::string_view lines = text_;
    while (!lines.empty()) {
        const std::size_t start = lines.substr(0, lines.size() / 2).rfind('\n') + 1;
        const std::string_view line = lines.substr(start, lines.find('\n', start) - start);
        const std::string_view key = line.substr(0, line.find(' '));
        if (key == way) return line.substr(key.size() + 1);
        lines = way < key ? lines.substr(0, start) : lines.substr(std::min(start + line.size() + 1, lines.size()));
    }
    return std::nullopt;
}

std::string book_text(const Space& space, const Tree& tree) {
    std::vector<std::string> lines;
    list_positions(tree, space.codes().words(), "/", lines);
    return Book::text_of(std::move(lines));
}

Strategy strategy_in(Book book) {
    return [book](Words secrets, History history) {
        std::string way = "/";
        for (const Turn& turn : history) way += Book::step_for(turn.clue);
        const std::optional<std::string_view> guess = book.find(way);
        return guess ? Word::of(Code::parse(*guess).value()) : secrets.front();
    };
}

}  // namespace solver
}  // namespace arbitro
