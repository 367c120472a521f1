#include "brackets/match/luck.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "brackets/match/reference.hpp"

namespace arbitro {
namespace {

double to_four_decimals(double thousandths) {
    return std::round(thousandths * 10) / 10'000;
}

}  // namespace

// Each squaring of the mantissa gives one bit.
std::int64_t fixed_log2(std::uint64_t number) {
    std::int64_t log = static_cast<int>(std::bit_width(number)) - 1;
    std::uint64_t mantissa = number << (30 - log);
    for (int bit = 0; bit < 24; ++bit) {
        mantissa = mantissa * mantissa >> 30U;
        const std::uint64_t carry = mantissa >> 31U;
        log = 2 * log + static_cast<std::int64_t>(carry);
        mantissa >>= carry;
    }
    return log;
}

LuckMeter::LuckMeter(const Rules& rules) : reference_(Reference::of(rules.variant)), by_formula_(rules.version < 3) {}

std::int64_t LuckMeter::guesses_for(int codes) {
    if (codes == 0) return 0;
    static const std::int64_t log_14 = fixed_log2(14);
    return one_guess + one_guess * fixed_log2(codes) / log_14 + one_guess / 5 * (codes - 1) / codes;
}

std::vector<GuessLuck> LuckMeter::lucks(std::span<const Move> moves) const {
    std::vector<GuessLuck> found;
    std::vector<Code> fitting;
    for (const Move& move : moves) {
        const std::vector<Code>& before = found.empty() ? reference_.codes() : fitting;
        if (before.empty()) break;
        std::array<std::array<int, Variant::max_small_length + 1>, Variant::max_small_length + 1> parts{};
        std::vector<Code> after;
        for (const Code& secret : before) {
            if (secret == move.guess) continue;
            const Clue clue = arbitro::score(secret, move.guess);
            ++parts[clue.heridos][clue.muertos];
            if (clue == move.clue) after.push_back(secret);
        }
        std::int64_t total = 0;
        for (const auto& row : parts) {
            for (const int size : row) total += size * guesses_for(size);
        }
        const auto count = static_cast<int>(before.size());
        const auto left = static_cast<int>(after.size());
        const std::int64_t expected = (total + count / 2) / count;
        found.push_back({count, left, guesses_for(left) - expected, one_guess + expected - guesses_for(count)});
        fitting = std::move(after);
    }
    return found;
}

std::int64_t LuckMeter::score(std::span<const Move> moves, int guesses) const {
    std::int64_t millionths = guesses * one_guess;
    if (!by_formula_) return (millionths - reference_.luck_of(moves) + 500) / 1000;
    for (const GuessLuck& guess : lucks(moves)) millionths -= guess.luck;
    return (millionths + 500) / 1000;
}

Scores& Scores::operator+=(const Scores& more) {
    return *this = {games + more.games, sum + more.sum, squares + more.squares,
                    std::min(cubes, INT64_MAX - std::max<std::int64_t>(more.cubes, 0)) + more.cubes};
}

std::optional<double> Scores::mean() const {
    if (games == 0) return std::nullopt;
    return to_four_decimals(static_cast<double>(sum) / static_cast<double>(games));
}

// A few crashes among many good games skew the scores, and mean ± 1.96 errors then misses too often. By the first
// term of the Cornish-Fisher expansion, a skew g moves both ends by g (2 z² + 1) / (6 √n) errors.
std::optional<std::array<double, 2>> Scores::interval() const {
    if (games < 2) return std::nullopt;
    const auto n = static_cast<double>(games);
    const double centre = static_cast<double>(sum) / n;
    const double variance = std::max(static_cast<double>(squares) / n - centre * centre, 0.0);
    const double third = static_cast<double>(cubes) / n - 3 * centre * variance - centre * centre * centre;
    const double skew = variance < 1 || cubes == INT64_MAX ? 0 : third / (variance * std::sqrt(variance));
    const double z = 1.96 + 2.4 / (n - 1) + 3 / ((n - 1) * (n - 1));  // Student's, nearly.
    // In a handful of games the term is too large to trust, and would put the mean outside its own interval.
    const double shift = std::clamp(skew * (2 * z * z + 1) / (6 * std::sqrt(n)), -0.75 * z, 0.75 * z);
    const double error = std::sqrt(variance / (n - 1));
    return std::array{to_four_decimals(centre + (shift - z) * error), to_four_decimals(centre + (shift + z) * error)};
}

}  // namespace arbitro
