#include "referee/arena/arena_marks.hpp"

#include <nlohmann/json.hpp>

#include "referee/arena/closing.hpp"
#include "referee/arena/failure.hpp"
#include "referee/arena/fixed_rules.hpp"
#include "referee/arena/members.hpp"
#include "referee/arena/status.hpp"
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
    if (!await_closing_exam(arena, context))
        context.observer.note("the arena is not closed, so these marks are provisional");
    return marks_as_they_stand(arena, ledger, grading, context);
}

classroom::MarkList marks_as_they_stand(Arena& arena, std::optional<Ledger>& ledger, const Grading& grading,
                                        const Context& context) {
    const Settings& settings = arena.settings;
    const Reading db(arena.store);
    const bool closed = is_settled(settings, db);
    if (const Path exam = arena.folder / closing_folder;
        closed && db.note("closing_seed") && std::filesystem::exists(exam / Store::file_name))
        ledger.emplace(exam, Database::Mode::read);
    classroom::MarkList list =
        ledger ? classroom::marks_of(*ledger, grading, context)
               : classroom::MarkList{settings.name, settings.rules, closed ? 1 : 0,
                                     Scale(settings.rules, measured_marking(arena, context), grading)};
    std::vector<classroom::Mark> examined = std::exchange(list.marks, {});
    const std::vector<Rung> ladder = ladder_of(settings, db);
    for (const Member& member : all_members(db)) {
        const auto own = std::ranges::find(examined, member.name, &classroom::Mark::name);
        classroom::Mark& mark = list.marks.emplace_back(own != examined.end() ? *own : mark_from_ladder(db, member));
        if (!member.platform_id.empty()) mark.entrant.id = member.platform_id;
        if (own != examined.end()) continue;
        // It may have sat out, or the exam's folder be lost, and the ladder still has its figures.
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
