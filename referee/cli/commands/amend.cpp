#include <fmt/core.h>

#include <algorithm>

#include "brackets/amendment.hpp"
#include "protocol/text.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/build.hpp"
#include "referee/seats/interruption.hpp"
#include "referee/spectators/calendar.hpp"
#include "referee/tournament/founding.hpp"
#include "referee/tournament/roster.hpp"
#include "results/public_files.hpp"
#include "results/standings_table.hpp"
#include "results/unicode.hpp"

namespace arbitro {
namespace {

/// A ruling as the command line gives it.
struct RulingRequest {
    Ruling ruling;
    std::optional<Entry> entry;
};

std::string ruling_reason(const Arguments& arguments) {
    constexpr std::size_t max_reason_bytes = 2000;
    std::string reason(trim(arguments.text("reason").value_or("")));
    if (reason.empty()) throw InputError("--reason TEXT is required: every ruling is published with its reason");
    if (reason.size() > max_reason_bytes)
        throw InputError(fmt::format("--reason: the limit is {} bytes", max_reason_bytes));
    if (find_invalid_utf8(reason) != std::string_view::npos) throw InputError("--reason: it is not UTF-8");
    return reason;
}

Entry ruling_entry(const std::string& text, const Setup& setup) {
    // A name from a file or a folder may hold a '=' of its own.
    for (std::size_t equals = text.rfind('='); equals != std::string::npos && equals > 0;
         equals = text.rfind('=', equals - 1)) {
        const std::string name = composed(text.substr(0, equals));
        if (setup.entrant_named(name) == nobody) continue;
        Entry entry = entry_for(text.substr(equals + 1), std::filesystem::current_path());
        entry.entrant.name = name;
        return entry;
    }
    if (text.find('=') == std::string::npos) throw InputError(quote(text) + " is not NAME=BOT");
    return entry_for_option(text);
}

MatchId ruling_match(const std::string& text) {
    if (const std::optional<MatchId> id = MatchId::parse(text)) return *id;
    throw InputError(quote(text) + " is not a match; a match is PHASE.NUMBER, such as 1.2");
}

RulingRequest ruling_request(const Arguments& arguments, const Setup& setup) {
    const std::vector<std::string> kinds{"add", "replace", "withdraw", "rematch"};
    arguments.at_most_one_of(kinds);
    const auto kind = std::ranges::find_if(kinds, [&](const std::string& name) { return arguments.has(name); });
    if (kind == kinds.end()) throw InputError("give one of --add, --replace, --withdraw and --rematch");

    RulingRequest request{.ruling = {.kind = parse_ruling_kind(*kind), .reason = ruling_reason(arguments)}};
    if (request.ruling.kind == RulingKind::rematch) {
        request.ruling.match = arguments.parsed(*kind, ruling_match);
    } else if (request.ruling.kind == RulingKind::withdraw) {
        request.ruling.entrant = *arguments.parsed(*kind, checked_name);
    } else {
        request.entry = arguments.parsed(*kind, [&](const std::string& text) { return ruling_entry(text, setup); });
        Entrant& entrant = request.entry->entrant;
        request.ruling.entrant = entrant.name;
        if (arguments.has("author")) entrant.author = arguments.parsed("author", checked_name);
        entrant.exhibition |= arguments.has("exhibition");
    }
    if (!request.entry && (arguments.has("author") || arguments.has("exhibition"))) {
        throw InputError("--author and --exhibition go with --add or --replace");
    }
    return request;
}

/// Builds apart from the other entries, so that a replaced program's files are kept and a refusal leaves nothing.
void build_for_ruling(Entry& entry, const Ledger& ledger, SandboxMode sandbox) {
    const Setup& setup = ledger.bracket().setup();
    const Path folder = std::filesystem::canonical(ledger.folder());
    if (entry.program.directory == folder && sandbox != SandboxMode::off) {
        throw InputError(
            "a bot cannot run in the tournament's folder, since none may see it; give the ruling from another folder");
    }
    const Path workshop = folder / "rulings" / std::to_string(setup.rulings.size() + 1);
    const Roster roster(ledger.store(), folder, setup.entrants.size());
    std::error_code ignored;
    std::filesystem::remove_all(workshop, ignored);
    std::vector<Entry> entries{entry};
    build_entries(entries, workshop / "entries", workshop / "logs", sandbox, roster.hidden(), 1);
    entry = std::move(entries[0]);
    if (!entry.entrant.build_fault) return;

    const std::string message =
        fmt::format("{} does not build, so nothing was changed: {}\n{}", quote(entry.entrant.name),
                    entry.entrant.build_fault->detail, build_output(entry));
    std::filesystem::remove_all(workshop, ignored);
    std::filesystem::remove(workshop.parent_path(), ignored);
    throw InputError(message);
}

using GamesByMatch = std::vector<std::pair<MatchId, std::int64_t>>;

std::string undoing_report(const Bracket& bracket, const Amendment& amendment, const GamesByMatch& on_record) {
    constexpr std::size_t most_listed = 20;
    const Ruling& ruling = amendment.setup.rulings.back();
    std::string out =
        printable(fmt::format("Ruling {}: {}", amendment.setup.rulings.size(), ruling_summary(ruling))) + ".\n";
    if (ruling.joins_draw && !awards_points(amendment.setup.format))
        out += "The draw is made again from the first phase.\n";
    if (awards_points(amendment.setup.format) && !ruling.upheld.empty()) {
        out += "The matches that it has played stay on record, and count for nobody.\n";
    }
    if (ruling.superseded.empty()) return out + "It undoes no games.\n";

    std::string list;
    std::size_t matches = 0;
    std::int64_t games = 0;
    for (const auto& [id, count] : on_record) {
        if (!std::ranges::binary_search(ruling.superseded, id)) continue;
        games += count;
        if (++matches > most_listed) continue;
        const Pairing& pairing = *bracket.find(id);
        const auto& result = pairing.result;
        list += printable(fmt::format(
                    "  {}  {} against {}, {}", id.text(), bracket.name_of(pairing.players[0]),
                    bracket.name_of(pairing.players[1]),
                    result ? fmt::format("{}-{}", result->tallies[0].won, result->tallies[1].won) : "unfinished")) +
                '\n';
    }
    if (matches > most_listed) list += fmt::format("  and {} more\n", matches - most_listed);
    return out + fmt::format("It undoes {} {} ({} {}, kept in {}):\n{}", matches, matches == 1 ? "match" : "matches",
                             games, games == 1 ? "game" : "games", superseded_file_name, list);
}

/// A match's logs and screens are named "3.12-…", and its next playing must not show them as its own.
void shelve_undone_files(const Path& folder, const Amendment& amendment) {
    const Path shelf = folder / "rulings" / std::to_string(amendment.setup.rulings.size()) / "superseded";
    for (const char* kind : {"logs", "screens"}) {
        std::vector<Path> files;
        std::error_code error;
        for (const auto& file : std::filesystem::directory_iterator(folder / kind, error)) {
            const std::string name = file.path().filename();
            const std::optional<MatchId> id = MatchId::parse(name.substr(0, name.find('-')));
            if (id && std::ranges::binary_search(amendment.undone, *id)) files.push_back(file);
        }
        if (!files.empty()) make_folder(shelf);
        for (const Path& file : files) {
            std::filesystem::rename(file, shelf / file.filename(), error);
            if (error) fail_system("move " + shown(file), error.value());
        }
    }
}

/// Says what the ruling does and, unless it is a dry run, commits all of it at once.
void enact_ruling(Ledger& ledger, RulingRequest request, const Arguments& arguments) {
    const Bracket& bracket = ledger.bracket();
    Store& store = ledger.store();
    const GamesByMatch on_record = store.games_by_match();
    std::vector<MatchId> begun;
    begun.reserve(on_record.size());
    for (const auto& [id, games] : on_record) begun.push_back(id);
    if (bracket.finished()) request.ruling.salt = random_seed();

    std::optional<Entry>& entry = request.entry;
    Amendment amendment = amend(bracket, request.ruling, entry ? std::optional(entry->entrant) : std::nullopt, begun);
    if (amendment.setup.entrants.size() > max_entrants)
        throw InputError(fmt::format("the limit is {} entrants", max_entrants));
    if (arguments.has("dry-run")) return print_result(undoing_report(bracket, amendment, on_record));

    if (entry) {
        catch_signals();
        build_for_ruling(*entry, ledger, arguments.has("sandbox") ? sandbox_mode(arguments) : sandbox_mode_in(store));
        throw_if_stopped();
        const EntrantId id = amendment.setup.entrant_named(request.ruling.entrant);
        const Path folder = std::filesystem::canonical(ledger.folder());
        FileHasher hasher;
        amendment.setup.entrants[id].fingerprint = Roster::fingerprint(*entry, folder, hasher);
        Roster::put(store, folder, id, *entry, hasher);
    }
    print_result(undoing_report(bracket, amendment, on_record));
    for (const MatchId id : amendment.undone) store.supersede(id, static_cast<int>(amendment.setup.rulings.size()));
    store.put_setup(amendment.setup);
    store.commit();
    shelve_undone_files(ledger.folder(), amendment);
}

int amend_command(const Arguments& arguments) {
    const Path folder = arguments.operands[0];
    const Fd lock = lock_folder(folder);
    {
        Ledger before(folder, Database::Mode::write);
        enact_ruling(before, ruling_request(arguments, before.bracket().setup()), arguments);
    }
    if (arguments.has("dry-run")) {
        print_result("This was a dry run: nothing was changed.\n");
        return exit_status::done;
    }
    Ledger after(folder, Database::Mode::write);
    const PublicFiles rewritten(after);
    write_calendar(after);
    if (has_site(folder)) publish_site(after);
    print_result(after.bracket().finished()
                     ? "Nothing is left to play, and the standings are up to date.\n"
                     : fmt::format("Play on with \"arbitro resume {}\".\n", shown_for_shell(folder)));
    return exit_status::done;
}

const Registration amend_registration([] {
    return Command{
        .name = "amend",
        .summary = "Make a ruling: a late entry, a withdrawal, a new program or a rematch",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "The ruling and its reason are published in the standings. It says which matches it undoes, and keeps "
            "their "
            "games in superseded.jsonl. It plays nothing: \"arbitro resume\" does.\n"
            "In a contest or a knockout, undoing a match undoes every later phase, and a late entry makes the "
            "whole draw again. Try --dry-run first.",
        .options = Options{{"add", "NAME=BOT", "A late entry"},
                           {"replace", "NAME=BOT", "A new program for an entrant, whose matches are played again"},
                           {"withdraw", "NAME", "An entrant leaves, and wins nothing"},
                           {"rematch", "MATCH", "Play a match again, with new secrets"},
                           {"reason", "TEXT", "Why, for the public record (required)"},
                           {"author", "TEXT", "With --add or --replace: the entrant's author"},
                           {"exhibition", "", "With --add or --replace: it is ranked, and takes no prize"},
                           {"dry-run", "", "Say what the ruling would undo, and change nothing"}} +
                   sandbox_option(),
        .examples = {"arbitro amend class --add Eva=late/eva.py --reason \"Extension granted\"",
                     "arbitro amend spring --rematch 2.3 --reason \"Appeal upheld\" --dry-run"},
        .run = amend_command};
});

}  // namespace
}  // namespace arbitro
