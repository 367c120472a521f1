#include "brackets/bracket.hpp"

#include <algorithm>
#include <climits>
#include <stdexcept>

namespace arbitro {
namespace {

// A later ruling that reopens an earlier phase must not bring a withdrawn entrant back into play.
std::map<EntrantId, int> withdrawals_in(const Setup& setup) {
    std::map<EntrantId, int> withdrawals;
    int earliest = INT_MAX;
    for (auto ruling = setup.rulings.rbegin(); ruling != setup.rulings.rend(); ++ruling) {
        if (ruling->kind == RulingKind::withdraw) {
            withdrawals[setup.entrant_named(ruling->entrant)] = std::min(earliest, ruling->phase);
        } else {
            // A rematch leaves the other matches of its own phase as they were.
            earliest = std::min(earliest, ruling->phase + (ruling->kind == RulingKind::rematch ? 1 : 0));
        }
    }
    return withdrawals;
}

}  // namespace

Bracket::Bracket(Setup setup)
    : setup_(std::make_unique<Setup>(std::move(setup))),
      format_(make_format(*setup_)),
      withdrawals_(withdrawals_in(*setup_)) {
    draw();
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
                return found != withdrawals_.end() && found->second <= id.phase;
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
    for (const auto& [entrant, from] : withdrawals_) {
        if (from <= phase) format_->withdraw(entrant);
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
    if (finished()) award(rows, *setup_);
    return rows;
}

}  // namespace arbitro
