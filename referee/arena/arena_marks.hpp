#pragma once

#include "referee/arena/arena.hpp"
#include "referee/classroom/mark_list.hpp"

namespace arbitro::arena {

/// With a row for every member: from the closing exam, which it opens as `ledger`, or else from the ladder.
classroom::MarkList marks_of(const Path& folder, std::optional<Ledger>& ledger, const Grading& grading,
                             const Context& context);
/// The same, without waiting for a closing exam.
classroom::MarkList marks_as_they_stand(Arena& arena, std::optional<Ledger>& ledger, const Grading& grading,
                                        const Context& context);

}  // namespace arbitro::arena
