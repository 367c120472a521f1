// The operator types only when the program waits for a key, and reads only then, or when it stops or its time is up.
// If it waits without having shown what is due, the operator nudges it with ENTER: that ends a line that was read
// key by key, and gets past "press any key".

#include "bots/spectrum/operator/dialogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "protocol/text.hpp"

namespace arbitro::zx {
namespace {

using namespace std::chrono_literals;

constexpr int most_nudges_in_opening = 10;
constexpr int most_nudges_in_a_move = 3;
/// A loop that polls the keyboard for less than this may only be waiting for a key to settle.
constexpr Ticks steady_polling = 400ms;
/// For a tune or the like between a message that came in time and the next wait.
constexpr Ticks longest_overtime = 30s;
constexpr Ticks time_for_last_words = 10s;

/// On one line, and without the blanks that lay it out.
std::string flattened(std::string_view text) {
    std::string line;
    for (const char c : text) {
        if (c != ' ' && c != '\n') {
            line += c;
        } else if (!line.empty() && line.back() != ' ') {
            line += ' ';
        }
    }
    return std::string(trim(line));
}

std::string ending_of(const std::string& text, std::size_t length) {
    return text.size() <= length ? text : "…" + text.substr(text.size() - length);
}

Fault invalid_code(FaultKind kind, std::string_view what, const std::string& digits, const Variant& variant) {
    return {kind, fmt::format("its {} {} is not a valid code: {}", what, quote(digits), variant.flaw_in(digits))};
}

}  // namespace

TapeReport Dialogue::open() {
    start_clock(setup_.start_time, most_nudges_in_opening);
    for (const char key : setup_.start_keys) {
        if (await() != Pause::waiting) break;
        note(key == '\n' ? "ENTER" : std::string(1, key));
        spectrum_.press(key);
    }
    const int length = setup_.variant.length();
    for (Pause pause = await();; pause = nudge()) {
        if (pause == Pause::waiting && !find_question(spectrum_.page().text)) pause = await_steadily();
        // The screen as it stands has the pieces of a message together, in whatever order they were printed.
        const TimedText page = spectrum_.page();
        const std::string screen = spectrum_.screen_text();
        auto secret = find_secret(page.text, length);
        if (!secret || !setup_.variant.flaw_in(secret->value).empty()) {
            if (const auto standing = find_secret(screen, length)) secret = standing;
        }
        const std::optional<std::size_t> question = find_question(page.text);
        const bool asked = question || find_question(screen);
        const Ticks asked_at = question ? page.times[*question - 1] : spectrum_.clock();

        if (secret && pause != Pause::late && !setup_.variant.flaw_in(secret->value).empty()) {
            return finish({.fault = invalid_code(FaultKind::illegal_secret, "secret", secret->value, setup_.variant)},
                          spectrum_.clock());
        }
        if (secret && setup_.variant.flaw_in(secret->value).empty() && asked && asked_at <= deadline_) {
            history_.secret = *Code::parse(secret->value);
            return finish({.code = history_.secret}, asked_at);
        }
        if (auto fault = judge_silence(pause, secret ? "\"COMIENZO YO A JUGAR (S/N)\"" : "\"SECUENCIA GENERADA\"")) {
            if (nudges_left_ == 0) fault->detail += "; start_keys can get past a menu";
            return finish({.fault = fault}, spectrum_.clock());
        }
    }
}

TapeReport Dialogue::move(const Prompt& prompt) {
    start_clock(setup_.move_time, most_nudges_in_a_move);
    if (prompt.clue) history_.clues.push_back(*prompt.clue);
    if (prompt.guess) history_.other_guesses.push_back(*prompt.guess);
    clue_due_ = prompt.guess.has_value();

    if (!type(prompt)) {
        const Fault fault = refusal_ ? *refusal_ : fault_for(await(), clue_due_ ? "clue" : "guess");
        return finish({.fault = fault}, spectrum_.clock());
    }
    for (Pause pause = await();; pause = nudge()) {
        if (auto report = judge_move(pause)) return *report;
    }
}

/// Nothing if the program may yet show what is due.
std::optional<TapeReport> Dialogue::judge_move(Pause pause) {
    const Reading first_look = read(spectrum_.page());
    const bool complete = first_look.guess && (first_look.clue || !clue_due_);
    if (pause == Pause::late && complete) pause = overtime();
    if (pause == Pause::waiting && !complete) pause = await_steadily();

    const TimedText page = spectrum_.page();
    Reading reading = read(page);
    if (pause == Pause::waiting && hides_another_guess(reading)) return std::nullopt;
    if (reading.doubtful && pause != Pause::waiting) {
        // A program that asks for no clue has only mentioned the code, unless the game is over with it.
        const bool final_guess = last_chance() && ended_well(pause) && reading.guess->value != history_.secret;
        if (!final_guess) reading.guess.reset();
    }

    TapeReport report;
    Ticks shown_at = started_at_;
    const auto in_time = [&](const auto& found) {
        if (found) shown_at = std::max(shown_at, page.times[found->end - 1]);
        return found && shown_at <= deadline_;
    };
    if (in_time(reading.clue)) report.clue = reading.clue->value;
    const bool guess_due = report.clue || !clue_due_;
    if (guess_due && in_time(reading.guess)) {
        report.code = reading.guess->value;
        history_.own_guesses.push_back(*report.code);
        if (report.clue) history_.clues.push_back(*report.clue);
        return finish(report, shown_at);
    }

    if (shown_at > deadline_) pause = Pause::late;
    report.fault = guess_due ? judge_missing_guess(pause, reading.invalid_guess) : judge_silence(pause, "clue");
    if (!report.fault) return std::nullopt;
    // A Spectrum program has no exit: it ends with STOP, or by offering another game.
    const bool idle = pause != Pause::stopped && nudges_left_ == 0;
    report.resigned =
        guess_due && last_chance() && report.fault->kind != FaultKind::illegal_guess && (ended_well(pause) || idle);
    return finish(report, spectrum_.clock());
}

std::optional<Fault> Dialogue::judge_missing_guess(Pause pause, const std::optional<std::string>& invalid) const {
    std::optional<Fault> silence = judge_silence(pause, "guess");
    if (!invalid || pause == Pause::late) return silence;
    // A digit too many or too few could be any number, unless nudging has brought nothing better.
    const bool nudged_in_vain = silence && nudges_left_ < most_nudges_in_a_move && !last_chance();
    if (std::ssize(*invalid) != setup_.variant.length() && !nudged_in_vain) return silence;
    return invalid_code(FaultKind::illegal_guess, "guess", *invalid, setup_.variant);
}

std::optional<Fault> Dialogue::judge_silence(Pause pause, std::string_view due) const {
    // A loop that polls the keyboard may be thinking as well, so only the clock can tell against it.
    if (pause == Pause::waiting && (nudges_left_ > 0 || spectrum_.wait() == Wait::polling)) return std::nullopt;
    return fault_for(pause, due);
}

/// If what stands for the guess is doubtful or invalid, tries ENTER on a copy of the machine: does the real guess come
/// after a pause?
bool Dialogue::hides_another_guess(const Reading& reading) {
    if (nudges_left_ == 0 || !(reading.doubtful || reading.invalid_guess)) return false;
    const Spectrum::Snapshot before = spectrum_.save();
    spectrum_.press('\n');
    await();
    const Reading after = read(spectrum_.page());
    spectrum_.restore(before);
    const bool may_be_an_echo = clue_due_ && reading.doubtful && reading.guess->value == history_.other_guesses.back();
    return after.guess && (!after.doubtful || (may_be_an_echo && after.guess->value != reading.guess->value));
}

bool Dialogue::obeys(Side side, Habits habits) {
    habits_ = habits;
    if (side == starter) return move({.side = starter}).code.has_value();
    // One that takes the answer for "S" shows a guess, and takes the code that comes next for a clue.
    const TapeReport report = move({.side = second, .guess = setup_.variant.code_at(0)});
    return report.clue == score(history_.secret, setup_.variant.code_at(0));
}

bool Dialogue::takes_clue_and_guess() {
    // So near the secret that a key too many or too few changes its clue.
    std::string digits = history_.secret.text();
    std::swap(digits[0], digits[1]);
    const Code guess = *Code::parse(digits);
    return move({.clue = score(guess, history_.own_guesses.back()), .guess = guess}).clue ==
           score(history_.secret, guess);
}

void Dialogue::close(const Prompt& rest) {
    start_clock(time_for_last_words, 1);
    if (!in_trouble_ && type(rest) && await() == Pause::waiting && spectrum_.wait() == Wait::polling) nudge();
    // A report takes the ROM a few frames to print.
    for (int frames = 0; frames < 10; ++frames) spectrum_.step();
}

void Dialogue::start_clock(Ticks limit, int nudges) {
    started_at_ = spectrum_.clock();
    deadline_ = started_at_ + limit;
    nudges_left_ = nudges;
    left_an_input_empty_ = false;
}

Dialogue::Pause Dialogue::await() {
    for (;; spectrum_.step()) {
        if (spectrum_.stop()) return Pause::stopped;
        if (spectrum_.clock() > deadline_) return Pause::late;
        if (spectrum_.wait() != Wait::none) return Pause::waiting;
    }
}

Dialogue::Pause Dialogue::await_steadily() {
    const Ticks until = spectrum_.now() + steady_polling;
    Pause pause = await();
    while (pause == Pause::waiting && spectrum_.wait() == Wait::polling && spectrum_.now() < until) {
        spectrum_.step();
        pause = await();
    }
    return pause;
}

Dialogue::Pause Dialogue::nudge() {
    if (nudges_left_ == 0) {
        spectrum_.step();
        return await_steadily();
    }
    --nudges_left_;
    press_on();
    return await();
}

/// Gets past a wait that is for no move: with S at "ES CORRECTO (S/N)?", with the key that it names, or with ENTER.
void Dialogue::press_on() {
    const bool in_input = spectrum_.wait() == Wait::input;
    const std::string prompt = spectrum_.page().text;
    const std::optional<char> key = asks_to_confirm(prompt) ? 'S' : key_to_go_on(prompt);
    if (!key) {
        left_an_input_empty_ |= in_input;
        note("ENTER");
        return spectrum_.press('\n');
    }
    const auto small = static_cast<char>(std::tolower(*key));
    note(*key == ' ' ? "SPACE" : std::string(1, *key));
    spectrum_.press(habits_.small_letters ? small : *key);
    if (await() != Pause::waiting) return;
    if (in_input) {
        spectrum_.press('\n');
    } else if (small != *key && spectrum_.wait() != Wait::input && spectrum_.page().text == prompt) {
        spectrum_.press(habits_.small_letters ? *key : small);
    }
}

/// What is on the page at the deadline may be a candidate that the program is still weighing: see how it goes on.
Dialogue::Pause Dialogue::overtime() {
    deadline_ += longest_overtime;
    const Pause pause = await();
    deadline_ -= longest_overtime;
    return pause;
}

bool Dialogue::type(const Prompt& prompt) {
    std::vector<std::string> entries;
    if (prompt.side) entries.emplace_back(*prompt.side == starter ? "S" : "N");
    if (prompt.clue) {
        entries = clue_entries(*prompt.clue, setup_.clue_style);
        if (habits_.quirk == Habits::Quirk::pauses_before_clue) entries.emplace(entries.begin());
        if (habits_.quirk == Habits::Quirk::pauses_after_clue) entries.emplace_back();
    }
    if (prompt.guess && habits_.digit_by_digit) {
        for (const char digit : prompt.guess->view()) entries.emplace_back(1, digit);
    } else if (prompt.guess) {
        entries.push_back(prompt.guess->text());
    }
    return std::ranges::all_of(entries,
                               [&](const std::string& entry) { return type_entry(entry, &entry != &entries.back()); });
}

/// False if the program would not take it. An empty entry only ends a pause.
bool Dialogue::type_entry(std::string entry, bool more_follows) {
    const bool is_answer = entry == "S" || entry == "N";
    if (await() != Pause::waiting) return false;
    if (entry.empty()) {
        press_on();
        return true;
    }
    const std::string prompt = is_answer ? "" : spectrum_.page().text;
    if (asks_to_confirm(prompt) || (spectrum_.wait() != Wait::input && asks_for_any_key(prompt))) {
        press_on();
        if (await() != Pause::waiting) return false;
    }
    if (!is_answer && spectrum_.wants_a_number() && !parse_digits(entry)) {
        refusal_ = {FaultKind::protocol,
                    fmt::format("it asks for a number where the clue {} is to be typed; clue_style can say how it "
                                "wants its clues",
                                quote(entry))};
        return false;
    }
    if (habits_.small_letters) std::ranges::transform(entry, entry.begin(), [](char c) { return std::tolower(c); });
    note(entry);
    turn_page();

    const bool in_input = spectrum_.wait() == Wait::input;
    std::string before_last_key;
    for (std::size_t typed = 0; typed < entry.size(); ++typed) {
        if (await() != Pause::waiting) return false;
        // The first key only ended a pause, and here is the real question.
        if (typed == 1 && !in_input && spectrum_.wait() == Wait::input) return type_entry(entry, more_follows);
        if (typed + 1 == entry.size() && more_follows && !in_input) {
            before_last_key = spectrum_.page().text;
            turn_page();
        }
        spectrum_.press(entry[typed]);
    }
    if (!in_input && (!more_follows || habits_.quirk == Habits::Quirk::counts_keys)) return true;
    if (await() != Pause::waiting) return false;
    // Some programs that read key by key count the keys, and some want ENTER. The former go on to the next question.
    const bool moved_on =
        !in_input && (spectrum_.wait() == Wait::input || is_new_prompt(spectrum_.page().text, before_last_key, entry));
    if (!moved_on) spectrum_.press('\n');
    return true;
}

Reading Dialogue::read(const TimedText& page) const {
    return read_move(page.text, setup_.variant, history_, clue_due_);
}

Fault Dialogue::fault_for(Pause pause, std::string_view due) const {
    if (pause == Pause::stopped) {
        const std::string cause = fmt::format("; the operator had seen no {}, and pressed ENTER at an INPUT", due);
        return {FaultKind::crash, spectrum_.stop()->describe() + (left_an_input_empty_ ? cause : "")};
    }
    const std::string shown = flattened(spectrum_.page().text);
    const std::string quoted = shown.empty() ? "" : "; it showed " + quote(ending_of(shown, 100));
    if (pause == Pause::waiting) {
        return {FaultKind::protocol, fmt::format("it waits for a key but has shown no {}{}", due, quoted)};
    }
    const auto limit = std::chrono::duration_cast<Milliseconds>(deadline_ - started_at_);
    return {FaultKind::timeout,
            fmt::format("no {} within {} of the Spectrum's time{}", due, duration_text(limit), quoted)};
}

TapeReport Dialogue::finish(TapeReport report, Ticks shown_at) {
    note({});
    in_trouble_ = report.fault.has_value();
    report.time = std::chrono::duration_cast<Duration>(std::max(shown_at - started_at_, Ticks()));
    report.transcript = std::exchange(transcript_, {});
    return report;
}

/// Adds to the transcript what has been shown since the last note, and then what is about to be typed.
void Dialogue::note(std::string_view typed) {
    const double seconds = std::chrono::duration<double>(std::max(spectrum_.clock() - started_at_, Ticks())).count();
    const TimedText page = spectrum_.page();
    std::string fresh;
    for (std::size_t at = 0; at < page.text.size(); ++at) {
        if (page.times[at] > noted_until_) fresh += page.text[at];
    }
    for (const Ticks time : page.times) noted_until_ = std::max(noted_until_, time);
    fresh = flattened(fresh);
    if (!fresh.empty()) transcript_ += fmt::format("{:8.2f}s < {}\n", seconds, ending_of(fresh, 1000));
    if (!typed.empty()) transcript_ += fmt::format("{:8.2f}s > {}\n", seconds, typed);
}

void Dialogue::turn_page() {
    spectrum_.turn_page();
    noted_until_ = Ticks::min();
}

}  // namespace arbitro::zx
