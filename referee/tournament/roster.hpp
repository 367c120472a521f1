#pragma once

// The private side of a tournament's entrants, in its store: how to start each, and what its files held.

#include <map>
#include <vector>

#include "referee/entries/entry.hpp"
#include "referee/process/sandbox/view.hpp"
#include "results/store.hpp"

namespace arbitro {

/// Reads each file once, however many entries share it.
class FileHasher {
public:
    /// Every file of these sources, with its hash. `skipped` is a folder to leave out: the tournament's own.
    std::map<Path, std::string> hashes_of(const std::vector<Path>& sources, const Path& skipped);

private:
    std::map<Path, std::string> known_;
};

class Roster {
public:
    /// Reads the programs of the first `count` entrants.
    Roster(const Store& store, const Path& folder, std::size_t count);

    /// For Entrant::fingerprint.
    static std::string fingerprint(const Entry& entry, const Path& folder, FileHasher& hasher);
    /// Stores an entry, built, as that of an entrant, in place of any before. The caller commits.
    static void put(Store& store, const Path& folder, EntrantId entrant, const Entry& entry, FileHasher& hasher);
    /// What no bot may see, besides the tournament's folder and the entries.
    static void put_hidden(Store& store, const HiddenPaths& hidden);

    const Program& program(EntrantId entrant) const { return programs_[entrant]; }
    /// All that the sandbox is to hide.
    const HiddenPaths& hidden() const { return hidden_; }
    /// A line for each file that is not as it was when its entrant was entered, among the entrants given.
    std::vector<std::string> changes(const Setup& setup, const std::vector<EntrantId>& entrants) const;

private:
    const Store& store_;
    Path folder_;
    std::vector<Program> programs_;
    HiddenPaths hidden_;
};

}  // namespace arbitro
