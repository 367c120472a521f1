// arbitro-marks: `arbitro marks`.

#include <unistd.h>

#include <clocale>

#include "referee/classroom/feedback.hpp"
#include "referee/classroom/report.hpp"
#include "referee/classroom/sheet.hpp"
#include "referee/classroom/workbook.hpp"
#include "referee/cli/companion_commands.hpp"
#include "referee/cli/console.hpp"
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

Grading grading_from(const Arguments& arguments) {
    Grading grading;
    arguments.read("top", grading.top);
    grading.pass = arguments.get<double>("pass").value_or(grading.top / 2);
    arguments.read("late-penalty", grading.late_penalty);
    if (grading.top == 0) throw InputError("--top must be above 0");
    if (grading.pass > grading.top)
        throw InputError(fmt::format("--pass {} is above the top mark, which is {}", grading.pass, grading.top));
    return grading;
}

int run_marks(const Arguments& arguments, const Context& context) {
    arguments.at_most_one_of({"json", "csv", "fill"});
    if (arguments.has("column") && !arguments.has("fill")) throw InputError("--column goes with --fill FILE.csv");
    const Grading grading = grading_from(arguments);
    const Ledger ledger(arguments.operands[0], Database::Mode::read);
    require_finished_exam(ledger);
    if (arguments.has("xlsx")) require_place_for(*arguments.get("xlsx"));
    std::optional<Sheet> sheet;
    if (arguments.has("fill")) sheet.emplace(*arguments.get("fill"), arguments.get("column").value_or(""));
    const Language language = arguments.has("lang") ? Language(*arguments.get("lang"))
                                                    : make_console(stderr, context.stop)->traits().language;
    catch_signals();
    const Scale scale = scale_of(ledger.bracket().setup(), grading, context);
    if (ledger.bracket().setup().options.exam_games < 100 && !arguments.has("quiet")) {
        print_note("with under 100 games the scores are rough, and so is the scale that the house bots set");
    }
    const std::vector<Mark> marks = marks_of(ledger, scale);
    const std::string result = sheet                  ? sheet->filled(marks, grading.top, context.observer)
                               : arguments.has("csv") ? marks_csv(marks, language)
                               : arguments.has("json")
                                   ? marks_json(marks, scale, language)
                                   : marks_table(marks, scale, language, wants_colour(STDOUT_FILENO));
    if (arguments.has("xlsx")) write_workbook(marks, language, *arguments.get("xlsx"));
    if (arguments.has("feedback")) write_feedback(ledger, marks, scale, language, *arguments.get("feedback"), context);
    print_result(result);
    return exit_status::done;
}

}  // namespace

}  // namespace arbitro

int main(int argc, char** argv) {
    using namespace arbitro;
    std::setlocale(LC_CTYPE, "C.UTF-8");  // For the names in feedback.zip.
    return companion_main(argc, argv, {{marks_command(), run_marks}});
}
