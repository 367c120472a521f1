// A Mastermind bot for arbitro. Change choose_guess; the rest holds the dialogue with the referee.
// Standard output is for the referee alone. Debug with std::cerr.

#include <cctype>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <utility>
#include <vector>

using Code = std::string;

struct Clue {
    int h;  // Right digits in the wrong place.
    int m;  // Right digits in the right place.
    bool operator==(const Clue&) const = default;
};

std::string setting(const char* name, const char* otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : otherwise;
}

const std::size_t length = std::stoul(setting("ARBITRO_LENGTH", "5"));
const std::string digits = setting("ARBITRO_DIGITS", "123456789");
const bool repeats = setting("ARBITRO_REPEATS", "0") == "1";
std::mt19937_64 generator;

// Your strategy. `candidates` are the codes that fit every clue so far.
// Any valid code may be guessed. In the 1984 contest, the first must be random.
Code choose_guess(const std::vector<Code>& candidates) {
    return candidates[generator() % candidates.size()];
}

Clue score(const Code& secret, const Code& guess) {
    int unmatched[10] = {};
    for (const char digit : secret) ++unmatched[digit - '0'];
    int shared = 0;
    int placed = 0;
    for (std::size_t i = 0; i < length; ++i) {
        shared += unmatched[guess[i] - '0']-- > 0;
        placed += guess[i] == secret[i];
    }
    return {shared - placed, placed};
}

void add_codes(const Code& start, std::vector<Code>& codes) {
    if (start.size() == length) return codes.push_back(start);
    for (const char digit : digits) {
        if (repeats || start.find(digit) == Code::npos) add_codes(start + digit, codes);
    }
}

// The referee's next line. At the end of its input the bot leaves.
std::string hear() {
    std::string line;
    if (!std::getline(std::cin, line)) std::exit(0);
    return line;
}

void play_game(std::vector<Code> candidates, const std::string& seed) {
    generator.seed(std::stoull(seed));  // Too large for an int.
    const Code secret = candidates[generator() % candidates.size()];
    Code guess;
    bool won = false;
    std::cout << "SECUENCIA GENERADA: " + secret + "\nCOMIENZO YO A JUGAR (S/N): ?\n";
    for (std::string line = hear(); !line.starts_with("over"); line = hear()) {
        if (line.ends_with('M')) {  // The clue for my guess, always in the shape "1H 2M".
            const Clue clue{line[0] - '0', line[3] - '0'};
            std::erase_if(candidates, [&](const Code& code) { return score(code, guess) != clue; });
            won = std::cmp_equal(clue.m, length);
        } else if (line == "S" || std::isdigit(line[0]) != 0) {  // I start, or the other has guessed.
            if (line != "S") {
                const Clue clue = score(secret, line);
                std::cout << clue.h << "H " << clue.m << "M\n";
            }
            if (won) continue;
            guess = choose_guess(candidates);
            std::cout << guess + '\n';
        }
    }
}

int main() {
    std::cout << std::unitbuf;  // Flushes whatever is printed.
    if (length > 6 || digits[0] > '9') {
        std::cerr << "This starter lists every code, so it needs a smaller board: up to 6 digits.\n";
        return 1;
    }
    std::vector<Code> codes;
    add_codes("", codes);
    std::cout << "protocol 1 persistent\n";  // One process plays many games.
    play_game(codes, setting("ARBITRO_SEED", "1"));
    while (true) play_game(codes, hear().substr(5));  // "game SEED"
}
