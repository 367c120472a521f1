#include "referee/check/steered_game.hpp"

#include <algorithm>

#include "referee/seats/faults.hpp"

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

template <typename Message>
std::optional<Message> message_in(Answer<Message> answer, SteeredGame& result) {
    if (Message* message = std::get_if<Message>(&answer)) return std::optional<Message>(std::in_place, *message);
    result.fault = std::move(std::get<Fault>(answer));
    return std::nullopt;
}

}  // namespace

SteeredGame Steerer::play(Seat& seat, const Script& script) {
    SteeredGame result;
    result.secret = message_in(seat.opening(), result);
    if (!result.secret) return result;

    own_secret_ = random_code();
    clues_given_.clear();
    const bool bot_hits = script.ending == Ending::win || script.ending == Ending::tie;
    const int last_round = script.round + (bot_hits ? rounds_of_patience : 0);
    Game game(rules_.variant, rules_.max_guesses);
    Prompt untold{.side = script.side};
    while (!game.settled() && game.round() <= last_round) {
        if (game.turn() != script.side) {
            untold.guess = checker_hits(script, game) ? *result.secret : hard_guess(*result.secret);
            game.guess(score(*result.secret, *untold.guess));
            continue;
        }
        const Prompt prompt = std::exchange(untold, {});
        seat.prompt(prompt);
        if (prompt.guess) {
            const std::optional<Clue> clue = message_in(seat.clue(), result);
            const Clue truth = score(*result.secret, *prompt.guess);
            if (!clue) result.unanswered = prompt.guess;
            if (clue && *clue != truth) result.fault = faults::wrong_clue(*prompt.guess, *clue, truth);
            if (result.fault) return result;
            cases_.insert(case_of(*result.secret, *prompt.guess));
            ++clues_checked_;
        }
        const auto guess = message_in(seat.guess(game.last_chance()), result);
        if (!guess) return result;
        if (!*guess) {
            result.waived_last_chance = true;
            game.waive_last_chance();
            break;
        }
        if (game.round() == 1) result.first_guess = *guess;
        untold.clue = clue_for(**guess, bot_hits && game.round() >= script.round);
        game.guess(*untold.clue);
    }
    if (game.settled()) result.ending = ending_for(script.side, game.outcome());
    seat.end_game(game.settled() ? untold : Prompt{}, result.ending);
    return result;
}

int Steerer::kinds_of_clue() const {
    std::set<Clue> kinds;
    for (const auto& [clue, repeats] : cases_) kinds.insert(clue);
    return static_cast<int>(kinds.size());
}

Code Steerer::random_code() {
    return rules_.variant.code_at(random_.below(rules_.variant.size()));
}

// Random guesses seldom earn the rare clues, such as 5H or 2H 3M. A few changes to the secret do.
Code Steerer::near_miss(const Code& secret) {
    const Variant& variant = rules_.variant;
    std::string text = secret.text();
    for (int changes = 1 + random_.below(2 * variant.length()); changes > 0; --changes) {
        char& place = text[random_.below(variant.length())];
        const std::string& pool = random_.below(2) == 0 ? text : variant.digits();
        const char digit = pool[random_.below(static_cast<int>(pool.size()))];
        if (const std::size_t taken = text.find(digit); taken != std::string::npos && !variant.repeats()) {
            text[taken] = place;
        }
        place = digit;
    }
    return Code::parse(text).value();
}

Code Steerer::hard_guess(const Code& secret) {
    for (int tries = 0;; ++tries) {
        const Code guess = tries % 2 == 0 ? near_miss(secret) : random_code();
        if (guess != secret && (tries > 500 || !cases_.contains(case_of(secret, guess)))) return guess;
    }
}

bool Steerer::fits_clues(const Code& code) const {
    return std::ranges::all_of(clues_given_, [&](const Move& move) { return score(code, move.guess) == move.clue; });
}

Clue Steerer::clue_for(const Code& guess, bool may_hit) {
    const Variant& variant = rules_.variant;
    if (may_hit && fits_clues(guess)) own_secret_ = guess;
    for (int index = 0; !may_hit && own_secret_ == guess && index < variant.size(); ++index) {
        if (const Code code = variant.code_at(index); fits_clues(code)) own_secret_ = code;
    }
    clues_given_.push_back({guess, score(own_secret_, guess)});
    return clues_given_.back().clue;
}

}  // namespace arbitro
