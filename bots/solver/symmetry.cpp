#include "bots/solver/symmetry.hpp"

#include <algorithm>
#include <bit>

namespace arbitro::solver {
namespace {

/// Whether the code takes these interchangeable digits lowest first.
bool takes_in_order(const Code& code, unsigned digits) {
    for (int place = 0; place < code.length(); ++place) {
        const unsigned bit = 1U << code[place];
        if ((digits & bit) != 0 && (digits & (bit - 1)) != 0) return false;
        digits &= ~bit;
    }
    return true;
}

bool has_lower_image(const Code& code, const Relabelling& relabelling, unsigned unused) {
    auto name = relabelling.name;
    unsigned unnamed = unused;
    for (int place = 0; place < code.length(); ++place) {
        const int digit = code[relabelling.source[place]];
        if ((unnamed >> digit & 1U) != 0) {
            unnamed ^= 1U << digit;
            name[digit] = static_cast<std::int8_t>(std::countr_zero(unused));
            unused &= unused - 1;
        }
        if (name[digit] != code[place]) return name[digit] < code[place];
    }
    return false;
}

/// Names the unused digits of the code so that the relabelling leaves it as it is, if that can be done.
bool extend_to_fix(Relabelling& relabelling, const Code& code, unsigned unused) {
    unsigned unnamed = unused;
    for (int place = 0; place < code.length(); ++place) {
        const int digit = code[relabelling.source[place]];
        if ((unnamed >> digit & 1U) != 0) {
            if ((unused >> code[place] & 1U) == 0) return false;
            unnamed ^= 1U << digit;
            unused ^= 1U << code[place];
            relabelling.name[digit] = static_cast<std::int8_t>(code[place]);
        }
        if (relabelling.name[digit] != code[place]) return false;
    }
    return true;
}

unsigned digits_of(const Variant& variant) {
    return ((1U << variant.digits().size()) - 1) << variant.lowest();
}

/// Whether the code has only the lowest of these digits: a quick test that takes_in_order() must pass.
bool has_only_lowest(Word word, unsigned digits) {
    const auto had = static_cast<unsigned>(word.digits) & digits;
    return (digits & ((1U << std::bit_width(had)) - 1)) == had;
}

/// Runs of ever higher digits, none longer than the one before.
void append_openings(const Variant& variant, Word prefix, int digit, int longest, std::vector<Word>& openings) {
    const int places_left = variant.length() - std::popcount(prefix.places);
    if (places_left == 0) openings.push_back(prefix);
    if (digit >= variant.lowest() + variant.symbols()) return;
    for (int run = 1; run <= std::min(longest, places_left); ++run) {
        prefix = prefix.then(digit);
        append_openings(variant, prefix, digit + 1, run, openings);
    }
}

constexpr unsigned first_copies = (1U << 10U) - 1;

}  // namespace

Relabelling Relabelling::draw(const Variant& variant, Random& random) {
    Relabelling relabelling;
    auto places = std::span(relabelling.source).first(variant.length());
    auto digits = std::span(relabelling.name).subspan(variant.lowest(), variant.digits().size());
    random.shuffle(places);
    random.shuffle(digits);
    return relabelling;
}

Code Relabelling::operator()(const Code& code) const {
    Code image;
    for (int place = 0; place < code.length(); ++place) image.push_back(name[code[source[place]]]);
    return image;
}

Symmetry::Symmetry(const Variant& variant, History history) : every_digit_(digits_of(variant)), unused_(every_digit_) {
    Relabelling next;
    while (std::next_permutation(next.source.begin(), next.source.begin() + variant.length())) {
        relabellings_.push_back(next);
    }
    for (const Turn& turn : history) *this = after(Word::of(turn.guess));
}

Symmetry Symmetry::after(Word guess) const {
    Symmetry next = *this;
    next.unused_ &= ~(guess.digits & first_copies);
    if (relabellings_.empty()) return next;
    const Code code = guess.code();
    next.relabellings_.clear();
    for (Relabelling relabelling : relabellings_) {
        if (extend_to_fix(relabelling, code, unused_)) next.relabellings_.push_back(relabelling);
    }
    return next;
}

Symmetry Symmetry::among(Words secrets) const {
    Symmetry next = *this;
    next.absent_ = every_digit_;
    for (const Word& secret : secrets) next.absent_ &= ~(secret.digits & first_copies);
    return next;
}

bool Symmetry::is_lowest(Word guess) const {
    if (relabellings_.empty() && (unused_ & (unused_ - 1)) == 0 && (absent_ & (absent_ - 1)) == 0) return true;
    if (!has_only_lowest(guess, unused_) || !has_only_lowest(guess, absent_)) return false;
    const Code code = guess.code();
    return takes_in_order(code, unused_) && takes_in_order(code, absent_) &&
           std::ranges::none_of(relabellings_, [&](const Relabelling& relabelling) {
               return has_lower_image(code, relabelling, unused_);
           });
}

std::vector<Word> Symmetry::lowest_of(Words guesses) const {
    std::vector<Word> lowest;
    for (const Word& guess : guesses) {
        if (is_lowest(guess)) lowest.push_back(guess);
    }
    return lowest;
}

std::vector<Word> distinct_openings(const Variant& variant) {
    std::vector<Word> openings;
    append_openings(variant, {}, variant.lowest(), variant.repeats() ? variant.length() : 1, openings);
    std::sort(openings.begin(), openings.end());
    return openings;
}

}  // namespace arbitro::solver
