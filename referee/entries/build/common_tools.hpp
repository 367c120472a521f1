#pragma once

// Any entrant may count on the tools of common_tools(). A machine without one that is needed is the organiser's to
// mend, so that is an InputError.

#include "referee/entries/entry.hpp"

namespace arbitro {

/// For those that a submission's commands start with, and the emulator.
void require_tools(const Entry& entry);
/// For one that a failed build's script or Makefile could not find.
void rule_out_missing_tool(const std::string& output, const Entry& entry);

/// Lets a build that is a script or a Makefile start them, wherever they are installed.
void provide_common_tools(Invocation& build);

}  // namespace arbitro
