#pragma once

// What the referee and arbitro-zx say to each other. It is private: both programs come from one build.
//
//     referee                      arbitro-zx
//     setup (a TapeSetup)
//     game SEED                    report (a TapeReport, with the secret)
//     move (a TapeMove)            report (with the clue and the guess)
//     screen (the last TapeMove)   picture PNG
//     styles SEED                  finding (a StyleFinding)
//
// The referee never blocks on a write, so arbitro-zx asks for the rest of a long line with an empty one. In place of
// any answer it may say "failure WHY", and exit.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bots/spectrum/link/clue_style.hpp"
#include "brackets/match/record.hpp"
#include "brackets/match/rules.hpp"
#include "protocol/messages.hpp"

namespace arbitro {

inline constexpr std::size_t spectrum_rom_size = 16384;
inline constexpr std::size_t max_tape_size = std::size_t{4} << 20;

/// The characters that the Spectrum types with SYMBOL SHIFT, and the key of each.
inline constexpr std::string_view spectrum_symbols = "!@#$%&'()_<>;\"^-+=:?/*,.";
inline constexpr std::string_view spectrum_symbol_keys = "1234567890RTOPHJKLZCVBNM";

/// Throws InputError, which begins with `what`, unless the keyboard has all these keys.
void require_typeable(std::string_view keys, const std::string& what);
/// Throws InputError unless the keyboard can type the value of the entrant key `start_keys`.
void check_start_keys(std::string_view keys);

/// A word and any bytes after it, which travel as one line.
struct Packet {
    std::string word;
    std::vector<std::string> fields;

    /// With its LF.
    std::string line() const;
    /// Throws MachineError, as does everything below that reads a packet.
    static Packet parse(std::string_view line);
    void expect(std::string_view expected_word, std::size_t field_count) const;
};

struct TapeSetup {
    Variant variant;
    Milliseconds move_time = Rules().move_time;
    Milliseconds start_time = Rules().start_limit();
    ClueStyle clue_style;
    std::string start_keys;
    std::string rom;
    std::string tape;
    std::optional<std::string> backup;
    /// In small letters, with no dot. Only its file's name tells what kind of snapshot an image is.
    std::string tape_extension;
    std::string backup_extension;

    Packet packet() const;
    static TapeSetup from(const Packet& packet);
};

/// What the operator read in one move, or in starting up.
struct TapeReport {
    std::optional<Clue> clue;
    std::optional<Code> code;    ///< The secret or the guess.
    std::optional<Fault> fault;  ///< In place of the first message that is missing.
    bool resigned = false;       ///< It ended in good order with no guess, which a last chance allows.
    Duration time{};             ///< Emulated.
    std::string transcript;
    std::string notice;  ///< For the entrant's log.

    Packet packet() const;
    static TapeReport from(const Packet& packet);
};

struct TapeMove {
    Prompt prompt;
    Duration limit = Duration::max();  ///< It counts if it is shorter than the setup's.

    Packet packet(std::string word) const;
    static TapeMove from(const Packet& packet);
};

/// How a tape played under its clue_style, and whether another suits it better.
struct StyleFinding {
    std::optional<ClueStyle> better;
    /// What is wrong with its own style, if there is a better one. Otherwise how its guesses fit, if it played.
    std::string detail;
    std::optional<FaultKind> fault;  ///< Under its own style.
    std::string transcript;

    Packet packet() const;
    static StyleFinding from(const Packet& packet);
};

}  // namespace arbitro
