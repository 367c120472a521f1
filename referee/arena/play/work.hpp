#pragma once

// The two things that the arena does with bots. Each goes on from what the store holds, and stores what it has done,
// so it may be stopped at any moment. It returns after a while even if there is more to do.

#include "referee/arena/play/workshop.hpp"
#include "referee/entries/languages/runtimes.hpp"
#include "referee/games/review.hpp"
#include "referee/games/sitting.hpp"
#include "referee/process/launcher.hpp"

namespace arbitro::arena {

struct Progress {
    std::string_view step = "queue";  ///< Or "build", "exam", "play".
    std::int64_t games = 0;
    std::int64_t of = 0;
};

struct Work {
    /// After this a job plays no further game until it has queued again. A refinement, which nobody waits for, gives
    /// way sooner.
    static constexpr Duration longest_sitting = std::chrono::seconds(30);
    static constexpr Duration longest_refinement = std::chrono::seconds(2);

    Arena& arena;
    Workshop& workshop;
    const Reviewer& reviewer;
    Context context;
    std::function<void(const Progress&)> on_progress;

    /// In the sandbox, out of sight of the arena's folder.
    Launcher launcher() const { return {open_sandbox(SandboxMode::on, {arena.folder}, context), context}; }
};

/// The match's name in the seeds of every game.
inline constexpr std::string_view arena_match = "arena";

/// Builds and examines a version that is waiting. One that has passed gets more games.
void examine(const Work& work, Id id);
/// For a waiting version that this machine keeps failing on.
void give_up_on(Arena& arena, Id id);

void play_challenge(const Work& work, Id id);
void give_up_on_challenge(Arena& arena, Id id);

}  // namespace arbitro::arena
