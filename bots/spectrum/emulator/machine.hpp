#pragma once

#include <z80ex/z80ex.h>

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "bots/spectrum/emulator/clock.hpp"

namespace arbitro::zx {

using Byte = std::uint8_t;
using Word = std::uint16_t;
using Memory = std::array<Byte, 0x10000>;

inline constexpr Word ram_start = 0x4000;  ///< The screen's pixels come first…
inline constexpr Word attributes_start = 0x5800;
inline constexpr Word screen_end = 0x5B00;

inline Word word_at(const Memory& memory, Word address) {
    return memory[address] | memory[static_cast<Word>(address + 1)] << 8;
}

/// The hardware of a 48K Spectrum, less its keyboard and its tape, which are the wiring's. Memory is never contended.
class Machine {
public:
    class Wiring {
    public:
        /// The instruction at a watched address is about to run.
        virtual void executing(Word address) = 0;
        /// A watched address is being read as data.
        virtual void reading(Word address) = 0;
        /// A byte of the screen's pixels is being written.
        virtual void drawing(Word address) = 0;
        /// An even port is being read: the keyboard's rows, and the tape's signal.
        virtual Byte listening(Word port) = 0;

    protected:
        ~Wiring() = default;
    };

    struct Board {
        Memory memory{};
        Ticks now{};
        Ticks interrupted_at{-frame_time};
        Byte border = 7;
    };
    struct State {
        Board board;
        std::array<Word, regIFF2 + 1> registers{};
        bool halted = false;
    };

    Machine(std::string_view rom, Wiring& wiring);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    void watch(Word address) { watched_[address] = true; }

    /// Runs to `end`, which lies within the present frame, or to the end of the instruction that calls pause().
    void run_until(Ticks end);
    void pause() {
        paused_ = true;
        slice_end_ = {};
    }
    /// The program is in a loop that only an interrupt can end, so the rest of this run is skipped, as after a HALT.
    void rest() {
        resting_ = true;
        slice_end_ = {};
    }

    State save() const;
    void restore(const State& state);

    Word get(Z80_REG_T name) const { return z80ex_get_reg(cpu_.get(), name); }
    void set(Z80_REG_T name, Word value) { z80ex_set_reg(cpu_.get(), name, value); }
    bool halted() const { return z80ex_doing_halt(cpu_.get()) != 0; }

    const Board& board() const { return board_; }
    Byte peek(Word address) const { return board_.memory[address]; }
    void poke(Word address, Byte value) {
        if (address >= ram_start) board_.memory[address] = value;
    }

private:
    void new_cpu();
    void offer_interrupt();
    Byte read_watched(Word address, bool opcode);

    Wiring& wiring_;
    std::unique_ptr<Z80EX_CONTEXT, decltype(&z80ex_destroy)> cpu_{nullptr, z80ex_destroy};
    Ticks slice_end_{};
    bool paused_ = false;
    bool resting_ = false;
    Board board_;
    std::array<bool, 0x10000> watched_{};
};

}  // namespace arbitro::zx
