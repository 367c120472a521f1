// Writes the store of a large finished tournament without starting a bot. Its games keep the rules: each side guesses
// at random, and hits in a round from 4 to 7.

#include <fmt/core.h>

#include <random>

#include "results/game_lines.hpp"
#include "results/ledger.hpp"

namespace {

using namespace arbitro;

GameRecord invent_game(GameSlot slot, const std::vector<Code>& codes, std::mt19937& random) {
    GameRecord game{.slot = slot};
    const std::array hits_in{4 + random() % 4, 4 + random() % 4};
    for (const Side side : both_sides) {
        const std::size_t sought = random() % codes.size();
        game.secrets[other(side)] = codes[sought];
        for (std::size_t round = 1; round <= std::min(hits_in[0], hits_in[1]); ++round) {
            const std::size_t off = round == hits_in[side] ? 0 : 1 + random() % (codes.size() - 1);
            const Code& guess = codes[(sought + off) % codes.size()];
            game.moves[side].push_back({guess, score(codes[sought], guess), 250});
        }
    }
    game.outcome = hits_in[0] == hits_in[1]  ? Outcome::tie
                   : hits_in[0] < hits_in[1] ? Outcome::starter_wins
                                             : Outcome::second_wins;
    return game;
}

void invent_matches(Ledger& ledger) {
    const Bracket& bracket = ledger.bracket();
    const Rules& rules = bracket.setup().rules;
    const std::vector<Code> codes = rules.variant.all_codes();
    std::mt19937 random(1984);
    for (MatchId id{1, 1}; !bracket.finished();) {
        if (bracket.find(id) == nullptr) id = {id.phase + 1, 1};
        const Pairing pairing = *bracket.find(id);
        const GameLinePrinter printer(id, {bracket.name_of(pairing.players[0]), bracket.name_of(pairing.players[1])},
                                      rules.on_fault);
        for (const MatchPlan& range : ranges_of(pairing.plan)) {
            UnitRecord unit{.id = {id, range.first_game}};
            Match match(rules, range);
            while (const std::optional<GameSlot> slot = match.next()) {
                const GameRecord game = invent_game(*slot, codes, random);
                printer.print(game, unit.games);
                match.add(game);
            }
            unit.result = match.result();
            ledger.record(unit);
        }
        ++id.match;
    }
}

}  // namespace

int main(int count, char** words) try {
    if (count != 5) throw std::runtime_error("usage: bench-site-fixture DIR FORMAT ENTRANTS GAMES_PER_PAIRING");
    Setup setup{.name = "Benchmark", .format = parse_format(words[2]), .seed = "benchmark"};
    setup.options.games_per_pairing = std::stoi(words[4]);
    for (int i = 1; i <= std::stoi(words[3]); ++i) {
        setup.entrants.push_back({.name = fmt::format("Entrant {}", i), .author = fmt::format("Author {}", i)});
    }
    make_folder(words[1]);
    Store::create(words[1], setup, [](Store&) {});
    Ledger ledger(words[1], Database::Mode::write);
    ledger.mark_started();
    invent_matches(ledger);
    ledger.store().commit();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
