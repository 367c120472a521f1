#include "brackets/amendment.hpp"

#include <algorithm>
#include <utility>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

/// One past the last, once the tournament is finished.
int phase_in_play(const Bracket& bracket) {
    return static_cast<int>(bracket.phases().size()) + (bracket.finished() ? 1 : 0);
}

int first_phase_played_by(const Bracket& bracket, EntrantId entrant) {
    for (const Phase& phase : bracket.phases()) {
        const auto plays = [&](const Pairing& pairing) { return pairing.involves(entrant) && !pairing.walkover; };
        if (std::ranges::any_of(phase.matches, plays)) return phase.number;
    }
    return phase_in_play(bracket);
}

std::vector<MatchId> matches_finished_by(const Bracket& bracket, EntrantId entrant) {
    std::vector<MatchId> finished;
    for (const Phase& phase : bracket.phases()) {
        if (phase.is_trial()) continue;
        MatchId id{.phase = phase.number};
        for (const Pairing& pairing : phase.matches) {
            ++id.match;
            if (pairing.involves(entrant) && pairing.result && !pairing.walkover) finished.push_back(id);
        }
    }
    return finished;
}

EntrantId subject_of(const Ruling& ruling, const Setup& setup) {
    const EntrantId entrant = setup.entrant_named(ruling.entrant);
    if (entrant == nobody) throw InputError("there is no entrant named " + quote(ruling.entrant));
    if (has_withdrawn(setup, ruling.entrant)) throw InputError(quote(ruling.entrant) + " has already withdrawn");
    return entrant;
}

void check_withdrawal(const Bracket& bracket, EntrantId entrant) {
    const std::string name = quote(bracket.name_of(entrant));
    const std::vector<Standing> rows = bracket.standings();
    if (std::ranges::find(rows, entrant, &Standing::entrant)->fault) {
        throw InputError(name + " is already out: it has been disqualified");
    }
    if (bracket.setup().traits().has_challenger && entrant == 0) {
        throw InputError(name + " is in every match of this gauntlet, so none would be left");
    }
    if (std::ranges::count_if(rows, [](const Standing& row) { return !row.struck_off(); }) == 1) {
        throw InputError(name + " is the only entrant left");
    }
}

void check_rematch(const Bracket& bracket, MatchId id) {
    const Pairing* pairing = bracket.find(id);
    if (pairing == nullptr || pairing->involves(nobody)) throw InputError("there is no match " + id.text());
    for (const EntrantId player : pairing->players) {
        if (!has_withdrawn(bracket.setup(), bracket.name_of(player))) continue;
        throw InputError("match " + id.text() + " cannot be played again: " + quote(bracket.name_of(player)) +
                         " has withdrawn");
    }
    if (!pairing->result) throw InputError("match " + id.text() + " has not been played yet");
}

Setup setup_after(const Bracket& bracket, Ruling ruling, const std::optional<Entrant>& entered) {
    Setup setup = bracket.setup();
    switch (ruling.kind) {
        case RulingKind::add:
            if (setup.entrant_named(ruling.entrant) != nobody) {
                throw InputError("there is already an entrant named " + quote(ruling.entrant));
            }
            setup.entrants.push_back(*entered);
            ruling.joins_draw = !entered->build_fault;
            ruling.phase = phase_in_play(bracket);
            break;
        case RulingKind::replace: {
            const EntrantId id = subject_of(ruling, setup);
            Entrant& entrant = setup.entrants[id];
            ruling.joins_draw = entrant.build_fault.has_value();
            ruling.phase = first_phase_played_by(bracket, id);
            entrant.build_fault.reset();
            entrant.fingerprint = entered->fingerprint;
            entrant.exhibition |= entered->exhibition;
            entrant.shape = entered->shape;
            ruling.was_late = std::exchange(entrant.late, entered->late);
            if (entered->author) entrant.author = entered->author;
            if (entered->id) entrant.id = entered->id;
            break;
        }
        case RulingKind::withdraw:
            check_withdrawal(bracket, subject_of(ruling, setup));
            ruling.phase = phase_in_play(bracket);
            ruling.upheld = matches_finished_by(bracket, setup.entrant_named(ruling.entrant));
            break;
        case RulingKind::rematch:
            check_rematch(bracket, *ruling.match);
            ruling.phase = ruling.match->phase;
            break;
    }
    if (ruling.joins_draw || setup.traits().one_phase) ruling.phase = 1;
    ruling.new_secrets = setup.traits().has_examiner && ruling.kind != RulingKind::withdraw;
    setup.rulings.push_back(std::move(ruling));
    return setup;
}

}  // namespace

bool has_withdrawn(const Setup& setup, std::string_view name) {
    return std::ranges::any_of(setup.rulings, [&](const Ruling& ruling) {
        return ruling.kind == RulingKind::withdraw && ruling.entrant == name;
    });
}

// The tournament is run again under the ruling, and a record stands if that run asks for the very same match.
Amendment amend(const Bracket& bracket, Ruling ruling, const std::optional<Entrant>& entered,
                std::span<const MatchId> begun) {
    Amendment amendment{.setup = setup_after(bracket, std::move(ruling), entered)};
    Ruling& made = amendment.setup.rulings.back();
    const EntrantId replaced = made.kind == RulingKind::replace ? amendment.setup.entrant_named(made.entrant) : nobody;
    Bracket rerun(amendment.setup);
    for (const MatchId id : begun) {
        const Pairing* before = bracket.find(id);
        const Pairing* after = rerun.find(id);
        const bool same = before != nullptr && after != nullptr && !after->walkover &&
                          after->players == before->players && after->plan == before->plan;
        if (same && id != made.match && (replaced == nobody || !before->involves(replaced))) {
            if (before->result) rerun.record(id, *before->result);
            continue;
        }
        amendment.undone.push_back(id);
        if (before != nullptr && !before->involves(nobody)) made.superseded.push_back(id);
    }
    return amendment;
}

}  // namespace arbitro
