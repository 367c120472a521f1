#include <fmt/core.h>

#include <algorithm>
#include <boost/lexical_cast/try_lexical_convert.hpp>

#include "base/thread_pool.hpp"
#include "protocol/text.hpp"
#include "referee/author/check/checklist.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/intake/folder.hpp"
#include "referee/entries/intake/staging.hpp"
#include "referee/tournament/download.hpp"
#include "referee/tournament/set_task.hpp"
#include "referee/tournament/tournament_file.hpp"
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
    if (text.find('=') == std::string::npos)
        throw InputError(quote(text) + " is not NAME=BOT; a folder or an archive of entries goes with --entries");
    return text;
}

std::pair<std::string, double> named_points(const std::string& text) {
    const std::size_t sign = text.rfind('=');
    if (double points = 0; sign != std::string::npos &&
                           boost::conversion::try_lexical_convert(text.substr(sign + 1), points) &&
                           std::isfinite(points))
        return {checked_name(text.substr(0, sign)), points};
    throw InputError(quote(text) + " is not NAME=POINTS, such as Ana=0.5 or Ana=-1");
}

MatchId ruling_match(const std::string& text) {
    if (const std::optional<MatchId> id = MatchId::parse(text)) return *id;
    throw InputError(quote(text) + " is not a match; a match is PHASE.NUMBER, such as 1.2");
}

/// Rematches come first, from the last, while their matches still have the numbers that the organiser saw.
std::vector<RulingRequest> named_requests(const Arguments& arguments, const Setup& setup) {
    std::vector<RulingRequest> requests;
    std::vector<MatchId> rematches = arguments.all<MatchId>("rematch");
    std::ranges::sort(rematches, std::greater());
    requests.reserve(rematches.size());
    for (const MatchId id : rematches) requests.push_back({{.kind = RulingKind::rematch, .match = id}});
    for (const RulingKind kind : {RulingKind::replace, RulingKind::add}) {
        const std::string option(name_of(kind));
        for (const std::string& text : arguments.all<std::string>(option)) {
            Entry entry = about_option(option, [&] { return entry_for_argument(text, setup); });
            if (arguments.has("author")) entry.entrant.author = arguments.get("author");
            requests.push_back({{.kind = kind, .entrant = entry.entrant.name}, entry});
        }
    }
    if (arguments.has("author") && requests.size() != rematches.size() + 1)
        throw InputError("--author must go with --add or --replace, for one entrant");
    return requests;
}

std::vector<Entry> downloaded_entries(const Path& given, const Recipes& recipes, HiddenPaths& hidden,
                                      const Context& context) {
    if (std::error_code error; extension_of(given) == "toml" && std::filesystem::is_regular_file(given, error)) {
        TournamentSpec spec = read_tournament_file(given, context);
        hidden.merge(spec.hidden);
        return std::move(spec.entries);
    }
    std::vector<Entry> entries = entries_in(given, recipes, context);
    hidden.insert(std::filesystem::canonical(given));
    return entries;
}

void complete_requests(const Arguments& arguments, std::vector<RulingRequest>& requests) {
    for (const std::string& name : arguments.all<std::string>("withdraw"))
        requests.push_back({{.kind = RulingKind::withdraw, .entrant = name}});
    for (RulingRequest& request : requests) {
        request.ruling.reason = *arguments.get("reason");
        request.ruling.keep_better = arguments.has("keep-better") && request.ruling.kind == RulingKind::replace;
        if (!request.entry) continue;
        request.entry->entrant.exhibition |= arguments.has("exhibition");
        request.entry->entrant.late |= arguments.has("late");
        arguments.read("build-time", request.entry->build_time);
    }
}

/// As `check` would try them, given the tournament's file.
void warn_of_failed_checks(const Rulings& rulings, int jobs, const Context& context) {
    constexpr Milliseconds patience = std::chrono::seconds(5);
    std::vector<Entry> entries = rulings.new_programs();
    std::erase_if(entries, [](const Entry& entry) {
        return entry.program.kind == Program::Kind::house || entry.program.kind == Program::Kind::console;
    });
    if (entries.empty()) return;
    const std::shared_ptr<const Sandbox> sandbox = rulings.open_their_sandbox(context);
    std::vector<Checklist> lists(entries.size());
    for_each_index(entries.size(), jobs, context.stop, [&](std::size_t index, const std::stop_token& stop) {
        throw_if_stopped(stop);
        context.observer.progress(static_cast<double>(index) / static_cast<double>(entries.size()), "checking");
        Rules rules = rulings.setup().rules;
        if (entries[index].program.kind != Program::Kind::tape && !rules.is_exam()) {
            rules.start_time = std::min(rules.start_limit(), patience);
            rules.move_time = std::min(rules.move_time, patience);
        }
        Launcher launcher(sandbox, {stop, context.observer});
        lists[index] = check_entry(launcher, entries[index], rules, "check");
    });
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Check* failure = lists[index].first_failure();
        if (failure == nullptr) continue;
        print_note(fmt::format("warning: the new program of {} fails check ({}): {}",
                               quote(entries[index].entrant.private_name()), failure->name, failure->detail));
    }
}

