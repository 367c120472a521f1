#pragma once

#include <map>
#include <mutex>

#include "referee/process/sandbox/sight.hpp"

namespace arbitro {

/// Landlock keeps a program from writing to the machine's named pipes, but it must allow all that lies below the
/// sandbox's /tmp. So the pipes in what is mounted there are looked for, once, and covered.
class PipeCovers {
public:
    /// The same options of bubblewrap, with the covers among them.
    Words added_to(const Words& mounts) const;

private:
    const std::vector<Path>& pipes_in(const Path& folder) const;

    mutable std::mutex mutex_;
    mutable std::map<Path, std::vector<Path>> pipes_;
};

}  // namespace arbitro
