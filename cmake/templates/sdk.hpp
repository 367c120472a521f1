#pragma once

// All that a bot needs: derive from arbitro::sdk::Bot, and call arbitro::sdk::play() from main.

#include "bots/sdk/bot.hpp"
#include "protocol/errors.hpp"
