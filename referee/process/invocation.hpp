#pragma once

#include <string>
#include <vector>

namespace arbitro {

/// How to start a program, and what it may see. Every path is absolute.
struct Invocation {
    Path executable;
    /// The words as the program sees them, its own name first.
    std::vector<std::string> command;
    /// Its working directory, which it may read. Empty for none: it then starts in its scratch folder.
    Path directory;
    /// That directory was only defaulted to, so it reads no more of it than its entry and the source files beside that.
    bool narrow = false;
    /// The entry itself: the files that its command names, or its whole folder. It may read them; no other entrant may.
    std::vector<Path> own;
    /// Further paths that it may read, by the organiser's word.
    std::vector<Path> granted;
    /// Further variables, as "NAME=value". They replace any of the same name that it would have had.
    std::vector<std::string> environment;
    bool terminal = false;

    /// One of arbitro's own: it needs no toolchain, and is shown none.
    bool trusted = false;
    /// For a build: the directory is writable.
    bool writes_directory = false;
};

/// Adds those of `more` whose names the environment lacks. All are "NAME=value".
void add_unset(std::vector<std::string>& environment, const std::vector<std::string>& more);

/// An executable file on the PATH, or empty.
Path find_on_path(const std::string& name);
std::vector<Path> path_folders();
/// Whether a file is directly in one of those.
bool in_path_folder(const Path& file);
/// The absolute folders in a variable such as PATH.
std::vector<Path> folders_listed_in(const char* variable, const char* otherwise = "");

}  // namespace arbitro
