#include "referee/tournament/creation.hpp"

#include <fmt/core.h>

#include "brackets/format.hpp"
#include "protocol/text.hpp"
#include "referee/tournament/roster.hpp"
#include "results/public_files.hpp"
#include "results/site/timetable.hpp"

namespace arbitro {
namespace {

void check_field(const std::vector<Entry>& entries) {
    if (entries.size() < 2)
        throw InputError(fmt::format("a tournament needs two entrants, and this has {}", entries.size()));
    if (entries.size() > max_entrants) throw InputError(fmt::format("the limit is {} entrants", max_entrants));
    std::map<std::string_view, const Entry*> by_name;
    for (const Entry& entry : entries) {
        const auto [first, is_new] = by_name.emplace(entry.entrant.name, &entry);
        if (is_new) continue;
        throw InputError(fmt::format("{}: two entrants have the name {} (the other is from {})", entry.origin,
                                     quote(entry.entrant.name), first->second->origin));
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
    check_field(entries);
    if (setup.seed.empty()) setup.seed = random_seed();
    for (const Entry& entry : entries) setup.entrants.push_back(entry.entrant);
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
    FileHasher hasher;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        setup.entrants[i] = entries[i].entrant;
        withhold_build_fault(setup.entrants[i]);
        setup.entrants[i].fingerprint = Roster::fingerprint(entries[i], folder, hasher);
    }
    HiddenPaths others = spec.hidden;
    others.insert(folder);
    const FolderOwners owners(entries, std::move(others));
    Store::create(folder, setup, [&](Store& store) {
        for (EntrantId entrant = 0; entrant < std::ssize(entries); ++entrant)
            Roster::put(store, folder, entrant, entries[entrant], owners, hasher);
        Roster::add_hidden(store, spec.hidden);
        put_sandbox_mode(store, build.sandbox);
        if (!spec.calendar.empty()) store.put_note(Timetable::note_name, spec.calendar);
    });
    return lock;
}

void withhold_build_fault(Entrant& entrant) {
    if (entrant.real_name && entrant.build_fault)
        entrant.build_fault->detail = "it does not build; the details are private";
}

void put_sandbox_mode(Store& store, SandboxMode mode) {
    if (mode == sandbox_mode_in(store)) return;
    store.put_note("sandbox", mode == SandboxMode::on ? "on" : mode == SandboxMode::off ? "off" : "auto");
}

SandboxMode sandbox_mode_in(const Store& store) {
    return sandbox_mode_named(store.note("sandbox").value_or("auto"));
}

}  // namespace arbitro
