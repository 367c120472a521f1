#include "referee/process/clock.hpp"

#include <poll.h>

#include <array>

namespace arbitro {

bool AwakeClock::wait_readable(int fd, Duration limit) {
    std::array<pollfd, 2> watch{{{fd, POLLIN, 0}, {stopped_.get(), POLLIN, 0}}};
    const timespec timeout{limit.count() / 1'000'000'000, limit.count() % 1'000'000'000};
    // A second descriptor would slow every move, and a short wait ends soon enough.
    const nfds_t watched = limit <= 2 * heartbeat ? 1 : 2;
    if (::ppoll(watch.data(), watched, &timeout, nullptr) < 0 && errno != EINTR) fail_system("wait for a bot");
    throw_if_stopped(stop_);
    return watch[0].revents != 0;
}

}  // namespace arbitro
