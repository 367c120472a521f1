#include "referee/tournament/unit_player.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "results/game_lines.hpp"
#include "results/log_files.hpp"

namespace arbitro {
namespace {

/// How much play an interruption may cost, beyond the game in hand.
constexpr Duration progress_interval = std::chrono::seconds(1);
constexpr std::size_t max_dialogues = 200;

}  // namespace

UnitPlayer::UnitPlayer(const PlaySettings& settings, std::shared_ptr<const Sandbox> sandbox, const Context& context)
    : settings_(settings), launcher_(std::in_place, std::move(sandbox), context) {}

UnitRecord UnitPlayer::play(const Unit& unit, const Listener& listener) {
    UnitRecord record = unit.trial ? play_trial(unit) : play_games(unit, listener);
    write_logs();
    return record;
}

std::vector<SeatSettings> UnitPlayer::bots_of(const Unit& unit) {
    std::vector<SeatSettings> bots;
    for (int player = 0; player < (unit.trial || settings_.rules.is_exam() ? 1 : 2); ++player) {
        bots.push_back({*launcher_, unit.programs[player], settings_.rules, unit.names[player]});
        logs_.push_back({bots.back().log, settings_.folder / log_file(unit.id, player)});
    }
    return bots;
}

UnitRecord UnitPlayer::play_trial(const Unit& unit) {
    const SeatSettings bot = bots_of(unit)[0];
    std::optional<Fault> fault =
        try_opening(*settings_.seat_for(bot), Seeds(unit.seed).for_bot(unit.id.match.text(), {}, starter));
    // Whatever stopped the referee may have struck the bot first.
    if (fault) throw_if_stopped(launcher_->context().stop);
    if (const std::string withheld = fault && settings_.pseudonyms ? fault->withhold() : ""; !withheld.empty())
        bot.log->add_line("# arbitro: " + withheld);
    return {.id = unit.id, .result = MatchResult{.faults = {fault}}};
}

UnitRecord UnitPlayer::play_games(const Unit& unit, const Listener& listener) {
    const bool exam = settings_.rules.is_exam();
    const GameLinePrinter printer(unit.id.match, unit.names, settings_.rules.on_fault);
    // An operator saw how an interrupted game went, so it must not come round again with the same secret.
    Sitting sitting(settings_.rules, Seeds(unit.needs_operator() && !exam ? random_seed() : unit.seed),
                    exam ? exam_match : unit.id.match.text(), bots_of(unit), settings_.seat_for);
    if (unit.needs_operator() && exam) sitting.redraw_next_game();
    UnitRecord record = unit.so_far;
    record.id = unit.id;
    Match match(settings_.rules, unit.plan);
    for (const GameLine& line : parse_game_lines(record.games)) match.add(line.game);

    const bool can_be_taken_up = !may_learn(settings_.rules, unit.programs[0]);
    Duration reported = awake_time();
    const auto keep = [&](GameRecord& game, bool played) {
        const bool last = !match.next();
        if (game.outcome == Outcome::forfeit) note_faults(unit, game, record);
        listener.on_game(game);
        printer.print(game, record.games);
        if (played && (game.outcome == Outcome::forfeit || last)) save_screens(unit, game, sitting, last);
        if (!last && can_be_taken_up && (unit.needs_operator() || awake_time() - reported > progress_interval)) {
            listener.on_progress(record);
            reported = awake_time();
        }
        return true;
    };
    sitting.play(match, keep, listener.on_move);
    record.result = match.result();
    for (std::optional<Fault>& fault : record.result->faults) {
        if (fault && settings_.pseudonyms) fault->withhold();
    }
    return record;
}

void UnitPlayer::note_faults(const Unit& unit, GameRecord& game, UnitRecord& record) const {
    for (const Side side : both_sides) {
        std::optional<Fault>& fault = game.faults[side];
        std::string withheld = fault && settings_.pseudonyms ? fault->withhold() : "";
        if (record.dialogues.size() < max_dialogues && !(game.transcripts[side].empty() && withheld.empty()))
            record.dialogues.push_back(
                {game.slot, unit.names[game.slot.player(side)], game.transcripts[side], std::move(withheld)});
    }
}

// A match has one picture for each player, and of a long match's ranges only the first may write it, or one with a
// fault.
void UnitPlayer::save_screens(const Unit& unit, const GameRecord& game, Sitting& sitting, bool last) const {
    for (const Side side : both_sides) {
        const int player = game.slot.player(side);
        if (!game.faults[side] && !(last && unit.id.first_game == 1)) continue;
        const std::string picture = sitting.seat(player).screen();
        if (picture.empty()) continue;
        make_folder(settings_.folder / "screens");
        static std::mutex one_writer;
        const std::scoped_lock lock(one_writer);
        replace_file(settings_.folder / fmt::format("screens/{}-{}.png", unit.id.match.text(), player + 1), picture);
    }
}

// A log is written as soon as its match ends, and again if its bot had more to say while leaving.
void UnitPlayer::write_logs() {
    logs_.remove_if([](OpenLog& open) {
        open.log->close_sink();
        const bool complete = open.log->complete();
        if (std::string text = open.log->text(); text != open.written) {
            make_folder(open.file.parent_path());
            replace_file(open.file, printable_lines(text));
            open.written = std::move(text);
        }
        return complete;
    });
}

void UnitPlayer::finish() {
    launcher_.reset();
    write_logs();
}

}  // namespace arbitro
