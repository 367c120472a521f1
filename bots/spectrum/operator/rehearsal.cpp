#include "bots/spectrum/operator/rehearsal.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "bots/spectrum/operator/prompts.hpp"

namespace arbitro::zx {
namespace {

using namespace std::chrono_literals;
using Answer = Merit::Answer;

constexpr int most_asides = 6;
/// Of the Spectrum's time, for all the tries of one rehearsal. It ends with the try that passes this.
constexpr Ticks rehearsal_budget = 10min;
constexpr std::size_t most_seen = 4000;

bool has_capitals(std::string_view keys) {
    return std::ranges::any_of(keys, [](unsigned char c) { return std::isupper(c) != 0; });
}

/// Tries every way of typing the entries with no aside, then with one, and so on, until one is as good as can be or
/// more asides stop helping.
class Search {
public:
    /// With no prompt, it is of the opening.
    Search(Desk desk, const TapeSetup& setup, History history, const Prompt& prompt, Ticks limit)
        : desk_(std::move(desk)),
          start_(desk_.mark()),
          setup_(setup),
          history_(std::move(history)),
          prompt_(prompt),
          entries_(entries_for(prompt, setup.clue_style)),
          limit_(limit) {
        history_.add(prompt);
    }

    Routine run() {
        for (asides_ = 0; asides_ <= last_round_ && !over(); ++asides_) {
            go_back(start_);
            desk_.begin(limit_);
            wants_more_asides_ = false;
            explore({.asides_left = asides_});
            if (!wants_more_asides_) break;
        }
        desk_.back_to(start_);
        best_.seen = seen_;
        best_.cut_short = cut_short_;
        return best_;
    }

private:
    /// How far a try has come.
    struct Way {
        std::vector<Step> steps;
        std::vector<std::string> questions;  ///< At which each step was typed.
        std::size_t typed = 0;
        int asides_left = 0;
        bool pressed_in_silence = false;
        std::string clue_prompt;
    };

    bool over() const {
        const Merit perfect{Answer::right, prompt_.clue ? Merit::all_heard : 0, Answer::right};
        return best_.merit == perfect || spent_ > rehearsal_budget;
    }

    void go_back(const Desk::Mark& mark) {
        spent_ += std::max(desk_.spectrum().now() - mark.machine.machine.board.now, Ticks());
        desk_.back_to(mark);
    }

    void explore(const Way& way) {
        const bool all_typed = way.typed == entries_.size();
        const Pause pause = all_typed ? desk_.await_steadily() : desk_.await();
        if (seen_.size() < most_seen && seen_.find(desk_.page()) == std::string::npos) seen_ += desk_.page() + '\n';
        cut_short_ |= pause == Pause::late;
        if (all_typed) {
            const Merit merit = merit_of_page(pause);
            if (way.asides_left == 0) weigh(way, merit);
            if (merit.guess == Answer::right) return;
        }
        if (pause != Pause::waiting) return;
        const Desk::Mark here = desk_.mark();
        const bool aside_allowed = allows_an_aside(way) && !has_gone_round(way, true);
        if (!all_typed && !has_gone_round(way, false)) try_entry(way, here);
        if (aside_allowed && way.asides_left > 0) try_asides(way, here);
        wants_more_asides_ |= aside_allowed && way.asides_left == 0;
        go_back(here);
    }

    /// Whether it has left this question and come back, as it would after refusing something, or after a whole turn
    /// that the game does not have. Only an aside may come twice in a move.
    bool has_gone_round(const Way& way, bool for_an_aside) const {
        const std::string question = desk_.question();
        std::size_t end = way.questions.size();
        while (end > 0 && way.questions[end - 1] == question) --end;
        for (std::size_t at = 0; at < end && !question.empty(); ++at) {
            if (way.questions[at] == question && !(for_an_aside && way.steps[at].aside)) return true;
        }
        return false;
    }

    /// An aside must not get a program out of its side of the game, or into the next game.
    bool allows_an_aside(const Way& way) const {
        if (prompt_.side == second && way.typed == 1) {
            const Reading reading = read_move(desk_.page(), setup_.variant, {history_.secret}, false);
            return !reading.guess || reading.doubtful || desk_.spectrum().wait() != Wait::input;
        }
        if (prompt_.side && way.typed == 0) return false;
        return prompt_.guess != history_.secret || !find_question(desk_.page());
    }

