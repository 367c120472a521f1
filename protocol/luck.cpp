#include "protocol/luck.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace arbitro {
namespace {

/// With 24 bits after the point. Each squaring of the mantissa gives one of them.
constexpr std::int64_t fixed_log2(std::uint64_t number) {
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

double to_four_decimals(double thousandths) {
    return std::round(thousandths * 10) / 10'000;
}

}  // namespace

std::int64_t LuckMeter::guesses_for(int codes) {
    if (codes == 0) return 0;
    constexpr std::int64_t log_14 = fixed_log2(14);
    return one_guess + one_guess * fixed_log2(codes) / log_14 + one_guess / 5 * (codes - 1) / codes;
}

std::vector<GuessLuck> LuckMeter::lucks(std::span<const Move> moves) const {
    std::vector<GuessLuck> found;
    std::vector<Code> fitting;
    for (const Move& move : moves) {
        const std::vector<Code>& before = found.empty() ? codes_ : fitting;
        if (before.empty()) break;
        std::array<std::array<int, Code::max_length + 1>, Code::max_length + 1> parts{};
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
    for (const GuessLuck& guess : lucks(moves)) millionths -= guess.luck;
    return (millionths + 500) / 1000;
}

Scores& Scores::operator+=(const Scores& more) {
    return *this = {games + more.games, sum + more.sum, squares + more.squares, cubes + more.cubes};
}

std::optional<double> Scores::mean() const {
    if (games == 0) return std::nullopt;
    return to_four_decimals(static_cast<double>(sum) / static_cast<double>(games));
}

// A few crashes among many good games skew the scores, and mean ± 1.96 errors then misses too often. Hall's
// transformation ("On the removal of skewness by transformation", 1992) takes the skew g out of the studentised mean t:
// with a = g / (3 √n), the value t + a t² + a² t³ / 3 + a / 2 is nearly normal.
std::optional<std::array<double, 2>> Scores::interval() const {
    if (games < 2) return std::nullopt;
    const auto n = static_cast<double>(games);
    const double centre = static_cast<double>(sum) / n;
    const double variance = std::max(static_cast<double>(squares) / n - centre * centre, 0.0);
    const double third = static_cast<double>(cubes) / n - 3 * centre * variance - centre * centre * centre;
    const double a = variance < 1 ? 0 : third / (variance * std::sqrt(variance)) / (3 * std::sqrt(n));
    const double z = 1.96 + 2.4 / (n - 1) + 3 / ((n - 1) * (n - 1));  // Student's, nearly.
    const auto end = [&](double normal) {
        const double root = std::cbrt(1 + 3 * a * (normal - a / 2));
        const double t = 3 * (normal - a / 2) / (root * root + root + 1);
        return to_four_decimals(centre - t * std::sqrt(variance / (n - 1)));
    };
    return std::array{end(z), end(-z)};
}

}  // namespace arbitro
