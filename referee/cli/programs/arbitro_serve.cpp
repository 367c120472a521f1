// arbitro-serve FOLDER HOST PORT PACE_MS: what `arbitro serve` turns into. It is a program apart so that no
// other command loads a web server.

#include <cstdlib>

#include "referee/cli/command.hpp"
#include "referee/cli/process_main.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/web/feeds.hpp"

namespace arbitro {
namespace {

/// With no pace, live.
int serve(const Path& folder, const std::string& host, int port, Milliseconds pace, const Context& context) {
    const bool paced = pace > Milliseconds::zero();
    HttpServer server(host, port);
    catch_signals();
    LiveSite site([&] { server.wake(); });
    ThreadPool feeds(context.stop);
    paced ? show_paced(site, folder, pace, feeds) : show_live(site, folder, feeds, context.observer);
    print_result(server.url() + (paced ? "#/live\n" : "\n"));
    server.run([&](const HttpRequest& request) { return site.answer(request); }, feeds.token());
    feeds.join();
    throw Interrupted();
}

}  // namespace
}  // namespace arbitro

int main(int argc, char** argv) {
    using namespace arbitro;
    return process_main([&](const Context& context) {
        if (argc != 5) throw InputError("arbitro-serve is a part of arbitro; see arbitro serve --help");
        return serve(argv[1], argv[2], std::atoi(argv[3]), Milliseconds(std::atoll(argv[4])), context);
    });
}
