#include "brackets/match_id.hpp"

#include <charconv>

namespace arbitro {

std::string MatchId::text() const {
    return std::to_string(phase) + '.' + std::to_string(match);
}

std::optional<MatchId> MatchId::parse(std::string_view text) {
    MatchId id;
    const char* end = text.data() + text.size();
    const char* dot = std::from_chars(text.data(), end, id.phase).ptr;
    if (dot != end) std::from_chars(dot + 1, end, id.match);
    if (id.phase < 1 || id.match < 1 || id.text() != text) return std::nullopt;
    return id;
}

}  // namespace arbitro
