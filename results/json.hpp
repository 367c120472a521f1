#pragma once

// The JSON shapes that the store and the published files share. The readers throw nlohmann's exceptions or InputError.

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "brackets/setup.hpp"
#include "protocol/match.hpp"

namespace arbitro {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& json);
/// Text as a JSON string, quotes included.
std::string json_string(std::string_view text);
/// Refuses deep nesting, on which copying a value would overflow the stack.
Json parse_json(std::string_view text);

Json json_of(const Rules& rules);
Json json_of(const std::optional<Fault>& fault);
Json json_of(const MatchResult& result);
Json json_of(const Ruling& ruling);
Json json_of(const Setup& setup);

Rules rules_from(const Json& json);
std::optional<Fault> fault_from(const Json& json);
MatchResult result_from(const Json& json);
Ruling ruling_from(const Json& json);
Setup setup_from(const Json& json);

}  // namespace arbitro
