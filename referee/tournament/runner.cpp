#include "referee/tournament/runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "referee/tournament/changes.hpp"
#include "referee/tournament/creation.hpp"
#include "referee/tournament/roster.hpp"
#include "results/public_files.hpp"

namespace arbitro {
namespace {

void refuse_changed_files(const Ledger& ledger, const Roster& roster) {
    std::vector<EntrantId> entrants;
    for (const Standing& row : ledger.bracket().standings()) {
        if (!row.fault && row.status != EntrantStatus::withdrawn) entrants.push_back(row.entrant);
    }
    std::string message;
    for (const std::string& change : changed_files(ledger, roster, entrants)) message += "\n  " + change;
    if (message.empty()) return;
    throw InputError("these files are not as they were entered; put them back, or use \"arbitro amend --replace\":" +
                     message);
}

class Runner final : public Workload {
public:
    Runner(Ledger& ledger, const Roster& roster, const RunOptions& options, const Context& context)
        : ledger_(ledger),
          bracket_(ledger.bracket()),
          roster_(roster),
          options_(options),
          context_(context),
          files_(ledger) {}

    void run(Executor& executor, bool is_first_sitting) {
        try {
            if (is_first_sitting) files_.update_site();
            for (int played = 0; !bracket_.finished() && played != options_.phases; ++played) play_phase(executor);
            // A trial is no phase to the organiser.
            if (!bracket_.finished() && bracket_.phases().back().is_trial()) play_phase(executor);
            executor.finish();
        } catch (const Interrupted&) {
            publish_all();
            throw;
        } catch (const std::exception&) {
            try {
                publish_all();
            } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first failure is the one to tell
            }
            throw;
        }
        publish_all();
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
        if (options_.on_record) options_.on_record(record);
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
        throw_if_stopped(context_.stop);
        const Duration now = awake_time();
        if (now < next_commit_) return;
        if (std::exchange(uncommitted_, false)) ledger_.store().commit();
        next_commit_ = now + tick_interval;
        const Duration committed = awake_time();
        if (unpublished_ && now >= next_publication_) {
            publish();
            next_publication_ = now + std::max<Duration>(2 * tick_interval, 25 * (awake_time() - committed));
        }
        if (operated_) return;  // A person is typing where it would be shown.
        if (options_.report_progress) return options_.report_progress();
        context_.observer.progress(
            static_cast<double>(units_done_) / static_cast<double>(units_),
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
        const Setup& setup = bracket_.setup();
        unit.seed = setup.rules.is_exam() ? exam_seed(setup, pairing.players[0], match_) : play_seed(setup);
        return unit;
    }

    void publish() {
        files_.update();
        unpublished_ = uncommitted_ = false;
    }

    void publish_all() {
        publish();
        files_.update_site();
    }

    Ledger& ledger_;
    const Bracket& bracket_;
    const Roster& roster_;
    const RunOptions& options_;
    const Context& context_;
    PublicFiles files_;
    const bool operated_ = has_console();

    MatchId match_;                  ///< The latest to be handed out…
    std::vector<MatchPlan> ranges_;  ///< …and its ranges still to go, last first.
    std::int64_t units_ = 0;
    std::int64_t units_done_ = 0;
    std::int64_t games_ = 0;
    bool uncommitted_ = false;
    bool unpublished_ = false;
    Duration next_commit_ = awake_time() + tick_interval;
    Duration next_publication_{};
};

}  // namespace

void run_tournament(Ledger& ledger, const RunOptions& options, const Context& context) {
    const Bracket& bracket = ledger.bracket();
    if (bracket.finished()) return PublicFiles(ledger).update_site();
    const Roster roster(ledger.store(), ledger.folder(), bracket.setup().entrants.size());
    if (options.check_files) refuse_changed_files(ledger, roster);
    const SandboxMode mode = options.sandbox.value_or(sandbox_mode_in(ledger.store()));
    if (!options.sandbox && mode == SandboxMode::off)
        context.observer.note("running bots with --sandbox off, as before");
    PlaySettings settings{
        bracket.setup().rules,         ledger.folder(), mode, roster.hidden(), bracket.setup().pseudonyms,
        bracket.setup().rulings.size()};
    const std::unique_ptr<Executor> executor = options.make_executor(settings, context);
    put_sandbox_mode(ledger.store(), mode);
    ledger.store().commit();
    const bool is_first_sitting = !ledger.started();
    ledger.mark_started();
    Runner(ledger, roster, options, context).run(*executor, is_first_sitting);
}

}  // namespace arbitro
