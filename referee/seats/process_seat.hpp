#pragma once

#include <memory>
#include <optional>

#include "brackets/match/rules.hpp"
#include "protocol/line_reader.hpp"
#include "referee/process/process.hpp"
#include "referee/seats/faults.hpp"
#include "referee/seats/program.hpp"
#include "referee/seats/seat.hpp"
#include "referee/seats/transcript.hpp"

namespace arbitro {

/// A program that speaks the wire protocol, one-shot, persistent or as a guesser. The seat keeps a guesser's secret,
/// and gives its clues.
class ProcessSeat final : public Seat {
public:
    ProcessSeat(Launcher& launcher, Program program, Rules rules, std::shared_ptr<Log> log);
    ~ProcessSeat() override;

    void begin_game(std::uint64_t seed) override;
    Answer<Code> opening() override;
    void limit_next_move(Duration most) override { budget_ = most; }
    void prompt(const Prompt& prompt) override;
    Answer<Clue> clue() override;
    Answer<std::optional<Code>> guess(bool last_chance) override;
    Duration move_time() const override { return process_->clock().charged(); }
    void end_game(const Prompt& rest, Ending ending) override;
    std::string transcript() const override { return transcript_.text(); }

    /// Begins its first game ahead of begin_game(), so that several processes can start at one moment.
    void start_early(std::uint64_t seed) {
        begin_game(seed);
        started_early_ = true;
    }

    bool is_guesser() const { return guesser_; }
    /// Null between the games of a one-shot bot.
    Process* process() { return process_.get(); }
    /// If the present process has run out of time.
    const std::optional<Timeout>& timeout() const { return timeout_; }

    /// A persistent process that fails between games is replaced, and nobody is blamed.
    struct Replacement {
        Fault fault;
        std::optional<Timeout> timeout;
    };
    const std::optional<Replacement>& replacement() const { return replacement_; }

private:
    void spawn();
    void start_move(Milliseconds limit);
    void send();
    void send_game_line();
    void replace_process(const Fault& fault);
    Answer<Code> read_secret();
    Answer<std::optional<Code>> read_guess();
    Answer<std::string_view> read_line(Due due, LineReader::Want want = LineReader::Want::line);
    Answer<Code> code_from(Due due, std::string_view line, std::optional<std::string_view> digits);
    Fault judge_end_of_output(Due due);
    Fault gone(FaultKind kind, Due due, std::string_view what) const;
    Fault blame(Fault fault);

    Launcher& launcher_;
    Program program_;
    Rules rules_;
    std::shared_ptr<Log> log_;
    Transcript transcript_;
    std::uint64_t seed_ = 0;
    Milliseconds limit_{};
    std::optional<Duration> budget_;  ///< For the present move, if the game has a limit.
    std::string unsent_;
    std::size_t transcribed_ = 0;  ///< How much of unsent_ belongs to the game before.
    bool may_leave_ = false;
    bool started_early_ = false;
    std::optional<Replacement> replacement_;

    // Of a guesser's game.
    Code secret_;
    Code asked_;         ///< The other's latest guess.
    bool told_ = false;  ///< Of this game, which waits until its first guess is due.

    // Of the present process.
    std::unique_ptr<Process> process_;
    LineReader reader_;
    std::optional<Timeout> timeout_;
    bool persistent_ = false;
    bool guesser_ = false;
    bool reused_ = false;
    bool silent_ = true;
    bool spoilt_ = false;  ///< It faulted or left, and plays no further game.
    bool left_in_good_order_ = false;
};

}  // namespace arbitro
