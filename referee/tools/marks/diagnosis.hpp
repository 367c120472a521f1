#pragma once

#include "base/language.hpp"
#include "protocol/record.hpp"

namespace arbitro::marks {

/// What a fault means and what usually cures it, said to the student.
struct Diagnosis {
    Phrase cause;
    Phrase cure;
};

/// `started` is whether the program had shown its secret.
Diagnosis diagnosis_of(const Fault& fault, bool started);

}  // namespace arbitro::marks
