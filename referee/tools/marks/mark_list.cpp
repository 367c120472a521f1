#include "referee/tools/marks/mark_list.hpp"

#include <fmt/core.h>

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>

#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/source_text.hpp"
#include "referee/tournament/roster.hpp"
#include "referee/tournament/unit.hpp"
#include "results/game_lines.hpp"

namespace arbitro::marks {
namespace {

constexpr std::size_t most_others_named = 5;

/// Logs may have been cleared away, which changes no mark.
std::string log_at(const Ledger& ledger, const Path& file) {
    std::error_code error;
    const Path path = ledger.folder() / file;
    if (!std::filesystem::is_regular_file(path, error)) return "";
    return without_folder(read_file(path, max_source_bytes), std::filesystem::canonical(ledger.folder()));
}

std::optional<Evidence> first_forfeit(const Ledger& ledger, MatchId match) {
    std::optional<Evidence> found;
    ledger.each_unit(match, [&](const UnitRecord& unit) {
        for (const std::string_view line : lines_of(unit.games)) {
            if (found) return;
            const GameRecord game = parse_game_line(line).game;
            const Side side = entrants_side(game);
            if (!game.faults[side]) continue;
            const std::string dialogue = transcripts_of_game(unit.transcripts, game.slot.game);
            found = {.fault = *game.faults[side],
                     .game = game.slot.game,
                     .started = game.secrets[side].has_value(),
                     .dialogue = dialogue.substr(dialogue.find('\n') + 1),
                     .log = log_of_game(log_at(ledger, log_file(unit.id, 0)), unit.id, game.slot.game)};
        }
    });
    return found;
}

std::optional<Evidence> evidence_about(const Ledger& ledger, const Mark& mark) {
    if (const std::optional<Fault>& fault = mark.entrant->build_fault) {
        return Evidence{.fault = *fault,
                        .log = log_at(ledger, Roster::build_log(ledger.store(), mark.standing.entrant))};
    }
    const bool at_fault = mark.standing.tally.forfeited > 0 || mark.standing.fault;
    return at_fault && mark.match ? first_forfeit(ledger, *mark.match) : std::nullopt;
}

Lead lead_for(EntrantId entrant, const Warning& warning, const Setup& setup) {
    Lead lead{warning.kind};
    for (const EntrantId other : warning.entrants) {
        if (lead.others.size() == most_others_named) break;
        if (other != entrant) lead.others.push_back(setup.entrants[other].private_name());
    }
    lead.more = warning.entrants.size() - 1 - lead.others.size();
    return lead;
}

}  // namespace

std::string plain_letters(const std::string& text) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto options =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                               &mapped, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    return size < 0 ? text : std::string(mapped, mapped + size);
}

std::string Evidence::last_log_line() const {
    const std::vector<std::string_view> lines = lines_of(log);
    const auto last = std::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
        return !trim(line).empty() && !line.starts_with("# arbitro");
    });
    // A compiler's first error is in the fault's detail, and its last line adds nothing.
    return last == lines.rend() || fault.kind == FaultKind::build ? "" : printable(trim(*last).substr(0, 300));
}

void require_finished_exam(const Ledger& ledger) {
    const Setup& setup = ledger.bracket().setup();
    if (setup.format != FormatKind::exam) {
        throw InputError(fmt::format("{} holds a {}, and marks come from an exam; run the entries with --format exam",
                                     shown(ledger.folder()), name_of(setup.format)));
    }
    if (!ledger.bracket().finished()) {
        throw InputError(
            fmt::format("the exam is not over; carry on with \"arbitro resume {}\"", shown_for_shell(ledger.folder())));
    }
}

std::vector<Mark> marks_of(const Ledger& ledger, const Scale& scale) {
    const Setup& setup = ledger.bracket().setup();
    std::map<EntrantId, MatchId> matches;
    MatchId first{1, 1};
    ledger.each_finished(first, [&](MatchId id, const Pairing& pairing) { matches[pairing.players[0]] = id; });
    std::map<EntrantId, std::vector<Lead>> leads;
    for (const Warning& warning : ledger.warnings()) {
        for (const EntrantId entrant : warning.entrants) leads[entrant].push_back(lead_for(entrant, warning, setup));
    }

    std::vector<Mark> marks;
    for (const Standing& row : ledger.bracket().standings()) {
        Mark& mark = marks.emplace_back(
            Mark{.standing = row, .entrant = &setup.entrants[row.entrant], .leads = std::move(leads[row.entrant])});
        if (row.status == EntrantStatus::withdrawn) continue;
        if (matches.contains(row.entrant)) mark.match = matches[row.entrant];
        const bool late = mark.entrant->late;
        mark.mark = mark.earns_nothing() ? 0 : scale.mark_for(*row.score(), late);
        if (const auto scores = row.score_interval(); scores && !mark.earns_nothing()) {
            mark.interval = {scale.mark_for((*scores)[1], late), scale.mark_for((*scores)[0], late)};
        }
        mark.evidence = evidence_about(ledger, mark);
        if (std::optional<Evidence>& evidence = mark.evidence; evidence && setup.pseudonyms) {
            std::string& detail = evidence->fault.detail;
            detail = withheld_detail(evidence->game > 0 ? evidence->dialogue : evidence->log).value_or(detail);
        }
    }
    std::ranges::sort(marks, {}, [](const Mark& mark) { return std::pair(plain_letters(mark.name()), mark.name()); });
    return marks;
}

}  // namespace arbitro::marks
