// host, invite, final and backup

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/table.hpp"
#include "protocol/text.hpp"
#include "referee/arena/final.hpp"
#include "referee/arena/members.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/process/child.hpp"

namespace arbitro {
namespace {

int run_host(const Arguments& arguments, const Context& /*context*/) {
    std::vector<std::string> words{
        "host", folder_value(arguments.operands[0]), arguments.get("host").value_or("127.0.0.1"),
        std::to_string(arguments.get<int>("port").value_or(arena::default_port)), std::to_string(jobs_from(arguments))};
    if (const std::optional<std::string> url = arguments.get("url")) words.push_back(*url);
    become_companion("arbitro-arena", std::move(words));
}

int run_backup(const Arguments& arguments, const Context& /*context*/) {
    become_companion("arbitro-arena", {"backup", arguments.operands[0], arguments.operands[1]});
}

int run_invite(const Arguments& arguments, const Context& context) {
    const std::span names = std::span(arguments.operands).subspan(1);
    if (names.empty() != arguments.has("organiser")) throw InputError("give either the members' names or --organiser");
    arena::Arena club(arena::founded(folder_value(arguments.operands[0]), context.observer));
    Json links = Json::object();
    {
        arena::Writing db(club.store);
        const auto add = [&](const arena::Invitation& invitation) {
            links[invitation.name] = {{"key", invitation.key}, {"link", invitation.link(arena::url_of(db))}};
        };
        if (names.empty()) add(arena::invite_organiser(db));
        for (const std::string& name : names) add(arena::invite(db, name));
        db.commit();
    }
    Table table({{"Name"}, {"Link"}});
    for (const auto& [name, invitation] : links.items()) table.add_row({name, invitation.at("link")});
    print_result(arguments.has("json") ? dump(links) + '\n' : table.text(wants_colour(STDOUT_FILENO)));
    return exit_status::done;
}

int run_final(const Arguments& given, const Context& context) {
    Arguments arguments = given;
    // The finalists are strangers' programs, and the store is on this machine.
    arguments.values.emplace("sandbox",
                             boost::program_options::variable_value(std::vector<boost::any>{SandboxMode::on}, true));
    RunOptions options = run_options_from(arguments);
    options.check_files = false;
    const Path out = *arguments.get<Path>("out");
    arena::Arena club(arguments.operands[0]);
    catch_signals();
    TournamentSpec spec = arena::final_of(club, arguments.get<FormatKind>("format").value_or(FormatKind::knockout),
                                          arguments.get<int>("top"), context);
    std::ranges::copy(arguments.all<Entry>("bot"), std::back_inserter(spec.entries));
    const std::string name = arguments.get("name").value_or(spec.setup.name);
    const Fd lock = create_from(std::move(spec), arguments, context);
    {
        arena::Writing db(club.store);
        arena::put_final(db, {name, std::filesystem::canonical(out)});
        db.commit();
    }
    return run_and_report(out, options, context);
}

Options final_options() {
    Options options = creation_options() + running_options();
    std::erase_if(options, [](const Option& option) { return option.name == "from"; });
    for (Option& option : options) {
        if (option.name == "top") option.help = "How many of the ladder's members (default: all)";
        if (option.name == "sandbox") option.help = "The default is on, which stops where the sandbox does not work";
        if (option.name == "format") option.help = "The default is knockout";
        if (option.name == "seeding") option.help = "Of a knockout or a swiss (default listed: by the ladder)";
    }
    return options;
}

const Registration host_registration([] {
    return Command{
        .name = "host",
        .summary = "Run an arena: a competition that people enter from a browser",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "It makes the arena in DIR, or carries on with the one there, and prints its address. Members send their "
            "bots, which are built, checked, examined and put on a ladder. Its settings are in DIR/arena.toml. It "
            "needs the sandbox. Ctrl-C stops it, and loses no upload.",
        .options = {{"port", "N", "The port to listen on; 0 for any free one (default 8048)", whole_number(0, 65535)},
                    {"host", "ADDRESS",
                     "The IP address to listen on; 0.0.0.0 lets other machines in (default 127.0.0.1)"},
                    {"url", "URL", "The address that people see, behind a proxy", arena::checked_url},
                    {"jobs", "N", "Bots to test or play at once (default: the number of cores)", jobs_value()}},
        .examples = {"arbitro host club", "arbitro host club --url https://example.org/club/"},
        .run = run_host};
});

const Registration invite_registration([] {
    return Command{.name = "invite",
                   .summary = "Give each of an arena's members a private link",
                   .operands = "DIR [NAME...]",
                   .least_operands = 1,
                   .most_operands = max_entrants,
                   .description =
                       "A link holds its member's key, and cannot be shown again. Inviting a name again gives it a new "
                       "key, and the old one stops working. The arena may be running or not.",
                   .options = {{"organiser", "", "Give the link to the organiser's page"},
                               {"json", "", "Print each name's key and link as JSON"}},
                   .examples = {"arbitro invite club Ana Blas", "arbitro invite club --organiser"},
                   .run = run_invite};
});

const Registration final_registration([] {
    return Command{
        .name = "final",
        .summary = "Run a tournament among the best of an arena's ladder",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "The entrants are the members' active bots, seeded by the ladder. They play by the arena's rules, "
            "with --relabel. It is a tournament like any other, and the arena's pages link to it.",
        .options = final_options(),
        .examples = {"arbitro final club --top 8 --format knockout --out cup"},
        .run = run_final};
});

const Registration backup_registration([] {
    return Command{.name = "backup",
                   .summary = "Write all of an arena to one archive",
                   .operands = "DIR FILE",
                   .least_operands = 2,
                   .most_operands = 2,
                   .description =
                       "The archive has the arena as it was at one moment, even while it runs. Unpack it in an empty "
                       "folder, and `host` opens that. FILE's extension says its kind: .tar.gz, .tar, .zip or .7z.",
                   .examples = {"arbitro backup club club.tar.gz"},
                   .run = run_backup};
});

}  // namespace
}  // namespace arbitro
