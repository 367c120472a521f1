#include "referee/process/background.hpp"

#include <fcntl.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <mutex>
#include <thread>

#include "base/files.hpp"

namespace arbitro {
namespace {

namespace asio = boost::asio;

class Background {
public:
    ~Background() { context.stop(); }

    Duration now() {
        if (const Duration time = steady(); time - last_reading_.load() < heartbeat / 2) return time - asleep_.load();
        const std::scoped_lock lock(mutex_);
        const Duration time = steady();
        const Duration gap = time - last_reading_.load();
        if (gap > 4 * heartbeat) asleep_ = asleep_.load() + gap - heartbeat;
        last_reading_ = time;
        return time - asleep_.load();
    }

    asio::io_context context;

private:
    static Duration steady() { return std::chrono::steady_clock::now().time_since_epoch(); }

    void beat() {
        now();
        timer_.expires_after(heartbeat);
        timer_.async_wait([this](boost::system::error_code) { beat(); });
    }

    std::mutex mutex_;
    std::atomic<Duration> last_reading_{steady()};
    std::atomic<Duration> asleep_{Duration::zero()};
    asio::steady_timer timer_{context};
    std::jthread thread_{[this] {
        beat();
        context.run();
    }};
};

Background& background() {
    static Background instance;
    return instance;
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

}  // namespace

Duration awake_time() {
    return background().now();
}

void watch_descriptor(int fd, std::function<bool()> on_readable) {
    asio::io_context& context = background().context;
    const int copy = ::fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) fail_system("make a descriptor");
    asio::post(context, [watch = std::make_shared<Watch>(Watch{{context, copy}, std::move(on_readable)})] {
        await_next(watch);
    });
}

}  // namespace arbitro
