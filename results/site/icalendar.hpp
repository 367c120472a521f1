#pragma once

// calendar.ics, after RFC 5545.

#include <string>
#include <string_view>

#include "brackets/bracket.hpp"
#include "results/site/timetable.hpp"

namespace arbitro {

inline constexpr std::string_view calendar_file_name = "calendar.ics";

/// An event for each dated phase that is drawn or listed, and for each drawn match with a time or place of its own.
/// An event of the calendar last written to `folder` stays in it when a ruling undoes its draw, so that readers hear.
std::string icalendar(const Bracket& bracket, const Timetable& timetable, const Path& folder);

/// A property with a text value: escaped, folded at 75 bytes between characters, and ended.
std::string icalendar_line(std::string_view name, std::string_view text);

}  // namespace arbitro
