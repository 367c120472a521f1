#include "bots/solver/large/searcher.hpp"

#include <algorithm>
#include <utility>

#include "bots/solver/large/listing.hpp"
#include "bots/solver/large/sampling.hpp"
#include "protocol/errors.hpp"
#include "protocol/relabelling.hpp"

namespace arbitro::solver {
namespace {

// Tuned with bench-large. The work is for one move, at an effort of 1.
constexpr std::int64_t listing_work = 4'000'000;
constexpr std::int64_t sampling_work = 2'000'000;
constexpr std::int64_t climbing_work = 20'000'000;
constexpr std::size_t most_listed = 100'000;
constexpr std::size_t most_weighed = 4000;

}  // namespace

int effort_on(const Variant& variant) {
    return variant.size() < std::int64_t{1} << 30 ? 1 : variant.size() < std::int64_t{1} << 40 ? 2 : 5;
}

Searcher::Searcher(const Variant& variant, bool weighs) : variant_(variant), sample_size_(weighs ? 3000 : 100) {
    if (weighs) climber_.emplace(variant);
}

Code Searcher::opening(Random& random) {
    if (!opening_) {
        Random always(0);
        std::vector<Pegs> codes(Columns::most_codes);
        for (Pegs& code : codes) code = pegs_of(variant_, variant_.draw(always));
        opening_ = code_of(variant_, climber_->best_guess(codes, false, climbing_work, always));
    }
    return arbitro::Relabelling(variant_, random.next())(*opening_);
}

Pegs Searcher::update(const Evidence& evidence, Random& random) {
    if (evidence.history.empty()) {
        codes_.resize(sample_size_);
        for (Pegs& code : codes_) code = pegs_of(variant_, variant_.draw(random));
        are_all_ = false;
        estimate_ = variant_.size();
        return {};
    }
    const auto before = std::ssize(codes_);
    std::erase_if(codes_, [&](const Pegs& code) { return !evidence.admits(code); });
    if (are_all_) return {};
    // A sample of a few says little, and a clue seldom leaves more than a quarter.
    estimate_ = before < 16 ? estimate_ / 4 : estimate_ / (before + 1) * (std::ssize(codes_) + 1);
    if (codes_.empty() || estimate_ <= 16 * sample_size_) {
        if (std::optional<std::vector<Pegs>> all =
                list_fitting(evidence, most_listed, effort_on(variant_) * listing_work)) {
            codes_ = std::move(*all);
            random.shuffle(codes_);
            are_all_ = true;
            return {};
        }
    }
    return enlarge_sample(evidence, codes_, std::min(sample_size_, estimate_ + 1), effort_on(variant_) * sampling_work,
                          random);
}

Code Searcher::choose_guess(const sdk::Position& position, Random& random) {
    const Pegs nearest = update(Evidence(variant_, position.mine), random);
    if (codes_.empty() && are_all_) throw InputError("the clues contradict each other: no code fits them all");
    if (codes_.empty()) return code_of(variant_, nearest);
    if (!climber_ || position.last_chance())
        return code_of(variant_, codes_[random.below(static_cast<int>(codes_.size()))]);
    if (position.mine.empty()) return opening(random);
    const std::span weighed = std::span(codes_).first(std::min(codes_.size(), most_weighed));
    // A board of few codes has few guesses to try.
    const std::int64_t work =
        climbing_work / 10'000 * std::min<std::int64_t>(variant_.size(), effort_on(variant_) > 1 ? 20'000 : 10'000);
    return code_of(variant_, climber_->best_guess(weighed, are_all_ && weighed.size() == codes_.size(), work, random));
}

}  // namespace arbitro::solver
