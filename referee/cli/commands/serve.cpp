#include "protocol/units.hpp"
#include "referee/cli/command.hpp"
#include "referee/process/child.hpp"

namespace arbitro {
namespace {

constexpr int default_serve_port = 8048;

int run_serve(const Arguments& arguments, const Context& /*context*/) {
    const Milliseconds pace = arguments.get<Milliseconds>("pace").value_or(Milliseconds::zero());
    const int port = arguments.get<int>("port").value_or(default_serve_port);
    become_companion("arbitro-serve", {arguments.operands[0], arguments.get("host").value_or("127.0.0.1"),
                                       std::to_string(port), std::to_string(pace.count())});
}

const Registration serve_registration([] {
    return Command{
        .name = "serve",
        .audience = Audience::spectators,
        .summary = "Show a tournament live in a browser",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "Serves the tournament's site and prints its address. Beside a `run` or `resume` it follows the "
            "games move by move. It only reads, and serves nothing but the public data. Ctrl-C stops it.",
        .options = {{"port", "N", "The port to listen on; 0 for any free one (default 8048)", whole_number(0, 65535)},
                    {"host", "ADDRESS",
                     "The IP address to listen on; 0.0.0.0 lets other machines in (default 127.0.0.1)"},
                    {"pace", "TIME", "Show a finished tournament as if live, one move each TIME, such as 1s",
                     parse_duration}},
        .examples = {"arbitro serve spring", "arbitro serve spring --pace 1s"},
        .run = run_serve};
});

}  // namespace
}  // namespace arbitro
