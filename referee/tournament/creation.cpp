#include "referee/tournament/creation.hpp"

#include <fmt/core.h>

#include <set>

#include "brackets/format.hpp"
#include "brackets/pseudonyms.hpp"
#include "protocol/text.hpp"
#include "referee/entries/source_shape.hpp"
#include "referee/games/marking.hpp"
#include "referee/tournament/roster.hpp"
#include "referee/tournament/set_task.hpp"
#include "results/public_files.hpp"
#include "results/site/timetable.hpp"

namespace arbitro {
namespace {

void give_pseudonyms(TournamentSpec& spec) {
    Pseudonyms pseudonyms(spec.setup);
    std::set<std::string> real_names;
    for (Entry& entry : spec.entries) {
        if (!real_names.insert(entry.entrant.private_name()).second)
            throw InputError(entry.origin.place + ": two entrants have the name " +
                             quote(entry.entrant.private_name()));
        if (entry.program.kind != Program::Kind::house) pseudonyms.rename(entry.entrant);
    }
    // The site numbers entrants as they are listed, which in a folder is by name.
    if (spec.setup.options.seeded || spec.entries.empty()) return;
    std::span movable = std::span(spec.entries).subspan(spec.setup.traits().has_challenger ? 1 : 0);
    pseudonyms.random().shuffle(movable);
}

void check_field(const std::vector<Entry>& entries) {
    if (entries.size() < 2)
        throw InputError(fmt::format("a tournament needs two entrants, and this has {}", entries.size()));
    if (entries.size() > max_entrants) throw InputError(fmt::format("the limit is {} entrants", max_entrants));
    std::map<std::string_view, const Entry*> by_name;
    for (const Entry& entry : entries) {
        const auto [first, is_new] = by_name.emplace(entry.entrant.name, &entry);
        if (is_new) continue;
        throw InputError(fmt::format("{}: two entrants have the name {} (the other is from {})", entry.origin.place,
                                     quote(entry.entrant.name), first->second->origin.place));
    }
}

void refuse_to_overwrite(const Path& folder) {
    std::error_code error;
    if (std::filesystem::exists(folder / Store::file_name, error)) {
        throw InputError(
            fmt::format("{} holds a tournament already; carry on with \"arbitro resume {}\", or choose another --out",
                        shown(folder), shown_for_shell(folder)));
    }
    for (const std::string_view name : {standings_file_name, games_file_name}) {
        if (!std::filesystem::exists(folder / name, error)) continue;
        throw InputError(fmt::format("{} would be overwritten, and there is no store to resume; choose another --out",
                                     shown(folder / name)));
    }
}

}  // namespace

Fd create_tournament(TournamentSpec spec, const Path& given_folder, const BuildSettings& build,
                     const Context& context) {
    Setup& setup = spec.setup;
    std::vector<Entry>& entries = spec.entries;
    if (setup.seed.empty()) setup.seed = random_seed();
    if (setup.pseudonyms) give_pseudonyms(spec);
    if (setup.traits().has_examiner) {
        if (entries.empty()) throw InputError("an exam needs an entrant");
        entries.insert(entries.begin(), {.entrant = {.name = std::string(examiner_name)}, .origin = {"the exam"}});
    }
    check_field(entries);
    for (const Entry& entry : entries) setup.entrants.push_back(entry.entrant);
    for (const Entry& entry : entries) try {
            require_board_for(entry.program, setup.rules.variant);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", quote(entry.entrant.private_name()), error.what()));
        }
    make_format(setup);  // It refuses what it cannot play.

    make_folder(given_folder);
    Fd lock = lock_folder(given_folder);
    refuse_to_overwrite(given_folder);
    const Path folder = std::filesystem::canonical(given_folder);
    for (const Entry& entry : entries) {
        if (entry.program.directory != folder || build.sandbox == SandboxMode::off) continue;
        throw InputError(
            fmt::format("--out cannot be the folder that {} runs in, since no bot may see it; name a folder inside it",
                        quote(entry.entrant.name)));
    }
    make_folder(folder / "logs");

    build_entries(entries, folder, spec.hidden, build, context);
    // Only its build shows that a submission is a tape, and the others play on.
    for (Entry& entry : entries) try {
            require_board_for(entry.program, setup.rules.variant);
        } catch (const InputError& error) {
            entry.entrant.build_fault = Fault{FaultKind::build, error.what(), true};
        }
    if (!build.plays_elsewhere) try_harness(spec, folder, build.sandbox, context);
    if (setup.traits().has_examiner && setup.marking.best.score == 0)
        measure_house_bots(setup.marking, setup.rules, context);
    FileHasher hasher;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        entries[i].entrant.fingerprint = hasher.fingerprint(entries[i], folder);
        if (setup.rules.is_exam()) entries[i].entrant.shape = shape_of(entries[i]);
        if (const std::optional<Fault>& fault = entries[i].entrant.build_fault; fault && entries[i].has_passed) {
            throw MachineError(
                fmt::format("the bot of {} has passed before, and can no longer be built here: {}. Mend the machine; "
                            "or have the arena examine it again, and it will sit out with its score",
                            quote(entries[i].entrant.private_name()), fault->detail));
        }
        setup.entrants[i] = entries[i].public_entrant();
    }
    HiddenPaths others = spec.hidden;
    others.insert(folder);
    const FolderOwners owners(entries, std::move(others));
    Store::create(folder, setup, [&](Store& store) {
        for (EntrantId entrant = 0; entrant < std::ssize(entries); ++entrant)
            Roster::put(store, folder, entrant, entries[entrant], owners, hasher);
        Roster::add_hidden(store, spec.hidden);
        put_sandbox_mode(store, build.sandbox);
        put_task(store, folder, spec.recipes.task());
        if (!spec.calendar.empty()) store.put_note(Timetable::note_name, spec.calendar);
    });
    return lock;
}

void put_sandbox_mode(Store& store, SandboxMode mode) {
    if (mode == sandbox_mode_in(store)) return;
    store.put_note("sandbox", mode == SandboxMode::off ? "off" : "on");
}

SandboxMode sandbox_mode_in(const Store& store) {
    return sandbox_mode_named(store.note("sandbox").value_or("on"));
}

}  // namespace arbitro
