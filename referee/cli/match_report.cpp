#include <fmt/format.h>

#include "protocol/text.hpp"
#include "referee/author/match/report.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arbitro {

int play_match_and_report(const Path& folder, const RunOptions& options, bool kept, bool as_json,
                          const Context& context) {
    const auto play = [&] {
        catch_signals();
        const head_to_head::Result result = head_to_head::play(folder, options, context);
        for (const int player : {0, 1}) {
            const std::string evidence = result.faults[player] ? evidence_text(*result.faults[player]) : "";
            if (!evidence.empty())
                print_note("the fault of " + printable(result.names[player]) + ":\n" +
                           evidence.substr(0, evidence.size() - 1));
        }
        print_result(as_json ? report_json(result) : report_text(result));
        if (result.interrupted) throw Interrupted();
        if (const std::vector<int>& losses = result.board.first_losses(); kept && !as_json && !losses.empty()) {
            print_note(fmt::format("first games lost: {}; see one with \"arbitro replay {} 1.1 --game {}\"",
                                   fmt::join(losses, ", "), shown_for_shell(folder), losses[0]));
        }
        return result.faulted() ? exit_status::fault_found : exit_status::done;
    };
    return kept ? resumably(folder, play) : play();
}

}  // namespace arbitro
