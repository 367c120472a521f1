#include "referee/games/sitting.hpp"

#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "results/log_files.hpp"

namespace arbitro {

Sitting::Sitting(Rules rules, const Seeds& seeds, std::string_view match, std::vector<SeatSettings> bots,
                 const SeatMaker& seat_for)
    : rules_(std::move(rules)), seeds_(seeds), match_(match), bots_(std::move(bots)), examiner_(rules_) {
    for (const SeatSettings& bot : bots_) seats_.push_back(seat_for(bot));
}

void Sitting::play(Match& match, const OnGame& on_game, const MoveObserver& on_move) {
    while (const std::optional<GameSlot> slot = match.next()) {
        std::optional<GameRecord> unplayed = match.unplayed_game();
        const GameSlot drawn{slot->game, slot->replay + redraw_};
        GameRecord game =
            unplayed
                ? std::move(*unplayed)
                : play(*slot, {seeds_.for_bot(match_, drawn, starter), seeds_.for_bot(match_, drawn, second)}, on_move);
        if (!unplayed) game.redraw = std::exchange(redraw_, 0);
        match.add(game);
        if (!on_game(game, !unplayed)) return;
    }
}

GameRecord Sitting::play(GameSlot slot, const std::array<std::uint64_t, 2>& seeds, const MoveObserver& on_move) {
    const std::stop_token& stop = bots_[0].launcher.context().stop;
    throw_if_stopped(stop);
    if (slot.game > 1 && slot.replay == 0) {
        for (const SeatSettings& bot : bots_) bot.log->start_section(log_heading(slot.game));
    }
    Relay relay(rules_, slot, {&seat(slot.player(starter)), &seat(slot.player(second))}, seeds);
    if (rules_.relabel)
        relay.relabel({seeds_.for_relabelling(match_, slot, starter), seeds_.for_relabelling(match_, slot, second)});
    if (rules_.secrets && !rules_.is_exam()) {
        const auto dealt = [&](Side side) { return examiners_secret(rules_, seeds_.for_dealing(match_, slot, side)); };
        relay.deal({dealt(starter), dealt(second)});
    }
    relay.play({}, on_move);
    GameRecord game = relay.end();
    // Whatever stopped the referee may have struck the bots first.
    if (game.outcome == Outcome::forfeit) throw_if_stopped(stop);
    return game;
}

void Sitting::redraw_next_game() {
    redraw_ = 1 + Random(Seeds(random_seed()).hash("")).below(1'000'000'000);
}

std::optional<FaultReport> Sitting::report(int player, const GameRecord& game) const {
    const Side side = game.slot.side_of(player);
    if (!game.faults[side]) return std::nullopt;
    return report_on(game, side, bots_[player].log->text(), bots_[player].program.directory);
}

std::string Sitting::log_of(int player) const {
    return without_folder(printable_lines(bots_[player].log->text()), bots_[player].program.directory);
}

}  // namespace arbitro
