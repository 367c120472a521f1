#include "brackets/bracket.hpp"

#include <stdexcept>

namespace arbitro {

Bracket::Bracket(Setup setup) : setup_(std::make_unique<Setup>(std::move(setup))), format_(make_format(*setup_)) {
    draw();
}

void Bracket::draw() {
    while (unplayed_ == 0) {
        std::optional<Phase> phase = format_->draw(static_cast<int>(phases_.size()) + 1);
        if (!phase) return;
        unplayed_ = phase->matches.size();
        phases_.push_back(std::move(*phase));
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
