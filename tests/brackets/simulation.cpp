#include "tests/brackets/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace arbitro::simulation {

Setup field_of(FormatKind format, int entrants, int seed) {
    Setup setup{.format = format, .seed = std::to_string(seed)};
    for (int i = 0; i < entrants; ++i) setup.entrants.push_back({.name = fmt::format("e{}", i)});
    return setup;
}

MatchResult scored(int first_won, int next_won, int tied) {
    return {.tallies = {Tally{first_won, next_won, tied}, Tally{next_won, first_won, tied}},
            .games = first_won + next_won + tied};
}

MatchResult fault_by(int player) {
    MatchResult result{.games = 1};
    result.faults[player] = Fault{FaultKind::crash, "it fell over"};
    return result;
}

Play by_chance(int faults_in_100) {
    return [=](const Bracket& bracket, MatchId id) {
        Random random(Seeds(play_seed(bracket.setup())).hash(id.text()));
        const Pairing& pairing = *bracket.find(id);
        std::array<int, 3> counts{};
        for (int game = 0; game < pairing.plan.last_game; ++game)
            ++counts[random.below(pairing.plan.replay_ties ? 2 : 3)];
        MatchResult result = pairing.involves(nobody) ? MatchResult() : scored(counts[0], counts[1], counts[2]);
        for (const int player : {0, 1}) {
            Tally& tally = result.tallies[player];
            tally.found = tally.won + tally.tied;
            tally.guesses = tally.found * (4 + random.below(3));
            if (random.below(100) < faults_in_100) result.faults[player] = Fault{FaultKind::timeout, id.text()};
        }
        return result;
    };
}

MatchResult by_seniority(const Bracket& bracket, MatchId id) {
    const Pairing& pairing = *bracket.find(id);
    if (pairing.involves(nobody)) return {};
    return pairing.players[0] < pairing.players[1] ? scored(pairing.plan.last_game, 0)
                                                   : scored(0, pairing.plan.last_game);
}

void play_on(Bracket& bracket, const Play& play, std::uint64_t order, int most) {
    Random random(order);
    while (!bracket.finished()) {
        const Phase& phase = bracket.phases().back();
        std::vector<MatchId> due;
        for (int match = 1; match <= std::ssize(phase.matches); ++match) {
            if (!phase.matches[match - 1].result) due.push_back({phase.number, match});
        }
        random.shuffle(due);
        for (const MatchId id : due) {
            if (most-- == 0) return;
            bracket.record(id, play(bracket, id));
        }
    }
}

Bracket played(const Setup& setup, const Play& play, std::uint64_t order) {
    Bracket bracket(setup);
    play_on(bracket, play, order);
    return bracket;
}

std::string story_of(const Bracket& bracket) {
    std::string story;
    for (const Phase& phase : bracket.phases()) {
        for (const EntrantId bye : phase.byes) story += bracket.name_of(bye) + " rests\n";
        for (const Pairing& pairing : phase.matches) {
            for (const int player : {0, 1}) {
                if (pairing.players[player] != nobody) story += bracket.name_of(pairing.players[player]);
                story += pairing.advanced[player] ? "+ " : " ";
            }
        }
    }
    for (const Standing& row : bracket.standings()) {
        story += fmt::format("\n{} {} {} {} {} {}", bracket.name_of(row.entrant), name_of(row.status), row.tally.won,
                             row.half_points.value_or(-1), row.decided_by, row.fault ? row.fault->detail : "");
    }
    return story;
}

Standing row_of(const Bracket& bracket, EntrantId entrant) {
    const std::vector<Standing> rows = bracket.standings();
    return *std::ranges::find(rows, entrant, &Standing::entrant);
}

}  // namespace arbitro::simulation
