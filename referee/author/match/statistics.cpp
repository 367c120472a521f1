#include "referee/author/match/statistics.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro::head_to_head {
namespace {

constexpr double z_95 = 1.959963984540054;

double elo_of(double points) {
    return 400 * (std::log10(points) - std::log10(1 - points));
}

/// The greatest log-likelihood of a score among all chances of a win, a tie and a loss that expect `points` a game.
///
/// With a = 2 points, b = 2 - a and ties at the rate d, those chances are (a - d) / 2, d and (b - d) / 2. The
/// likelihood's slope in d is zero at the smaller root of  n d² - (2 ties + wins b + losses a) d + ties a b.
double best_log_likelihood(const Score& score, double points) {
    const auto wins = static_cast<double>(score.wins);
    const auto losses = static_cast<double>(score.losses);
    const auto ties = static_cast<double>(score.ties);
    const double a = 2 * points;
    const double b = 2 - a;
    const double linear = 2 * ties + wins * b + losses * a;
    const double constant = ties * a * b;
    const double root = std::sqrt(std::max(linear * linear - 4 * (wins + losses + ties) * constant, 0.0));
    const double d = score.ties == 0 ? 0 : 2 * constant / (linear + root);
    const auto term = [](double count, double chance) { return count == 0 ? 0 : count * std::log(chance); };
    return term(wins, (a - d) / 2) + term(ties, d) + term(losses, (b - d) / 2);
}

/// Going from the points observed towards `end`, the last that the score does not rule out.
double edge_of_plausible(const Score& score, double observed, double end) {
    const double least = best_log_likelihood(score, observed) - z_95 * z_95 / 2;
    double inside = observed;
    for (int step = 0; step < 40; ++step) {
        const double middle = (inside + end) / 2;
        (best_log_likelihood(score, middle) >= least ? inside : end) = middle;
    }
    return inside;
}

std::optional<double> parse_elo(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double elo = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), elo);
    if (error == std::errc() && end == text.data() + text.size() && std::abs(elo) <= 1000) return elo;
    return std::nullopt;
}

}  // namespace

Estimate win_share(const Score& score) {
    const auto decided = static_cast<double>(score.wins + score.losses);
    if (decided == 0) return {.low = 0, .high = 1};
    const auto wins = static_cast<double>(score.wins);
    const double square = z_95 * z_95;
    const double centre = (wins + square / 2) / (decided + square);
    const double margin = z_95 * std::sqrt(wins * (decided - wins) / decided + square / 4) / (decided + square);
    return {wins / decided, score.wins == 0 ? 0 : centre - margin, score.losses == 0 ? 1 : centre + margin};
}

double expected_points(double elo) {
    return 1 / (1 + std::pow(10, -elo / 400));
}

Estimate elo_lead(const Score& score) {
    if (score.games() == 0) return {.low = elo_of(0), .high = elo_of(1)};
    const double points = static_cast<double>(2 * score.wins + score.ties) / static_cast<double>(2 * score.games());
    return {elo_of(points), elo_of(edge_of_plausible(score, points, 0)), elo_of(edge_of_plausible(score, points, 1))};
}

Sprt Sprt::parse(std::string_view text) {
    const std::size_t comma = text.find(',');
    const std::optional<double> low = parse_elo(text.substr(0, comma));
    const std::optional<double> high =
        comma == std::string_view::npos ? std::nullopt : parse_elo(text.substr(comma + 1));
    if (low && high && *low < *high) return {*low, *high};
    throw InputError(quote(text) + " is not two leads in Elo from -1000 to 1000, the smaller first, such as 0,10");
}

double Sprt::bound() {
    return std::log((1 - error_rate) / error_rate);
}

double Sprt::log_likelihood_ratio(const Score& score) const {
    return best_log_likelihood(score, expected_points(elo1)) - best_log_likelihood(score, expected_points(elo0));
}

Sprt::Verdict Sprt::verdict(const Score& score) const {
    if (score.games() % 2 == 1) return Verdict::undecided;
    const double ratio = log_likelihood_ratio(score);
    return ratio >= bound() ? Verdict::h1 : ratio <= -bound() ? Verdict::h0 : Verdict::undecided;
}

}  // namespace arbitro::head_to_head
