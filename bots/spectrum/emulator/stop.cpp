#include "bots/spectrum/emulator/stop.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

namespace arbitro::zx {
namespace {

constexpr std::string_view report_codes = "0123456789ABCDEFGHIJKLMNOPQR";
constexpr std::array<std::string_view, report_codes.size()> report_names{"OK",
                                                                         "NEXT without FOR",
                                                                         "Variable not found",
                                                                         "Subscript wrong",
                                                                         "Out of memory",
                                                                         "Out of screen",
                                                                         "Number too big",
                                                                         "RETURN without GOSUB",
                                                                         "End of file",
                                                                         "STOP statement",
                                                                         "Invalid argument",
                                                                         "Integer out of range",
                                                                         "Nonsense in BASIC",
                                                                         "BREAK",
                                                                         "Out of DATA",
                                                                         "Invalid file name",
                                                                         "No room for line",
                                                                         "STOP in INPUT",
                                                                         "FOR without NEXT",
                                                                         "Invalid I/O device",
                                                                         "Invalid colour",
                                                                         "BREAK into program",
                                                                         "RAMTOP no good",
                                                                         "Statement lost",
                                                                         "Invalid stream",
                                                                         "FN without DEF",
                                                                         "Parameter error",
                                                                         "Tape loading error"};

}  // namespace

std::string Stop::describe() const {
    if (cause == Cause::reset) return "it reset the Spectrum";
    if (cause == Cause::dead_halt) return "it halted with interrupts disabled";
    if (cause == Cause::end_of_tape) return "the tape ended while the Spectrum was still loading";
    const std::string what = report < std::ssize(report_names)
                                 ? fmt::format("{} ({})", report_codes[report], report_names[report])
                                 : fmt::format("number {}", report);
    if (line == typed_line) return "it stopped with report " + what;
    return fmt::format("it stopped with report {} at line {}, statement {}", what, line, statement);
}

}  // namespace arbitro::zx
