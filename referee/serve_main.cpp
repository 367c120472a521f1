// arbitro-serve FOLDER HOST PORT PACE_MS: what `arbitro serve` turns into. It is a program apart because cpp-httplib
// brings OpenSSL with it, which takes longer to load than all the rest of arbitro.

#include <cstdlib>

#include "referee/cli/command.hpp"
#include "referee/cli/process_main.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/seats/interruption.hpp"
#include "referee/spectators/shows.hpp"

namespace arbitro {
namespace {

/// With no pace, live.
int serve(const Path& folder, const std::string& host, int port, Milliseconds pace) {
    const bool paced = pace > Milliseconds::zero();
    HttpServer server(host, port);
    catch_signals();
    Stage stage;
    const Crew crew = paced ? show_paced(stage, folder, pace) : show_live(stage, folder);
    try {
        print_result(server.url() + (paced ? "#/live\n" : "\n"));
        server.run([&](const HttpRequest& request) { return stage.answer(request); }, [&] { stage.close(); });
    } catch (...) {
        request_stop();
        throw;
    }
    return exit_status::signal_base + caught_signal();
}

}  // namespace
}  // namespace arbitro

int main(int argc, char** argv) {
    using namespace arbitro;
    return process_main([&] {
        if (argc != 5) throw InputError("arbitro-serve is a part of arbitro; see arbitro serve --help");
        return serve(argv[1], argv[2], std::atoi(argv[3]), Milliseconds(std::atoll(argv[4])));
    });
}
