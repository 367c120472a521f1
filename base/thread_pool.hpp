#pragma once

// The one thread pool. It is all in this header, so that a house bot links nothing else of base/.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <stop_token>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace arbitro {

/// A stop that comes when `outer` does, or sooner on request.
class InnerStop : public std::stop_source {
public:
    explicit InnerStop(const std::stop_token& outer) : link_(outer, [this] { request_stop(); }) {}

private:
    std::stop_callback<std::function<void()>> link_;
};

/// Threads that stop together. The first exception in any of them stops the rest, and join() throws it again.
class ThreadPool {
public:
    explicit ThreadPool(const std::stop_token& outer = {}) : stop_(outer) {}
    ~ThreadPool() { stop_.request_stop(); }

    std::stop_token token() const { return stop_.get_token(); }
    int size() const { return static_cast<int>(threads_.size()); }

    void start(std::function<void()> work) {
        threads_.emplace_back([this, work = std::move(work)] { guard(work); });
    }

    /// Runs `work` on up to `count` threads, the caller's among them, and joins them.
    void run(int count, const std::function<void()>& work) {
        try {
            while (size() < count - 1) start(work);
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads get the same result.
        }
        guard(work);
        join();
    }

    /// What the threads throw from now on is of no interest.
    void cancel() {
        failed_.test_and_set();
        stop_.request_stop();
    }

    /// Waits for every thread.
    void wait() { threads_.clear(); }

    void join() {
        wait();
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    void guard(const std::function<void()>& work) try { work(); } catch (...) {
        if (!failed_.test_and_set()) failure_ = std::current_exception();
        stop_.request_stop();
    }

    InnerStop stop_;
    std::atomic_flag failed_;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;
};

/// Calls `task` for each index below `count`, in order, on up to `threads` threads. A task that is begun after a stop
/// must throw.
inline void for_each_index(std::size_t count, int threads, const std::stop_token& stop,
                           const std::function<void(std::size_t, const std::stop_token&)>& task) {
    ThreadPool pool(stop);
    std::atomic<std::size_t> next = 0;
    pool.run(static_cast<int>(std::min<std::size_t>(threads, count)), [&] {
        for (std::size_t index = next++; index < count; index = next++) task(index, pool.token());
    });
}

/// A piece of work. It starts with the lock held, lets go of it while it computes, and takes it again before it ends.
using LockedWork = std::function<void(std::unique_lock<std::mutex>& lock)>;

/// For work that makes more work: runs pieces until `next`, which is called under the lock, has none to give and none
/// is running.
inline void run_locked_work(int threads, const std::function<LockedWork()>& next) {
    std::mutex mutex;
    std::condition_variable_any piece_ended;
    int running = 0;
    ThreadPool pool;
    pool.run(threads, [&] {
        std::unique_lock lock(mutex);
        LockedWork piece;
        const auto can_go_on = [&] { return pool.token().stop_requested() || (piece = next()) || running == 0; };
        while (piece_ended.wait(lock, pool.token(), can_go_on) && piece) {
            ++running;
            std::exchange(piece, {})(lock);
            --running;
            piece_ended.notify_all();
        }
    });
}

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

}  // namespace arbitro
