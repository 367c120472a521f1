#include "referee/author/evaluate/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/json_values.hpp"
#include "base/language.hpp"
#include "base/table.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

std::string as_percentage(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

/// In eighths of a column, and never empty for a count above zero.
std::string chart_bar(std::int64_t count, std::int64_t largest) {
    constexpr std::array<std::string_view, 8> ends{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    constexpr std::int64_t columns = 44;
    const std::int64_t eighths = (8 * columns * count + largest - 1) / largest;
    std::string bar;
    for (int column = 0; column < eighths / 8; ++column) bar += "█";
    return bar.append(ends[eighths % 8]);
}

std::string histogram_chart(const solver::GuessCounts& counts, bool colour) {
    constexpr int rows_always_shown = 12;
    const std::int64_t largest = std::ranges::max(counts.histogram().counts);
    std::string chart = inked("Guesses  Secrets   Share", Ink::bold, colour) + '\n';
    for (int guesses = 1; guesses <= counts.worst(); ++guesses) {
        const std::int64_t count = counts.histogram()[guesses];
        if (count == 0 && counts.worst() > rows_always_shown) continue;
        chart += fmt::format("{:>7}  {:>7}  {:>6}", guesses, Language().count(count),
                             as_percentage(counts.histogram().share(guesses)));
        chart += count == 0 ? "\n" : "  " + inked(chart_bar(count, largest), Ink::green, colour) + '\n';
    }
    return chart;
}

/// Half the width of a 95% interval for the mean over all the codes. Playing most of them does not narrow it, since
/// that would not take away a bot's own chances.
double sampling_margin(const solver::GuessCounts& counts) {
    double squares = 0;
    for (int guesses = 1; guesses <= counts.worst(); ++guesses) {
        squares += static_cast<double>(counts.histogram()[guesses]) * std::pow(guesses - counts.histogram().mean(), 2);
    }
    const double size = counts.secrets();
    return 1.96 * std::sqrt(squares / (size - 1) / size);
}

double mean_milliseconds(const MoveTimes& times) {
    return std::round(static_cast<double>(times.total_microseconds) / static_cast<double>(times.moves)) / 1000;
}

double slowest_milliseconds(const MoveTimes& times) {
    return static_cast<double>(times.slowest_microseconds) / 1000;
}

std::string move_times_table(std::span<const MoveTimes> times, bool colour) {
    constexpr std::size_t most_rows = 12;
    Table table({{"Move", true}, {"Played", true}, {"Mean ms", true}, {"Slowest ms", true}});
    for (std::size_t row = 0; row < std::min(times.size(), most_rows); ++row) {
        const bool takes_the_rest = row + 1 == most_rows && times.size() > most_rows;
        MoveTimes sum;
        for (const MoveTimes& more : times.subspan(row, takes_the_rest ? std::dynamic_extent : 1)) sum += more;
        table.add_row({std::to_string(row + 1) + (takes_the_rest ? "+" : ""), Language().count(sum.moves),
                       fmt::format("{:.3f}", mean_milliseconds(sum)),
                       fmt::format("{:.3f}", slowest_milliseconds(sum))});
    }
    return table.text(colour);
}

std::string race_odds_table(std::span<const RaceOdds> odds, std::int64_t codes, bool colour) {
    Table table({{"Against"}, {"Win", true}, {"Tie", true}, {"Loss", true}, {"Of decided", true}});
    for (const RaceOdds& each : odds) {
        table.add_row({"house:" + std::string(each.opponent), as_percentage(each.win), as_percentage(each.tie),
                       as_percentage(each.loss), as_percentage(each.win_share())});
    }
    const int played = odds.front().opponent_secrets;
    return table.text(colour) +
           (played == codes ? ""
                            : fmt::format("The house bots played a sample of {} secrets.\n", Language().count(played)));
}

std::string score_text(const Examination& examination, const Rules& rules) {
    if (!examination.score) return "";
    std::string text = fmt::format("Score {:.4f}", *examination.score);
    if (const auto& interval = examination.score_interval)
        text += fmt::format(", from {:.4f} to {:.4f} (95%)", (*interval)[0], (*interval)[1]);
    text +=
        rules.has_even_odds() ? ": the mean without its luck, as in an exam\n" : ": the plain mean, as in an exam\n";
    if (!examination.depends_on_seed.value_or(false)) return text;
    return text +
           "This depends on the seed, with which the bot plays another way. --sample N gives each game its own.\n";
}

std::string fault_text(const FaultReport& report, bool colour) {
    return fmt::format("{}{}: {}\n{}", inked("Fault: " + std::string(name_of(*report.kind)), Ink::red, colour),
                       report.secret ? ", in the game for " + report.secret->text() : "", report.detail,
                       evidence_text(report));
}

}  // namespace

std::string counts_text(const solver::GuessCounts& counts, const Variant& variant, bool colour) {
    constexpr std::size_t most_named = 8;
    std::string text = histogram_chart(counts, colour);
    const bool sampled = counts.secrets() < variant.size();
    text += fmt::format("\nTotal {} guesses over {} {} secrets; mean {:.4f}", Language().count(counts.total()),
                        sampled ? Language().count(counts.secrets()) + " of the" : "all",
                        Language().count(variant.size()), counts.histogram().mean());
    if (sampled && counts.secrets() > 1) text += fmt::format(" ± {:.4f} (95%)", sampling_margin(counts));
    text += fmt::format("\nWorst {}:", counts.worst());
    const std::vector<Code> worst = counts.worst_secrets();
    for (std::size_t i = 0; i < std::min(worst.size(), most_named); ++i)
        (text += ' ') += variant.spelled(worst[i]).view();
    if (worst.size() > most_named)
        text += fmt::format(" and {} more", Language().count(std::ssize(worst) - most_named));
    return text + '\n';
}

Json counts_json(const solver::GuessCounts& counts, const Variant& variant) {
    Json worst = Json::array();
    for (const Code& secret : counts.worst_secrets()) worst.push_back(variant.spelled(secret).view());
    Json histogram = Json::object();
    for (int guesses = 1; guesses <= counts.worst(); ++guesses) {
        if (counts.histogram()[guesses] != 0) histogram[std::to_string(guesses)] = counts.histogram()[guesses];
    }
    return {
        {"secrets", counts.secrets()}, {"total_guesses", counts.total()}, {"mean_guesses", counts.histogram().mean()},
        {"worst", counts.worst()},     {"worst_secrets", worst},          {"histogram", histogram},
        {"length", variant.length()},  {"digits", variant.digits()},      {"repeats", variant.repeats()}};
}

std::string evaluation_text(const Evaluation& evaluation, bool colour) {
    const Examination& examination = evaluation.examination;
    const Variant& variant = evaluation.rules.variant;
    std::string text = fmt::format("{}, with {} (seed {})\n", inked(printable(evaluation.bot), Ink::bold, colour),
                                   variant.describe(), printable(evaluation.seed));
    if (examination.interrupted)
        text += examination.counts.secrets() > 0 ? "Interrupted: this is the result so far.\n"
                                                 : "Interrupted before any game had ended.\n";
    if (examination.counts.secrets() > 0) {
        text += '\n' + counts_text(examination.counts, variant, colour);
        if (examination.unsolved > 0) {
            text += fmt::format("Not found in {} guesses, and counted as {}: {}\n", evaluation.rules.max_guesses,
                                evaluation.rules.max_guesses + 1, Language().count(examination.unsolved));
        }
        text += score_text(examination, evaluation.rules) + '\n' + move_times_table(examination.times, colour);
    }
    if (const std::optional<Tally>& tally = examination.tally; tally && evaluation.grade) {
        text += fmt::format(
            "\nIn an exam this earns {:.2f} of 10. It failed {} of {} games{}.\n", evaluation.grade->mark,
            tally->scores.games - tally->solved.games, tally->scores.games,
            end_of_exam(evaluation.rules, *tally) == ExamEnd::out_of_time ? ", in which it spent its --exam-time" : "");
    }
    if (!evaluation.odds.empty()) text += '\n' + race_odds_table(evaluation.odds, variant.size(), colour);
    if (examination.fault) text += '\n' + fault_text(*examination.fault, colour);
    return text;
}

std::string evaluation_json(const Evaluation& evaluation) {
    const Examination& examination = evaluation.examination;
    Json json = counts_json(examination.counts, evaluation.rules.variant);
    json["bot"] = evaluation.bot;
    json["seed"] = evaluation.seed;
    json["unsolved"] = examination.unsolved;
    json["score"] = or_null(examination.score);
    json["score_interval"] = or_null(examination.score_interval);
    json["mark"] = evaluation.grade ? Json(evaluation.grade->mark) : Json();
    json["depends_on_seed"] = or_null(examination.depends_on_seed);
    json["interrupted"] = examination.interrupted;
    json["moves"] = Json::array();
    for (const MoveTimes& times : examination.times) {
        json["moves"].push_back({{"played", times.moves},
                                 {"mean_ms", mean_milliseconds(times)},
                                 {"slowest_ms", slowest_milliseconds(times)}});
    }
    json["odds"] = Json::object();
    for (const RaceOdds& odds : evaluation.odds) {
        json["odds"][std::string(odds.opponent)] = {{"win", odds.win},
                                                    {"tie", odds.tie},
                                                    {"loss", odds.loss},
                                                    {"win_share", odds.win_share()},
                                                    {"opponent_secrets", odds.opponent_secrets}};
    }
    json["fault"] = examination.fault ? json_of(*examination.fault) : Json();
    return dump(json) + '\n';
}

}  // namespace arbitro
