#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>

#include "referee/process/child.hpp"
#include "referee/process/clock.hpp"
#include "referee/process/keeper/channel.hpp"
#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {

/// The referee's end of one arbitro-keeper. A keeper that is lost is a MachineError.
class KeeperLink {
public:
    explicit KeeperLink(std::stop_token stop);
    /// Ends the keeper and whatever it runs.
    ~KeeperLink();

    pid_t pid() const { return child_->pid(); }
    int fd() const { return socket_.get(); }

    void start(keeper::Request limits, const Launch& launch, const std::vector<int>& descriptors);
    void end(Milliseconds grace);
    /// The report on the latest program, if it comes within `limit`; a negative one waits for it.
    std::optional<keeper::Report> report(Milliseconds limit);
    /// After the report.
    void check_alive() const;

private:
    void await(short event) const;
    [[noreturn]] void fail_as_lost() const;

    std::stop_token stop_;
    Fd socket_;
    std::optional<Child> child_;
    std::optional<keeper::Report> report_ = keeper::Report{};
};

/// One thread's means of starting programs: the sandbox, the clock and a stock of keepers.
class Launcher {
public:
    /// Without a sandbox, programs run with the referee's own rights and environment.
    Launcher(std::shared_ptr<const Sandbox> sandbox, Context context, Clock* clock = nullptr)
        : sandbox_(std::move(sandbox)), context_(std::move(context)), clock_(clock != nullptr ? *clock : real_clock_) {}
    /// Waits for the programs that are leaving.
    ~Launcher();

    const Sandbox* sandbox() const { return sandbox_.get(); }
    const Context& context() const { return context_; }
    Clock& clock() const { return clock_; }
    Clock& real_clock() { return real_clock_; }

    std::unique_ptr<KeeperLink> take_keeper();
    /// Takes back a keeper whose program has been told to end. Its streams stay open meanwhile, to spare it a SIGPIPE.
    void retire(std::unique_ptr<KeeperLink> keeper, std::array<Fd, 2> streams);

private:
    struct Retired {
        std::unique_ptr<KeeperLink> keeper;
        std::array<Fd, 2> streams;
    };

    std::shared_ptr<const Sandbox> sandbox_;
    Context context_;
    AwakeClock real_clock_{context_.stop};
    Clock& clock_;
    std::deque<Retired> retired_;
};

}  // namespace arbitro
