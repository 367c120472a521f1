#pragma once

// The two things that the arena does with bots. Each goes on from what the store holds, and stores what it has done,
// so it may be stopped at any moment. It returns after a while even if there is more to do.

#include "referee/arena/play/workshop.hpp"
#include "referee/tools/marks/review.hpp"

namespace arbitro::arena {

struct Progress {
    std::string_view step = "queue";  ///< Or "build", "check", "exam", "play".
    std::int64_t games = 0;
    std::int64_t of = 0;
};

struct Work {
    /// Of its own clock, after which a job plays no further game until it has queued again.
    static constexpr Duration sitting = std::chrono::seconds(30);

    Arena& arena;
    Workshop& workshop;
    const marks::Reviewer& reviewer;
    Turn& turn;
    Context context;
    std::function<void(const Progress&)> on_progress;
};

/// Builds, checks and examines a version that is waiting. One that has passed gets more games.
void examine(const Work& work, Id id);
/// For a waiting version that this machine keeps failing on.
void give_up_on(Arena& arena, Id id);

void play_challenge(const Work& work, Id id);
void give_up_on_challenge(Arena& arena, Id id);

}  // namespace arbitro::arena
