#pragma once

#include "base/context.hpp"
#include "referee/cli/command.hpp"

namespace arbitro {

/// What the main() of a program does around its work: prepares the process, and turns whatever `work` throws into a
/// message and an exit status.
int process_main(const std::function<int(const Context&)>& work);

/// `words` start with the command's name.
int parse_and_run(const Command& command, const std::vector<std::string>& words, const Context& context);

/// All of a companion's main(). It is given the words that arbitro was, and has a function for each of its commands.
int companion_main(int argc, char** argv, const std::vector<std::pair<Command, decltype(Command::run)>>& commands);

}  // namespace arbitro
