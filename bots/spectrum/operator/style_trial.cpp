#include "bots/spectrum/operator/style_trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bots/spectrum/operator/prompts.hpp"
#include "protocol/random.hpp"

namespace arbitro::zx {
namespace {

/// How many clues each game has. Even a weak program can fit one, and one with a fixed opening needs several.
constexpr std::array clues_in_trial_games{5, 1, 1, 1, 5, 1, 1, 1};
/// By luck, about one guess in seven fits a single clue, and hardly any fits more.
constexpr int fits_beyond_luck = 4;
constexpr std::size_t most_examples = 8;

struct StyleTrial {
    ClueStyle style;
    std::optional<Fault> fault;
    std::string transcript;  ///< Of the last game.
    int heard = 0;
    std::string contrary_prompt;
    int guesses = 0;  ///< Those that followed a clue.
    int fitting = 0;

    bool mostly_fits() const { return !fault && fitting > 0 && 2 * fitting >= guesses; }
    bool fits_better_than(const StyleTrial& other) const {
        return fitting >= 2 * other.fitting && fitting >= other.fitting + fits_beyond_luck;
    }
};

/// The tape starts, and the other side never hits.
void play_trial_game(Operator& op, int clues, Random random, StyleTrial& trial) {
    const Variant& variant = op.setup().variant;
    const auto any_code = [&] { return variant.draw(random); };
    const auto sound = [&trial](const TapeReport& report) {
        trial.transcript += report.transcript;
        trial.fault = report.fault;
        return !report.fault;
    };
    trial.transcript.clear();
    const TapeReport opening = op.begin_game(random.next());
    if (!sound(opening)) return;
    TapeReport report = op.move({starter});
    if (!sound(report)) return;

    // The first clue has unequal counts, if any can, so that swapping them shows.
    Code secret = any_code();
    const auto tells_little = [&](const Clue& clue) { return clue.heridos == clue.muertos || variant.is_hit(clue); };
    for (int tries = 0; tries < 100 && tells_little(score(secret, *report.code)); ++tries) secret = any_code();

    std::vector<Code> guesses;
    while (std::ssize(guesses) < clues && report.code != secret) {
        guesses.push_back(*report.code);
        Code own = any_code();
        if (own == opening.code) own = telling_guess(own, variant);
        report = op.move({.clue = score(secret, guesses.back()), .guess = own});
        if (const Clue truth = score(*opening.code, own); report.clue && *report.clue != truth) {
            report.fault = {FaultKind::wrong_clue, fmt::format("it gave {} for {}, where the true clue is {}",
                                                               report.clue->text(), own.view(), truth.text())};
        }
        if (!sound(report)) return;
        ++trial.guesses;
        trial.fitting += static_cast<int>(std::ranges::all_of(
            guesses, [&](const Code& earlier) { return score(*report.code, earlier) == score(secret, earlier); }));
    }
}

/// If it `must_fit`, it is given up early when no guess does: after one game if the counts seem to go unheard.
StyleTrial try_present_style(Operator& op, std::uint64_t seed, bool must_fit) {
    const Routine& routine = op.routine_for_a_turn();
    StyleTrial trial{.style = op.setup().clue_style, .heard = routine.merit.heard};
    if (contradicts(routine.clue_prompt, trial.style)) trial.contrary_prompt = routine.clue_prompt;
    Random random(seed);
    for (std::size_t game = 0; game < clues_in_trial_games.size() && !trial.fault; ++game) {
        if (must_fit && game == (trial.heard < 2 ? 1 : clues_in_trial_games.size() / 2) && trial.fitting == 0) break;
        play_trial_game(op, clues_in_trial_games[game], Random(random.next()), trial);
    }
    return trial;
}

/// The program's own examples first.
std::vector<ClueStyle> styles_to_try(const ClueStyle& own, std::string_view seen) {
    std::vector<ClueStyle> styles;
    const auto add = [&](const ClueStyle& style) {
        if (style != own && std::ranges::count(styles, style) == 0) styles.push_back(style);
    };
    for (const ClueStyle& style : styles_shown_in(seen)) {
        if (styles.size() < most_examples) add(style);
    }
    for (const ClueStyle& style : named_clue_styles()) add(style);
    for (const char* pattern : {"{h}H{m}M", "{m}M {h}H", "{m}M{h}H", "{h} {m}", "{m} {h}", "{h},{m}", "{m},{h}"}) {
        add({pattern});
    }
    return styles;
}

/// What is wrong with `own`, as far as `other` shows it. Empty if the other is no better.
std::string flaw_shown_by(const StyleTrial& other, const StyleTrial& own) {
    if (other.fault) return {};
    // A style that the program does not hear can get it past a fault of its own, so it must lose no fits either.
    const bool fits_as_well = 2 * other.fitting * own.guesses >= own.fitting * other.guesses || own.fitting < 2;
    const bool no_worse = fits_as_well && other.heard >= own.heard && other.contrary_prompt.empty();
    const bool fits_better = other.fits_better_than(own);
    std::vector<std::string> flaws;
    if (own.fault && (no_worse || (fits_better && 2 * own.fitting <= own.guesses + 1))) {
        flaws.push_back(own.fault->detail.substr(0, own.fault->detail.find(style_advice)));
    }
    if (!own.contrary_prompt.empty() && (no_worse || fits_better)) {
        flaws.push_back(fmt::format("it asks {} and is given the {} first", quote(flattened(own.contrary_prompt, 60)),
                                    own.style.muertos_first() ? "muertos" : "heridos"));
    }
    if (!own.fault && fits_better) {
        flaws.push_back(fmt::format("{} of its {} guesses fit the clues, where {} of {} can", own.fitting, own.guesses,
                                    other.fitting, other.guesses));
    }
    return fmt::format("{}", fmt::join(flaws, "; "));
}

}  // namespace

StyleFinding try_clue_styles(Operator& op, std::uint64_t seed) {
    if (op.begin_game(seed).fault) return {};
    const std::string seen = op.routine_for_a_turn().seen;
    const StyleTrial own = try_present_style(op, seed, false);
    StyleFinding finding{.transcript = own.transcript};
    if (own.fault) finding.fault = own.fault->kind;
    if (!own.fault) finding.detail = fmt::format("{} of {} guesses fit its clues", own.fitting, own.guesses);
    if (own.mostly_fits()) return finding;

    const bool must_fit = !own.fault && own.contrary_prompt.empty();
    std::optional<StyleTrial> best;
    for (const ClueStyle& style : styles_to_try(own.style, seen)) {
        op.change_clue_style(style);
        // A rehearsal is cheaper than games. It shows nothing if the program thinks too long, under any style.
        const Merit merit = op.routine_for_a_turn().merit;
        if (merit.answer != Merit::Answer::right && !op.routine_for_a_turn().cut_short) continue;
        const StyleTrial other = try_present_style(op, seed, must_fit);
        const std::string flaw = flaw_shown_by(other, own);
        if (flaw.empty() || (best && !other.fits_better_than(*best) && other.heard <= best->heard)) continue;
        best = other;
        finding.better = style;
        finding.detail = flaw;
        if (other.mostly_fits()) break;
    }
    op.change_clue_style(own.style);
    return finding;
}

}  // namespace arbitro::zx
