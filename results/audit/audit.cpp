#include "results/audit/audit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "brackets/round_robin.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "results/audit/game_check.hpp"
#include "results/audit/games_reader.hpp"
#include "results/audit/published.hpp"
#include "results/public_files.hpp"

namespace arbitro {
namespace {

/// Ends the audit.
struct AuditDifference : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string game_name(MatchId match, GameSlot slot) {
    const std::string replay = slot.replay == 0 ? "" : fmt::format("replay {} of ", slot.replay);
    return fmt::format("{}game {} of match {}", replay, slot.game, match.text());
}

class Auditor {
public:
    Auditor(const Path& folder, Observer& observer)
        : observer_(observer),
          published_(folder / standings_file_name),
          setup_(published_.setup),
          games_(folder / games_file_name, !published_.finished),
          repeats_(setup_) {}

    AuditReport run() {
        report_ = {.finished = published_.finished, .commitment = printable(published_.commitment)};
        try {
            check_seed();
            published_.finished ? replay_with_seed() : replay_without_seed();
            note_what_is_taken_on_trust();
        } catch (const AuditDifference& difference) {
            report_.difference = difference.what();
        }
        return report_;
    }

private:
    void check_seed() const {
        if (published_.finished != published_.seed_shown) {
            differ(published_.finished ? "the tournament is finished, but its seed is not shown"
                                       : "the seed is shown, but the status is not \"finished\"");
        }
        if (published_.seed_shown && sha256(setup_.seed) != published_.commitment) {
            differ("the seed is not the one committed to: its SHA-256 is " + sha256(setup_.seed));
        }
    }

    void replay_with_seed() {
        Bracket bracket = opening_bracket();
        for (MatchId id{1, 1}; id.phase <= std::ssize(bracket.phases()); id = {id.phase + 1, 1}) {
            if (bracket.phases()[id.phase - 1].is_trial()) {
                if (bracket.find(id)->result) continue;
                if (!published_.trial) differ("trial is null, but the last entrant's opening had to be tried");
                bracket.record(id, *published_.trial);
                continue;
            }
            for (; bracket.find(id) != nullptr; ++id.match) {
                const Pairing& drawn = *bracket.find(id);
                check_draw(id, drawn);
                if (!drawn.result) bracket.record(id, replay_match(id, drawn));
            }
        }
        if (const std::optional<GameLine> line = games_.next()) {
            differ_in_games(game_name(line->match, line->game.slot) + " comes after the end of the tournament");
        }
        if (const auto difference = published_.difference_from(bracket, repeats_.warnings())) differ(*difference);
    }

    // The draw is taken as listed. A match's games are published only once every earlier match has been played.
    void replay_without_seed() {
        const MatchPlan usual = usual_plan();
        const MatchPlan playoff = plan_for_points(setup_.rules, setup_.options.playoff_games);
        std::vector<Tally> totals(setup_.entrants.size());
        bool in_order = true;
        std::int64_t without_games = 0;
        for (MatchId id{1, 1}; id.phase <= std::ssize(published_.phases); id = {id.phase + 1, 1}) {
            const ListedPhase& phase = published_.phases[id.phase - 1];
            for (; id.match <= std::ssize(phase.matches); ++id.match) {
                const ListedMatch& match = phase.matches[id.match - 1];
                in_order = in_order && match.score;
                if (!match.score || match.walkover) continue;
                if (!in_order) {
                    ++without_games;
                    continue;
                }
                const MatchResult result = replay_match(id, {match.players, phase.playoff ? playoff : usual});
                const bool voided = setup_.voids_matches(phase.playoff) && (published_.struck_off[match.players[0]] ||
                                                                            published_.struck_off[match.players[1]]);
                for (const int player : {0, 1})
                    totals[match.players[player]] += voided ? Tally{} : result.tallies[player];
            }
        }
        // While play goes on, games.jsonl may be ahead of standings.json.
        while (const std::optional<GameLine> line = games_.next()) check_game(*line);

        report_.unchecked.emplace_back(
            "the draw, who advanced, the ranking, the ratings and the warnings: the seed is secret until the end");
        if (without_games > 0) {
            report_.unchecked.push_back(
                fmt::format("the entrants' totals, and the scores of matches whose games wait for an earlier one ({})",
                            without_games));
        } else if (const auto difference = published_.difference_from(totals)) {
            differ(*difference);
        }
    }

    Bracket opening_bracket() const {
        try {
            return Bracket(setup_);
        } catch (const InputError& error) {
            throw InputError(published_.name + ": " + error.what());
        }
    }

    /// Outside a playoff all matches have one plan, so a draw from any seed shows it.
    MatchPlan usual_plan() const {
        const Bracket bracket = opening_bracket();
        const Pairing* first = bracket.find({1, 1});
        return first != nullptr ? first->plan : MatchPlan{};
    }

    const ListedMatch* listed(MatchId id) const {
        if (id.phase > std::ssize(published_.phases)) return nullptr;
        const std::vector<ListedMatch>& matches = published_.phases[id.phase - 1].matches;
        return id.match > std::ssize(matches) ? nullptr : &matches[id.match - 1];
    }

