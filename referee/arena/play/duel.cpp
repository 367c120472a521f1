#include <nlohmann/json.hpp>

#include "brackets/match/match.hpp"
#include "referee/arena/challenges.hpp"
#include "referee/arena/failure.hpp"
#include "referee/arena/play/work.hpp"
#include "results/game_lines.hpp"

namespace arbitro::arena {
namespace {

Rules challenge_rules(const Settings& settings) {
    Rules rules = settings.head_to_head();
    rules.on_fault = OnFault::forfeit_game;
    rules.give_up_after = 3;
    return rules;
}

}  // namespace

void play_challenge(const Work& work, Id id) {
    std::optional<Challenge> challenge = challenge_numbered(Reading(work.arena.store), id);
    if (!challenge || challenge->finished) return;
    work.on_progress({"build"});
    std::array<std::shared_ptr<const Built>, 2> bots;
    for (const int player : {0, 1}) {
        const std::optional<Version> version =
            version_of(Reading(work.arena.store), challenge->members[player], challenge->versions[player]);
        if (!version) return;  // Its member has just been removed, and the challenge too.
        bots[player] = work.workshop.built(*version, work.context);
    }

    const Rules rules = challenge_rules(work.arena.settings);
    Match match(rules, {.last_game = challenge->planned, .replay_ties = false});
    for (const GameLine& line : parse_game_lines(challenge->games)) match.add(line.game);
    const GameLinePrinter printer({1, 1}, challenge->names, rules.on_fault);
    Launcher launcher = work.launcher();
    const auto seated = [&](const Program& program) { return SeatSettings{launcher, program, rules}; };
    Sitting sitting(rules, Seeds(challenge->seed), arena_match,
                    {seated(bots[0]->entry.program), seated(bots[1]->entry.program)});
    Json failures = parse_json(challenge->failures);
    const Duration end = awake_time() + Work::longest_sitting;
    work.on_progress({"play", match.result().games, challenge->planned});
    sitting.play(match, [&](const GameRecord& game, bool /*played*/) {
        work.on_progress({"play", game.slot.game, challenge->planned});
        printer.print(game, challenge->games);
        for (const int player : {0, 1}) {
            challenge->wins[player] = match.result().tallies[player].won;
            if (!failures[player].is_null()) continue;
            if (const std::optional<FaultReport> report = sitting.report(player, game))
                failures[player] = stored_failure(*report, "play");
        }
        challenge->ties = match.result().tallies[0].tied;
        challenge->failures = dump(failures);
        challenge->finished = !match.next();
        const bool goes_on = !challenge->finished && awake_time() < end;
        Writing db(work.arena.store);
        record(db, *challenge);
        for (int player = 0; player < 2 && !goes_on; ++player) add_to_log(db, id, player, sitting.log_of(player));
        db.commit();
        return goes_on;
    });
}

void give_up_on_challenge(Arena& arena, Id id) {
    std::optional<Challenge> challenge = challenge_numbered(Reading(arena.store), id);
    if (!challenge || challenge->finished) return;
    challenge->finished = true;
    challenge->detail = "the arena's machine could not play it; tell the organiser";
    Writing db(arena.store);
    record(db, *challenge);
    db.commit();
}

}  // namespace arbitro::arena
