#include "brackets/match/reference.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "brackets/match/luck.hpp"

namespace arbitro {
namespace {

using Packed = Reference::Packed;
using Parts = std::array<std::vector<Packed>, std::tuple_size_v<Reference::Lucks>>;

/// The largest set that it plays out: after an opening on a board that has few, and otherwise.
constexpr std::size_t most_remembered = 5000;
constexpr std::size_t largest_board_remembered = 20'000;
constexpr std::size_t most_played_out = 300;

Packed packed(const Code& code) {
    Packed bits;
    std::array<int, 10> seen{};
    for (int place = 0; place < code.length(); ++place) {
        bits.places |= std::uint64_t{1} << (10 * place + code[place]);
        bits.copies |= std::uint64_t{1} << (10 * seen[code[place]]++ + code[place]);
    }
    return bits;
}

int clue_between(const Packed& a, const Packed& b) {
    return 8 * std::popcount(a.copies & b.copies) + std::popcount(a.places & b.places);
}

/// Less the guess itself.
Parts parts_of(std::span<const Packed> codes, const Packed& guess) {
    Parts parts;
    for (const Packed& code : codes) {
        if (code.places != guess.places) parts[clue_between(code, guess)].push_back(code);
    }
    return parts;
}

std::int64_t total_guesses(std::span<const Packed> codes) {
    static const auto n_log_n = [] {
        std::vector<std::int64_t> table(most_remembered + 1);
        for (std::size_t n = 1; n < table.size(); ++n) table[n] = static_cast<std::int64_t>(n) * fixed_log2(n);
        return table;
    }();
    if (codes.size() <= 2) return std::max<std::int64_t>(2 * std::ssize(codes) - 1, 0);
    Packed best;
    std::int64_t least = INT64_MAX;
    for (const Packed& guess : codes) {
        std::array<std::uint16_t, std::tuple_size_v<Parts>> sizes{};
        for (const Packed& code : codes) ++sizes[clue_between(code, guess)];
        std::int64_t left = 0;
        for (const std::uint16_t size : sizes) left += n_log_n[size];
        if (left == 0) return 2 * std::ssize(codes) - 1;
        if (left < least) std::tie(least, best) = std::pair(left, guess);
    }
    std::int64_t total = std::ssize(codes);
    for (const std::vector<Packed>& part : parts_of(codes, best)) total += total_guesses(part);
    return total;
}

Reference::Lucks lucks_of(std::span<const Packed> codes, const Packed& guess, std::size_t most) {
    const Parts parts = parts_of(codes, guess);
    const bool by_formula = std::ranges::any_of(parts, [&](const auto& part) { return part.size() > most; });
    Reference::Lucks lucks{};
    std::int64_t total = 0;
    for (std::size_t clue = 0; clue < parts.size(); ++clue) {
        const auto size = static_cast<int>(parts[clue].size());
        if (size == 0) continue;
        lucks[clue] =
            by_formula ? LuckMeter::guesses_for(size) : LuckMeter::one_guess * total_guesses(parts[clue]) / size;
        total += size * lucks[clue];
    }
    for (std::int64_t& luck : lucks) luck -= (total + std::ssize(codes) / 2) / std::ssize(codes);
    return lucks;
}

/// In each order of the places, digits are renamed in the order in which they come.
std::vector<Code> in_lowest_form(std::span<const Move> moves, const Variant& variant) {
    const auto renamed = [&](const std::vector<int>& places, std::span<const Move> some) {
        std::array<int, 10> names{};
        int next = variant.lowest();
        std::vector<Code> guesses(some.size());
        for (std::size_t i = 0; i < some.size(); ++i) {
            for (const int place : places) {
                int& name = names[some[i].guess[place]];
                if (name == 0) name = ++next;
                guesses[i].push_back(name - 1);
            }
        }
        return guesses;
    };
    std::vector<int> places(variant.length());
    std::iota(places.begin(), places.end(), 0);
    const std::span opening = moves.first(std::min<std::size_t>(moves.size(), 2));
    std::pair best(renamed(places, opening), places);
    while (std::ranges::next_permutation(places).found) {
        if (std::vector<Code> form = renamed(places, opening); form < best.first) best = {std::move(form), places};
    }
    return renamed(best.second, moves);
}

}  // namespace

const Reference& Reference::of(const Variant& variant) {
    static std::mutex mutex;
    static std::map<std::string, Reference> made;
    const std::scoped_lock lock(mutex);
    return made.try_emplace(variant.describe(), variant).first->second;
}

Reference::Reference(const Variant& variant) : variant_(variant), codes_(variant.all_codes()), packed_(codes_.size()) {
    std::ranges::transform(codes_, packed_.begin(), packed);
}

std::int64_t Reference::luck_of(std::span<const Move> moves) const {
    const std::vector<Code> guesses = in_lowest_form(moves, variant_);
    std::int64_t luck = 0;
    std::vector<Packed> fitting;
    std::string way;
    for (std::size_t turn = 0; turn < moves.size() && (turn == 0 || !fitting.empty()); ++turn) {
        const std::vector<Packed>& before = turn == 0 ? packed_ : fitting;
        const Packed guess = packed(guesses[turn]);
        const int clue = 8 * (moves[turn].clue.heridos + moves[turn].clue.muertos) + moves[turn].clue.muertos;
        if (turn < 2) {
            const std::scoped_lock lock(mutex_);
            const auto [known, is_new] = openings_.try_emplace(way += guesses[turn].view());
            if (is_new)
                known->second = lucks_of(
                    before, guess, packed_.size() <= largest_board_remembered ? most_remembered : most_played_out);
            luck += known->second[clue];
            way += moves[turn].clue.text();
        } else {
            luck += lucks_of(before, guess, most_played_out)[clue];
        }
        std::vector<Packed> after;
        std::ranges::copy_if(before, std::back_inserter(after),
                             [&](const Packed& code) { return clue_between(code, guess) == clue; });
        fitting = std::move(after);
    }
    return luck;
}

}  // namespace arbitro
