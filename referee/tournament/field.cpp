#include "referee/tournament/field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "brackets/pseudonyms.hpp"
#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/source_text.hpp"
#include "referee/entries/starters.hpp"
#include "referee/tournament/roster.hpp"
#include "referee/tournament/unit.hpp"
#include "results/game_lines.hpp"

namespace arbitro {
namespace {

constexpr int starter_games_played = 10;

void give_pseudonyms(TournamentSpec& spec) {
    Pseudonyms pseudonyms(spec.setup);
    std::set<std::string> real_names;
    for (Entry& entry : spec.entries) {
        if (!real_names.insert(entry.entrant.private_name()).second)
            throw InputError(entry.origin + ": two entrants have the name " + quote(entry.entrant.private_name()));
        if (entry.program.kind != Program::Kind::house) pseudonyms.rename(entry.entrant);
    }
    // The site numbers entrants as they are listed, which in a folder is by name.
    if (spec.setup.rules.seeded || spec.entries.empty()) return;
    std::span movable = std::span(spec.entries).subspan(spec.setup.traits().has_challenger ? 1 : 0);
    pseudonyms.random().shuffle(movable);
}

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
    const TemporaryFolder folder;
    write_starter(bot, source.path());
    std::vector<Entry> entries{entry_for_bot_toml(source.path())};
    build_entries(entries, folder.path(), {}, build, context);
    if (entries[0].entrant.build_fault) return {};

    PlaySettings settings{.rules = setup.rules, .folder = folder.path(), .exam_seed = setup.seed};
    settings.rules.on_fault = OnFault::disqualify;
    const Unit unit{.id = {{1, 1}},
                    .plan = {.last_game = std::min(setup.rules.exam_games, starter_games_played), .replay_ties = false},
                    .names = {"starter", std::string(examiner_name)},
                    .programs = {entries[0].program}};
    std::vector<std::uint64_t> marks;
    for (const GameLine& line :
         parse_game_lines(UnitPlayer(settings, open_sandbox(build.sandbox, {}, context), context).play(unit).games)) {
        marks.push_back(game_mark(line.game, line.game.slot.player(starter) == 0 ? starter : second));
    }
    return marks;
} catch (const InputError&) {
    return {};
}

}  // namespace

void add_best_of(const Ledger& earlier, std::optional<int> count, TournamentSpec& spec) {
    const Setup& setup = earlier.bracket().setup();
    if (!earlier.bracket().finished())
        throw InputError(shown(earlier.folder()) + " is not finished, so it has no order yet");
    std::vector<EntrantId> best;
    for (const Standing& row : earlier.bracket().standings()) {
        if (!row.struck_off() && std::ssize(best) != count) best.push_back(row.entrant);
    }
    if (std::ssize(best) < count.value_or(0)) {
        throw InputError(fmt::format("--top {}: {} has only {} entrants that are neither disqualified nor withdrawn",
                                     *count, shown(earlier.folder()), best.size()));
    }
    const Roster roster(earlier.store(), earlier.folder(), setup.entrants.size());
    if (const std::vector<std::string> changes = roster.changes(setup, best); !changes.empty()) {
        throw InputError(
            fmt::format("these files are not as they were entered; put them back:\n  {}", fmt::join(changes, "\n  ")));
    }

    std::vector<Entry> entries;
    spec.hidden.insert(roster.hidden().begin(), roster.hidden().end());
    for (const EntrantId id : best) {
        Entry& entry = entries.emplace_back(Entry{.entrant = setup.entrants[id],
                                                  .program = roster.program(id),
                                                  .sources = roster.program(id).own,
                                                  .origin = "--from"});
        for (const Path& tape : {entry.program.tape.tape, entry.program.tape.backup}) {
            if (!tape.empty()) entry.sources.push_back(tape);
        }
        for (const Path& own : entry.sources) spec.hidden.erase(own);  // Being an entry's hides it from the others.
    }
    spec.entries.insert(spec.entries.begin(), entries.begin(), entries.end());
    spec.setup.pseudonyms |= setup.pseudonyms;
}

void complete_field(TournamentSpec& spec, const BuildSettings& build, const Context& context) {
    Setup& setup = spec.setup;
    if (setup.pseudonyms) give_pseudonyms(spec);
    if (!setup.traits().has_examiner) return;
    if (spec.entries.empty()) throw InputError("an exam needs an entrant");
    if (setup.seed.empty()) setup.seed = random_seed();
    const std::set<std::string> in_use = extensions_among(spec.entries);
    for (const Starter& bot : all_starters()) {
        if (in_use.contains(extension_of(bot.source)))
            setup.starter_games[std::string(bot.language)] = first_games_of(bot, setup, build, context);
    }
    spec.entries.insert(spec.entries.begin(), {.entrant = {.name = std::string(examiner_name)}, .origin = "the exam"});
}

}  // namespace arbitro
