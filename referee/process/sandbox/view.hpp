#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "referee/process/invocation.hpp"
#include "referee/process/runtimes.hpp"
#include "referee/process/sandbox/mirror.hpp"

namespace arbitro {

using Words = std::vector<std::string>;

/// What one program sees of the machine.
struct View {
    Words mounts;  ///< As bubblewrap's options.
    Words environment;
};

/// What no program may see, but for the parts that are its own.
using HiddenPaths = std::set<Path>;

/// Where an entry lives: its directory, its own files, and the folders inside its directory that hold them.
std::vector<Path> home_of(const Invocation& program);

/// Works out views. Every folder is shown without the hidden paths inside it, and a program's own are then laid on top,
/// so a folder that thousands of entrants share is looked through once.
class Views {
public:
    Views(const HiddenPaths& hidden, const Runtimes& runtimes);

    View of(const Invocation& program) const;

private:
    struct Plan {
        Words mounts;
        Words sealing;  ///< Makes the stand-in folders read-only, once all is mounted.
    };

    const Plan& plan_for(const Path& path) const;
    Plan make_plan(const Path& real, const Path& seen) const;
    Plan mirrored_plan(const Path& real, const Path& seen) const;
    void make_room_for(const Path& path) const;
    std::vector<Path> hidden_inside(const Path& folder) const;

    const Runtimes& runtimes_;
    mutable std::mutex mutex_;
    mutable HiddenPaths hidden_;
    mutable std::map<Path, Plan> plans_;
    mutable std::optional<TemporaryFolder> mirror_folder_;
    mutable int mirrors_made_ = 0;
    mutable std::map<Path, Mirror> mirrors_;  ///< By where they are seen.
};

}  // namespace arbitro
