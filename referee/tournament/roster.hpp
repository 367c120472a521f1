#pragma once

// The private side of a tournament's entrants, in its store: how to start each, and what its files held.

#include <vector>

#include "referee/entries/entry.hpp"
#include "referee/process/sandbox/view.hpp"
#include "referee/tournament/file_states.hpp"
#include "results/store.hpp"

namespace arbitro {

class Roster {
public:
    /// Reads the programs of the first `count` entrants.
    Roster(const Store& store, const Path& folder, std::size_t count);

    /// For Entrant::fingerprint.
    static std::string fingerprint(const Entry& entry, const Path& folder, FileHasher& hasher);
    /// Stores an entry, built, as that of an entrant, and syncs its copy. It replaces any before, whose files stay
    /// hidden from the other entrants. The caller commits.
    static void put(Store& store, const Path& folder, EntrantId entrant, const Entry& entry, const FolderOwners& owners,
                    FileHasher& hasher);
    /// That of an entrant's present program, relative to the tournament's folder. Empty if it has none.
    static Path build_log(const Store& store, EntrantId entrant);
    /// What no bot may see, besides the tournament's folder and the entries.
    static void add_hidden(Store& store, HiddenPaths hidden);

    const Program& program(EntrantId entrant) const { return programs_[entrant]; }
    /// All that the sandbox is to hide.
    const HiddenPaths& hidden() const { return hidden_; }
    /// A line for each file that is not as it was when its entrant was entered, among the entrants given.
    std::vector<std::string> changes(const Setup& setup, const std::vector<EntrantId>& entrants) const;

    /// Whether a ruling has replaced files of an entrant's that had this fingerprint.
    bool has_had(EntrantId entrant, const std::string& fingerprint) const;
    /// Its files outside the tournament's folder, and those of the programs that it had before.
    HiddenPaths private_paths(EntrantId entrant) const;

private:
    void add_changes(EntrantId entrant, FileHasher& hasher, std::map<Path, std::string_view>& changes) const;

    const Store& store_;
    Path folder_;
    std::set<Path> secret_;  ///< The tournament's folder and its file, which are never an entrant's own.
    std::vector<Program> programs_;
    HiddenPaths hidden_;
};

}  // namespace arbitro
