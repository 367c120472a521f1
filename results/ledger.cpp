#include "results/ledger.hpp"

#include <algorithm>

#include "results/game_lines.hpp"
#include "results/json.hpp"

namespace arbitro {

Ledger::Ledger(const Path& folder, Database::Mode mode)
    : folder_(folder), store_(folder, mode), bracket_(store_.setup()), started_(store_.note("started").has_value()) {
    store_.each_result([this](UnitId id, MatchResult result) {
        // A store whose commit failed may hold matches of a draw that its other results do not lead to. They are played
        // again.
        if (awaits(id)) count(id, std::move(result));
    });
    if (mode == Database::Mode::write) store_.discard_phases_after(static_cast<int>(bracket_.phases().size()));
}

void Ledger::mark_started() {
    if (!started_) store_.put_note("started", "");
    started_ = true;
}

bool Ledger::awaits(UnitId id) const {
    const Pairing* pairing = bracket_.find(id.match);
    if (pairing == nullptr || pairing->result) return false;
    const auto found = in_play_.find(id.match);
    if (found == in_play_.end()) return true;
    const Progress& progress = found->second;
    if (id.first_game < progress.ranges[progress.summed].first_game) return false;
    return std::ranges::none_of(progress.early, [&](const auto& early) {
        return early.first == id.first_game || (early.first < id.first_game && early.second.ended_by_fault());
    });
}

void Ledger::record(const UnitRecord& unit) {
    if (!awaits(unit.id)) return;
    store_.put(unit);
    if (unit.result) count(unit.id, *unit.result);
}

void Ledger::count(UnitId id, MatchResult result) {
    if (result.tallies[0].forfeited == forfeits_uncounted) {
        MatchResult counted;
        if (const OnFault rule = bracket_.setup().rules.on_fault; rule == OnFault::forfeit_game) {
            for (const GameLine& line : parse_game_lines(finished_unit(id).games)) counted.add(line.game, rule);
        }
        for (const int player : {0, 1}) result.tallies[player].forfeited = counted.tallies[player].forfeited;
    }
    Progress& progress = in_play_[id.match];
    if (progress.ranges.empty()) progress.ranges = ranges_of(bracket_.find(id.match)->plan);
    progress.early.emplace(id.first_game, std::move(result));
    while (const auto next = progress.early.extract(progress.ranges[progress.summed].first_game)) {
        progress.sum += next.mapped();
        if (++progress.summed < progress.ranges.size() && !progress.sum.ended_by_fault()) continue;
        bracket_.record(id.match, std::move(progress.sum));
        in_play_.erase(id.match);
        return;
    }
}

UnitRecord Ledger::finished_unit(UnitId id) const {
    std::optional<UnitRecord> unit = store_.get(id);
    if (!unit || !unit->result) store_.fail_as_damaged("games of match " + id.match.text() + " are missing");
    return std::move(*unit);
}

void Ledger::each_unit(MatchId id, const std::function<void(const UnitRecord&)>& visit) const {
    const Pairing& pairing = *bracket_.find(id);
    if (pairing.walkover) return;
    for (const MatchPlan& range : ranges_of(pairing.plan)) {
        const UnitId unit_id{id, range.first_game};
        const std::optional<UnitRecord> unit = pairing.result ? finished_unit(unit_id) : store_.get(unit_id);
        if (unit) visit(*unit);
        if (pairing.result && unit->result->ended_by_fault()) return;
    }
}

void Ledger::each_finished(MatchId& next, const std::function<void(MatchId, const Pairing&)>& visit) const {
    while (next.phase <= std::ssize(bracket_.phases())) {
        const Pairing* pairing = bracket_.find(next);
        if (pairing == nullptr) {
            next = {next.phase + 1, 1};
            continue;
        }
        if (!pairing->result) return;
        visit(next, *pairing);
        ++next.match;
    }
}

std::vector<Warning> Ledger::warnings() const {
    if (!repeats_) repeats_.emplace(bracket_.setup());
    each_finished(next_to_watch_, [this](MatchId id, const Pairing& pairing) {
        for (const MatchPlan& range : ranges_of(pairing.plan)) {
            if (!repeats_->wants(pairing)) return;
            const UnitRecord unit = finished_unit({id, range.first_game});
            for (const std::string_view line : lines_of(unit.games)) {
                if (repeats_->wants(pairing)) repeats_->add(pairing, parse_game_line(line).game);
            }
            if (unit.result->ended_by_fault()) return;
        }
    });
    std::vector<Warning> warnings = identical_files(bracket_.setup());
    std::ranges::move(repeats_->warnings(), std::back_inserter(warnings));
    std::ranges::move(repeats_->like_starters(), std::back_inserter(warnings));
    return warnings;
}

}  // namespace arbitro
