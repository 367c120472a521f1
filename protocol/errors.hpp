#pragma once

#include <stdexcept>

namespace arbitro {

// A bot's fault is never an exception: it is a Fault in a game's record. These are for everyone else.

/// The command line or a file is wrong: exit status 2.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The referee or its machine failed, and nobody is blamed: exit status 3.
struct MachineError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace arbitro
