#pragma once

// The referee's own children, and the one background thread, which empties logs and keeps the awake clock beating.
// This is the only use of Boost.Process and Asio, which are slow to compile.

#include <sys/types.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "results/files.hpp"

namespace arbitro::supervisor {

/// Starts the thread, if it is not running yet.
void start();

/// Calls `on_readable` on the background thread each time that the descriptor can be read, until it returns false.
void watch(int fd, std::function<bool()> on_readable);

/// A trusted program of the referee's, in a session of its own. Bots are never started this way, but by a keeper.
class Child {
public:
    /// The descriptors become its 0, 1, 2…, with /dev/null for each -1. It inherits the environment and nothing else.
    Child(const std::vector<std::string>& command, const std::vector<int>& descriptors);
    /// Waits for it.
    ~Child();

    pid_t pid() const;
    /// Its exit status, or 128 plus the signal that ended it.
    int wait();

private:
    struct Handle;
    std::unique_ptr<Handle> handle_;
};

}  // namespace arbitro::supervisor
