#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "brackets/setup.hpp"
#include "referee/seats/program.hpp"

namespace arbitro {

/// An entrant with all that the referee needs to play it.
struct Entry {
    Entrant entrant;
    Program program;
    /// The files and folders whose contents must not change during a tournament.
    std::vector<Path> sources;
    /// Where it was listed, for messages: "spring.toml:14", "--bot".
    std::string origin;
};

inline constexpr std::size_t max_entrants = 100'000;
inline constexpr std::size_t max_name_bytes = 200;

/// A name as it is kept: trimmed, with its accents composed. Throws InputError if it cannot be one.
std::string checked_name(std::string_view name);

/// Everything but the entrant, for the store.
std::string program_to_json(const Program& program);
Program program_from_json(std::string_view text);

}  // namespace arbitro
