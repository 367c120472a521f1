// A UCI chess engine that does not think, for measuring a chess referee. Two copies play one scripted game: pawn moves
// with the knights going out and back between them, and then the knights alone until it is drawn by repetition.

#include <cstdlib>
#include <vector>

#include "bench/referee/lines.hpp"

int main() {
    const std::vector<std::string> knights{"g1f3", "g8f6", "f3g1", "f6g8"};
    std::vector<std::string> script;
    for (const char step : {'\0', '\1'}) {
        for (const char file : std::string("abcdegh")) {
            script.push_back({file, static_cast<char>('2' + step), file, static_cast<char>('3' + step)});
            script.push_back({file, static_cast<char>('7' - step), file, static_cast<char>('6' - step)});
            script.insert(script.end(), knights.begin(), knights.end());
        }
    }
    for (int again = 0; again < 2; ++again) script.insert(script.end(), knights.begin(), knights.end());

    int ply = -1;
    return answer_lines("", [&](std::string_view line, std::string& out) {
        if (line == "uci") out += "id name instant\nuciok\n";
        if (line == "isready") out += "readyok\n";
        if (line == "ucinewgame") ply = -1;
        if (line == "quit") std::exit(0);
        if (line.starts_with("position")) {
            const bool black =
                line.find("moves") != std::string_view::npos || line.find(" b ") != std::string_view::npos;
            ply = ply >= 0 ? ply + 2 : black ? 1 : 0;
        }
        if (line.starts_with("go")) out += "bestmove " + script.at(ply) + '\n';
    });
}
