#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "referee/process/bystander.hpp"
#include "referee/process/invocation.hpp"
#include "referee/process/launcher.hpp"
#include "referee/process/log.hpp"
#include "referee/process/move_clock.hpp"

namespace arbitro {

/// How a program ended. The words are the same with and without the sandbox.
struct Exit {
    std::optional<int> status;  ///< If it exited by itself.
    bool over_limit = false;    ///< It was ended for its memory, its processes or its scratch files.
    std::string what;           ///< "exited with status 1", "died of SIGSEGV"

    bool in_good_order() const { return status == 0; }
};

/// A running program: its input, its output and its fair clock. When it exits, so does everything that it started.
class Process {
public:
    /// How long a program has to leave by itself once its input is closed.
    static constexpr Milliseconds grace{500};

    /// Output that is `logged` shares the pipe of its standard error, so the two keep their order. read() gets none.
    enum class Output { read, logged };

    /// Waits for its sandbox, but not for it to start. `variables` are "NAME=value".
    Process(Launcher& launcher, const Invocation& program, std::int64_t memory_bytes,
            const std::vector<std::string>& variables, std::shared_ptr<Log> log, Output output = Output::read);
    /// Closes its input, and leaves it to be ended after the grace without waiting for that.
    ~Process();

    /// Bounds the calls to read() and wait_for_exit() that follow.
    MoveClock& clock() { return clock_; }

    /// Never blocks. What does not fit goes out with the next write; a program that has gone is not an error.
    void write(std::string_view bytes);
    /// It has left so much input unread that its pipe is full.
    bool backlogged() const { return !unwritten_.empty(); }

    /// The next bytes of its output, valid until the next call: empty at the end, nothing if the time is used up.
    std::optional<std::string_view> read();
    /// The bytes that it has printed and read() has yet to return.
    int unread_bytes() const;

    /// Nothing if it is still running when the time is used up.
    std::optional<Exit> wait_for_exit();
    /// Ends it now, with no grace.
    void kill();

    /// The keeper, whose descendants are the program's processes.
    pid_t keeper_pid() const { return keeper_->pid(); }

private:
    Usage measure();
    void take_turn();
    Exit describe(const keeper::Report& report);

    Launcher& launcher_;
    std::shared_ptr<Log> log_;
    std::int64_t memory_bytes_;
    Invocation program_;
    bool command_too_long_;
    std::unique_ptr<KeeperLink> keeper_;
    Fd input_;
    Fd output_;
    Bystander bystander_;
    UsageMeter meter_;
    MoveClock clock_;
    std::string unwritten_;
    std::array<char, 16384> block_;
};

}  // namespace arbitro
