#include "results/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace arbitro {
namespace {

using Strengths = std::vector<double>;  // Natural logarithms of odds, or anything else that each player has one of.

double inner_product_of(const Strengths& a, const Strengths& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double expected_score(double lead) {
    return 1 / (1 + std::exp(-lead));
}

/// The slope and the curvature of the log-likelihood at some strengths. The curvature is a matrix with an entry for
/// each encounter, and is never written out: a gauntlet can have 100,000 players.
class Likelihood {
public:
    Likelihood(const Strengths& strengths, std::span<const Encounter> encounters) : encounters_(encounters) {
        for (const double strength : strengths) {
            const double expected = expected_score(strength);
            slope_.push_back(0.5 - expected);
            diagonal_.push_back(expected * (1 - expected));
        }
        for (const auto& [players, wins, ties] : encounters) {
            const auto games = static_cast<double>(wins[0] + wins[1] + ties);
            const double expected = expected_score(strengths[players[0]] - strengths[players[1]]);
            const double surprise = static_cast<double>(2 * wins[0] + ties) / 2 - games * expected;
            slope_[players[0]] += surprise;
            slope_[players[1]] -= surprise;
            weights_.push_back(games * expected * (1 - expected));
            for (const int player : players) diagonal_[player] += weights_.back();
        }
    }

    Strengths newton_step() const { return solve(slope_); }

    /// The model takes every game for a win or a loss. A tie is less of a swing, by a quarter in variance.
    double share_of_variance_left_by_ties() const {
        const double modelled = std::accumulate(weights_.begin(), weights_.end(), 0.0);
        double ties = 0;
        for (const Encounter& encounter : encounters_) ties += static_cast<double>(encounter.ties);
        // Two more decided games, so that a few ties in a row do not pass for certainty.
        return (std::max(modelled - ties / 4, 0.0) + 0.5) / (modelled + 0.5);
    }

    /// Of a player's strength less the mean of all.
    double variance(int player) const {
        const auto count = static_cast<double>(diagonal_.size());
        // In so large a field the doubt about the rivals averages out, and solving for each player would be slow.
        if (count > 200) return 1 / diagonal_[player];
        Strengths contrast(diagonal_.size(), -1 / count);
        contrast[player] += 1;
        return inner_product_of(contrast, solve(contrast));
    }

private:
    Strengths curvature_times(const Strengths& x) const {
        Strengths product(x.size());
        for (std::size_t i = 0; i < x.size(); ++i) product[i] = diagonal_[i] * x[i];
        for (std::size_t i = 0; i < weights_.size(); ++i) {
            const auto [a, b] = encounters_[i].players;
            product[a] -= weights_[i] * x[b];
            product[b] -= weights_[i] * x[a];
        }
        return product;
    }

    /// Conjugate gradients, scaled by the diagonal.
    Strengths solve(Strengths residual) const {
        const std::size_t count = residual.size();
        Strengths x(count);
        Strengths direction(count);
        Strengths scaled(count);
        double first_error = 0;
        double last_error = 0;
        for (int round = 0; round < 500; ++round) {
            for (std::size_t i = 0; i < count; ++i) scaled[i] = residual[i] / diagonal_[i];
            const double error = inner_product_of(residual, scaled);
            if (round == 0) first_error = error;
            if (error <= first_error * 1e-14) break;
            const double carry = round == 0 ? 0 : error / last_error;
            last_error = error;
            for (std::size_t i = 0; i < count; ++i) direction[i] = scaled[i] + carry * direction[i];
            const Strengths bent = curvature_times(direction);
            const double distance = error / inner_product_of(direction, bent);
            for (std::size_t i = 0; i < count; ++i) {
                x[i] += distance * direction[i];
                residual[i] -= distance * bent[i];
            }
        }
        return x;
    }

    std::span<const Encounter> encounters_;
    Strengths slope_;
    Strengths diagonal_;
    std::vector<double> weights_;
};

Strengths most_likely_strengths(int players, std::span<const Encounter> encounters) {
    Strengths strengths(players);
    for (int round = 0; round < 200; ++round) {
        const Strengths step = Likelihood(strengths, encounters).newton_step();
        double longest = 0;
        for (const double change : step) longest = std::max(longest, std::abs(change));
        // Far from the answer a whole step can overshoot.
        for (int i = 0; i < players; ++i) strengths[i] += step[i] / std::max(longest, 1.0);
        if (longest < 1e-6) break;
    }
    return strengths;
}

double to_one_decimal(double value) {
    return std::round(value * 10) / 10 + 0.0;  // The sum turns -0 into 0.
}

}  // namespace

std::vector<Rating> fit_ratings(int players, std::span<const Encounter> encounters) {
    constexpr double elo_per_unit = 400 / std::numbers::ln10;
    constexpr double deviations_for_95 = 1.959964;
    if (players == 0) return {};
    const Strengths strengths = most_likely_strengths(players, encounters);
    const double mean = std::accumulate(strengths.begin(), strengths.end(), 0.0) / players;
    const Likelihood likelihood(strengths, encounters);
    const double share = likelihood.share_of_variance_left_by_ties();

    std::vector<Rating> ratings;
    for (int player = 0; player < players; ++player) {
        const double elo = elo_per_unit * (strengths[player] - mean);
        const double margin = elo_per_unit * deviations_for_95 * std::sqrt(share * likelihood.variance(player));
        ratings.push_back({elo, elo - margin, elo + margin});
    }
    return ratings;
}

std::vector<std::optional<Rating>> ratings_of(const Bracket& bracket, std::span<const Standing> rows) {
    std::vector<std::optional<Rating>> ratings(bracket.setup().entrants.size());
    if (!bracket.setup().traits().for_points) return ratings;
    const CountingMatches counting(bracket.setup(), rows);

    // Numbered as they appear in the draw, so that even the rounding errors are the same whatever the order of entry.
    std::vector<int> numbers(rows.size(), -1);
    int count = 0;
    const auto number_of = [&](EntrantId entrant) {
        if (numbers[entrant] < 0) numbers[entrant] = count++;
        return numbers[entrant];
    };
    std::vector<Encounter> encounters;
    for (const Phase& phase : bracket.phases()) {
        for (const Pairing& pairing : phase.matches) {
            const auto [a, b] = pairing.players;
            if (!pairing.result || !counting.has(phase, pairing)) continue;
            const auto& [first, next] = pairing.result->tallies;
            if (first.won + next.won + first.tied == 0) continue;
            encounters.push_back({{number_of(a), number_of(b)}, {first.won, next.won}, first.tied});
        }
    }
    const std::vector<Rating> fitted = fit_ratings(count, encounters);
    for (std::size_t entrant = 0; entrant < rows.size(); ++entrant) {
        if (numbers[entrant] < 0) continue;
        const auto [elo, low, high] = fitted[numbers[entrant]];
        ratings[entrant] = {to_one_decimal(elo), to_one_decimal(low), to_one_decimal(high)};
    }
    return ratings;
}

}  // namespace arbitro
