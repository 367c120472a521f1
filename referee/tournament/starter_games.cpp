#include "referee/tournament/starter_games.hpp"

#include <set>

#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/prepared_bots.hpp"
#include "referee/entries/languages/starters.hpp"
#include "referee/games/sitting.hpp"
#include "results/warnings.hpp"

namespace arbitro {
namespace {

constexpr int starter_games_played = 10;

std::set<std::string> extensions_among(const std::vector<Entry>& entries) {
    std::set<std::string> extensions;
    for (const Entry& entry : entries) {
        for (const Path& source : entry.sources) {
            extensions.insert(extension_of(source));
            std::error_code error;
            for (std::filesystem::recursive_directory_iterator file(source, error), end; !error && file != end;
                 file.increment(error))
                extensions.insert(extension_of(*file));
        }
    }
    return extensions;
}

/// None if the starter cannot be built here.
std::vector<std::uint64_t> first_games_of(const Starter& bot, const Setup& setup, const BuildSettings& build,
                                          const Context& context) try {
    const TemporaryFolder source;
    write_starter(bot, source.path());
    const PreparedBots built({entry_for_bot_toml(source.path())}, {}, build, context);
    std::vector<std::uint64_t> marks;
    if (built.entries[0].entrant.build_fault) return marks;
    Launcher launcher(built.sandbox, context);
    Rules rules = setup.rules;
    rules.on_fault = OnFault::disqualify;
    sit_exam({launcher, built.entries[0].program, rules}, setup.seed,
             std::min(setup.options.exam_games, starter_games_played),
             [&](const GameRecord& game) { marks.push_back(game_mark(game, game.slot.side_of(0))); });
    return marks;
} catch (const InputError&) {
    return {};
}

}  // namespace

void note_starter_games(TournamentSpec& spec, const BuildSettings& build, const Context& context) {
    const std::set<std::string> in_use = extensions_among(spec.entries);
    for (const Starter& bot : all_starters()) {
        if (in_use.contains(extension_of(bot.source)))
            spec.setup.starter_games[std::string(bot.language)] = first_games_of(bot, spec.setup, build, context);
    }
}

}  // namespace arbitro
