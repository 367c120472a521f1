#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/record.hpp"
#include "protocol/rules.hpp"

namespace arbitro {

/// An index into Setup::entrants.
using EntrantId = int;
inline constexpr EntrantId nobody = -1;

/// The public side of an entry.
struct Entrant {
    std::string name;
    std::optional<std::string> author;
    bool exhibition = false;
    std::optional<Fault> build_fault;
    /// A hash of the entry's files, whatever their names. Empty for a house bot or a console. Never published.
    std::string fingerprint;
};

enum class FormatKind { contest, knockout, league, gauntlet };

std::string_view name_of(FormatKind format);
/// Throws InputError.
FormatKind parse_format(std::string_view name);

std::string_view name_of(OnFault on_fault);
/// Throws InputError.
OnFault parse_on_fault(std::string_view name);

/// All that is fixed before play. With the games' results it decides everything else.
struct Setup {
    std::string name;
    FormatKind format = FormatKind::contest;
    std::string seed;
    Rules rules;
    std::vector<std::string> prizes;
    /// In the order listed, on which nothing depends but that a gauntlet is about the first.
    std::vector<Entrant> entrants;
};

}  // namespace arbitro
