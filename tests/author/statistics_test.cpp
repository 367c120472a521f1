#include "referee/author/match/statistics.hpp"

#include <cmath>

#include "protocol/random.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;
using namespace arbitro::head_to_head;

namespace {

/// Two bots a known distance apart.
struct Rivals {
    double elo = 0;
    double tie_rate = 0;
    /// Added to the first bot's chance of a win when it starts, and taken away when it does not.
    double starting_edge = 0;

    void play(Score& score, Random& random) const {
        const double edge = score.games() % 2 == 0 ? starting_edge : -starting_edge;
        const double draw = static_cast<double>(random.next() >> 11U) * 0x1p-53;
        ++(draw < tie_rate                                     ? score.ties
           : draw < expected_points(elo) + tie_rate / 2 + edge ? score.wins
                                                               : score.losses);
    }
};

double share_accepting_h1(const Sprt& sprt, const Rivals& rivals, int games) {
    Random random(1984);
    int accepted = 0;
    for (int trial = 0; trial < games; ++trial) {
        Score score;
        while (sprt.verdict(score) == Sprt::Verdict::undecided) rivals.play(score, random);
        accepted += sprt.verdict(score) == Sprt::Verdict::h1 ? 1 : 0;
    }
    return static_cast<double>(accepted) / games;
}

bool near(double a, double b, double tolerance) {
    return std::abs(a - b) <= tolerance;
}

}  // namespace

TEST_CASE("the share of wins has Wilson's interval, and ignores ties") {
    // Worked examples in Newcombe, Statistics in Medicine 17 (1998).
    const Estimate share = win_share({.wins = 81, .losses = 182, .ties = 1000});
    CHECK(near(share.value.value(), 81.0 / 263, 1e-12));
    CHECK(near(share.low, 0.2553, 1e-4));
    CHECK(near(share.high, 0.3662, 1e-4));
    CHECK(win_share({.losses = 20}).low == 0);
    CHECK(near(win_share({.losses = 20}).high, 0.1611, 1e-4));
    CHECK(!win_share({.ties = 4}).value);
}

TEST_CASE("three points in four are a lead of 191 Elo, and a clean sweep has no upper bound") {
    CHECK(near(elo_lead({.wins = 60, .losses = 10, .ties = 30}).value.value(), 400 * std::log10(3), 1e-9));
    CHECK(near(elo_lead({60, 10, 30}).low, -elo_lead({10, 60, 30}).high, 1e-6));
    const Estimate sweep = elo_lead({.wins = 20});
    CHECK(sweep.value == INFINITY);
    CHECK(sweep.high == INFINITY);
    CHECK(near(20 * std::log(expected_points(sweep.low)), -3.8415 / 2, 1e-3));
    const Estimate all_tied = elo_lead({.ties = 20});
    CHECK(all_tied.value == 0);
    CHECK((all_tied.high > 0 && all_tied.high < 100));
    CHECK(!elo_lead({}).value);
}

TEST_CASE("the likelihood ratio is that of a search over every rate of ties") {
    const auto searched = [](const Score& score, double elo) {
        const double points = expected_points(elo);
        const auto term = [](std::int64_t count, double chance) {
            return static_cast<double>(count) * std::log(std::max(chance, 1e-300));
        };
        double best = -1e300;
        for (int step = 0; step <= 20'000; ++step) {
            const double ties = 2 * std::min(points, 1 - points) * step / 20'000;
            best = std::max(best, term(score.wins, points - ties / 2) + term(score.ties, ties) +
                                      term(score.losses, 1 - points - ties / 2));
        }
        return best;
    };
    for (const Score score : {Score{}, {30, 20, 25}, {7, 3, 0}, {0, 0, 9}, {0, 2, 9}, {2, 0, 9}, {5, 0, 0}}) {
        CHECK(near(Sprt{-20, 50}.log_likelihood_ratio(score), searched(score, 50) - searched(score, -20), 1e-4));
    }
}

TEST_CASE("in simulation the test errs about one time in twenty, either way") {
    const Sprt sprt{0, 40};
    for (Rivals rivals : {Rivals{.tie_rate = 0}, {.tie_rate = 0.35}, {.tie_rate = 0.8}, {0, 0.35, 0.05}}) {
        const double false_gains = share_accepting_h1(sprt, rivals, 2000);
        rivals.elo = sprt.elo1;
        const double missed_gains = 1 - share_accepting_h1(sprt, rivals, 2000);
        INFO("at a tie rate of " << rivals.tie_rate << ": " << false_gains << " and " << missed_gains);
        // Three standard errors above 5%. The last step overshoots a bound, so the true rates are a little under.
        CHECK((false_gains > 0.025 && false_gains < 0.065));
        CHECK((missed_gains > 0.025 && missed_gains < 0.065));
    }
}

TEST_CASE("in simulation both intervals hold the truth about 19 times in 20") {
    const Rivals rivals{.elo = 60, .tie_rate = 0.35};
    const double share = (expected_points(rivals.elo) - rivals.tie_rate / 2) / (1 - rivals.tie_rate);
    const auto holds = [](const Estimate& estimate, double truth) {
        return estimate.low <= truth && truth <= estimate.high ? 1 : 0;
    };
    Random random(1984);
    for (const int games : {20, 200}) {
        int shares = 0;
        int leads = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            Score score;
            while (score.games() < games) rivals.play(score, random);
            shares += holds(win_share(score), share);
            leads += holds(elo_lead(score), rivals.elo);
        }
        INFO(games << " games: " << shares << " and " << leads);
        CHECK(near(shares, 1900, 50));
        CHECK(near(leads, 1900, 50));
    }
}

TEST_CASE("the test waits until each bot has started as many games") {
    CHECK(Sprt{0, 40}.verdict({.wins = 101}) == Sprt::Verdict::undecided);
    CHECK(Sprt{0, 40}.verdict({.wins = 102}) == Sprt::Verdict::h1);
    CHECK(Sprt{0, 40}.verdict({.ties = 102}) == Sprt::Verdict::h0);
}

TEST_CASE("the hypotheses are two numbers in order") {
    CHECK(Sprt::parse("-2.5, +10").elo0 == -2.5);
    CHECK(Sprt::parse("-2.5, +10").elo1 == 10);
    for (const char* text : {"", "5", "5,", "5,5", "10,0", "0,5,10", "0,nan", "0,inf", "0,1001", "a,b"}) {
        INFO(text);
        CHECK(mentions(error_from([&] { Sprt::parse(text); }), "such as 0,10"));
    }
}
