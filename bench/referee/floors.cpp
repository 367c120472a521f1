// What the machine can do with no referee. Each prints how many it did in a second.
//
//   bench-floors round-trips COUNT             one write and one read each way, between two processes
//   bench-floors spawns COUNT PROGRAM [WORD…]  pairs of a program, started and waited for
//
// `bench-floors once PROGRAM [WORD…]` instead ends the program's output with its seconds and its peak in KiB. A child's
// peak is never below its parent's size, so only a parent this small can measure it.

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

bool round_trips(int count) {
    std::array<int, 2> there{};
    std::array<int, 2> back{};
    std::array<char, 12> move{};
    if (::pipe(there.data()) != 0 || ::pipe(back.data()) != 0) return false;
    if (::fork() == 0) {
        ::close(there[1]);
        while (::read(there[0], move.data(), move.size()) > 0 && ::write(back[1], move.data(), move.size()) > 0) {
        }
        std::_Exit(0);
    }
    while (count > 0 && ::write(there[1], move.data(), move.size()) > 0 &&
           ::read(back[0], move.data(), move.size()) > 0)
        --count;
    return count == 0;
}

bool spawn_pairs(int count, char** command) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    const int null = ::open("/dev/null", O_RDWR | O_CLOEXEC);
    for (const int fd : {0, 1}) posix_spawn_file_actions_adddup2(&quiet, null, fd);
    for (; count > 0; --count) {
        std::array<pid_t, 2> pair{};
        for (pid_t& pid : pair) {
            if (posix_spawn(&pid, command[0], &quiet, nullptr, command, environ) != 0) return false;
        }
        for (const pid_t pid : pair) {
            if (int status = 0; ::waitpid(pid, &status, 0) < 0 || status != 0) return false;
        }
    }
    return true;
}

bool run_once(char** command, rusage& usage) {
    pid_t pid = 0;
    int status = 0;
    return posix_spawn(&pid, command[0], nullptr, nullptr, command, environ) == 0 &&
           ::wait4(pid, &status, 0, &usage) == pid && status == 0;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    const std::string_view job = argv[1];
    const auto seconds = [start = std::chrono::steady_clock::now()] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    if (job == "once") {
        rusage usage{};
        if (!run_once(argv + 2, usage)) return 1;
        std::printf("\n%f %ld\n", seconds(), usage.ru_maxrss);
        return 0;
    }
    const int count = std::atoi(argv[2]);
    if (!(job == "spawns" ? argc > 3 && spawn_pairs(count, argv + 3) : round_trips(count))) return 1;
    std::printf("%f\n", count / seconds());
    return 0;
}
