#include "brackets/bracket.hpp"

#include <algorithm>
#include <climits>
#include <stdexcept>

namespace arbitro {

Bracket::Bracket(Setup setup) : setup_(std::make_unique<Setup>(std::move(setup))), format_(make_format(*setup_)) {
    for (const Ruling& ruling : setup_->rulings) take_in(ruling);
    draw();
}

void Bracket::take_in(const Ruling& ruling) {
    // A ruling that reopens a phase or a match must not bring a withdrawn entrant back into play.
    for (auto& [entrant, withdrawal] : withdrawals_) {
        withdrawal.phase = std::min(withdrawal.phase, ruling.phase);
        for (const MatchId id : ruling.superseded) withdrawal.upheld.erase(id);
    }
    if (ruling.kind != RulingKind::withdraw) return;
    withdrawals_[setup_->entrant_named(ruling.entrant)] = {ruling.phase, {ruling.upheld.begin(), ruling.upheld.end()}};
}

// Withdrawals come after the draw, so that they never change one that has been published.
void Bracket::draw() {
    while (unplayed_ == 0) {
        MatchId id{.phase = static_cast<int>(phases_.size()) + 1};
        std::optional<Phase> phase = format_->draw(id.phase);
        withdraw_up_to(phase ? id.phase : INT_MAX);
        if (!phase) return;
        for (Pairing& pairing : phase->matches) {
            ++id.match;
            pairing.walkover = std::ranges::any_of(pairing.players, [&](EntrantId player) {
                const auto found = withdrawals_.find(player);
                return found != withdrawals_.end() && found->second.phase <= id.phase &&
                       !found->second.upheld.contains(id);
            });
            if (pairing.walkover) {
                pairing.result.emplace();
                format_->settle(id, pairing);
            } else {
                ++unplayed_;
            }
        }
        phases_.push_back(std::move(*phase));
    }
}

void Bracket::withdraw_up_to(int phase) {
    for (const auto& [entrant, withdrawal] : withdrawals_) {
        if (withdrawal.phase <= phase) format_->withdraw(entrant);
    }
}

const Pairing* Bracket::find(MatchId id) const {
    if (id.phase < 1 || id.phase > std::ssize(phases_)) return nullptr;
    const std::vector<Pairing>& matches = phases_[id.phase - 1].matches;
    return id.match < 1 || id.match > std::ssize(matches) ? nullptr : &matches[id.match - 1];
}

void Bracket::record(MatchId id, MatchResult result) {
    if (find(id) == nullptr || find(id)->result) throw std::logic_error("match " + id.text() + " is not in play");
    Pairing& pairing = phases_.back().matches[id.match - 1];
    pairing.result = std::move(result);
    format_->settle(id, pairing);
    --unplayed_;
    draw();
}

std::vector<Standing> Bracket::standings() const {
    std::vector<Standing> rows = format_->standings();
    if (finished()) award(rows, *setup_, format_->is_decided());
    return rows;
}

}  // namespace arbitro
