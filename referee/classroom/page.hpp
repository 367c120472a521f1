#pragma once

#include "base/language.hpp"
#include "referee/classroom/mark_list.hpp"
#include "referee/games/review.hpp"

namespace arbitro::classroom {

/// One student's feedback as HTML that needs no other file, and names nobody else.
std::string feedback_page(const Mark& mark, const GamesReview& review, const MarkList& list, const Language& language);

}  // namespace arbitro::classroom
