#pragma once

#include <memory>
#include <string_view>

#include "bots/sdk/bot.hpp"
#include "bots/solver/space.hpp"
#include "bots/solver/strategy.hpp"

namespace arbitro::solver {

/// A house bot, to play in this process: call begin_game() before each game. It refers to the space.
/// Throws InputError for an unknown name; so does its choose_guess() when the clues contradict each other.
std::unique_ptr<sdk::Bot> house_bot(const Space& space, std::string_view name);
/// The same on any board that the bot plays.
std::unique_ptr<sdk::Bot> house_bot(const Variant& variant, std::string_view name);

/// It plays behind a relabelling that is new in each game.
std::unique_ptr<sdk::Bot> bot_for(const Space& space, Strategy strategy);

}  // namespace arbitro::solver
