#pragma once

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace arbitro::keeper {

/// Its first version, before Linux 5.19, is of no use: it would keep a compiler from moving files between folders.
inline bool has_landlock() {
    return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) >= 2;
}

}  // namespace arbitro::keeper
