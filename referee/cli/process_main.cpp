#include "referee/cli/process_main.hpp"

#include <fcntl.h>

#include <csignal>
#include <cstdio>

#include "referee/cli/command.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"

namespace arbitro {
namespace {

void prepare_process() {
    // A closed standard stream must not be taken over by a file of results.
    for (const int fd : {0, 1, 2}) {
        if (::fcntl(fd, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
    }
    // Each of these is better met as the error of one call.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);
}

}  // namespace

int process_main(const std::function<int(const Context&)>& work) {
    try {
        prepare_process();
        TerminalObserver observer;
        return work({signal_stop(), observer});
    } catch (const Interrupted&) {
        return exit_status::signal_base + caught_signal();
    } catch (const InputError& error) {
        print_note(error.what());
        return exit_status::bad_input;
    } catch (const std::bad_alloc&) {
        std::fputs("arbitro: the machine is out of memory\n", stderr);
        return exit_status::machine_failed;
    } catch (const std::exception& error) {
        print_note(error.what());
        return exit_status::machine_failed;
    }
}

int parse_and_run(const Command& command, const std::vector<std::string>& words, const Context& context) {
    const Arguments arguments = parse_arguments(command, {words.begin() + 1, words.end()});
    if (arguments.has("quiet")) hide_progress();
    const int status = command.run(arguments, context);
    if (std::fflush(stdout) != 0 && errno != EPIPE) fail_system("write to standard output");
    return status;
}

int companion_main(int argc, char** argv, const std::vector<std::pair<Command, decltype(Command::run)>>& commands) {
    return process_main([&](const Context& context) {
        for (auto [command, run] : commands) {
            command.run = run;
            if (argc > 1 && command.name == argv[1]) return parse_and_run(command, {argv + 1, argv + argc}, context);
        }
        throw InputError(commands[0].first.companion + " is a part of arbitro; see arbitro " + commands[0].first.name +
                         " --help");
    });
}

}  // namespace arbitro
