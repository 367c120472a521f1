#pragma once

#include "base/json.hpp"
#include "referee/tools/check/checklist.hpp"
#include "referee/tools/marks/diagnosis.hpp"

namespace arbitro::arena {

/// Why a bot failed, for its author.
struct Setback {
    std::string_view step;
    std::optional<FaultKind> kind;  ///< None if it broke no rule of a game.
    marks::Diagnosis diagnosis;
    std::string detail;
    std::optional<int> game;
    std::string dialogue;
    std::string log;
};

Setback setback_in(const Check& failed);
/// With the middle of a long dialogue or log left out.
Json json_of(const Setback& setback);

/// The first and the last of a long text.
std::string excerpt_of(std::string_view text, std::size_t each_end);

}  // namespace arbitro::arena
