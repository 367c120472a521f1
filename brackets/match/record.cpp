#include "brackets/match/record.hpp"

#include <algorithm>
#include <utility>

namespace arbitro {
namespace {

constexpr std::array<std::string_view, 8> fault_names{"crash",      "timeout",  "illegal_secret", "illegal_guess",
                                                      "wrong_clue", "protocol", "resource",       "build"};

}  // namespace

std::string_view name_of(FaultKind kind) {
    return fault_names[static_cast<std::size_t>(kind)];
}

std::optional<FaultKind> fault_kind_named(std::string_view name) {
    for (std::size_t i = 0; i < fault_names.size(); ++i) {
        if (fault_names[i] == name) return static_cast<FaultKind>(i);
    }
    return std::nullopt;
}

std::string Fault::withhold() {
    if (impersonal) return "";
    return std::exchange(detail, kind == FaultKind::build ? "it does not build; the details are private"
                                                          : "the details quote the program, and are private");
}

int GameRecord::guesses_counted(Side side, int limit) const {
    return found_code(side) ? std::min(static_cast<int>(moves[side].size()), limit) : limit;
}

bool GameRecord::found_code(Side side) const {
    return !moves[side].empty() && moves[side].back().guess == secrets[other(side)];
}

std::optional<Side> GameRecord::winner(OnFault on_fault) const {
    if (outcome == Outcome::starter_wins) return starter;
    if (outcome == Outcome::second_wins) return second;
    if (on_fault == OnFault::disqualify || faults[starter].has_value() == faults[second].has_value()) {
        return std::nullopt;
    }
    return faults[starter] ? second : starter;
}

}  // namespace arbitro
