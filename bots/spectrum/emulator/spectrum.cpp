#include "bots/spectrum/emulator/spectrum.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "bots/spectrum/emulator/rom.hpp"
#include "protocol/random.hpp"

namespace arbitro::zx {
namespace {

using namespace std::chrono_literals;

/// A single look at the keyboard is no wait: many programs check that the last key has been let go, and move on.
constexpr int polling_frames_for_a_wait = 4;
constexpr Ticks longest_gap_in_polling = 1s;
constexpr Ticks longest_interrupt{10'000};
constexpr Ticks longest_turn_of_key_loop{2000};

/// A tenth of a second, as a finger would: enough for a loop that asks INKEY$ twice.
constexpr int frames_held = 5;
constexpr int most_frames_for_a_key = 100;
constexpr int frames_excused_for_a_key = 50;

bool in_key_scan(Word code) {
    return code >= rom::key_scan && code < rom::key_scan_end;
}

}  // namespace

Spectrum::Spectrum(std::string_view rom, const Cassette& cassette)
    : machine_(rom, *this), signs_{.deck = Deck(cassette)} {
    for (const Word address :
         {rom::key_scan, rom::await_block, rom::print_character, rom::count_scroll, rom::clear_memory,
          rom::print_report, rom::await_key, sysvar::kstate, Word{sysvar::kstate + 4}, sysvar::last_k, sysvar::flags}) {
        machine_.watch(address);
    }
}

void Spectrum::restore(const Snapshot& snapshot) {
    machine_.restore(snapshot.machine);
    signs_ = snapshot.signs;
}

void Spectrum::resume(Machine::State state) {
    std::copy_n(machine_.board().memory.begin(), ram_start, state.board.memory.begin());
    restore({state, {.deck = signs_.deck}});
}

void Spectrum::seed(std::uint64_t seed) {
    Random random(seed);
    machine_.set(regR, random.below(128));
    // Machine code that has taken IY for itself may have put anything where the system variables were.
    if (machine_.get(regIY) != sysvar::err_nr) return;
    for (const int address : {+sysvar::seed, sysvar::seed + 1, +sysvar::frames, sysvar::frames + 1}) {
        machine_.poke(address, random.below(256));
    }
    machine_.poke(sysvar::frames + 2, random.below(128));  // Far from wrapping round under a program's stopwatch.
}

bool Spectrum::step() {
    const Ticks end = frame_end();
    if (signs_.handler_polls) run_watching_for_idleness(end);
    bool loaded = false;
    do {
        if (!block_wanted_) machine_.run_until(end);
        loaded = std::exchange(block_wanted_, false) && load_block();
    } while (now() < end && !loaded);
    if (now() >= end) close_frame();
    return loaded || signs_.deck.running(now());
}

// A handler reads the keyboard in every frame, wanted or not. The program waits if it does nothing else: if, once
// the handler is done, it changes no more memory than a counter takes.
void Spectrum::run_watching_for_idleness(Ticks end) {
    signs_.handler_polls = false;
    machine_.run_until(end - frame_time / 2);
    if (block_wanted_) return;
    const Memory before = machine_.board().memory;
    machine_.run_until(end);
    const int changes = std::transform_reduce(before.begin(), before.end(), machine_.board().memory.begin(), 0,
                                              std::plus(), std::not_equal_to());
    if (changes <= 2) note_poll();
}

void Spectrum::close_frame() {
    if (machine_.halted() && machine_.get(regIFF1) == 0) note_stop({.cause = Stop::Cause::dead_halt});
    if (signs_.deck.silence() > 5s) note_stop({.cause = Stop::Cause::end_of_tape});

    const bool polled = now() - signs_.polled_at < frame_time;
    if (signs_.keyboard.held() != 0 || now() - signs_.polled_at > longest_gap_in_polling) {
        signs_.polling_frames = 0;
    } else if (polled && signs_.polling_frames < polling_frames_for_a_wait) {
        ++signs_.polling_frames;
    }
    signs_.wait = present_wait();

    if ((polled || signs_.wait != Wait::none) && signs_.frames_to_excuse > 0) {
        --signs_.frames_to_excuse;
        signs_.excused += frame_time;
    }
}

Wait Spectrum::present_wait() const {
    if (!flag(sysvar::flags, sysvar::flags_new_key)) {
        if (now() - signs_.awaited_key_at < longest_turn_of_key_loop) {
            return flag(sysvar::flagx, sysvar::flagx_input) ? Wait::input : Wait::key;
        }
        if (machine_.get(regPC) == rom::pause_loop && machine_.get(regBC) == 0) return Wait::key;
    }
    const bool polling = signs_.polling_frames == polling_frames_for_a_wait && now() - signs_.polled_at < frame_time;
    return polling ? Wait::polling : Wait::none;
}

bool Spectrum::wants_a_number() const {
    return wait() == Wait::input && flag(sysvar::flagx, sysvar::flagx_numeric) &&
           !flag(sysvar::flagx, sysvar::flagx_line);
}

std::string Spectrum::place_of_input() const {
    const Memory& memory = machine_.board().memory;
    std::string place(&memory[sysvar::ppc], &memory[sysvar::subppc] + 1);
    for (Word at = word_at(memory, sysvar::err_sp); at < word_at(memory, sysvar::ramtop); ++at) {
        place += static_cast<char>(memory[at]);
    }
    return place;
}

void Spectrum::press(char character) {
    signs_.frames_to_excuse = frames_excused_for_a_key;
    // A loop of the program's own may take the shift key for the key, and knows no letter case anyway.
    const bool bare = wait() == Wait::polling && signs_.polls_the_matrix;
    signs_.keyboard.hold(character, !bare && !flag(sysvar::flags2, sysvar::flags2_caps_lock));
    signs_.key_seen = wait() != Wait::polling;
    signs_.key_is_for_input = wait() == Wait::input;
    signs_.key_came_mid_scan = in_key_scan(machine_.get(regPC));
    for (int frames = 0, held = 0; frames < most_frames_for_a_key && held < frames_held; ++frames) {
        if (signs_.keyboard.held() == 0) break;
        step();
        if (signs_.key_seen) ++held;
    }
    signs_.keyboard.release();
    signs_.polling_frames = 0;

    // Until the ROM has forgotten this key, it would take the same one again for a key that is still down.
    const auto remembered = [this] {
        return machine_.get(regIM) == 1 && now() - machine_.board().interrupted_at < longest_gap_in_polling &&
               !(flag(sysvar::kstate, 0x80) && flag(sysvar::kstate + 4, 0x80));
    };
    step();
    for (int frames = 0; frames < most_frames_for_a_key && remembered(); ++frames) step();
}

void Spectrum::give_editor(char code) {
    machine_.poke(sysvar::last_k, code == '\n' ? '\r' : code);
    machine_.poke(sysvar::flags, machine_.peek(sysvar::flags) | sysvar::flags_new_key);
    signs_.wait = Wait::none;
}

void Spectrum::executing(Word address) {
    switch (address) {
        case rom::print_character:
            return note_print();
        case rom::key_scan:
            if (!in_interrupt()) signs_.key_came_mid_scan = false;
            return;
        case rom::await_key:
            return note_turn_of_key_loop();
        case rom::count_scroll:  // "scroll?" is answered before it is asked, so no stray key reaches the program.
            if (machine_.peek(sysvar::scr_ct) == 1) machine_.poke(sysvar::scr_ct, 23);
            return;
        case rom::await_block:
            block_wanted_ = true;
            return machine_.pause();
        case rom::clear_memory:
            return note_stop({.cause = Stop::Cause::reset});
        case rom::print_report:
            return note_stop({.report = static_cast<Byte>(machine_.peek(sysvar::err_nr) + 1),
                              .line = word_at(machine_.board().memory, sysvar::ppc),
                              .statement = machine_.peek(sysvar::subppc)});
        default:
            return;
    }
}

void Spectrum::reading(Word address) {
    // Machine code, or PEEK, which has its address in BC, is looking at what the ROM knows of the keyboard.
    if (address < ram_start || (machine_.get(regPC) < ram_start && machine_.get(regBC) != address)) return;
    if (in_interrupt()) return;
    signs_.polls_the_matrix = false;
    note_poll();
}

void Spectrum::drawing(Word address) {
    const Word code = machine_.get(regPC);
    if (!signs_.stop && (code < rom::print_character || code >= rom::printing_end)) {
        signs_.page.draw(cell_of(address), clock());
    }
}

Byte Spectrum::listening(Word port) {
    constexpr Byte unused_bits = 0xA0;
    constexpr Byte ear_bit = 0x40;
    const Word code = machine_.get(regPC);
    const bool rom_scan = in_key_scan(code);
    // The ROM's tests for BREAK are no polls. BASIC's IN is, and lies with the calculator, in the ROM's last quarter.
    const bool scan = rom_scan || code >= 0x3000;
    // The ENTER that ended an INPUT is not for the INKEY$ that comes next.
    if (scan && signs_.key_is_for_input && !in_interrupt()) signs_.keyboard.release();
    // A scan that had passed the shift's row before the keys went down would see the other key alone.
    const bool too_late = rom_scan && signs_.key_came_mid_scan && !in_interrupt();
    const Byte keys = unused_bits | (too_late ? Keyboard() : signs_.keyboard).read(port);
    if (is_loader(code)) return signs_.deck.listen(now()) ? keys | ear_bit : keys;

    if (!scan) return keys;
    if (!in_interrupt()) {
        signs_.polls_the_matrix = !rom_scan;
        note_poll();
    } else if (machine_.get(regIM) == 2) {
        if (!rom_scan) signs_.polls_the_matrix = true;
        signs_.handler_polls = true;
    }
    return keys;
}

bool Spectrum::in_interrupt() const {
    return now() - machine_.board().interrupted_at < longest_interrupt && machine_.get(regIFF1) == 0;
}

/// Whether the code after an IN goes on to test the tape's bit: AND 20h after a rotation, AND 40h, or BIT 6,A.
bool Spectrum::is_loader(Word code) const {
    for (int ahead = 0; ahead < 8; ++ahead) {
        const Word instruction = word_at(machine_.board().memory, code + ahead);
        if (instruction == 0x20E6 || instruction == 0x40E6 || instruction == 0x77CB) return true;
    }
    return false;
}

void Spectrum::note_print() {
    // INPUT prints its whole line again at each key, and it is only what was typed.
    if (signs_.stop || flag(sysvar::flagx, sysvar::flagx_input)) return;
    const auto character = static_cast<Byte>(machine_.get(regAF) >> 8);
    const Word position = machine_.get(regBC);
    const bool lower_screen = flag(sysvar::tv_flag, sysvar::tv_flag_lower_screen);
    signs_.page.print(static_cast<char>(character),
                      {.lower_screen = lower_screen,
                       .line = 24 - (position >> 8),
                       .column = 33 - (position & 0xFF),
                       .scrolls = !lower_screen && position >> 8 == machine_.peek(sysvar::df_sz)},
                      machine_.board().memory, clock());
    // Letting go at the echo suits a loop that would read a held key twice.
    if (signs_.key_seen && std::toupper(character) == std::toupper(signs_.keyboard.held())) signs_.keyboard.release();
}

// Typing into INPUT is most of a rehearsal, and most of that is this loop.
void Spectrum::note_turn_of_key_loop() {
    const bool idle =
        now() - signs_.awaited_key_at < longest_turn_of_key_loop && !flag(sysvar::flags, sysvar::flags_new_key);
    signs_.awaited_key_at = idle ? frame_end() : now();
    if (idle) machine_.rest();
}

void Spectrum::note_poll() {
    signs_.polled_at = now();
    signs_.key_seen = true;
}

void Spectrum::note_stop(const Stop& stop) {
    if (!signs_.stop) signs_.stop = stop;
}

/// Does at once what the ROM's loader would take minutes over, and leaves the registers as it would.
bool Spectrum::load_block() {
    signs_.keyboard.release();
    const std::string* bytes = signs_.deck.take_block();
    if (bytes == nullptr) return false;

    const Word request = machine_.get(regAF_);
    const bool verifying = (request & 1) == 0;
    Word address = machine_.get(regIX);
    Word left = machine_.get(regDE);
    auto next = bytes->begin();
    Byte parity = *next++;
    bool sound = parity == request >> 8;
    for (; sound && left > 0 && next != bytes->end(); --left, ++address) {
        const Byte byte = *next++;
        parity ^= byte;
        if (verifying) {
            sound = machine_.peek(address) == byte;
        } else {
            machine_.poke(address, byte);
        }
    }
    sound = sound && next != bytes->end() && parity == static_cast<Byte>(*next);

    machine_.set(regIX, address);
    machine_.set(regDE, left);
    machine_.set(regAF, sound ? 0x0093 : 0x0100);  // The carry flag tells.
    machine_.set(regPC, rom::block_loaded);
    return true;
}

}  // namespace arbitro::zx
