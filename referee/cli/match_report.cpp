#include <fmt/format.h>

#include "protocol/text.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/entries/error_line.hpp"
#include "referee/tools/match/report.hpp"

namespace arbitro {
namespace {

using head_to_head::Forfeit, head_to_head::Result;

void note_ending_of(const std::string& title, std::string_view text) {
    constexpr std::size_t most = 3000;
    if (text.size() > most)
        text.remove_prefix(std::min(text.find('\n', text.size() - most), text.size() - most / 2) + 1);
    while (text.ends_with('\n')) text.remove_suffix(1);
    if (!text.empty()) print_note(title + '\n' + printable_lines(text));
}

/// Also adds to a crash what its log gives as the cause.
void note_evidence(Result& result, const Forfeit& forfeit, const Path& folder) {
    const std::optional<UnitRecord> unit = Store(folder, Database::Mode::read).get(forfeit.unit);
    if (unit) note_ending_of("the last lines before the fault:", unit->transcripts);
    for (const int player : {0, 1}) {
        if (!result.faults[player]) continue;
        const Path log = folder / log_file(forfeit.unit, player);
        if (std::error_code error; !std::filesystem::exists(log, error)) continue;
        const std::string text = read_file(log, 16 << 20);
        note_ending_of("the log of " + printable(result.names[player]) + ':', text);
        if (Fault& fault = *result.faults[player]; fault.kind == FaultKind::crash)
            fault.detail += logged_cause(text, std::filesystem::absolute(folder / "entries"));
    }
}

void note_build_logs(const Path& folder) {
    for (const Path& log : std::filesystem::directory_iterator(folder / "logs")) {
        if (!log.filename().native().starts_with("build-")) continue;
        note_ending_of(shown(log.filename()) + ':', read_file(log, 16 << 20));
    }
}

}  // namespace

int play_match_and_report(const Path& folder, const RunOptions& options, bool kept, bool as_json,
                          const Context& context) {
    const auto play = [&] {
        catch_signals();
        Result result = head_to_head::play(folder, options, context);
        if (result.board.forfeit()) {
            note_evidence(result, *result.board.forfeit(), folder);
        } else if (result.faulted()) {
            note_build_logs(folder);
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
