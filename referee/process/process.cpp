#include "referee/process/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "base/context.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "referee/process/control_group.hpp"
#include "referee/process/keeper/limits.hpp"
#include "referee/process/runtimes.hpp"
#include "referee/process/sandbox/confinement.hpp"

namespace arbitro {
namespace {

struct Streams {
    Fd to_program, program_input;
    Fd from_program, program_output;
};

Streams open_pipes() {
    Streams streams;
    std::tie(streams.program_input, streams.to_program) = make_pipe();
    std::tie(streams.from_program, streams.program_output) = make_pipe();
    return streams;
}

// A terminal for each direction, so that closing one stream is seen just as it is with pipes.
Streams open_terminals() {
    const auto open_one = [](Fd& master, Fd& slave) {
        constexpr int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
        master = Fd(::posix_openpt(flags));
        if (master && ::unlockpt(master.get()) == 0) slave = Fd(::ioctl(master.get(), TIOCGPTPEER, flags));
        termios mode{};
        if (!slave || ::tcgetattr(slave.get(), &mode) != 0) fail_system("open a pseudo-terminal");
        mode.c_lflag &= ~static_cast<tcflag_t>(ECHO | ECHONL | ISIG);
        mode.c_oflag &= ~static_cast<tcflag_t>(OPOST);
        ::tcsetattr(slave.get(), TCSANOW, &mode);
    };
    Streams streams;
    open_one(streams.to_program, streams.program_input);
    open_one(streams.from_program, streams.program_output);
    return streams;
}

/// The rest of a request to the keeper is left for the environment, which is not the author's.
bool is_too_long(const std::vector<std::string>& command) {
    std::size_t bytes = 0;
    for (const std::string& word : command) bytes += word.size() + 1;
    return bytes > keeper::max_request * 3 / 4;
}

Launch launch_of(const Invocation& program, const KeeperLink& keeper) {
    Launch launch{keeper.own_folder + program.directory.native(), program.executable, program.command};
    if (program.directory.empty()) launch.directory = keeper.start_folder;
    const auto in_copy = [&](const std::string& path) {
        const bool own = std::ranges::any_of(program.own, [&](const Path& named) { return is_within(path, named); });
        return own ? keeper.own_folder + path : path;
    };
    launch.executable = in_copy(launch.executable);
    std::ranges::transform(launch.arguments, launch.arguments.begin(), in_copy);
    return launch;
}

std::string scratch_text(std::int64_t bytes) {
    return size_text(bytes) + " in /tmp or /dev/shm, or beside its files";
}

std::optional<std::int64_t> group_kills_before_play() {
    static const std::optional<std::int64_t> count = out_of_memory_kills_in_group();
    return count;
}

// The kernel does not say whom it killed. It was this program if it fell at that moment, and in the same group.
bool fell_to_the_kernel(const keeper::Report& report) {
    const std::optional<std::int64_t> before = group_kills_before_play();
    return report.sign == keeper::Report::out_of_memory_kill && (!before || out_of_memory_kills_in_group() != before);
}

}  // namespace

Process::Process(Launcher& launcher, const Invocation& program, std::int64_t memory_bytes,
                 const std::vector<std::string>& variables, std::shared_ptr<Log> log, Output output)
    : launcher_(launcher),
      log_(std::move(log)),
      memory_bytes_(memory_bytes),
      program_(program),
      command_too_long_(is_too_long(program.command)),
      keeper_(launcher.take_keeper(program)),
      clock_(launcher.clock(), [this] { return measure(); }) {
    group_kills_before_play();
    Streams streams = program.terminal ? open_terminals() : open_pipes();
    input_ = std::move(streams.to_program);
    output_ = std::move(streams.from_program);
    make_nonblocking(input_);

    Launch launch = launch_of(program, *keeper_);
    launch.environment = variables;
    add_unset(launch.environment, program.environment);
    add_unset(launch.environment, keeper_->environment);
    log_->leave_out(launcher.sandbox().runtimes().echoes(), keeper_->own_folder);
    launcher.sandbox().runtimes().tell_memory_limit(launch.environment, memory_bytes);
    if (!command_too_long_) {
        const int printed = output == Output::logged ? log_->sink() : streams.program_output.get();
        keeper_->start({.core = launcher.core_.core(), .max_memory = memory_bytes}, launch,
                       {streams.program_input.get(), printed, log_->sink()});
    }
    launcher.running_.push_back(this);
}

Process::~Process() {
    std::erase(launcher_.running_, this);
    take_turn();
    keeper_->end(grace);
    if (!program_.terminal) {
        input_ = Fd();
    } else {
        // Closing a terminal would throw away the lines that it has yet to read, so it gets an end of file instead.
        write("\x04");
    }
    launcher_.retire(std::move(keeper_), {std::move(input_), std::move(output_)});
}

Usage Process::measure() {
    Usage usage = meter_.read(keeper_->pid());
    if (!usage.waits_lost) return usage;
    for (Process* other : launcher_.running_) {
        if (other != this) other->bystander_.restrain(other->keeper_pid(), usage, launcher_.clock().now());
    }
    // These end within their grace, so they need not be stopped.
    for (const Launcher::Retired& leaving : launcher_.retired_) {
        if (!leaving.keeper->report(Milliseconds(0)))
            usage.never_slept |= any_runnable(descendants_of(leaving.keeper->pid()));
    }
    return usage;
}

void Process::take_turn() {
    if (const std::optional<Duration> stopped = bystander_.release()) clock_.excuse_since(*stopped);
}

void Process::kill() {
    take_turn();
    keeper_->end(Milliseconds(0));
}

void Process::write(std::string_view bytes) {
    take_turn();
    if (backlogged()) bytes = unwritten_ += bytes;
    const ssize_t count = ::write(input_.get(), bytes.data(), bytes.size());
    if (count < 0 && errno == ENOMEM) fail_system("write to a bot");
    const std::size_t gone = count >= 0 ? count : errno == EAGAIN ? 0 : bytes.size();
    if (gone < bytes.size() || backlogged()) unwritten_ = std::string(bytes.substr(gone));
}

int Process::unread_bytes() const {
    int count = 0;
    ::ioctl(output_.get(), FIONREAD, &count);
    return count;
}

std::optional<std::string_view> Process::read() {
    take_turn();
    while (clock_.wait_readable(output_.get())) {
        const ssize_t count = ::read(output_.get(), block_.data(), block_.size());
        if (count >= 0) return std::string_view(block_.data(), count);
        if (errno == EIO) return std::string_view();  // A terminal's end of file.
        if (errno != EINTR) fail_system("read from a bot");
    }
    // This throws if the keeper is lost. The program then died with it, though a child may hold the pipe open.
    keeper_->report(Milliseconds(0));
    return std::nullopt;
}

std::optional<Exit> Process::wait_for_exit() {
    take_turn();
    if (command_too_long_) return describe({keeper::Report::not_executed, E2BIG});
    if (!keeper_->report(Milliseconds(0)) && !clock_.wait_readable(keeper_->fd())) return std::nullopt;
    return describe(keeper_->report(Milliseconds(-1)).value());
}

Exit Process::describe(const keeper::Report& report) {
    using keeper::Report;
    switch (report.kind) {
        case Report::not_executed:
            if (is_shortage(report.value)) fail_system("start a bot", report.value);
            return {.what = "could not be executed (" + std::generic_category().message(report.value) + ")"};
        case Report::over_memory:
            return {.over_limit = true, .what = "used over " + size_text(memory_bytes_) + " of memory"};
        case Report::over_tasks:
            return {.over_limit = true, .what = fmt::format("ran over {} processes and threads", keeper::max_tasks)};
        case Report::over_scratch:
            return {.over_limit = true, .what = "wrote over " + scratch_text(scratch_bytes_for(program_))};
        case Report::exited:
        case Report::signalled:
            break;
    }
    if (fell_to_the_kernel(report))
        throw MachineError("the machine ran out of memory, and a bot was killed; lower --jobs");
    // A shell, or Java, passes on a signal as a status.
    const int signal = report.kind == Report::signalled ? report.value : report.value - 128;
    if (signal == SIGKILL || signal == SIGTERM || signal == SIGHUP || signal == SIGINT) {
        // If everything is being stopped, the referee's turn is about to come.
        sleep_for(Milliseconds(200), launcher_.context().stop);
        keeper_->check_alive();
    }
    std::string cause;
    if (report.sign == Report::deep_stack) {
        cause = " (perhaps at the end of its " + size_text(keeper::stack_bytes) + " of stack)";
    } else if (report.sign == Report::full_scratch) {
        cause = " (perhaps for having filled its " + scratch_text(scratch_bytes_for(program_)) + ")";
    } else if (report.value != 0 && launcher_.sandbox().runtimes().tells_of_full_heap(log_->text())) {
        cause = " (its heap was full, under a limit of " + size_text(memory_bytes_) + " of memory)";
    } else if (report.value != 0) {
        cause = launcher_.sandbox().cause_of_failure(program_, log_->text());
        if (!cause.empty()) cause = " (" + cause + ')';
    }
    if (report.kind == Report::exited)
        return {report.value, false, fmt::format("exited with status {}{}", report.value, cause)};
    const char* name = ::sigabbrev_np(signal);
    return {.what = name != nullptr ? fmt::format("died of SIG{}{}", name, cause)
                                    : fmt::format("died of signal {}{}", signal, cause)};
}

}  // namespace arbitro
