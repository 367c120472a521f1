#pragma once

#include <set>

#include "brackets/setup.hpp"
#include "protocol/random.hpp"

namespace arbitro {

/// Makes up names, such as "Amber Heron 27". They owe nothing to the seed, which is published in the end.
class Pseudonyms {
public:
    explicit Pseudonyms(const Setup& setup);

    /// Gives an entrant a name that no other has, keeps its own as `real_name`, and drops its author. Nothing happens
    /// unless the setup asks for pseudonyms, or to an entrant that has one.
    void rename(Entrant& entrant);
    /// For hiding the order of a list, too.
    Random& random() { return random_; }

private:
    bool wanted_;
    Random random_;
    std::set<std::string> taken_;
};

}  // namespace arbitro
