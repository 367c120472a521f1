#pragma once

#include <set>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

/// A folder less its hidden paths, made of hard links and small copies, so that one mount shows it however many of its
/// files are hidden.
class Mirror {
public:
    /// `place` does not exist yet. Its maker clears it away.
    Mirror(const Path& real, Path place, const std::set<Path>& hidden);

    const Path& place() const { return place_; }
    /// Files and folders too large to take in, relative to the folder. Each has an empty stand-in to be mounted on.
    const std::vector<Path>& left_to_mount() const { return left_to_mount_; }
    /// Sees that something can be mounted at a path, which is relative to the folder.
    void make_room(const Path& relative, bool for_folder) const;

private:
    void take_in(const Path& real, const Path& relative, const std::set<Path>& hidden);
    bool take_in_file(const Path& file, const Path& to) const;

    Path place_;
    bool runs_programs_ = true;
    std::vector<Path> left_to_mount_;
};

}  // namespace arbitro
