#include <algorithm>

#include "bots/spectrum/emulator/cassette.hpp"

namespace arbitro::zx {
namespace {

/// No loader looks away for longer while it times an edge.
constexpr Ticks longest_glance{5000};
/// A standard block's leading tone has more pulses than this.
constexpr std::size_t leader_pulses = 3000;

}  // namespace

bool Deck::listen(Ticks now) {
    into_pulse_ += std::min(now - heard_at_, longest_glance);
    heard_at_ = now;
    while (!at_end()) {
        const auto& pulses = cassette_->blocks[block_].pulses;
        const Cassette::Pulse pulse = pulses[pulse_];
        if (into_pulse_ < Ticks(pulse.ticks)) return pulse.high;
        into_pulse_ -= Ticks(pulse.ticks);
        if (++pulse_ == pulses.size()) {
            ++block_;
            pulse_ = 0;
        }
    }
    // One more edge closes the last pulse.
    return block_ > 0 && !cassette_->blocks.back().pulses.back().high;
}

bool Deck::running(Ticks now) const {
    return now - heard_at_ < longest_glance;
}

const std::string* Deck::take_block() {
    if (!at_end() && pulse_ > leader_pulses && !cassette_->blocks[block_].bytes.empty()) wind_to(block_ + 1);
    if (at_end() || cassette_->blocks[block_].bytes.empty()) return nullptr;
    wind_to(block_ + 1);
    return &cassette_->blocks[block_ - 1].bytes;
}

void Deck::wind_to(std::size_t block) {
    block_ = block;
    pulse_ = 0;
    into_pulse_ = {};
}

}  // namespace arbitro::zx
