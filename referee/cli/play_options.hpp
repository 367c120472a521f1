#pragma once

// The options that every command which plays games shares.

#include "protocol/rules.hpp"
#include "referee/cli/command.hpp"
#include "referee/entries/entry.hpp"
#include "referee/sandbox/sandbox.hpp"

namespace arbitro {

/// --length, --digits, --repeats, --no-repeats
Options variant_options();
/// --move-time, --start-time, --memory
Options limit_options();
Options sandbox_option();
Options seed_option();
Options jobs_option();
Options quiet_option();

/// Overrides the rules with whichever of the variant's and the limits' options were given.
void apply_rule_options(const Arguments& arguments, Rules& rules);
SandboxMode sandbox_mode(const Arguments& arguments);
/// By default, the number of cores.
int jobs_from(const Arguments& arguments);
/// Nothing if --seed was not given.
std::optional<std::string> seed_from(const Arguments& arguments);

/// A private folder that goes with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const Path& path() const { return path_; }

private:
    Path path_;
};

/// Bots made ready for games outside a tournament: found, built in a temporary folder, and hidden from each other.
/// Look at each entrant's `build_fault` before playing it.
class Sparring {
public:
    Sparring(const Arguments& arguments, const std::vector<std::string>& bots);
    Sparring(const Arguments& arguments, std::vector<Entry> entries);

    const std::vector<Entry>& entries() const { return entries_; }
    const std::shared_ptr<const Sandbox>& sandbox() const { return sandbox_; }
    /// Where the builds' logs are.
    Path logs() const { return folder_.path() / "logs"; }

private:
    TemporaryFolder folder_;
    std::vector<Entry> entries_;
    std::shared_ptr<const Sandbox> sandbox_;
};

}  // namespace arbitro
