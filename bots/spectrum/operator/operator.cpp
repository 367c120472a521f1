#include "bots/spectrum/operator/operator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bots/spectrum/emulator/snapshot_file.hpp"
#include "bots/spectrum/operator/loading.hpp"
#include "bots/spectrum/operator/prompts.hpp"

namespace arbitro::zx {
namespace {

/// For one try after loading. A program that needs longer is rehearsed when a move of its game goes wrong.
Ticks for_a_try(Milliseconds limit) {
    return std::min<Milliseconds>(limit, std::chrono::seconds(30));
}

/// 1H 2M, whose counts can be told apart, or else some other miss that the guess can earn.
Clue clue_to_rehearse(const Code& guess, const Variant& variant) {
    for (int index = 0; index < variant.size(); ++index) {
        if (score(variant.code_at(index), guess) == Clue{1, 2}) return {1, 2};
    }
    return score(telling_guess(guess, variant), guess);
}

}  // namespace

TapeReport Operator::begin_game(std::uint64_t seed) {
    try {
        return begin_on_this_side(seed);
    } catch (const BadTape& bad) {
        if (first_side_failure_) {
            return {.fault =
                        Fault{FaultKind::crash, fmt::format("the tape does not load ({}), nor does its backup ({})",
                                                            *first_side_failure_, bad.what())}};
        }
        const std::string failure = fmt::format("the tape does not load: {}", bad.what());
        if (!setup_.backup) return {.fault = Fault{FaultKind::crash, failure}};
        first_side_failure_ = bad.what();
        setup_.tape = *setup_.backup;
        setup_.tape_extension = setup_.backup_extension;
        loaded_.reset();
        TapeReport report = begin_game(seed);
        report.notice = failure + "; turning to its backup";
        return report;
    }
}

TapeReport Operator::begin_on_this_side(std::uint64_t seed) {
    if (!loaded_) load_this_side();
    in_use_ = rehearsed_;
    TapeReport report = open(seed, setup_.start_time);
    if (report.fault && spectrum_->stop() && spectrum_->stop()->tape_failed()) throw BadTape(report.fault->detail);
    return report;
}

void Operator::load_this_side() {
    dialogue_.reset();
    spectrum_.reset();
    rehearsed_ = {};
    if (is_snapshot_extension(setup_.tape_extension)) {
        const Machine::State saved = decode_snapshot(setup_.tape, setup_.tape_extension);
        cassette_ = {};
        spectrum_ = std::make_unique<Spectrum>(setup_.rom, cassette_);
        choose_start(ways_to_start(*spectrum_, saved));
    } else {
        cassette_ = Cassette::decode(setup_.tape);
        spectrum_ = std::make_unique<Spectrum>(setup_.rom, cassette_);
        loaded_ = load(*spectrum_, cassette_);
    }
    rehearse_the_opening();
    rehearse_first_moves();
    rehearse_a_turn();
}

/// The first way that draws a new secret for each game, or else the first that shows one at all.
void Operator::choose_start(const std::vector<Spectrum::Snapshot>& ways) {
    const auto rank_of = [this](const Spectrum::Snapshot& way) {
        loaded_ = way;
        rehearse_the_opening();
        const std::optional<Code> secret = open(0, setup_.start_time).code;
        return !secret ? 0 : secret == open(1, setup_.start_time).code ? 1 : 2;
    };
    const int first_rank = ways.size() > 1 ? rank_of(ways[0]) : 2;
    loaded_ = first_rank < 2 && rank_of(ways[1]) > first_rank ? ways[1] : ways[0];
}

void Operator::restart(std::uint64_t seed) {
    spectrum_->restore(*loaded_);
    spectrum_->seed(seed);
}

TapeReport Operator::open(std::uint64_t seed, Ticks limit) {
    restart(seed);
    dialogue_.emplace(*spectrum_, setup_).history().small_letters = rehearsed_.small_letters;
    return dialogue_->open(limit, rehearsed_.opening);
}

void Operator::rehearse_the_opening() {
    const Ticks limit = for_a_try(setup_.start_time);
    rehearsed_.opening = {};
    if (!open(0, limit).fault) return;
    restart(0);
    dialogue_.emplace(*spectrum_, setup_).press_start_keys(limit);
    rehearsed_.opening = rehearse_opening(dialogue_->desk(), setup_, limit);
}

void Operator::rehearse_first_moves() {
    const std::optional<Code> secret = open(0, setup_.start_time).code;
    if (!secret) return;
    for (const Prompt& prompt : {Prompt{starter}, Prompt{second, {}, telling_guess(*secret, setup_.variant)}}) {
        const Routine& routine = rehearsed_.of(prompt) = rehearse_here(prompt, for_a_try(setup_.move_time));
        rehearsed_.small_letters |= !routine.steps.empty() && routine.steps[0].manner.small_letters;
    }
}

void Operator::rehearse_a_turn() {
    const Ticks limit = for_a_try(setup_.move_time);
    rehearsed_.turn = {.cut_short = rehearsed_.first_move[starter].cut_short};
    if (rehearsed_.first_move[starter].merit.guess == Merit::Answer::none) return;
    const std::optional<Code> secret = open(0, setup_.start_time).code;
    const std::optional<Code> guess = dialogue_->move({starter}, limit, rehearsed_.first_move[starter]).code;
    if (!secret || !guess) return;
    rehearsed_.turn = rehearse_here(
        {.clue = clue_to_rehearse(*guess, setup_.variant), .guess = telling_guess(*secret, setup_.variant)}, limit);
}

Routine Operator::rehearse_here(const Prompt& prompt, Ticks limit) {
    return rehearse_move(dialogue_->desk(), setup_, dialogue_->history(), prompt, limit);
}

void Operator::change_clue_style(const ClueStyle& style) {
    setup_.clue_style = style;
    rehearse_a_turn();
}

void Operator::return_to(const Position& position) {
    dialogue_ = position.dialogue;
    spectrum_->restore(position.machine);
}

bool Operator::tells_a_lie(const TapeReport& report) {
    return report.clue && *report.clue != dialogue_->history().due_clue();
}

// Before a move is held against the program, the operator makes sure that the typing was not to blame.
TapeReport Operator::move(const Prompt& prompt, Duration most) {
    const Ticks limit = std::chrono::ceil<Ticks>(
        std::chrono::ceil<std::chrono::microseconds>(std::min<Duration>(setup_.move_time, most)));
    const Position before = position();
    const Routine& routine = in_use_.of(prompt);
    TapeReport report = dialogue_->move(prompt, limit, routine);
    const auto stands = [&] {
        if (tells_a_lie(report)) return false;
        if (!report.fault) return true;
        return !dialogue_->nudged() && (report.clue || !prompt.guess || report.fault->kind == FaultKind::timeout);
    };
    if (stands()) return report;

    const bool in_step = report.code && !dialogue_->nudged();
    if (!in_step && mend_routine(before, prompt, limit, report)) {
        return_to(before);
        report = dialogue_->move(prompt, limit, routine);
        if (stands()) return report;
    }

    const Position after = position();
    const bool lie = tells_a_lie(report);
    const bool out_of_step = dialogue_->desk().left_an_input_empty() || (dialogue_->nudged() && !report.code);
    std::optional<Fault> refusal = find_refusal(before, prompt, limit, report.clue && !lie);
    if (!refusal && lie && out_of_step && answers_alike(before, prompt, limit, *report.clue)) {
        refusal = {FaultKind::protocol, fmt::format("it has not taken the guess {}: it shows {} whatever is typed{}",
                                                    prompt.guess->view(), report.clue->text(), style_advice)};
    }
    return_to(after);
    return refusal ? TapeReport{.fault = refusal, .time = report.time, .transcript = report.transcript} : report;
}

/// The program may have asked something new, so the move is rehearsed. True if that finds another way through.
bool Operator::mend_routine(const Position& before, Prompt prompt, Ticks limit, const TapeReport& failed) {
    const Position after = position();
    const Code secret = dialogue_->history().secret;
    // Where it seemed to lie or crashed, no way of typing may pass by luck.
    const bool suspect = tells_a_lie(failed) || (!failed.clue && failed.fault->kind == FaultKind::crash);
    if (suspect && prompt.guess && prompt.guess != secret) prompt.guess = telling_guess(secret, setup_.variant);
    return_to(before);
    const Routine found = rehearse_here(prompt, limit);
    return_to(after);

    Routine& routine = in_use_.of(prompt);
    const bool loses_the_clue = found.merit.heard == 0 && routine.merit.heard > 0;
    if (found.merit.answer != Merit::Answer::right || found.steps == routine.steps || loses_the_clue) return false;
    routine = found;
    return true;
}

/// Whether the program only asks again for one of the move's entries.
std::optional<Fault> Operator::find_refusal(const Position& before, const Prompt& prompt, Ticks limit,
                                            bool clue_was_true) {
    return_to(before);
    Desk desk = dialogue_->desk();
    desk.begin(limit, in_use_.of(prompt).steps);
    std::vector<std::string> entries = entries_for(prompt, setup_.clue_style);
    if (clue_was_true) entries.pop_back();
    for (const std::string& entry : entries) {
        const std::optional<Step> step = desk.reach_entry();
        if (desk.await() != Pause::waiting) break;
        if (desk.refuses(entry, step ? step->manner : Manner{.enter = true})) {
            desk.type_entry(entry, step ? step->manner : Manner{.enter = true});
            desk.await();
            const std::string asked = flattened(desk.page(), 100);
            const bool of_a_clue = prompt.clue && entry != prompt.guess.value_or(Code()).view();
            return Fault{FaultKind::protocol,
                         fmt::format("it would not take {}, and asked again{}{}", quote(entry),
                                     asked.empty() ? "" : ": " + quote(asked), of_a_clue ? style_advice : "")};
        }
        if (!desk.type_entry(entry, step.value_or(Step()).manner)) break;
    }
    return std::nullopt;
}

/// Whether what was read as a clue is also shown for other guesses, which earn other clues.
bool Operator::answers_alike(const Position& before, Prompt prompt, Ticks limit, Clue shown) {
    const Code secret = dialogue_->history().secret;
    return std::ranges::all_of(std::array{telling_guess(secret, setup_.variant), secret}, [&](const Code& guess) {
        return_to(before);
        prompt.guess = guess;
        return dialogue_->move(prompt, limit, in_use_.of(prompt)).clue == shown;
    });
}

std::string Operator::last_screen(const Prompt& rest) {
    if (!dialogue_) return {};
    dialogue_->close(rest, in_use_.of(rest));
    return spectrum_->picture();
}

}  // namespace arbitro::zx
