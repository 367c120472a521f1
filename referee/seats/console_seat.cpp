#include "referee/seats/console_seat.hpp"

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "referee/seats/faults.hpp"
#include "referee/seats/operator_phrases.hpp"
#include "referee/seats/transcript.hpp"
#include "referee/seats/typed.hpp"

namespace arbitro {
namespace {

namespace said = operator_phrases;

class ConsoleSeat final : public Seat {
public:
    explicit ConsoleSeat(const SeatSettings& settings)
        : rules_(settings.rules),
          name_(printable(settings.name)),
          clock_(settings.launcher.clock()),
          console_(settings.launcher.context().observer.open_console(settings.launcher.context().stop)) {}

    void begin_game(std::uint64_t /*seed*/) override { transcript_.begin(clock_.now()); }

    Answer<Code> opening() override {
        console_->write("\n");
        console_->say(language_(said::new_game, name_), Ink::bold);
        console_->say(language_(said::limits, codes_of(rules_.variant, language_), duration_text(rules_.move_time)),
                      Ink::dim);
        while (true) {
            Answer<Code> secret = obtain<Code>(Due::secret, language_(said::ask_secret),
                                               [&](const std::string& line) { return judge_code(Due::secret, line); });
            if (std::holds_alternative<Fault>(secret)) return secret;
            secret_ = std::get<Code>(secret);
            // A slip that nobody can see would make every true clue look wrong.
            if (!console_->traits().keyboard ||
                Code::parse(without_blanks(entry(language_(said::ask_secret_again), true))) == secret_) {
                return secret_;
            }
            tell(language_(said::secrets_differ), Ink::red);
        }
    }

    void prompt(const Prompt& prompt) override {
        if (prompt.side) tell(language_(said::type_side, *prompt.side == starter ? 'S' : 'N'), Ink::green);
        if (prompt.clue) tell(language_(said::type_clue, prompt.clue->text(), its_guess_.view()), Ink::green);
        if (prompt.guess) tell(language_(said::type_guess, prompt.guess->view()), Ink::green);
        other_guess_ = prompt.guess.value_or(Code());
        move_start_ = clock_.now();
        std::string lines;
        prompt.print(lines);
        transcript_.add(move_start_, Transcript::Way::to_bot, lines);
    }

    Answer<Clue> clue() override {
        return obtain<Clue>(Due::clue, language_(said::ask_clue, other_guess_.view()),
                            [&](const std::string& line) { return judge_clue(line); });
    }

    Answer<std::optional<Code>> guess(bool last_chance) override {
        using Guess = std::optional<Code>;
        if (last_chance) tell(language_(said::last_chance), Ink::yellow);
        return obtain<Guess>(Due::guess, language_(said::ask_guess), [&](const std::string& line) -> Judged<Guess> {
            if (last_chance && keyword_in(line) == Keyword::none) {
                return confirmed(language_(said::confirm_waiver)) ? Judged<Guess>(Guess()) : std::nullopt;
            }
            const Judged<Code> code = judge_code(Due::guess, line);
            if (!code) return std::nullopt;
            if (const Fault* fault = std::get_if<Fault>(&*code)) return *fault;
            its_guess_ = std::get<Code>(*code);
            return Guess(its_guess_);
        });
    }

    Duration move_time() const override { return clock_.now() - move_start_; }

    bool is_timed() const override { return false; }

    void end_game(const Prompt& rest, Ending ending) override {
        prompt(rest);
        tell(language_(ending == Ending::win    ? said::won
                       : ending == Ending::loss ? said::lost
                       : ending == Ending::tie  ? said::tied
                                                : said::cut_short),
             Ink::bold);
    }

    std::string transcript() const override { return transcript_.text(); }

private:
    /// Nothing if the entry was a slip of the operator's, and is to be asked for again.
    template <typename Message>
    using Judged = std::optional<Answer<Message>>;

    template <typename Message, typename Judge>
    Answer<Message> obtain(Due due, const std::string& question, Judge judge) {
        while (true) {
            const std::string line = entry(question, due == Due::secret);
            const std::optional<Fault> declared = declared_fault(due, line);
            Judged<Message> answer;
            if (!declared) {
                answer = judge(line);
            } else if (fault_confirmed(*declared, said::confirm_declared)) {
                answer = *declared;
            }
            if (!answer) continue;
            transcript_.add(clock_.now(), Transcript::Way::from_bot, line + '\n');
            return *answer;
        }
    }

