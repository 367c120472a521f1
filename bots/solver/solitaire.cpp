#include "bots/solver/solitaire.hpp"

namespace arbitro::solver {

Turn idle_turn(const Space& space, const Code& secret) {
    const Words codes = space.codes().words();
    std::vector<std::uint8_t> clues(codes.size());
    PartSizes untried;
    kernels().score(Word::of(secret), codes, clues.data(), untried);
    untried[space.hit()] = 0;
    Turn idle;
    int most_left = 0;
    for (std::size_t index = 0; index < codes.size(); ++index) {
        if (untried[clues[index]] == 0) continue;
        untried[clues[index]] = 0;
        const Turn turn{space.variant().spelled(codes[index].code()), numbered_clue(clues[index])};
        if (const int left = Fitting(space, {&turn, 1}).size(); left > most_left) {
            idle = turn;
            most_left = left;
        }
    }
    return idle;
}

int Solitaire::guesses_to_find(const Code& secret) {
    Random random(seed_);
    bot_.begin_game(random);
    if (const Code own = bot_.choose_secret(space_.variant(), random); own != position_.secret) {
        position_.secret = own;
        idle_ = idle_turn(space_, own);
    }
    position_.mine.clear();
    position_.theirs.clear();
    for (int guesses = 1;; ++guesses) {
        const Code guess = bot_.choose_guess(position_, random);
        if (guess == secret) return guesses;
        position_.mine.push_back({guess, score(secret, guess)});
        position_.theirs.push_back(idle_);
    }
}

}  // namespace arbitro::solver
