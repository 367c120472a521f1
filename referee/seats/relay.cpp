#include "referee/seats/relay.hpp"

#include <utility>

#include "referee/seats/faults.hpp"

namespace arbitro {

template <typename Message>
std::optional<Message> Relay::accept(Side side, Answer<Message> answer) {
    if (Message* message = std::get_if<Message>(&answer)) return std::optional<Message>(std::in_place, *message);
    record_.faults[side] = std::move(std::get<Fault>(answer));
    return std::nullopt;
}

Relay::Relay(const Rules& rules, GameSlot slot, const std::array<Seat*, 2>& seats,
             const std::array<std::uint64_t, 2>& seeds)
    : rules_(rules), seats_(seats), game_(rules.variant, rules.max_guesses), record_{.slot = slot} {
    for (const Side side : both_sides) seats_[side]->begin_game(seeds[side]);
    for (const Side side : both_sides) {
        record_.secrets[side] = accept(side, seats_[side]->opening());
        charge_apart(side);
        record_.moves[side].reserve(8);
        untold_[side].side = side;
    }
    for (const Side side : both_sides) {
        if (!faulted()) seats_[side]->overhear(*record_.secrets[other(side)]);
    }
}

void Relay::relabel(const std::array<std::uint64_t, 2>& seeds) {
    for (const Side side : both_sides) relabellings_.emplace_back(rules_.variant, seeds[side]);
}

void Relay::deal(const std::array<Code, 2>& secrets) {
    if (faulted()) return;
    chosen_ = {*record_.secrets[starter], *record_.secrets[second]};
    record_.secrets = {secrets[starter], secrets[second]};
}

void Relay::play(const std::function<bool()>& go_on, const MoveObserver& on_move) {
    while (!faulted() && !game_.settled() && (!go_on || go_on())) {
        take_turn(game_.turn());
        if (on_move) on_move(record_);
    }
}

void Relay::take_turn(Side side) {
    const auto made = take_move(side);
    if (!made) return charge_apart(side);
    waived_ = !*made;
    if (waived_) return game_.waive_last_chance();

    Move move{.guess = **made, .microseconds = seats_[side]->move_time().count() / 1000};
    if (!relabellings_.empty()) move.printed = std::exchange(move.guess, relabellings_[side](move.guess));
    // The other side's clue will be checked against this one before this side hears it.
    const Code& secret = *record_.secrets[other(side)];
    move.clue = seats_[other(side)]->true_clue(secret, move.guess);
    record_.moves[side].push_back(move);
    untold_[side].clue = move.clue;
    untold_[other(side)].guess = move.guess;
    if (chosen_) {
        const Code& chosen = (*chosen_)[other(side)];
        untold_[other(side)].guess = move.guess == secret ? chosen : move.guess == chosen ? secret : move.guess;
    }
    game_.guess(move.clue);
}

void Relay::charge_apart(Side side) {
    if (rules_.exam_time && seats_[side]->is_timed())
        record_.other_microseconds += seats_[side]->move_time().count() / 1000;
}

/// Nothing after a fault.
std::optional<std::optional<Code>> Relay::take_move(Side side) {
    Seat& seat = *seats_[side];
    const bool has_budget = rules_.game_time && seat.is_timed();
    const Duration left = has_budget ? *rules_.game_time - time_used_[side] : Duration::max();
    if (has_budget) seat.limit_next_move(left);
    const Prompt prompt = std::exchange(untold_[side], {});
    seat.prompt(prompt);
    std::optional<std::optional<Code>> guess;
    if (!prompt.guess || check_clue(side, *prompt.guess)) guess = accept(side, seat.guess(game_.last_chance()));
    if (!has_budget) return guess;

    const Duration taken = seat.move_time();
    time_used_[side] += taken;
    std::optional<Fault>& fault = record_.faults[side];
    if (fault ? fault->kind != FaultKind::timeout || left >= rules_.move_time : taken <= left) return guess;
    fault = {FaultKind::timeout, "its moves in this game took over " + duration_text(*rules_.game_time) + " in all",
             true};
    return std::nullopt;
}

bool Relay::check_clue(Side side, const Code& heard) {
    const Clue owed = chosen_ ? score((*chosen_)[side], heard) : record_.moves[other(side)].back().clue;
    const std::optional<Clue> clue = accept(side, seats_[side]->clue());
    if (clue && *clue != owed) record_.faults[side] = faults::wrong_clue(heard, *clue, owed);
    return !faulted();
}

GameRecord Relay::end() {
    record_.outcome = game_.settled() ? game_.outcome() : Outcome::forfeit;
    for (const Side side : both_sides) {
        seats_[side]->end_game(game_.settled() ? untold_[side] : Prompt{}, ending_for(side, record_.outcome));
        if (faulted()) record_.transcripts[side] = seats_[side]->transcript();
    }
    return std::move(record_);
}

std::optional<Fault> try_opening(Seat& seat, std::uint64_t seed) {
    seat.begin_game(seed);
    const Answer<Code> opening = seat.opening();
    seat.end_game({}, Ending::cut_short);
    if (const Fault* fault = std::get_if<Fault>(&opening)) return *fault;
    return std::nullopt;
}

}  // namespace arbitro
