#pragma once

// The referee's own children: trusted programs, each in a session of its own. Bots are started by a keeper instead.

#include <sys/types.h>

#include <string>
#include <vector>

#include "base/context.hpp"

namespace arbitro {

/// It has an empty environment.
class Child {
public:
    /// `descriptors` become its 0, 1, 2… It inherits no others.
    Child(const std::vector<std::string>& command, const std::vector<int>& descriptors);
    /// Waits for it.
    ~Child();

    pid_t pid() const;

private:
    struct Handle;
    std::unique_ptr<Handle> handle_;
};

/// Open for reading and writing.
Fd null_device();

/// The referee's own, as "NAME=value", less the variables that start with one of `prefixes`.
std::vector<std::string> environment_without(const std::vector<std::string_view>& prefixes);

/// Runs a command to its end, and returns what it printed. If it fails or takes longer than `limit`, that is a
/// MachineError with what it said.
std::string output_of(const std::vector<std::string>& command, const std::vector<std::string>& environment,
                      Milliseconds limit, const std::stop_token& stop);

/// Turns this process into one of arbitro's own programs.
[[noreturn]] void become_companion(const std::string& name, std::vector<std::string> words);

}  // namespace arbitro
