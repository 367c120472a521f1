#pragma once

#include <string>

namespace arbitro::zx {

/// Why a program is no longer running.
struct Stop {
    enum class Cause { report, reset, dead_halt, end_of_tape };
    static constexpr int typed_line = 0xFFFE;  ///< The line number of a command that was typed.

    Cause cause = Cause::report;
    int report = 0;  ///< 0 for OK, then as far as 27 for R. The ROMs word their reports differently.
    int line = 0;
    int statement = 0;

    /// It ran off its end, or came to a STOP.
    bool orderly() const { return cause == Cause::report && (report == 0 || report == 9); }
    bool tape_failed() const { return cause == Cause::end_of_tape || (cause == Cause::report && report == 27); }
    /// "it stopped with report 2 (Variable not found) at line 30, statement 1"
    std::string describe() const;
};

}  // namespace arbitro::zx
