#include "results/standings_table.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "results/text_table.hpp"

namespace arbitro {
namespace {

std::string table_heading(const Ledger& ledger) {
    const Bracket& bracket = ledger.bracket();
    const Setup& setup = bracket.setup();
    const std::string state = bracket.finished() ? "finished"
                              : ledger.started() ? fmt::format("running, in phase {}", bracket.phases().size())
                                                 : "scheduled";
    return fmt::format("{} ({}, {} entrants, {})", printable(setup.name), name_of(setup.format), setup.entrants.size(),
                       state);
}

Ink ink_of(const Standing& row) {
    return row.status == EntrantStatus::champion ? Ink::green : row.fault ? Ink::red : Ink::plain;
}

}  // namespace

std::string standings_table(const Ledger& ledger, bool colour) {
    const Bracket& bracket = ledger.bracket();
    const Setup& setup = bracket.setup();
    const std::vector<Standing> rows = bracket.standings();

    TextTable table({{"#", true},
                     {"Name"},
                     {"Author"},
                     {"Status"},
                     {"Phase", true},
                     {"Won", true},
                     {"Lost", true},
                     {"Tied", true},
                     {"Guesses", true},
                     {"Decided by"},
                     {"Prize"}});
    std::string faults;
    int rank = 0;
    for (const Standing& row : rows) {
        const Entrant& entrant = setup.entrants[row.entrant];
        const std::optional<double> mean = row.mean_guesses();
        table.add_row(
            {std::to_string(++rank), entrant.name, entrant.author.value_or(""), std::string(name_of(row.status)),
             std::to_string(row.phase), std::to_string(row.tally.won), std::to_string(row.tally.lost),
             std::to_string(row.tally.tied), mean ? fmt::format("{:.2f}", *mean) : "-", std::string(row.decided_by),
             row.prize ? setup.prizes[*row.prize] : ""},
            ink_of(row));
        if (!row.fault) continue;
        faults +=
            fmt::format("{}: {}{}: {}\n", printable(entrant.name), name_of(row.fault->kind),
                        row.fault_match ? " in match " + row.fault_match->text() : "", printable(row.fault->detail));
    }

    std::string out = inked(table_heading(ledger), Ink::bold, colour) + "\n\n" + table.text(colour);
    if (!faults.empty()) out += '\n' + faults;
    if (!bracket.finished()) return out;
    if (rows[0].status != EntrantStatus::champion) return out + "\nThere is no champion.\n";
    return out + '\n' + inked("Champion: " + printable(bracket.name_of(rows[0].entrant)), Ink::bold, colour) + '\n';
}

}  // namespace arbitro
