#include "referee/tournament/rulings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "brackets/amendment.hpp"
#include "protocol/text.hpp"
#include "referee/tournament/creation.hpp"
#include "referee/tournament/roster.hpp"
#include "results/game_lines.hpp"
#include "results/public_files.hpp"

namespace arbitro {
namespace {

/// Builds apart from the other entries, so that a replaced program's files are kept and a refusal leaves nothing.
void build_for_ruling(Entry& entry, const Ledger& ledger, SandboxMode sandbox, const Context& context) {
    const Setup& setup = ledger.bracket().setup();
    const Path folder = std::filesystem::canonical(ledger.folder());
    if (entry.program.directory == folder && sandbox != SandboxMode::off) {
        throw InputError(
            "a bot cannot run in the tournament's folder, since none may see it; give the ruling from another folder");
    }
    const Path copies = folder / "rulings" / std::to_string(setup.rulings.size() + 1);
    const Roster roster(ledger.store(), folder, setup.entrants.size());
    std::error_code ignored;
    std::filesystem::remove_all(copies, ignored);
    std::vector<Entry> entries{entry};
    build_entries(entries, copies, roster.hidden(), {sandbox}, context);
    entry = std::move(entries[0]);
    if (!entry.entrant.build_fault) return;

    const std::string message =
        fmt::format("{} does not build, so nothing was changed: {}\n{}", quote(entry.entrant.name),
                    entry.entrant.build_fault->detail, build_output(entry));
    std::filesystem::remove_all(copies, ignored);
    std::filesystem::remove(copies.parent_path(), ignored);
    throw InputError(message);
}

/// A match's logs and screens are named "3.12-…", and its next playing must not show them as its own.
void set_aside_undone_files(const Path& folder, const Amendment& amendment) {
    const Path aside = folder / "rulings" / std::to_string(amendment.setup.rulings.size()) / "superseded";
    for (const char* kind : {"logs", "screens"}) {
        for (const Path& file : children_of(folder / kind)) {
            const std::string name = file.filename();
            const std::optional<MatchId> id = MatchId::parse(name.substr(0, name.find('-')));
            if (!id || !std::ranges::binary_search(amendment.undone, *id)) continue;
            make_folder(aside);
            if (::rename(file.c_str(), (aside / name).c_str()) != 0) fail_system("move " + shown(file));
        }
    }
}

RulingEffect effect_of(const Ledger& ledger, const Amendment& amendment) {
    const Bracket& bracket = ledger.bracket();
    RulingEffect effect{amendment.setup};
    for (const MatchId id : amendment.setup.rulings.back().superseded) {
        const Pairing& pairing = *bracket.find(id);
        RulingEffect::Undone undone{
            id, {bracket.name_of(pairing.players[0]), bracket.name_of(pairing.players[1])}, pairing.result};
        for (const MatchPlan& range : ranges_of(pairing.plan)) {
            if (const auto unit = ledger.store().get({id, range.first_game}))
                undone.games += std::ssize(lines_of(unit->games));
        }
        effect.undone.push_back(std::move(undone));
    }
    return effect;
}

}  // namespace

RulingEffect make_ruling(Ledger& ledger, RulingRequest request, const Context& context) {
    Store& store = ledger.store();
    if (ledger.bracket().finished()) request.ruling.salt = random_seed();
    std::optional<Entry>& entry = request.entry;
    Amendment amendment = amend(ledger.bracket(), request.ruling, entry ? std::optional(entry->entrant) : std::nullopt,
                                store.matches_begun());
    if (amendment.setup.entrants.size() > max_entrants)
        throw InputError(fmt::format("the limit is {} entrants", max_entrants));
    RulingEffect effect = effect_of(ledger, amendment);
    if (request.dry_run) return effect;

    if (entry) {
        build_for_ruling(*entry, ledger, request.sandbox.value_or(sandbox_mode_in(store)), context);
        throw_if_stopped(context.stop);
        const EntrantId id = amendment.setup.entrant_named(request.ruling.entrant);
        const Path folder = std::filesystem::canonical(ledger.folder());
        FileHasher hasher;
        amendment.setup.entrants[id].fingerprint = Roster::fingerprint(*entry, folder, hasher);
        Roster::put(store, folder, id, *entry, FolderOwners({*entry}, {folder}), hasher);
    }
    for (const MatchId id : amendment.undone) store.supersede(id, static_cast<int>(amendment.setup.rulings.size()));
    store.put_setup(amendment.setup);
    store.commit();
    set_aside_undone_files(ledger.folder(), amendment);
    ledger = Ledger(ledger.folder(), Database::Mode::write);
    PublicFiles(ledger).update_site();
    return effect;
}

}  // namespace arbitro
