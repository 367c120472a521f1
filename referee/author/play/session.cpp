#include "referee/author/play/session.hpp"

#include <deque>

#include "base/context.hpp"
#include "brackets/seeds.hpp"
#include "protocol/random.hpp"
#include "protocol/text.hpp"
#include "referee/author/play/opponent.hpp"
#include "referee/author/play/phrases.hpp"
#include "referee/author/play/questions.hpp"
#include "referee/seats/relay.hpp"
#include "referee/seats/typed.hpp"

namespace arbitro::play {
namespace {

/// The race has been taken back, so the relay starts again and catches up with it.
struct WentBack : std::exception {};

/// The person's seat, and all that they are shown.
class Session final : private OwnSeat {
public:
    Session(const Settings& settings, const Fixture& fixture, Console& console)
        : settings_(settings),
          fixture_(fixture),
          language_(settings.language),
          console_(console),
          race_(fixture.space, settings.rules.max_guesses, settings.first),
          opponent_(fixture.space, fixture.new_seat, seed_of(computer)),
          style_{language_, console.traits().colour, settings.remaining, settings.solo},
          screen_(console, race_, style_,
                  !settings.plain && console.traits().interactive && console.traits().columns >= board_columns),
          ask_(screen_, race_, style_),
          secret_(settings.secret) {}

    Played run() {
        if (const Answer<Code> opening = opponent_.opening(); std::holds_alternative<Fault>(opening)) {
            played_ = {.ending = Ending::win, .fault = std::get<Fault>(opening)};
            announce_result();
            return played_;
        }
        try {
            open();
            settings_.solo ? play_solo() : play_race();
        } catch (const PersonLeft&) {
            played_.left = true;
            if (!played_.ending) opponent_.end_game({}, Ending::cut_short);
        } catch (const Interrupted&) {
            console_.write("\n");
            reveal();
            throw;
        }
        played_.guesses = static_cast<int>(race_.guesses(person).size());
        screen_.draw({.over = true});
        announce_result();
        reveal();
        review();
        return played_;
    }

private:
    std::uint64_t seed_of(Player player) const {
        return Seeds(settings_.seed).for_bot("play", {.game = fixture_.number}, race_.side_of(player));
    }

    void open() {
        const std::string codes = codes_of(race_.variant(), language_);
        screen_.pin(settings_.solo ? language_(phrases::solo_title, codes)
                                   : language_(phrases::title, printable(settings_.opponent_name), codes),
                    Ink::bold);
        if (!fixture_.score.empty()) screen_.pin(fixture_.score);
        screen_.pin(language_(phrases::commitment) + ' ' + sha256(salt_ + ':' + opponent_.secret().text()), Ink::dim);
        screen_.pin(language_(phrases::legend), Ink::dim);
        if (settings_.manual()) screen_.note(language_(phrases::keep_secret));
        if (settings_.secret_from == SecretFrom::chance) secret_ = draw_secret();
        while (settings_.secret_from == SecretFrom::asking && !secret_) {
            const bool keyboard = console_.traits().keyboard;
            if (keyboard) screen_.note(language_(phrases::enter_draws));
            secret_ = ask_.secret([this] { return draw_secret(); }, keyboard);
            if (!secret_) screen_.note(language_(phrases::nothing_to_undo));
        }
        screen_.show_remaining();
    }

    Code draw_secret() {
        const Code secret = race_.variant().code_at(Random(seed_of(person)).below(race_.space().size()));
        screen_.pin(language_(phrases::your_secret, secret.view()));
        return secret;
    }

    void play_race() {
        while (!play_from_start()) {
        }
        played_.ending = played_.fault ? Ending::win : ending_for(race_.side_of(person), race_.game().outcome());
        if (played_.fault || race_.found() || !settings_.most_games) return;
        screen_.note(language_(played_.ending == Ending::loss ? phrases::you_lose : phrases::tie), Ink::bold);
        guess_alone(phrases::may_finish);
    }

    void play_solo() {
        guess_alone(phrases::may_give_up);
        played_.ending = race_.found() ? Ending::win : Ending::loss;
    }

