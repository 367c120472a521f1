#include "protocol/messages.hpp"

#include <algorithm>
#include <initializer_list>

#include "protocol/text.hpp"

namespace arbitro {
namespace {

class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    /// Takes a word, given in upper case, and the blanks before it.
    bool take(std::string_view word) {
        skip_blanks();
        if (rest_.size() < word.size()) return false;
        for (std::size_t i = 0; i < word.size(); ++i) {
            if (upper_case(rest_[i]) != word[i]) return false;
        }
        rest_.remove_prefix(word.size());
        return true;
    }

    bool take_all(std::initializer_list<std::string_view> words) {
        return std::ranges::all_of(words, [this](std::string_view word) { return take(word); });
    }

    std::optional<int> take_count() {
        skip_blanks();
        if (rest_.empty() || !is_digit(rest_.front())) return std::nullopt;
        int count = 0;
        for (; !rest_.empty() && is_digit(rest_.front()); rest_.remove_prefix(1)) {
            count = std::min(count * 10 + (rest_.front() - '0'), 999'999);
        }
        return count;
    }

    bool at_end() const { return trim(rest_).empty(); }
    std::string_view rest() const { return rest_; }

private:
    void skip_blanks() {
        while (!rest_.empty() && (rest_.front() == ' ' || rest_.front() == '\t')) rest_.remove_prefix(1);
    }

    std::string_view rest_;
};

}  // namespace

std::string_view name_of(Ending ending) {
    constexpr std::array<std::string_view, 4> names{"win", "loss", "tie", "void"};
    return names[static_cast<std::size_t>(ending)];
}

Ending ending_for(Side side, Outcome outcome) {
    if (outcome == Outcome::forfeit) return Ending::cut_short;
    if (outcome == Outcome::tie) return Ending::tie;
    return (outcome == Outcome::starter_wins) == (side == starter) ? Ending::win : Ending::loss;
}

std::optional<std::string_view> parse_digits(std::string_view line, bool letters) {
    line = trim(line);
    if (line.empty() || !std::ranges::all_of(line, [&](char c) { return is_digit(c) || (letters && is_letter(c)); }))
        return std::nullopt;
    return line;
}

std::optional<std::string_view> parse_secret(std::string_view line, bool letters) {
    Scanner scanner(line);
    if (!scanner.take_all({"SECUENCIA", "GENERADA", ":"})) return std::nullopt;
    return parse_digits(scanner.rest(), letters);
}

std::optional<Clue> parse_clue(std::string_view line) {
    if (trim(line) == "0") return Clue{};
    Scanner scanner(line);
    std::optional<int> heridos;
    std::optional<int> muertos;
    do {
        const std::optional<int> count = scanner.take_count();
        if (count && !heridos && scanner.take("H")) {
            heridos = count;
        } else if (count && !muertos && scanner.take("M")) {
            muertos = count;
        } else {
            return std::nullopt;
        }
    } while (!scanner.at_end());
    return Clue{.heridos = heridos.value_or(0), .muertos = muertos.value_or(0)};
}

bool is_persistent_line(std::string_view line) {
    Scanner scanner(line);
    return scanner.take_all({"PROTOCOL", "1", "PERSISTENT"}) && scanner.at_end();
}

bool is_guesser_line(std::string_view line) {
    Scanner scanner(line);
    return scanner.take_all({"PROTOCOL", "1", "GUESSER"}) && scanner.at_end();
}

std::optional<std::size_t> match_question(std::string_view text) {
    Scanner scanner(text);
    if (!scanner.take("¿")) scanner.take("\xBF");  // The same sign in Latin-1.
    if (!scanner.take_all({"COMIENZO", "YO", "A", "JUGAR", "(", "S", "/", "N", ")"})) return std::nullopt;
    return text.size() - scanner.rest().size();
}

std::size_t find_secret_label(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (upper_case(text[at]) == 'S' && Scanner(text.substr(at)).take_all({"SECUENCIA", "GENERADA"})) return at;
    }
    return std::string_view::npos;
}

void Prompt::print(std::string& out) const {
    if (side) out += *side == starter ? "S\n" : "N\n";
    if (clue) (out += clue->text()) += '\n';
    if (guess) (out += guess->view()) += '\n';
}

}  // namespace arbitro
