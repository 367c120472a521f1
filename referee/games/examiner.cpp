#include "referee/games/examiner.hpp"

#include "brackets/seeds.hpp"

namespace arbitro {

Code near_miss(const Variant& variant, const Code& secret, Random& random) {
    std::string text = secret.text();
    for (int changes = 1 + random.below(2 * variant.length()); changes > 0; --changes) {
        char& place = text[random.below(variant.length())];
        const std::string& pool = random.below(2) == 0 ? text : variant.digits();
        const char digit = pool[random.below(static_cast<int>(pool.size()))];
        if (const std::size_t taken = text.find(digit); taken != std::string::npos && !variant.repeats()) {
            text[taken] = place;
        }
        place = digit;
    }
    return Code::parse(text).value();
}

// Its guesses are drawn from a hash of the seed, and so tell nothing of its secret.
void Examiner::begin_game(std::uint64_t seed) {
    secret_ = held_.value_or(examiners_secret(rules_, seed));
    random_ = Random(Seeds(std::to_string(seed)).hash("guesses"));
}

Answer<std::optional<Code>> Examiner::guess(bool /*last_chance*/) {
    if (miss_) return miss_(avoided_);
    while (true) {
        const Code guess =
            random_.below(2) == 0 ? near_miss(rules_.variant, avoided_, random_) : rules_.variant.draw(random_);
        if (guess != avoided_) return guess;
    }
}

}  // namespace arbitro
