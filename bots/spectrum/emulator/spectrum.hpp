#pragma once

#include <optional>
#include <string>

#include "bots/spectrum/emulator/cassette.hpp"
#include "bots/spectrum/emulator/keyboard.hpp"
#include "bots/spectrum/emulator/machine.hpp"
#include "bots/spectrum/emulator/page.hpp"
#include "bots/spectrum/emulator/stop.hpp"

namespace arbitro::zx {

/// What a program is doing about the keyboard.
enum class Wait {
    none,
    input,    ///< It is in an INPUT statement.
    key,      ///< PAUSE 0, or the ROM's wait for one key.
    polling,  ///< It keeps looking at the keyboard. It may be at work too.
};

/// A Spectrum as the person in front of it sees it: what it shows, whether it waits for a key, and why it stopped.
class Spectrum final : private Machine::Wiring {
    struct Signs {
        Deck deck;
        Keyboard keyboard;
        Page page;
        std::optional<Stop> stop;
        Wait wait = Wait::none;
        Ticks awaited_key_at{-frame_time};
        Ticks polled_at{-frame_time};
        int polling_frames = 0;  ///< Frames with a poll since the last key or long gap.
        bool polls_the_matrix = false;
        bool handler_polls = false;  ///< An interrupt handler of the program's own read the keyboard in this frame.
        bool key_seen = false;
        bool key_is_for_input = false;
        bool key_came_mid_scan = false;
        Ticks excused{};
        int frames_to_excuse = 0;
    };

public:
    struct Snapshot {
        Machine::State machine;
        Signs signs;
    };

    /// Switched on, with a cassette that must outlive it.
    Spectrum(std::string_view rom, const Cassette& cassette);

    /// Runs to the end of the frame, or until one more block has come off the tape. True if it ends in loading.
    bool step();

    /// Emulated time, less the moments in which the program only waited for the typist.
    Ticks clock() const { return now() - signs_.excused; }
    Ticks now() const { return machine_.board().now; }
    Wait wait() const { return signs_.wait; }
    bool wants_a_number() const;
    /// In INPUT, bytes that tell one such statement from another, and one GO SUB to it from another.
    std::string place_of_input() const;
    const std::optional<Stop>& stop() const { return signs_.stop; }
    const Deck& deck() const { return signs_.deck; }

    /// Presses and releases a key, as slowly as the program needs.
    void press(char character);
    /// Gives BASIC's editor a character or a keyword, which no two ROMs type alike.
    void give_editor(char code);
    /// The ROM has finished starting, or printing a report: what happened so far was not the program's doing.
    void forget_stop() { signs_.stop.reset(); }
    /// Sets all that a program can draw random numbers from.
    void seed(std::uint64_t seed);

    void turn_page() { signs_.page = {}; }
    TimedText page() const { return signs_.page.read(machine_.board().memory); }
    std::string screen_text() const { return text_on_screen(machine_.board().memory); }
    std::string picture() const { return picture_of(machine_.board()); }

    Snapshot save() const { return {machine_.save(), signs_}; }
    void restore(const Snapshot& snapshot);
    /// Takes up where another machine left off, but with its own ROM.
    void resume(Machine::State state);

private:
    void executing(Word address) override;
    void reading(Word address) override;
    void drawing(Word address) override;
    Byte listening(Word port) override;

    bool flag(Word variable, Byte mask) const { return (machine_.peek(variable) & mask) != 0; }
    Ticks frame_end() const { return (now() / frame_time + 1) * frame_time; }
    bool in_interrupt() const;
    bool is_loader(Word code) const;
    void note_print();
    void note_turn_of_key_loop();
    void note_poll();
    void note_stop(const Stop& stop);
    bool load_block();
    void run_watching_for_idleness(Ticks end);
    void close_frame();
    Wait present_wait() const;

    Machine machine_;
    Signs signs_;
    bool block_wanted_ = false;
};

}  // namespace arbitro::zx
