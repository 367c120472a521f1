#include "referee/tournament/unit.hpp"

#include <fmt/core.h>

#include "base/context.hpp"
#include "protocol/text.hpp"
#include "referee/seats/examiner.hpp"
#include "results/game_lines.hpp"

namespace arbitro {
namespace {

/// How much play an interruption may cost, beyond the game in hand.
constexpr Duration progress_interval = std::chrono::seconds(1);
constexpr std::size_t max_transcript_bytes = 1 << 20;

constexpr std::string_view game_heading = "# arbitro: game ";

constexpr std::string_view referees_remark = "# arbitro: ";

void withhold_quotations(GameRecord& game) {
    for (const Side side : both_sides) {
        std::optional<Fault>& fault = game.faults[side];
        if (!fault || fault->detail.find('"') == std::string::npos) continue;
        game.transcripts[side] += fmt::format("{}{}\n", referees_remark, fault->detail);
        fault->detail = "the details quote the program, and are private";
    }
}

std::string transcripts_of(const GameRecord& game, const std::array<std::string, 2>& names) {
    std::string text;
    for (const Side side : both_sides) {
        if (game.transcripts[side].empty()) continue;
        text += fmt::format("Game {}{}, {} (< it printed, > it was sent):\n{}\n", game.slot.game,
                            game.slot.replay == 0 ? "" : fmt::format(", replay {}", game.slot.replay),
                            names[game.slot.player(side)], game.transcripts[side]);
    }
    return text;
}

}  // namespace

bool Unit::needs_operator() const {
    return programs[0].kind == Program::Kind::console || programs[1].kind == Program::Kind::console;
}

Path log_file(UnitId id, int player) {
    return fmt::format("logs/{}-{}{}.log", id.match.text(), player + 1,
                       id.first_game == 1 ? "" : fmt::format(".game{}", id.first_game));
}

// Each transcript is headed "Game N, ", and none of its own lines can start with a letter.
std::string transcripts_of_game(std::string_view transcripts, int game) {
    std::string text;
    bool wanted = false;
    for (const std::string_view line : lines_of(transcripts)) {
        if (line.starts_with("Game ")) wanted = line.starts_with(fmt::format("Game {}, ", game));
        if (wanted) (text += line) += '\n';
    }
    return text;
}

std::optional<std::string> withheld_detail(std::string_view transcript_or_log) {
    const std::vector<std::string_view> lines =
        lines_of(transcript_or_log.substr(0, transcript_or_log.find_last_not_of('\n') + 1));
    if (lines.empty() || !lines.back().starts_with(referees_remark)) return std::nullopt;
    return std::string(lines.back().substr(referees_remark.size()));
}

// A unit's first game has no heading. After a gap in a long log, no line is known to be a game's until the next
// heading.
std::string log_of_game(std::string_view log, UnitId unit, int game) {
    std::string text;
    bool wanted = game == unit.first_game;
    for (const std::string_view line : lines_of(log)) {
        const bool heading = line.starts_with(game_heading);
        if (heading) wanted = line.substr(game_heading.size()) == std::to_string(game);
        if (wanted && !heading) (text += line) += '\n';
        if (line.ends_with(" bytes left out]")) wanted = false;
    }
    return text;
}

UnitPlayer::UnitPlayer(const PlaySettings& settings, std::shared_ptr<const Sandbox> sandbox, const Context& context)
    : settings_(settings),
      stop_(context.stop),
      seeds_(settings.rules.is_exam() ? settings.exam_seed : settings.seed),
      launcher_(std::in_place, std::move(sandbox), context) {}

UnitRecord UnitPlayer::play(const Unit& unit, const Listener& listener) {
    UnitRecord record = unit.so_far;
    record.id = unit.id;
    std::array<std::unique_ptr<Seat>, 2> seats;
    std::vector<Log*> logs;
    if (settings_.rules.is_exam()) seats[1] = std::make_unique<Examiner>(settings_.rules.variant);
    for (int player = 0; player < (unit.trial || settings_.rules.is_exam() ? 1 : 2); ++player) {
        const SeatSettings settings{*launcher_, unit.programs[player], settings_.rules, unit.names[player]};
        logs_.push_back({settings.log, settings_.folder / log_file(unit.id, player)});
        logs.push_back(settings.log.get());
        seats[player] = settings_.seat_for(settings);
    }
    if (unit.trial) {
        record.result.emplace().faults[0] = try_opening(*seats[0], seeds_.for_bot(unit.id.match.text(), {}, starter));
    } else {
        play_games(unit, {seats[0].get(), seats[1].get()}, logs, listener, record);
    }
    // Whatever stopped the referee may have struck the bots first.
    if (record.result->ended_by_fault()) throw_if_stopped(stop_);
    seats = {};
    write_logs();
    return record;
}

void UnitPlayer::play_games(const Unit& unit, const std::array<Seat*, 2>& seats, const std::vector<Log*>& logs,
                            const Listener& listener, UnitRecord& record) {
    const bool exam = settings_.rules.is_exam();
    const std::string id = exam ? std::string(exam_match) : unit.id.match.text();
    const GameLinePrinter printer(unit.id.match, unit.names, settings_.rules.on_fault);
    // An operator saw how an interrupted game went, so it must not come round again with the same secret.
    const Seeds seeds = unit.needs_operator() && !exam ? Seeds(random_seed()) : seeds_;
    Match match(settings_.rules, unit.plan);
    for (const GameLine& line : parse_game_lines(record.games)) match.add(line.game);

    Duration reported = awake_time();
    while (const std::optional<GameSlot> slot = match.next()) {
        throw_if_stopped(stop_);
        if (slot->game != unit.id.first_game && slot->replay == 0) {
            for (Log* log : logs) log->start_section(fmt::format("{}{}", game_heading, slot->game));
        }
        std::optional<GameRecord> unplayed = match.unplayed_game();
        GameRecord game = unplayed ? std::move(*unplayed) : play_game(seeds, id, *slot, seats, listener.on_move);
        if (game.outcome == Outcome::forfeit) {
            throw_if_stopped(stop_);
            if (settings_.pseudonyms) withhold_quotations(game);
            if (record.transcripts.size() < max_transcript_bytes)
                record.transcripts += transcripts_of(game, unit.names);
        }
        match.add(game);
        if (listener.on_game) listener.on_game(game);
        printer.print(game, record.games);
        if (!unplayed && (game.outcome == Outcome::forfeit || !match.next()))
            save_screens(unit, game, seats, !match.next());
        if (match.next() && listener.on_progress &&
            (unit.needs_operator() || awake_time() - reported > progress_interval)) {
            listener.on_progress(record);
            reported = awake_time();
        }
    }
    record.result = match.result();
}

GameRecord UnitPlayer::play_game(const Seeds& seeds, std::string_view match, GameSlot slot,
                                 const std::array<Seat*, 2>& seats, const MoveObserver& on_move) const {
    Relay relay(settings_.rules, slot, {seats[slot.player(starter)], seats[slot.player(second)]},
                {seeds.for_bot(match, slot, starter), seeds.for_bot(match, slot, second)});
    if (settings_.rules.relabel)
        relay.relabel({seeds.for_relabelling(match, slot, starter), seeds.for_relabelling(match, slot, second)});
    relay.play({}, on_move);
    return relay.end();
}

// A match has one picture for each player, and of a long match's ranges only the first may write it, or one with a
// fault.
void UnitPlayer::save_screens(const Unit& unit, const GameRecord& game, const std::array<Seat*, 2>& seats,
                              bool last) const {
    for (const Side side : both_sides) {
        const int player = game.slot.player(side);
        if (!game.faults[side] && !(last && unit.id.first_game == 1)) continue;
        const std::string picture = seats[player]->screen();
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
