#pragma once

// The one list of what a program may see, whichever sandbox shows it.

#include <map>
#include <mutex>
#include <set>

#include "referee/process/invocation.hpp"
#include "referee/process/runtimes.hpp"

namespace arbitro {

using Words = std::vector<std::string>;

/// What no program may see, but for the parts that are its own.
using HiddenPaths = std::set<Path>;

/// What one program may see of the machine: each of these paths, less the hidden ones inside it.
struct Sight {
    std::set<Path> visible;
    std::set<Path> own;  ///< Those of them that are its entry's.
    Words environment;

    bool shows(Path path, const HiddenPaths& hidden) const;
};

/// For any number of threads.
class Sights {
public:
    Sights(const HiddenPaths& hidden, const Runtimes& runtimes);

    const HiddenPaths& hidden() const { return hidden_; }
    Sight of(const Invocation& program) const;
    /// Whether a log names a file of a narrow program's directory that it would see there if that were its own.
    bool names_unseen_file(const Invocation& program, std::string_view log) const;

private:
    std::vector<Path> sources_in(const Path& folder) const;

    const Runtimes& runtimes_;
    HiddenPaths hidden_;
    mutable std::mutex mutex_;
    mutable std::map<Path, std::vector<Path>> sources_;  ///< A folder that thousands share is looked through once.
};

/// Where an entry lives: its directory, its own files, and the folders inside its directory that hold them.
std::vector<Path> home_of(const Invocation& program);

/// Those of `paths` that lie below a folder, and below no other of them there.
std::vector<Path> outermost_inside(const std::set<Path>& paths, const Path& folder);
/// Of what is in the root folder: whether a sandbox shows it anyway, or has its own.
bool is_the_systems(const Path& path);
/// Through every link.
Path real_path(const Path& path);

}  // namespace arbitro
