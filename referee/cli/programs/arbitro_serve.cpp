// arbitro-serve: `arbitro serve`.

#include "referee/cli/companion_commands.hpp"
#include "referee/cli/process_main.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/web/feeds.hpp"

namespace arbitro {
namespace {

int run_serve(const Arguments& arguments, const Context& context) {
    const Path folder = arguments.operands[0];
    const std::optional<Milliseconds> pace = arguments.get<Milliseconds>("pace");
    HttpServer server(arguments.get("host").value_or("127.0.0.1"), arguments.get<int>("port").value_or(default_port));
    catch_signals();
    LiveSite site([&] { server.wake(); });
    ThreadPool feeds(context.stop);
    pace ? show_paced(site, folder, *pace, feeds) : show_live(site, folder, feeds, context.observer);
    print_result(server.url() + (pace ? "#/live\n" : "\n"));
    server.run([&](const HttpRequest& request) { return site.answer(request); }, feeds.token());
    feeds.join();
    throw Interrupted();
}

}  // namespace

}  // namespace arbitro

int main(int argc, char** argv) {
    using namespace arbitro;
    return companion_main(argc, argv, {{serve_command(), run_serve}});
}
