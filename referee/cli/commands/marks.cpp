#include <fmt/core.h>

#include <boost/lexical_cast/try_lexical_convert.hpp>

#include "protocol/text.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/process/child.hpp"

namespace arbitro {
namespace {

double mark_value(const std::string& text) {
    if (double number = 0; boost::conversion::try_lexical_convert(text, number) && number >= 0 && number <= 1000)
        return number;
    throw InputError(quote(text) + " is not a number from 0 to 1000, such as 7.5");
}

std::string needed_text(const std::string& text) {
    if (text.empty()) throw InputError("it cannot be empty");
    return text;
}

int marks_command(const Arguments& arguments, const Context& /*context*/) {
    arguments.at_most_one_of({"json", "csv", "fill"});
    if (arguments.has("column") && !arguments.has("fill")) throw InputError("--column goes with --fill FILE.csv");
    const double top = arguments.get<double>("top").value_or(10);
    const double pass = arguments.get<double>("pass").value_or(top / 2);
    if (top == 0) throw InputError("--top must be above 0");
    if (pass > top) throw InputError(fmt::format("--pass {} is above the top mark, which is {}", pass, top));
    const auto text = [&](const std::string& option) { return arguments.get(option).value_or(""); };
    const std::string format = arguments.has("json") ? "json" : arguments.has("csv") ? "csv" : "";
    become_companion("arbitro-marks", {arguments.operands[0], std::to_string(top), std::to_string(pass),
                                       std::to_string(arguments.get<double>("late-penalty").value_or(0)), format,
                                       text("fill"), text("column"), text("xlsx"), text("feedback"), text("lang"),
                                       arguments.has("quiet") ? "quiet" : ""});
}

const Registration marks_registration([] {
    return Command{
        .name = "marks",
        .summary = "Turn an exam's scores into marks and private feedback",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "Straight lines join three scores: exam_limit earns 0, that of house:consistent earns the pass mark, and "
            "that of house:deep earns the top one. An entry that does not build gets 0. No mark depends on another "
            "student.\n"
            "All that it prints and writes has real names and ids, so none of it is for publishing.",
        .options =
            Options{{"top", "X", "The highest mark (default 10)", mark_value},
                    {"pass", "X", "The mark for house:consistent's score (default: half the top)", mark_value},
                    {"late-penalty", "X", "Comes off the marks of late entries (default 0)", mark_value},
                    {"csv", "", "Print the marks as CSV"},
                    {"json", "", "Print the marks as JSON"},
                    {"fill", "FILE.csv", "Print the platform's own sheet, with the marks filled in", needed_text},
                    {"column", "TITLE", "With --fill: the column for the marks, if it is not evident", needed_text},
                    {"xlsx", "FILE", "Write the marks as a workbook", needed_text},
                    {"feedback", "FOLDER", "Write a page for each student, and feedback.zip for Moodle", needed_text},
                    {"lang", "en|es", "Of the pages, and the causes and cures of faults (default: by the locale)"}} +
            quiet_option(),
        .examples = {"arbitro marks class --xlsx marks.xlsx --feedback feedback",
                     "arbitro marks class --top 100 --late-penalty 10 --fill grades.csv > filled.csv"},
        .run = marks_command};
});

}  // namespace
}  // namespace arbitro
