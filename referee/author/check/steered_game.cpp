#include "referee/author/check/steered_game.hpp"

#include <algorithm>

#include "referee/games/examiner.hpp"

namespace arbitro {
namespace {

/// How long a game waits, past its script's round, for a guess that could be the secret.
constexpr int rounds_of_patience = 6;

std::pair<Clue, bool> case_of(const Code& secret, const Code& guess) {
    const std::string_view digits = guess.view();
    return {score(secret, guess), std::set(digits.begin(), digits.end()).size() < digits.size()};
}

bool checker_hits(const Script& script, const Game& game) {
    if (script.ending == Ending::tie && script.side == starter) return game.hit(starter);
    if (script.ending == Ending::win || script.ending == Ending::cut_short) return false;
    return game.round() >= script.round && !game.hit(script.side);
}

bool bot_hits(const Script& script) {
    return script.ending == Ending::win || script.ending == Ending::tie;
}

}  // namespace

SteeredGame Steerer::play(Seat& seat, const Script& script, std::uint64_t seed) {
    script_ = script;
    own_secret_ = random_code();
    asked_ = {};
    clues_given_.clear();
    std::array<Seat*, 2> seats{this, this};
    seats[script.side] = &seat;
    Relay relay(rules_, {}, seats, {seed, seed});
    relay_ = &relay;
    relay.play([&] { return relay.game().round() <= script.round + (bot_hits(script) ? rounds_of_patience : 0); });

    const GameRecord& record = relay.record();
    SteeredGame result{.secret = record.secrets[script.side],
                       .fault = record.faults[script.side],
                       .waived_last_chance = relay.last_chance_waived(),
                       .last_asked = asked_};
    if (!record.moves[script.side].empty()) result.first_guess = record.moves[script.side][0].guess;
    if (!result.fault) result.ending = ending_for(script.side, relay.end().outcome);
    return result;
}

Answer<std::optional<Code>> Steerer::guess(bool /*last_chance*/) {
    const Code& secret = *relay_->record().secrets[script_.side];
    return asked_ = checker_hits(script_, relay_->game()) ? secret : hard_guess(secret);
}

int Steerer::kinds_of_clue() const {
    std::set<Clue> kinds;
    for (const auto& [clue, repeats] : cases_) kinds.insert(clue);
    return static_cast<int>(kinds.size());
}

Code Steerer::random_code() {
    return rules_.variant.draw(random_);
}

Code Steerer::hard_guess(const Code& secret) {
    for (int tries = 0;; ++tries) {
        const Code guess = tries % 2 == 0 ? near_miss(rules_.variant, secret, random_) : random_code();
        if (guess != secret && (tries > 500 || !cases_.contains(case_of(secret, guess)))) return guess;
    }
}

bool Steerer::fits_clues(const Code& code) const {
    return std::ranges::all_of(clues_given_, [&](const Move& move) { return score(code, move.guess) == move.clue; });
}

Clue Steerer::clue_for(const Code& guess) {
    if (asked_ != Code()) {  // The bot has come to its guess, so its clue was true.
        cases_.insert(case_of(*relay_->record().secrets[script_.side], asked_));
        ++clues_checked_;
    }
    const bool may_hit = bot_hits(script_) && relay_->game().round() >= script_.round;
    const Variant& variant = rules_.variant;
    if (may_hit && fits_clues(guess)) own_secret_ = guess;
    for (int index = 0; !may_hit && own_secret_ == guess && index < std::min<std::int64_t>(variant.size(), 1'000'000);
         ++index) {
        if (const Code code = variant.code_at(index); fits_clues(code)) own_secret_ = code;
    }
    clues_given_.push_back({guess, score(own_secret_, guess)});
    return clues_given_.back().clue;
}

}  // namespace arbitro
