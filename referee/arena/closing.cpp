#include "referee/arena/closing.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <condition_variable>
#include <nlohmann/json.hpp>

#include "referee/arena/fixed_rules.hpp"
#include "referee/arena/play/workshop.hpp"
#include "referee/arena/status.hpp"
#include "referee/arena/versions.hpp"
#include "referee/entries/bot.hpp"
#include "referee/tournament/creation.hpp"
#include "referee/tournament/executor_choice.hpp"
#include "referee/tournament/runner.hpp"
#include "results/json.hpp"

namespace arbitro::arena {
namespace {

struct Reopened : std::runtime_error {
    Reopened() : runtime_error("the arena has been opened again") {}
};

void rest(Duration time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    throw_if_stopped(stop);
}

Fd lock_of_uploads(const Arena& arena, int operation) {
    const Path file = arena.folder / ".uploads.lock";
    Fd lock(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (lock && ::flock(lock.get(), operation) == 0) return lock;
    if (errno != EWOULDBLOCK) fail_system("lock " + shown(file));
    return {};
}

/// Closed, with no upload that began in time still on its way.
bool has_closed_its_doors(Arena& arena) {
    return status_of(arena.settings, Reading(arena.store)) == Status::closed &&
           lock_of_uploads(arena, LOCK_EX | LOCK_NB);
}

std::vector<std::string> still_untested(const Reading& db) {
    std::vector<std::string> names;
    Statement row = db.query(
        "SELECT DISTINCT name FROM versions JOIN members ON members.id = member WHERE key_hash NOTNULL AND status = "
        "'waiting' AND number > newest_passed");
    while (row.step()) names.push_back(quote(row.text(0)));
    return names;
}

/// It tells this closing's exam from an earlier one's.
std::string closing_seed(Arena& arena) {
    Writing db(arena.store);
    if (status_of(arena.settings, db) != Status::closed) throw Reopened();
    if (!db.note("closing_seed")) db.put_note("closing_seed", random_seed());
    std::string seed = db.note("closing_seed").value();
    db.commit();
    return seed;
}

/// They keep the scores that they had.
Json with_those_that_sat_out(Json rows, const std::vector<Rung>& ladder) {
    for (const Rung& rung : ladder) {
        const auto is_own = [&](const Json& row) { return row.at("name") == rung.name; };
        const auto is_worse = [&](const Json& row) {
            return exam_figures_from(row).scores.mean() > rung.tally.scores.mean();
        };
        if (std::ranges::any_of(rows, is_own)) continue;
        (*rows.insert(std::find_if(rows.begin(), rows.end(), is_worse), exam_figures(rung.tally)))["name"] = rung.name;
    }
    return rows;
}

/// The ladder that the exam leaves.
Json play_closing_exam(Arena& arena, const std::string& seed, int jobs, const Context& context) {
    const Path folder = arena.folder / closing_folder;
    const std::vector<Rung> ladder = ladder_of(arena.settings, Reading(arena.store));
    if (std::filesystem::exists(folder / Store::file_name) &&
        Store(folder, Database::Mode::read).setup().seed != seed) {
        int number = 1;
        while (std::filesystem::exists(fmt::format("{}-{}", folder.native(), number))) ++number;
        std::filesystem::rename(folder, fmt::format("{}-{}", folder.native(), number));
    }
    if (!std::filesystem::exists(folder / Store::file_name)) {
        const std::vector<Rung> rungs = fit_to_play(arena, ladder, ladder.size(), context);
        if (rungs.empty()) return with_those_that_sat_out(Json::array(), ladder);
        TournamentSpec spec = tournament_of(arena, FormatKind::exam, rungs, context);
        spec.setup.name = arena.settings.name;
        spec.setup.seed = seed;
        std::filesystem::remove_all(folder);
        create_tournament(std::move(spec), folder, {.jobs = jobs}, context);
    }
    const Fd lock = lock_folder(folder);
    Ledger ledger(folder, Database::Mode::write);
    const auto go_on = [&](const UnitRecord& /*unit*/) {
        if (Reading(arena.store).note("closing_seed") != seed) throw Reopened();
    };
    run_tournament(
        ledger,
        {.make_executor = ExecutorChoice{.local = true, .jobs = jobs}, .check_files = false, .on_record = go_on},
        context);
    Json rows = Json::array();
    for (const Standing& row : ledger.bracket().standings()) {
        rows.push_back(exam_figures(row.tally));
        rows.back()["name"] = ledger.bracket().name_of(row.entrant);
    }
    return with_those_that_sat_out(std::move(rows), ladder);
}

void settle(Arena& arena, int jobs, const Context& context) {
    const Path turn = arena.folder / ".closing.lock";
    const Fd lock(::open(turn.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    while (!lock || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) fail_system("lock " + shown(turn));
        context.observer.note_once("waiting for the closing exam, which is being played");
        rest(Milliseconds(200), context.stop);
    }
    // One that is over is read again, since it may have had a ruling.
    if (const Reading db(arena.store);
        is_settled(arena.settings, db) &&
        !(db.note("closing_seed") && std::filesystem::exists(arena.folder / closing_folder / Store::file_name)))
        return;
    const std::string seed = closing_seed(arena);
    const Json ladder = play_closing_exam(arena, seed, jobs, context);
    Writing db(arena.store);
    if (db.note("closing_seed") != seed) throw Reopened();
    db.put_note("closing_ladder", dump(ladder));
    db.commit();
}

}  // namespace

Fd hold_back_closing(const Arena& arena) {
    return lock_of_uploads(arena, LOCK_SH);
}

std::vector<Rung> fit_to_play(Arena& arena, const std::vector<Rung>& rungs, std::size_t most, const Context& context) {
    std::vector<Rung> fit;
    for (const Rung& rung : rungs) {
        if (fit.size() == most) break;
        if (const Version version = version_with_id(Reading(arena.store), rung.version).value();
            !version.detail.empty()) {
            const TemporaryFolder folder;
            Built trial(folder.path() / "trial");
            build_version(arena, version, trial, context);
            if (const std::optional<Fault>& fault = trial.entry.entrant.build_fault) {
                context.observer.note(fmt::format("{} keeps its score and sits out, since it no longer builds: {}",
                                                  quote(rung.name), fault->detail));
                continue;
            }
        }
        fit.push_back(rung);
    }
    return fit;
}

TournamentSpec tournament_of(Arena& arena, FormatKind format, const std::vector<Rung>& rungs, const Context& context) {
    const Settings& settings = arena.settings;
    TournamentSpec spec{.setup = default_setup(format), .hidden = {arena.folder}};
    Setup& setup = spec.setup;
    setup.rules = setup.traits().has_examiner ? settings.rules : settings.head_to_head();
    setup.marking = stored_marking(settings, Reading(arena.store)).value_or(settings.marking);
    setup.options.seeded = setup.traits().can_be_seeded;
    setup.options.exam_games = std::min(setup.options.exam_games, settings.limits.most_games);
    const auto stage = std::make_shared<const TemporaryFolder>();
    for (const Rung& rung : rungs) {
        throw_if_stopped(context.stop);
        const Version version = version_with_id(Reading(arena.store), rung.version).value();
        Entry& entry = spec.entries.emplace_back(
            rung.house ? entry_for(rung.name, "/")
                       : entry_of(arena, version, stage->path() / std::to_string(version.id), context.stop));
        entry.entrant = {.name = rung.name, .exhibition = rung.house, .build_fault = entry.entrant.build_fault};
        entry.origin = {"the arena"};
        if (!rung.house) entry.unpacked = stage;
    }
    return spec;
}

bool await_closing_exam(Arena& arena, const Context& context) {
    while (!has_closed_its_doors(arena)) {
        const Reading db(arena.store);
        require_same_rules(arena, db);
        if (status_of(arena.settings, db) != Status::closed) return false;
        context.observer.note_once("waiting for an upload that began in time");
        rest(Milliseconds(200), context.stop);
    }
    {
        const Reading db(arena.store);
        require_same_rules(arena, db);
        if (const std::vector<std::string> names = still_untested(db); !names.empty() && !db.note("closing_seed"))
            throw InputError(
                fmt::format("versions sent in time by {} are still to be tested; let \"arbitro host\" finish them",
                            fmt::join(names, ", ")));
    }
    settle(arena, static_cast<int>(usable_cores().size()), context);
    return true;
}

void attend_to_closing(Arena& arena, int jobs, const Context& context) {
    for (Duration pause{};; rest(pause, context.stop)) try {
            pause = Milliseconds(500);
            const bool is_quiet = has_closed_its_doors(arena);
            std::optional<Reading> db(std::in_place, arena.store);
            const bool closed = status_of(arena.settings, *db) == Status::closed;
            const bool due = closed && is_quiet && !is_settled(arena.settings, *db) && still_untested(*db).empty();
            const bool outdated = !closed && (db->note("closing_seed") || db->note("upgraded"));
            db.reset();
            if (due) settle(arena, jobs, context);
            if (!outdated) continue;
            Writing change(arena.store);
            if (status_of(arena.settings, change) != Status::closed) set_closing_aside(change);
            change.commit();
        } catch (const Reopened&) {  // NOLINT(bugprone-empty-catch): nothing is due any more.
        } catch (const std::exception& error) {
            throw_if_stopped(context.stop);
            context.observer.note_once(std::string("the closing exam will be tried again, and nobody is blamed: ") +
                                       error.what());
            pause = std::chrono::seconds(30);
        }
}

}  // namespace arbitro::arena
