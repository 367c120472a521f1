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
    best = fit_to_play(arena, best, top.value_or(best.size()), context);
    if (top && std::ssize(best) < *top)
        context.observer.note(fmt::format("--top {}: the members with an active bot are only {}", *top, best.size()));
    TournamentSpec spec = tournament_of(arena, format, best, context);
    const std::size_t earlier = finals_in(Reading(arena.store)).size();
    spec.setup.name = arena.settings.name + ": final" + (earlier > 0 ? fmt::format(" {}", earlier + 1) : "");
    return spec;
}

void add_final(Writing& db, const std::string& name, const Path& folder) {
    auto finals = parse_json(db.note("finals").value_or("[]")).get<std::vector<Json>>();
    const Json own{{"name", name}, {"folder", json_of_bytes(folder.native())}};
    const auto same =
        std::ranges::find_if(finals, [&](const Json& one) { return one.at("folder") == own.at("folder"); });
    (same != finals.end() ? *same : finals.emplace_back()) = own;
    db.put_note("finals", dump(finals));
}

std::vector<FinalLink> finals_in(const Reading& db) {
    std::vector<FinalLink> links;
    for (int number = 0; const Json& one : parse_json(db.note("finals").value_or("[]"))) {
        FinalLink link{one.at("name"), bytes_from(one.at("folder")), "final/"};
        if (++number > 1) link.url += fmt::format("{}/", number);
        if (std::error_code error; std::filesystem::exists(link.folder / Store::file_name, error))
            links.push_back(std::move(link));
    }
    return links;
}

}  // namespace arbitro::arena
