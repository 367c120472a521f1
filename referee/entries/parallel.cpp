#include "referee/entries/parallel.hpp"

#include <atomic>
#include <thread>

#include "referee/seats/interruption.hpp"

namespace arbitro {

void for_each_with_launcher(std::size_t count, int jobs, const std::shared_ptr<const Sandbox>& sandbox,
                            const std::function<void(Launcher&, std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto work = [&] {
        try {
            Launcher launcher(sandbox);
            for (std::size_t index = next++; index < count; index = next++) {
                throw_if_stopped();
                task(launcher, index);
            }
        } catch (...) {
            if (!failed.test_and_set()) failure = std::current_exception();
            request_stop();
        }
    };
    {
        std::vector<std::jthread> threads;
        while (threads.size() + 1 < std::min<std::size_t>(jobs, count)) threads.emplace_back(work);
        work();
    }
    if (!failure) return;
    clear_stop();
    std::rethrow_exception(failure);
}

}  // namespace arbitro
