#include "protocol/code.hpp"

namespace arbitro {

std::optional<Code> Code::parse(std::string_view text) {
    if (text.empty() || text.size() > max_length) return std::nullopt;
    Code code;
    const bool letters = text[0] > '9' && text.size() >= 3;  // The answers S and N are no codes.
    for (char c : text) {
        if (c >= 'a') c = static_cast<char>(c - 'a' + 'A');
        if (letters ? c < 'A' || c > 'Z' : c < '0' || c > '9') return std::nullopt;
        code.append(c);
    }
    return code;
}

std::string Clue::text() const {
    if (heridos > 9 || muertos > 9) return std::to_string(heridos) + "H " + std::to_string(muertos) + "M";
    return {static_cast<char>('0' + heridos), 'H', ' ', static_cast<char>('0' + muertos), 'M'};
}

Clue score(const Code& secret, const Code& guess) {
    // The low five bits tell digits apart, and letters too.
    const std::string_view hidden = secret.view();
    const std::string_view asked = guess.view();
    std::array<std::uint8_t, 32> unmatched{};
    for (const char symbol : hidden) ++unmatched[symbol & 31];
    int common = 0;
    int muertos = 0;
    for (std::size_t place = 0; place < asked.size(); ++place) {
        std::uint8_t& left = unmatched[asked[place] & 31];
        const int found = left > 0 ? 1 : 0;
        left -= found;
        common += found;
        muertos += place < hidden.size() && hidden[place] == asked[place] ? 1 : 0;
    }
    return {.heridos = common - muertos, .muertos = muertos};
}

}  // namespace arbitro
