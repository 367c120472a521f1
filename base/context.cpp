#include "base/context.hpp"

#include <sys/eventfd.h>

#include <condition_variable>

#include "protocol/errors.hpp"

namespace arbitro {

std::unique_ptr<Console> Observer::open_console(const std::stop_token& /*stop*/) {
    throw InputError("a console entrant needs an operator, and there is none here");
}

void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Interrupted();
}

void sleep_for(Duration time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    throw_if_stopped(stop);
}

StopDescriptor::StopDescriptor(const std::stop_token& stop)
    : event_(::eventfd(0, EFD_CLOEXEC)), on_stop_(stop, [this] { ::eventfd_write(get(), 1); }) {
    if (!event_) fail_system("make a descriptor");
}

}  // namespace arbitro
