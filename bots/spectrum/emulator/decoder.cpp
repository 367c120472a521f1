#include "bots/spectrum/emulator/decoder.hpp"

#include <fmt/format.h>
#include <libspectrum.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>

#include "bots/spectrum/emulator/cassette.hpp"
#include "bots/spectrum/link/tape_link.hpp"
#include "protocol/errors.hpp"

namespace arbitro::zx {
namespace {

[[noreturn]] void be_the_decoder(std::string_view image, const std::function<int(std::string_view, std::FILE*)>& send,
                                 int pipe_end) noexcept {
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
    libspectrum_error_function = [](libspectrum_error, const char*, va_list) { return LIBSPECTRUM_ERROR_NONE; };
    libspectrum_init();
    std::FILE* out = fdopen(pipe_end, "w");
    const int result = send(image, out);
    std::fflush(out);
    _exit(result);
}

[[noreturn]] void decoder_failed(std::string_view step) {
    throw MachineError(fmt::format("cannot {} to decode a tape: {}", step, std::strerror(errno)));
}

}  // namespace

int decode_apart(std::string_view image, const std::function<int(std::string_view, std::FILE*)>& send,
                 const std::function<void(std::FILE*)>& receive) {
    if (image.empty()) throw BadTape("the image is empty");
    if (image.size() > max_tape_size) throw BadTape("the image is larger than " + size_text(max_tape_size));

    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) decoder_failed("make a pipe");
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> in(fdopen(ends[0], "r"), std::fclose);
    if (!in) decoder_failed("open a pipe");
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        be_the_decoder(image, send, ends[1]);
    }
    if (child < 0) decoder_failed("start a process");
    close(ends[1]);

    receive(in.get());
    in.reset();
    int status = 0;
    if (waitpid(child, &status, 0) != child) decoder_failed("wait for the process");
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM)) {
        throw MachineError("the process that decoded a tape was killed");
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace arbitro::zx
