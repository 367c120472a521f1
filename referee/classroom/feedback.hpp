#pragma once

#include <span>

#include "base/context.hpp"
#include "base/language.hpp"
#include "referee/classroom/mark_list.hpp"

namespace arbitro::classroom {

/// Writes NAME.html for each student with a mark, and feedback.zip with them all, named as Moodle takes them.
void write_feedback(const MarkList& list, const Language& language, const Path& folder, const Context& context);

}  // namespace arbitro::classroom
