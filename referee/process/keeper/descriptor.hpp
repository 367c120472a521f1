#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace arbitro::keeper {

inline void require(bool done, const std::string& step) {
    if (!done) throw std::system_error(errno, std::generic_category(), step);
}

/// A keeper links nothing of base/.
struct Descriptor {
    explicit Descriptor(long opened) : fd(static_cast<int>(opened)) {}
    Descriptor(const Descriptor&) = delete;
    ~Descriptor() {
        if (fd >= 0) ::close(fd);
    }

    /// A path that leads to the very same file.
    std::string path() const { return "/proc/self/fd/" + std::to_string(fd); }

    const int fd;
};

}  // namespace arbitro::keeper
