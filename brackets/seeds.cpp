#include "brackets/seeds.hpp"

#include <sodium.h>

#include <array>

#include "protocol/errors.hpp"

namespace arbitro {
namespace {

using Digest = std::array<unsigned char, crypto_hash_sha256_BYTES>;

const unsigned char* bytes_of(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

Digest digest_of(std::string_view text) {
    Digest digest{};
    crypto_hash_sha256(digest.data(), bytes_of(text), text.size());
    return digest;
}

std::string about_side(std::string message, std::string_view match, GameSlot slot, Side side) {
    (message += '\n') += match;
    for (const int number : {slot.game, slot.replay, static_cast<int>(side)})
        (message += '\n') += std::to_string(number);
    return message;
}

}  // namespace

// The seed is not itself the key: HMAC replaces a long key by its SHA-256, which is the published commitment.
Seeds::Seeds(std::string_view seed) {
    const Digest key = digest_of("key\n" + std::string(seed));
    crypto_auth_hmacsha256_init(&keyed_, key.data(), key.size());
}

std::uint64_t Seeds::hash(std::string_view message) const {
    crypto_auth_hmacsha256_state state = keyed_;
    Digest digest{};
    crypto_auth_hmacsha256_update(&state, bytes_of(message), message.size());
    crypto_auth_hmacsha256_final(&state, digest.data());
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < sizeof number; ++i) number = number << 8U | digest[i];
    return number;
}

std::uint64_t Seeds::for_bot(std::string_view match, GameSlot slot, Side side) const {
    return hash(about_side("bot", match, slot, side)) >> 11U;
}

std::uint64_t Seeds::for_relabelling(std::string_view match, GameSlot slot, Side side) const {
    return hash(about_side("relabel", match, slot, side));
}

std::uint64_t Seeds::for_dealing(std::string_view match, GameSlot slot, Side side) const {
    return hash(about_side("deal", match, slot, side));
}

std::uint64_t Seeds::for_draw(int phase, std::string_view name) const {
    return hash("draw\n" + std::to_string(phase) + '\n' + std::string(name));
}

std::uint64_t Seeds::for_lot(std::string_view name) const {
    return hash("lot\n" + std::string(name));
}

// A seed has 53 bits, which is too few for the remainder on a large board.
Code examiners_secret(const Rules& rules, std::uint64_t seed) {
    if (rules.secrets) return rules.secrets->at(seed % rules.secrets->size());
    const Variant& variant = rules.variant;
    Random random(seed);
    return variant.is_small() ? variant.code_at(static_cast<std::int64_t>(seed % variant.size()))
                              : variant.draw(random);
}

std::string to_hex(std::span<const unsigned char> bytes) {
    std::string hex(bytes.size() * 2 + 1, '\0');
    sodium_bin2hex(hex.data(), hex.size(), bytes.data(), bytes.size());
    hex.pop_back();
    return hex;
}

std::string sha256(std::string_view bytes) {
    return to_hex(digest_of(bytes));
}

std::string random_seed() {
    if (sodium_init() < 0) throw MachineError("this machine has no source of random numbers");
    std::array<unsigned char, 16> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return to_hex(bytes);
}

}  // namespace arbitro
