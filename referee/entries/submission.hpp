#pragma once

// An entry that is copied before it plays: a folder with a bot.toml, or a lone file.

#include <string>
#include <vector>

#include "referee/seats/program.hpp"

namespace arbitro {

struct Recipe {
    std::vector<std::string> build;  ///< Empty if there is nothing to build.
    std::vector<std::string> command;
    bool terminal = false;
};

/// Every path but `source` is relative to the copy, and stays inside it.
struct Submission {
    Path source;
    /// What a lone file is called in the copy, where no tool can trip over its name. Empty for a folder.
    std::string file_name;
    Recipe recipe;
    Path directory = ".";
    Tape tape;  ///< All but `tape` itself, which the command names.
};

}  // namespace arbitro
