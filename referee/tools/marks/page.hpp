#pragma once

#include "base/language.hpp"
#include "referee/tools/marks/mark_list.hpp"
#include "referee/tools/marks/review.hpp"

namespace arbitro::marks {

/// One student's feedback as HTML that needs no other file, and names nobody else.
std::string feedback_page(const Mark& mark, const GamesReview& review, const Scale& scale, const std::string& exam,
                          const Language& language);

}  // namespace arbitro::marks
