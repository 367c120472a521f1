#include "referee/process/keeper/warden.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <utility>

#include "referee/process/keeper/limits.hpp"
#include "referee/process/keeper/process_tree.hpp"

namespace arbitro::keeper {
namespace {

using namespace std::chrono_literals;

/// More than one core can fill.
constexpr std::int64_t bytes_per_millisecond = 4 << 20;

// The resident size counts libraries, and shared pages once for each user. The true size is dearer to read.
std::int64_t memory_in_use(const std::vector<ProcessInfo>& processes, std::int64_t limit) {
    std::int64_t resident = 0;
    for (const ProcessInfo& process : processes) resident += process.resident_bytes;
    if (resident <= limit) return resident;
    std::int64_t used = 0;
    for (const ProcessInfo& process : processes) {
        // A process that is leaving has given its memory up; one that hides its sizes is taken at its largest.
        const std::int64_t bytes = private_bytes_of(process.pid);
        used += bytes < 0 ? process_info(process.pid).resident_bytes : bytes;
    }
    return used;
}

}  // namespace

void Warden::begin(std::int64_t max_memory) {
    max_memory_ = max_memory;
    if (Steady::now() - kills_counted_ > 200ms) count_kills();
    kills_outlived_ = kills_;
}

void Warden::started(pid_t program) {
    program_ = newest_pid_ = program;
    tasks_ = 1;
    plan_look(0, 0, {});
}

void Warden::count_kills() {
    kills_ = out_of_memory_kills();
    kills_counted_ = Steady::now();
}

// The next look comes before the program can have filled its memory, and before the tasks that it starts one after
// another can pass for a crowd, unless looking would then take much of its core.
void Warden::plan_look(std::int64_t used, int births, Steady::duration cost) {
    const Steady::time_point now = Steady::now();
    Steady::duration wait = std::chrono::milliseconds((max_memory_ - used) / bytes_per_millisecond);
    if (births > 0) wait = std::min(wait, (now - last_look_) * max_tasks / births);
    last_look_ = now;
    next_look_ = now + std::clamp<Steady::duration>(std::max(wait, 10 * cost), 10ms, 200ms);
}

// The kernel keeps no count of its refusals. A namespace numbers its own tasks, though, so the births are known.
bool Warden::may_have_been_refused() const {
    constexpr int keepers_threads = 2;
    return has_own_pids(scratch_) && tasks_ + newest_pid() - newest_pid_ >= refused_tasks - keepers_threads;
}

std::optional<Report> Warden::look() {
    const std::clock_t began = std::clock();
    const pid_t newest = has_own_pids(scratch_) ? newest_pid() : 0;
    const std::vector<ProcessInfo> processes = descendants_of(::getpid());
    // One that is on its way out may have lost its threads already.
    if (may_have_been_refused()) surge_ = {newest_pid(), Steady::now()};
    const int births = newest - std::exchange(newest_pid_, newest);
    tasks_ = 0;
    for (const ProcessInfo& process : processes) tasks_ += process.threads;
    if (tasks_ > max_tasks) return Report{Report::over_tasks};
    const std::int64_t used = memory_in_use(processes, max_memory_);
    // Pages pass from one process to another while they are counted, so it takes two counts to condemn.
    if (used > max_memory_ && memory_in_use(descendants_of(::getpid()), max_memory_) > max_memory_)
        return Report{Report::over_memory};
    if (scratch_ != nullptr && scratch_->overflowing(processes)) return Report{Report::over_scratch};

    if (Steady::now() - kills_counted_ > 1s && process_info(program_).resident_bytes > 0) {
        kills_outlived_ = kills_;
        count_kills();
    }
    plan_look(used, births, std::chrono::microseconds(std::clock() - began));
    return std::nullopt;
}

Report Warden::explain(Report exit, std::int64_t peak_bytes) const {
    if (exit.kind == Report::exited && exit.value == 0) return exit;
    // A shell passes on its command's signal as a status.
    const int signal = exit.kind == Report::signalled ? exit.value : exit.value - 128;
    if (signal == SIGKILL && out_of_memory_kills() > kills_outlived_) {
        exit.sign = Report::out_of_memory_kill;
    } else if (may_have_been_refused() || (Steady::now() - surge_.seen < 1s && surge_.last_pid == newest_pid())) {
        return {Report::over_tasks};
    } else if (scratch_ != nullptr && (signal == SIGBUS || signal == SIGXFSZ || scratch_->full())) {
        // A mapped file that cannot grow gives SIGBUS, and if it had no name it is gone by now.
        exit.sign = Report::full_scratch;
    } else if (signal == SIGSEGV && peak_bytes >= static_cast<std::int64_t>(stack_bytes) / 16 * 15) {
        exit.sign = Report::deep_stack;
    }
    return exit;
}

}  // namespace arbitro::keeper
