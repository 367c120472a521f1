#include "referee/author/play/questions.hpp"

#include <strings.h>

#include "bots/solver/advice.hpp"
#include "protocol/text.hpp"
#include "referee/author/play/phrases.hpp"
#include "referee/seats/typed.hpp"

namespace arbitro::play {

bool asks_for_chance(std::string_view word) {
    const std::string typed(word);
    return ::strcasecmp(typed.c_str(), "random") == 0 || ::strcasecmp(typed.c_str(), "azar") == 0;
}

std::optional<std::string> Questions::answer_to(const std::function<std::optional<std::string>()>& ask) {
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
            screen_.note(language_(phrases::hint, solver::Adviser(race_.space()).hint(race_.guesses(person)).view()),
                         Ink::green);
        } else {
            return line;
        }
    }
}

void Questions::show_help() {
    const std::string text = language_(solo_ ? phrases::solo_rules : phrases::rules) + language_(phrases::words);
    for (std::size_t at = 0, end = 0; (end = text.find('\n', at)) != std::string::npos; at = end + 1) {
        screen_.note(text.substr(at, end - at));
    }
}

std::optional<Code> Questions::secret(const std::function<Code()>& draw, bool enter_draws) {
    while (const auto line = answer_to([&] { return screen_.ask_unseen(language_(phrases::ask_secret)); })) {
        if (draw && (line->empty() ? enter_draws : asks_for_chance(*line))) return draw();
        const std::string digits = without_blanks(*line);
        const std::string flaw = why_not_a_code(digits, race_.variant(), language_, true);
        if (flaw.empty()) return Code::parse(digits);
        complain(language_(phrases::bad_secret, flaw, codes_of(race_.variant(), language_)));
    }
    return std::nullopt;
}

std::optional<Code> Questions::guess(bool may_give_up) {
    const std::string question = language_(phrases::ask_guess, race_.guesses(person).size() + 1);
    int enters = 0;
    while (const auto line = answer_to([&] { return screen_.ask(question); })) {
        enters = line->empty() ? enters + 1 : 0;
        // A solo game is still to be won, so one stray Enter must not end it.
        if (may_give_up && enters == (solo_ ? 2 : 1)) throw PersonGaveUp();
        if (line->empty()) continue;
        const std::string digits = without_blanks(*line);
        const std::string flaw = why_not_a_code(digits, race_.variant(), language_);
        if (flaw.empty()) return Code::parse(digits);
        complain(language_(phrases::bad_guess, quote(*line, 24), flaw, codes_of(race_.variant(), language_)));
    }
    return std::nullopt;
}

std::optional<Clue> Questions::clue(const Code& guess) {
    const std::string question = language_(phrases::ask_clue, guess.view());
    while (const auto line = answer_to([&] { return screen_.ask(question, {.unanswered = guess}); })) {
        if (line->empty()) continue;
        const std::optional<Clue> clue = parse_clue(*line);
        if (!clue) {
            complain(language_(phrases::bad_clue, quote(*line, 24)));
        } else if (clue->heridos + clue->muertos > race_.variant().length()) {
            complain(language_(phrases::clue_too_large, race_.variant().length()));
        } else if (solver::Fitting(race_.space(), std::array{Turn{guess, *clue}}).empty()) {
            complain(language_(phrases::impossible_clue, clue->text(), guess.view()));
        } else {
            return clue;
        }
    }
    return std::nullopt;
}

bool Questions::confirm_correction(const Turn& mended, const BoardMarks& marks) {
    const std::string question = language_(phrases::ask_correction, mended.guess.view(), mended.clue.text());
    while (const auto line = answer_to([&] { return screen_.ask(question, marks); })) {
        if (line->empty() || parse_clue(*line) == mended.clue) return true;
        complain(language_(phrases::still_wrong, mended.clue.text()));
    }
    return false;
}

}  // namespace arbitro::play
