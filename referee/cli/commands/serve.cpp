#include "referee/cli/command.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/seats/interruption.hpp"
#include "referee/spectators/shows.hpp"

namespace arbitro {
namespace {

constexpr int default_serve_port = 8048;

int run_serve(const Arguments& arguments) {
    const Path folder = arguments.operands[0];
    const std::optional<Milliseconds> pace = arguments.parsed("pace", parse_duration);
    HttpServer server(arguments.text("host").value_or("127.0.0.1"),
                      static_cast<int>(arguments.number("port", 0, 65535).value_or(default_serve_port)));
    catch_signals();
    Stage stage;
    const Crew crew = pace ? show_paced(stage, folder, *pace) : show_live(stage, folder);
    try {
        print_result(server.url() + (pace ? "#/live\n" : "\n"));
        server.run([&](const HttpRequest& request) { return stage.answer(request); }, [&] { stage.close(); });
    } catch (...) {
        request_stop();
        throw;
    }
    return exit_status::signal_base + caught_signal();
}

Command describe_serve() {
    return {.name = "serve",
            .audience = Audience::spectators,
            .summary = "Show a tournament live in a browser",
            .operands = "DIR",
            .least_operands = 1,
            .most_operands = 1,
            .description =
                "Serves the tournament's site and prints its address. Beside a `run` or `resume` it follows the "
                "games move by move. It only reads, and serves nothing but the public data. Ctrl-C stops it.",
            .options = {{"port", "N", "The port to listen on; 0 for any free one (default 8048)"},
                        {"host", "ADDRESS",
                         "The IP address to listen on; 0.0.0.0 lets other machines in (default 127.0.0.1)"},
                        {"pace", "TIME", "Show a finished tournament as if live, one move each TIME, such as 1s"}},
            .examples = {"arbitro serve spring", "arbitro serve spring --pace 1s"},
            .run = run_serve};
}

const Registration serve_registration(describe_serve);

}  // namespace
}  // namespace arbitro
