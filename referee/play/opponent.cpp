#include "referee/play/opponent.hpp"

#include "bots/solver/advice.hpp"
#include "referee/seats/faults.hpp"

namespace arbitro::play {
namespace {

/// What the computer must be told before its guess of that number, from 0.
Prompt prompt_before(std::size_t guess, const Race& race) {
    Prompt prompt;
    if (guess == 0) {
        prompt.side = race.side_of(computer);
    } else {
        prompt.clue = race.guesses(computer)[guess - 1].clue;
    }
    const std::size_t heard = guess + (race.side_of(person) == starter ? 1 : 0);
    if (heard > 0 && heard <= race.guesses(person).size()) prompt.guess = race.guesses(person)[heard - 1].guess;
    return prompt;
}

}  // namespace

std::optional<Fault> Opponent::open() {
    seat_ = new_seat_();
    seat_->begin_game(seed_);
    const Answer<Code> opening = seat_->opening();
    if (const Fault* fault = std::get_if<Fault>(&opening)) return *fault;
    secret_ = std::get<Code>(opening);
    return std::nullopt;
}

// Which code the person missed with changes nothing that the bot owes. Whether they missed does.
bool Opponent::equivalent(const Prompt& told, const Prompt& now) const {
    return told.clue == now.clue && (told.guess == secret_) == (now.guess == secret_);
}

Answer<std::optional<Code>> Opponent::guess(const Race& race) {
    const std::size_t due = race.guesses(computer).size();
    if (!replaced()) {
        std::size_t valid = 0;
        while (valid < exchanges_.size() && equivalent(exchanges_[valid].prompt, prompt_before(valid, race))) {
            if (valid == due) return exchanges_[valid].guess;
            ++valid;
        }
        if (valid == exchanges_.size() || restart_as_far_as(valid)) return exchange(prompt_before(due, race));

        seat_->end_game({}, Ending::cut_short);
        seat_.reset();
    }
    return solver::Adviser(race.space()).hint(race.guesses(computer));
}

bool Opponent::restart_as_far_as(std::size_t exchanges) {
    std::vector<Exchange> before = std::exchange(exchanges_, {});
    before.resize(exchanges);
    seat_->end_game({}, Ending::cut_short);
    const Code committed = secret_;
    const bool same_opening = !open() && secret_ == committed;
    secret_ = committed;
    return same_opening && std::ranges::all_of(before, [&](const Exchange& old) {
               const Answer<std::optional<Code>> answer = exchange(old.prompt);
               const auto* again = std::get_if<std::optional<Code>>(&answer);
               return again != nullptr && *again == old.guess;
           });
}

Answer<std::optional<Code>> Opponent::exchange(const Prompt& prompt) {
    seat_->prompt(prompt);
    if (prompt.guess) {
        const Answer<Clue> clue = seat_->clue();
        if (const Fault* fault = std::get_if<Fault>(&clue)) return *fault;
        const Clue truth = score(secret_, *prompt.guess);
        if (std::get<Clue>(clue) != truth) return faults::wrong_clue(*prompt.guess, std::get<Clue>(clue), truth);
    }
    // A starter is never told of a hit before its guess, so this is a second's last chance.
    Answer<std::optional<Code>> answer = seat_->guess(prompt.guess == secret_);
    if (const auto* guess = std::get_if<std::optional<Code>>(&answer); guess != nullptr && guess->has_value()) {
        exchanges_.push_back({prompt, **guess});
    }
    return answer;
}

void Opponent::finish(const Race& race) {
    if (replaced()) return;
    const std::size_t made = race.guesses(computer).size();
    if (!race.game().settled() || made != exchanges_.size()) return seat_->end_game({}, Ending::cut_short);
    seat_->end_game(prompt_before(made, race), ending_for(race.side_of(computer), race.game().outcome()));
}

}  // namespace arbitro::play
