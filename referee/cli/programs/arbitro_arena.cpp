// arbitro-arena: the arena's commands.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/table.hpp"
#include "protocol/text.hpp"
#include "referee/arena/address.hpp"
#include "referee/arena/closing.hpp"
#include "referee/arena/enrolment.hpp"
#include "referee/arena/final.hpp"
#include "referee/arena/members.hpp"
#include "referee/arena/refusal.hpp"
#include "referee/arena/service/backup.hpp"
#include "referee/arena/service/host.hpp"
#include "referee/cli/companion_commands.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/process_main.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/web/http_server.hpp"

namespace arbitro {
namespace {

/// Nobody is watching a line of progress.
class NotesOnly final : public Observer {
public:
    explicit NotesOnly(Observer& terminal) : terminal_(terminal) {}

    void note(std::string_view text) override { terminal_.note(text); }
    void note_once(std::string_view text) override { terminal_.note_once(text); }

private:
    Observer& terminal_;
};

int run_host(const Arguments& arguments, const Context& context) {
    arena::Hosting hosting{folder_value(arguments.operands[0]),
                           arguments.get("host").value_or("127.0.0.1"),
                           arguments.get<int>("port").value_or(default_port),
                           jobs_from(arguments),
                           arguments.get("url"),
                           arguments.get("task")};
    if (hosting.url) hosting.url = about_option("url", [&] { return arena::checked_url(*hosting.url); });
    catch_signals();
    NotesOnly observer(context.observer);
    arena::host(hosting, [](const std::string& url) { print_result(url + '\n'); }, {context.stop, observer});
}

int run_backup(const Arguments& arguments, const Context& context) {
    catch_signals();
    arena::Arena club(arguments.operands[0]);
    arena::back_up(club, arguments.operands[1], context.stop);
    return exit_status::done;
}

/// A list may hold newcomers too, but a name that is typed with --again and is nobody's is a slip.
std::vector<arena::Invitation> invite_people(arena::Writing& db, const Arguments& arguments) {
    std::vector<classroom::Listed> people;
    if (const std::optional<std::string> file = arguments.get("roster"))
        people = classroom::Sheet::people_in(*file, read_file(*file, 16 << 20));
    for (const std::string& name : std::span(arguments.operands).subspan(1)) {
        if (arguments.has("again") && !arena::member_named(db, name))
            throw InputError(quote(name) + " is not a member; check the name, or leave out --again");
        people.push_back({name});
    }
    if (people.size() > max_entrants) throw InputError(fmt::format("the limit is {} people at once", max_entrants));
    try {
        arena::Enrolment done = arena::enrol(db, people, arguments.has("again"));
        if (!done.passed_over.empty())
            print_note(fmt::format("members already, who keep their links: {}", done.passed_over.size()));
        return std::move(done.invited);
    } catch (const arena::Refusal& refusal) {
        if (refusal.status != 409 || arguments.has("again")) throw;
        throw InputError(
            fmt::format("{}. To give members new links in place of their old ones, use --again", refusal.what()));
    }
}

int run_invite(const Arguments& arguments, const Context& context) {
    arguments.at_most_one_of({"json", "csv"});
    if (std::ranges::count(
            std::array{arguments.operands.size() > 1, arguments.has("roster"), arguments.has("organiser")}, true) != 1)
        throw InputError("give the members' names, --roster FILE or --organiser");
    const Path folder = folder_value(arguments.operands[0]);
    // Settings of one's own show that the folder is the one meant.
    if (std::error_code error; std::filesystem::exists(folder / arena::Settings::file_name, error))
        arena::founded(folder, context.observer);
    arena::Arena club(folder);
    arena::Writing db(club.store);
    const std::vector invited =
        arguments.has("organiser") ? std::vector{arena::invite_organiser(db)} : invite_people(db, arguments);
    const std::string url = arena::url_of(db);
    db.commit();
    Json links = Json::object();
    for (const arena::Invitation& one : invited) links[one.name] = {{"key", one.key}, {"link", one.link(url)}};
    const Table table = arena::links_table(invited, url);
    print_result(arguments.has("json")  ? dump(links) + '\n'
                 : arguments.has("csv") ? table.csv()
                                        : table.text(wants_colour(STDOUT_FILENO)));
    return exit_status::done;
}

int run_standings(const Arguments& arguments, const Context& context) {
    arguments.at_most_one_of({"json", "csv", "markdown"});
    if (arguments.has("cross-table")) throw InputError("an arena has no cross-table");
    arena::Arena club(arguments.operands[0]);
    catch_signals();
    if (!arena::await_closing_exam(club, context))
        print_note("the arena is not closed, so these figures are provisional");
    const arena::Reading db(club.store);
    const Table table = arena::ladder_table(club.settings, db);
    Json ladder = arena::ladder_json(club.settings, db);
    ladder["unranked"] = Json::array();
    for (const arena::Member& member : arena::all_members(db)) {
        if (std::ranges::none_of(ladder["standings"], [&](const Json& row) { return row.at("name") == member.name; }))
            ladder["unranked"].push_back(member.name);
    }
    print_result(arguments.has("json")       ? dump(ladder) + '\n'
                 : arguments.has("csv")      ? table.csv()
                 : arguments.has("markdown") ? table.markdown()
                                             : table.text(wants_colour(STDOUT_FILENO)));
    return exit_status::done;
}

int run_final(const Arguments& arguments, const Context& context) {
    RunOptions options = run_options_from(arguments);
    options.check_files = false;
    const Path out = *arguments.get<Path>("out");
    arena::Arena club(arguments.operands[0]);
    catch_signals();
    TournamentSpec spec = arena::final_of(club, arguments.get<FormatKind>("format").value_or(FormatKind::knockout),
                                          arguments.get<int>("top"), context);
    spec.setup.marking.best = {};  // The options may change the board.
    std::ranges::copy(arguments.all<Entry>("bot"), std::back_inserter(spec.entries));
    const std::string name = arguments.get("name").value_or(spec.setup.name);
    const Fd lock = create_from(std::move(spec), arguments, context);
    {
        arena::Writing db(club.store);
        arena::add_final(db, name, std::filesystem::canonical(out));
        db.commit();
    }
    return run_and_report(out, options, context);
}

}  // namespace

}  // namespace arbitro

int main(int argc, char** argv) {
    using namespace arbitro;
    return companion_main(argc, argv,
                          {{host_command(), run_host},
                           {invite_command(), run_invite},
                           {final_command(), run_final},
                           {backup_command(), run_backup},
                           {standings_command(), run_standings}});
}
