#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "referee/process/sandbox/mirror.hpp"
#include "referee/process/sandbox/sight.hpp"

namespace arbitro {

/// Works out bubblewrap's mounts. Every folder is shown without the hidden paths inside it, and a program's own are
/// then laid on top, so a folder that thousands of entrants share is looked through once.
class Views {
public:
    explicit Views(HiddenPaths hidden) : hidden_(std::move(hidden)) {}

    Words mounts_for(const Invocation& program, const Sight& sight) const;

private:
    struct Plan {
        Words mounts;
        Words sealing;  ///< Makes the stand-in folders read-only, once all is mounted.
    };

    const Plan& plan_for(const Path& path) const;
    Plan make_plan(const Path& real, const Path& seen) const;
    Plan mirrored_plan(const Path& real, const Path& seen) const;
    void make_room_for(const Path& path) const;

    mutable std::mutex mutex_;
    mutable HiddenPaths hidden_;
    mutable std::map<Path, Plan> plans_;
    mutable std::optional<TemporaryFolder> mirror_folder_;
    mutable int mirrors_made_ = 0;
    mutable std::map<Path, Mirror> mirrors_;  ///< By where they are seen.
};

}  // namespace arbitro
