#include "referee/entries/languages/drivers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/text.hpp"
#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/entries/languages/java_names.hpp"
#include "referee/entries/languages/table.hpp"

namespace arbitro {

EmbeddedFiles driver_files();

namespace {

/// A longer line is data, and a pattern would be slow on it.
constexpr std::size_t longest_definition = 300;

bool holds_in_any_case(std::string_view text, std::string_view words) {
    const auto same = [](unsigned char any, unsigned char lower) { return std::tolower(any) == lower; };
    return std::search(text.begin(), text.end(), words.begin(), words.end(), same) != text.end();
}

/// The first group is what indents a definition, and one of the next two is its name.
const std::regex& definition_pattern(std::string_view language) {
    static const std::regex python(R"((\s*)def\s+(\w+)\s*\(.*|([cC]hoose\w+)\s*=.*)");
    static const std::regex javascript(
        R"(()\s*(?:export\s+(?:default\s+)?)?(?:(?:async\s+)?function\s+(\w+)\s*\(|(?:const |let |var |(?:module\.)?exports\.)\s*(\w+)\s*=.*(?:=>|function)).*)");
    static const std::regex typed(
        R"(()\s*(?!return\b|else\b|new\b|record\b)\w[\w:<>,\[\] ]*[ &*]+(\w+)\s*\([^;{]*(?:\{.*)?())");
    return language == "python" ? python : language == "javascript" ? javascript : typed;
}

const Driver* driver_for(const Path& file) {
    const auto found = std::ranges::find(all_drivers(), language_of(file).name, &Driver::language);
    return found == all_drivers().end() ? nullptr : &*found;
}

}  // namespace

void put_words(std::vector<std::string>& words, const std::string& old, const std::vector<std::string>& fresh) {
    std::string line;
    for (const std::string& word : fresh) line += (line.empty() ? "" : " ") + shown_for_shell(word);
    std::vector<std::string> filled;
    for (std::string& word : words) {
        if (word == old) {
            filled.insert(filled.end(), fresh.begin(), fresh.end());
            continue;
        }
        if (const std::size_t at = word.find(old); at != std::string::npos)
            word.replace(at, old.size(), at > 0 && word[at - 1] == ' ' ? line : fresh[0]);
        filled.push_back(word);
    }
    words = std::move(filled);
}

std::string_view Driver::text() const {
    return std::ranges::find(driver_files(), tester, &EmbeddedFile::name)->bytes;
}

const std::vector<Driver>& all_drivers() {
    static const std::vector<Driver> drivers{
        {"python", "try.py", "bot.py", "choose_guess", "arbitro-driver.py", "python3 try.py"},
        {"javascript", "try.js", "bot.js", "chooseGuess", "arbitro-driver.cjs", "node try.js"},
        {"java", "Try.java", "Bot.java", "chooseGuess", "arbitro-driver.java",
         "javac -encoding UTF-8 Bot.java Try.java\njava Try"},
        {"cpp", "try.cpp", "bot.cpp", "choose_guess", "arbitro-driver.cpp",
         "c++ -std=c++17 -O2 -o try try.cpp\n./try"}};
    return drivers;
}

const Driver& driver_named(const std::string& language) {
    std::vector<std::string_view> names;
    for (const Driver& driver : all_drivers()) {
        if (driver.language == language) return driver;
        names.push_back(driver.language);
    }
    throw InputError(fmt::format("there is no task in {} (there are {}){}", quote(language), fmt::join(names, ", "),
                                 did_you_mean(language, names)));
}

bool is_function_name(std::string_view name) {
    return holds_in_any_case(name, name.size() == 11 ? "chooseguess" : "choose_guess") && name.size() <= 12;
}

bool is_tester(std::string_view source) {
    return source.substr(0, 300).find("Your work is marked through this same file.") != std::string_view::npos;
}

bool holds_dialogue(std::string_view source) {
    return std::ranges::any_of(std::array{"secuencia generada", "protocol 1 ", "arbitro/sdk.hpp", "bots/sdk/bot.hpp"},
                               [&](const char* words) { return holds_in_any_case(source, words); });
}

std::vector<Definition> definitions_in(const Path& file, std::string_view source) {
    std::vector<Definition> found;
    const Driver* driver = driver_for(file);
    if (driver == nullptr) return found;
    const std::string text = std::string(source) + '\n';
    int number = 0;
    for (std::string_view line : lines_of(text)) {
        ++number;
        line = line.substr(0, std::min(line.find("//"), longest_definition));
        std::match_results<std::string_view::const_iterator> parts;
        if (line.find_first_of("(=") != std::string_view::npos &&
            std::regex_match(line.begin(), line.end(), parts, definition_pattern(driver->language))) {
            found.push_back({parts.str(2) + parts.str(3), number, parts.length(1) > 0});
        }
    }
    return found;
}

std::optional<Definition> function_in(const Path& file, std::string_view source) {
    if (!holds_in_any_case(source, "choose")) return std::nullopt;
    for (const Definition& one : definitions_in(file, source)) {
        if (is_function_name(one.name) && !one.is_nested) return one;
    }
    return std::nullopt;
}

void drive(Entry& entry, std::string_view source, const std::vector<std::string>& files) {
    Submission& submission = entry.submission.value();
    Recipe& recipe = submission.recipe;
    const Driver& driver = *driver_for(files[0]);
    const Definition function = function_in(files[0], source).value();
    const std::string name(driver.name_in_copy);
    submission.driver = {driver.name_in_copy, driver.text()};
    entry.program.function =
        printable(fmt::format("{} ({}, line {})", function.name, Path(files[0]).filename().string(), function.line));

    std::vector<std::string> built = files;
    if (driver.language == "java") {
        const JavaNames names = java_names_in(source);
        put_words(recipe.command, names.main_class,
                  {"--add-opens=java.base/java.lang=ALL-UNNAMED", "Try", names.guesser_class});
    } else if (driver.language == "cpp") {
        built[0] = "-DBOT_FILE=\"" + files[0] + '"';
        built.push_back("-DBOT_FUNCTION=" + function.name);
    } else {
        put_words(recipe.command, submission.file_name, {name, files[0]});
    }
    if (!language_of(files[0]).main.empty()) built.push_back(name);
    put_words(recipe.build, submission.file_name, built);
}

}  // namespace arbitro
