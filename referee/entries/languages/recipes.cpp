#include "referee/entries/languages/recipes.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/entries/entrant_keys.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/drivers.hpp"
#include "referee/entries/languages/java_names.hpp"
#include "referee/entries/languages/listing.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/entries/languages/starters.hpp"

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
    if (table.has("build")) recipe.build = command_words(table, "build");
    if (table.has("command")) recipe.command = command_words(table, "command");
    recipe.terminal = table.flag("terminal").value_or(recipe.terminal);
}

const std::map<std::string, Recipe>& built_in_recipes() {
    static const std::map<std::string, Recipe> recipes = [] {
        std::map<std::string, Recipe> found;
        for (const SourceLanguage& language : source_languages()) {
            Recipe recipe{split_words(language.build), split_words(language.command)};
            if (const auto one = std::ranges::find(all_starters(), language.name, &Starter::language);
                one != all_starters().end()) {
                read_recipe(TomlTable::from_text("bot.toml", std::string(one->bot_toml)), recipe);
                replace_in_words(recipe, one->source, "{file}");
                if (language.name == "java") replace_in_words(recipe, "Bot", "{class}");
            }
            for (const std::string_view extension : language.extensions) {
                if (!recipe.command.empty()) found.emplace(extension, recipe);
            }
        }
        return found;
    }();
    return recipes;
}

bool is_written_in(const Entry& entry, const std::string& extension, const Recipe& language) {
    const auto runs_its_tool = [&](const std::string& word) {
        return std::ranges::any_of(std::array{&language.build, &language.command}, [&](const auto* words) {
            return !words->empty() && !words->front().starts_with('.') &&
                   tool_family(words->front()) == tool_family(word);
        });
    };
    const auto is_its_file = [&](const std::string& word) { return extension_of(word) == extension; };
    const Recipe recipe = entry.submission ? entry.submission->recipe : Recipe{.command = entry.program.command};
    return std::ranges::any_of(std::array{&recipe.build, &recipe.command}, [&](const auto* words) {
        return !words->empty() && (runs_its_tool(words->front()) || std::ranges::any_of(*words, is_its_file));
    });
}

/// Each as it is spelled, and where that leads.
std::vector<Path> readable_paths(const TomlTable& table, const Path& folder) {
    std::vector<Path> paths;
    for (const std::string& text : table.texts("read")) {
        const Path spelled = (folder / text / "").lexically_normal().parent_path();
        std::error_code error;
        paths.push_back(std::filesystem::canonical(spelled, error));
        if (error) table.fail("read", shown(spelled) + " does not exist");
        if (spelled != paths.back()) paths.push_back(spelled);
    }
    return paths;
}

