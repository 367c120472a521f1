#include "referee/author/check/check_games.hpp"

#include "referee/process/activity.hpp"

namespace arbitro {
namespace {

/// An experiment follows a timeout that its author has already sat through.
constexpr Milliseconds experiment_limit{2000};

// A bot that dies of the extra line also gives up what it had not flushed, so the answer counts only if it lives on.
bool answers_when_told_again(Process& process, const std::string& line) {
    process.write(line + '\n');
    process.clock().start(experiment_limit / 2);
    std::string heard;
    while (heard.find('\n') == std::string::npos && heard.size() < 4096) {
        const std::optional<std::string_view> bytes = process.read();
        if (!bytes || bytes->empty()) return false;
        heard += *bytes;
    }
    process.clock().start(Milliseconds(100));
    heard.erase(std::min(heard.find('\n'), heard.size()));
    return (line == "S" ? parse_digits(heard, true).has_value() : parse_clue(heard).has_value()) &&
           !process.wait_for_exit();
}

Fault failure_between_games(const ProcessSeat::Replacement& replaced) {
    const std::string advice = R"(after "over", which can come in place of any line, it must wait for "game")";
    Fault fault = replaced.timeout ? faults::timeout(*replaced.timeout, advice)
                                   : Fault{FaultKind::crash, replaced.fault.detail + "; " + advice};
    fault.detail.insert(0, "it is persistent, but did not start the next game: ");
    return fault;
}

}  // namespace

CheckGames::CheckGames(Launcher& launcher, const Program& program, const Rules& rules, std::string_view seed)
    : launcher_(launcher),
      program_(program),
      rules_(rules),
      random_(Seeds(seed).hash("check")),
      steerer_(rules, random_.next()) {}

std::uint64_t CheckGames::next_seed() {
    return random_.next() >> 12U | std::uint64_t{1} << 52U;
}

CheckGames::SeatedBot CheckGames::seat_bot(const Program& program, const Rules& rules) {
    const SeatSettings settings{launcher_, program, rules, "bot"};
    return {settings.log, make_seat(settings)};
}

CheckGame CheckGames::play(const Script& script, bool again_if_persistent) {
    SeatedBot bot = seat_bot(program_, rules_);
    CheckGame first = play_at(bot, script);
    if (first.failure || !bot.has_process()) return first;
    persistent_ = true;
    if (!again_if_persistent) return first;

    const std::string first_transcript = bot.seat->transcript();
    first.failure = play_at(bot, script).failure;
    if (const auto& replaced = bot.process_seat()->replacement()) {
        first.failure =
            report_on(failure_between_games(*replaced), true, first_transcript, bot.log->text(), program_.directory);
    } else if (first.failure) {
        first.failure->detail += "; this was its second game in one process: does it reset everything?";
    }
    return first;
}

CheckGame CheckGames::play_at(SeatedBot& bot, const Script& script) {
    const std::uint64_t seed = next_seed();
    CheckGame played{steerer_.play(*bot.seat, script, seed)};
    if (played.game.secret) secrets_.push_back(*played.game.secret);
    if (played.game.first_guess && script.side == starter) openings_.push_back(*played.game.first_guess);
    if (played.game.fault) played.failure = examine(bot, script, played.game, seed);
    return played;
}

std::vector<Draw> CheckGames::draw_together(const std::vector<std::uint64_t>& seeds,
                                            std::optional<FaultReport>& failure) {
    std::vector<SeatedBot> bots;
    for (const std::uint64_t seed : seeds) {
        bots.push_back(seat_bot(program_, rules_));
        if (ProcessSeat* seat = bots.back().process_seat()) seat->start_early(seed);
    }
    const Script script{starter, Ending::cut_short, 1};
    std::vector<Draw> draws;
    for (SeatedBot& bot : bots) {
        const SteeredGame game = steerer_.play(*bot.seat, script, seeds[draws.size()]);
        if (game.fault) {
            failure = examine(bot, script, game, seeds[draws.size()]);
            return {};
        }
        draws.push_back({game.secret.value(), game.first_guess.value()});
    }
    return draws;
}

FaultReport CheckGames::examine(SeatedBot& bot, const Script& script, const SteeredGame& game, std::uint64_t seed) {
    Fault fault = game.fault.value();
    const std::string dialogue = bot.seat->transcript();
    const std::string log = bot.log->text();
    const bool opens_a_process = script.round == 0 && bot.has_process();
    if (fault.kind == FaultKind::timeout) {
        ProcessSeat* seat = bot.process_seat();
        if (seat != nullptr && program_.function.empty())
            fault = faults::timeout(seat->timeout().value(), cause_of_timeout(*seat, script, game, seed));
    } else if (opens_a_process && passes(program_, script, 12345) && passes(program_, script, 54321) &&
               !passes(program_, script, next_seed())) {
        needs_small_seed_ = true;
        (fault.detail += "; it starts with a small seed, so ") += seed_advice;
    }
    bot.seat->end_game({}, Ending::cut_short);
    return report_on(fault, game.secret.has_value(), dialogue, log, program_.directory);
}

std::string CheckGames::cause_of_timeout(ProcessSeat& seat, const Script& script, const SteeredGame& game,
                                         std::uint64_t seed) {
    Process* process = seat.process();
    const Activity activity = activity_under(process->keeper_pid());
    if (activity == Activity::computing) {
        return "it was still computing: it is in an endless loop, or too slow";
    }
    const std::string waiting =
        activity == Activity::reading_input ? "it is waiting for input while it owes a message; " : "";
    // A persistent bot that shows its secret early gets "game" and "S" at once.
    const bool owes_clue = seat.timeout()->due == Due::clue;
    const bool owes_opening = persistent_ && !seat.is_guesser() && seat.timeout()->due == Due::guess &&
                              script.side == starter && !game.first_guess;
    if ((owes_clue || owes_opening) && answers_when_told_again(*process, owes_clue ? game.last_asked.text() : "S")) {
        return waiting +
               "it answered when the last line was sent again, so it had lost that line: two lines can arrive at once, "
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

bool CheckGames::passes(const Program& program, const Script& script, std::uint64_t seed) {
    Rules brief = rules_;
    brief.move_time = std::min(rules_.move_time, experiment_limit);
    brief.start_time = std::min(rules_.start_limit(), experiment_limit);
    const SeatedBot bot = seat_bot(program, brief);
    return !Steerer(brief, seed).play(*bot.seat, script, seed).fault;
}

}  // namespace arbitro
