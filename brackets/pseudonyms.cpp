#include "brackets/pseudonyms.hpp"

#include <array>
#include <utility>

#include "brackets/seeds.hpp"

namespace arbitro {

Pseudonyms::Pseudonyms(const Setup& setup) : wanted_(setup.pseudonyms), random_(Seeds(random_seed()).hash("names")) {
    for (const Entrant& entrant : setup.entrants) taken_.insert(entrant.name);
}

void Pseudonyms::rename(Entrant& entrant) {
    constexpr std::array colours{"Amber", "Azure", "Bronze", "Cobalt", "Copper", "Coral", "Golden", "Indigo",
                                 "Ivory", "Jade",  "Lilac",  "Ochre",  "Olive",  "Ruby",  "Silver", "Teal"};
    constexpr std::array animals{"Badger", "Bison",  "Crane", "Falcon", "Gecko",  "Heron", "Ibex",  "Lemur",
                                 "Lynx",   "Marten", "Otter", "Panda",  "Puffin", "Raven", "Tapir", "Wren"};
    if (!wanted_ || entrant.real_name) return;
    const auto any = [&](const auto& words) { return std::string(words[random_.below(std::ssize(words))]) + ' '; };
    std::string name;
    do {
        name = any(colours) + any(animals) +
               std::to_string(10 + random_.below(90 + static_cast<int>(taken_.size() / 100)));
    } while (!taken_.insert(name).second);
    entrant.real_name = std::exchange(entrant.name, name);
    entrant.author.reset();
}

}  // namespace arbitro
