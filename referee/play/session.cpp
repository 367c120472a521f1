#include "referee/play/session.hpp"

#include <deque>

#include "bots/solver/advice.hpp"
#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/play/phrases.hpp"
#include "referee/play/screen.hpp"
#include "referee/play/typed.hpp"
#include "referee/seats/interruption.hpp"

namespace arbitro::play {
namespace {

/// Thrown by `quit`, and at the end of input.
struct PersonLeft : std::exception {};

class Session {
public:
    Session(const Settings& settings, Opponent& opponent, Terminal& terminal)
        : settings_(settings),
          language_(settings.language),
          variant_(settings.rules.variant),
          opponent_(opponent),
          terminal_(terminal),
          space_(variant_),
          race_(space_, settings.rules.max_guesses, settings.first),
          style_{language_, terminal.colour(), settings.remaining},
          screen_(terminal, race_, style_,
                  !settings.plain && terminal.interactive() && terminal.columns() >= board_columns),
          secret_(settings.secret) {}

    std::optional<Fault> run() {
        fault_ = opponent_.open();
        if (fault_) {
            announce_result();
            return fault_;
        }
        try {
            open();
            while (!fault_ && !race_.game().settled()) race_.turn() == person ? take_guess() : answer_guess();
        } catch (const PersonLeft&) {
            left_ = true;
        } catch (const Interrupted&) {
            terminal_.write("\n");
            reveal();
            throw;
        }
        opponent_.finish(race_);
        screen_.draw();
        announce_result();
        reveal();
        review();
        return fault_;
    }

private:
    void open() {
        screen_.pin(language_(phrases::title, printable(settings_.opponent_name), codes_of(variant_, language_)),
                    Ink::bold);
        screen_.pin(language_(phrases::commitment) + ' ' + sha256(salt_ + ':' + opponent_.secret().text()), Ink::dim);
        screen_.pin(language_(phrases::legend), Ink::dim);
        if (settings_.manual) screen_.note(language_(phrases::keep_secret));
        while (!settings_.manual && !secret_) {
            secret_ = ask_secret();
            if (!secret_) screen_.note(language_(phrases::nothing_to_undo));
        }
        screen_.show_remaining();
    }

    // Turns. Each of these returns with the turn taken, or with the race gone back.

    void take_guess() {
        std::optional<Code> guess;
        if (standing_.empty()) {
            if (race_.game().last_chance()) screen_.note(language_(phrases::your_last_chance), Ink::yellow);
            guess = ask_guess();
        } else {
            guess = standing_.front();
            standing_.pop_front();
        }
        guess ? add(person, {*guess, score(opponent_.secret(), *guess)}) : undo();
    }

    void answer_guess() {
        if (race_.game().last_chance()) screen_.note(language_(phrases::its_last_chance), Ink::yellow);
        const std::optional<Code> guess = computers_guess();
        if (!guess) return;
        const std::optional<Clue> clue = secret_ ? score(*secret_, *guess) : ask_clue(*guess);
        if (!clue) return undo();
        add(computer, {*guess, *clue});
        while (race_.remaining(computer).back() == 0) mend_clues();
    }

    std::optional<Code> computers_guess() {
        screen_.show_thinking();
        const bool replaced_before = opponent_.replaced();
        const Answer<std::optional<Code>> answer = opponent_.guess(race_);
        if (opponent_.replaced() && !replaced_before) {
            screen_.note(language_(phrases::stand_in, printable(settings_.opponent_name)), Ink::yellow);
        }
        if (const Fault* fault = std::get_if<Fault>(&answer)) {
            fault_ = *fault;
            return std::nullopt;
        }
        const auto guess = std::get<std::optional<Code>>(answer);
        if (!guess) {
            race_.waive_last_chance();
            screen_.note(language_(phrases::waived));
        }
        return guess;
    }

    void add(Player player, const Turn& turn) {
        race_.add(turn);
        screen_.show_guess(player);
    }

    // Going back.

    void undo() {
        const bool typed_a_clue_last = settings_.manual && (race_.turn() == person || !standing_.empty());
        const std::vector<Turn>& turns = race_.guesses(typed_a_clue_last ? computer : person);
        if (turns.empty()) return screen_.note(language_(phrases::nothing_to_undo));
        if (typed_a_clue_last) return undo_clue();
        screen_.note(language_(phrases::guess_undone, turns.back().guess.view()));
        race_.rewind(person, turns.size() - 1);
        ++guesses_undone_;
        screen_.show_remaining();
    }

    void undo_clue() {
        const std::vector<Turn>& turns = race_.guesses(computer);
        screen_.note(language_(phrases::clue_undone, turns.back().clue.text(), turns.back().guess.view()));
        rewind_to_clue(turns.size() - 1);
        screen_.show_remaining();
    }

    /// The person has seen the clues for their later guesses, so those are neither lost nor open to change.
    void rewind_to_clue(std::size_t index) {
        std::vector<Turn> made = race_.guesses(person);
        race_.rewind(computer, index);
        for (; made.size() > race_.guesses(person).size(); made.pop_back()) standing_.push_front(made.back().guess);
    }

    /// No code fits. The secret serves to find the wrong clue, and is not kept.
    void mend_clues() {
        screen_.note(language_(phrases::contradiction), Ink::red);
        const std::optional<Code> secret = ask_secret();
        if (!secret) return undo_clue();

        const std::vector<Turn> turns = race_.guesses(computer);
        BoardMarks marks;
        for (std::size_t index = 0; index < turns.size(); ++index) {
            const auto& [guess, given] = turns[index];
            const Clue truth = score(*secret, guess);
            if (given == truth) continue;
            marks.wrong.push_back(index);
            screen_.note(language_(phrases::wrong_clue, index + 1, given.text(), guess.view(), truth.text()), Ink::red);
        }
        const std::size_t first = marks.wrong.at(0);
        const Turn mended{turns[first].guess, score(*secret, turns[first].guess)};
        if (!confirm_correction(mended, marks)) return;
        screen_.note(language_(first + 1 == turns.size() ? phrases::corrected : phrases::corrected_earlier));
        rewind_to_clue(first);
        add(computer, mended);
    }

