// bench-spectrum ROM TAPE [SECRETS]: plays a tape against random secrets, and reports its moves in the Spectrum's time
// and the emulator's speed in the processor's. The exit status is 1 if the tape faults, as when a move is too slow.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <sstream>
#include <vector>

#include "bots/spectrum/operator/operator.hpp"
#include "protocol/errors.hpp"
#include "protocol/random.hpp"

namespace {

using namespace arbitro;
using Seconds = std::chrono::duration<double>;

std::string contents_of(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw InputError("cannot read " + path);
    return (std::ostringstream() << file.rdbuf()).str();
}

template <typename Work>
double cpu_seconds(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

TapeReport sound(TapeReport report) {
    if (report.fault) throw std::runtime_error(report.fault->detail + "\n" + report.transcript);
    return report;
}

/// Lets the tape start, against an opponent that never hits. Returns the time of each of its moves.
std::vector<double> play(zx::Operator& op, const Code& secret, Random& random) {
    const Variant variant;
    const Code its_secret = *sound(op.begin_game(random.next())).code;
    std::vector<double> moves;
    for (Prompt prompt{.side = starter}; std::ssize(moves) < Rules().max_guesses;) {
        const TapeReport report = sound(op.move(prompt));
        if (prompt.guess && report.clue != score(its_secret, *prompt.guess)) throw std::runtime_error("a wrong clue");
        moves.push_back(Seconds(report.time).count());
        if (report.code == secret) return moves;
        prompt = {.clue = score(secret, *report.code), .guess = its_secret};
        while (prompt.guess == its_secret) prompt.guess = variant.draw(random);
    }
    throw std::runtime_error("it never found " + secret.text());
}

void measure(zx::Operator& op, std::size_t count) {
    Random random(1984);
    std::vector<Code> secrets = Variant().all_codes();
    random.shuffle(secrets);
    secrets.resize(std::clamp<std::size_t>(count, 1, secrets.size()));

    const double loading = cpu_seconds([&] { sound(op.begin_game(0)); });
    constexpr int rounds = 200;
    const double restarting = cpu_seconds([&] {
        for (int seed = 0; seed < rounds; ++seed) op.restart(seed);
    });
    const double opening = cpu_seconds([&] {
        for (int seed = 0; seed < rounds; ++seed) op.begin_game(seed);
    });

    std::vector<double> moves;
    std::size_t most_guesses = 0;
    Seconds emulated{};
    const double playing = cpu_seconds([&] {
        for (const Code& secret : secrets) {
            const std::vector<double> game = play(op, secret, random);
            moves.insert(moves.end(), game.begin(), game.end());
            most_guesses = std::max(most_guesses, game.size());
            emulated += op.game_time();
        }
    });
    std::ranges::sort(moves);

    fmt::print("secrets               {}\n", secrets.size());
    fmt::print("guesses               mean {:.2f}, worst {}\n",
               static_cast<double>(moves.size()) / static_cast<double>(secrets.size()), most_guesses);
    fmt::print("move, emulated        median {:.1f} s, worst {:.1f} s\n", moves[moves.size() / 2], moves.back());
    fmt::print("speed                 {:.0f} times real time (target: 80)\n", emulated.count() / playing);
    fmt::print("restart               {:.3f} ms (target: 5)\n", 1000 * restarting / rounds);
    fmt::print("restart and opening   {:.1f} ms\n", 1000 * opening / rounds);
    fmt::print("load and rehearsal    {:.0f} ms\n", 1000 * loading);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3 && argc != 4) {
        fmt::print(stderr, "usage: bench-spectrum ROM TAPE [SECRETS]\n");
        return 2;
    }
    zx::Operator op({.rom = contents_of(argv[1]), .tape = contents_of(argv[2])});
    measure(op, argc == 4 ? std::stoul(argv[3]) : 20);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench-spectrum: %s\n", error.what());
    return 1;
}
