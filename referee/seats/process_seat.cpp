#include "referee/seats/process_seat.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/random.hpp"
#include "protocol/text.hpp"

namespace arbitro {

ProcessSeat::ProcessSeat(Launcher& launcher, Program program, Rules rules, std::shared_ptr<Log> log)
    : launcher_(launcher), program_(std::move(program)), rules_(std::move(rules)), log_(std::move(log)) {}

ProcessSeat::~ProcessSeat() {
    if (process_) process_->write(unsent_);
}

void ProcessSeat::spawn() {
    const Variant& variant = rules_.variant;
    const std::vector<std::string> variables{
        "ARBITRO_LENGTH=" + std::to_string(variant.length()), "ARBITRO_DIGITS=" + variant.digits(),
        variant.repeats() ? "ARBITRO_REPEATS=1" : "ARBITRO_REPEATS=0",
        "ARBITRO_MOVE_MS=" + std::to_string(rules_.move_time.count()), "ARBITRO_SEED=" + std::to_string(seed_)};
    process_.reset();
    process_ = std::make_unique<Process>(launcher_, program_, rules_.memory_bytes, variables, log_);
    reader_ = LineReader([this](std::string_view remark) { log_->add_line(remark); });
    persistent_ = guesser_ = reused_ = spoilt_ = left_in_good_order_ = false;
    silent_ = true;
    timeout_.reset();
    start_move(rules_.start_limit());
}

void ProcessSeat::start_move(Milliseconds limit) {
    limit_ = limit;
    reader_.begin_move();
    process_->clock().start(limit);
}

void ProcessSeat::send() {
    transcript_.add(launcher_.clock().now(), Transcript::Way::to_bot, std::string_view(unsent_).substr(transcribed_));
    process_->write(unsent_);
    unsent_.clear();
    transcribed_ = 0;
}

void ProcessSeat::send_game_line() {
    ((unsent_ += "game ") += std::to_string(seed_)) += '\n';
    send();
}

void ProcessSeat::begin_game(std::uint64_t seed) {
    if (std::exchange(started_early_, false)) return;
    seed_ = seed;
    may_leave_ = told_ = false;
    transcript_.begin(launcher_.clock().now());
    if (!process_) return spawn();
    reused_ = true;
    start_move(rules_.start_limit());
    if (!guesser_) send_game_line();
}

void ProcessSeat::replace_process(const Fault& fault) {
    replacement_ = {fault, timeout_};
    log_->add_line("# arbitro: starting a new process, since this one failed between games: " + fault.detail);
    process_->kill();
    spawn();
}

Answer<Code> ProcessSeat::read_secret() {
    // Not from the seed as it is, with which a bot might draw the same code for its first guess.
    if (guesser_) return secret_ = rules_.variant.code_at(Random(~seed_).below_large(rules_.variant.size()));
    const int unheard = reused_ ? 0 : process_->unread_bytes();
    // A full pipe may have held it up while its opponent started up. The smallest can be full with this much in it.
    constexpr int may_fill_a_pipe = 2048;
    if (unheard >= may_fill_a_pipe) process_->clock().restart();
    auto line = read_line(Due::secret, reused_ ? LineReader::Want::next_secret : LineReader::Want::line);
    const std::string_view* first = reused_ ? nullptr : std::get_if<std::string_view>(&line);
    if (first != nullptr && is_guesser_line(*first)) {
        persistent_ = guesser_ = true;
        return read_secret();
    }
    if (first != nullptr && is_persistent_line(*first)) {
        persistent_ = true;
        // It may have been kept waiting for this line while its opponent started up.
        if (unheard > 0) process_->clock().restart();
        send_game_line();
        line = read_line(Due::secret);
    }
    if (const Fault* fault = std::get_if<Fault>(&line)) return *fault;
    const auto text = std::get<std::string_view>(line);
    reused_ = false;  // It has come as far as its secret, so from here on it answers for itself.
    return code_from(Due::secret, text, parse_secret(text, rules_.variant.has_letters()));
}

Answer<Code> ProcessSeat::opening() {
    Answer<Code> secret = read_secret();
    if (reused_ && !guesser_) {
        replace_process(std::get<Fault>(secret));
        secret = read_secret();
    }
    if (guesser_ || std::holds_alternative<Fault>(secret)) return secret;

    const auto line = read_line(Due::question, LineReader::Want::question);
    if (const Fault* fault = std::get_if<Fault>(&line)) return *fault;
    const auto text = std::get<std::string_view>(line);
    if (!match_question(text)) return blame(faults::unexpected_line(Due::question, text));
    return secret;
}

void ProcessSeat::prompt(const Prompt& prompt) {
    (guesser_ ? Prompt{.clue = prompt.clue} : prompt).print(unsent_);
    asked_ = prompt.guess.value_or(asked_);
    start_move(
        std::chrono::ceil<Milliseconds>(std::min<Duration>(rules_.move_time, budget_.value_or(Duration::max()))));
    guesser_ && !std::exchange(told_, true) ? send_game_line() : send();
}

Answer<Clue> ProcessSeat::clue() {
    if (guesser_) return score(secret_, asked_);
    const auto line = read_line(Due::clue);
    if (const Fault* fault = std::get_if<Fault>(&line)) return *fault;
    const auto text = std::get<std::string_view>(line);
    if (const std::optional<Clue> clue = parse_clue(text)) return *clue;
    return blame(faults::unexpected_line(Due::clue, text));
}

Answer<std::optional<Code>> ProcessSeat::guess(bool last_chance) {
    may_leave_ = last_chance && program_.function.empty();
    Answer<std::optional<Code>> guess = read_guess();
    // Only at its first guess does it show that a guesser has ended since its last game.
    const Fault* fault = std::get_if<Fault>(&guess);
    if (std::exchange(reused_, false) && fault != nullptr && fault->kind == FaultKind::crash &&
        program_.function.empty()) {
        const Milliseconds limit = limit_;
        replace_process(*fault);
        const Answer<Code> secret = read_secret();
        if (const Fault* again = std::get_if<Fault>(&secret)) return *again;
        start_move(limit);
        send_game_line();
        guess = read_guess();
    }
    if (std::exchange(budget_, std::nullopt)) process_->clock().settle_move();
    return guess;
}

Answer<std::optional<Code>> ProcessSeat::read_guess() {
    const auto line = read_line(Due::guess);
    if (may_leave_ && left_in_good_order_ && !reused_) return std::nullopt;
    if (const Fault* fault = std::get_if<Fault>(&line)) return *fault;
    const auto text = std::get<std::string_view>(line);
    Answer<Code> guess = code_from(Due::guess, text, parse_digits(text, rules_.variant.has_letters()));
    if (const Fault* fault = std::get_if<Fault>(&guess)) return *fault;
    return std::get<Code>(guess);
}

// A persistent bot's last lines wait in unsent_, to leave in one write with the next game's first.
void ProcessSeat::end_game(const Prompt& rest, Ending ending) {
    if (!guesser_) rest.print(unsent_);
    if (persistent_ && (told_ || !guesser_)) ((unsent_ += "over ") += name_of(ending)) += '\n';
    if (persistent_ && !spoilt_ && !process_->backlogged()) {
        transcript_.add(launcher_.clock().now(), Transcript::Way::to_bot,
                        std::string_view(unsent_).substr(transcribed_));
        transcribed_ = unsent_.size();
        return;
    }
    send();
    process_.reset();
}

Answer<std::string_view> ProcessSeat::read_line(Due due, LineReader::Want want) {
    using Status = LineReader::Status;
    while (true) {
        const auto [status, text] = reader_.next(want);
        if (status == Status::ready) return text;
        if (status == Status::ended) return blame(judge_end_of_output(due));
        if (status != Status::starved) {
            const char* excess =
                status == Status::line_too_long ? "printed a line of over 4 KiB" : "printed over 1 MiB in one move";
            return blame(gone(FaultKind::resource, due, excess));
        }

        const std::optional<std::string_view> bytes = process_->read();
        if (!bytes) {
            timeout_ = {due, limit_, std::string(reader_.unfinished()), silent_};
            if (program_.function.empty()) return blame(faults::timeout(*timeout_));
            return blame(gone(FaultKind::timeout, due, "did not finish within " + duration_text(limit_)));
        }
        if (bytes->empty()) {
            reader_.finish();
        } else {
            silent_ = false;
            transcript_.add(launcher_.clock().now(), Transcript::Way::from_bot, *bytes);
            reader_.feed(*bytes);
        }
    }
}

Answer<Code> ProcessSeat::code_from(Due due, std::string_view line, std::optional<std::string_view> digits) {
    const Variant& variant = rules_.variant;
    if (digits && variant.flaw_in(*digits).empty()) return *Code::parse(*digits);
    if (program_.function.empty())
        return blame(digits ? faults::illegal_code(due, *digits, variant) : faults::unexpected_line(due, line));
    if (!digits) return blame(faults::told_by_driver(program_.function, due, line, variant));
    return blame(gone(FaultKind::illegal_guess, due,
                      fmt::format("returned {}, which is not {}: {}", quote(*digits, 24), variant.describe(),
                                  variant.flaw_in(*digits))));
}

// Output ends a moment before its process does. Only on a last chance does the verdict hang on the exit status, so only
// there does the bot have the rest of its move to produce one.
Fault ProcessSeat::judge_end_of_output(Due due) {
    if (!may_leave_) process_->clock().start(std::chrono::seconds(1));
    const std::optional<Exit> exit = process_->wait_for_exit();
    if (!exit) return gone(FaultKind::crash, due, "closed its output");
    left_in_good_order_ = exit->in_good_order();
    return gone(exit->over_limit ? FaultKind::resource : FaultKind::crash, due, exit->what);
}

Fault ProcessSeat::gone(FaultKind kind, Due due, std::string_view what) const {
    return program_.function.empty() ? faults::gone(kind, due, what)
                                     : faults::of_function(kind, program_.function, due, what);
}

Fault ProcessSeat::blame(Fault fault) {
    spoilt_ = true;
    return fault;
}

}  // namespace arbitro
