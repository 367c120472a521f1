#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

/// What an interpreter or a compiler needs outside /usr.
struct Toolchain {
    std::vector<Path> paths;  ///< What must be readable for the executable to start.
    std::vector<std::string> environment;
};

/// What starting a program takes that depends on its language. Any program may start any runtime.
class Runtimes {
public:
    virtual ~Runtimes() = default;

    virtual Toolchain toolchain_of(const Path& executable) const = 0;
    /// Whether a file is of a kind that a script beside it may need in order to start.
    virtual bool is_source(const Path& file) const = 0;
    /// Variables for a program in a sandbox, where its temporary files must go in `folder`.
    virtual std::vector<std::string> confined_variables(const std::string& folder) const = 0;
    /// Runtimes size their heaps by the machine, unless variables tell them the limit. What the environment already
    /// says comes first in rank.
    virtual void tell_memory_limit(std::vector<std::string>& environment, std::int64_t memory_bytes) const = 0;
    /// Whether a log has the last words of a runtime that has used up the heap it was told of.
    virtual bool tells_of_full_heap(std::string_view log) const = 0;
    /// How the lines start in which a runtime repeats what it was told.
    virtual std::vector<std::string_view> echoes() const = 0;
};

}  // namespace arbitro
