// bench-large BOT LENGTH DIGITS GAMES [SEED]: a house bot's games on a board with repeats, in this process, as JSON.
//
// `mean` is of the guesses, and `score` of those less their estimated luck, which is the same number more closely. Each
// has its 95% margin. The times are the bot's alone.

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <string>

#include "bots/solver/large/estimated_luck.hpp"
#include "bots/solver/players.hpp"

namespace {

using namespace arbitro;

struct Mean {
    double count = 0;
    double sum = 0;
    double squares = 0;

    void add(double value) { *this = {count + 1, sum + value, squares + value * value}; }
    double mean() const { return sum / count; }
    double margin() const { return 1.96 * std::sqrt((squares / count - mean() * mean()) / count); }
};

double seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 5) throw std::invalid_argument("usage: bench-large BOT LENGTH DIGITS GAMES [SEED]");
    const Variant variant(std::stoi(argv[2]), argv[3], true);
    Random random(argc > 5 ? std::stoull(argv[5]) : 1);
    const auto bot = solver::house_bot(variant, argv[1]);
    Mean guesses;
    Mean scores;
    double spent = 0;
    double slowest = 0;
    std::size_t worst = 0;
    for (int games = std::stoi(argv[4]); games > 0; --games) {
        const Code secret = variant.draw(random);
        Random own(random.next());
        bot->begin_game(own);
        sdk::Position position;
        while (position.mine.empty() || position.mine.back().guess != secret) {
            const double start = seconds();
            const Code guess = bot->choose_guess(position, own);
            spent += seconds() - start;
            slowest = std::max(slowest, seconds() - start);
            position.mine.push_back({guess, score(secret, guess)});
        }
        guesses.add(static_cast<double>(position.mine.size()));
        scores.add(static_cast<double>(position.mine.size()) - solver::estimated_luck(variant, position.mine, random));
        worst = std::max(worst, position.mine.size());
    }
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    fmt::print(
        R"({{"mean": [{:.3f}, {:.3f}], "score": [{:.3f}, {:.3f}], "worst": {}, "slowest": {:.3f}, "game": {:.3f}, "mebibytes": {}}}{})",
        guesses.mean(), guesses.margin(), scores.mean(), scores.margin(), worst, slowest, spent / guesses.count,
        usage.ru_maxrss / 1024, '\n');
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
