#pragma once

#include <optional>
#include <string>

#include "base/json.hpp"
#include "referee/games/diagnosis.hpp"
#include "results/ledger.hpp"

namespace arbitro {

/// Why a bot failed, with all that bears on it, for its author.
struct FaultReport {
    std::optional<FaultKind> kind;  ///< None if it broke no rule of a game.
    std::string detail;
    const Diagnosis* diagnosis = nullptr;
    std::optional<int> game;
    std::optional<Code> secret;  ///< The one that it was looking for.
    std::string dialogue;
    std::string log;

    /// The last that the bot itself wrote. Empty for a build, whose first error is in the detail.
    std::string last_log_line() const;
};

/// Paths in the log become relative to the bot's `folder`, and a crash gains the cause that the log gives.
FaultReport report_on(const Fault& fault, bool started, std::string dialogue, const std::string& log,
                      const Path& folder);
FaultReport report_on_build(const Fault& fault, const std::string& log);
/// For a side that has a fault.
FaultReport report_on(const GameRecord& game, Side side, const std::string& log, const Path& folder);
/// On a player's first fault in a match on record, if it had one.
std::optional<FaultReport> first_fault_in(const Ledger& ledger, MatchId match, int player);
/// The same for a unit, with its log if the tournament's `folder` is given.
std::optional<FaultReport> first_fault_in(const UnitRecord& unit, int player, const Path& folder);

/// As results/schema/fault.schema.json describes it.
Json json_of(const FaultReport& report, const Language& language = Language());
FaultReport fault_report_from(const Json& json);

/// The dialogue and the log under their headings, for a terminal.
std::string evidence_text(const FaultReport& report);
/// An excerpt, set in from its heading.
std::string indented(std::string_view text);

}  // namespace arbitro
