#include "bots/solver/word.hpp"

#include <bit>

namespace arbitro::solver {

Word Word::of(const Code& code) {
    Word word;
    for (int place = 0; place < code.length(); ++place) word = word.then(code[place]);
    return word;
}

Code Word::code() const {
    Code result;
    for (std::uint64_t left = places; left != 0;) {
        const int bit = 63 - std::countl_zero(left);
        result.push_back(bit % 10);
        left ^= std::uint64_t{1} << bit;
    }
    return result;
}

}  // namespace arbitro::solver
