#include "results/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace arbitro {
namespace {

void sort_by_first_name(std::vector<Warning>& warnings, const Setup& setup) {
    std::ranges::stable_sort(warnings, {}, [&](const Warning& warning) -> const std::string& {
        return setup.entrants[warning.entrants[0]].name;
    });
}

}  // namespace

std::vector<Warning> identical_files(const Setup& setup) {
    std::map<std::string_view, std::vector<EntrantId>> owners;
    for (EntrantId id = 0; id < std::ssize(setup.entrants); ++id) {
        if (!setup.entrants[id].fingerprint.empty()) owners[setup.entrants[id].fingerprint].push_back(id);
    }
    std::vector<Warning> warnings;
    for (auto& [fingerprint, ids] : owners) {
        if (ids.size() < 2) continue;
        std::ranges::sort(ids, {}, [&](EntrantId id) -> const std::string& { return setup.entrants[id].name; });
        warnings.push_back({"identical_files", std::move(ids), "their files are identical"});
    }
    sort_by_first_name(warnings, setup);
    return warnings;
}

// Exact: chance[d] is that of d different codes so far, and the next draw is one of those with a chance of d / codes.
RepeatTest::RepeatTest(int codes) : fewest_plausible_{0} {
    std::vector<double> chance(max_sample + 1);
    chance[0] = 1;
    for (int drawn = 1; drawn <= max_sample; ++drawn) {
        for (int d = std::min(drawn, codes); d > 0; --d) {
            chance[d] = (chance[d] * d + chance[d - 1] * (codes - d + 1)) / codes;
        }
        chance[0] = 0;
        int fewest = 0;
        for (double tail = 0; tail <= false_alarm_rate;) tail += chance[++fewest];
        fewest_plausible_.push_back(fewest);
    }
}

void RepeatWatch::Sample::add(const std::optional<Code>& code) {
    if (full() || !code) return;
    ++drawn;
    const auto place = std::ranges::lower_bound(different, *code);
    if (place == different.end() || *place != *code) different.insert(place, *code);
}

RepeatWatch::RepeatWatch(const Setup& setup)
    : setup_(&setup), test_(setup.rules.variant.size()), habits_(setup.entrants.size()) {}

bool RepeatWatch::wants(const Pairing& pairing) const {
    if (pairing.walkover || pairing.involves(nobody)) return false;
    return std::ranges::any_of(pairing.players, [this](EntrantId player) {
        return !habits_[player].secrets.full() || !habits_[player].openings.full();
    });
}

void RepeatWatch::add(const Pairing& pairing, const GameRecord& game) {
    const auto habits = [&](Side side) -> Habits& { return habits_[pairing.players[game.slot.player(side) != 0]]; };
    for (const Side side : both_sides) habits(side).secrets.add(game.secrets[side]);
    if (!game.moves[starter].empty()) habits(starter).openings.add(game.moves[starter][0].guess);
}

std::vector<Warning> RepeatWatch::warnings() const {
    std::vector<Warning> warnings;
    for (EntrantId id = 0; id < std::ssize(habits_); ++id) {
        const auto check = [&](const Sample& sample, std::string_view kind, std::string_view codes) {
            const auto different = static_cast<int>(sample.different.size());
            if (!test_.beyond_chance(sample.drawn, different)) return;
            const std::string finding =
                different == 1 ? "were all the same" : fmt::format("held only {} different codes", different);
            warnings.push_back({kind,
                                {id},
                                fmt::format("its first {} {} {}, which chance does at most once in a million",
                                            sample.drawn, codes, finding)});
        };
        check(habits_[id].secrets, "repeated_secrets", "secrets");
        check(habits_[id].openings, "repeated_openings", "opening guesses");
    }
    sort_by_first_name(warnings, *setup_);
    return warnings;
}

}  // namespace arbitro
