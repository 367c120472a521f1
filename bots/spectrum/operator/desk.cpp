#include "bots/spectrum/operator/desk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "bots/spectrum/operator/prompts.hpp"

namespace arbitro::zx {
namespace {

using namespace std::chrono_literals;

/// A loop that polls the keyboard for less than this may only be waiting for a key to settle.
constexpr Ticks steady_polling = 400ms;
/// For a tune or the like between a message that came in time and the next wait.
constexpr Ticks longest_overtime = 30s;
/// One statement may ask for both counts and the guess, so twice is not enough.
constexpr int tries_for_a_refusal = 3;

std::string as_typed(std::string keys, Manner manner) {
    if (manner.small_letters) std::ranges::transform(keys, keys.begin(), [](char c) { return std::tolower(c); });
    return keys;
}

}  // namespace

std::vector<std::string> news_in(std::string_view page, std::string_view before) {
    page.remove_prefix(std::ranges::mismatch(page, before).in1 - page.begin());
    std::vector<std::string> news;
    for (const Token& token : tokens_of(page)) news.push_back(token.value);
    return news;
}

Desk::Mark Desk::mark() const {
    return {*this, spectrum_->save()};
}

void Desk::back_to(const Mark& mark) {
    *this = mark.desk;
    spectrum_->restore(mark.machine);
}

void Desk::begin(Ticks limit, std::vector<Step> steps) {
    Desk fresh(*spectrum_);
    fresh.noted_until_ = noted_until_;
    fresh.started_at_ = spectrum_->clock();
    fresh.deadline_ = fresh.started_at_ + limit;
    fresh.steps_left_ = std::move(steps);
    *this = std::move(fresh);
}

Pause Desk::await() {
    for (;; spectrum_->step()) {
        if (spectrum_->stop()) return Pause::stopped;
        if (spectrum_->clock() > deadline_) return Pause::late;
        if (spectrum_->wait() != Wait::none) return Pause::waiting;
    }
}

Pause Desk::await_steadily() {
    Pause pause = await();
    const Ticks until = spectrum_->now() + steady_polling;
    while (pause == Pause::waiting && spectrum_->wait() == Wait::polling && spectrum_->now() < until) {
        spectrum_->step();
        pause = await();
    }
    return pause;
}

Pause Desk::overtime() {
    deadline_ += longest_overtime;
    const Pause pause = await();
    deadline_ -= longest_overtime;
    return pause;
}

bool Desk::type_all(const std::vector<std::string>& entries) {
    return std::ranges::all_of(
        entries, [this](const std::string& entry) { return type_entry(entry, reach_entry().value_or(Step()).manner); });
}

std::optional<Step> Desk::reach_entry() {
    while (await() == Pause::waiting && !steps_left_.empty()) {
        const Step step = steps_left_.front();
        steps_left_.erase(steps_left_.begin());
        if (!step.aside) return step;
        if (step.cue == cue_of(page())) type_aside(*step.aside, step.manner);
    }
    return std::nullopt;
}

bool Desk::take_cue() {
    if (steps_left_.empty()) return false;
    const auto found = std::ranges::find(steps_left_, cue_of(page()), &Step::cue);
    if (found == steps_left_.end() || !found->aside) return false;
    const Step step = *found;
    steps_left_.erase(steps_left_.begin(), found + 1);
    type_aside(*step.aside, step.manner);
    return true;
}

bool Desk::type_entry(const std::string& entry, Manner manner) {
    if (!manner.one_by_one) return type_line(as_typed(entry, manner), manner);
    return std::ranges::all_of(entry, [&](char key) { return type_line({key}, manner); });
}

bool Desk::type_line(const std::string& line, Manner manner) {
    if (await() != Pause::waiting) return false;
    if (line.size() > 1 && spectrum_->wait() != Wait::input && any_key_would_do(line[0])) {
        press('\n');
        if (await() != Pause::waiting) return false;
    }
    // A lone S can be a variable's name. A clue with its labels would only leave a syntax error blinking.
    if (spectrum_->wants_a_number() && line.size() > 1 && line.find_first_not_of("0123456789.") != std::string::npos) {
        not_a_number_ = line;
        return false;
    }
    note(line);
    earlier_pages_ += page();
    spectrum_->turn_page();
    noted_until_ = Ticks::min();
    return type_keys(line, manner);
}

bool Desk::type_aside(const std::string& keys, Manner manner) {
    if (keys.empty()) {
        left_an_input_empty_ |= spectrum_->wait() == Wait::input;
        press('\n');
        return true;
    }
    note(keys == " " ? "SPACE" : as_typed(keys, manner));
    return type_keys(as_typed(keys, manner), manner);
}

bool Desk::type_keys(const std::string& keys, Manner manner) {
    const bool enter = manner.enter || spectrum_->wait() == Wait::input;
    return std::ranges::all_of(enter ? keys + '\n' : keys, [this](char key) {
        if (await() != Pause::waiting) return false;
        spectrum_->press(key);
        return true;
    });
}

void Desk::press(char key) {
    note(key == '\n' ? "ENTER" : std::string(1, key));
    spectrum_->press(key);
}

/// Whether this wait is only a pause, which would swallow the key: it and ENTER both bring the same new question.
bool Desk::any_key_would_do(char key) {
    const Mark start = mark();
    const std::string before = page();
    const auto sequel_to = [&](char pressed) {
        spectrum_->press(pressed);
        const Wait wait = await() == Pause::waiting ? spectrum_->wait() : Wait::none;
        auto sequel = std::pair(wait, news_in(page(), before));
        back_to(start);
        return sequel;
    };
    const auto sequel = sequel_to(key);
    const auto& [wait, news] = sequel;
    const bool asks_anew = wait == Wait::input || (!news.empty() && news != news_in({&key, 1}, ""));
    return wait != Wait::none && asks_anew && sequel == sequel_to('\n');
}

std::string Desk::question() const {
    return spectrum_->wait() == Wait::input ? spectrum_->place_of_input() : cue_of(page());
}

bool Desk::refuses(const std::string& entry, Manner manner) {
    const Mark start = mark();
    const std::string asked = question();
    bool refused = !asked.empty();
    for (int tries = 0; refused && tries < tries_for_a_refusal; ++tries) {
        begin(longest_overtime);
        refused = type_entry(entry, manner) && await() == Pause::waiting && question() == asked;
    }
    back_to(start);
    return refused;
}

std::string Desk::take_transcript() {
    note({});
    return std::exchange(transcript_, {});
}

/// Adds to the transcript what has been shown since the last note, and then what is about to be typed.
void Desk::note(std::string_view typed) {
    const double seconds = std::chrono::duration<double>(std::max(spectrum_->clock() - started_at_, Ticks())).count();
    const TimedText page = spectrum_->page();
    std::string fresh;
    for (std::size_t at = 0; at < page.text.size(); ++at) {
        if (page.times[at] > noted_until_) fresh += page.text[at];
    }
    for (const Ticks time : page.times) noted_until_ = std::max(noted_until_, time);
    fresh = flattened(fresh, 1000);
    if (!fresh.empty()) transcript_ += fmt::format("{:8.2f}s < {}\n", seconds, fresh);
    if (!typed.empty()) transcript_ += fmt::format("{:8.2f}s > {}\n", seconds, typed);
}

}  // namespace arbitro::zx
