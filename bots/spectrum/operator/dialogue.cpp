// The operator types only when the program waits for a key, and reads only then, or when it stops or its time is up.
// If it waits without having shown what is due, and no rehearsal has met that wait, the operator nudges it with ENTER.

#include "bots/spectrum/operator/dialogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bots/spectrum/operator/prompts.hpp"
#include "protocol/text.hpp"

namespace arbitro::zx {
namespace {

using namespace std::chrono_literals;

constexpr int most_nudges_in_opening = 10;
constexpr int most_nudges_in_a_move = 3;
constexpr Ticks time_for_last_words = 10s;

Fault invalid_code(FaultKind kind, std::string_view what, const std::string& digits, const Variant& variant) {
    return {kind, fmt::format("its {} {} is not a valid code: {}", what, quote(digits), variant.flaw_in(digits))};
}

}  // namespace

void Dialogue::press_start_keys(Ticks limit, const Routine& routine) {
    begin(limit, routine, most_nudges_in_opening);
    for (const char key : setup_->start_keys) {
        if (desk_.await() == Pause::waiting) desk_.press(key);
    }
}

TapeReport Dialogue::open(Ticks limit, const Routine& routine) {
    press_start_keys(limit, routine);
    const int length = setup_->variant.length();
    for (Pause pause = desk_.await();; pause = nudge()) {
        if (pause == Pause::waiting && !find_question(desk_.page())) pause = desk_.await_steadily();
        // The screen as it stands has the pieces of a message together, in whatever order they were printed.
        const TimedText page = desk_.spectrum().page();
        const std::string screen = desk_.spectrum().screen_text();
        auto secret = find_secret(page.text, length);
        if (!secret || !setup_->variant.flaw_in(secret->value).empty()) {
            if (const auto standing = find_secret(screen, length)) secret = standing;
        }
        const std::optional<std::size_t> question = find_question(page.text);
        const bool asked = question || find_question(screen);
        const Ticks asked_at = question ? page.times[*question - 1] : desk_.spectrum().clock();

        if (secret && pause != Pause::late && !setup_->variant.flaw_in(secret->value).empty()) {
            return finish({.fault = invalid_code(FaultKind::illegal_secret, "secret", secret->value, setup_->variant)},
                          desk_.spectrum().clock());
        }
        if (secret && setup_->variant.flaw_in(secret->value).empty() && asked && asked_at <= desk_.deadline()) {
            history_.secret = *Code::parse(secret->value);
            return finish({.code = history_.secret}, asked_at);
        }
        if (auto fault = judge_silence(pause, secret ? "\"COMIENZO YO A JUGAR (S/N)\"" : "\"SECUENCIA GENERADA\"")) {
            if (nudges_left_ == 0) fault->detail += "; start_keys can get past a menu";
            return finish({.fault = fault}, desk_.spectrum().clock());
        }
    }
}

TapeReport Dialogue::move(const Prompt& prompt, Ticks limit, const Routine& routine) {
    begin(limit, routine, most_nudges_in_a_move);
    history_.add(prompt);
    clue_due_ = prompt.guess.has_value();

    if (!desk_.type_all(entries_for(prompt, setup_->clue_style))) {
        if (const std::optional<std::string>& entry = desk_.not_a_number()) {
            const std::string what =
                fmt::format("it asks for a number where the clue {} is to be typed", quote(*entry));
            return finish({.fault = Fault{FaultKind::protocol, what + std::string(style_advice)}},
                          desk_.spectrum().clock());
        }
        return finish({.fault = fault_for(desk_.await(), clue_due_ ? "clue" : "guess")}, desk_.spectrum().clock());
    }
    for (Pause pause = desk_.await();; pause = nudge()) {
        if (auto report = judge_move(pause)) return *report;
    }
}

/// Nothing if the program may yet show what is due.
std::optional<TapeReport> Dialogue::judge_move(Pause pause) {
    const Reading first_look = read(desk_.spectrum().page());
    const bool complete = first_look.guess && (first_look.clue || !clue_due_);
    // What is on the page at the deadline may be a candidate that the program is still weighing.
    if (pause == Pause::late && complete) pause = desk_.overtime();
    if (pause == Pause::waiting && !complete) pause = desk_.await_steadily();

    const TimedText page = desk_.spectrum().page();
    Reading reading = read(page);
    if (pause == Pause::waiting && hides_another_guess(reading)) return std::nullopt;
    if (reading.doubtful && pause != Pause::waiting) {
        // A program that asks for no clue has only mentioned the code, unless the game is over with it.
        const bool final_guess = last_chance() && ended_well(pause) && reading.guess->value != history_.secret;
        if (!final_guess) reading.guess.reset();
    }

    TapeReport report;
    Ticks shown_at = desk_.started_at();
    const auto in_time = [&](const auto& found) {
        if (found) shown_at = std::max(shown_at, page.times[found->end - 1]);
        return found && shown_at <= desk_.deadline();
    };
    if (in_time(reading.clue)) report.clue = reading.clue->value;
    const bool guess_due = report.clue || !clue_due_;
    if (guess_due && in_time(reading.guess)) {
        report.code = reading.guess->value;
        history_.own_guesses.push_back(*report.code);
        if (report.clue) history_.clues.push_back(*report.clue);
        history_.muertos_first = reading.muertos_first;
        return finish(report, shown_at);
    }

    if (shown_at > desk_.deadline()) pause = Pause::late;
    report.fault = guess_due ? judge_missing_guess(pause, reading.invalid_guess) : judge_silence(pause, "clue");
    if (!report.fault) return std::nullopt;
    // A Spectrum program has no exit: it ends with STOP, or by offering another game.
    const bool idle = pause != Pause::stopped && nudges_left_ == 0;
    report.resigned =
        guess_due && last_chance() && report.fault->kind != FaultKind::illegal_guess && (ended_well(pause) || idle);
    return finish(report, desk_.spectrum().clock());
}

std::optional<Fault> Dialogue::judge_missing_guess(Pause pause, const std::optional<std::string>& invalid) const {
    std::optional<Fault> silence = judge_silence(pause, "guess");
    if (!invalid || pause == Pause::late) return silence;
    // A digit too many or too few could be any number, unless nudging has brought nothing better.
    const bool nudged_in_vain = silence && nudges_left_ < most_nudges_in_a_move && !last_chance();
    if (std::ssize(*invalid) != setup_->variant.length() && !nudged_in_vain) return silence;
    return invalid_code(FaultKind::illegal_guess, "guess", *invalid, setup_->variant);
}

std::optional<Fault> Dialogue::judge_silence(Pause pause, std::string_view due) const {
    // A loop that polls the keyboard may be thinking as well, so only the clock can tell against it.
    if (pause == Pause::waiting && (nudges_left_ > 0 || desk_.spectrum().wait() == Wait::polling)) return std::nullopt;
    return fault_for(pause, due);
}

/// If what stands for the guess is doubtful or invalid, nudges a copy of the machine: does the real guess come
/// after a pause?
bool Dialogue::hides_another_guess(const Reading& reading) {
    if (nudges_left_ == 0 || !(reading.doubtful || reading.invalid_guess)) return false;
    const Desk::Mark before = desk_.mark();
    if (!desk_.take_cue()) desk_.press('\n');
    desk_.await();
    const Reading after = read(desk_.spectrum().page());
    desk_.back_to(before);
    const bool may_be_an_echo = clue_due_ && reading.doubtful && reading.guess->value == history_.other_guesses.back();
    return after.guess && (!after.doubtful || (may_be_an_echo && after.guess->value != reading.guess->value));
}

void Dialogue::close(const Prompt& rest, const Routine& routine) {
    begin(time_for_last_words, routine, 1);
    // A question that has had a no before every other clue asks whether this is a hit.
    const Step first = routine.steps.empty() ? Step() : routine.steps[0];
    if (rest.clue && setup_->variant.is_hit(*rest.clue) && (first.aside == "N" || first.aside == "NO")) {
        if (!in_trouble_ && desk_.await() == Pause::waiting)
            desk_.type_aside(first.aside == "N" ? "S" : "SI", first.manner);
        desk_.await();
    } else if (!in_trouble_ && desk_.type_all(entries_for(rest, setup_->clue_style)) &&
               desk_.await() == Pause::waiting && desk_.spectrum().wait() == Wait::polling) {
        nudge();
    }
    // A report takes the ROM a few frames to print.
    for (int frames = 0; frames < 10; ++frames) desk_.run_a_frame();
}

void Dialogue::begin(Ticks limit, const Routine& routine, int nudges) {
    desk_.begin(limit, routine.steps);
    nudges_left_ = nudges;
    nudged_ = false;
}

Pause Dialogue::nudge() {
    if (desk_.take_cue()) return desk_.await();
    if (nudges_left_ == 0) {
        desk_.run_a_frame();
        return desk_.await_steadily();
    }
    --nudges_left_;
    nudged_ = true;
    desk_.type_aside("", {});
    return desk_.await();
}

Reading Dialogue::read(const TimedText& page) const {
    return read_move(page.text, setup_->variant, history_, clue_due_);
}

Fault Dialogue::fault_for(Pause pause, std::string_view due) const {
    if (pause == Pause::stopped) {
        const std::string cause = fmt::format("; the operator had seen no {}, and pressed ENTER at an INPUT", due);
        return {FaultKind::crash, desk_.spectrum().stop()->describe() + (desk_.left_an_input_empty() ? cause : "")};
    }
    const std::string shown = flattened(desk_.page(), 100);
    const std::string quoted = shown.empty() ? "" : "; it showed " + quote(shown);
    if (pause == Pause::waiting) {
        return {FaultKind::protocol, fmt::format("it waits for a key but has shown no {}{}", due, quoted)};
    }
    const auto limit = std::chrono::duration_cast<Milliseconds>(desk_.deadline() - desk_.started_at());
    return {FaultKind::timeout,
            fmt::format("no {} within {} of the Spectrum's time{}", due, duration_text(limit), quoted)};
}

TapeReport Dialogue::finish(TapeReport report, Ticks shown_at) {
    in_trouble_ = report.fault.has_value();
    report.time = std::chrono::duration_cast<Duration>(std::max(shown_at - desk_.started_at(), Ticks()));
    report.transcript = desk_.take_transcript();
    return report;
}

}  // namespace arbitro::zx