/// Empty for a file that cannot be read. That fails when it is copied, which stops nobody else.
std::string source_at(const Path& file) {
    std::error_code error;
    const bool readable =
        ::access(file.c_str(), R_OK) == 0 && std::filesystem::file_size(file, error) <= max_source_bytes;
    return readable ? clean_source(read_file(file, max_source_bytes), file) : "";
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

const std::set<std::string>& common_tools() {
    static const std::set<std::string> tools = [] {
        std::set<std::string> found;
        for (const SourceLanguage& language : source_languages()) {
            for (const std::string_view builder : language.builders) found.emplace(builder);
        }
        for (const auto& [extension, recipe] : built_in_recipes()) {
            if (!recipe.build.empty()) found.insert(recipe.build[0]);
            if (recipe.command[0].find('.') == std::string::npos) found.insert(recipe.command[0]);
        }
        return found;
    }();
    return tools;
}

Recipes::Recipes(const std::optional<TomlTable>& table, Task task)
    : task_(std::move(task)), recipes_(built_in_recipes()) {
    if (!table) return;
    for (const std::string& key : table->keys()) {
        const std::string extension = extension_of("bot." + key);
        if (extension.empty() || key.size() > extension.size() + (key.starts_with('.') ? 1 : 0)) {
            table->fail(key, "must be a file's extension, such as rb");
        }
        Recipe& recipe = recipes_[extension];
        const bool optional = is_optional("bot." + extension);
        const auto& settings = configured_[extension] = holds_table(*table, key) ? table->table(key) : std::nullopt;
        if (settings) {
            settings->allow_only({"build", "command", "terminal", "read", "environment"});
            // These languages have rival toolchains, so half of another recipe is no help.
            if (optional && (settings->has("build") || settings->has("command"))) recipe = {};
            read_recipe(*settings, recipe);
        } else {
            recipe = {.command = command_words(*table, key)};
        }
        if (recipe.command.empty()) table->fail(key, R"(needs a command, such as "ruby {file}")");
    }
}

std::vector<std::string> Recipes::extensions() const {
    std::vector<std::string> all;
    for (const auto& [extension, recipe] : recipes_) all.push_back(extension);
    return all;
}

bool Recipes::knows(const Path& file) const {
    if (is_optional(file)) return !is_program(file) && missing_tool_for(file).empty();
    return recipes_.contains(extension_of(file));
}

bool Recipes::is_optional(const Path& file) const {
    return language_of(file).optional && !configured_.contains(extension_of(file));
}

std::string Recipes::missing_tool_for(const Path& file) const {
    const auto recipe = recipes_.find(extension_of(file));
    if (recipe == recipes_.end()) return "";
    for (const std::string& tool : {missing_tool(recipe->second.build), missing_tool(recipe->second.command)}) {
        if (!tool.empty() && tool != "{file}") return tool;
    }
    return "";
}

Entry Recipes::entry_for(const Path& file) const {
    Entry entry = plain_entry_for(file);
    if (is_lone_function(file)) drive(entry, source_at(file), {entry.submission->file_name});
    return entry;
}

Entry Recipes::plain_entry_for(const Path& file) const {
    const std::string extension = extension_of(file);
    Submission submission{.source = file, .file_name = "bot." + extension, .recipe = recipes_.at(extension)};
    if (extension == "java") {
        const JavaNames names = java_names_in(source_at(file));
        submission.file_name = names.file + ".java";
        replace_in_words(submission.recipe, "{class}", names.main_class);
    }
    if (extension == "bas" && submission.recipe.build == built_in_recipes().at(extension).build)
        submission.recipe.build = listing_build(source_at(file), submission.recipe.build);
    replace_in_words(submission.recipe, "{file}", submission.file_name);
    if (const std::string tool = missing_tool_for(file); !tool.empty())
        throw PhrasedError(tool_not_installed, shown(file), quote(tool));
    const bool terminal = submission.recipe.terminal;
    return {.entrant = {.name = file.stem()},
            .program = {{.terminal = terminal}},
            .sources = {file},
            .submission = std::move(submission)};
}

void Recipes::grant(std::vector<Entry>& entries, const Path& folder) const {
    for (const auto& [extension, settings] : configured_) {
        if (!settings) continue;
        const std::vector<Path> paths = readable_paths(*settings, folder);
        const std::vector<std::string> variables = variables_in(*settings);
        for (Entry& entry : entries) {
            if (!is_written_in(entry, extension, recipes_.at(extension))) continue;
            entry.program.granted.insert(entry.program.granted.end(), paths.begin(), paths.end());
            add_unset(entry.program.environment, variables);
        }
    }
}

bool is_source_name(const Path& file) {
    return built_in_recipes().contains(extension_of(file));
}

bool is_lone_function(const Path& file) {
    const std::string source = is_source_name(file) ? source_at(file) : "";
    return function_in(file, source) && !holds_dialogue(source);
}

Entry entry_for_program(const Path& file) {
    const std::string name = extension_of(file).empty() ? "bot" : "bot" + file.extension().string();
    return {.entrant = {.name = name_after(file)},
            .sources = {file},
            .submission = Submission{file, name, {.command = {"./" + name}}}};
}

const Recipes& usual_recipes() {
    static const Recipes recipes;
    return recipes;
}

}  // namespace arbitro
