#pragma once

// What can be told of a prompt without knowing its language.

#include <string>
#include <string_view>
#include <vector>

#include "bots/spectrum/link/clue_style.hpp"
#include "bots/spectrum/operator/tokens.hpp"

namespace arbitro::zx {

/// On one line, without the blanks that lay it out, and cut to its last `length` characters.
std::string flattened(std::string_view text, std::size_t length);

/// The last line that has a word of two letters or more.
std::string_view last_words(std::string_view page);
/// Those words alone, by which a prompt is known again whatever numbers it has.
std::string cue_of(std::string_view page);

/// What might get past a wait that is for no move, the likeliest first. Empty stands for ENTER. After the opening
/// a digit could be taken for a count, so it must head a menu's item or stand for yes or no.
std::vector<std::string> keys_to_try(std::string_view page, bool in_opening);

/// Whether the prompt names the counts in the other order: "MUERTOS?" where the style begins with the heridos.
bool contradicts(std::string_view prompt, const ClueStyle& style);
/// The styles that the examples in a text may be in: "EJ. 1H2M", "COMO 2-1".
std::vector<ClueStyle> styles_shown_in(std::string_view text);

}  // namespace arbitro::zx
