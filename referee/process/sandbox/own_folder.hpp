#pragma once

#include "referee/process/keeper/brief.hpp"
#include "referee/process/sandbox/sight.hpp"

namespace arbitro {

/// How to lay out a copy of a program's entry in its scratch folders, so that it may write beside its files. What is
/// large, or only granted, is a link to the original. None for a program that needs no such copy.
std::vector<keeper::Step> own_folder_steps(const Invocation& program, const Sight& sight, const HiddenPaths& hidden);

}  // namespace arbitro
