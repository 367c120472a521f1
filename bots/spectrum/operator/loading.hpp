#pragma once

#include <vector>

#include "bots/spectrum/emulator/spectrum.hpp"

namespace arbitro::zx {

/// Loads a cassette into a Spectrum that has just been switched on, and starts the program. Returns the moment after
/// the last block that it read unasked, before it can have drawn a random number. Whatever went wrong after that
/// moment happens again when the snapshot runs. Throws BadTape, and MachineError for a ROM that is not a Spectrum's.
Spectrum::Snapshot load(Spectrum& spectrum, const Cassette& cassette);

/// The moments from which a program that another emulator saved might start, the likelier first: where it was, and
/// RUN. Throws BadTape if there is none.
std::vector<Spectrum::Snapshot> ways_to_start(Spectrum& spectrum, const Machine::State& saved);

}  // namespace arbitro::zx
