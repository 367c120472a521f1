#pragma once

#include <functional>
#include <mutex>

namespace arbitro::solver {

/// A piece of work. It starts with the lock held, lets go of it while it computes, and takes it again before it ends.
using Job = std::function<void(std::unique_lock<std::mutex>& lock)>;

/// Runs jobs on `threads` threads, the caller's among them, until `next` has none to give and none is running.
/// `next` is called under the lock. The first exception stops the run, and is thrown again here.
void run_jobs(int threads, const std::function<Job()>& next);

/// Calls `compute` with the lock let go.
template <typename Compute>
auto unlocked(std::unique_lock<std::mutex>& lock, Compute compute) {
    struct Relock {
        std::unique_lock<std::mutex>& lock;
        ~Relock() { lock.lock(); }
    };
    lock.unlock();
    const Relock relock{lock};
    return compute();
}

}  // namespace arbitro::solver
