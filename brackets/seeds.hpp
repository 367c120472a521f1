#pragma once

// Everything left to chance in a tournament is a keyed hash of its seed. docs/output.md has the derivation.

#include <sodium/crypto_auth_hmacsha256.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "brackets/match/record.hpp"
#include "brackets/match/rules.hpp"

namespace arbitro {

class Seeds {
public:
    explicit Seeds(std::string_view seed);

    /// A bot's ARBITRO_SEED, below 2^53. It depends on the game's place alone, and not on who plays.
    std::uint64_t for_bot(std::string_view match, GameSlot slot, Side side) const;
    /// The seed of the Relabelling of a side's guesses. No bot is told it.
    std::uint64_t for_relabelling(std::string_view match, GameSlot slot, Side side) const;
    /// Of the secret that this side is dealt from a list.
    std::uint64_t for_dealing(std::string_view match, GameSlot slot, Side side) const;
    /// An entrant's place in a phase's draw: lowest first.
    std::uint64_t for_draw(int phase, std::string_view name) const;
    /// The last tie-break: lowest first.
    std::uint64_t for_lot(std::string_view name) const;

    /// The first 64 bits of the keyed hash of any message.
    std::uint64_t hash(std::string_view message) const;

private:
    crypto_auth_hmacsha256_state keyed_{};
};

/// What stands for the match in the seeds of an exam's games, so that they are the same for every entrant.
inline constexpr std::string_view exam_match = "exam";
/// The secret that the examiner holds when it is given this seed.
Code examiners_secret(const Rules& rules, std::uint64_t seed);

std::string to_hex(std::span<const unsigned char> bytes);
/// In hex. Of a tournament's seed, this is the commitment.
std::string sha256(std::string_view bytes);
/// 128 random bits, in hex.
std::string random_seed();

}  // namespace arbitro
