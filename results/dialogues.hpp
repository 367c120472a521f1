#pragma once

#include <span>
#include <string>
#include <vector>

#include "brackets/match/record.hpp"

namespace arbitro {

/// One side of a game that ended in a fault. Never published.
struct Dialogue {
    GameSlot slot;
    std::string name;
    std::string lines;     ///< Both ways, with times.
    std::string withheld;  ///< Its fault's own detail, if the record has another for the sake of a pseudonym.
};

/// For the store and for other machines. Empty for none.
std::string stored_form(const std::vector<Dialogue>& dialogues);
/// Throws nlohmann's exceptions.
std::vector<Dialogue> dialogues_from(std::string_view stored);

/// For a person, with a heading.
std::string text_of(const Dialogue& dialogue);

}  // namespace arbitro
