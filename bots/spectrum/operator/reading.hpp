#pragma once

// Finds the dialogue's messages among whatever else a program shows.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/code.hpp"
#include "protocol/variant.hpp"

namespace arbitro::zx {

/// Something in a text, from `begin` up to `end`.
template <typename Value>
struct Found {
    Value value;
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The digits after the last "SECUENCIA GENERADA", valid or not.
std::optional<Found<std::string>> find_secret(std::string_view text, int length);
/// Where "COMIENZO YO A JUGAR (S/N)" ends, however it is spaced and punctuated.
std::optional<std::size_t> find_question(std::string_view text);
/// Whether the text ends with the likes of "PULSA UNA TECLA".
bool asks_for_any_key(std::string_view text);
/// The key that the text ends by naming: "PULSA ESPACIO", "PULSE C PARA CONTINUAR". A letter is a capital.
std::optional<char> key_to_go_on(std::string_view text);
/// Whether the text ends with the likes of "ES CORRECTO (S/N)?".
bool asks_to_confirm(std::string_view text);
/// Whether `after`, shown at the last key of an entry, is more than an echo and what the key before brought.
bool is_new_prompt(std::string_view after, std::string_view before, std::string_view entry);

/// The game so far, which programs like to show again.
struct History {
    Code secret;
    std::vector<Code> own_guesses;
    std::vector<Code> other_guesses;  ///< The last is the one whose clue is due, if any is.
    std::vector<Clue> clues;          ///< Given and received.
};

/// The messages of one move.
struct Reading {
    std::optional<Found<Clue>> clue;
    std::optional<Found<Code>> guess;
    /// The guess is a code that has come up before, so it may be a mere mention.
    bool doubtful = false;
    /// With no guess in sight: digits that look meant for one.
    std::optional<std::string> invalid_guess;
};

Reading read_move(std::string_view text, const Variant& variant, const History& history, bool clue_due);

}  // namespace arbitro::zx
