#pragma once

// The spelling of each message on the wire. Parsers take one line without its LF, and allow any letter case and
// any blanks around words.

#include <optional>
#include <string>
#include <string_view>

#include "protocol/code.hpp"
#include "protocol/game.hpp"

namespace arbitro {

inline constexpr std::string_view secret_label = "SECUENCIA GENERADA: ";
inline constexpr std::string_view question_line = "COMIENZO YO A JUGAR (S/N): ?";
inline constexpr std::string_view persistent_line = "protocol 1 persistent";

/// How a game ended for one bot: the word after `over`. `cut_short` is spelled "void".
enum class Ending { win, loss, tie, cut_short };

std::string_view name_of(Ending ending);
Ending ending_for(Side side, Outcome outcome);

/// The digits on a line that holds nothing else, whether or not they make a valid code. With `letters`, those count
/// too.
std::optional<std::string_view> parse_digits(std::string_view line, bool letters = false);
/// The digits after "SECUENCIA GENERADA:".
std::optional<std::string_view> parse_secret(std::string_view line, bool letters = false);
/// "1H 1M", "1m1h", "2H", "0". The counts need not be possible ones.
std::optional<Clue> parse_clue(std::string_view line);
bool is_persistent_line(std::string_view line);
bool is_guesser_line(std::string_view line);

/// If the text starts with the question, its length as far as "(S/N)".
std::optional<std::size_t> match_question(std::string_view text);
/// Where "SECUENCIA GENERADA" first stands in the text, or npos.
std::size_t find_secret_label(std::string_view text);

/// What the referee tells a bot in one write.
struct Prompt {
    std::optional<Side> side;   ///< The answer to its question.
    std::optional<Clue> clue;   ///< For its last guess.
    std::optional<Code> guess;  ///< The opponent's.

    /// Appends the lines, in the order of the fields.
    void print(std::string& out) const;
};

}  // namespace arbitro