    void check_draw(MatchId id, const Pairing& drawn) const {
        const ListedMatch* match = listed(id);
        if (match != nullptr && match->players == drawn.players) return;
        differ(fmt::format("match {} is {}, but the seed draws {}", id.text(),
                           match != nullptr ? versus(match->players) : "missing", versus(drawn.players)));
    }

    MatchResult replay_match(MatchId id, const Pairing& pairing) {
        Match match(setup_.rules, pairing.plan);
        while (const std::optional<GameSlot> slot = match.next()) {
            const GameRecord game = due_game(id, *slot, pairing);
            check_against_match(id, pairing, game, match);
            match.add(game);
            repeats_.add(pairing, game);
        }
        check_score(id, match.result());
        ++report_.matches;
        return match.result();
    }

    GameRecord due_game(MatchId id, GameSlot slot, const Pairing& pairing) {
        std::optional<GameLine> line = games_.next();
        if (!line) differ_in_games("the file ends here, but " + game_name(id, slot) + " is due");
        if (line->match != id || line->game.slot != slot) {
            differ_in_games(
                fmt::format("this is {}, but {} is due", game_name(line->match, line->game.slot), game_name(id, slot)));
        }
        const std::array due{pairing.players[slot.player(starter)], pairing.players[slot.player(second)]};
        if (line->players != std::array{name_of(due[starter]), name_of(due[second])}) {
            differ_in_games(fmt::format("{} is {} against {}, but should be {}", game_name(id, slot),
                                        quote(line->players[starter]), quote(line->players[second]), versus(due)));
        }
        check_game(*line);
        return std::move(line->game);
    }

    void check_against_match(MatchId id, const Pairing& pairing, const GameRecord& game, const Match& match) const {
        const auto fail = [&](const std::string& flaw) { differ_in_games(game_name(id, game.slot) + ": " + flaw); };
        if (const std::optional<GameRecord> unplayed = match.unplayed_game()) {
            if (game != *unplayed) fail("it should have been forfeited unplayed, by give_up_after");
            return;
        }
        if (is_unplayed(game)) fail("it was not played, but nobody had been given up on");
        if (!setup_.rules.is_exam()) return;
        const Side examiner = game.slot.side_of(1);
        if (game.faults[examiner] || game.found_code(examiner)) fail("the examiner neither hits nor has faults");
        if (!published_.seed_shown || setup_.rules.secrets) return;
        const Seeds seeds(exam_seed(setup_, pairing.players[0], id));
        const Code due =
            examiners_secret(setup_.rules, seeds.for_bot(exam_match, {game.slot.game, game.redraw}, examiner));
        if (game.secrets[examiner] != due) fail("the seed gives the examiner the secret " + due.text());
    }

    void check_game(const GameLine& line) {
        if (const auto flaw = flaw_in_game(line, setup_.rules)) {
            differ_in_games(game_name(line.match, line.game.slot) + ": " + *flaw);
        }
        if (++report_.games % 4096 == 0) observer_.progress(games_.share_read(), "verifying");
    }

    void check_score(MatchId id, const MatchResult& result) const {
        const std::array score{result.tallies[0].won, result.tallies[1].won, result.tallies[0].tied};
        const auto text = [](const auto& counts) {
            return fmt::format("{}-{} with {} tied", counts[0], counts[1], counts[2]);
        };
        const ListedMatch& match = *listed(id);
        if (match.score == score) return;
        differ(fmt::format("the score of match {} is {}, but its games give {}", id.text(),
                           match.score ? text(*match.score) : "null", text(score)));
    }

    void note_what_is_taken_on_trust() {
        if (setup_.rules.secrets)
            report_.unchecked.emplace_back("that the secrets were drawn by the seed, since their list is private");
        if (published_.has_private_warnings()) {
            report_.unchecked.emplace_back("the warnings about entrants' files, which are not public");
        }
        if (std::ranges::any_of(setup_.rulings, [](const Ruling& ruling) { return !ruling.superseded.empty(); })) {
            report_.unchecked.emplace_back("the games that rulings set aside, which count for nobody");
        }
    }

    const std::string& name_of(EntrantId entrant) const { return setup_.entrants[entrant].name; }
    std::string versus(const std::array<EntrantId, 2>& players) const {
        return quote(name_of(players[0])) + " against " + quote(name_of(players[1]));
    }

    [[noreturn]] void differ(const std::string& what) const { throw AuditDifference(published_.name + ": " + what); }
    [[noreturn]] void differ_in_games(const std::string& what) const {
        throw AuditDifference(games_.place() + ": " + what);
    }

    Observer& observer_;
    const Published published_;
    const Setup& setup_;
    GamesReader games_;
    RepeatWatch repeats_;
    AuditReport report_;
};

}  // namespace

AuditReport audit_tournament(const Path& folder, Observer& observer) {
    return Auditor(folder, observer).run();
}

}  // namespace arbitro
