#pragma once

// Everything left to chance in a tournament is a keyed hash of its seed. docs/output.md has the derivation.

#include <sodium/crypto_auth_hmacsha256.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "protocol/record.hpp"

namespace arbitro {

/// Names the derivation of draws and seeds. Any change to either needs a new number, beside the old behaviour.
inline constexpr int rules_version = 1;

class Seeds {
public:
    explicit Seeds(std::string_view seed);

    /// A bot's ARBITRO_SEED, below 2^53. It depends on the game's place alone, and not on who plays.
    std::uint64_t for_bot(std::string_view match, GameSlot slot, Side side) const;
    /// An entrant's place in a phase's draw: lowest first.
    std::uint64_t for_draw(int phase, std::string_view name) const;
    /// The last tie-break: lowest first.
    std::uint64_t for_lot(std::string_view name) const;

    /// The first 64 bits of the keyed hash of any message.
    std::uint64_t hash(std::string_view message) const;

private:
    crypto_auth_hmacsha256_state keyed_{};
};

std::string to_hex(std::span<const unsigned char> bytes);
/// In hex. Of a tournament's seed, this is the commitment.
std::string sha256(std::string_view bytes);
/// 128 random bits, in hex.
std::string random_seed();

}  // namespace arbitro
