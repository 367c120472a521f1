#pragma once

#include "referee/author/play/session.hpp"

namespace arbitro::play {

/// Games for as long as the person wants them, with a running score. `new_bot` seats the bot that was named, or that of
/// the top level. Its fault ends the series, and is returned.
std::optional<Fault> play_series(Settings settings, const NewSeat& new_bot, Console& console);

}  // namespace arbitro::play
