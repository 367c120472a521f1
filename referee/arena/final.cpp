#include "referee/arena/final.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "protocol/text.hpp"
#include "referee/arena/closing.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "results/store.hpp"

namespace arbitro::arena {

TournamentSpec final_of(Arena& arena, FormatKind format, std::optional<int> top, const Context& context) {
    if (!await_closing_exam(arena, context))
        context.observer.note("the arena is not closed, so the final has the bots that are active now");
    std::vector<Rung> best = ladder_of(arena.settings, Reading(arena.store));
    std::erase_if(best, [](const Rung& rung) { return rung.house; });
    if (top && std::ssize(best) < *top)
        context.observer.note(fmt::format("--top {}: the members with an active bot are only {}", *top, best.size()));
    if (top && std::ssize(best) > *top) best.resize(*top);
    TournamentSpec spec = tournament_of(arena, format, best, context);
    spec.setup.name = arena.settings.name + ": final";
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
