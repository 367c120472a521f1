#include "results/standings_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "protocol/text.hpp"
#include "results/cross_table.hpp"
#include "results/forfeits.hpp"
#include "results/ratings.hpp"

namespace arbitro {
namespace {

/// The most entrants whose cross-table fits across a terminal.
constexpr std::size_t small_league = 12;

std::string figure(std::optional<double> value, int decimals, std::string_view if_none = "") {
    return value ? fmt::format("{:.{}f}", *value, decimals) : std::string(if_none);
}

std::string table_heading(const Ledger& ledger) {
    const Bracket& bracket = ledger.bracket();
    const Setup& setup = bracket.setup();
    const std::string state = bracket.finished() ? "finished"
                              : ledger.started() ? fmt::format("running, in phase {}", bracket.phases().size())
                                                 : "scheduled";
    return fmt::format("{} ({}, {} entrants, {})", setup.name, name_of(setup.format),
                       setup.entrants.size() - (setup.examiner() + 1), state);
}

Ink ink_of(const Standing& row) {
    return row.status == EntrantStatus::champion ? Ink::green
           : row.fault                           ? Ink::red
           : row.struck_off()                    ? Ink::dim
                                                 : Ink::plain;
}

/// "5.413 (5.397 to 5.429)"
std::string score_text(const Standing& row) {
    const auto interval = row.score_interval();
    return figure(row.score(), 3) +
           (interval ? fmt::format(" ({:.3f} to {:.3f})", (*interval)[0], (*interval)[1]) : "");
}

Table table_for_reading(const Bracket& bracket, const std::vector<Standing>& rows) {
    const Setup& setup = bracket.setup();
    const bool league = setup.traits().for_points;
    const bool exam = setup.traits().has_examiner;
    const std::vector<std::optional<Rating>> ratings = ratings_of(bracket, rows);
    Table table({{"#", true},
                 {"Name"},
                 {"Author"},
                 {"Status"},
                 {"Phase", true},
                 {league ? "Points" : "Playoff", true},
                 {"Share", true},
                 {"Buchholz", true},
                 {"Score (95%)", true},
                 {"Elo", true},
                 {exam ? "Solved" : "Won", true},
                 {exam ? "Forfeited" : "Lost", true},
                 {exam ? "Unsolved" : "Tied", true},
                 {"Guesses", true},
                 {"Decided by"},
                 {"Prize"}});
    for (const Standing& row : rows) {
        const Entrant& entrant = setup.entrants[row.entrant];
        const std::optional<Rating>& rating = ratings[row.entrant];
        table.add_row(
            {std::to_string(&row - rows.data() + 1), entrant.name, entrant.author.value_or(""),
             fmt::format("{}{}", name_of(row.status), entrant.exhibition ? " (exhibition)" : ""),
             league || exam ? "" : std::to_string(row.phase), figure(row.points(), 1),
             setup.traits().has_challenger && row.points_share() ? figure(100 * *row.points_share(), 1) + '%' : "",
             figure(row.buchholz(), 1), score_text(row),
             rating ? fmt::format("{:+} ±{}", std::lround(rating->elo), std::lround(rating->high - rating->elo)) : "",
             std::to_string(row.tally.won), std::to_string(row.tally.lost), std::to_string(row.tally.tied),
             figure(row.mean_guesses(), 2, "-"), std::string(row.decided_by),
             row.prize ? setup.prizes[*row.prize] : ""},
            ink_of(row));
    }
    return table;
}

/// What a reader of the table should also know, a line each.
struct TableNotes {
    std::string key;  ///< What the figures mean.
    std::vector<std::string> faults;
    std::vector<std::string> forfeits;
    std::vector<std::string> rulings;
    std::vector<std::string> warnings;
    std::string verdict;  ///< Empty until the end.
};

/// Every match of a gauntlet is its challenger's, so none counts once the challenger is out.
bool is_ranked_by_lot_alone(const Setup& setup, const std::vector<Standing>& rows) {
    return setup.traits().has_challenger && !rows[1].struck_off() &&
           std::ranges::find(rows, 0, &Standing::entrant)->struck_off();
}

TableNotes notes_on(const Ledger& ledger, const std::vector<Standing>& rows) {
    const Bracket& bracket = ledger.bracket();
    const Rules& rules = bracket.setup().rules;
    TableNotes notes{
        .key =
            rules.is_exam()
                ? fmt::format("Guesses: the mean over all games, counting {} for one not solved. Score: the same{}.",
                              rules.exam_limit, rules.has_even_odds() ? ", less luck" : "")
                : "Guesses: the mean over only those games in which it found the code, which flatters a weak program."};
    for (const Standing& row : rows) {
        if (!row.fault) continue;
        notes.faults.push_back(fmt::format("{}: {}{}: {}", bracket.name_of(row.entrant), name_of(row.fault->kind),
                                           row.fault_match ? " in match " + row.fault_match->text() : "",
                                           row.fault->detail));
    }
    const std::vector<std::string> firsts = first_forfeits(ledger, rows);
    for (const Standing& row : rows) {
        const std::int64_t games = row.tally.forfeited;
        if (games == 0) continue;
        notes.forfeits.push_back(fmt::format("Forfeits: {}: {}: {}", bracket.name_of(row.entrant),
                                             games == 1 ? "1 game" : fmt::format("{} games, the first", games),
                                             firsts[row.entrant]));
    }
    for (const Ruling& ruling : bracket.setup().rulings) {
        notes.rulings.push_back(
            fmt::format("Ruling {}: {}: {}", notes.rulings.size() + 1, ruling_summary(ruling), ruling.reason));
    }
    for (const Warning& warning : ledger.warnings()) {
        std::string names;
        for (const EntrantId entrant : warning.entrants)
            (names += names.empty() ? "" : ", ") += bracket.name_of(entrant);
        notes.warnings.push_back(fmt::format("Warning: {}: {}", names, warning.detail));
    }
    if (is_ranked_by_lot_alone(bracket.setup(), rows)) {
        notes.warnings.push_back(
            fmt::format("Warning: the challenger, {}, is disqualified, so no game counts and the lot alone ranks the "
                        "others; \"arbitro amend --replace\" plays the gauntlet again",
                        bracket.name_of(0)));
    }
    if (bracket.finished()) {
        const bool crowned = rows[0].status == EntrantStatus::champion;
        notes.verdict = crowned ? "Champion: " + bracket.name_of(rows[0].entrant) : "There is no champion.";
    }
    return notes;
}

}  // namespace

std::string ruling_summary(const Ruling& ruling) {
    if (ruling.match) return "match " + ruling.match->text() + " is played again";
    if (ruling.kind == RulingKind::replace) return "the program of " + ruling.entrant + " is replaced";
    return ruling.entrant + (ruling.kind == RulingKind::add ? " enters late" : " withdraws");
}

std::string standings_table(const Ledger& ledger, bool colour) {
    const Bracket& bracket = ledger.bracket();
    const std::vector<Standing> rows = bracket.standings();
    std::string out = inked(printable(table_heading(ledger)), Ink::bold, colour) + "\n\n" +
                      table_for_reading(bracket, rows).text(colour);
    const TableNotes notes = notes_on(ledger, rows);
    out += inked(notes.key, Ink::dim, colour) + '\n';
    if (!bracket.setup().traits().has_challenger && rows.size() > 2 && rows.size() <= small_league &&
        bracket.setup().traits().for_points && rows[0].half_points > 0) {
        out += "\nPoints against each rank:\n" + cross_table(bracket, CrossHeadings::ranks).text(colour);
    }
    const auto paragraph = [&](const std::vector<std::string>& lines, Ink ink) {
        if (!lines.empty()) out += '\n';
        for (const std::string& line : lines) out += inked(printable(line), ink, colour) + '\n';
    };
    paragraph(notes.faults, Ink::plain);
    paragraph(notes.forfeits, Ink::plain);
    paragraph(notes.rulings, Ink::plain);
    paragraph(notes.warnings, Ink::yellow);
    if (!notes.verdict.empty()) paragraph({notes.verdict}, Ink::bold);
    return out;
}

std::string standings_markdown(const Ledger& ledger) {
    const std::vector<Standing> rows = ledger.bracket().standings();
    std::string out =
        "## " + markdown_text(table_heading(ledger)) + "\n\n" + table_for_reading(ledger.bracket(), rows).markdown();
    const TableNotes notes = notes_on(ledger, rows);
    out += '\n' + notes.key + '\n';
    std::string items;
    // No item starts with a name, which could open a list of its own.
    for (const std::string& fault : notes.faults) items += "- Disqualified: " + markdown_text(fault) + '\n';
    for (const std::vector<std::string>* lines : {&notes.forfeits, &notes.rulings, &notes.warnings}) {
        for (const std::string& line : *lines) items += "- " + markdown_text(line) + '\n';
    }
    if (!items.empty()) out += '\n' + items;
    if (!notes.verdict.empty()) out += '\n' + markdown_text(notes.verdict) + '\n';
    return out;
}

std::string standings_csv(const Ledger& ledger) {
    const Bracket& bracket = ledger.bracket();
    const Setup& setup = bracket.setup();
    const bool league = setup.traits().for_points;
    const std::vector<Standing> rows = bracket.standings();
    const std::vector<std::optional<Rating>> ratings = ratings_of(bracket, rows);
    const std::vector<std::string> firsts = first_forfeits(ledger, rows);
    std::vector<std::string> warnings(setup.entrants.size());
    for (const Warning& warning : ledger.warnings()) {
        for (const EntrantId id : warning.entrants) (warnings[id] += warnings[id].empty() ? "" : " ") += warning.kind;
    }

    Table table({{"rank", true},
                 {"name"},
                 {"author"},
                 {"status"},
                 {"phase", true},
                 {"won", true},
                 {"lost", true},
                 {"tied", true},
                 {"mean_guesses", true},
                 {"points", true},
                 {"elo", true},
                 {"elo_low", true},
                 {"elo_high", true},
                 {"playoff_points", true},
                 {"decided_by"},
                 {"prize"},
                 {"exhibition"},
                 {"fault"},
                 {"fault_detail"},
                 {"warnings"},
                 {"forfeits", true},
                 {"first_forfeit"},
                 {"points_share", true},
                 {"buchholz", true},
                 {"score", true},
                 {"score_low", true},
                 {"score_high", true}});
    for (const Standing& row : rows) {
        const Entrant& entrant = setup.entrants[row.entrant];
        const std::optional<Rating>& rating = ratings[row.entrant];
        const auto rated = [&](double Rating::*part) { return rating ? figure(*rating.*part, 1) : ""; };
        const auto interval = row.score_interval();
        // In a cell of its own, match 1.10 would be read as the number 1.1.
        const std::string where = row.fault_match ? "in match " + row.fault_match->text() + ": " : "";
        table.add_row({std::to_string(&row - rows.data() + 1),
                       entrant.name,
                       entrant.author.value_or(""),
                       std::string(name_of(row.status)),
                       std::to_string(row.phase),
                       std::to_string(row.tally.won),
                       std::to_string(row.tally.lost),
                       std::to_string(row.tally.tied),
                       figure(row.mean_guesses(), 4),
                       league ? figure(row.points(), 1) : "",
                       rated(&Rating::elo),
                       rated(&Rating::low),
                       rated(&Rating::high),
                       league ? "" : figure(row.points(), 1),
                       std::string(row.decided_by),
                       row.prize ? setup.prizes[*row.prize] : "",
                       entrant.exhibition ? "true" : "false",
                       row.fault ? std::string(name_of(row.fault->kind)) : "",
                       row.fault ? where + row.fault->detail : "",
                       warnings[row.entrant],
                       setup.rules.on_fault == OnFault::forfeit_game ? std::to_string(row.tally.forfeited) : "",
                       firsts[row.entrant],
                       setup.traits().has_challenger ? figure(row.points_share(), 4) : "",
                       figure(row.buchholz(), 1),
                       figure(row.score(), 4),
                       interval ? figure((*interval)[0], 4) : "",
                       interval ? figure((*interval)[1], 4) : ""});
    }
    return table.csv();
}

}  // namespace arbitro
