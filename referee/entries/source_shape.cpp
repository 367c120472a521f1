#include "referee/entries/source_shape.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "protocol/random.hpp"
#include "referee/entries/languages/starters.hpp"
#include "referee/entries/languages/table.hpp"

namespace arbitro {
namespace {

constexpr std::size_t tokens_in_a_run = 6;
constexpr std::size_t most_runs_kept = 1000;
constexpr std::size_t most_source_files = 100;
constexpr std::size_t most_source_bytes = 256 << 10;

bool is_in_token(char sign) {
    return std::isalnum(static_cast<unsigned char>(sign)) != 0 || sign == '_' || sign < 0;
}

/// Roughly, and alike for every language. Any name is "a", any text in quotes is one quote, and comments are left out.
/// With `spelled`, texts stay as they are.
std::vector<std::string_view> tokens_of(std::string_view text, bool spelled = false) {
    using Ends = std::pair<std::string_view, std::string_view>;
    constexpr auto spans =
        std::to_array<Ends>({{R"(""")", R"(""")"}, {"/*", "*/"}, {"//", "\n"}, {"#", "\n"}, {"\"", "\""}, {"'", "'"}});
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        std::size_t size = std::max<std::size_t>(std::ranges::find_if_not(text, is_in_token) - text.begin(), 1);
        const auto* span = std::ranges::find_if(spans, [&](const Ends& one) { return text.starts_with(one.first); });
        if (span != spans.end()) {
            const bool quoted = span >= spans.end() - 2;
            const std::size_t from = span->first.size();
            size = std::min({text.find(span->second, from), quoted ? text.find('\n') : text.npos, text.size()}) +
                   span->second.size();
            if (quoted) tokens.push_back(spelled ? text.substr(0, size) : "'");
        } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
            tokens.push_back(is_in_token(text[0]) && (text[0] < '0' || text[0] > '9') ? "a" : text.substr(0, size));
        }
        text.remove_prefix(std::min(size, text.size()));
    }
    return tokens;
}

std::set<std::uint32_t> runs_in(std::string_view text) {
    const std::vector<std::string_view> tokens = tokens_of(text);
    std::set<std::uint32_t> runs;
    for (std::size_t at = 0; at + tokens_in_a_run <= tokens.size(); ++at) {
        std::uint64_t hash = 0;
        for (const std::string_view token : std::span(tokens).subspan(at, tokens_in_a_run)) {
            for (const unsigned char sign : token) hash = Random(hash + sign).next();
        }
        runs.insert(static_cast<std::uint32_t>(hash));
    }
    return runs;
}

}  // namespace

SourceShape shape_of_text(const std::vector<std::string>& texts) {
    static const std::vector<std::string_view> starters = [] {
        std::vector<std::string_view> all;
        for (const Starter& bot : all_starters())
            all.push_back(std::ranges::find(bot.files, bot.source, &EmbeddedFile::name)->bytes);
        return all;
    }();
    std::set<std::uint32_t> own;
    for (const std::string& text : texts) own.merge(runs_in(text));
    SourceShape shape;
    const std::set<std::uint32_t> all = own;
    for (const std::string_view bot : starters) {
        const std::set<std::uint32_t> given = runs_in(bot);
        // Another language's starter is no excuse.
        if (2 * std::ranges::count_if(given, [&](std::uint32_t run) { return all.contains(run); }) < std::ssize(given))
            continue;
        std::erase_if(own, [&](std::uint32_t run) { return given.contains(run); });
        shape.is_starter |= texts.size() == 1 && tokens_of(texts[0], true) == tokens_of(bot, true);
    }
    std::copy_n(own.begin(), std::min(own.size(), most_runs_kept), std::back_inserter(shape.own));
    return shape;
}

SourceShape shape_of(const Entry& entry) {
    std::set<Path> files;
    std::error_code error;
    const auto take = [&](const Path& file) {
        if (!language_of(file).name.empty() && is_regular_file(std::filesystem::symlink_status(file, error)) &&
            std::filesystem::file_size(file, error) <= most_source_bytes)
            files.insert(file);
    };
    for (const Path& source : entry.sources) {
        take(source);
        for (std::filesystem::recursive_directory_iterator file(source, error), end;
             file != end && files.size() < most_source_files; file.increment(error))
            take(*file);
    }
    std::vector<std::string> texts;
    texts.reserve(files.size());
    for (const Path& file : files) {
        if (::access(file.c_str(), R_OK) == 0) texts.push_back(read_file(file, most_source_bytes));
    }
    return shape_of_text(texts);
}

}  // namespace arbitro
