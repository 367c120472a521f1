#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "referee/entries/entry.hpp"
#include "referee/games/fault_report.hpp"
#include "referee/process/launcher.hpp"

namespace arbitro {

struct Check {
    enum class State { skipped, passed, failed };

    std::string name;  ///< Public, in the JSON and the CSV.
    std::string title;
    State state = State::skipped;
    std::string detail = "not tried, because of another failure";
    std::optional<FaultReport> report;  ///< If it failed.
    std::string advice;                 ///< Printable lines that its author can copy, under a heading.

    void pass(std::string remark = "");
    void fail(FaultReport failure);
};

struct Checklist {
    std::string entrant;
    std::vector<Check> checks;

    /// Null if the bot passed.
    const Check* first_failure() const;
};

/// Without its evidence.
Json json_of(const Check& check);

/// Takes a built entry through every check. The same seed gives the same games to a bot that plays from its own.
Checklist check_entry(Launcher& launcher, const Entry& entry, const Rules& rules, std::string_view seed);

}  // namespace arbitro
