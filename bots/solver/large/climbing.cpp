#include "bots/solver/large/climbing.hpp"

#include <algorithm>

#include "bots/solver/heuristic.hpp"

namespace arbitro::solver {

Climber::Climber(Variant variant)
    : variant_(std::move(variant)),
      weights_(weights_for(Measure::guesses_left, Columns::most_codes)),
      clues_(Columns::most_codes) {}

void Climber::lay_out(std::span<const Pegs> codes) {
    columns_->size = static_cast<int>(codes.size());
    for (auto& column : columns_->copies_of) std::fill_n(column.begin(), codes.size(), 0);
    for (std::size_t index = 0; index < codes.size(); ++index) {
        for (int place = 0; place < variant_.length(); ++place) {
            columns_->symbol_at[place][index] = codes[index][place];
            ++columns_->copies_of[codes[index][place]][index];
        }
    }
}

Climber::Rated Climber::rate(const Pegs& guess) {
    constexpr int most_clues = clue_number(Code::max_length, Code::max_length) + 1;
    constexpr int cost_of_a_guess = 500;
    const int size = columns_->size;
    const int hit = clue_number(variant_.length(), variant_.length());
    work_ -= size + cost_of_a_guess;
    kernels().score_columns(std::span(guess).first(variant_.length()), *columns_, clues_.data());
    // Two tallies, so that codes with one clue do not wait for each other.
    std::array<std::array<std::uint32_t, most_clues>, 2> sizes{};
    for (int index = 0; index + 1 < size; index += 2) {
        ++sizes[0][clues_[index]];
        ++sizes[1][clues_[index + 1]];
    }
    if (size % 2 == 1) ++sizes[0][clues_[size - 1]];
    std::int64_t cost = are_all_ && sizes[0][hit] + sizes[1][hit] > 0 ? -weights_.hit_bonus : 0;
    for (int clue = 0; clue <= hit; ++clue) cost += weights_.of_size[sizes[0][clue] + sizes[1][clue]];
    return {cost, guess};
}

Pegs Climber::neighbour_of(Pegs guess, std::uint64_t bits) const {
    const int kind = take_below(bits, 4);
    const int place = take_below(bits, variant_.length());
    const int other = take_below(bits, variant_.length());
    const auto symbol = static_cast<std::uint8_t>(take_below(bits, variant_.symbols()));
    auto* const end = guess.begin() + variant_.length();
    if (auto* const held = std::find(guess.begin(), end, symbol); !variant_.repeats() && held != end)
        *held = guess[place];
    if (kind != 0 || !variant_.repeats()) guess[place] = symbol;
    if (kind <= 1) std::swap(guess[place], guess[other]);
    return guess;
}

Pegs Climber::best_guess(std::span<const Pegs> codes, bool are_all, std::int64_t work, Random& random) {
    if (codes.size() <= 2) return codes[0];
    lay_out(codes);
    are_all_ = are_all;
    work_ = work;
    std::vector<Rated> starts;
    for (std::size_t index = 0; index < codes.size() && (index == 0 || work_ > work * 3 / 4); ++index)
        starts.push_back(rate(codes[index]));
    std::ranges::stable_sort(starts, {}, &Rated::cost);
    // What is left to find is a guess that cannot hit, and at best that leaves every code alone.
    const std::int64_t least = std::ssize(codes) * weights_.of_size[1];
    const int patience = variant_.length() * variant_.symbols();
    Rated best = starts[0];
    for (std::size_t climb = 0; work_ > 0 && best.cost > least; ++climb) {
        Rated here = starts[climb % starts.size()];
        for (int failures = 0; failures < patience && work_ > 0; ++failures) {
            const Rated there = rate(neighbour_of(here.guess, random.next()));
            if (there.cost < here.cost) failures = 0;
            if (there.cost <= here.cost) here = there;
        }
        if (here.cost < best.cost) best = here;
    }
    return best.guess;
}

}  // namespace arbitro::solver
