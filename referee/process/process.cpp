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

Launch plain_launch(const Program& program, const std::vector<std::string>& variables) {
    Launch launch{program.directory.empty() ? "/" : program.directory, program.executable, program.command, variables};
    std::ranges::move(environment_without({"ARBITRO_"}), std::back_inserter(launch.environment));
    return launch;
}

std::int64_t kills_before_play() {
    static const std::int64_t count = out_of_memory_kills();
    return count;
}

}  // namespace

Process::Process(Launcher& launcher, const Program& program, std::int64_t memory_bytes,
                 const std::vector<std::string>& variables, std::shared_ptr<Log> log)
    : launcher_(launcher),
      log_(std::move(log)),
      memory_bytes_(memory_bytes),
      terminal_(program.terminal),
      keeper_(launcher.take_keeper()),
      clock_(launcher.clock(), [this] { return meter_.read(keeper_->pid()); }) {
    kills_before_play();
    Streams streams = terminal_ ? open_terminals() : open_pipes();
    input_ = std::move(streams.to_program);
    output_ = std::move(streams.from_program);
    make_nonblocking(input_);

    const std::int64_t max_data = program.trusted ? 0 : memory_bytes;
    keeper::Request limits{.max_tasks = max_tasks, .max_memory = memory_bytes};
    if (const Sandbox* sandbox = launcher.sandbox()) {
        Fd status_sink;
        std::tie(shim_status_, status_sink) = make_pipe();
        const Sandbox::Start start = sandbox->start(program, variables, keeper_->pid(), max_tasks, max_data);
        limits.max_tasks += 2;  // Bubblewrap's own.
        keeper_->start(limits, start.launch,
                       {log_->sink(), log_->sink(), log_->sink(), streams.program_input.get(),
                        streams.program_output.get(), status_sink.get(), start.arguments.get(), start.filter.get()});
        sandbox_starting_ = true;
    } else {
        limits.max_data_each = max_data;
        keeper_->start(limits, plain_launch(program, variables),
                       {streams.program_input.get(), streams.program_output.get(), log_->sink()});
    }
}

Process::~Process() {
    keeper_->end(grace);
    if (!terminal_) {
        input_ = Fd();
    } else {
        // Closing a terminal would throw away the lines that it has yet to read, so it gets an end of file instead.
        write("\x04");
    }
    launcher_.retire(std::move(keeper_), {std::move(input_), std::move(output_)});
}

void Process::kill() {
    keeper_->end(Milliseconds(0));
}

void Process::write(std::string_view bytes) {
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

// Until the shim has spoken, whatever goes wrong or takes long is the sandbox's doing.
void Process::await_sandbox() {
    if (!std::exchange(sandbox_starting_, false)) return;
    Clock& clock = launcher_.clock();
    const Duration give_up = clock.now() + std::chrono::minutes(2);
    if (!clock.wait_readable(shim_status_.get(), Duration::zero())) {
        while (!launcher_.real_clock().wait_readable(shim_status_.get(), std::chrono::seconds(1))) {
            if (clock.now() > give_up) throw SandboxRefused("the sandbox did not start within 2m");
        }
        clock_.restart();
    }
    std::int32_t word = -1;
    if (::read(shim_status_.get(), &word, sizeof word) == sizeof word && word == keeper::ready) return;
    const keeper::Report report = keeper_->report(Milliseconds(-1)).value();
    throw_if_stopped(launcher_.context().stop);
    if (report.kind == keeper::Report::not_executed) fail_system("start the sandbox", report.value);
    std::string reason = log_->text();
    while (reason.ends_with('\n')) reason.pop_back();
    reason.erase(0, reason.rfind('\n') + 1);
    throw SandboxRefused("the sandbox would not start" + (reason.empty() ? "" : ": " + printable(reason)));
}

std::optional<std::string_view> Process::read() {
    await_sandbox();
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
    await_sandbox();
    if (!keeper_->report(Milliseconds(0)) && !clock_.wait_readable(keeper_->fd())) return std::nullopt;
    return describe(keeper_->report(Milliseconds(-1)).value());
}

Exit Process::describe(keeper::Report report) {
    using keeper::Report;
    std::int32_t error = 0;
    if (shim_status_ && ::read(shim_status_.get(), &error, sizeof error) == sizeof error) {
        report = {Report::not_executed, error};
    }
    // Bubblewrap, like a shell, turns a signal into a status.
    if (report.kind == Report::exited && report.value > 128 && ::sigabbrev_np(report.value - 128) != nullptr) {
        report = {Report::signalled, report.value - 128};
    }
    switch (report.kind) {
        case Report::exited:
            return {report.value, false, fmt::format("exited with status {}", report.value)};
        case Report::not_executed:
            if (is_shortage(report.value)) fail_system("start a bot", report.value);
            return {.what = "could not be executed (" + std::generic_category().message(report.value) + ")"};
        case Report::over_memory:
            return {.over_limit = true, .what = "used over " + size_text(memory_bytes_) + " of memory"};
        case Report::over_tasks:
            return {.over_limit = true, .what = fmt::format("ran over {} processes and threads", max_tasks)};
        case Report::signalled:
            break;
    }
    if (report.value == SIGKILL && out_of_memory_kills() > kills_before_play()) {
        throw MachineError("the machine ran out of memory, and a bot was killed; lower --jobs");
    }
    if (report.value == SIGKILL || report.value == SIGTERM || report.value == SIGHUP || report.value == SIGINT) {
        // If everything is being stopped, the referee's turn is about to come.
        sleep_for(Milliseconds(200), launcher_.context().stop);
        keeper_->check_alive();
    }
    const char* name = ::sigabbrev_np(report.value);
    return {.what =
                name != nullptr ? fmt::format("died of SIG{}", name) : fmt::format("died of signal {}", report.value)};
}

}  // namespace arbitro
