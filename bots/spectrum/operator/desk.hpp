#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bots/spectrum/emulator/spectrum.hpp"

namespace arbitro::zx {

/// How a spell of running ended.
enum class Pause { waiting, stopped, late };

/// How something is typed.
struct Manner {
    bool small_letters = false;
    bool enter = false;       ///< ENTER follows, even outside INPUT.
    bool one_by_one = false;  ///< Each character is asked for by itself.

    friend bool operator==(const Manner&, const Manner&) = default;
};

/// What is typed at a wait: the move's next entry, or an aside, which is no part of the game.
struct Step {
    std::optional<std::string> aside;  ///< Its keys; none for a bare ENTER.
    Manner manner;
    std::string cue;  ///< An aside is typed only where the program waits with these words.

    friend bool operator==(const Step&, const Step&) = default;
};

/// The operator's place at a Spectrum: the keyboard, a stopwatch, and notes of what passed.
class Desk {
public:
    /// A moment to go back to. Whatever is tried in between leaves no trace.
    struct Mark;

    explicit Desk(Spectrum& spectrum) : spectrum_(&spectrum) {}

    const Spectrum& spectrum() const { return *spectrum_; }
    std::string page() const { return spectrum_->page().text; }
    Mark mark() const;
    void back_to(const Mark& mark);

    /// Starts the stopwatch and new notes.
    void begin(Ticks limit, std::vector<Step> steps = {});
    Ticks started_at() const { return started_at_; }
    Ticks deadline() const { return deadline_; }

    Pause await();
    /// As await(), but a short look at the keyboard is no wait.
    Pause await_steadily();
    /// As await(), for a while past the deadline.
    Pause overtime();
    void run_a_frame() { spectrum_->step(); }

    /// Types the entries by the steps that begin() was given. False if the program would not take them all.
    bool type_all(const std::vector<std::string>& entries);
    /// Types those asides that come before the next entry, and returns that entry's step if there is one.
    std::optional<Step> reach_entry();
    /// Types one of the asides that are left, if this is its cue.
    bool take_cue();

    /// Turns the page first. False if the program does not wait for all of it.
    bool type_entry(const std::string& entry, Manner manner);
    bool type_aside(const std::string& keys, Manner manner);
    void press(char key);

    /// Tells the question that the program waits at from its others. Empty if nothing does.
    std::string question() const;
    /// Tries the entry, again and again: is the program back at this question each time?
    bool refuses(const std::string& entry, Manner manner);

    /// Since begin(): the entry that a numeric INPUT could not take.
    const std::optional<std::string>& not_a_number() const { return not_a_number_; }
    bool left_an_input_empty() const { return left_an_input_empty_; }
    /// Every page that has been shown since begin().
    std::string shown() const { return earlier_pages_ + page(); }
    std::string take_transcript();

private:
    bool type_line(const std::string& line, Manner manner);
    bool type_keys(const std::string& keys, Manner manner);
    bool any_key_would_do(char key);
    void note(std::string_view typed);

    Spectrum* spectrum_;
    Ticks noted_until_ = Ticks::min();

    // Since begin():
    Ticks started_at_{};
    Ticks deadline_{};
    std::vector<Step> steps_left_;
    std::optional<std::string> not_a_number_;
    bool left_an_input_empty_ = false;
    std::string earlier_pages_;
    std::string transcript_;
};

struct Desk::Mark {
    Desk desk;
    Spectrum::Snapshot machine;
};

/// The words and numbers that a page has gained.
std::vector<std::string> news_in(std::string_view page, std::string_view before);

}  // namespace arbitro::zx
