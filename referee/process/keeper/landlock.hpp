#pragma once

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <span>

#include "referee/process/keeper/brief.hpp"
#include "referee/process/keeper/descriptor.hpp"

namespace arbitro::keeper {

/// The version of its interface, or 0. The first, before Linux 5.19, is of no use: it would keep a compiler from moving
/// files between folders.
inline int landlock_version() {
    const long version = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return version >= 2 ? static_cast<int>(version) : 0;
}

/// From this version on, Landlock itself keeps signals inside.
inline constexpr int landlock_with_signals = 6;

/// For a keeper under bubblewrap, where a read-only mount does not keep a named pipe from being written.
void write_only_in_scratch(const Brief& brief);

/// All that one program may do with files.
class Ruleset {
public:
    /// Throws std::system_error.
    Ruleset(const Brief& brief, std::span<const int> streams);

    /// For the child of vfork. False, with errno set, if it fails.
    bool enter() const;

private:
    Descriptor rules_;
};

}  // namespace arbitro::keeper
