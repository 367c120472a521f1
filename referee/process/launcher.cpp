#include "referee/process/launcher.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <cstring>

#include "base/context.hpp"
#include "protocol/errors.hpp"

namespace arbitro {
namespace {

constexpr Milliseconds until_it_comes{-1};
/// Beyond this many, a program that lingers after its game loses the rest of its grace.
constexpr std::size_t most_lingering = 8;

}  // namespace

KeeperLink::KeeperLink(std::stop_token stop) : stop_(std::move(stop)) {
    static const Path program = companion("arbitro-keeper");
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("make a socket");
    socket_ = Fd(ends[0]);
    const Fd theirs(ends[1]);
    child_.emplace(program, theirs.get());
}

KeeperLink::~KeeperLink() {
    ::shutdown(fd(), SHUT_WR);
    await(POLLHUP);
}

void KeeperLink::fail_as_lost() const {
    sleep_for(Milliseconds(200), stop_);  // If everything is being stopped, the referee's turn is about to come.
    throw MachineError("arbitro-keeper, which watches over a bot, was killed or ran out of resources");
}

// A keeper that has been stopped, as a bot outside the sandbox can do, would be waited for in vain.
void KeeperLink::await(short event) const {
    pollfd watch{fd(), event, 0};
    while (::poll(&watch, 1, 100) <= 0) ::kill(pid(), SIGCONT);
}

void KeeperLink::start(keeper::Request limits, const Launch& launch, const std::vector<int>& descriptors) {
    limits.arguments = static_cast<std::int32_t>(launch.arguments.size());
    std::string packet(reinterpret_cast<const char*>(&limits), sizeof limits);
    const auto add = [&](const std::string& text) { packet.append(text.c_str(), std::strlen(text.c_str()) + 1); };
    add(launch.directory);
    add(launch.executable);
    for (const std::string& word : launch.arguments) add(word);
    for (const std::string& variable : launch.environment) add(variable);
    if (packet.size() > keeper::max_request) fail_system("start a bot with this environment", E2BIG);

    const std::size_t bytes = descriptors.size() * sizeof(int);
    alignas(cmsghdr) std::array<char, CMSG_SPACE(keeper::max_descriptors * sizeof(int))> control{};
    iovec data{packet.data(), packet.size()};
    msghdr message{
        .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = CMSG_SPACE(bytes)};
    cmsghdr* rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_len = CMSG_LEN(bytes);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), descriptors.data(), bytes);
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

Launcher::~Launcher() {
    for (const Retired& retired : retired_) {
        pollfd watch{retired.keeper->fd(), POLLIN, 0};
        try {
            if (!context_.stop.stop_requested() && !retired.keeper->report(Milliseconds(0))) ::poll(&watch, 1, 2000);
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a lost keeper has nothing left to wait for
        }
    }
}

std::unique_ptr<KeeperLink> Launcher::take_keeper() {
    if (retired_.size() >= most_lingering) {
        retired_.front().keeper->end(Milliseconds(0));
        retired_.front().keeper->report(until_it_comes);
    }
    for (auto retired = retired_.begin(); retired != retired_.end(); ++retired) {
        if (!retired->keeper->report(Milliseconds(0))) continue;
        std::unique_ptr<KeeperLink> keeper = std::move(retired->keeper);
        retired_.erase(retired);
        return keeper;
    }
    return std::make_unique<KeeperLink>(context_.stop);
}

void Launcher::retire(std::unique_ptr<KeeperLink> keeper, std::array<Fd, 2> streams) {
    retired_.push_back({std::move(keeper), std::move(streams)});
}

}  // namespace arbitro