    void try_asides(const Way& way, const Desk::Mark& here) {
        go_back(here);
        const std::string page = desk_.page();
        const std::string question = desk_.question();
        const Wait wait = desk_.spectrum().wait();
        const bool numeric = desk_.spectrum().wants_a_number();
        // If the entries have got through, whatever swallowed one of them takes any key.
        const bool any_key = best_.merit.answer == Answer::right && best_.merit.guess == Answer::right;
        std::set<std::pair<Wait, std::vector<std::string>>> sequels;
        for (const std::string& keys : any_key ? std::vector<std::string>{""} : keys_to_try(page, entries_.empty())) {
            if ((numeric && !parse_digits(keys)) || (wait == Wait::input && keys == " ")) continue;
            for (const bool other_case : {false, true}) {
                if (over() || (other_case && !has_capitals(keys))) break;
                go_back(here);
                Step step{keys, {.small_letters = other_case != history_.small_letters}, cue_of(page)};
                std::vector<std::string> news = sequel_to(step, page);
                const auto unmoved = [&] { return desk_.await() == Pause::waiting && desk_.spectrum().wait() == wait; };
                if (news.empty() && unmoved() && wait != Wait::input && !keys.empty()) {
                    go_back(here);
                    step.manner.enter = true;
                    news = sequel_to(step, page);
                }
                Way next = way;
                if (unmoved() && desk_.question() == question && repeats_end_of(page, news)) {
                    // Outside INPUT, a pause before a question with no prompt looks the same as a key that is ignored.
                    const bool may_be_a_pause = wait != Wait::input && keys.empty() && news.empty();
                    if (!may_be_a_pause || std::exchange(next.pressed_in_silence, true)) continue;
                }
                if (!sequels.emplace(desk_.spectrum().wait(), news).second) continue;
                next.steps.push_back(step);
                next.questions.push_back(question);
                --next.asides_left;
                explore(next);
            }
        }
    }

    /// Types an aside, and returns what that brought besides its echo.
    std::vector<std::string> sequel_to(const Step& step, const std::string& page) {
        desk_.type_aside(*step.aside, step.manner);
        desk_.await();
        std::vector<std::string> news = news_in(desk_.page(), page);
        if (!news.empty() && news[0] == *step.aside) news.erase(news.begin());
        return news;
    }

    static bool repeats_end_of(const std::string& page, const std::vector<std::string>& news) {
        const std::vector<std::string> old = news_in(page, "");
        return news.size() <= old.size() && std::equal(news.rbegin(), news.rend(), old.rbegin());
    }

    void try_entry(const Way& way, const Desk::Mark& here) {
        const std::string& entry = entries_[way.typed];
        const std::string question = desk_.question();
        const bool in_input = desk_.spectrum().wait() == Wait::input;
        const bool is_guess = prompt_.guess && way.typed + 1 == entries_.size();
        Way next = way;
        if (next.typed++ == 0) next.clue_prompt = last_words(desk_.page());
        next.steps.emplace_back();
        next.questions.push_back(question);

        std::vector<Manner> manners;
        for (const bool enter : {false, true}) {
            if (enter && in_input) break;
            if (has_capitals(entry)) manners.push_back({history_.small_letters, enter});
            manners.push_back({has_capitals(entry) && !history_.small_letters, enter});
        }
        if (is_guess) manners.push_back({.enter = !in_input, .one_by_one = true});
        for (const Manner manner : manners) {
            if (over()) break;
            go_back(here);
            if (!desk_.type_entry(entry, manner)) continue;
            if ((in_input || manner.enter) && desk_.await() == Pause::waiting && desk_.question() == question) {
                if (seen_.size() < most_seen) seen_ += desk_.page() + '\n';
                const Desk::Mark typed = desk_.mark();
                go_back(here);
                if (desk_.refuses(entry, manner)) continue;
                desk_.back_to(typed);
            }
            next.steps.back().manner = manner;
            explore(next);
        }
    }

