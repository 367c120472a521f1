#include "referee/check/trials.hpp"

#include "protocol/text.hpp"
#include "referee/check/activity.hpp"
#include "referee/seats/process_seat.hpp"

namespace arbitro {
namespace {

/// An experiment follows a timeout that its author has already sat through.
constexpr Milliseconds experiment_limit{2000};

Process* process_at(Seat& seat) {
    auto* process_seat = dynamic_cast<ProcessSeat*>(&seat);
    return process_seat != nullptr ? process_seat->process() : nullptr;
}

// A bot that dies of the extra line also gives up what it had not flushed, so the answer counts only if it lives on.
bool answers_when_told_again(Process& process, const Code& guess) {
    process.write(guess.text() + '\n');
    process.clock().start(experiment_limit / 2);
    std::string heard;
    while (heard.find('\n') == std::string::npos && heard.size() < 4096) {
        const std::optional<std::string_view> bytes = process.read();
        if (!bytes || bytes->empty()) return false;
        heard += *bytes;
    }
    process.clock().start(Milliseconds(100));
    return parse_clue(heard.substr(0, heard.find('\n'))) && !process.wait_for_exit();
}

/// The seat replaces a persistent process that fails between games, blames nobody, and says why in the log.
std::optional<Fault> failure_between_games(const std::string& log) {
    constexpr std::string_view mark = "since this one failed between games: ";
    const std::size_t at = log.find(mark);
    if (at == std::string::npos) return std::nullopt;
    const std::size_t start = at + mark.size();
    const std::string what = printable(log.substr(start, log.find_first_of(";\n", start) - start));
    return Fault{what.starts_with("no ") ? FaultKind::timeout : FaultKind::crash,
                 "it is persistent, but did not start the next game: " + what +
                     "; after \"over\", which can come in place of any line, it must wait for \"game\""};
}

}  // namespace

Trials::Trials(Launcher& launcher, const Program& program, const Rules& rules, std::string_view seed)
    : launcher_(launcher),
      program_(program),
      rules_(rules),
      random_(Seeds(seed).hash("check")),
      steerer_(rules, random_.next()) {}

std::uint64_t Trials::next_seed() {
    return random_.next() >> 12U | std::uint64_t{1} << 52U;
}

Trials::Table Trials::set_table(const Program& program, const Rules& rules) {
    const Seating seating{launcher_, program, rules, "bot"};
    return {seating.log, make_seat(seating)};
}

Trial Trials::play(const Script& script, bool again_if_persistent) {
    Table table = set_table(program_, rules_);
    Trial first = play_at(table, script);
    if (first.mishap || process_at(*table.seat) == nullptr) return first;
    persistent_ = true;
    if (!again_if_persistent) return first;

    const std::string first_transcript = table.seat->transcript();
    first.mishap = play_at(table, script).mishap;
    if (const std::optional<Fault> fault = failure_between_games(table.log->text())) {
        first.mishap = {*fault, first_transcript, table.log->text()};
    } else if (first.mishap) {
        first.mishap->fault.detail += "; this was its second game in one process: does it reset everything?";
    }
    return first;
}

Trial Trials::play_at(Table& table, const Script& script) {
    const std::uint64_t seed = next_seed();
    table.seat->begin_game(seed);
    Trial trial{steerer_.play(*table.seat, script)};
    if (trial.game.secret) secrets_.push_back(*trial.game.secret);
    if (trial.game.first_guess && script.side == starter) openings_.push_back(*trial.game.first_guess);
    if (trial.game.fault) trial.mishap = examine(table, script, trial.game, seed);
    return trial;
}

std::vector<Draw> Trials::draw_together(const std::vector<std::uint64_t>& seeds, std::optional<Mishap>& mishap) {
    std::vector<Table> tables;
    for (const std::uint64_t seed : seeds) {
        tables.push_back(set_table(program_, rules_));
        tables.back().seat->begin_game(seed);
    }
    const Script script{starter, Ending::cut_short, 1};
    std::vector<Draw> draws;
    for (Table& table : tables) {
        const SteeredGame game = steerer_.play(*table.seat, script);
        if (game.fault) {
            mishap = examine(table, script, game, seeds[draws.size()]);
            return {};
        }
        draws.push_back({game.secret.value(), game.first_guess.value()});
    }
    return draws;
}

Mishap Trials::examine(Table& table, const Script& script, const SteeredGame& game, std::uint64_t seed) {
    Mishap mishap{game.fault.value(), table.seat->transcript(), table.log->text()};
    std::string& detail = mishap.fault.detail;
    const bool opens_a_process = script.round == 0 && process_at(*table.seat) != nullptr;
    if (mishap.fault.kind == FaultKind::timeout) {
        const std::string cause = cause_of_timeout(*table.seat, script, game, seed);
        // The seat's own guesses at the cause give way to a finding; what it quotes stays.
        if (!cause.empty() && detail.find('"') == std::string::npos) detail = detail.substr(0, detail.find(';'));
        if (!cause.empty()) detail += "; " + cause;
    } else if (opens_a_process && passes(program_, script, 12345) && passes(program_, script, 54321) &&
               !passes(program_, script, next_seed())) {
        mishap.seed_too_large = true;
        (detail += "; it starts with a small seed, so ") += seed_advice;
    }
    table.seat->end_game({}, Ending::cut_short);
    return mishap;
}

std::string Trials::cause_of_timeout(Seat& seat, const Script& script, const SteeredGame& game, std::uint64_t seed) {
    Process* process = process_at(seat);
    if (process == nullptr) return "";
    const Activity activity = activity_under(process->keeper_pid());
    if (activity == Activity::computing) {
        return "it was still computing: it is in an endless loop, or needs more time (--move-time, --start-time)";
    }
    const std::string waiting =
        activity == Activity::reading_input ? "it is waiting for input while it owes a message; " : "";
    if (game.unanswered && answers_when_told_again(*process, *game.unanswered)) {
        return waiting +
               "it answered when the guess was sent again, so it had lost that line: two lines can arrive at once, "
               "so keep one reader for the whole game, and do not make a new one for each line";
    }
    Program on_terminal = program_;
    on_terminal.terminal = true;
    if (!program_.terminal && passes(on_terminal, script, seed)) {
        return waiting +
               "it plays on a terminal, so it does not flush its output: flush after each line (fflush(stdout) in C, "
               "print(..., flush=True) in Python), or put terminal = true in its bot.toml";
    }
    if (waiting.empty()) return "";
    return waiting + "nothing more comes until it has printed that message, ended the line and flushed it";
}

bool Trials::passes(const Program& program, const Script& script, std::uint64_t seed) {
    Rules brief = rules_;
    brief.move_time = std::min(rules_.move_time, experiment_limit);
    brief.start_time = std::min(rules_.start_limit(), experiment_limit);
    const Table table = set_table(program, brief);
    table.seat->begin_game(seed);
    return !Steerer(brief, seed).play(*table.seat, script).fault;
}

}  // namespace arbitro
