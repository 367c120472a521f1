#include "referee/entries/languages.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/entries/source_text.hpp"
#include "referee/entries/starters.hpp"

namespace arbitro {
namespace {

void replace_in_words(Recipe& recipe, std::string_view from, const std::string& to) {
    for (auto* words : {&recipe.build, &recipe.command}) {
        for (std::string& word : *words) {
            for (std::size_t at = 0; (at = word.find(from, at)) != std::string::npos; at += to.size()) {
                word.replace(at, from.size(), to);
            }
        }
    }
}

void read_recipe(const TomlTable& table, Recipe& recipe) {
    table.allow_only({"build", "command", "terminal"});
    if (table.has("build")) recipe.build = command_words(table, "build");
    if (table.has("command")) recipe.command = command_words(table, "command");
    recipe.terminal = table.flag("terminal").value_or(recipe.terminal);
}

const std::map<std::string, Recipe>& starter_recipes() {
    static const std::map<std::string, Recipe> recipes = [] {
        std::map<std::string, Recipe> found;
        for (const Starter& one : all_starters()) {
            Recipe& recipe = found[extension_of(one.source)];
            read_recipe(TomlTable::from_text("bot.toml", std::string(one.bot_toml)), recipe);
            replace_in_words(recipe, one.source, "{file}");
        }
        replace_in_words(found["java"], "Bot", "{class}");
        found["cc"] = found["cxx"] = found["cpp"];
        found["mjs"] = found["cjs"] = found["js"];
        return found;
    }();
    return recipes;
}

bool holds_table(const TomlTable& table, std::string_view key) {
    try {
        return table.table(key).has_value();
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

std::vector<std::string> command_words(const TomlTable& table, std::string_view key) {
    return table.is_array(key) ? table.texts(key) : table.parsed(key, split_words).value_or(std::vector<std::string>());
}

std::string missing_tool(const std::vector<std::string>& words) {
    if (words.empty() || is_tape(words[0])) return "";
    std::error_code error;
    if (words[0].starts_with('/')) return std::filesystem::exists(words[0], error) ? "" : words[0];
    return words[0].find('/') == std::string::npos && find_on_path(words[0]).empty() ? words[0] : "";
}

bool is_starter_tool(std::string_view tool) {
    return std::ranges::any_of(starter_recipes(), [&](const auto& language) {
        const Recipe& recipe = language.second;
        return (!recipe.build.empty() && recipe.build[0] == tool) || recipe.command[0] == tool;
    });
}

Languages::Languages(const std::optional<TomlTable>& table) : recipes_(starter_recipes()) {
    if (!table) return;
    for (const std::string& key : table->keys()) {
        const std::string extension = extension_of("bot." + key);
        if (extension.empty() || key.size() > extension.size() + (key.starts_with('.') ? 1 : 0)) {
            table->fail(key, "must be a file's extension, such as rb");
        }
        Recipe& recipe = recipes_[extension];
        if (holds_table(*table, key)) {
            read_recipe(*table->table(key), recipe);
        } else {
            recipe = {.command = command_words(*table, key)};
        }
        if (recipe.command.empty()) table->fail(key, R"(needs a command, such as "ruby {file}")");
    }
}

bool Languages::knows(const Path& file) const {
    return recipes_.contains(extension_of(file));
}

Entry Languages::entry_for(const Path& file) const {
    const std::string extension = extension_of(file);
    Submission submission{.source = file, .file_name = "bot." + extension, .recipe = recipes_.at(extension)};
    std::error_code error;
    // A file that cannot be read fails when it is copied, which stops nobody else.
    if (extension == "java" && ::access(file.c_str(), R_OK) == 0 &&
        std::filesystem::file_size(file, error) <= max_source_bytes) {
        const JavaNames names = java_names_in(clean_source(read_file(file, max_source_bytes), extension));
        submission.file_name = names.file + ".java";
        replace_in_words(submission.recipe, "{class}", names.main_class);
    }
    replace_in_words(submission.recipe, "{file}", submission.file_name);
    for (const std::string& tool : {missing_tool(submission.recipe.build), missing_tool(submission.recipe.command)}) {
        if (!tool.empty() && tool != submission.file_name) {
            throw InputError(fmt::format("{} needs {}, which is not installed here", shown(file), quote(tool)));
        }
    }
    return {.entrant = {.name = file.stem()},
            .program = {.terminal = submission.recipe.terminal},
            .sources = {file},
            .submission = std::move(submission)};
}

const Languages& starter_languages() {
    static const Languages languages;
    return languages;
}

}  // namespace arbitro
