#include "referee/process/keeper_link.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "protocol/text.hpp"
#include "referee/process/clock.hpp"
#include "referee/process/installation.hpp"
#include "referee/process/invocation.hpp"
#include "referee/process/log.hpp"

namespace arbitro {
namespace {

/// Each holds two small processes and one of the referee's descriptors.
std::size_t most_idle_keepers() {
    rlimit descriptors{};
    ::getrlimit(RLIMIT_NOFILE, &descriptors);
    return std::min<rlim_t>(descriptors.rlim_cur / 8, 128);
}

void pass_credentials(int socket, int wanted) {
    if (::setsockopt(socket, SOL_SOCKET, SO_PASSCRED, &wanted, sizeof wanted) != 0) fail_system("make a socket");
}

std::string last_line_of(std::string text) {
    while (text.ends_with('\n')) text.pop_back();
    return text.erase(0, text.rfind('\n') + 1);
}

}  // namespace

/// Returns the keeper's end.
Fd KeeperLink::open_socket() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("make a socket");
    socket_ = Fd(ends[0]);
    return Fd(ends[1]);
}

KeeperLink::KeeperLink() : environment(environment_without({"ARBITRO_"})) {
    static const std::vector<std::string> command{companion("arbitro-keeper")};
    const Fd theirs = open_socket();
    const Fd null = null_device();
    pid_ = child_.emplace(command, std::vector{theirs.get(), null.get(), null.get()}).pid();
}

KeeperLink::KeeperLink(const std::vector<std::string>& command, const std::vector<Fd>& files,
                       const std::stop_token& stop_waiting) {
    const std::shared_ptr<Log> complaints = Log::open();
    {
        const Fd theirs = open_socket();
        pass_credentials(fd(), 1);
        std::vector descriptors{theirs.get(), complaints->sink(), complaints->sink()};
        for (const Fd& file : files) descriptors.push_back(file.get());
        child_.emplace(command, descriptors);
    }
    try {
        AwakeClock clock(stop_waiting);
        const Duration give_up = clock.now() + std::chrono::minutes(2);
        while (!clock.wait_readable(fd(), std::chrono::seconds(1))) {
            if (clock.now() > give_up) throw SandboxRefused("the sandbox did not start within 2m");
        }
        if (hear_greeting()) return;
        const std::string reason = last_line_of(complaints->text());
        throw SandboxRefused("the sandbox would not start" + (reason.empty() ? "" : ": " + printable(reason)));
    } catch (...) {
        ::kill(-child_->pid(), SIGKILL);
        throw;
    }
}

// The kernel adds the sender's pid, as it is known outside the sandbox.
bool KeeperLink::hear_greeting() {
    char byte = 0;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ucred))> control{};
    iovec data{&byte, 1};
    msghdr message{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
    if (::recvmsg(fd(), &message, MSG_DONTWAIT) != 1 || message.msg_controllen == 0) return false;
    ucred sender{};
    std::memcpy(&sender, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof sender);
    pid_ = sender.pid;
    pass_credentials(fd(), 0);
    return pid_ > 0;
}

KeeperLink::~KeeperLink() {
    hang_up();
    await(POLLHUP);
}

void KeeperLink::hang_up() const {
    ::shutdown(fd(), SHUT_WR);
}

void KeeperLink::fail_as_lost() const {
    sleep_for(Milliseconds(200), stop);  // If everything is being stopped, the referee's turn is about to come.
    throw MachineError(std::string(purpose.empty() ? "arbitro-keeper" : "arbitro-shim") +
                       ", which watches over a bot, was killed or ran out of resources");
}

// A keeper that has been stopped, as a bot outside the sandbox can do, would be waited for in vain.
void KeeperLink::await(short event) const {
    pollfd watch{fd(), event, 0};
    while (::poll(&watch, 1, 100) <= 0) ::kill(pid(), SIGCONT);
}

void KeeperLink::start(keeper::Request request, const Launch& launch,
                       const std::array<int, keeper::stream_count>& streams) {
    request.arguments = static_cast<std::int32_t>(launch.arguments.size());
    std::string packet(reinterpret_cast<const char*>(&request), sizeof request);
    const auto add = [&](const std::string& text) { packet.append(text.c_str(), std::strlen(text.c_str()) + 1); };
    add(launch.directory);
    add(launch.executable);
    for (const std::string& word : launch.arguments) add(word);
    for (const std::string& variable : launch.environment) add(variable);
    if (packet.size() > keeper::max_request) fail_system("start a bot with this environment", E2BIG);

    constexpr std::size_t bytes = keeper::stream_count * sizeof(int);
    alignas(cmsghdr) std::array<char, CMSG_SPACE(bytes)> control{};
    iovec data{packet.data(), packet.size()};
    msghdr message{
        .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = CMSG_SPACE(bytes)};
    cmsghdr* rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_len = CMSG_LEN(bytes);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), streams.data(), bytes);
    if (::sendmsg(fd(), &message, MSG_NOSIGNAL) < 0) {
        if (errno == EPIPE || errno == EINTR) fail_as_lost();
        fail_system("start a bot");
    }
    report_.reset();
}

void KeeperLink::end(Milliseconds grace) {
    const keeper::Request request{.kind = keeper::Request::end, .grace_ms = static_cast<std::int32_t>(grace.count())};
    if (report_) return;
    ::send(fd(), &request, sizeof request, MSG_NOSIGNAL);
    ::kill(pid(), SIGCONT);
}

std::optional<keeper::Report> KeeperLink::report(Milliseconds limit) {
    if (!report_ && limit < Milliseconds::zero()) await(POLLIN);
    while (!report_) {
        pollfd watch{fd(), POLLIN, 0};
        const int ready = ::poll(&watch, 1, static_cast<int>(limit.count()));
        if (ready == 0) break;
        if (ready < 0 && errno == EINTR) continue;
        keeper::Report report;
        if (::recv(fd(), &report, sizeof report, MSG_DONTWAIT) != sizeof report) fail_as_lost();
        report_ = report;
    }
    return report_;
}

void KeeperLink::check_alive() const {
    pollfd watch{fd(), POLLIN, 0};
    if (::poll(&watch, 1, 0) > 0) fail_as_lost();
}

// A sandbox is slow to take down, so they all leave at once.
IdleKeepers::~IdleKeepers() {
    for (const auto& keeper : keepers_) keeper->hang_up();
}

std::unique_ptr<KeeperLink> IdleKeepers::take(const std::string& purpose) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(keepers_, [&](const auto& keeper) { return keeper->purpose == purpose; });
    if (found == keepers_.end()) return nullptr;
    std::unique_ptr<KeeperLink> keeper = std::move(*found);
    keepers_.erase(found);
    return keeper;
}

void IdleKeepers::put(std::unique_ptr<KeeperLink> keeper) {
    static const std::size_t most = most_idle_keepers();
    std::unique_ptr<KeeperLink> oldest;  // Waited for once the lock is free.
    const std::scoped_lock lock(mutex_);
    keepers_.push_front(std::move(keeper));
    if (keepers_.size() <= most) return;
    oldest = std::move(keepers_.back());
    keepers_.pop_back();
}

}  // namespace arbitro
