#pragma once

#include <string>
#include <vector>

#include "referee/entries/entry.hpp"

namespace arbitro {

/// A tournament as its organiser has described it, before anything is built or stored.
struct Proposal {
    /// Its entrants are filled in from `entries` when the tournament is founded. An empty seed means a random one.
    Setup setup{.name = "Tournament"};
    std::vector<Entry> entries;
    std::string calendar;
    /// What no bot may see, besides the output folder and the other entries.
    std::vector<Path> hidden;
};

inline constexpr std::int64_t max_games_per_pairing = 1'000'000'000;

/// Throws InputError.
Proposal read_tournament_file(const Path& file);

/// Throws InputError if the text cannot be a seed.
std::string checked_seed(const std::string& seed);

}  // namespace arbitro
