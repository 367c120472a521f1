#include "referee/author/check/variety.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "results/warnings.hpp"

namespace arbitro {
namespace {

using DrawnCode = Code Draw::*;

std::size_t count_different(const std::vector<Code>& codes) {
    return std::set(codes.begin(), codes.end()).size();
}

std::vector<Code> codes_in(const std::vector<Draw>& draws, DrawnCode which, std::vector<Code> codes = {}) {
    for (const Draw& draw : draws) codes.push_back(draw.*which);
    return codes;
}

class VarietyJudge {
public:
    VarietyJudge(CheckGames& games, const Variant& variant)
        : games_(games), variant_(variant), repeats_(variant.size()) {}

    // Processes that start together share a second on the clock, however slow each is to start.
    Variety run() {
        const std::vector<std::uint64_t> seeds = four_seeds();
        draws_ = draw(seeds);
        for (const Draw& more : draw(four_seeds())) draws_.push_back(more);
        result_.secrets = judge("secret", &Draw::secret, games_.secrets());
        result_.openings = judge("opening guess", &Draw::opening, games_.openings());
        if (result_.secrets.ok && result_.openings.ok) describe_seeding(seeds[0]);
        return std::move(result_);
    }

private:
    std::vector<std::uint64_t> four_seeds() {
        return {games_.next_seed(), games_.next_seed(), games_.next_seed(), games_.next_seed()};
    }

    std::vector<Draw> draw(const std::vector<std::uint64_t>& seeds) {
        return result_.failure ? std::vector<Draw>() : games_.draw_together(seeds, result_.failure);
    }

    Variety::Finding judge(std::string_view what, DrawnCode which, const std::vector<Code>& earlier) {
        const std::vector<Code> codes = codes_in(draws_, which, earlier);
        const std::size_t different = count_different(codes);
        if (result_.failure || !repeats_.beyond_chance(static_cast<int>(codes.size()), static_cast<int>(different))) {
            return {true, fmt::format("{} different in {} games", different, codes.size())};
        }
        const Code commonest =
            *std::ranges::max_element(codes, {}, [&](auto c) { return std::ranges::count(codes, c); });
        return {false, fmt::format("its {} was {} in {} of {} games; {}", what, commonest.view(),
                                   std::ranges::count(codes, commonest), codes.size(), cause(which, codes))};
    }

    std::string cause(DrawnCode which, const std::vector<Code>& codes) {
        if (count_different(codes_in(draws_, which)) == draws_.size()) {
            return games_.persistent() ? "it is persistent, and must draw afresh for each game, from that game's seed"
                                       : "it must be random in each game: seed the generator from ARBITRO_SEED";
        }
        if (later_.empty()) {
            std::this_thread::sleep_for(std::chrono::seconds(1));
            later_ = draw({1001, 2002, 3003, 4004});
        }
        const std::vector<Code> later = codes_in(later_, which);
        if (count_different(later) == later.size() && count_different(codes) == 1) {
            result_.seed = {false, "it varies with small seeds only, so " + std::string(seed_advice)};
            return result_.seed.detail;
        }
        const auto is_new = [&](const Code& code) { return std::ranges::count(codes, code) == 0; };
        if (count_different(later) <= 2 && std::ranges::all_of(later, is_new)) {
            return "it changes only as time passes, so it is seeded from the clock, and many games start within one "
                   "second: seed the generator from ARBITRO_SEED";
        }
        return "it must be random in each game: draw it from all the codes, with a generator seeded from ARBITRO_SEED";
    }

    void describe_seeding(std::uint64_t first_seed) {
        const std::vector<Draw> again = draw({first_seed, first_seed ^ std::uint64_t{0x155} << 36U});
        if (again.empty()) return;
        if (again[0] != draws_[0]) {
            result_.seed.detail = "it does not play from ARBITRO_SEED alone, so its games cannot be repeated";
        } else if (again[1] == draws_[0] && variant_.size() > 1000) {
            result_.seed.detail = "it keeps only the low 32 bits of ARBITRO_SEED, as a 32-bit integer would";
        } else {
            result_.seed.detail = "the same seed gives the same secret and opening";
        }
    }

    CheckGames& games_;
    const Variant& variant_;
    RepeatTest repeats_;
    Variety result_;
    std::vector<Draw> draws_;
    std::vector<Draw> later_;  ///< With small seeds, in a later second.
};

}  // namespace

Variety judge_variety(CheckGames& games, const Variant& variant) {
    return VarietyJudge(games, variant).run();
}

}  // namespace arbitro
