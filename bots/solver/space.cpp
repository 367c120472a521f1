#include "bots/solver/space.hpp"

#include <stdexcept>

#include "protocol/errors.hpp"

namespace arbitro::solver {
namespace {

void append_words(const Variant& variant, Word prefix, int places_left, std::vector<Word>& words) {
    for (int digit = variant.lowest(); digit < variant.lowest() + variant.symbols(); ++digit) {
        if (!variant.repeats() && (prefix.digits >> digit & 1U) != 0) continue;
        if (places_left == 1) {
            words.push_back(prefix.then(digit));
        } else {
            append_words(variant, prefix.then(digit), places_left - 1, words);
        }
    }
}

std::vector<Word> all_words(const Variant& variant) {
    variant.require_small("this command");
    std::vector<Word> words;
    words.reserve(variant.size());
    append_words(variant, {}, variant.length(), words);
    return words;
}

}  // namespace

Space::Space(const Variant& variant) : variant_(variant), codes_(all_words(variant)) {}

Fitting::Fitting(const Space& space, History history) : space_(&space), size_(space.size()) {
    kept_.reserve(space.codes().blocks().size());
    for (const Block& block : space.codes().blocks()) kept_.push_back(block.in_use);
    for (const Turn& turn : history) add(turn);
}

void Fitting::add(const Turn& turn) {
    const CodeTable& codes = space_->codes();
    if (turn.guess.length() != codes.length()) throw InputError(turn.guess.text() + " is not a code of this game");
    const auto [heridos, muertos] = turn.clue;
    if (heridos < 0 || muertos < 0 || heridos > codes.length() - muertos) {
        kept_.assign(kept_.size(), Row{});
        size_ = 0;
        return;
    }
    size_ = kernels().keep_fitting[codes.length()](codes.blocks(), Word::of(turn.guess), turn.clue, kept_.data());
}

const Fitting& Fitting::or_throw() const {
    if (empty()) throw InputError("the clues contradict each other: no code fits them all");
    return *this;
}

Code Fitting::operator[](int index) const {
    int first = 0;
    for (const Row& row : kept_) {
        for (std::uint64_t bits : row.words) {
            const int count = bits == 0 ? 0 : std::popcount(bits);
            if (index < count) {
                for (; index > 0; --index) bits &= bits - 1;
                return space_->variant().spelled(space_->codes()[first + std::countr_zero(bits)].code());
            }
            index -= count;
            first += 64;
        }
    }
    throw std::out_of_range("fewer codes than that fit the clues");
}

std::vector<Word> Fitting::words() const {
    std::vector<Word> words;
    words.reserve(size_);
    int first = 0;
    for (const Row& row : kept_) {
        for (std::uint64_t bits : row.words) {
            for (; bits != 0; bits &= bits - 1) words.push_back(space_->codes()[first + std::countr_zero(bits)]);
            first += 64;
        }
    }
    return words;
}

}  // namespace arbitro::solver
