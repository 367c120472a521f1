#pragma once

#include "referee/author/check/checklist.hpp"

namespace arbitro {

/// Every check, then the evidence for the failures.
std::string checklist_text(const Checklist& list, bool colour);
std::string checklist_json(const Checklist& list);
/// A row for each check.
std::string checklist_csv(const Checklist& list);

/// A row for each entrant, with its first failure.
std::string class_text(const std::vector<Checklist>& lists, bool colour);
std::string class_json(const std::vector<Checklist>& lists);
std::string class_csv(const std::vector<Checklist>& lists);

}  // namespace arbitro
