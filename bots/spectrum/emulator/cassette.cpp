// libspectrum trusts the lengths and the jumps in an image, and aborts when it cannot allocate. So it runs in a child
// process with limits of its own, which sends back plain blocks: a hostile image can only spoil that child.

#include "bots/spectrum/emulator/cassette.hpp"

#include <fmt/format.h>
#include <libspectrum.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>

#include "bots/spectrum/link/tape_link.hpp"
#include "protocol/errors.hpp"

namespace arbitro::zx {
namespace {

/// About ten times what fills the Spectrum's memory.
constexpr std::size_t max_pulses = 8'000'000;
constexpr std::size_t max_blocks = 100'000;

/// The child's exit status.
enum Decoded : int { whole = 0, malformed = 64, endless = 65 };

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

template <typename Items>
void send_items(std::FILE* out, const Items& items) {
    const std::size_t count = items.size();
    std::fwrite(&count, sizeof count, 1, out);
    if (count > 0) std::fwrite(items.data(), sizeof items[0], count, out);
}

template <typename Items>
bool receive_items(std::FILE* in, Items& items) {
    std::size_t count = 0;
    if (std::fread(&count, sizeof count, 1, in) != 1 || count > max_pulses) return false;
    items.resize(count);
    return std::fread(items.data(), sizeof items[0], count, in) == count;
}

bool level_after(bool level, int flags) {
    if ((flags & LIBSPECTRUM_TAPE_FLAGS_NO_EDGE) != 0) return level;
    if ((flags & LIBSPECTRUM_TAPE_FLAGS_LEVEL_LOW) != 0) return false;
    return (flags & LIBSPECTRUM_TAPE_FLAGS_LEVEL_HIGH) != 0 || !level;
}

std::string_view standard_bytes(libspectrum_tape_block* block) {
    if (libspectrum_tape_block_type(block) != LIBSPECTRUM_TAPE_BLOCK_ROM) return {};
    return {reinterpret_cast<const char*>(libspectrum_tape_block_data(block)),
            libspectrum_tape_block_data_length(block)};
}

Decoded send_blocks(std::string_view image, std::FILE* out) {
    libspectrum_error_function = [](libspectrum_error, const char*, va_list) { return LIBSPECTRUM_ERROR_NONE; };
    libspectrum_init();
    libspectrum_tape* tape = libspectrum_tape_alloc();
    const auto type = image.starts_with("ZXTape!") ? LIBSPECTRUM_ID_TAPE_TZX : LIBSPECTRUM_ID_TAPE_TAP;
    const auto* data = reinterpret_cast<const libspectrum_byte*>(image.data());
    if (libspectrum_tape_read(tape, data, image.size(), type, nullptr) != LIBSPECTRUM_ERROR_NONE) return malformed;
    if (libspectrum_tape_present(tape) == 0) return whole;

    bool level = false;
    std::size_t edges = 0;
    for (std::size_t blocks = 0; blocks < max_blocks; ++blocks) {
        const std::string_view bytes = standard_bytes(libspectrum_tape_current_block(tape));
        std::vector<Cassette::Pulse> pulses;
        int flags = 0;
        while ((flags & LIBSPECTRUM_TAPE_FLAGS_BLOCK) == 0) {
            libspectrum_dword ticks = 0;
            if (libspectrum_tape_get_next_edge(&ticks, &flags, tape) != LIBSPECTRUM_ERROR_NONE) return malformed;
            if (++edges > max_pulses) return endless;
            level = level_after(level, flags);
            if (ticks > 0) pulses.push_back({ticks & 0x7FFF'FFFFU, level});
        }
        if (!pulses.empty()) {
            send_items(out, pulses);
            send_items(out, bytes);
        }
        if ((flags & LIBSPECTRUM_TAPE_FLAGS_TAPE) != 0) return whole;
    }
    return endless;
}

[[noreturn]] void be_the_decoder(std::string_view image, int pipe_end) noexcept {
    const auto limit = [](auto resource, rlim_t soft) {
        const rlimit both{soft, soft * 2};
        setrlimit(resource, &both);
    };
    limit(RLIMIT_CPU, 10);
#ifndef ARBITRO_SANITIZED  // Their shadow memory would count.
    limit(RLIMIT_DATA, rlim_t{128} << 20);
#endif
    limit(RLIMIT_CORE, 0);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    std::FILE* out = fdopen(pipe_end, "w");
    const Decoded result = send_blocks(image, out);
    std::fflush(out);
    _exit(result);
}

[[noreturn]] void decoder_failed(std::string_view step) {
    throw MachineError(fmt::format("cannot {} to decode a tape: {}", step, std::strerror(errno)));
}

}  // namespace

Cassette Cassette::decode(std::string_view image) {
    if (image.empty()) throw BadTape("the image is empty");
    if (image.size() > max_tape_size) throw BadTape("the image is larger than " + size_text(max_tape_size));

    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) decoder_failed("make a pipe");
    Stream in(fdopen(ends[0], "r"), std::fclose);
    if (!in) decoder_failed("open a pipe");
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        be_the_decoder(image, ends[1]);
    }
    if (child < 0) decoder_failed("start a process");
    close(ends[1]);

    Cassette cassette;
    Block block;
    while (receive_items(in.get(), block.pulses) && receive_items(in.get(), block.bytes) && !block.pulses.empty()) {
        cassette.blocks.push_back(block);
    }
    in.reset();
    int status = 0;
    if (waitpid(child, &status, 0) != child) decoder_failed("wait for the process");

    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM)) {
        throw MachineError("the process that decoded a tape was killed");
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == endless) throw BadTape("it is far too long, or never ends");
    if (status != 0) throw BadTape("the image is cut short, damaged, or neither TAP nor TZX");
    return cassette;
}

}  // namespace arbitro::zx
