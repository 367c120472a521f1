#include "bots/spectrum/operator/operator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bots/spectrum/operator/loading.hpp"

namespace arbitro::zx {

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
        loaded_.reset();
        TapeReport report = begin_game(seed);
        report.notice = failure + "; turning to its backup";
        return report;
    }
}

TapeReport Operator::begin_on_this_side(std::uint64_t seed) {
    if (!loaded_) {
        dialogue_.reset();
        spectrum_.reset();
        cassette_ = Cassette::decode(setup_.tape);
        spectrum_ = std::make_unique<Spectrum>(setup_.rom, cassette_);
        loaded_ = load(*spectrum_, cassette_);
        habits_ = find_habits();
    }
    restart(seed);
    TapeReport report = dialogue_.emplace(*spectrum_, setup_, habits_).open();
    if (report.fault && spectrum_->stop() && spectrum_->stop()->tape_failed()) throw BadTape(report.fault->detail);
    return report;
}

void Operator::restart(std::uint64_t seed) {
    spectrum_->restore(*loaded_);
    spectrum_->seed(seed);
}

/// Many programs know only "S" or only "s", as their author's CAPS LOCK happened to be, some ask for a guess one
/// digit at a time, and some count keys or pause without saying so. A rehearsal tells.
Habits Operator::find_habits() {
    const Milliseconds longest_rehearsal = std::chrono::seconds(30);
    const TapeSetup rehearsal{.variant = setup_.variant,
                              .move_time = std::min(setup_.move_time, longest_rehearsal),
                              .start_time = setup_.start_time,
                              .start_keys = setup_.start_keys};
    restart(0);
    Dialogue opening(*spectrum_, rehearsal, {});
    if (opening.open().fault) return {};

    const Spectrum::Snapshot asked = spectrum_->save();
    const auto takes_both_sides = [&](Habits habits) {
        return std::ranges::all_of(both_sides, [&](Side side) {
            spectrum_->restore(asked);
            return Dialogue(opening).obeys(side, habits);
        });
    };
    const auto plays_on = [&](Habits habits) {
        spectrum_->restore(asked);
        Dialogue game = opening;
        return game.obeys(starter, habits) && game.takes_clue_and_guess();
    };
    using Quirk = Habits::Quirk;
    for (const bool digit_by_digit : {false, true}) {
        for (const bool small_letters : {false, true}) {
            const auto with = [=](Quirk quirk) { return Habits{small_letters, digit_by_digit, quirk}; };
            if (takes_both_sides(with(Quirk::none))) {
                for (const Quirk quirk :
                     {Quirk::none, Quirk::counts_keys, Quirk::pauses_after_clue, Quirk::pauses_before_clue}) {
                    if (plays_on(with(quirk))) return with(quirk);
                }
                return with(Quirk::none);
            }
            if (takes_both_sides(with(Quirk::counts_keys))) return with(Quirk::counts_keys);
        }
    }
    return {};
}

std::string Operator::last_screen(const Prompt& rest) {
    if (!dialogue_) return {};
    dialogue_->close(rest);
    return spectrum_->picture();
}

}  // namespace arbitro::zx
