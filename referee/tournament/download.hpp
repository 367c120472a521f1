#pragma once

// A second download of a class's entries, compared with the entrants that a tournament has.

#include "referee/tournament/rulings.hpp"

namespace arbitro {

struct DownloadChanges {
    /// To add the newcomers, and to replace the programs that differ. They have no reason yet.
    std::vector<RulingRequest> requests;
    int unchanged = 0;
};

/// An entry is an entrant's if they have the same id, or where either has none, the same name. The observer is told of
/// any that differs and is left out.
DownloadChanges compare_download(const Ledger& ledger, std::vector<Entry> entries, Observer& observer);

}  // namespace arbitro
