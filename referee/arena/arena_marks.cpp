#include "referee/arena/arena_marks.hpp"

#include <nlohmann/json.hpp>

#include "referee/arena/closing.hpp"
#include "referee/arena/failure.hpp"
#include "referee/arena/members.hpp"
#include "referee/arena/versions.hpp"

namespace arbitro::arena {
namespace {

/// Of its active version, or with none, of the last that was sent.
classroom::Mark mark_from_ladder(const Reading& db, const Member& member) {
    classroom::Mark mark{.entrant = {.name = member.name}};
    const std::vector<Version> versions = versions_of(db, member.id);
    if (versions.empty()) return mark;
    const auto active = std::ranges::find(versions, member.active, &Version::number);
    const Json report = parse_json(report_on(db, active != versions.end() ? active->id : versions.back().id).json);
    if (report.contains("failure")) mark.fault = fault_report_from(shown_failure(report.at("failure"), Language()));
    if (active == versions.end()) return mark;
    mark.tally.forfeited = report.value("forfeits", 0);
    mark.review = [histogram = Histogram{report.value("histogram", std::vector<std::int64_t>())}](
                      const Reviewer& /*reviewer*/) { return GamesReview{histogram}; };
    return mark;
}

}  // namespace

classroom::MarkList marks_of(const Path& folder, std::optional<Ledger>& ledger, const Grading& grading,
                             const Context& context) {
    Arena arena(folder);
    const Settings& settings = arena.settings;
    const bool closed = await_closing_exam(arena, context);
    if (!closed) context.observer.note("the arena is not closed, so these marks are provisional");
    const Reading db(arena.store);
    if (closed && db.note("closing_seed") && std::filesystem::exists(folder / closing_folder / Store::file_name))
        ledger.emplace(folder / closing_folder, Database::Mode::read);
    Marking marking = settings.marking;
    if (!ledger) measure_house_bots(marking, settings.rules, context);
    classroom::MarkList list = ledger ? classroom::marks_of(*ledger, grading, context)
                                      : classroom::MarkList{settings.name, settings.rules, closed ? 1 : 0,
                                                            Scale(settings.rules, marking, grading)};
    std::vector<classroom::Mark> examined = std::exchange(list.marks, {});
    const std::vector<Rung> ladder = ladder_of(settings, db);
    for (const Member& member : all_members(db)) {
        const auto own = std::ranges::find(examined, member.name, &classroom::Mark::name);
        classroom::Mark& mark = list.marks.emplace_back(own != examined.end() ? *own : mark_from_ladder(db, member));
        if (own != examined.end()) continue;
        // The exam's folder may be lost, and the ladder still has its figures.
        if (const auto rung = std::ranges::find(ladder, member.id, &Rung::member); rung != ladder.end()) {
            const std::int64_t forfeited = mark.tally.forfeited;
            mark.tally = rung->tally;
            mark.tally.won = rung->tally.solved.games;
            mark.tally.forfeited = std::min(forfeited, mark.failed());
        }
        list.grade(mark);
    }
    list.sort_by_name();
    return list;
}

}  // namespace arbitro::arena
