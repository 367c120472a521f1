#pragma once

#include <sys/types.h>

#include <span>

#include "referee/process/keeper/brief.hpp"
#include "referee/process/keeper/descriptor.hpp"
#include "referee/process/keeper/process_tree.hpp"

namespace arbitro::keeper {

/// The only folders of a sandbox that outlast a program and that it can change.
class Scratch {
public:
    /// Opens them to all. Throws std::system_error, as does furnish().
    explicit Scratch(const Brief& brief);
    Scratch(const Scratch&) = delete;
    ~Scratch();

    /// Lays out the program's own files, and notes how everything is.
    void furnish();

    const Brief& brief() const { return brief_; }
    /// They are exactly as at first.
    bool untouched() const { return state() == first_state_; }
    bool full() const { return holds_more_than_size(-1); }
    /// With empty files, which a size does not bound, or where they have none. The processes may hold files that have
    /// no name.
    bool overflowing(std::span<const ProcessInfo> processes) const;
    /// Whether a file is in one of them, or in a build's folder, and not merely mounted there.
    bool holds(const Descriptor& file) const;

private:
    struct Folder {
        std::string path;
        dev_t device = 0;
    };

    void stamp(const Folder& folder);
    std::vector<std::int64_t> state() const;
    bool holds_more_than_size(std::int64_t margin) const;

    const Brief& brief_;
    std::vector<Folder> folders_;
    Folder writable_;
    std::vector<std::string> paths_;  ///< The folders, and all that is in them at first, but for what is mounted there.
    std::vector<std::int64_t> first_state_;
};

/// Whether a keeper with these folders is pid 1 of its sandbox.
inline bool has_own_pids(const Scratch* scratch) {
    return scratch != nullptr && scratch->brief().landlock == 0 && ::getpid() == 1;
}

}  // namespace arbitro::keeper
