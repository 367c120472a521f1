#pragma once

// The JSON shapes that the store and the published files share. The readers throw nlohmann's exceptions or InputError.

#include <optional>

#include "base/json.hpp"
#include "brackets/match/match.hpp"
#include "brackets/setup.hpp"

namespace arbitro {

/// The two are one object.
Json json_of(const Rules& rules, const FormatOptions& options);
/// With any list of secrets, which rules_from() reads too.
Json private_json_of(const Rules& rules, const FormatOptions& options);
/// That list, a code a line.
std::string secrets_text(const Rules& rules);
Json json_of(const std::optional<Fault>& fault);
/// The part of a tally that only an exam has.
Json exam_figures(const Tally& tally);
Tally exam_figures_from(const Json& json);

Json json_of(const MatchResult& result);
Json json_of(const Ruling& ruling);
Json json_of(const Setup& setup);

Rules rules_from(const Json& json, int version);
FormatOptions format_options_from(const Json& json);
std::optional<Fault> fault_from(const Json& json);
/// What Tally::forfeited is in a result of store format 1.
inline constexpr std::int64_t forfeits_uncounted = -1;
MatchResult result_from(const Json& json);
Ruling ruling_from(const Json& json);
Setup setup_from(const Json& json);

/// What was measured for a marking's scale is stored at the end of a list, from some index on.
Json with_anchors(Json list, const Marking& marking);
void read_anchors(const Json& list, std::size_t index, Marking& marking);

}  // namespace arbitro
