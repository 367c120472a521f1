#include "bots/spectrum/operator/loading.hpp"

#include <fmt/format.h>

#include "bots/spectrum/emulator/rom.hpp"
#include "protocol/errors.hpp"

namespace arbitro::zx {
namespace {

using namespace std::chrono_literals;

/// One side of a C60.
constexpr Ticks longest_load = 30min;
/// A program that leaves the tape alone for this long has started. What it loads later is on its own clock.
constexpr Ticks longest_rest_in_loading = 20s;

/// The command that its owner would type: LOAD "" for a program in BASIC. Machine code that comes with no loader is
/// loaded where it was saved from, and called at the start of its first block that is not a picture.
std::string load_command(const Cassette& cassette) {
    std::string load = fmt::format("{:c}\"\"", rom::token_load);
    std::string loads;
    std::optional<int> entry;
    int lowest = 0x10000;
    bool any_turbo = false;
    for (const Cassette::Block& block : cassette.blocks) {
        const std::string& header = block.bytes;
        any_turbo = any_turbo || header.empty();
        if (header.size() != 19 || header[0] != 0) continue;
        if (header[1] == 0) return load;
        if (header[1] != 3 || loads.size() > 100) continue;
        loads += fmt::format("{}{:c}:", load, rom::token_code);
        const int start = static_cast<Byte>(header[14]) | static_cast<Byte>(header[15]) << 8;
        if (start < screen_end) continue;
        entry = entry.value_or(start);
        lowest = std::min(lowest, start);
    }
    if (!entry && any_turbo) return load;
    if (!entry) throw BadTape("there is no program on it");
    constexpr int lowest_ramtop = 24000;
    const std::string clear = lowest > lowest_ramtop ? fmt::format("{:c}{}:", rom::token_clear, lowest - 1) : "";
    return fmt::format("{}{}{:c}{:c}{}", clear, loads, rom::token_randomize, rom::token_usr, *entry);
}

/// False if BASIC's editor is not there to take it.
bool type_command(Spectrum& spectrum, const std::string& command) {
    for (const char code : command + '\n') {
        const Ticks limit = spectrum.now() + 10s;
        while (spectrum.wait() != Wait::key) {
            if (spectrum.now() > limit) return false;
            spectrum.step();
        }
        spectrum.give_editor(code);
    }
    spectrum.forget_stop();
    return true;
}

Spectrum::Snapshot follow_the_tape(Spectrum& spectrum) {
    // The loader's messages are not the program's.
    const auto fresh_snapshot = [&spectrum] {
        spectrum.turn_page();
        return spectrum.save();
    };
    Spectrum::Snapshot loaded = fresh_snapshot();
    Ticks active_at = spectrum.now();
    while (!spectrum.stop() && spectrum.wait() == Wait::none) {
        if (spectrum.step()) {
            loaded = fresh_snapshot();
            active_at = spectrum.now();
        }
        if (spectrum.now() - active_at > (spectrum.deck().at_end() ? Ticks(200ms) : longest_rest_in_loading)) break;
        if (spectrum.now() > longest_load) throw BadTape("it is still loading after half an hour");
    }
    return loaded;
}

/// The same memory, with the ROM about to report 0 and take a command. Nothing that the other machine's ROM left on the
/// stack is used, so it may have been a different ROM.
Machine::State back_in_the_editor(Machine::State state) {
    Memory& memory = state.board.memory;
    const auto stack = static_cast<Word>(word_at(memory, sysvar::ramtop) - 1);
    memory[sysvar::err_sp] = static_cast<Byte>(stack - 2);
    memory[sysvar::err_sp + 1] = static_cast<Byte>((stack - 2) >> 8);
    memory[sysvar::err_nr] = 0xFF;
    state.registers[regSP] = stack;
    state.registers[regPC] = rom::end_of_command;
    state.registers[regIY] = sysvar::err_nr;
    state.registers[regIM] = state.registers[regIFF1] = state.registers[regIFF2] = 1;
    return state;
}

}  // namespace

Spectrum::Snapshot load(Spectrum& spectrum, const Cassette& cassette) {
    const std::string command = load_command(cassette);
    if (!type_command(spectrum, command)) {
        throw MachineError("the ROM does not start BASIC; it must be OpenSE BASIC or the 48K Spectrum's own");
    }
    Spectrum::Snapshot loaded = follow_the_tape(spectrum);

    const std::optional<Stop> stop = spectrum.stop();
    const bool needs_run = stop && stop->orderly() && stop->line == Stop::typed_line && command.back() == '"';
    return needs_run && type_command(spectrum, {static_cast<char>(rom::token_run)}) ? follow_the_tape(spectrum)
                                                                                    : loaded;
}

std::vector<Spectrum::Snapshot> ways_to_start(Spectrum& spectrum, const Machine::State& saved) {
    const Memory& memory = saved.board.memory;
    const bool takes_commands = word_at(memory, word_at(memory, sysvar::err_sp)) == rom::editor_error &&
                                (memory[sysvar::flagx] & sysvar::flagx_input) == 0;
    std::vector<Spectrum::Snapshot> ways;
    if (!takes_commands) {
        spectrum.resume(saved);
        ways.push_back(spectrum.save());
    }
    if (word_at(memory, sysvar::prog) < word_at(memory, sysvar::vars)) {
        spectrum.resume(back_in_the_editor(saved));
        if (type_command(spectrum, {static_cast<char>(rom::token_run)})) ways.push_back(follow_the_tape(spectrum));
    }
    if (ways.empty()) throw BadTape("no program is running in the snapshot, and it holds none in BASIC to RUN");
    return ways;
}

}  // namespace arbitro::zx
