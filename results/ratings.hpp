#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "brackets/bracket.hpp"

namespace arbitro {

/// On the Elo scale, where a lead of 400 means odds of ten to one. The mean of the field is 0.
struct Rating {
    double elo = 0;
    double low = 0;  ///< With `high`, a 95% interval.
    double high = 0;
};

/// The games between two players, who are numbered from 0.
struct Encounter {
    std::array<int, 2> players{};
    std::array<std::int64_t, 2> wins{};
    std::int64_t ties = 0;
};

/// A Bradley-Terry fit, a tie counting half. Each player is also given one tie with a player of middling strength,
/// which keeps the rating of one that won or lost everything finite.
std::vector<Rating> fit_ratings(int players, std::span<const Encounter> encounters);

/// The ratings of a format for points, by EntrantId, to one decimal. None for an entrant with no game that counts, or
/// in another format.
std::vector<std::optional<Rating>> ratings_of(const Bracket& bracket, std::span<const Standing> rows);

}  // namespace arbitro