    // Questions. Each asks until it has a valid answer, and gives nothing for `undo`.

    /// Deals with the other commands itself.
    template <typename Ask>
    std::optional<std::string> answer_to(Ask ask) {
        while (true) {
            std::optional<std::string> line = ask();
            const std::optional<Keyword> keyword = line ? keyword_in(*line) : Keyword::quit;
            if (keyword == Keyword::quit) throw PersonLeft();
            if (keyword == Keyword::undo) return std::nullopt;
            if (keyword == Keyword::help) {
                show_help();
            } else if (keyword == Keyword::hint) {
                ++hints_;
                screen_.show_thinking();
                screen_.note(language_(phrases::hint, solver::Adviser(space_).hint(race_.guesses(person)).view()),
                             Ink::green);
            } else {
                return line;
            }
        }
    }

    void show_help() {
        const std::string text = language_(phrases::help) + '\n';
        for (std::size_t at = 0, end = 0; (end = text.find('\n', at)) != std::string::npos; at = end + 1) {
            screen_.note(text.substr(at, end - at));
        }
    }

    void complain(std::string text) { screen_.note(std::move(text), Ink::red); }

    std::optional<Code> ask_secret() {
        while (const auto line = answer_to([&] { return screen_.ask_unseen(language_(phrases::ask_secret)); })) {
            const std::string digits = without_blanks(*line);
            const std::string flaw = why_not_a_code(digits, variant_, language_, true);
            if (flaw.empty()) return Code::parse(digits);
            complain(language_(phrases::bad_secret, flaw, codes_of(variant_, language_)));
        }
        return std::nullopt;
    }

    std::optional<Code> ask_guess() {
        const std::string question = language_(phrases::ask_guess, race_.game().round());
        while (const auto line = answer_to([&] { return screen_.ask(question); })) {
            if (line->empty()) continue;
            const std::string digits = without_blanks(*line);
            const std::string flaw = why_not_a_code(digits, variant_, language_);
            if (flaw.empty()) return Code::parse(digits);
            complain(language_(phrases::bad_guess, quote(*line, 24), flaw, codes_of(variant_, language_)));
        }
        return std::nullopt;
    }

    std::optional<Clue> ask_clue(const Code& guess) {
        const std::string question = language_(phrases::ask_clue, guess.view());
        while (const auto line = answer_to([&] { return screen_.ask(question, {.unanswered = guess}); })) {
            if (line->empty()) continue;
            const std::optional<Clue> clue = parse_clue(*line);
            if (!clue) {
                complain(language_(phrases::bad_clue, quote(*line, 24)));
            } else if (clue->heridos + clue->muertos > variant_.length()) {
                complain(language_(phrases::clue_too_large, variant_.length()));
            } else if (solver::Fitting(space_, std::array{Turn{guess, *clue}}).empty()) {
                complain(language_(phrases::impossible_clue, clue->text(), guess.view()));
            } else {
                return clue;
            }
        }
        return std::nullopt;
    }

    bool confirm_correction(const Turn& mended, const BoardMarks& marks) {
        const std::string question = language_(phrases::ask_correction, mended.guess.view(), mended.clue.text());
        while (const auto line = answer_to([&] { return screen_.ask(question, marks); })) {
            if (line->empty() || parse_clue(*line) == mended.clue) return true;
            complain(language_(phrases::still_wrong, mended.clue.text()));
        }
        return false;
    }

    // The end.

    void review() {
        if (race_.guesses(person).empty()) return;
        terminal_.write("\n");
        terminal_.say(language_(phrases::review));
        terminal_.write(review_text(race_, style_));
        if (hints_ + guesses_undone_ > 0) terminal_.say(language_(phrases::aids, hints_, guesses_undone_));
    }

    void announce_result() {
        if (fault_) return terminal_.say(language_(phrases::forfeit, name_of(fault_->kind), fault_->detail), Ink::red);
        if (left_) return terminal_.say(language_(phrases::abandoned), Ink::bold);
        const Ending ending = ending_for(race_.side_of(person), race_.game().outcome());
        if (ending == Ending::win) return terminal_.say(language_(phrases::you_win), Ink::green);
        terminal_.say(language_(ending == Ending::loss ? phrases::you_lose : phrases::tie), Ink::bold);
    }

    void reveal() {
        terminal_.say(language_(phrases::its_secret, opponent_.secret().view(), salt_));
        terminal_.say(language_(phrases::check_hash, salt_, opponent_.secret().view()), Ink::dim);
    }

    const Settings& settings_;
    const Language& language_;
    const Variant& variant_;
    Opponent& opponent_;
    Terminal& terminal_;
    const solver::Space space_;
    Race race_;
    const BoardStyle style_;
    Screen screen_;
    const std::string salt_ = random_seed();
    std::optional<Code> secret_;  ///< The person's, unless they give the clues.
    std::deque<Code> standing_;   ///< The person's guesses from after a corrected clue, waiting for their turns.
    std::optional<Fault> fault_;
    bool left_ = false;
    int hints_ = 0;
    int guesses_undone_ = 0;
};

}  // namespace

std::optional<Fault> play_session(const Settings& settings, Opponent& opponent, Terminal& terminal) {
    return Session(settings, opponent, terminal).run();
}

}  // namespace arbitro::play
