#include "referee/tools/play/session.hpp"

#include <deque>

#include "base/context.hpp"
#include "bots/solver/advice.hpp"
#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/seats/relay.hpp"
#include "referee/seats/typed.hpp"
#include "referee/tools/play/opponent.hpp"
#include "referee/tools/play/phrases.hpp"
#include "referee/tools/play/screen.hpp"

namespace arbitro::play {
namespace {

/// Thrown by `quit`, and at the end of input.
struct PersonLeft : std::exception {};

/// The race has been taken back, so the relay starts again and catches up with it.
struct WentBack : std::exception {};

/// The person's seat, and all that they are shown.
class Session final : private OwnSeat {
public:
    Session(const Settings& settings, std::function<std::unique_ptr<Seat>()> new_seat, Console& console)
        : settings_(settings),
          language_(settings.language),
          variant_(settings.rules.variant),
          console_(console),
          space_(variant_),
          opponent_(space_, std::move(new_seat), settings.bot_seed),
          race_(space_, settings.rules.max_guesses, settings.first),
          style_{language_, console.traits().colour, settings.remaining},
          screen_(console, race_, style_,
                  !settings.plain && console.traits().interactive && console.traits().columns >= board_columns),
          secret_(settings.secret) {}

    std::optional<Fault> run() {
        if (const Answer<Code> opening = opponent_.opening(); std::holds_alternative<Fault>(opening)) {
            fault_ = std::get<Fault>(opening);
            announce_result();
            return fault_;
        }
        try {
            open();
            while (!play_from_start()) {
            }
        } catch (const PersonLeft&) {
            left_ = true;
            opponent_.end_game({}, Ending::cut_short);
        } catch (const Interrupted&) {
            console_.write("\n");
            reveal();
            throw;
        }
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

    // Turns. Those that the race has already are repeated in silence.

    /// False if the person went back.
    bool play_from_start() try {
        reached_ = {};
        std::array<Seat*, 2> seats{this, this};
        seats[race_.side_of(computer)] = &opponent_;
        Relay relay(settings_.rules, {}, seats, {});
        relay.play([&] {
            const bool caught_up = reached_[person] == race_.guesses(person).size() &&
                                   reached_[computer] == race_.guesses(computer).size();
            if (!caught_up || race_.turn() == person) return true;
            if (race_.game().last_chance()) screen_.note(language_(phrases::its_last_chance), Ink::yellow);
            screen_.show_thinking();
            return true;
        });
        if (relay.last_chance_waived()) {
            race_.waive_last_chance();
            screen_.note(language_(phrases::waived));
        }
        fault_ = relay.end().faults[race_.side_of(computer)];
        return true;
    } catch (const WentBack&) {
        return false;
    }

    Answer<std::optional<Code>> guess(bool last_chance) override {
        if (const std::size_t index = reached_[person]++; index < race_.guesses(person).size())
            return race_.guesses(person)[index].guess;
        std::optional<Code> guess;
        if (standing_.empty()) {
            if (last_chance) screen_.note(language_(phrases::your_last_chance), Ink::yellow);
            guess = ask_guess();
        } else {
            guess = standing_.front();
            standing_.pop_front();
        }
        if (!guess) undo(), throw WentBack();
        add(person, {*guess, score(opponent_.secret(), *guess)});
        return guess;
    }

    Clue clue_for(const Code& guess) override {
        if (const std::size_t index = reached_[computer]++; index < race_.guesses(computer).size())
            return race_.guesses(computer)[index].clue;
        if (opponent_.replaced() && !std::exchange(told_of_stand_in_, true)) {
            screen_.note(language_(phrases::stand_in, printable(settings_.opponent_name)), Ink::yellow);
        }
        const std::optional<Clue> clue = secret_ ? score(*secret_, guess) : ask_clue(guess);
        if (!clue) undo(), throw WentBack();
        add(computer, {guess, *clue});
        if (race_.remaining(computer).back() > 0) return *clue;
        while (race_.remaining(computer).back() == 0) mend_clues();
        throw WentBack();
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
        console_.write("\n");
        console_.say(language_(phrases::review), Ink::plain);
        console_.write(review_text(race_, style_));
        if (hints_ + guesses_undone_ > 0) console_.say(language_(phrases::aids, hints_, guesses_undone_), Ink::plain);
    }

    void announce_result() {
        if (fault_) return console_.say(language_(phrases::forfeit, name_of(fault_->kind), fault_->detail), Ink::red);
        if (left_) return console_.say(language_(phrases::abandoned), Ink::bold);
        const Ending ending = ending_for(race_.side_of(person), race_.game().outcome());
        if (ending == Ending::win) return console_.say(language_(phrases::you_win), Ink::green);
        console_.say(language_(ending == Ending::loss ? phrases::you_lose : phrases::tie), Ink::bold);
    }

    void reveal() {
        console_.say(language_(phrases::its_secret, opponent_.secret().view(), salt_), Ink::plain);
        console_.say(language_(phrases::check_hash, salt_, opponent_.secret().view()), Ink::dim);
    }

    const Settings& settings_;
    const Language& language_;
    const Variant& variant_;
    Console& console_;
    const solver::Space space_;
    Opponent opponent_;
    Race race_;
    std::array<std::size_t, 2> reached_{};  ///< Each player's guesses so far in the relay's game.
    const BoardStyle style_;
    Screen screen_;
    const std::string salt_ = random_seed();
    std::optional<Code> secret_;  ///< The person's, unless they give the clues.
    std::deque<Code> standing_;   ///< The person's guesses from after a corrected clue, waiting for their turns.
    std::optional<Fault> fault_;
    bool left_ = false;
    bool told_of_stand_in_ = false;
    int hints_ = 0;
    int guesses_undone_ = 0;
};

}  // namespace

std::optional<Fault> play_session(const Settings& settings, std::function<std::unique_ptr<Seat>()> new_seat,
                                  Console& console) {
    return Session(settings, std::move(new_seat), console).run();
}

}  // namespace arbitro::play
