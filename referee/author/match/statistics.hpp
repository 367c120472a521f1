#pragma once

// What the score of a head-to-head match says about two bots. All is from the first bot's side, and every interval
// is one of 95%.

#include <cstdint>
#include <optional>
#include <string_view>

namespace arbitro::head_to_head {

struct Score {
    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t ties = 0;

    std::int64_t games() const { return wins + losses + ties; }
    friend bool operator==(const Score&, const Score&) = default;
};

struct Estimate {
    std::optional<double> value;  ///< None without a game to go by.
    double low = 0;
    double high = 0;
};

/// The share of the decided games that were won, with Wilson's interval.
Estimate win_share(const Score& score);

/// The points to be expected of a game, a tie being a half, at a lead of so many Elo.
double expected_points(double elo);
/// The lead in Elo, with its likelihood-ratio interval. Where the score sets no bound, a figure is infinite.
Estimate elo_lead(const Score& score);

/// Wald's sequential probability ratio test, of H0: the lead is elo0, against H1: it is elo1. The rate of ties is
/// unknown, so each hypothesis is given the one that suits it best.
struct Sprt {
    enum class Verdict { undecided, h0, h1 };
    /// Of accepting H1 when H0 holds, and of the reverse.
    static constexpr double error_rate = 0.05;

    double elo0 = 0;
    double elo1 = 0;

    /// "0,10". Throws InputError.
    static Sprt parse(std::string_view text);
    /// H1 is accepted when the log-likelihood ratio reaches this, and H0 when it reaches minus this.
    static double bound();

    double log_likelihood_ratio(const Score& score) const;
    /// Undecided after an odd number of games, so that each bot has started as many.
    Verdict verdict(const Score& score) const;
};

}  // namespace arbitro::head_to_head
