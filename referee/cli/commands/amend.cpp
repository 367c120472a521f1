#include <fmt/core.h>

#include <algorithm>

#include "protocol/text.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/entries/bot.hpp"
#include "referee/tournament/rulings.hpp"
#include "results/public_files.hpp"
#include "results/standings_table.hpp"

namespace arbitro {
namespace {

std::string ruling_reason(const std::string& text) {
    constexpr std::size_t max_reason_bytes = 2000;
    std::string reason(trim(text));
    if (reason.empty()) throw InputError("it is required: every ruling is published with its reason");
    if (reason.size() > max_reason_bytes) throw InputError(fmt::format("the limit is {} bytes", max_reason_bytes));
    if (find_invalid_utf8(reason) != std::string_view::npos) throw InputError("it is not UTF-8");
    return reason;
}

std::string named_bot(const std::string& text) {
    if (text.find('=') == std::string::npos) throw InputError(quote(text) + " is not NAME=BOT");
    return text;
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

    RulingRequest request{.ruling = {.kind = parse_ruling_kind(*kind), .reason = *arguments.get("reason")},
                          .sandbox = arguments.get<SandboxMode>("sandbox"),
                          .dry_run = arguments.has("dry-run")};
    if (request.ruling.kind == RulingKind::rematch) {
        request.ruling.match = arguments.get<MatchId>(*kind);
    } else if (request.ruling.kind == RulingKind::withdraw) {
        request.ruling.entrant = *arguments.get(*kind);
    } else {
        request.entry = about_option(*kind, [&] { return entry_for_argument(*arguments.get(*kind), setup); });
        Entrant& entrant = request.entry->entrant;
        request.ruling.entrant = entrant.name;
        if (arguments.has("author")) entrant.author = arguments.get("author");
        entrant.exhibition |= arguments.has("exhibition");
    }
    if (!request.entry && (arguments.has("author") || arguments.has("exhibition"))) {
        throw InputError("--author and --exhibition go with --add or --replace");
    }
    return request;
}

std::string effect_text(const RulingEffect& effect) {
    constexpr std::size_t most_listed = 20;
    const Ruling& ruling = effect.setup.rulings.back();
    std::string out =
        printable(fmt::format("Ruling {}: {}", effect.setup.rulings.size(), ruling_summary(ruling))) + ".\n";
    if (ruling.joins_draw && !effect.setup.traits().one_phase) out += "The draw is made again from the first phase.\n";
    if (effect.setup.traits().for_points && !ruling.upheld.empty()) {
        out += "The matches that it has played stay on record, and count for nobody.\n";
    }
    if (ruling.superseded.empty()) return out + "It undoes no games.\n";

    std::string list;
    std::size_t matches = 0;
    std::int64_t games = 0;
    for (const auto& [id, players, result, count] : effect.undone) {
        games += count;
        if (++matches > most_listed) continue;
        list += printable(fmt::format(
                    "  {}  {} against {}, {}", id.text(), players[0], players[1],
                    result ? fmt::format("{}-{}", result->tallies[0].won, result->tallies[1].won) : "unfinished")) +
                '\n';
    }
    if (matches > most_listed) list += fmt::format("  and {} more\n", matches - most_listed);
    return out + fmt::format("It undoes {} {} ({} {}, kept in {}):\n{}", matches, matches == 1 ? "match" : "matches",
                             games, games == 1 ? "game" : "games", superseded_file_name, list);
}

int amend_command(const Arguments& arguments, const Context& context) {
    const Path folder = arguments.operands[0];
    const Fd lock = lock_folder(folder);
    Ledger ledger(folder, Database::Mode::write);
    RulingRequest request = ruling_request(arguments, ledger.bracket().setup());
    if (request.entry) catch_signals();
    print_result(effect_text(make_ruling(ledger, std::move(request), context)));
    if (arguments.has("dry-run")) {
        print_result("This was a dry run: nothing was changed.\n");
        return exit_status::done;
    }
    print_result(ledger.bracket().finished()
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
            "their games in superseded.jsonl. It plays nothing: \"arbitro resume\" does.\n"
            "In a contest or a knockout, undoing a match undoes every later phase, and a late entry makes the "
            "whole draw again. Try --dry-run first.",
        .options =
            Options{{"add", "NAME=BOT", "A late entry", named_bot},
                    {"replace", "NAME=BOT", "A new program for an entrant, whose matches are played again", named_bot},
                    {"withdraw", "NAME", "An entrant leaves, and wins nothing", checked_name},
                    {"rematch", "MATCH", "Play a match again, with new secrets", ruling_match},
                    {"reason", "TEXT", "Why, for the public record (required)", ruling_reason, Option::Use::required},
                    {"author", "TEXT", "With --add or --replace: the entrant's author", checked_name},
                    {"exhibition", "", "With --add or --replace: it is ranked, and takes no prize"},
                    {"dry-run", "", "Say what the ruling would undo, and change nothing"}} +
            sandbox_option(),
        .examples = {"arbitro amend class --add Eva=late/eva.py --reason \"Extension granted\"",
                     "arbitro amend spring --rematch 2.3 --reason \"Appeal upheld\" --dry-run"},
        .run = amend_command};
});

}  // namespace
}  // namespace arbitro
