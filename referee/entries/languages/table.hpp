#pragma once

// All that arbitro knows of each programming language.

#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

using Names = std::vector<std::string_view>;

/// A compiler, an interpreter or a builder.
struct Tool {
    Names names;  ///< Without their versions.
    /// Arguments with which it cannot fail. Empty if none are known.
    std::string_view task;
    std::string_view source;  ///< For a compiler: what the file holds that the task names last.
    std::string_view version = "--version";
};

/// A variable that tells a runtime the size of its heap, with {0} for the MiB and {1} for the bytes.
struct HeapSetting {
    std::string_view variable;
    bool is_list = false;         ///< Of options, of which the last counts.
    std::string_view last_words;  ///< In the log, when the heap is full.
    std::string_view echo;        ///< How a line starts in which the runtime repeats the variable.
};

struct SourceLanguage {
    enum class Encoding { any, utf8, utf8_unless_declared };

    std::string_view name;  ///< That of its folder in bots/starters/, if it has one.
    Names extensions;
    /// For a lone {file}. A language with a starter goes by its bot.toml; one with neither needs [languages].
    std::string_view build;
    std::string_view command;
    /// A machine need not have its tools, so its files are skipped where it lacks them.
    bool optional = false;
    Encoding encoding = Encoding::any;
    /// The function that starts a program, if its files are built together. Empty if one file imports the others.
    std::string_view main;
    /// The extensions of files that its programs load as code while they run.
    Names modules;
    /// The names of files beside a script that say how it is run.
    Names manifests;
    std::vector<Tool> tools;
    /// Further tools that any entrant may count on.
    Names builders;
    /// Globs for what its tools cannot start without. The rest of /etc and /var may hold passwords and keys.
    Names settings;
    std::vector<HeapSetting> heap;
    /// A variable for its programs in a sandbox, with {0} for the folder of their temporary files.
    std::string_view confined;
};

const std::vector<SourceLanguage>& source_languages();

/// By its extension. For any other file, a row with no name and nothing else.
const SourceLanguage& language_of(const Path& file);
/// Whether a file is of a kind that programs load as code.
bool is_module(const Path& file);

/// A tool's name without its folder and its version: "python" for /usr/bin/python3.11.
std::string tool_family(const Path& tool);
/// For any other executable, a row with no names.
const Tool& tool_at(const Path& executable);

}  // namespace arbitro
