#include "referee/tournament/runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "referee/cli/terminal.hpp"
#include "referee/seats/interruption.hpp"
#include "referee/spectators/calendar.hpp"
#include "referee/tournament/founding.hpp"
#include "referee/tournament/roster.hpp"
#include "results/public_files.hpp"

namespace arbitro {
namespace {

void refuse_changed_files(const Bracket& bracket, const Roster& roster) {
    std::vector<EntrantId> entrants;
    for (const Standing& row : bracket.standings()) {
        if (!row.fault && row.status != EntrantStatus::withdrawn) entrants.push_back(row.entrant);
    }
    std::string message;
    for (const std::string& change : roster.changes(bracket.setup(), entrants)) message += "\n  " + change;
    if (message.empty()) return;
    throw InputError("these files are not as they were entered; put them back, or use \"arbitro amend --replace\":" +
                     message);
}

class Runner final : public Workload {
public:
    Runner(Ledger& ledger, const Roster& roster, const RunOptions& options)
        : ledger_(ledger),
          bracket_(ledger.bracket()),
          roster_(roster),
          options_(options),
          files_(ledger),
          bar_(options.progress_bar && !has_console()) {}

    void run(Executor& executor) {
        try {
            write_calendar(ledger_);
            for (int played = 0; !bracket_.finished() && played != options_.phases; ++played) play_phase(executor);
            // A trial is no phase to the organiser.
            if (!bracket_.finished() && bracket_.phases().back().is_trial()) play_phase(executor);
            executor.finish();
        } catch (const Interrupted&) {
            publish();
            throw;
        } catch (const std::exception&) {
            try {
                publish();
            } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first failure is the one to tell
            }
            throw;
        }
        publish();
    }

    std::optional<Unit> next() override {
        while (true) {
            if (ranges_.empty()) {
                const Pairing* pairing = bracket_.find({match_.phase, match_.match + 1});
                if (pairing == nullptr) return std::nullopt;
                ++match_.match;
                ranges_ = ranges_of(pairing->plan);
                std::ranges::reverse(ranges_);
            }
            const MatchPlan range = ranges_.back();
            ranges_.pop_back();
            if (ledger_.awaits({match_, range.first_game})) return unit_for(range);
        }
    }

    void deliver(const UnitRecord& record) override {
        if (!ledger_.awaits(record.id)) return;
        ledger_.record(record);
        uncommitted_ = true;
        if (!record.result) return;
        unpublished_ = true;
        ++units_done_;
        games_ += record.result->games;
    }

    // Commits and publications each keep to a small share of the time, however large the tournament.
    void tick() override {
        throw_if_stopped();
        const Duration now = awake_clock().now();
        if (now < next_commit_) return;
        if (std::exchange(uncommitted_, false)) ledger_.store().commit();
        next_commit_ = now + tick_interval;
        const Duration committed = awake_clock().now();
        if (unpublished_ && now >= next_publication_) {
            publish();
            next_publication_ = now + std::max<Duration>(2 * tick_interval, 25 * (awake_clock().now() - committed));
        }
        bar_.show(static_cast<double>(units_done_) / static_cast<double>(units_),
                  fmt::format("phase {}: {} of {} played, {} games so far", match_.phase, units_done_, units_, games_));
    }

private:
    bool has_console() const {
        for (EntrantId entrant = 0; entrant < std::ssize(bracket_.setup().entrants); ++entrant) {
            if (roster_.program(entrant).kind == Program::Kind::console) return true;
        }
        return false;
    }

    void play_phase(Executor& executor) {
        const Phase& phase = bracket_.phases().back();
        match_ = {phase.number, 0};
        units_ = units_done_ = 0;
        for (int match = 1; match <= std::ssize(phase.matches); ++match) {
            for (const MatchPlan& range : ranges_of(phase.matches[match - 1].plan)) {
                ++units_;
                if (!ledger_.awaits({{phase.number, match}, range.first_game})) ++units_done_;
            }
        }
        executor.play(*this);
    }

    Unit unit_for(const MatchPlan& range) const {
        const Pairing& pairing = *bracket_.find(match_);
        Unit unit{.id = {match_, range.first_game}, .plan = range, .trial = pairing.players[1] == nobody};
        for (int player = 0; player < (unit.trial ? 1 : 2); ++player) {
            unit.names[player] = bracket_.name_of(pairing.players[player]);
            unit.programs[player] = roster_.program(pairing.players[player]);
        }
        unit.so_far = ledger_.store().get(unit.id).value_or(UnitRecord{});
        return unit;
    }

    /// Rises with each draw, and at the end, when the phases that were never needed are called off.
    std::size_t stage() const { return bracket_.phases().size() + (bracket_.finished() ? 1 : 0); }

    void publish() {
        files_.update();
        if (std::exchange(stage_in_calendar_, stage()) != stage()) write_calendar(ledger_);
        unpublished_ = uncommitted_ = false;
    }

    Ledger& ledger_;
    const Bracket& bracket_;
    const Roster& roster_;
    const RunOptions& options_;
    PublicFiles files_;
    ProgressBar bar_;

    MatchId match_;                  ///< The latest to be handed out…
    std::vector<MatchPlan> ranges_;  ///< …and its ranges still to go, last first.
    std::int64_t units_ = 0;
    std::int64_t units_done_ = 0;
    std::int64_t games_ = 0;
    std::size_t stage_in_calendar_ = stage();
    bool uncommitted_ = false;
    bool unpublished_ = false;
    Duration next_commit_ = awake_clock().now() + tick_interval;
    Duration next_publication_{};
};

void play_on(Ledger& ledger, const RunOptions& options) {
    const Bracket& bracket = ledger.bracket();
    const Roster roster(ledger.store(), ledger.folder(), bracket.setup().entrants.size());
    if (options.check_files) refuse_changed_files(bracket, roster);
    const SandboxMode mode = options.sandbox.value_or(sandbox_mode_in(ledger.store()));
    if (!options.sandbox && mode == SandboxMode::off) print_note("running bots with --sandbox off, as before");
    supervisor::start();
    const bool elsewhere = options.plays_elsewhere && options.plays_elsewhere(ledger.folder());
    const Venue venue{bracket.setup().rules, play_seed(bracket.setup()), ledger.folder(),
                      elsewhere ? nullptr : open_sandbox(mode, roster.hidden()), mode};
    const std::unique_ptr<Executor> executor = options.make_executor(venue);
    put_sandbox_mode(ledger.store(), mode);
    ledger.store().commit();
    ledger.mark_started();
    Runner(ledger, roster, options).run(*executor);
}

}  // namespace

void run_tournament(Ledger& ledger, const RunOptions& options) {
    if (ledger.bracket().finished()) {
        const PublicFiles rewritten(ledger);
        write_calendar(ledger);
    } else {
        play_on(ledger, options);
    }
    if (has_site(ledger.folder())) publish_site(ledger);
}

}  // namespace arbitro
