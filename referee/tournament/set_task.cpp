#include "referee/tournament/set_task.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "referee/entries/languages/runtimes.hpp"
#include "referee/games/sitting.hpp"

namespace arbitro {

void try_harness(const TournamentSpec& spec, const Path& folder, SandboxMode mode, const Context& context) {
    if (spec.recipes.task().harness.empty()) return;
    HiddenPaths hidden = spec.hidden;
    hidden.insert(folder);
    for (const Entry& entry : spec.entries) hide_entry(hidden, entry.program, entry.sources);
    Launcher launcher(open_sandbox(mode, hidden, context), context);
    Rules rules = default_rules(FormatKind::exam);
    change_board(rules, spec.setup.rules.variant);
    rules.memory_bytes = spec.setup.rules.memory_bytes;
    rules.move_time = spec.setup.rules.move_time;
    rules.start_time = spec.setup.rules.start_time;

    std::string first;
    for (const Entry& entry : spec.entries) {
        if (!entry.submission || entry.submission->harness.empty()) continue;
        std::optional<FaultReport> report;
        if (entry.entrant.build_fault) {
            report = report_on_build(*entry.entrant.build_fault, build_output(entry));
        } else {
            Sitting sitting(rules, Seeds("harness"), "trial", {{launcher, entry.program, rules, entry.entrant.name}});
            report = sitting.report(0, sitting.play(GameSlot{}, {1, 2}));
        }
        if (!report) return;
        if (first.empty())
            first = fmt::format("With {}: {}\n{}", quote(entry.entrant.private_name()), report->detail,
                                evidence_text(*report));
    }
    if (!first.empty())
        throw InputError(fmt::format("no submission gets through a game with the harness {}, so nobody is marked.\n{}",
                                     shown(spec.recipes.task().harness), trim(first)));
}

void put_task(Store& store, const Path& folder, const Task& task) {
    keep_harness(task, folder);
    if (!task.language.empty()) store.put_note("task", task.language);
    if (!task.harness.empty()) store.put_note("harness", "kept");
}

Task task_in(const Store& store, const Path& folder) {
    return {store.note("task").value_or(""), store.note("harness") ? kept_harness(folder) : Path()};
}

}  // namespace arbitro
