#include "referee/tournament/download.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "brackets/amendment.hpp"
#include "protocol/text.hpp"
#include "referee/entries/intake/platforms.hpp"
#include "referee/tournament/roster.hpp"

namespace arbitro {
namespace {

EntrantId identify(const Entrant& given, const Setup& setup, Observer& observer) {
    const auto same_id = std::ranges::find(setup.entrants, given.id, &Entrant::id);
    if (given.id && same_id != setup.entrants.end()) return static_cast<EntrantId>(same_id - setup.entrants.begin());
    const EntrantId namesake = setup.entrant_named(given.name);
    if (namesake == nobody || !given.id || !setup.entrants[namesake].id) return namesake;
    observer.note(fmt::format("{} is taken for a new student: its id is {}, and its namesake's {}", quote(given.name),
                              *given.id, *setup.entrants[namesake].id));
    return nobody;
}

}  // namespace

DownloadChanges compare_download(const Ledger& ledger, std::vector<Entry> entries, Observer& observer) {
    const Setup& setup = ledger.bracket().setup();
    const Path folder = std::filesystem::canonical(ledger.folder());
    const Roster roster(ledger.store(), folder, setup.entrants.size());
    FileHasher hasher;
    DownloadChanges changes;
    std::set<std::string> names;
    for (const Entrant& entrant : setup.entrants) names.insert({entrant.name, entrant.private_name()});
    for (Entry& entry : entries) {
        const EntrantId id = identify(entry.entrant, setup, observer);
        if (id == nobody && entry.entrant.id) entry.entrant.name = name_apart(entry.entrant.name, names);
        Ruling ruling{.kind = RulingKind::add, .entrant = entry.entrant.name};
        if (id != nobody) {
            const Entrant& entrant = setup.entrants[id];
            const std::string fingerprint = hasher.fingerprint(entry, folder);
            // An entry that did not build has no fingerprint, and is tried again.
            if (fingerprint == entrant.fingerprint && !entrant.build_fault && !entry.entrant.build_fault) {
                ++changes.unchanged;
                continue;
            }
            if (const bool gone = has_withdrawn(setup, entrant.name); gone || roster.has_had(id, fingerprint)) {
                observer.note(fmt::format("skipped {}: {}", quote(entrant.private_name()),
                                          gone ? "it has withdrawn" : "a ruling has replaced these very files"));
                continue;
            }
            ruling = {.kind = RulingKind::replace, .entrant = entrant.name};
        }
        changes.requests.push_back({std::move(ruling), std::move(entry), true});
    }
    return changes;
}

}  // namespace arbitro
