#include "referee/process/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>
#include <csignal>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "referee/process/background.hpp"
#include "referee/process/installation.hpp"
#include "referee/process/invocation.hpp"

namespace arbitro {
namespace {

namespace asio = boost::asio;
namespace bp = boost::process::v2;

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    return pointers;
}

/// Boost's own launchers leak descriptors to the child, leave a zombie if exec fails, and are not safe among threads.
/// This one goes through posix_spawn.
struct SpawnLauncher {
    bp::process operator()(asio::io_context& context, const std::vector<std::string>& command,
                           const bp::process_stdio& streams, const std::vector<std::string>& variables) {
        for (const auto& error : {streams.in.ec, streams.out.ec, streams.err.ec}) {
            if (error) fail_system("start " + shown(command[0]), error.value());
        }
        return spawn(context, command, {streams.in.fd, streams.out.fd, streams.err.fd}, variables);
    }

    static bp::process spawn(asio::io_context& context, const std::vector<std::string>& command,
                             const std::vector<int>& descriptors, const std::vector<std::string>& variables) {
        const auto check = [&](int error) {
            if (error != 0) fail_system("start " + shown(command[0]), error);
        };
        // Copies above every target, so that no source is overwritten before its turn.
        std::vector<Fd> sources;
        for (const int fd : descriptors) {
            if (!sources.emplace_back(::fcntl(fd, F_DUPFD_CLOEXEC, descriptors.size()))) check(errno);
        }
        std::vector<char*> arguments = pointers_to(command);
        std::vector<char*> environment = pointers_to(variables);

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        int target = 0;
        for (const Fd& fd : sources) posix_spawn_file_actions_adddup2(&actions, fd.get(), target++);
        posix_spawn_file_actions_addclosefrom_np(&actions, target);

        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes, &signals);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

        pid_t pid = 0;
        const int error = posix_spawn(&pid, arguments[0], &actions, &attributes, arguments.data(), environment.data());
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        check(error);
        return bp::process(context.get_executor(), pid);
    }
};

}  // namespace

Fd null_device() {
    Fd fd(::open("/dev/null", O_RDWR | O_CLOEXEC));
    if (!fd) fail_system("open /dev/null");
    return fd;
}

struct Child::Handle : bp::process {};

Child::Child(const std::vector<std::string>& command, const std::vector<int>& descriptors) {
    static asio::io_context never_run;  // These children are only waited for in place.
    handle_ = std::make_unique<Handle>(Handle{SpawnLauncher::spawn(never_run, command, descriptors, {})});
}

Child::~Child() {
    boost::system::error_code ignored;
    handle_->wait(ignored);
}

pid_t Child::pid() const {
    return handle_->id();
}

std::vector<std::string> environment_without(const std::vector<std::string_view>& prefixes) {
    std::vector<std::string> kept;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        const auto starts_it = [&](std::string_view prefix) { return std::string_view(*variable).starts_with(prefix); };
        if (std::ranges::none_of(prefixes, starts_it)) kept.emplace_back(*variable);
    }
    return kept;
}

std::string output_of(const std::vector<std::string>& command, const std::vector<std::string>& environment,
                      Milliseconds limit, const std::stop_token& stop) {
    asio::io_context context;
    asio::readable_pipe output_pipe(context);
    asio::readable_pipe error_pipe(context);
    bp::process child = SpawnLauncher()(context, command, {null_device().get(), output_pipe, error_pipe}, environment);
    std::string output;
    std::string said;
    asio::async_read(output_pipe, asio::dynamic_buffer(output), [](auto...) {});
    asio::async_read(error_pipe, asio::dynamic_buffer(said), [](auto...) {});

    const std::string name = Path(command[0]).filename();
    for (const Duration deadline = awake_time() + limit; !context.stopped(); context.run_for(Milliseconds(100))) {
        if (!stop.stop_requested() && awake_time() < deadline) continue;
        ::kill(-child.id(), SIGKILL);
        child.wait();
        throw_if_stopped(stop);
        throw MachineError(name + " did not answer within " + duration_text(limit));
    }
    if (child.wait() == 0) return output;
    while (said.ends_with('\n')) said.pop_back();
    throw MachineError(said.empty() ? fmt::format("{} ended with status {}", name, child.exit_code())
                                    : printable_lines(said.substr(0, 4096)));
}

void become_companion(const std::string& name, std::vector<std::string> words) {
    words.insert(words.begin(), companion(name));
    ::execv(words[0].c_str(), pointers_to(words).data());
    fail_system("start " + shown(words[0]));
}

}  // namespace arbitro
