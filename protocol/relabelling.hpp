#pragma once

#include <numeric>
#include <vector>

#include "protocol/random.hpp"
#include "protocol/variant.hpp"

namespace arbitro {

/// A renaming of a variant's digits and places, drawn evenly from all of them. It keeps codes valid, and the clue
/// between any two, so a bot whose guesses pass through it just seeks another secret.
class Relabelling {
public:
    Relabelling(const Variant& variant, std::uint64_t seed)
        : places_(variant.length()), digits_(variant.digits()), lowest_(variant.lowest()) {
        Random random(seed);
        std::iota(places_.begin(), places_.end(), 0);
        random.shuffle(places_);
        random.shuffle(digits_);
    }

    Code operator()(const Code& code) const {
        Code renamed;
        for (const int place : places_) renamed.append(digits_[code[place] - lowest_]);
        return renamed;
    }

private:
    std::vector<int> places_;
    std::string digits_;
    int lowest_;
};

}  // namespace arbitro
