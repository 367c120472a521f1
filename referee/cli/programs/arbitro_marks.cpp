// arbitro-marks FOLDER TOP PASS PENALTY FORMAT SHEET COLUMN WORKBOOK FEEDBACK LANGUAGE QUIET: what `arbitro marks`
// turns into. The last seven may be empty. It is a program apart so that no other command loads its libraries.

#include <unistd.h>

#include <clocale>

#include "referee/cli/command.hpp"
#include "referee/cli/console.hpp"
#include "referee/cli/process_main.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/tools/marks/files/feedback.hpp"
#include "referee/tools/marks/files/sheet.hpp"
#include "referee/tools/marks/files/workbook.hpp"
#include "referee/tools/marks/report.hpp"

namespace arbitro::marks {
namespace {

struct Request {
    Path folder;
    Grading grading;
    std::string format;
    Path sheet;
    std::string column;
    Path workbook;
    Path feedback;
    std::string language;
    bool quiet = false;
};

void require_place_for(const Path& file) {
    std::error_code error;
    if (std::filesystem::is_directory(file, error)) throw InputError(shown(file) + " is a folder");
    if (::access(std::filesystem::absolute(file).parent_path().c_str(), W_OK | X_OK) != 0) {
        fail_on_users_path("write " + shown(file), errno);
    }
}

int mark_class(const Request& request, const Context& context) {
    if (request.quiet) hide_progress();
    const Ledger ledger(request.folder, Database::Mode::read);
    require_finished_exam(ledger);
    if (!request.workbook.empty()) require_place_for(request.workbook);
    std::optional<Sheet> sheet;
    if (!request.sheet.empty()) sheet.emplace(request.sheet, request.column);
    const Language language =
        request.language.empty() ? make_console(stderr, context.stop)->traits().language : Language(request.language);
    catch_signals();
    const Scale scale(ledger.bracket().setup(), request.grading, context);
    if (ledger.bracket().setup().rules.exam_games < 100 && !request.quiet) {
        print_note("with under 100 games the scores are rough, and so is the scale that the house bots set");
    }
    const std::vector<Mark> marks = marks_of(ledger, scale);
    const std::string result = sheet                     ? sheet->filled(marks, scale.grading.top, context.observer)
                               : request.format == "csv" ? marks_csv(marks, language)
                               : request.format == "json"
                                   ? marks_json(marks, scale, language)
                                   : marks_table(marks, scale, language, wants_colour(STDOUT_FILENO));
    if (!request.workbook.empty()) write_workbook(marks, language, request.workbook);
    if (!request.feedback.empty()) write_feedback(ledger, marks, scale, language, request.feedback, context);
    print_result(result);
    return exit_status::done;
}

}  // namespace
}  // namespace arbitro::marks

int main(int argc, char** argv) {
    using namespace arbitro;
    std::setlocale(LC_CTYPE, "C.UTF-8");  // For the names in feedback.zip.
    return process_main([&](const Context& context) {
        if (argc != 12) throw InputError("arbitro-marks is a part of arbitro; see arbitro marks --help");

        const marks::Grading grading{std::stod(argv[2]), std::stod(argv[3]), std::stod(argv[4])};
        return marks::mark_class(
            {argv[1], grading, argv[5], argv[6], argv[7], argv[8], argv[9], argv[10], *argv[11] != '\0'}, context);
    });
}
