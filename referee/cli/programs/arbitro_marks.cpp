// arbitro-marks: `arbitro marks` and `arbitro new-task`.

#include <fmt/core.h>
#include <unistd.h>

#include <clocale>

#include "base/words.hpp"
#include "referee/arena/arena_marks.hpp"
#include "referee/classroom/feedback.hpp"
#include "referee/classroom/handout.hpp"
#include "referee/classroom/report.hpp"
#include "referee/classroom/sheet.hpp"
#include "referee/classroom/workbook.hpp"
#include "referee/cli/companion_commands.hpp"
#include "referee/cli/console.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/process_main.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"

namespace arbitro {
namespace {

using namespace classroom;

void require_place_for(const Path& file) {
    std::error_code error;
    if (std::filesystem::is_directory(file, error)) throw InputError(shown(file) + " is a folder");
    if (::access(std::filesystem::absolute(file).parent_path().c_str(), W_OK | X_OK) != 0) {
        fail_on_users_path("write " + shown(file), errno);
    }
}

Language language_from(const Arguments& arguments, const Context& context) {
    return arguments.has("lang") ? Language(*arguments.get("lang"))
                                 : make_console(stderr, context.stop)->traits().language;
}

int run_new_task(const Arguments& arguments, const Context& context) {
    const Driver& driver = driver_named(arguments.operands[0]);
    const Path folder = folder_value(arguments.operands[1]);
    Setup exam = default_setup(FormatKind::exam);
    apply_rule_options(arguments, exam.rules);
    arguments.read("exam-games", exam.options.exam_games);
    arguments.read("exam-limit", exam.rules.exam_limit);
    exam.rules.max_guesses = exam.rules.exam_limit;
    write_task(driver, exam, language_from(arguments, context), folder, context);
    print_result(
        fmt::format("Give the students {}. To mark what they hand in:\n\n"
                    "  arbitro run {} --entries download.zip --out class\n  arbitro marks class\n",
                    shown(folder / "handout"), shown_for_shell(folder / "task.toml")));
    return exit_status::done;
}

int run_marks(const Arguments& arguments, const Context& context) {
    arguments.at_most_one_of({"json", "csv", "fill"});
    if (arguments.has("column") && !arguments.has("fill")) throw InputError("--column goes with --fill FILE.csv");
    if (arguments.has("xlsx")) require_place_for(*arguments.get("xlsx"));
    std::optional<Sheet> sheet;
    if (arguments.has("fill")) sheet.emplace(*arguments.get("fill"), arguments.get("column").value_or(""));
    const Grading grading{sheet && !arguments.has("top") ? sheet->maximum() : arguments.get<double>("top"),
                          arguments.get<double>("pass"), arguments.get<double>("late-penalty").value_or(0)};
    const Language language = language_from(arguments, context);
    catch_signals();
    std::optional<Ledger> ledger;
    const Path folder = arguments.operands[0];
    MarkList list = arena::holds_arena(folder)
                        ? arena::marks_of(folder, ledger, grading, context)
                        : marks_of(ledger.emplace(folder, Database::Mode::read), grading, context);
    if (sheet) sheet->apply_lateness(list, context.observer);
    if (grading.late_penalty > 0 &&
        std::ranges::none_of(list.marks, [](const Mark& mark) { return mark.entrant.late; }))
        print_note("nobody is known to be late; on Moodle only the worksheet says who was, so give it with --fill");
    if (list.games > 0 && list.games < 100 && !arguments.has("quiet"))
        print_note("with under 100 games the marks are rough");
    const std::vector<Mark>& marks = list.marks;
    const Scale& scale = list.scale;
    const std::string result = sheet                  ? sheet->filled(marks, scale.top, context.observer)
                               : arguments.has("csv") ? marks_csv(marks, language)
                               : arguments.has("json")
                                   ? marks_json(list, language)
                                   : marks_table(marks, scale, language, wants_colour(STDOUT_FILENO));
    if (arguments.has("xlsx")) write_workbook(marks, language, *arguments.get("xlsx"));
    if (arguments.has("feedback")) write_feedback(list, language, *arguments.get("feedback"), context);
    print_result(result);
    return exit_status::done;
}

}  // namespace

}  // namespace arbitro

int main(int argc, char** argv) {
    using namespace arbitro;
    std::setlocale(LC_CTYPE, "C.UTF-8");  // For the names in feedback.zip.
    return companion_main(argc, argv, {{marks_command(), run_marks}, {new_task_command(), run_new_task}});
}