    /// Until the person hits or gives up. What was guessed in a race stands.
    void guess_alone(const Phrase& way_out) try {
        race_.go_on_alone();
        const std::size_t raced = race_.guesses(person).size();
        screen_.remind(language_(way_out));
        while (!race_.found()) {
            if (const std::optional<Code> guess = ask_.guess(/*may_give_up=*/true)) {
                add(person, {*guess, score(opponent_.secret(), *guess)});
            } else if (race_.guesses(person).size() > raced) {
                undo_guess();
            } else {
                screen_.note(language_(phrases::nothing_to_undo));
            }
        }
    } catch (const PersonGaveUp&) {  // NOLINT(bugprone-empty-catch): the secret is shown next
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
        played_.fault = relay.end().faults[race_.side_of(computer)];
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
            guess = ask_.guess();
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
        const std::optional<Clue> clue = secret_ ? score(*secret_, guess) : ask_.clue(guess);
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
        const bool typed_a_clue_last = settings_.manual() && (race_.turn() == person || !standing_.empty());
        const std::vector<Turn>& turns = race_.guesses(typed_a_clue_last ? computer : person);
        if (turns.empty()) return screen_.note(language_(phrases::nothing_to_undo));
        typed_a_clue_last ? undo_clue() : undo_guess();
    }

    void undo_guess() {
        const std::vector<Turn>& turns = race_.guesses(person);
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
        const std::optional<Code> secret = ask_.secret();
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
        if (!ask_.confirm_correction(mended, marks)) return;
        screen_.note(language_(first + 1 == turns.size() ? phrases::corrected : phrases::corrected_earlier));
        rewind_to_clue(first);
        add(computer, mended);
    }

    // The end.

    void review() {
        if (race_.guesses(person).empty()) return;
        console_.write("\n");
        console_.say(language_(phrases::review), Ink::plain);
        console_.write(review_text(race_, style_));
        if (ask_.hints() + guesses_undone_ > 0)
            console_.say(language_(phrases::aids, ask_.hints(), guesses_undone_), Ink::plain);
    }

    void announce_result() {
        if (const std::optional<Fault>& fault = played_.fault) return console_.say(forfeit_text(*fault), Ink::red);
        if (!played_.ending) return console_.say(language_(phrases::abandoned), Ink::bold);
        if (!settings_.solo) {
            const Ending ending = *played_.ending;
            if (ending == Ending::win) return console_.say(language_(phrases::you_win), Ink::green);
            console_.say(language_(ending == Ending::loss ? phrases::you_lose : phrases::tie), Ink::bold);
        }
        if (race_.alone() && race_.found()) console_.say(language_(phrases::found, played_.guesses), Ink::green);
    }

    std::string forfeit_text(const Fault& fault) const {
        if (language_.is_spanish())
            return language_(phrases::forfeit, phrases::faults_in_spanish.at(static_cast<std::size_t>(fault.kind)));
        return language_(phrases::forfeit, fmt::format("({}): {}", name_of(fault.kind), fault.detail));
    }

    void reveal() {
        console_.say(language_(phrases::its_secret, opponent_.secret().view(), salt_), Ink::plain);
        console_.say(language_(phrases::check_hash, salt_, opponent_.secret().view()), Ink::dim);
    }

    const Settings& settings_;
    const Fixture& fixture_;
    const Language& language_;
    Console& console_;
    Race race_;
    Opponent opponent_;
    std::array<std::size_t, 2> reached_{};  ///< Each player's guesses so far in the relay's game.
    const BoardStyle style_;
    Screen screen_;
    Questions ask_;
    const std::string salt_ = random_seed();
    std::optional<Code> secret_;  ///< The person's, unless they give the clues.
    std::deque<Code> standing_;   ///< The person's guesses from after a corrected clue, waiting for their turns.
    Played played_;
    bool told_of_stand_in_ = false;
    int guesses_undone_ = 0;
};

}  // namespace

Played play_session(const Settings& settings, const Fixture& fixture, Console& console) {
    return Session(settings, fixture, console).run();
}

}  // namespace arbitro::play
