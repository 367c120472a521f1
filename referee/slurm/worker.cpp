#include "referee/slurm/worker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include "referee/seats/interruption.hpp"

namespace arbitro::slurm {
namespace {

/// Slurm ends a task by signalling all its processes, one by one, and a bot may well die of that, or leave, before the
/// worker hears. So a fault is believed only once the worker has outlived it by this long, undisturbed.
constexpr Duration probation = std::chrono::seconds(2);
/// Shared file systems are slow at making files, so records go out in groups: finished ones soon, others seldom.
constexpr Duration finished_interval = std::chrono::seconds(1);
constexpr Duration unfinished_interval = std::chrono::seconds(15);

class Outbox {
public:
    Outbox(const ArrayFolder& array, int task) : array_(array), task_(task) {}

    /// From any thread.
    void add(const Unit& unit, UnitRecord record) {
        const bool blames = (record.result && record.result->ended_by_fault()) ||
                            record.games.find("\"forfeit\"", unit.so_far.games.size()) != std::string::npos;
        const std::scoped_lock lock(mutex_);
        if (blames) {
            on_probation_.emplace_back(awake_clock().now() + probation, std::move(record));
        } else {
            believed_[unit.id] = std::move(record);
        }
    }

    /// Believes the faults that have served their time. False once there are none left. Throws Interrupted.
    bool review() {
        const Duration now = awake_clock().now();
        throw_if_stopped();
        const std::scoped_lock lock(mutex_);
        for (; !on_probation_.empty() && on_probation_.front().first <= now; on_probation_.pop_front()) {
            UnitRecord& record = on_probation_.front().second;
            believed_[record.id] = std::move(record);
        }
        return !on_probation_.empty();
    }

    void send_if_due() {
        std::unique_lock lock(mutex_);
        const bool finished =
            std::ranges::any_of(believed_, [](const auto& unit) { return unit.second.result.has_value(); });
        lock.unlock();
        if (awake_clock().now() - sent_ >= (finished ? finished_interval : unfinished_interval)) send();
    }

    void send() {
        std::vector<UnitRecord> records;
        {
            const std::scoped_lock lock(mutex_);
            for (auto& [id, record] : believed_) records.push_back(std::move(record));
            believed_.clear();
        }
        if (records.empty()) return;
        array_.hand_in(task_, serial_++, records);
        sent_ = awake_clock().now();
    }

private:
    const ArrayFolder& array_;
    const int task_;
    int serial_ = 0;
    Duration sent_ = awake_clock().now();

    std::mutex mutex_;  ///< Guards all below.
    std::deque<std::pair<Duration, UnitRecord>> on_probation_;
    std::map<UnitId, UnitRecord> believed_;
};

void require_files(const std::vector<Path>& needed) {
    for (const Path& path : needed) {
        std::error_code error;
        if (std::filesystem::exists(path, error)) continue;
        throw MachineError(fmt::format(
            "this node cannot see {}; the bots and their interpreters must be at the same paths on every node",
            shown(path)));
    }
}

}  // namespace

void work_on(const ArrayFolder& array, int task, int jobs) {
    const std::optional<Brief> brief = array.brief();
    if (!brief) throw MachineError(shown(array.path()) + " holds no work for arbitro " ARBITRO_VERSION);
    require_files(brief->needed);
    const std::vector<Unit> units = array.units(task);
    supervisor::start();
    const Venue venue{brief->rules, brief->seed, array.workplace(task), open_sandbox(brief->sandbox, brief->hidden)};

    Outbox outbox(array, task);
    std::atomic<std::size_t> taken{0};
    const auto play = [&] {
        UnitPlayer player(venue);
        for (std::size_t next = taken++; next < units.size(); next = taken++) {
            const Unit& unit = units[next];
            const UnitPlayer::Listener listener{[&](const UnitRecord& record) { outbox.add(unit, record); }};
            outbox.add(unit, player.play(unit, listener));
        }
        player.finish();
    };
    constexpr Milliseconds pause{20};
    std::list<std::future<void>> players;
    try {
        while (std::ssize(players) < jobs) players.push_back(std::async(std::launch::async, play));
        while (outbox.review() || !players.empty()) {
            outbox.send_if_due();
            std::this_thread::sleep_for(pause);
            players.remove_if([](std::future<void>& player) {
                if (player.wait_for(Duration::zero()) != std::future_status::ready) return false;
                player.get();
                return true;
            });
        }
    } catch (...) {
        request_stop();
        players.clear();
        outbox.send();
        if (caught_signal() != 0) throw Interrupted();
        throw;
    }
    outbox.send();
}

}  // namespace arbitro::slurm
