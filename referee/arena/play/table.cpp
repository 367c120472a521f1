#include "referee/arena/play/table.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "protocol/text.hpp"
#include "referee/arena/play/failure.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/error_line.hpp"
#include "referee/seats/examiner.hpp"
#include "referee/seats/relay.hpp"

namespace arbitro::arena {

Launcher launcher_for(const Work& work) {
    return {open_sandbox(SandboxMode::on, {work.arena.folder}, work.context), work.context, &work.turn};
}

Table::Table(const Work& work, const Rules& rules, const std::string& seed, std::vector<const Program*> programs)
    : rules_(rules), seeds_(seed), programs_(std::move(programs)), launcher_(launcher_for(work)) {
    for (std::size_t player = 0; player < programs_.size(); ++player) {
        rules_of_[player] = rules_for(programs_[player]->kind, rules);
        seats_[player] =
            make_seat({launcher_, *programs_[player], rules_of_[player], "bot", logs_.emplace_back(Log::open())});
    }
    if (!seats_[1]) seats_[1] = std::make_unique<Examiner>(rules.variant);
}

GameRecord Table::play(GameSlot slot) {
    for (const auto& log : logs_) log->start_section(fmt::format("# arbitro: game {}", slot.game));
    Relay relay(rules_, slot, {seats_[slot.player(starter)].get(), seats_[slot.player(second)].get()},
                {seeds_.for_bot("arena", slot, starter), seeds_.for_bot("arena", slot, second)});
    if (rules_.relabel)
        relay.relabel({seeds_.for_relabelling("arena", slot, starter), seeds_.for_relabelling("arena", slot, second)});
    relay.play();
    GameRecord game = relay.end();
    // Whatever stopped the arena may have struck the bots first.
    throw_if_stopped(launcher_.context().stop);
    return game;
}

std::string Table::log_of(int player) const {
    const Path& folder = programs_[player]->directory;
    const std::string text = printable_lines(logs_[player]->text());
    return folder.empty() ? text : without_folder(text, folder);
}

Json Table::failure_of(int player, const GameRecord& game, std::string_view step) const {
    const Side side = game.slot.player(starter) == player ? starter : second;
    if (!game.faults[side]) return nullptr;
    Fault fault = *game.faults[side];
    if (fault.kind == FaultKind::crash) fault.detail += logged_cause(log_of(player), programs_[player]->directory);
    return json_of(Setback{.step = step,
                           .kind = fault.kind,
                           .diagnosis = marks::diagnosis_of(fault, game.secrets[side].has_value()),
                           .detail = fault.detail,
                           .game = game.slot.game,
                           .dialogue = game.transcripts[side],
                           .log = log_of(player)});
}

}  // namespace arbitro::arena
