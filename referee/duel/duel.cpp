#include "referee/duel/duel.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "referee/cli/terminal.hpp"
#include "referee/duel/report.hpp"
#include "referee/seats/interruption.hpp"
#include "results/game_lines.hpp"

namespace arbitro::duel {
namespace {

constexpr MatchId the_match{1, 1};
constexpr std::string_view test_note = "sprt";

struct VerdictReached : std::exception {};

/// Stands between the runner and its executor, where it sees the games of unfinished ranges too.
class Watcher final : public Executor, private Workload {
public:
    Watcher(std::unique_ptr<Executor> executor, Result& result, int games, bool live)
        : executor_(std::move(executor)), result_(result), games_(games), bar_(live) {}

    void play(Workload& runner) override {
        runner_ = &runner;
        executor_->play(*this);
    }
    void finish() override { executor_->finish(); }

private:
    std::optional<Unit> next() override {
        std::optional<Unit> unit = runner_->next();
        operated_ |= unit && unit->needs_operator();
        return unit;
    }

    void deliver(const UnitRecord& record) override {
        runner_->deliver(record);
        result_.board.add(record);
    }

    void tick() override {
        if (result_.board.verdict() != Sprt::Verdict::undecided) throw VerdictReached();
        runner_->tick();
        if (operated_) return;
        const Score& score = result_.board.score();
        double share = static_cast<double>(score.games()) / games_;
        if (result_.sprt) share = std::max(share, std::abs(result_.sprt->log_likelihood_ratio(score)) / Sprt::bound());
        bar_.show(std::min(share, 1.0), live_line(result_));
    }

    std::unique_ptr<Executor> executor_;
    Result& result_;
    int games_;
    ProgressBar bar_;
    Workload* runner_ = nullptr;
    bool operated_ = false;  ///< A person is typing at this terminal.
};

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
    for (const MatchPlan& range : ranges_for(setup.rules.games_per_pairing)) {
        const std::optional<UnitRecord> unit = store.get({the_match, range.first_game});
        if (!unit) continue;
        for (std::string_view rest = unit->games; !rest.empty() && std::ssize(lines) < games;) {
            lines.emplace_back(rest.substr(0, rest.find('\n') + 1));
            rest.remove_prefix(lines.back().size());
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
    setup.rules.games_per_pairing = games;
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

Result play_on(Ledger& ledger, RunOptions options) {
    const Setup& setup = ledger.bracket().setup();
    const int games = setup.rules.games_per_pairing;
    const std::optional<Sprt> sprt = test_in(ledger);
    Result result{.names = {setup.entrants[0].name, setup.entrants[1].name},
                  .sprt = sprt,
                  .board = Scoreboard(sprt),
                  .faults = {setup.entrants[0].build_fault, setup.entrants[1].build_fault}};
    for (const MatchPlan& range : ranges_for(games)) {
        if (const auto unit = ledger.store().get({the_match, range.first_game})) result.board.add(*unit);
    }

    options.make_executor = [&, make = options.make_executor, live = options.progress_bar](const Venue& venue) {
        return std::make_unique<Watcher>(make(venue), result, games, live);
    };
    options.progress_bar = false;
    try {
        run_tournament(ledger, options);
    } catch (const VerdictReached&) {  // NOLINT(bugprone-empty-catch): the board holds it
    } catch (const Interrupted&) {
        result.interrupted = !ledger.bracket().finished() && result.board.verdict() == Sprt::Verdict::undecided;
    }
    if (result.board.forfeit()) result.faults = result.board.forfeit()->faults;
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

Result play(const Path& folder, RunOptions options) {
    catch_signals();
    std::optional<Ledger> ledger(std::in_place, folder, Database::Mode::write);
    Result result = play_on(*ledger, std::move(options));
    if (result.board.verdict() != Sprt::Verdict::undecided) {
        const int planned = ledger->bracket().setup().rules.games_per_pairing;
        const auto games = static_cast<int>(result.board.in_order().games());
        shorten(ledger->store(), games);
        refile_logs(folder, planned, games);
        run_tournament(ledger.emplace(folder, Database::Mode::write), {});  // It is finished, so this only publishes.
    }
    return result;
}

}  // namespace arbitro::duel