    Merit merit_of_page(Pause pause) const {
        const std::string page = desk_.page();
        if (entries_.empty()) {
            const std::string all = desk_.spectrum().screen_text() + page;
            const bool open = find_secret(all, setup_.variant.length()) && find_question(all);
            return open ? Merit{Answer::right, 0, Answer::right} : Merit{};
        }
        const Reading reading = read_move(page, setup_.variant, history_, prompt_.guess.has_value());
        Merit merit;
        if (reading.guess) merit.guess = reading.doubtful ? Answer::doubtful : Answer::right;
        if (!prompt_.guess) {
            merit.answer = reading.guess ? merit.guess : pause == Pause::late ? Answer::doubtful : Answer::none;
        } else if (reading.clue && reading.clue->value == history_.due_clue()) {
            merit.answer = Answer::right;
        } else if (reading.clue && (reading.guess || reading.invalid_guess || pause != Pause::waiting)) {
            merit.answer = Answer::doubtful;  // It lies, or scores badly. The verdict should say so.
        }
        return merit;
    }

    void weigh(const Way& way, Merit merit) {
        const bool one_by_one = std::ranges::any_of(way.steps, [](const Step& step) { return step.manner.one_by_one; });
        // Five entries where one was wanted make any program show some clue and some guess.
        if (merit.answer == Answer::none || (merit.answer == Answer::doubtful && one_by_one)) return;
        if (merit.answer == Answer::right && prompt_.clue) merit.heard = count_heard(way);
        if (merit <= best_.merit) return;
        best_ = {way.steps, merit, way.clue_prompt};
        last_round_ = std::min(most_asides, asides_ + (merit.answer == Answer::right ? 1 : 3));
    }

    int count_heard(const Way& way) {
        const Desk::Mark end = desk_.mark();
        const std::string shown = desk_.shown();
        const auto hears = [&](Clue other) {
            go_back(start_);
            desk_.begin(limit_, way.steps);
            desk_.type_all(entries_for({.clue = other, .guess = prompt_.guess}, setup_.clue_style));
            while (desk_.await_steadily() == Pause::waiting && desk_.take_cue()) continue;
            return static_cast<int>(desk_.shown() != shown);
        };
        const auto [heridos, muertos] = *prompt_.clue;
        const int counts =
            hears({heridos > 0 ? heridos - 1 : 1, muertos}) + hears({heridos, muertos > 0 ? muertos - 1 : 1});
        const int heard = counts == 2 ? Merit::all_heard : counts + hears({0, setup_.variant.length()});
        go_back(start_);
        desk_.back_to(end);
        return heard;
    }

    Desk desk_;
    const Desk::Mark start_;
    const TapeSetup& setup_;
    History history_;
    const Prompt prompt_;
    const std::vector<std::string> entries_;
    const Ticks limit_;

    int asides_ = 0;  ///< Of every way in the present round.
    int last_round_ = most_asides;
    bool wants_more_asides_ = false;
    bool cut_short_ = false;
    Ticks spent_{};
    std::string seen_;
    Routine best_;
};

}  // namespace

std::vector<std::string> entries_for(const Prompt& prompt, const ClueStyle& style) {
    std::vector<std::string> entries;
    if (prompt.side) entries.emplace_back(*prompt.side == starter ? "S" : "N");
    if (prompt.clue) entries = clue_entries(*prompt.clue, style);
    if (prompt.guess) entries.push_back(prompt.guess->text());
    return entries;
}

Code telling_guess(const Code& secret, const Variant& variant) {
    std::string digits = secret.text();
    if (const std::size_t other = digits.find_first_not_of(digits[0]); other != std::string::npos) {
        std::swap(digits[0], digits[other]);
    } else {
        digits[0] = digits[0] == variant.digits().front() ? variant.digits().back() : variant.digits().front();
    }
    return *Code::parse(digits);
}

Routine rehearse_opening(Desk desk, const TapeSetup& setup, Ticks limit) {
    return Search(std::move(desk), setup, {}, {}, limit).run();
}

Routine rehearse_move(Desk desk, const TapeSetup& setup, History history, const Prompt& prompt, Ticks limit) {
    return Search(std::move(desk), setup, std::move(history), prompt, limit).run();
}

}  // namespace arbitro::zx
