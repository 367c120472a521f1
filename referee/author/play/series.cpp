#include "referee/author/play/series.hpp"

#include <algorithm>
#include <numeric>

#include "referee/author/play/levels.hpp"
#include "referee/author/play/phrases.hpp"
#include "referee/seats/typed.hpp"

namespace arbitro::play {
namespace {

class RunningScore {
public:
    void add(const Played& game) {
        if (game.ending) endings_.push_back(*game.ending);
        if (game.ending == Ending::win) guesses_.push_back(game.guesses);
    }

    /// Empty until a game has been finished.
    std::string text(const Settings& settings) const {
        if (endings_.empty()) return "";
        const Language& language = settings.language;
        const auto games = [&](Ending ending) { return std::ranges::count(endings_, ending); };
        if (!settings.solo)
            return language(phrases::score, games(Ending::win), games(Ending::loss), games(Ending::tie));
        if (guesses_.empty()) return "";
        const double mean = std::reduce(guesses_.begin(), guesses_.end(), 0.0) / static_cast<double>(guesses_.size());
        return language(phrases::solo_score, guesses_.size(), endings_.size(), std::ranges::min(guesses_),
                        language.tenths(mean));
    }

private:
    std::vector<Ending> endings_;
    std::vector<int> guesses_;  ///< In the games won.
};

void choose_level(Settings& settings, int level) {
    settings.level = level;
    settings.opponent_name = settings.language(phrases::level, level, top_level);
}

/// The answer may be another level.
bool wants_another(Settings& settings, Console& console) {
    const Language& language = settings.language;
    while (const std::optional<std::string> line = console.ask(
               settings.level ? language(phrases::ask_again_or_level, top_level) : language(phrases::ask_again))) {
        const std::optional<Keyword> keyword = keyword_in(*line);
        const char letter = line->size() == 1 ? line->front() : '\0';
        if (keyword == Keyword::no || keyword == Keyword::quit) break;
        if (line->empty() || keyword == Keyword::yes || std::ranges::count(std::string_view("yYsS"), letter) > 0)
            return true;
        if (settings.level && letter >= '1' && letter <= '0' + top_level) {
            choose_level(settings, letter - '0');
            return true;
        }
    }
    return false;
}

}  // namespace

std::optional<Fault> play_series(Settings settings, const NewSeat& new_bot, Console& console) {
    const solver::Space space(settings.rules.variant);
    if (settings.level && settings.opponent_name.empty()) choose_level(settings, *settings.level);
    const NewSeat new_seat = [&] {
        const int level = settings.solo ? 1 : settings.level.value_or(top_level);
        return level < top_level ? seat_at_level(space, level) : new_bot();
    };
    const int most_games = settings.most_games.value_or(1);
    RunningScore score;
    for (int game = 1;; ++game) {
        const Played played = play_session(settings, {space, new_seat, game, score.text(settings)}, console);
        score.add(played);
        if (const std::string text = score.text(settings); most_games > 1 && !text.empty()) {
            console.write("\n");
            console.say(text, Ink::bold);
        }
        if (played.fault || played.left || game == most_games || !wants_another(settings, console)) return played.fault;
        if (!settings.solo) settings.first = settings.first == person ? computer : person;
    }
}

}  // namespace arbitro::play
