#pragma once

#include <map>
#include <optional>
#include <set>

#include "base/language.hpp"
#include "base/toml_table.hpp"
#include "referee/entries/entry.hpp"
#include "referee/entries/languages/table.hpp"
#include "referee/entries/task.hpp"

namespace arbitro {

/// How to build and run a lone source file, by its extension: in the usual way, or as the organiser says.
class Recipes {
public:
    /// `table` is a tournament file's [languages].
    Recipes() : Recipes(std::nullopt) {}
    explicit Recipes(const std::optional<TomlTable>& table, Task task = {});

    const Task& task() const { return task_; }

    /// Every extension that has a recipe, whether or not its tools are installed.
    std::vector<std::string> extensions() const;
    /// Whether a file is an entry by its extension. One in an optional language is only if it has no "#!" line of its
    /// own, and its tools are installed.
    bool knows(const Path& file) const;
    /// Whether a file is in a language that a machine need not have, and that the organiser has not asked for.
    bool is_optional(const Path& file) const;
    /// The tool that this machine lacks for a file's language, if any.
    std::string missing_tool_for(const Path& file) const;
    /// Throws InputError if this machine lacks a tool of that language, which is no fault of the entrant's.
    Entry entry_for(const Path& file) const;
    /// The same, with no driver even if the file is a function.
    Entry plain_entry_for(const Path& file) const;

    /// Gives each language's `read` and `environment` to the entries that use its tools or name a file of it. Relative
    /// paths start at `folder`.
    void grant(std::vector<Entry>& entries, const Path& folder) const;

private:
    Task task_;
    std::map<std::string, Recipe> recipes_;  ///< Their words hold {file} and {class}.
    std::map<std::string, std::optional<TomlTable>> configured_;
};

/// The languages that need no configuration.
const Recipes& usual_recipes();
/// Whether a file has the extension of one of those.
bool is_source_name(const Path& file);

/// Whether a file defines choose_guess, and holds no dialogue.
bool is_lone_function(const Path& file);

/// An executable or a "#!" script, to be copied alone.
Entry entry_for_program(const Path& file);

/// A key that holds a command, as one line or as an array of words. Empty if it is left out.
std::vector<std::string> command_words(const TomlTable& table, std::string_view key);

inline constexpr Phrase tool_not_installed{"{} needs {}, which is not installed here",
                                           "{} necesita {}, que no está instalado"};

/// The tool that a command starts with, if that is not a file of the entry's and is not installed; otherwise empty.
std::string missing_tool(const std::vector<std::string>& words);
/// The tools that any entrant may count on: those of the languages that need no configuration, and the usual builders.
const std::set<std::string>& common_tools();

}  // namespace arbitro