    std::optional<Fault> declared_fault(Due due, std::string_view line) const {
        if (rules_.variant.flaw_in(line).empty()) return std::nullopt;  // ERROR may be a code.
        const std::optional<Keyword> keyword = keyword_in(line);
        if (keyword == Keyword::crash) {
            return faults::gone(FaultKind::crash, due, "its operator declared that it stopped");
        }
        if (keyword != Keyword::timeout) return std::nullopt;
        const Milliseconds limit = due == Due::secret ? rules_.start_limit() : rules_.move_time;
        return faults::gone(FaultKind::timeout, due, "its operator declared that it took over " + duration_text(limit));
    }

    Judged<Code> judge_code(Due due, const std::string& line) {
        const bool secret = due == Due::secret;
        const std::string digits = without_blanks(secret ? parse_secret(line, true).value_or(line) : line);
        const std::string flaw = why_not_a_code(digits, rules_.variant, language_, secret);
        if (flaw.empty()) return *Code::parse(digits);
        return if_confirmed<Code>(
            secret ? language_(said::not_a_secret, flaw) : language_(said::not_a_guess, quote(line, 24), flaw),
            parse_digits(digits, rules_.variant.has_letters()) ? faults::illegal_code(due, digits, rules_.variant)
                                                               : faults::unreadable(due, line));
    }

    // The true clue is never shown: the operator may be the program's author.
    Judged<Clue> judge_clue(const std::string& line) {
        const std::optional<Clue> clue = parse_clue(line);
        if (!clue)
            return if_confirmed<Clue>(language_(said::not_a_clue, quote(line, 24)),
                                      faults::unreadable(Due::clue, line));
        const Clue truth = score(secret_, other_guess_);
        if (*clue == truth) return truth;
        return if_confirmed<Clue>(language_(said::untrue_clue, clue->text(), other_guess_.view()),
                                  faults::wrong_clue(other_guess_, *clue, truth));
    }

    template <typename Message>
    Judged<Message> if_confirmed(const std::string& explanation, const Fault& fault) {
        tell(explanation, Ink::red);
        if (fault_confirmed(fault, said::confirm_shown)) return fault;
        return std::nullopt;
    }

    bool fault_confirmed(const Fault& fault, const Phrase& question) {
        tell(language_(said::a_fault, name_of(fault.kind)), Ink::red);
        return confirmed(language_(question));
    }

    bool confirmed(const std::string& question) {
        while (true) {
            const std::optional<Keyword> keyword = keyword_in(entry(question, false));
            if (keyword == Keyword::yes || keyword == Keyword::no) return keyword == Keyword::yes;
        }
    }

    /// The next line that is neither empty nor `help`.
    std::string entry(const std::string& question, bool unseen) {
        while (true) {
            const std::optional<std::string> line =
                unseen ? console_->ask_unseen(labelled(question)) : console_->ask(labelled(question));
            if (!line) stop("the input ended while the console waited for");
            const std::optional<Keyword> keyword = keyword_in(*line);
            if (keyword == Keyword::quit) stop("the operator stopped play for");
            if (keyword == Keyword::help) {
                tell(language_(said::help));
            } else if (!line->empty()) {
                return *line;
            }
        }
    }

    [[noreturn]] void stop(std::string_view why) const {
        throw MachineError(
            fmt::format("{} {}; the game does not count, and starts again with new secrets", why, name_));
    }

    /// Two consoles may meet, and share the terminal.
    std::string labelled(const std::string& text) const { return '[' + name_ + "] " + text; }
    void tell(const std::string& text, Ink ink = Ink::plain) { console_->say(labelled(text), ink); }

    Rules rules_;
    std::string name_;
    Clock& clock_;
    std::unique_ptr<Console> console_;
    Language language_ = console_->traits().language;
    Transcript transcript_;
    Duration move_start_{};
    Code secret_;
    Code its_guess_;
    Code other_guess_;
};

}  // namespace

std::unique_ptr<Seat> make_console_seat(const SeatSettings& settings) {
    return std::make_unique<ConsoleSeat>(settings);
}

}  // namespace arbitro