std::string effect_text(const RulingEffect& effect, const Setup& setup, std::size_t most_listed) {
    const Ruling& ruling = setup.rulings[effect.number - 1];
    std::string out = fmt::format("Ruling {}: {}", effect.number, ruling_summary(ruling));
    const Entrant* entrant = ruling.match ? nullptr : &setup.entrants[setup.entrant_named(ruling.entrant)];
    if (entrant != nullptr && entrant->real_name) out += " (that is " + *entrant->real_name + ')';
    out = printable(out) + ".\n";
    if (ruling.kind == RulingKind::add && entrant->build_fault)
        out += printable("It has a row, and does not build: " + entrant->build_fault->detail) + '\n';
    if (ruling.joins_draw && !setup.traits().one_phase) out += "The draw is made again from the first phase.\n";
    if (setup.traits().for_points && !ruling.upheld.empty()) {
        out += "The matches that it has played stay on record, and count for nobody.\n";
    }
    if (ruling.superseded.empty()) return out + "It undoes no games.\n";

    std::string list;
    std::size_t matches = 0;
    std::int64_t games = 0;
    for (const auto& [id, players, result, count] : effect.superseded) {
        games += count;
        if (++matches > most_listed) continue;
        const std::string score = !result ? ", unfinished"
                                  : setup.traits().has_examiner
                                      ? ""
                                      : fmt::format(", {}-{}", result->tallies[0].won, result->tallies[1].won);
        list += printable(fmt::format("  {}  {} against {}{}", id.text(), players[0], players[1], score)) + '\n';
    }
    if (matches > most_listed) list += fmt::format("  and {} more\n", matches - most_listed);
    return out + fmt::format("It undoes {} {} ({} {}, kept in {}):\n{}", matches, matches == 1 ? "match" : "matches",
                             games, games == 1 ? "game" : "games", superseded_file_name, list);
}

std::string rulings_text(const Rulings& rulings, int unchanged) {
    const Setup& setup = rulings.setup();
    std::string out;
    for (const RulingEffect& effect : rulings.effects())
        out += effect_text(effect, setup, rulings.effects().size() == 1 ? 20 : 3);
    for (const Entrant& entrant : rulings.passed_over()) {
        const bool as_before = setup.entrants[setup.entrant_named(entrant.name)].build_fault.has_value();
        out += printable(fmt::format(
                   "{} {}: {}", entrant.private_name(),
                   as_before ? "still does not build" : "keeps its earlier program, since the new one does not build",
                   entrant.build_fault->detail)) +
               '\n';
    }
    if (unchanged > 0) out += fmt::format("{} {} unchanged.\n", unchanged, unchanged == 1 ? "entry is" : "entries are");
    return out;
}

