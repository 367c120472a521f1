#include <unistd.h>

#include "protocol/units.hpp"
#include "referee/cli/command.hpp"
#include "referee/seats/program.hpp"

namespace arbitro {
namespace {

constexpr int default_serve_port = 8048;

int run_serve(const Arguments& arguments) {
    const Milliseconds pace = arguments.parsed("pace", parse_duration).value_or(Milliseconds::zero());
    const std::int64_t port = arguments.number("port", 0, 65535).value_or(default_serve_port);
    const Path server = companion("arbitro-serve");
    ::execl(server.c_str(), server.c_str(), arguments.operands[0].c_str(),
            arguments.text("host").value_or("127.0.0.1").c_str(), std::to_string(port).c_str(),
            std::to_string(pace.count()).c_str(), nullptr);
    fail_system("start " + shown(server));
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
