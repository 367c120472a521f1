#include "referee/author/play/opponent.hpp"

#include <algorithm>

#include "bots/solver/advice.hpp"

namespace arbitro::play {
namespace {

template <typename Message>
bool is_message(const Answer<Message>& answer, const Message& expected) {
    return std::holds_alternative<Message>(answer) && std::get<Message>(answer) == expected;
}

}  // namespace

Answer<Code> Opponent::start_bot() {
    seat_ = new_seat_();
    seat_->begin_game(seed_);
    return seat_->opening();
}

Answer<Code> Opponent::opening() {
    if (secret_) return *secret_;
    Answer<Code> first = start_bot();
    if (const Code* secret = std::get_if<Code>(&first)) secret_ = *secret;
    return first;
}

void Opponent::prompt(const Prompt& prompt) {
    prompt_ = prompt;
    if (due_ < exchanges_.size()) {
        // Which code the person missed with changes nothing that the bot owes. Whether they missed does.
        const Prompt& told = exchanges_[due_].prompt;
        if (told.clue == prompt.clue && (told.guess == secret_) == (prompt.guess == secret_)) return;
        exchanges_.resize(due_);
        if (!replaced() && !bot_repeats_itself()) std::exchange(seat_, nullptr)->end_game({}, Ending::cut_short);
    }
    if (bot_answers()) seat_->prompt(prompt);
}

bool Opponent::bot_repeats_itself() {
    seat_->end_game({}, Ending::cut_short);
    return is_message(start_bot(), secret()) && std::ranges::all_of(exchanges_, [&](const Exchange& old) {
               seat_->prompt(old.prompt);
               return (!old.prompt.guess || is_message(seat_->clue(), score(secret(), *old.prompt.guess))) &&
                      is_message(seat_->guess(false), std::optional(old.guess));
           });
}

Answer<Clue> Opponent::clue() {
    return bot_answers() ? seat_->clue() : score(secret(), *prompt_.guess);
}

Answer<std::optional<Code>> Opponent::guess(bool last_chance) {
    if (bot_answers()) {
        Answer<std::optional<Code>> answer = seat_->guess(last_chance);
        const auto* guess = std::get_if<std::optional<Code>>(&answer);
        if (guess == nullptr || !*guess) return answer;
        exchanges_.push_back({prompt_, **guess});
    } else if (due_ == exchanges_.size()) {
        exchanges_.push_back({prompt_});
        std::vector<solver::Turn> history;
        for (std::size_t i = 0; i < due_; ++i) history.push_back({exchanges_[i].guess, *exchanges_[i + 1].prompt.clue});
        exchanges_.back().guess = solver::Adviser(space_).hint(history);
    }
    return exchanges_[due_++].guess;
}

void Opponent::end_game(const Prompt& rest, Ending ending) {
    if (!replaced()) seat_->end_game(bot_answers() ? rest : Prompt{}, bot_answers() ? ending : Ending::cut_short);
}

}  // namespace arbitro::play
