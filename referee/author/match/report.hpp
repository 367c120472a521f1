#pragma once

#include <string>

#include "referee/author/match/head_to_head.hpp"

namespace arbitro::head_to_head {

/// The score in a few words, for a progress bar.
std::string live_line(const Result& result);
std::string report_text(const Result& result);
/// As results/schema/match.schema.json describes it.
std::string report_json(const Result& result);

}  // namespace arbitro::head_to_head
