#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"

namespace arbitro {

/// A ZX Spectrum cassette, and how to operate the program on it.
struct Tape {
    Path tape;
    Path backup;  ///< The cassette's other side, or empty.
    Path rom;     ///< Empty for OpenSE BASIC.
    std::string start_keys;
    std::string clue_style;
};

/// How to start an entrant. Every path is absolute.
struct Program {
    enum class Kind { process, house, tape, console };

    Kind kind = Kind::process;
    Path executable;
    /// The words as the program sees them, its own name first. For a house bot, "arbitro-bot" and the bot's name.
    std::vector<std::string> command;
    /// Its working directory, which it may read. Empty for none: it then starts in its scratch folder.
    Path directory;
    /// The entry itself: the files that its command names, or its whole folder. It may read them; no other entrant may.
    std::vector<Path> own;
    /// Further paths that it may read, by the organiser's word.
    std::vector<Path> granted;
    /// Further variables, as "NAME=value". They replace any of the same name that it would have had.
    std::vector<std::string> environment;
    bool terminal = false;
    Tape tape;

    /// One of arbitro's own: it needs no toolchain, and is shown none.
    bool trusted = false;
    /// For a build: the directory is writable.
    bool writes_directory = false;
};

/// For the store, and for workers on other machines. A house bot is found afresh, beside whichever arbitro reads it.
Json json_of(const Program& program);
Program program_from(const Json& json);

/// An executable file on the PATH, or empty.
Path find_on_path(const std::string& name);
std::vector<Path> path_folders();
/// The absolute folders in a variable such as PATH.
std::vector<Path> folders_listed_in(const char* variable, const char* otherwise = "");

}  // namespace arbitro
