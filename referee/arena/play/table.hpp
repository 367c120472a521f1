#pragma once

#include "brackets/seeds.hpp"
#include "referee/arena/play/work.hpp"
#include "referee/seats/make_seat.hpp"

namespace arbitro::arena {

/// Two bots, or one and the examiner, for some games of one match.
class Table {
public:
    Table(const Work& work, const Rules& rules, const std::string& seed, std::vector<const Program*> programs);

    GameRecord play(GameSlot slot);
    /// All that a player has written, as printable lines.
    std::string log_of(int player) const;
    /// Of the game just played. Null if the player had no fault.
    Json failure_of(int player, const GameRecord& game, std::string_view step) const;

private:
    const Rules& rules_;
    Seeds seeds_;
    std::vector<const Program*> programs_;
    std::array<Rules, 2> rules_of_;
    Launcher launcher_;
    std::vector<std::shared_ptr<Log>> logs_;
    std::array<std::unique_ptr<Seat>, 2> seats_;
};

/// In the sandbox, out of sight of the arena's folder, and on the job's clock.
Launcher launcher_for(const Work& work);

}  // namespace arbitro::arena
