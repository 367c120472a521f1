#include "brackets/match/match.hpp"

#include <stdexcept>

namespace arbitro {

Tally& Tally::operator+=(const Tally& more) {
    won += more.won;
    lost += more.lost;
    tied += more.tied;
    found += more.found;
    guesses += more.guesses;
    forfeited += more.forfeited;
    scores += more.scores;
    solved += more.solved;
    timeouts += more.timeouts;
    microseconds += more.microseconds;
    slowest_microseconds = std::max(slowest_microseconds, more.slowest_microseconds);
    return *this;
}

Tally exam_tally(const Rules& rules, const GameRecord& game) {
    const Side side = game.slot.side_of(0);
    const int guesses = game.guesses_counted(side, rules.exam_limit);
    const std::span moves = std::span(game.moves[side]).first(std::min<std::size_t>(game.moves[side].size(), guesses));
    Tally tally{.microseconds = game.other_microseconds};
    tally.scores.add(rules.has_even_odds() ? LuckMeter(rules).score(moves, guesses) : std::int64_t{1000} * guesses);
    if (game.found_code(side)) tally.solved = tally.scores;
    for (const Move& move : moves) {
        tally.microseconds += move.microseconds;
        tally.slowest_microseconds = std::max(tally.slowest_microseconds, move.microseconds);
    }
    tally.timeouts = game.faults[side] && game.faults[side]->kind == FaultKind::timeout ? 1 : 0;
    if (tally.timeouts > 0 && game.secrets[side] && !rules.game_time)
        tally.slowest_microseconds = rules.move_time.count() * 1000;
    return tally;
}

ExamEnd end_of_exam(const Rules& rules, const Tally& tally) {
    if (!rules.exam_time) return ExamEnd::none;
    if (rules.give_up_after > 0 && tally.solved.games == 0 && tally.timeouts >= rules.give_up_after)
        return ExamEnd::given_up;
    const bool spent = tally.microseconds >= rules.exam_time->count() * 1000;
    return spent && tally.scores.games >= fewest_exam_games ? ExamEnd::out_of_time : ExamEnd::none;
}

void MatchResult::add(const GameRecord& game, OnFault on_fault) {
    ++games;
    const std::optional<Side> winner = game.winner(on_fault);
    for (const Side side : both_sides) {
        const int player = game.slot.player(side);
        Tally& tally = tallies[player];
        if (game.found_code(side)) {
            ++tally.found;
            tally.guesses += static_cast<std::int64_t>(game.moves[side].size());
        }
        if (game.faults[side] && on_fault == OnFault::disqualify) {
            faults[player] = game.faults[side];
        } else if (game.faults[side] || winner == other(side)) {
            ++tally.lost;
            if (game.faults[side]) ++tally.forfeited;
        } else if (winner == side) {
            ++tally.won;
        } else if (game.outcome == Outcome::tie) {
            ++tally.tied;
        }
    }
}

MatchResult& MatchResult::operator+=(const MatchResult& later) {
    games += later.games;
    for (const int player : {0, 1}) {
        tallies[player] += later.tallies[player];
        if (!faults[player]) faults[player] = later.faults[player];
    }
    return *this;
}

Match::Match(const Rules& rules, const MatchPlan& plan, const Tally& done)
    : plan_(plan), rules_(rules), next_(GameSlot{plan.first_game, 0}) {
    result_.tallies[0] = done;
}

std::optional<GameRecord> Match::unplayed_game() const {
    if (rules_.give_up_after == 0 || rules_.exam_time || std::ranges::max(timeouts_in_a_row_) < rules_.give_up_after)
        return std::nullopt;
    GameRecord game{.slot = *next_};
    for (const Side side : both_sides) {
        if (timeouts_in_a_row_[game.slot.player(side)] < rules_.give_up_after) continue;
        game.faults[side] = {FaultKind::timeout,
                             rules_.give_up_after == 1
                                 ? "not played, after a timeout"
                                 : "not played, after " + std::to_string(rules_.give_up_after) + " timeouts in a row",
                             true};
    }
    return game;
}

void Match::add(const GameRecord& game) {
    if (game.slot != next_) throw std::logic_error("a game out of its turn");
    result_.add(game, rules_.on_fault);
    if (rules_.is_exam()) add_exam_game(game);
    for (const Side side : both_sides) {
        int& timeouts = timeouts_in_a_row_[game.slot.player(side)];
        timeouts = game.faults[side] && game.faults[side]->kind == FaultKind::timeout ? timeouts + 1 : 0;
    }
    next_ = after(game);
}

void Match::add_exam_game(const GameRecord& game) {
    const Side side = game.slot.side_of(0);
    Tally& tally = result_.tallies[0];
    tally += exam_tally(rules_, game);
    if (game.found_code(side)) return;
    ++tally.found;
    tally.guesses += rules_.exam_limit;
}

std::optional<GameSlot> Match::after(const GameRecord& game) const {
    if (result_.ended_by_fault() || end_of_exam(rules_, result_.tallies[0]) != ExamEnd::none) return std::nullopt;
    const auto [number, replay] = game.slot;
    // A tie in which both ran out of guesses is not replayed.
    const bool both_hit = game.outcome == Outcome::tie && game.found_code(starter);
    if (both_hit && plan_.replay_ties && replay < rules_.max_replays) return GameSlot{number, replay + 1};

    const int extra_games = number - plan_.last_game;
    const bool level = result_.tallies[0].won == result_.tallies[1].won;
    if (extra_games < 0 || extra_games % 2 == 1 || (level && extra_games < 2 * plan_.extra_pairs)) {
        return GameSlot{number + 1, 0};
    }
    return std::nullopt;
}

}  // namespace arbitro
