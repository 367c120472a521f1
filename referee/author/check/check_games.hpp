#pragma once

// The games and experiments that a checklist is made of. A cause is named only when an experiment has shown it.

#include "brackets/seeds.hpp"
#include "referee/author/check/steered_game.hpp"
#include "referee/games/fault_report.hpp"
#include "referee/seats/make_seat.hpp"
#include "referee/seats/process_seat.hpp"

namespace arbitro {

struct CheckGame {
    SteeredGame game;
    std::optional<FaultReport> failure;
};

/// What a bot draws at random in a game that it starts.
struct Draw {
    Code secret;
    Code opening;

    friend bool operator==(const Draw&, const Draw&) = default;
};

class CheckGames {
public:
    CheckGames(Launcher& launcher, const Program& program, const Rules& rules, std::string_view seed);

    /// One game, with a new process.
    CheckGame play(const Script& script) { return play(script, false); }
    /// As play(), and if the bot is persistent, the same again: it must come back from that ending with a clean slate.
    CheckGame play_and_return(const Script& script) { return play(script, true); }

    /// Starts a process for each seed, all at the same moment, and takes each one's first guess. Empty after a fault,
    /// which is put in `failure`.
    std::vector<Draw> draw_together(const std::vector<std::uint64_t>& seeds, std::optional<FaultReport>& failure);

    /// As large as a tournament's may be, and never the same twice.
    std::uint64_t next_seed();

    const Steerer& steerer() const { return steerer_; }
    bool persistent() const { return persistent_; }
    /// It has failed to start with a large seed, and started with small ones.
    bool needs_small_seed() const { return needs_small_seed_; }
    /// From every game of play() and play_and_return().
    const std::vector<Code>& secrets() const { return secrets_; }
    const std::vector<Code>& openings() const { return openings_; }

private:
    struct SeatedBot {
        std::shared_ptr<Log> log;
        std::unique_ptr<Seat> seat;

        /// Null for a tape.
        ProcessSeat* process_seat() const { return dynamic_cast<ProcessSeat*>(seat.get()); }
        bool has_process() const { return process_seat() != nullptr && process_seat()->process() != nullptr; }
    };

    SeatedBot seat_bot(const Program& program, const Rules& rules);
    CheckGame play(const Script& script, bool again_if_persistent);
    CheckGame play_at(SeatedBot& bot, const Script& script);
    FaultReport examine(SeatedBot& bot, const Script& script, const SteeredGame& game, std::uint64_t seed);
    std::string cause_of_timeout(ProcessSeat& seat, const Script& script, const SteeredGame& game, std::uint64_t seed);
    bool passes(const Program& program, const Script& script, std::uint64_t seed);

    Launcher& launcher_;
    const Program& program_;
    const Rules& rules_;
    Random random_;
    Steerer steerer_;
    bool persistent_ = false;
    bool needs_small_seed_ = false;
    std::vector<Code> secrets_;
    std::vector<Code> openings_;
};

inline constexpr std::string_view seed_advice =
    "ARBITRO_SEED does not fit a 32-bit integer: read it as a 64-bit one (long, long long, u64), or as text";

}  // namespace arbitro
