#include "bots/solver/race_book.hpp"

#include <algorithm>

#include "base/thread_pool.hpp"
#include "bots/solver/partition.hpp"

namespace arbitro::solver {
namespace {

using RaceOption = RaceSearch::Option;

/// Up to this many codes a move is searched in play, in some tens of microseconds.
constexpr std::size_t most_searched_in_play = 14;
constexpr int width_in_play = 3;
constexpr std::string_view pace_key = "pace";

/// In each situation the best of the options; the first wins a tie.
RaceMove best_of(const std::vector<RaceOption>& options) {
    RaceMove move;
    for (const RaceOption& option : options) move.guesses.push_back(option.guess.code());
    for (int situation = 0; situation < situation_count; ++situation) {
        const auto best =
            std::ranges::max_element(options, {}, [&](const RaceOption& option) { return option.worth[situation]; });
        move.choice[situation] = static_cast<std::uint8_t>(best - options.begin());
    }
    return move;
}

std::string way_after(const std::string& way, std::ptrdiff_t choice, Clue clue) {
    return way + static_cast<char>('a' + choice) + Book::step_for(clue);
}

std::string line_for(const std::string& way, const RaceMove& move) {
    std::string line = way + ' ';
    for (const std::uint8_t choice : move.choice) line += static_cast<char>('a' + choice);
    for (const Code& guess : move.guesses) (line += ' ') += guess.view();
    return line + '\n';
}

RaceMove move_in(std::string_view line, std::size_t length) {
    RaceMove move;
    for (int situation = 0; situation < situation_count; ++situation) move.choice[situation] = line.at(situation) - 'a';
    for (std::size_t at = situation_count + 1; at < line.size(); at += length + 1) {
        move.guesses.push_back(Code::parse(line.substr(at, length)).value());
    }
    return move;
}

/// A position that the book may reach.
struct RacePosition {
    static constexpr std::int64_t always = 1 << 20;

    std::vector<Word> secrets;
    std::vector<Turn> history;
    std::string way = "/";
    BySituation chance{};         ///< Of getting here in each situation, when the secret is one of these.
    const Tree* usual = nullptr;  ///< What the opponent's strategy does here, if it ever gets here.

