#pragma once

#include <string>

#include "referee/duel/duel.hpp"

namespace arbitro::duel {

/// The score in a few words, for a progress bar.
std::string live_line(const Result& result);
std::string report_text(const Result& result);
/// As results/schema/match.schema.json describes it.
std::string report_json(const Result& result);

/// Prints the report, and on standard error what helps next: a faulty bot's last lines and log, and, if the folder is
/// `kept`, how to replay or resume. Returns the exit status.
int conclude(const Result& result, const Path& folder, bool kept, bool as_json);

}  // namespace arbitro::duel
