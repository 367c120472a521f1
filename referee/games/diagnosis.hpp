#pragma once

#include "base/language.hpp"
#include "brackets/match/record.hpp"

namespace arbitro {

/// What went wrong and what usually cures it, said to a bot's author.
struct Diagnosis {
    std::string_view name;
    Phrase cause;
    Phrase cure;
};

/// `started` is whether the program had shown its secret.
const Diagnosis& diagnosis_of(FaultKind kind, bool started);
/// In terms of a function, if the fault is told so.
const Diagnosis& diagnosis_of(const Fault& fault, bool started);
/// Besides those of faults there are "unsolved", "repetition" and "machine". Throws std::out_of_range.
const Diagnosis& diagnosis_named(std::string_view name);

}  // namespace arbitro
