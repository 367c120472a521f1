#pragma once

// A tournament's entrants together: how each is started, and what each is kept from seeing.

#include "referee/games/fault_report.hpp"
#include "referee/tournament/entry_record.hpp"

namespace arbitro {

class Roster {
public:
    /// Reads the programs of the first `count` entrants.
    Roster(const Store& store, const Path& folder, std::size_t count);

    /// Stores an entry, built, as that of an entrant, and syncs its copy. It replaces any before, whose files stay
    /// hidden from the other entrants. The caller commits.
    static void put(Store& store, const Path& folder, EntrantId entrant, const Entry& entry, const FolderOwners& owners,
                    FileHasher& hasher, bool downloaded = false);
    /// What no bot may see, besides the tournament's folder and the entries.
    static void add_hidden(Store& store, HiddenPaths hidden);

    const Program& program(EntrantId entrant) const { return programs_[entrant]; }
    /// All that the sandbox is to hide.
    const HiddenPaths& hidden() const { return hidden_; }
    EntryRecord record(EntrantId entrant) const;

    /// Its files outside the tournament's folder, and those of the programs that it had before.
    HiddenPaths private_paths(EntrantId entrant) const;

private:
    const Store& store_;
    Path folder_;
    std::set<Path> secret_;  ///< The tournament's folder and its file, which are never an entrant's own.
    std::vector<Program> programs_;
    HiddenPaths hidden_;
};

/// On an entrant's failed build, or else on its first fault as `player` of a match, if it has either.
std::optional<FaultReport> first_fault_of(const Ledger& ledger, EntrantId entrant, std::optional<MatchId> match,
                                          int player);

}  // namespace arbitro
