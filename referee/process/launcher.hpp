#pragma once

#include <array>
#include <deque>
#include <memory>

#include "referee/process/clock.hpp"
#include "referee/process/cores.hpp"
#include "referee/process/keeper_link.hpp"
#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {

class Process;

/// One thread's means of starting programs: the sandbox, the clock, a core and a stock of keepers.
class Launcher {
public:
    Launcher(std::shared_ptr<const Sandbox> sandbox, Context context, Clock* clock = nullptr)
        : sandbox_(std::move(sandbox)), context_(std::move(context)), clock_(clock != nullptr ? *clock : real_clock_) {}
    /// Waits for the programs that are leaving.
    ~Launcher();

    const Sandbox& sandbox() const { return *sandbox_; }
    const Context& context() const { return context_; }
    Clock& clock() const { return clock_; }

private:
    friend Process;

    struct Retired {
        std::unique_ptr<KeeperLink> keeper;
        std::array<Fd, 2> streams;
    };

    std::unique_ptr<KeeperLink> take_keeper(const Invocation& program);
    /// Takes back a keeper whose program has been told to end. Its streams stay open meanwhile, to spare it a SIGPIPE.
    void retire(std::unique_ptr<KeeperLink> keeper, std::array<Fd, 2> streams);
    void collect_retired();
    IdleKeepers& idle_keepers() { return sandbox_->confines() ? sandbox_->idle_keepers() : own_keepers_; }

    std::shared_ptr<const Sandbox> sandbox_;
    Context context_;
    AwakeClock real_clock_{context_.stop};
    Clock& clock_;
    CoreShare core_;
    IdleKeepers own_keepers_;
    std::vector<Process*> running_;
    std::deque<Retired> retired_;
};

}  // namespace arbitro
