#pragma once

#include <functional>
#include <string_view>

#include "brackets/bracket.hpp"
#include "results/warnings.hpp"

namespace arbitro {

inline constexpr int schema_version = 1;

/// The text of standings.json, handed to `write` piece by piece, since a large tournament's is too big to build as a
/// tree. Each entrant and each match has a line of its own.
void print_standings_json(const Bracket& bracket, bool started, const std::function<void(std::string_view)>& write,
                          std::span<const Warning> warnings = {});
std::string standings_json(const Bracket& bracket, bool started, std::span<const Warning> warnings);

}  // namespace arbitro
