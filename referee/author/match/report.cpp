#include "referee/author/match/report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "protocol/text.hpp"

namespace arbitro::head_to_head {
namespace {

std::string elo_text(double elo) {
    if (std::isinf(elo)) return elo > 0 ? "+∞" : "-∞";
    return fmt::format("{:+}", std::lround(elo));
}

Json finite_or_null(std::optional<double> number) {
    return number && std::isfinite(*number) ? Json(*number) : Json();
}

std::string_view verdict_name(Sprt::Verdict verdict) {
    return verdict == Sprt::Verdict::h1 ? "H1" : verdict == Sprt::Verdict::h0 ? "H0" : "undecided";
}

std::string test_text(const Result& result) {
    const Sprt& sprt = *result.sprt;
    const Sprt::Verdict verdict = result.board.verdict();
    const std::string ratio =
        fmt::format("LLR {:+.2f}, bounds ±{:.2f}", sprt.log_likelihood_ratio(result.board.score()), Sprt::bound());
    if (verdict == Sprt::Verdict::undecided) {
        return fmt::format("SPRT: undecided between {:+g} and {:+g} Elo ({}).\n", sprt.elo0, sprt.elo1, ratio);
    }
    const bool gain = verdict == Sprt::Verdict::h1;
    return fmt::format("SPRT: {} accepted: the lead of {} is {} than {:+g} Elo ({}).\n", verdict_name(verdict),
                       printable(result.names[0]), gain ? "more" : "less", gain ? sprt.elo0 : sprt.elo1, ratio);
}

// An interval is not valid at a stop that a test chose, so under a test only the test concludes.
std::string conclusion_text(const Result& result) {
    if (result.sprt) return test_text(result);
    const Estimate share = win_share(result.board.score());
    if (share.low <= 0.5 && share.high >= 0.5) return "These games do not show which is stronger.\n";
    return printable(result.names[share.low > 0.5 ? 0 : 1]) + " is the stronger.\n";
}

}  // namespace

std::string live_line(const Result& result) {
    const Score& score = result.board.score();
    std::string line = fmt::format("+{} -{} ={}", score.wins, score.losses, score.ties);
    if (const Estimate elo = elo_lead(score); elo.value) {
        line += fmt::format("  Elo {} ({} to {})", elo_text(*elo.value), elo_text(elo.low), elo_text(elo.high));
    }
    if (result.sprt) line += fmt::format("  LLR {:+.2f}", result.sprt->log_likelihood_ratio(score));
    return line;
}

std::string report_text(const Result& result) {
    const Score& score = result.board.score();
    std::string text =
        fmt::format("{} against {}: {} won, {} lost, {} tied in {} game{}{}.\n", printable(result.names[0]),
                    printable(result.names[1]), score.wins, score.losses, score.ties, score.games(),
                    score.games() == 1 ? "" : "s", result.interrupted ? " so far" : "");
    if (const Estimate share = win_share(score); share.value) {
        text += fmt::format("Share of decided games: {:.1f}% (95% interval {:.1f}% to {:.1f}%)\n", 100 * *share.value,
                            100 * share.low, 100 * share.high);
    }
    if (const Estimate elo = elo_lead(score); elo.value) {
        text += fmt::format("Lead in Elo: {} (95% interval {} to {})\n", elo_text(*elo.value), elo_text(elo.low),
                            elo_text(elo.high));
    }
    for (const int player : {0, 1}) {
        const std::optional<FaultReport>& fault = result.faults[player];
        if (!fault) continue;
        text += fmt::format("Fault of {}{}: {}: {}\n", printable(result.names[player]),
                            fault->game ? fmt::format(" in game {}", *fault->game) : "", name_of(*fault->kind),
                            printable(fault->detail));
    }
    if (!result.faulted()) text += conclusion_text(result);
    if (result.seed) text += "Seed: " + printable(*result.seed) + '\n';
    return text;
}

std::string report_json(const Result& result) {
    const Score& score = result.board.score();
    const Estimate share = win_share(score);
    const Estimate elo = elo_lead(score);
    Json faults = Json::array();
    for (const int player : {0, 1}) {
        if (!result.faults[player]) continue;
        faults.push_back({{"player", result.names[player]}});
        faults.back().update(json_of(*result.faults[player]));
    }
    Json test;
    if (result.sprt) {
        test = {{"elo0", result.sprt->elo0},
                {"elo1", result.sprt->elo1},
                {"llr", result.sprt->log_likelihood_ratio(score)},
                {"bounds", {-Sprt::bound(), Sprt::bound()}},
                {"result", verdict_name(result.board.verdict())}};
    }
    return dump({{"players", Json::array({result.names[0], result.names[1]})},
                 {"games", score.games()},
                 {"wins", {score.wins, score.losses}},
                 {"ties", score.ties},
                 {"win_share", finite_or_null(share.value)},
                 {"interval", {share.low, share.high}},
                 {"elo", finite_or_null(elo.value)},
                 {"elo_interval", {finite_or_null(elo.low), finite_or_null(elo.high)}},
                 {"sprt", std::move(test)},
                 {"faults", std::move(faults)},
                 {"interrupted", result.interrupted},
                 {"seed", result.seed ? Json(*result.seed) : Json()}}) +
           '\n';
}

}  // namespace arbitro::head_to_head
