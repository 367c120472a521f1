#pragma once

#include <array>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "protocol/errors.hpp"
#include "referee/process/child.hpp"
#include "referee/process/keeper/channel.hpp"

namespace arbitro {

/// The sandbox does not work here, or has stopped working.
struct SandboxRefused : MachineError {
    using MachineError::MachineError;
};

/// What a keeper executes.
struct Launch {
    Path directory;
    Path executable;
    std::vector<std::string> arguments;
    std::vector<std::string> environment;
};

/// The referee's end of one keeper. A keeper that is lost is a MachineError.
class KeeperLink {
public:
    /// Starts one without a sandbox.
    KeeperLink();
    /// Waits until a sandbox stands with a keeper inside. `files` are keeper::SandboxFd. Throws SandboxRefused.
    KeeperLink(const std::vector<std::string>& command, const std::vector<Fd>& files,
               const std::stop_token& stop_waiting);
    /// Ends the keeper and whatever it runs.
    ~KeeperLink();

    pid_t pid() const { return pid_; }
    int fd() const { return socket_.get(); }

    void start(keeper::Request request, const Launch& launch, const std::array<int, keeper::stream_count>& streams);
    void end(Milliseconds grace);
    /// The report on the latest program, if it comes within `limit`; a negative one waits for it.
    std::optional<keeper::Report> report(Milliseconds limit);
    /// After the report.
    void check_alive() const;
    /// Tells it to leave, without waiting.
    void hang_up() const;

    /// Of whoever is using it.
    std::stop_token stop;
    /// Which programs it may run. Empty without a sandbox.
    std::string purpose;
    /// What they inherit.
    std::vector<std::string> environment;
    /// For a program that has no directory.
    std::string start_folder = "/";
    /// If its programs play from a copy of their files, what stands before those paths.
    std::string own_folder;
    /// Its scratch folders, where they are on the machine's disk.
    std::unique_ptr<TemporaryFolder> root;

private:
    Fd open_socket();
    bool hear_greeting();
    void await(short event) const;
    [[noreturn]] void fail_as_lost() const;

    Fd socket_;
    std::optional<Child> child_;
    pid_t pid_ = 0;
    std::optional<keeper::Report> report_ = keeper::Report{};
};

/// Keepers with nothing to run, for any number of threads. Those that have been idle longest make room.
class IdleKeepers {
public:
    ~IdleKeepers();

    /// Null if there is none.
    std::unique_ptr<KeeperLink> take(const std::string& purpose);
    void put(std::unique_ptr<KeeperLink> keeper);

private:
    std::mutex mutex_;
    std::list<std::unique_ptr<KeeperLink>> keepers_;  ///< The latest first.
};

}  // namespace arbitro
