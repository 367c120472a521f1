#include "referee/entries/intake/source_file.hpp"

#include <fmt/core.h>

#include <fstream>

#include "protocol/text.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/entries/languages/table.hpp"

namespace arbitro {
namespace {

constexpr std::size_t max_text_searched = 256 << 10;

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// Whether some line has `word` as a whole word, with text on either side of it that `fits`.
bool has_word(std::string_view text, std::string_view word,
              const std::function<bool(std::string_view before, std::string_view after)>& fits) {
    constexpr std::size_t reach = 200;
    for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; at += word.size()) {
        std::string_view before = text.substr(at - std::min(at, reach), std::min(at, reach));
        before.remove_prefix(before.rfind('\n') + 1);
        const std::string_view after = text.substr(at + word.size(), reach);
        const bool whole = (before.empty() || !is_in_word(before.back())) && (after.empty() || !is_in_word(after[0]));
        if (whole && fits(trim(before), trim(after))) return true;
    }
    return false;
}

}  // namespace

std::string family_of(const Path& file) {
    const SourceLanguage& language = language_of(file);
    return language.name == "cpp"  ? "c"
           : language.name.empty() ? extension_of(file)
                                   : std::string(language.extensions[0]);
}

SourceFile::SourceFile(const Path& folder, Path relative) : path(std::move(relative)), family(family_of(path)) {
    text.resize(std::min<std::uintmax_t>(std::filesystem::file_size(folder / path), max_text_searched));
    std::ifstream(folder / path).read(text.data(), std::ssize(text));
    text = clean_source(std::move(text), path);
}

bool SourceFile::names(std::string_view word) const {
    return has_word(text, word, [](std::string_view /*before*/, std::string_view /*after*/) { return true; });
}

bool SourceFile::needs_main() const {
    return !language_of(path).main.empty();
}

bool SourceFile::has_main() const {
    if (!needs_main()) return has("__main__") || has("require.main");
    return has_word(text, language_of(path).main, [](std::string_view before, std::string_view after) {
        return after.starts_with('(') && before.find("//") == std::string_view::npos && !before.starts_with('*') &&
               !before.starts_with("/*") && !before.ends_with('.');
    });
}

bool SourceFile::uses(const SourceFile& other) const {
    if (&other == this || other.family != family) return false;
    if (family == "c") return has('"' + other.path.filename().string() + '"');
    return has_word(text, other.path.stem().native(), [](std::string_view before, std::string_view /*after*/) {
        return before.starts_with("import") || before.starts_with("from") || before.ends_with("./") ||
               before.find("require") != std::string_view::npos;
    });
}

bool SourceFile::is_test() const {
    const std::string stem = path.stem();
    const auto is_test_folder = [](const Path& step) { return is_one_of(step.native(), {"test", "tests"}); };
    return is_one_of(stem, {"test", "tests", "conftest", "setup", "__init__"}) || stem.starts_with("test_") ||
           stem.ends_with("_test") || stem.ends_with("Test") || stem.ends_with(".test") ||
           std::any_of(path.begin(), path.end(), is_test_folder);
}

std::vector<const SourceFile*> compiled_with(const SourceFile& start, const std::vector<SourceFile>& sources) {
    std::vector<const SourceFile*> others;
    for (const SourceFile& source : sources) {
        if (&source == &start || source.family != start.family || !start.needs_main() || start.family == "rs") continue;
        const auto includes_it = [&](const SourceFile& user) { return source.family == "c" && user.uses(source); };
        if (std::ranges::none_of(sources, includes_it) && (!source.has_main() || start.family == "java"))
            others.push_back(&source);
    }
    return others;
}

std::string word_for_file(const Path& file, const Path& directory) {
    const std::string word = ("." / file).lexically_relative("." / directory);
    return is_in_word(word[0]) ? word : "./" + word;  // No tool is to take it for an option.
}

std::vector<std::string> include_options(const std::vector<Path>& files, const Path& directory) {
    std::vector<std::string> options;
    for (const Path& file : files) {
        if (!is_one_of(extension_of(file), {"h", "hpp", "hh"})) continue;
        for (Path above = file; !above.empty();)
            options.push_back("-I" + word_for_file(above = above.parent_path(), directory));
    }
    return options;
}

// A fault is published, and a file may be named after its author. So names go only into the log.
Path only_program(const std::vector<Path>& choices, std::vector<std::string>& remarks) {
    if (choices.size() == 1) return choices[0];
    for (const Path& choice : choices) remarks.push_back(quote(choice.native()) + " could be the program");
    throw BuildFailure(
        fmt::format("it is unclear which of {} files is the program; leave one, or add a bot.toml "
                    R"(with a line such as command = "python3 bot.py")",
                    choices.size()));
}

}  // namespace arbitro