    std::int64_t weighted(const BySituation& worth) const {
        std::int64_t sum = 0;
        for (int situation = 0; situation < situation_count; ++situation) sum += chance[situation] * worth[situation];
        return sum;
    }
};

/// Sorts the options, and moves to the front the few that between them serve every likely situation. Returns how many
/// those are. Each multiplies the positions below it, so it must win at least one game in 20,000.
std::size_t bring_forward(std::vector<RaceOption>& options, const RacePosition& position) {
    constexpr std::size_t most = 6;
    const std::int64_t least_gain = std::ssize(position.secrets) * RaceSearch::win * RacePosition::always / 20'000;
    std::ranges::stable_sort(options, std::greater(),
                             [&](const RaceOption& option) { return position.weighted(option.worth); });
    BySituation served = options.front().worth;
    const auto with = [&](const RaceOption& option) {
        BySituation both;
        std::ranges::transform(served, option.worth, both.begin(), std::ranges::max);
        return both;
    };
    std::size_t count = 1;
    for (; count < std::min(most, options.size()); ++count) {
        const auto rest = std::span(options).subspan(count);
        const auto best = std::ranges::max_element(
            rest, {}, [&](const RaceOption& option) { return position.weighted(with(option)); });
        if (position.weighted(with(*best)) - position.weighted(served) < least_gain) break;
        served = with(*best);
        std::rotate(rest.begin(), best, best + 1);
    }
    return count;
}

/// Heats, as in Lookahead: a narrow search of many guesses, then ever wider ones of the best.
RaceMove search_move(const Space& space, const RaceSearch& search, const RacePosition& position, int width) {
    const Words secrets = position.secrets;
    const int size = static_cast<int>(secrets.size());
    if (position.history.empty()) return {.guesses = {position.usual->guess}};
    const Symmetry symmetry(space.variant(), position.history);
    std::vector<RaceOption> field;
    for (const Word& guess : search.shortlist(secrets, symmetry, std::min(width, size * size / 128 + 8))) {
        field.push_back({guess});
    }
    const int widest = std::max(std::min(width / 16, size / 8), 4);
    for (int inner = 1;; inner *= 4) {
        const bool final = inner * 4 > widest;
        if (final && position.usual != nullptr) field.push_back({Word::of(position.usual->guess)});
        for (RaceOption& option : field) option = search.appraise(secrets, symmetry, option.guess, inner);
        const std::size_t needed = bring_forward(field, position);
        field.resize(final ? needed : std::min(field.size(), needed + 1 + field.size() / 6));
        if (final) return best_of(field);
    }
}

BySituation chance_after(const Pace& pace, const RacePosition& position, const RaceMove& move, int choice) {
    BySituation after{};
    for (const Side side : both_sides) {
        for (int stage = 1; stage < stage_count; ++stage) {
            if (move.choice[situation_of(side, stage)] != choice) continue;
            for (int next = side == starter ? 1 : 0; next < stage_count; ++next) {
                after[situation_of(side, next)] +=
                    position.chance[situation_of(side, stage)] * pace.chance[stage][next] / Pace::certain;
            }
        }
    }
    return after;
}

void add_later_positions(const Space& space, const Pace& pace, const RacePosition& position, const RaceMove& move,
                         std::vector<RacePosition>& waiting) {
    for (int choice = 0; choice < std::ssize(move.guesses); ++choice) {
        const Code& guess = move.guesses[choice];
        const Partition partition(position.secrets, Word::of(guess));
        for (int number = 0; number < space.hit(); ++number) {
            const Words part = partition[number];
            if (part.size() <= most_searched_in_play) continue;
            const Clue clue = numbered_clue(number);
            RacePosition next{{part.begin(), part.end()},
                              position.history,
                              way_after(position.way, choice, clue),
                              chance_after(pace, position, move, choice)};
            next.history.push_back({guess, clue});
            if (position.usual != nullptr && position.usual->guess == guess) {
                next.usual = &*std::ranges::find(position.usual->after, clue, &Tree::clue);
            }
            waiting.push_back(std::move(next));
        }
    }
}

/// Of the codes that may be the secret, the one that splits the others best. With too many to compare, the first.
Word best_that_may_hit(Words secrets, int hit) {
    constexpr std::size_t most = 200;
    if (secrets.size() > most) return secrets.front();
    const Weights weights = weights_for(Measure::guesses_left, static_cast<int>(secrets.size()));
    Partition partition;
    return std::ranges::min(secrets, {},
                            [&](Word guess) { return cost_of(partition.count(secrets, guess), hit, weights); });
}

}  // namespace

Racer::Racer(const Space& space) : Racer(space, Book::stored("racer", space.variant())) {}

Racer::Racer(const Space& space, const std::optional<Book>& book) : space_(space), book_(book) {
    if (book) {
        search_.emplace(space, Pace::parse(book->find(pace_key).value()));
    } else {
        unhurried_ = one_step_strategy(space, Measure::guesses_left);
    }
}

std::optional<RaceMove> Racer::look_up(History history) const {
    std::string way = "/";
    for (auto turn = history.begin();; ++turn) {
        const std::optional<std::string_view> line = book_->find(way);
        if (!line) return std::nullopt;
        RaceMove move = move_in(*line, space_.variant().length());
        if (turn == history.end()) return move;
        way = way_after(way, std::ranges::find(move.guesses, turn->guess) - move.guesses.begin(), turn->clue);
    }
}

RaceMove Racer::move(Words secrets, History history) const {
    if (secrets.size() <= 2) return {.guesses = {secrets.front().code()}};
    RaceMove move;
    std::vector<int> desperate{situation_of(second, stage_of(0))};
    if (!book_) {
        move.guesses = {unhurried_(secrets, history).code()};
        // The opponent is about to hit: what a miss could teach would come too late.
        desperate.insert(desperate.end(), {situation_of(starter, stage_of(1)), situation_of(starter, stage_of(2)),
                                           situation_of(second, stage_of(1))});
    } else if (const auto known = secrets.size() > most_searched_in_play ? look_up(history) : std::nullopt) {
        move = *known;
    } else {
        move = best_of(search_->options(secrets, Symmetry::none(), width_in_play));
    }
    // The book leaves out guesses that are seldom needed, even for a last chance.
    for (const int situation : desperate) {
        const Word guess = Word::of(move.guesses[move.choice[situation]]);
        if (std::binary_search(secrets.begin(), secrets.end(), guess)) continue;
        move.choice[situation] = static_cast<std::uint8_t>(move.guesses.size());
    }
    if (std::ranges::max(move.choice) == move.guesses.size()) {
        move.guesses.push_back(best_that_may_hit(secrets, space_.hit()).code());
    }
    return move;
}

std::string race_book_text(const Space& space, const Tree& opponent, int width, int threads) {
    const Pace pace = Pace::of(opponent);
    const RaceSearch search(space, pace);
    const Words all = space.codes().words();
    std::vector<RacePosition> waiting{{.secrets = {all.begin(), all.end()}, .usual = &opponent}};
    const int first_stage = stage_of(space.size());
    waiting[0].chance[situation_of(starter, first_stage)] = RacePosition::always / 2;
    for (int stage = 0; stage < stage_count; ++stage) {
        waiting[0].chance[situation_of(second, stage)] =
            RacePosition::always / 2 * pace.chance[first_stage][stage] / Pace::certain;
    }

    std::vector<std::string> lines{std::string(pace_key) + ' ' + pace.text() + '\n'};
    run_locked_work(threads, [&]() -> LockedWork {
        if (waiting.empty()) return {};
        RacePosition next = std::move(waiting.back());
        waiting.pop_back();
        return [&, position = std::move(next)](std::unique_lock<std::mutex>& lock) {
            const RaceMove move = unlocked(lock, [&] { return search_move(space, search, position, width); });
            lines.push_back(line_for(position.way, move));
            add_later_positions(space, pace, position, move, waiting);
        };
    });
    return Book::text_of(std::move(lines));
}

}  // namespace arbitro::solver
