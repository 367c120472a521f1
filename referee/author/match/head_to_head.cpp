#include "referee/author/match/head_to_head.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/thread_pool.hpp"
#include "referee/author/match/report.hpp"
#include "referee/tournament/roster.hpp"
#include "results/game_lines.hpp"
#include "results/log_files.hpp"
#include "results/public_files.hpp"

namespace arbitro::head_to_head {
namespace {

constexpr MatchId the_match{1, 1};
constexpr std::string_view test_note = "sprt";

std::vector<MatchPlan> ranges_for(int games) {
    return ranges_of({.last_game = games, .replay_ties = false});
}

std::optional<Sprt> test_in(const Ledger& ledger) {
    const std::optional<std::string> note = ledger.store().note(test_note);
    // A ruling may have brought in a third entrant, and the tournament is then no longer this match.
    if (!note || !ledger.bracket().setup().rulings.empty()) return std::nullopt;
    return Sprt::parse(*note);
}

// A game's seeds depend on its number alone, so the first games of a long match are those of a short one. Only the
// ranges differ. All is one transaction.
void shorten(Store& store, int games) {
    Setup setup = store.setup();
    std::vector<std::string> lines;
    for (const MatchPlan& range : ranges_for(setup.options.games_per_pairing)) {
        const std::optional<UnitRecord> unit = store.get({the_match, range.first_game});
        if (!unit) continue;
        for (const std::string_view line : lines_of(unit->games)) {
            if (std::ssize(lines) < games) lines.push_back(std::string(line) + '\n');
        }
        store.put({.id = unit->id});
    }
    for (const MatchPlan& range : ranges_for(games)) {
        UnitRecord unit{.id = {the_match, range.first_game}};
        unit.result.emplace();
        for (int game = range.first_game; game <= range.last_game; ++game) {
            unit.games += lines.at(game - 1);
            unit.result->add(parse_game_line(lines[game - 1]).game, setup.rules.on_fault);
        }
        store.put(unit);
    }
    setup.options.games_per_pairing = games;
    store.put_setup(setup);
    store.commit();
}

// Logs are named after ranges, so each moves to the new range that holds its first game. Those of later games go.
void refile_logs(const Path& folder, int planned, int games) {
    const std::vector<MatchPlan> ranges = ranges_for(games);
    for (const int player : {0, 1}) {
        const auto log_of = [&](int first_game) { return folder / log_file({the_match, first_game}, player); };
        std::map<Path, std::string> logs;
        for (const MatchPlan& old : ranges_for(planned)) {
            const Path file = log_of(old.first_game);
            if (std::error_code error; !std::filesystem::exists(file, error)) continue;
            const auto range = std::ranges::lower_bound(ranges, old.first_game, {}, &MatchPlan::last_game);
            if (range != ranges.end()) logs[log_of(range->first_game)] += read_file(file, 16 << 20);
            std::filesystem::remove(file);
        }
        for (const auto& [file, text] : logs) replace_file(file, text);
    }
}

Result play_on(Ledger& ledger, RunOptions options, const Context& context) {
    const Setup& setup = ledger.bracket().setup();
    const int games = setup.options.games_per_pairing;
    const std::optional<Sprt> sprt = test_in(ledger);
    Result result{.names = {setup.entrants[0].name, setup.entrants[1].name}, .sprt = sprt, .board = Scoreboard(sprt)};
    for (const MatchPlan& range : ranges_for(games)) {
        if (const auto unit = ledger.store().get({the_match, range.first_game})) result.board.add(*unit);
    }

    InnerStop stop(context.stop);
    const auto stop_at_verdict = [&] {
        if (result.board.verdict() != Sprt::Verdict::undecided) stop.request_stop();
    };
    options.on_record = [&](const UnitRecord& record) {
        result.board.add(record);
        stop_at_verdict();
    };
    options.report_progress = [&] {
        const Score& score = result.board.score();
        double share = static_cast<double>(score.games()) / games;
        if (sprt) share = std::max(share, std::abs(sprt->log_likelihood_ratio(score)) / Sprt::bound());
        context.observer.progress(std::min(share, 1.0), live_line(result));
    };
    try {
        stop_at_verdict();
        run_tournament(ledger, options, {stop.get_token(), context.observer});
    } catch (const Interrupted&) {
        result.interrupted = !ledger.bracket().finished() && result.board.verdict() == Sprt::Verdict::undecided;
    }
    for (const int player : {0, 1}) {
        const bool forfeited = result.board.forfeit() && result.board.forfeit()->faults[player];
        result.faults[player] =
            first_fault_of(ledger, player, forfeited ? std::optional(the_match) : std::nullopt, player);
    }
    if (!result.interrupted) result.seed = setup.seed;
    return result;
}

}  // namespace

void set_test(const Path& folder, std::string_view test) {
    Store store(folder, Database::Mode::write);
    store.put_note(test_note, test);
    store.commit();
}

bool awaits_verdict(const Path& folder) {
    if (!Store(folder, Database::Mode::read).note(test_note)) return false;
    const Ledger ledger(folder, Database::Mode::read);
    return !ledger.bracket().finished() && test_in(ledger);
}

Result play(const Path& folder, RunOptions options, const Context& context) {
    Ledger ledger(folder, Database::Mode::write);
    Result result = play_on(ledger, std::move(options), context);
    if (result.board.verdict() != Sprt::Verdict::undecided) {
        const int planned = ledger.bracket().setup().options.games_per_pairing;
        const auto games = static_cast<int>(result.board.in_order().games());
        shorten(ledger.store(), games);
        refile_logs(folder, planned, games);
        ledger = Ledger(folder, Database::Mode::write);
        PublicFiles(ledger).update_site();
    }
    return result;
}

}  // namespace arbitro::head_to_head
