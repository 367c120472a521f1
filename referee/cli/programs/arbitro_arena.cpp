// What `arbitro host` and `arbitro backup` turn into, so that no other command loads a web server or an archiver:
//
//     arbitro-arena host FOLDER HOST PORT JOBS [URL]
//     arbitro-arena backup FOLDER FILE

#include <string>
#include <vector>

#include "referee/arena/service/backup.hpp"
#include "referee/arena/service/host.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/process_main.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"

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

int run_part(const std::vector<std::string>& words, const Context& context) {
    catch_signals();
    if (words.size() == 3 && words[0] == "backup") {
        arena::Arena club(words[1]);
        arena::back_up(club, words[2], context.stop);
        return exit_status::done;
    }
    if (words.size() < 5 || words[0] != "host")
        throw InputError("arbitro-arena is a part of arbitro; see arbitro host --help");
    NotesOnly observer(context.observer);
    arena::host({words[1], words[2], std::stoi(words[3]), std::stoi(words[4]),
                 words.size() > 5 ? std::optional(words[5]) : std::nullopt},
                [](const std::string& url) { print_result(url + '\n'); }, {context.stop, observer});
}

}  // namespace
}  // namespace arbitro

int main(int argc, char** argv) {
    return arbitro::process_main([&](const arbitro::Context& context) {
        return arbitro::run_part({argv + 1, argv + argc}, context);
    });
}
