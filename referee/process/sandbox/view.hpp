#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "referee/process/program.hpp"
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

/// Adds all that is private to an entry: its program's files, and the `sources` that they were made from.
void hide_entry(HiddenPaths& hidden, const Program& program, const std::vector<Path>& sources);

/// Works out views. Every folder is shown without the hidden paths inside it, and a program's own are then laid on top,
/// so a folder that thousands of entrants share is looked through once.
class Views {
public:
    explicit Views(const HiddenPaths& hidden);

    View of(const Program& program) const;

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

    mutable std::mutex mutex_;
    mutable HiddenPaths hidden_;
    mutable std::map<Path, Plan> plans_;
    mutable std::optional<TemporaryFolder> mirror_folder_;
    mutable int mirrors_made_ = 0;
    mutable std::map<Path, Mirror> mirrors_;  ///< By where they are seen.
};

}  // namespace arbitro
