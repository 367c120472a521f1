#include "referee/arena/final.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "protocol/text.hpp"
#include "referee/arena/fixed_rules.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/arena/status.hpp"
#include "referee/arena/versions.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "results/store.hpp"

namespace arbitro::arena {
namespace {

/// What was sent in time counts, so the order is not settled until it has been tested.
void require_settled(const Arena& arena, const Reading& db, Observer& observer) {
    if (status_of(arena.settings, db) != Status::closed)
        return observer.note("the arena is not closed, so the final has the bots that are active now");
    std::vector<std::string> names;
    Statement row = db.query(R"(
        SELECT DISTINCT name FROM versions JOIN members ON members.id = member WHERE key_hash NOTNULL
            AND (status = 'waiting' AND number > newest_passed OR number = active AND games < ?))",
                             arena.settings.limits.first_games);
    while (row.step()) names.push_back(quote(row.text(0)));
    if (names.empty()) return;
    throw InputError(fmt::format("versions sent in time by {} are still to be tested; let \"arbitro host\" finish them",
                                 fmt::join(names, ", ")));
}

std::vector<std::pair<std::string, Version>> finalists(Arena& arena, std::optional<int> top, Observer& observer) {
    const Reading db(arena.store);
    require_same_rules(arena, db);
    require_settled(arena, db, observer);
    std::vector<std::pair<std::string, Version>> best;
    for (const Rung& rung : ladder_of(arena.settings, db)) {
        if (!rung.house && std::ssize(best) != top)
            best.emplace_back(rung.name, version_with_id(db, rung.version).value());
    }
    if (top && std::ssize(best) < *top)
        observer.note(fmt::format("--top {}: the members with an active bot are only {}", *top, best.size()));
    return best;
}

}  // namespace

TournamentSpec final_of(Arena& arena, FormatKind format, std::optional<int> top, const Context& context) {
    TournamentSpec spec{.setup = default_setup(format), .hidden = {arena.folder}};
    spec.setup.name = arena.settings.name + ": final";
    spec.setup.rules = spec.setup.traits().has_examiner ? arena.settings.rules : arena.settings.head_to_head();
    spec.setup.rules.give_up_after = default_rules(format).give_up_after;
    spec.setup.options.seeded = spec.setup.traits().can_be_seeded;
    const auto stage = std::make_shared<const TemporaryFolder>();
    for (const auto& [name, version] : finalists(arena, top, context.observer)) {
        throw_if_stopped(context.stop);
        Entry& entry = spec.entries.emplace_back(
            entry_of(arena, version, stage->path() / std::to_string(version.id), context.stop));
        // It passed once, so the machine has changed.
        if (const std::optional<Fault>& fault = entry.entrant.build_fault)
            throw InputError(fmt::format("the bot of {} cannot be made ready here: {}", quote(name), fault->detail));
        entry.entrant = {.name = name};
        entry.origin = {"the arena"};
        entry.unpacked = stage;
        if (!is_tape(entry.submission.value().recipe.command.at(0))) continue;
        spec.setup.rules = rules_for(Program::Kind::tape, spec.setup.rules);
        context.observer.note_once("a finalist is a tape, so unless --move-time says otherwise a move may take " +
                                   duration_text(spec.setup.rules.move_time));
    }
    return spec;
}

void put_final(Writing& db, const FinalLink& link) {
    db.put_note("final", dump({{"name", link.name}, {"folder", json_of_bytes(link.folder.native())}}));
}

std::optional<FinalLink> final_in(const Reading& db) {
    const std::optional<std::string> note = db.note("final");
    if (!note) return std::nullopt;
    const Json json = parse_json(*note);
    FinalLink link{json.at("name"), bytes_from(json.at("folder"))};
    std::error_code error;
    return std::filesystem::exists(link.folder / Store::file_name, error) ? std::optional(link) : std::nullopt;
}

}  // namespace arbitro::arena
