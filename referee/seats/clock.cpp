#include "referee/seats/clock.hpp"

#include <poll.h>

#include <array>
#include <atomic>
#include <mutex>

#include "referee/seats/interruption.hpp"
#include "results/files.hpp"

namespace arbitro {
namespace {

class AwakeClock final : public Clock {
public:
    Duration now() override {
        if (const Duration time = steady(); time - last_reading_.load() < heartbeat / 2) return time - asleep_.load();
        const std::scoped_lock lock(mutex_);
        const Duration time = steady();
        const Duration gap = time - last_reading_.load();
        if (gap > 4 * heartbeat) asleep_ = asleep_.load() + gap - heartbeat;
        last_reading_ = time;
        return time - asleep_.load();
    }

    bool wait_readable(int fd, Duration limit) override {
        std::array<pollfd, 2> watch{{{fd, POLLIN, 0}, {stop_fd(), POLLIN, 0}}};
        const timespec timeout{limit.count() / 1'000'000'000, limit.count() % 1'000'000'000};
        // All jobs share the stop's descriptor, and would contend for it on every move. A short wait ends soon enough.
        const nfds_t watched = limit <= 2 * heartbeat ? 1 : 2;
        if (::ppoll(watch.data(), watched, &timeout, nullptr) < 0 && errno != EINTR) fail_system("wait for a bot");
        throw_if_stopped();
        return watch[0].revents != 0;
    }

private:
    static Duration steady() { return std::chrono::steady_clock::now().time_since_epoch(); }

    std::mutex mutex_;
    std::atomic<Duration> last_reading_{steady()};
    std::atomic<Duration> asleep_{Duration::zero()};
};

}  // namespace

Clock& awake_clock() {
    static AwakeClock clock;
    return clock;
}

}  // namespace arbitro
