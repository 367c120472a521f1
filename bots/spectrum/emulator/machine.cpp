#include "bots/spectrum/emulator/machine.hpp"

#include <algorithm>
#include <new>

namespace arbitro::zx {
namespace {

constexpr Ticks interrupt_pulse{32};
/// How often to look whether the processor has halted, which lets the rest of the frame be skipped.
constexpr Ticks slice_time = frame_time / 16;

}  // namespace

Machine::Machine(std::string_view rom, Wiring& wiring) : wiring_(wiring) {
    std::ranges::copy(rom.substr(0, ram_start), board_.memory.begin());
    new_cpu();
}

void Machine::new_cpu() {
    const auto read = [](Z80EX_CONTEXT*, Word address, int opcode, void* data) -> Byte {
        auto& self = *static_cast<Machine*>(data);
        if (self.watched_[address]) [[unlikely]] {
            return self.read_watched(address, opcode != 0);
        }
        return self.board_.memory[address];
    };
    const auto write = [](Z80EX_CONTEXT*, Word address, Byte value, void* data) {
        auto& self = *static_cast<Machine*>(data);
        if (address < ram_start) return;
        self.board_.memory[address] = value;
        if (address < attributes_start) self.wiring_.drawing(address);
    };
    const auto in = [](Z80EX_CONTEXT*, Word port, void* data) -> Byte {
        return port % 2 == 0 ? static_cast<Machine*>(data)->wiring_.listening(port) : 0xFF;
    };
    const auto out = [](Z80EX_CONTEXT*, Word port, Byte value, void* data) {
        if (port % 2 == 0) static_cast<Machine*>(data)->board_.border = value & 7;
    };
    const auto idle_bus = [](Z80EX_CONTEXT*, void*) -> Byte { return 0xFF; };
    cpu_.reset(z80ex_create(read, this, write, this, in, this, out, this, idle_bus, this));
    if (!cpu_) throw std::bad_alloc();
}

// Kept out of line so that an ordinary read, the hottest path there is, needs no stack frame.
[[gnu::noinline]] Byte Machine::read_watched(Word address, bool opcode) {
    if (opcode) {
        wiring_.executing(address);
    } else {
        wiring_.reading(address);
    }
    return board_.memory[address];
}

void Machine::offer_interrupt() {
    while (board_.now % frame_time < interrupt_pulse && !paused_) {
        if (const int cost = z80ex_int(cpu_.get())) {
            board_.interrupted_at = board_.now;
            board_.now += Ticks(cost);
            return;
        }
        board_.now += Ticks(z80ex_step(cpu_.get()));
    }
}

void Machine::run_until(Ticks end) {
    Z80EX_CONTEXT* const cpu = cpu_.get();
    paused_ = false;
    offer_interrupt();
    resting_ = false;
    while (board_.now < end && !paused_) {
        if (halted() || resting_) {
            const auto idle_cycles = (end - board_.now + Ticks(3)) / Ticks(4);
            board_.now += idle_cycles * Ticks(4);
            set(regR, static_cast<Word>(get(regR) + idle_cycles));
            break;
        }
        slice_end_ = std::min(end, board_.now + slice_time);
        while (board_.now < slice_end_) board_.now += Ticks(z80ex_step(cpu));
    }
    // A snapshot cannot hold half an instruction. A chain of prefixes ends in the ROM at the latest.
    while (z80ex_last_op_type(cpu) != 0) board_.now += Ticks(z80ex_step(cpu));
}

Machine::State Machine::save() const {
    State state{.board = board_, .halted = halted()};
    for (std::size_t i = 0; i < state.registers.size(); ++i) state.registers[i] = get(static_cast<Z80_REG_T>(i));
    return state;
}

void Machine::restore(const State& state) {
    // z80ex has state that cannot be set from outside. With a new processor, none of it passes from game to game.
    new_cpu();
    board_ = state.board;
    if (state.halted) {  // The only way into that state is through the HALT, at which it stands.
        set(regPC, state.registers[regPC]);
        z80ex_step(cpu_.get());
    }
    for (std::size_t i = 0; i < state.registers.size(); ++i) set(static_cast<Z80_REG_T>(i), state.registers[i]);
}

}  // namespace arbitro::zx
