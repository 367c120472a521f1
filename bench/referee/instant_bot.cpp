// A bot that does not think, for measuring the referee: `bench-instant_bot [persistent]`. All copies share one secret,
// and each guesses it on a move from the fourth to the seventh that its seed picks, so games are as long as real ones.

#include <cstdlib>

#include "bench/referee/lines.hpp"
#include "protocol/code.hpp"

int main(int argc, char** /*argv*/) {
    const arbitro::Code secret = *arbitro::Code::parse("12345");
    int misses_left = 0;
    bool over = false;
    const auto begin = [&](std::string_view seed, std::string& out) {
        misses_left = 3 + (seed.back() + seed[seed.size() / 2]) % 4;
        over = false;
        out += "SECUENCIA GENERADA: 12345\nCOMIENZO YO A JUGAR (S/N): ?\n";
    };
    std::string first = argc > 1 ? "protocol 1 persistent\n" : "";
    const char* seed = std::getenv("ARBITRO_SEED");
    if (argc == 1) begin(seed != nullptr ? seed : "0", first);

    bool starter = false;
    return answer_lines(first, [&](std::string_view line, std::string& out) {
        if (line.starts_with("game")) return begin(line, out);
        over |= line.starts_with("over") || line.ends_with("5M");
        if (line == "S" || line == "N") starter = line == "S";
        const auto guess = arbitro::Code::parse(line);
        if (over || (guess == secret && starter)) return;
        if (guess) (out += score(secret, *guess).text()) += '\n';
        if (guess || line == "S") out += misses_left-- > 0 ? "35791\n" : "12345\n";
    });
}
