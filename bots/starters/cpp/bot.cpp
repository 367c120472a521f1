// A Mastermind bot for arbitro. Change choose_guess; the rest holds the dialogue with the referee.
// Standard output is for the referee alone. Debug with std::cerr.

#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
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
std::mt19937_64 generator(std::stoull(setting("ARBITRO_SEED", "1")));  // Too large for an int.

// Your strategy. `candidates` are the codes that fit every clue so far.
// Any valid code may be guessed. The first guess of a game must be random.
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

// The referee's next line. The end of input is the end of the game.
std::string hear() {
    std::string line;
    if (!std::getline(std::cin, line)) std::exit(0);
    return line;
}

int main() {
    std::cout << std::unitbuf;  // Flushes whatever is printed.
    std::vector<Code> candidates;
    add_codes("", candidates);
    const Code secret = candidates[generator() % candidates.size()];
    std::cout << "SECUENCIA GENERADA: " + secret + "\nCOMIENZO YO A JUGAR (S/N): ?\n";
    for (bool my_turn = hear() == "S";; my_turn = !my_turn) {
        if (my_turn) {
            const Code guess = choose_guess(candidates);
            std::cout << guess + '\n';
            const std::string line = hear();  // Always in the shape "1H 2M".
            const Clue clue{line[0] - '0', line[3] - '0'};
            std::erase_if(candidates, [&](const Code& code) { return score(code, guess) != clue; });
        } else {
            const Clue clue = score(secret, hear());
            std::cout << clue.h << "H " << clue.m << "M\n";
        }
    }
}
