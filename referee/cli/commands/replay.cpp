#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/author/match/game_text.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/terminal.hpp"
#include "results/ledger.hpp"
#include "results/log_files.hpp"

namespace arbitro {
namespace {

void print_logs(const Ledger& ledger, const Pairing& pairing, UnitId unit, std::optional<int> only_game) {
    for (const int player : {0, 1}) {
        std::string text = read_log(ledger.folder(), unit, player, only_game);
        if (text.empty()) continue;
        if (!text.ends_with('\n')) text += '\n';
        print_result(fmt::format("Log of {} ({}):\n{}\n", printable(ledger.bracket().name_of(pairing.players[player])),
                                 shown(log_file(unit, player)), text));
    }
}

std::string state_of_match(const Ledger& ledger, MatchId id) {
    const Pairing& pairing = *ledger.bracket().find(id);
    if (pairing.walkover) return "a walkover.";
    if (pairing.result) return fmt::format("{}-{}\n", pairing.result->tallies[0].won, pairing.result->tallies[1].won);
    bool begun = false;
    ledger.each_unit(id, [&](const UnitRecord& unit) { begun |= !unit.games.empty(); });
    return begun ? "unfinished\n" : "not played yet.";
}

/// The match of that number, or else the matches of the entrant of that name.
std::vector<MatchId> matches_named(const Bracket& bracket, const std::string& text) {
    const std::optional<MatchId> id = MatchId::parse(text);
    if (id && bracket.find(*id) != nullptr && !bracket.find(*id)->involves(nobody)) return {*id};
    const EntrantId entrant = bracket.setup().entrant_named(composed(text));
    if (entrant == nobody) {
        std::vector<std::string_view> names;
        for (const Entrant& one : bracket.setup().entrants) names.push_back(one.private_name());
        const std::string advice = id ? "" : did_you_mean(text, names);
        throw InputError(fmt::format(
            "there is no match {}, and no entrant of that name{}", quote(text),
            !advice.empty() ? advice
                            : fmt::format("; a match is PHASE.NUMBER, such as 1.2, and {} phases have been drawn",
                                          bracket.phases().size())));
    }
    std::vector<MatchId> matches;
    for (const Phase& phase : bracket.phases()) {
        for (MatchId own{phase.number, 1}; !phase.is_trial() && bracket.find(own) != nullptr; ++own.match) {
            if (bracket.find(own)->involves(entrant)) matches.push_back(own);
        }
    }
    if (matches.empty()) throw InputError(quote(text) + " has been drawn in no match");
    return matches;
}

/// False if it has no such game.
bool print_match(const Ledger& ledger, MatchId id, const GameWriter& writer, const Arguments& arguments) {
    const Bracket& bracket = ledger.bracket();
    const Pairing& pairing = *bracket.find(id);
    const std::optional<int> only_game = arguments.get<int>("game");
    const std::string title = fmt::format("Match {}: {} against {}", id.text(), bracket.name_of(pairing.players[0]),
                                          bracket.name_of(pairing.players[1]));
    print_result(fmt::format("{}, {}\n", printable(title), state_of_match(ledger, id)));
    bool any_shown = false;
    ledger.each_unit(id, [&](const UnitRecord& unit) {
        bool shown = false;
        for (const GameLine& line : parse_game_lines(unit.games)) {
            if (only_game && line.game.slot.game != *only_game) continue;
            print_result(writer.text(line, bracket.setup().examiner() != nobody ? examiner_name : ""));
            any_shown = shown = true;
        }
        if (!shown) return;
        std::string raw;
        for (const Dialogue& dialogue : unit.dialogues) {
            if (!only_game || dialogue.slot.game == *only_game) raw += text_of(dialogue);
        }
        if (!raw.empty()) {
            print_result(arguments.has("raw") ? printable_lines(raw)
                                              : "Add --raw for the lines that passed before each fault.\n\n");
        }
        print_logs(ledger, pairing, unit.id, only_game);
    });
    return any_shown;
}

int replay_command(const Arguments& arguments, const Context& /*context*/) {
    const Ledger ledger(arguments.operands[0], Database::Mode::read);
    const std::vector<MatchId> matches = matches_named(ledger.bracket(), arguments.operands[1]);
    const Rules& rules = ledger.bracket().setup().rules;
    // Advice takes time in proportion to the codes, so a long listing goes without.
    std::int64_t games = 0;
    for (const MatchId id : matches) games += arguments.has("game") ? 1 : ledger.bracket().find(id)->plan.last_game;
    const bool advice = games == 1 || games <= 100 * Variant().size() / rules.variant.size();
    const GameWriter writer(rules, {.colour = wants_colour(1), .advice = advice, .printed = arguments.has("raw")});

    bool any_shown = false;
    for (const MatchId id : matches) any_shown |= print_match(ledger, id, writer, arguments);
    if (!any_shown && arguments.has("game")) {
        throw InputError(
            fmt::format("--game: match {} has no game {}", matches[0].text(), *arguments.get<int>("game")));
    }
    if (!advice && rules.has_even_odds()) print_note("add --game N to see better guesses too");
    return exit_status::done;
}

const Registration replay_registration([] {
    return Command{
        .name = "replay",
        .summary = "Show a match move by move, with its faults and logs",
        .operands = "DIR (MATCH | NAME)",
        .least_operands = 2,
        .most_operands = 2,
        .description =
            "MATCH is the phase and the match's number in it, as standings.json gives them. An entrant's NAME shows "
            "all its matches.\n"
            "Left is the number of codes that still fit after a clue. Better is a guess that would have told clearly "
            "more.",
        .options = {{"game", "N", "Show only this game, and its part of the logs", whole_number(1, 2'000'000'000)},
                    {"raw", "",
                     "For each game that ended in a fault, the raw lines both ways, with times. "
                     "Under relabel, each guess as its bot printed it"}},
        .examples = {"arbitro replay spring 1.2", "arbitro replay spring Ana --game 2",
                     "arbitro replay spring 1.3 --raw"},
        .run = replay_command};
});

}  // namespace
}  // namespace arbitro
