#include "protocol/code.hpp"

namespace arbitro {

std::optional<Code> Code::parse(std::string_view text) {
    if (text.empty() || text.size() > max_length) return std::nullopt;
    Code code;
    for (const char c : text) {
        if (c < '0' || c > '9') return std::nullopt;
        code.push_back(c - '0');
    }
    return code;
}

std::string Clue::text() const {
    if (heridos > 9 || muertos > 9) return std::to_string(heridos) + "H " + std::to_string(muertos) + "M";
    return {static_cast<char>('0' + heridos), 'H', ' ', static_cast<char>('0' + muertos), 'M'};
}

Clue score(const Code& secret, const Code& guess) {
    std::array<std::uint8_t, 10> unmatched{};
    for (int place = 0; place < secret.length(); ++place) ++unmatched[secret[place]];
    int common = 0;
    int muertos = 0;
    for (int place = 0; place < guess.length(); ++place) {
        const int found = unmatched[guess[place]] > 0 ? 1 : 0;
        unmatched[guess[place]] -= found;
        common += found;
        muertos += secret[place] == guess[place] ? 1 : 0;
    }
    return {.heridos = common - muertos, .muertos = muertos};
}

}  // namespace arbitro
