#include "referee/tournament/qualifiers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "referee/tournament/changes.hpp"
#include "referee/tournament/roster.hpp"

namespace arbitro {

void add_best_of(const Ledger& earlier, std::optional<int> count, TournamentSpec& spec) {
    const Setup& setup = earlier.bracket().setup();
    if (!earlier.bracket().finished())
        throw InputError(shown(earlier.folder()) + " is not finished, so it has no order yet");
    std::vector<EntrantId> best;
    for (const Standing& row : earlier.bracket().standings()) {
        if (!row.struck_off() && std::ssize(best) != count) best.push_back(row.entrant);
    }
    if (std::ssize(best) < count.value_or(0)) {
        throw InputError(fmt::format("--top {}: {} has only {} entrants that are neither disqualified nor withdrawn",
                                     *count, shown(earlier.folder()), best.size()));
    }
    const Roster roster(earlier.store(), earlier.folder(), setup.entrants.size());
    if (const std::vector<std::string> changes = changed_files(earlier, roster, best); !changes.empty()) {
        throw InputError(
            fmt::format("these files are not as they were entered; put them back:\n  {}", fmt::join(changes, "\n  ")));
    }

    std::vector<Entry> entries;
    spec.hidden.insert(roster.hidden().begin(), roster.hidden().end());
    for (const EntrantId id : best) {
        Entry& entry = entries.emplace_back(Entry{.entrant = setup.entrants[id],
                                                  .program = roster.program(id),
                                                  .sources = roster.program(id).own,
                                                  .origin = {"--from"}});
        for (const Path& tape : {entry.program.tape.tape, entry.program.tape.backup}) {
            if (!tape.empty()) entry.sources.push_back(tape);
        }
        for (const Path& own : entry.sources) spec.hidden.erase(own);  // Being an entry's hides it from the others.
    }
    spec.entries.insert(spec.entries.begin(), entries.begin(), entries.end());
    spec.setup.pseudonyms |= setup.pseudonyms;
}

}  // namespace arbitro