int amend_command(const Arguments& arguments, const Context& context) {
    const bool enters = arguments.has("add") || arguments.has("replace") || arguments.has("entries");
    if (!enters && !arguments.has("withdraw") && !arguments.has("rematch") && !arguments.has("adjust"))
        throw InputError("give one of --add, --replace, --entries, --withdraw, --rematch and --adjust, or several");
    if (!enters && (arguments.has("exhibition") || arguments.has("late")))
        throw InputError("--exhibition and --late go with --add, --replace or --entries");

    if (arguments.has("keep-better") && !arguments.has("replace") && !arguments.has("entries"))
        throw InputError("--keep-better goes with --replace or --entries");
    const Path folder = arguments.operands[0];
    const Fd lock = lock_folder(Store::file_in(folder).parent_path());
    Ledger ledger(folder, Database::Mode::write);
    if ((arguments.has("adjust") || arguments.has("keep-better")) && !ledger.bracket().setup().rules.is_exam())
        throw InputError("--adjust and --keep-better bear on marks, which only an exam has");
    if (enters) catch_signals();
    RulingSettings settings{.sandbox = arguments.get<SandboxMode>("sandbox"),
                            .jobs = jobs_from(arguments),
                            .dry_run = arguments.has("dry-run")};
    for (const auto& [name, points] : arguments.all<std::pair<std::string, double>>("adjust"))
        settings.adjustments.push_back({name, {points, *arguments.get("reason")}});
    std::vector<RulingRequest> requests = named_requests(arguments, ledger.bracket().setup());
    const Recipes recipes(std::nullopt, task_in(ledger.store(), ledger.folder()));
    for (RulingRequest& request : requests) {
        if (request.entry) put_under_task(*request.entry, recipes);
    }
    DownloadChanges download;
    if (const std::optional<Path> given = arguments.get<Path>("entries")) {
        download =
            compare_download(ledger, downloaded_entries(*given, recipes, settings.hidden, context), context.observer);
        std::ranges::move(download.requests, std::back_inserter(requests));
    }
    complete_requests(arguments, requests);

    Rulings rulings(ledger, std::move(requests), settings, context);
    if (!arguments.has("no-check")) warn_of_failed_checks(rulings, settings.jobs, context);
    throw_if_stopped(context.stop);
    if (!settings.dry_run) rulings.commit();
    print_result(rulings_text(rulings, download.unchanged));
    for (const auto& [name, adjustment] : settings.adjustments)
        print_result(printable(fmt::format("The mark of {} changes by {:+}, out of {}. This is private.", name,
                                           adjustment.points, rulings.setup().marking.top)) +
                     '\n');
    print_result(settings.dry_run ? "This was a dry run: nothing was changed.\n"
                 : rulings.effects().empty() && settings.adjustments.empty()
                     ? "There is no ruling to make: nothing was changed.\n"
                 : ledger.bracket().finished()
                     ? "Nothing is left to play, and the standings are up to date.\n"
                     : fmt::format("Play on with \"arbitro resume {}\".\n", shown_for_shell(folder)));
    return exit_status::done;
}

const Registration amend_registration([] {
    constexpr Option::Use many = Option::Use::repeatable;
    return Command{
        .name = "amend",
        .summary = "Make rulings: late entries, withdrawals, new programs or rematches",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "Each change is a ruling, which is published in the standings with its reason. All are made, or none. It "
            "says which matches they undo, keeps their games in superseded.jsonl, and warns of a new program that "
            "fails \"arbitro check\". It plays nothing: \"arbitro resume\" does.\n"
            "In a contest, a knockout or a swiss, undoing a match undoes every later phase, and a late entry makes the "
            "whole draw again. Try --dry-run first.",
        .options =
            Options{
                {"add", "NAME=BOT", "A late entry", named_bot, many},
                {"replace", "NAME=BOT", "A new program for an entrant, whose matches are played again", named_bot,
                 many},
                {"entries", "PATH",
                 "A second download, or the tournament's file: adds the new entries, and replaces the changed",
                 folder_value},
                {"withdraw", "NAME", "An entrant leaves, and wins nothing", checked_name, many},
                {"rematch", "MATCH", "Play a match again, with new secrets", ruling_match, many},
                {"adjust", "NAME=POINTS", "Add to an exam's mark, or take from it. It is private", named_points, many},
                {"keep-better", "", "Of an entrant's two tries, the better counts in the marks"},
                {"reason", "TEXT", "Why, for the public record (required)", ruling_reason, Option::Use::required},
                {"author", "TEXT", "With one --add or --replace: the entrant's author", checked_name},
                {"exhibition", "", "The new programs are ranked, and take no prize"},
                {"late", "", "The new programs count as late in the marks. Without it they are on time"},
                {"dry-run", "", "Build and check, say what would be undone, and change nothing"},
                {"no-check", "", "Do not check the new programs"},
                {"jobs", "N", "Programs to build or check at once (default: the number of cores)", jobs_value()}} +
            build_time_option() + sandbox_option() + quiet_option(),
        .examples = {"arbitro amend class --add Eva=late/eva.py --withdraw Ana --reason \"The final list\"",
                     "arbitro amend class --entries second.zip --late --reason \"Sent after the deadline\"",
                     "arbitro amend spring --rematch 2.3 --reason \"Appeal upheld\" --dry-run"},
        .run = amend_command};
});

}  // namespace
}  // namespace arbitro
