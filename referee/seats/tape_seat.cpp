#include "referee/seats/tape_seat.hpp"

#include <fmt/core.h>

#include <utility>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "referee/process/installation.hpp"
#include "referee/process/process.hpp"

namespace arbitro {
namespace {

/// The emulator's own limits, which no tape can reach. The rules' limits are for the Spectrum.
constexpr std::int64_t emulator_memory = std::int64_t{512} << 20;
constexpr std::chrono::minutes emulator_patience{10};

Path emulator_path() {
    Path path = find_companion("arbitro-zx");
    if (!path.empty()) return path;
    throw InputError("tapes need arbitro-zx, the emulated Spectrum, which is not built. " +
                     advice_to_build("scripts/add-spectrum"));
}

std::string rom_for(const Tape& tape) {
    const Path opense = "/usr/share/spectrum-roms/opense.rom";
    if (tape.rom.empty() && !std::filesystem::exists(opense)) {
        throw InputError(
            fmt::format("tapes need a ROM, and {} is missing. Install the package opense-basic, or give "
                        "the entrant a rom of your own",
                        shown(opense)));
    }
    const Path& path = tape.rom.empty() ? opense : tape.rom;
    std::string rom = read_file(path, max_tape_size);
    if (rom.size() == spectrum_rom_size) return rom;
    throw InputError(fmt::format("{} is not a 48K Spectrum's ROM: it has {} bytes, not {}", shown(path), rom.size(),
                                 spectrum_rom_size));
}

/// An image that is too large is the entrant's fault, which the emulator finds from one byte too many.
std::string image_in(const Path& path) {
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    return !error && size > max_tape_size ? std::string(max_tape_size + 1, '\0') : read_file(path, max_tape_size);
}

/// One arbitro-zx serves all of a seat's games. It keeps the Spectrum's clock, so nothing here is timed.
class TapeSeat final : public Seat {
public:
    explicit TapeSeat(const SeatSettings& settings)
        : log_(settings.log),
          longest_move_(std::max(settings.rules.move_time, settings.rules.start_limit())),
          emulator_(settings.launcher,
                    {.executable = emulator_path(), .command = {"arbitro-zx", "--referee"}, .trusted = true},
                    emulator_memory, {}, log_) {
        settings.launcher.sandbox().require_for_strangers();
        const Tape& tape = settings.program.tape;
        const TapeSetup setup{.variant = settings.rules.variant,
                              .move_time = settings.rules.move_time,
                              .start_time = settings.rules.start_limit(),
                              .clue_style = clue_style_named(tape.clue_style),
                              .start_keys = tape.start_keys,
                              .rom = rom_for(tape),
                              .tape = image_in(tape.tape),
                              .backup = tape.backup.empty() ? std::nullopt : std::optional(image_in(tape.backup)),
                              .tape_extension = extension_of(tape.tape),
                              .backup_extension = extension_of(tape.backup)};
        emulator_.write(setup.packet().line());
    }

    void begin_game(std::uint64_t seed) override {
        transcript_.clear();
        last_lines_ = {};
        screen_.reset();
        emulator_.write(Packet{"game", {std::to_string(seed)}}.line());
    }

    Answer<Code> opening() override {
        take_report();
        if (!report_.notice.empty()) log_->add_line("# arbitro: " + report_.notice);
        if (report_.code) return *report_.code;
        return report_.fault.value();
    }

    void limit_next_move(Duration most) override { next_limit_ = most; }

    void prompt(const Prompt& prompt) override {
        emulator_.write(TapeMove{prompt, std::exchange(next_limit_, Duration::max())}.packet("move").line());
        take_report();
    }

    Answer<Clue> clue() override {
        if (report_.clue) return *report_.clue;
        return report_.fault.value();
    }

    Answer<std::optional<Code>> guess(bool last_chance) override {
        if (report_.code || (last_chance && report_.resigned)) return report_.code;
        return report_.fault.value();
    }

    Duration move_time() const override { return report_.time; }

    // The last lines only change the picture, so they are typed if that is asked for.
    void end_game(const Prompt& rest, Ending /*ending*/) override { last_lines_ = rest; }

    std::string transcript() const override { return printable_lines(transcript_); }

    std::string screen() override {
        if (!screen_) {
            emulator_.write(TapeMove{last_lines_}.packet("screen").line());
            const Packet picture = receive();
            picture.expect("picture", 1);
            screen_ = picture.fields[0];
        }
        return *screen_;
    }

    StyleFinding try_clue_styles(std::uint64_t seed) {
        emulator_.write(Packet{"styles", {std::to_string(seed)}}.line());
        StyleFinding finding = StyleFinding::from(receive());
        finding.transcript = printable_lines(finding.transcript);
        return finding;
    }

private:
    void take_report() {
        report_ = TapeReport::from(receive());
        transcript_ += report_.transcript;
    }

    Packet receive() {
        emulator_.clock().start(emulator_patience + longest_move_);
        std::string line;
        while (!line.ends_with('\n')) {
            if (emulator_.backlogged()) emulator_.write({});
            const std::optional<std::string_view> bytes = emulator_.read();
            if (!bytes) throw MachineError("arbitro-zx, the emulated Spectrum, does not answer");
            if (bytes->empty()) {
                const std::optional<Exit> exit = emulator_.wait_for_exit();
                throw MachineError("arbitro-zx, the emulated Spectrum, " + (exit ? exit->what : "closed its output"));
            }
            line += *bytes;
            line.erase(0, line.find_first_not_of('\n'));
        }
        line.pop_back();
        Packet packet = Packet::parse(line);
        if (packet.word == "failure") throw MachineError("arbitro-zx: " + printable(packet.fields.at(0)));
        return packet;
    }

    std::shared_ptr<Log> log_;
    Milliseconds longest_move_;
    Process emulator_;
    Duration next_limit_ = Duration::max();
    TapeReport report_;
    std::string transcript_;
    Prompt last_lines_;
    std::optional<std::string> screen_;
};

}  // namespace

void check_tape(const Tape& tape) {
    clue_style_named(tape.clue_style);
    check_start_keys(tape.start_keys);
    emulator_path();
    rom_for(tape);
}

StyleFinding try_clue_styles(const SeatSettings& settings, std::uint64_t seed) {
    return TapeSeat(settings).try_clue_styles(seed);
}

std::unique_ptr<Seat> make_tape_seat(const SeatSettings& settings) {
    return std::make_unique<TapeSeat>(settings);
}

}  // namespace arbitro
