#include "referee/seats/supervisor.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/process/v2/process.hpp>
#include <csignal>
#include <optional>
#include <thread>

#include "referee/seats/clock.hpp"

namespace arbitro::supervisor {
namespace {

namespace asio = boost::asio;

class Background {
public:
    Background() {
        beat();
        // Signals are for the threads that play, whose waits they must break.
        sigset_t all;
        sigset_t before;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before);
        thread_ = std::thread([this] { context.run(); });
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
    }

    ~Background() {
        context.stop();
        thread_.join();
    }

    asio::io_context context;

private:
    void beat() {
        awake_clock().now();
        timer_.expires_after(heartbeat);
        timer_.async_wait([this](boost::system::error_code) { beat(); });
    }

    asio::steady_timer timer_{context};
    std::thread thread_;
};

asio::io_context& background() {
    static Background instance;
    return instance.context;
}

struct Watch {
    asio::posix::stream_descriptor descriptor;
    std::function<bool()> on_readable;
};

void await_next(const std::shared_ptr<Watch>& watch) {
    watch->descriptor.async_wait(asio::posix::descriptor_base::wait_read, [watch](boost::system::error_code error) {
        if (!error && watch->on_readable()) await_next(watch);
    });
}

// Boost's own launchers leak descriptors to the child and are not safe among threads, so the process is spawned here
// and then handed over.
pid_t spawn(const std::vector<std::string>& command, const std::vector<int>& descriptors) {
    const auto count = static_cast<int>(descriptors.size());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    std::vector<Fd> lifted;  // Above every target, so that no copy overwrites another's source.
    int error = 0;
    for (int target = 0; target < count; ++target) {
        if (descriptors[target] < 0) {
            posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0);
        } else if (lifted.emplace_back(::fcntl(descriptors[target], F_DUPFD_CLOEXEC, count))) {
            posix_spawn_file_actions_adddup2(&actions, lifted.back().get(), target);
        } else {
            error = errno;
        }
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, count);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    pid_t pid = 0;
    if (error == 0) error = posix_spawn(&pid, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail_system("start " + shown(command[0]), error);
    return pid;
}

}  // namespace

void start() {
    background();
}

void watch(int fd, std::function<bool()> on_readable) {
    asio::io_context& context = background();
    const int copy = ::fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) fail_system("make a descriptor");
    asio::post(context, [watch = std::make_shared<Watch>(Watch{{context, copy}, std::move(on_readable)})] {
        await_next(watch);
    });
}

struct Child::Handle {
    boost::process::v2::process process;
    std::optional<int> status;
};

Child::Child(const std::vector<std::string>& command, const std::vector<int>& descriptors) {
    const auto executor = background().get_executor();
    handle_ = std::make_unique<Handle>(Handle{boost::process::v2::process(executor, spawn(command, descriptors))});
}

Child::~Child() {
    wait();
}

pid_t Child::pid() const {
    return handle_->process.id();
}

int Child::wait() {
    if (!handle_->status) {
        boost::system::error_code error;
        handle_->process.wait(error);
        const int status = handle_->process.native_exit_code();
        handle_->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return *handle_->status;
}

}  // namespace arbitro::supervisor
