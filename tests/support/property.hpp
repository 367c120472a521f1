#pragma once

// Seeded properties: REQUIRE(rc::check([] { … *between(2, 65) … RC_ASSERT(…); })).

#include <rapidcheck.h>

#include "tests/support/testing.hpp"

/// Both ends included, and evenly from the first case on.
inline rc::Gen<int> between(int least, int most) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}
