#include "bots/solver/workers.hpp"

#include <condition_variable>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace arbitro::solver {

void run_jobs(int threads, const std::function<Job()>& next) {
    std::mutex mutex;
    std::condition_variable job_ended;
    std::exception_ptr failure;
    int running = 0;
    const auto work = [&] {
        std::unique_lock lock(mutex);
        while (!failure) {
            ++running;
            bool idle = false;
            try {
                const Job job = next();
                idle = !job;
                if (job) job(lock);
            } catch (...) {
                if (!failure) failure = std::current_exception();
            }
            --running;
            if (!idle) {
                job_ended.notify_all();
            } else if (running == 0) {
                return;
            } else {
                job_ended.wait(lock);
            }
        }
    };
    {
        std::vector<std::jthread> others;
        try {
            while (std::ssize(others) < threads - 1) others.emplace_back(work);
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads get the same result.
        }
        work();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace arbitro::solver
