#pragma once

// Finds the dialogue's messages among whatever else a program shows.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bots/spectrum/operator/tokens.hpp"
#include "protocol/code.hpp"
#include "protocol/messages.hpp"
#include "protocol/variant.hpp"

namespace arbitro::zx {

/// The digits after the last "SECUENCIA GENERADA", valid or not.
std::optional<Found<std::string>> find_secret(std::string_view text, int length);
/// Where "COMIENZO YO A JUGAR (S/N)" ends, however it is spaced and punctuated.
std::optional<std::size_t> find_question(std::string_view text);

/// The game so far, which programs like to show again.
struct History {
    Code secret;
    std::vector<Code> own_guesses;
    std::vector<Code> other_guesses;  ///< The last is the one whose clue is due, if any is.
    std::vector<Clue> clues;          ///< Given and received.
    /// The order of its counts where they have no labels, once a clue has shown it.
    std::optional<bool> muertos_first;
    /// It knew only "s" or "n", so small letters come first wherever nothing shows which case it knows.
    bool small_letters = false;

    /// What the program is about to be told.
    void add(const Prompt& prompt);
    Clue due_clue() const { return score(secret, other_guesses.back()); }
};

/// The messages of one move.
struct Reading {
    std::optional<Found<Clue>> clue;
    std::optional<Found<Code>> guess;
    /// The guess is a code that has come up before, so it may be a mere mention.
    bool doubtful = false;
    /// With no guess in sight: digits that look meant for one.
    std::optional<std::string> invalid_guess;
    /// As in History, with what this page adds.
    std::optional<bool> muertos_first;
};

Reading read_move(std::string_view text, const Variant& variant, const History& history, bool clue_due);

}  // namespace arbitro::zx
