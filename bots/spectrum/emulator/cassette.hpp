#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bots/spectrum/emulator/clock.hpp"

namespace arbitro::zx {

/// The entrant's fault. what() says what is wrong with the tape.
struct BadTape : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// One side of a cassette, straightened out: a TZX file's loops and jumps have been followed.
struct Cassette {
    struct Pulse {
        std::uint32_t ticks : 31;
        std::uint32_t high : 1;
    };
    struct Block {
        std::vector<Pulse> pulses;  ///< Never empty.
        std::string bytes;          ///< Flag, data and checksum, if it was recorded at the ROM's speed.
    };
    std::vector<Block> blocks;

    /// Reads a TAP or TZX image. Throws BadTape, whatever harm the image does to the decoder.
    static Cassette decode(std::string_view image);
};

/// A tape player that only runs while a loader listens to it.
class Deck {
public:
    explicit Deck(const Cassette& cassette) : cassette_(&cassette) {}

    bool at_end() const { return block_ == cassette_->blocks.size(); }
    /// The level of the signal.
    bool listen(Ticks now);
    /// Whether a loader is listening at this very moment.
    bool running(Ticks now) const;
    /// How long loaders have listened to the end of the tape.
    Ticks silence() const { return at_end() ? into_pulse_ : Ticks(); }

    /// Winds past the next block and returns its bytes, unless it has to be listened to or there is none.
    const std::string* take_block();

private:
    void wind_to(std::size_t block);

    const Cassette* cassette_;
    std::size_t block_ = 0;
    std::size_t pulse_ = 0;
    Ticks into_pulse_{};
    Ticks heard_at_{};
};

}  // namespace arbitro::zx
