#include "results/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "protocol/random.hpp"

namespace arbitro {
namespace {

void sort_by_first_name(std::vector<Warning>& warnings, const Setup& setup) {
    std::ranges::stable_sort(warnings, {}, [&](const Warning& warning) -> const std::string& {
        return setup.entrants[warning.entrants[0]].name;
    });
}

/// Nine in ten of the games that both have played, as a copy would even if it sometimes ran out of time.
bool nearly_all_agree(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b) {
    const std::size_t games = std::min(a.size(), b.size());
    std::size_t same = 0;
    for (std::size_t i = 0; i < games; ++i) same += a[i] != 0 && a[i] == b[i] ? 1 : 0;
    return same > 0 && 10 * same >= 9 * games;
}

}  // namespace

std::uint64_t game_mark(const GameRecord& game, Side side) {
    std::uint64_t mark = 0;
    for (const Move& move : game.moves[side]) {
        for (const char digit : move.as_made().view()) mark = Random(mark + digit).next();
    }
    return mark;
}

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
RepeatTest::RepeatTest(std::int64_t all_codes) : fewest_plausible_{0} {
    const auto codes = static_cast<int>(std::min<std::int64_t>(all_codes, INT32_MAX));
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
        if (!setup_->rules.wants_variety())
            return setup_->rules.is_exam() && player != setup_->examiner() &&
                   habits_[player].marks.size() < games_compared;
        return player != setup_->examiner() && (!habits_[player].secrets.full() || !habits_[player].openings.full());
    });
}

void RepeatWatch::add(const Pairing& pairing, const GameRecord& game) {
    const auto habits = [&](Side side) -> Habits& { return habits_[pairing.players[game.slot.player(side) != 0]]; };
    for (const Side side : both_sides) habits(side).secrets.add(game.secrets[side]);
    if (!game.moves[starter].empty()) habits(starter).openings.add(game.moves[starter][0].as_made());
    if (std::vector<std::uint64_t>& marks = habits_[pairing.players[0]].marks;
        setup_->rules.is_exam() && marks.size() < games_compared) {
        if (marks.size() < 3) habits_[pairing.players[0]].sought.push_back(game.secrets[game.slot.side_of(1)]);
        marks.push_back(game_mark(game, game.slot.side_of(0)));
    }
}

std::vector<Warning> RepeatWatch::warnings() const {
    std::vector<Warning> warnings;
    for (EntrantId id = 0; id < std::ssize(habits_); ++id) {
        if (id == setup_->examiner() || !setup_->rules.wants_variety()) continue;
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
    std::ranges::move(setup_->rules.version < 3 ? same_play() : copies(), std::back_inserter(warnings));
    sort_by_first_name(warnings, *setup_);
    return warnings;
}

// Each entrant joins the first group with whose first member it agrees. Two that agree do so in one of their first few
// games, so only groups that share one of those are looked at.
std::vector<Warning> RepeatWatch::same_play() const {
    std::map<std::string_view, EntrantId> by_name;
    for (EntrantId id = 0; id < std::ssize(habits_); ++id) {
        if (!habits_[id].marks.empty()) by_name[setup_->entrants[id].name] = id;
    }
    std::vector<Warning> groups;
    std::multimap<std::uint64_t, std::size_t> groups_with;
    for (const auto& [name, id] : by_name) {
        const std::vector<std::uint64_t>& marks = habits_[id].marks;
        const auto first_few = std::span(marks).first(marks.size() / 10 + 1);
        std::size_t group = groups.size();
        for (const std::uint64_t mark : first_few) {
            for (auto [other, end] = groups_with.equal_range(mark); other != end; ++other) {
                if (other->second < group && nearly_all_agree(marks, habits_[groups[other->second].entrants[0]].marks))
                    group = other->second;
            }
        }
        if (group == groups.size()) {
            groups.push_back({"same_play", {}, "they make the same guesses in nearly every game"});
            for (const std::uint64_t mark : first_few) {
                if (mark != 0) groups_with.emplace(mark, group);
            }
        }
        groups[group].entrants.push_back(id);
    }
    std::erase_if(groups, [](const Warning& group) { return group.entrants.size() < 2; });
    return groups;
}

// Honest students who follow one textbook play alike, and share its idioms and whatever they were handed.
std::vector<Warning> RepeatWatch::copies() const {
    constexpr std::size_t least_runs_shared = 50;
    std::map<std::uint32_t, std::vector<EntrantId>> holders;
    std::map<std::string_view, EntrantId> by_name;
    for (EntrantId id = 0; id < std::ssize(habits_); ++id) {
        if (!habits_[id].marks.empty()) by_name[setup_->entrants[id].name] = id;
        for (const std::uint32_t run : setup_->entrants[id].shape.own) holders[run].push_back(id);
    }
    std::erase_if(holders, [&](const auto& run) {
        return run.second.size() > std::clamp<std::size_t>(habits_.size() / 4, 5, 30);
    });
    std::vector<Warning> groups;
    std::map<EntrantId, std::size_t> led_by;
    for (const auto& [name, id] : by_name) {
        std::map<EntrantId, std::size_t> shared;
        for (const std::uint32_t run : setup_->entrants[id].shape.own) {
            if (!holders.contains(run)) continue;
            for (const EntrantId other : holders.at(run)) ++shared[other];
        }
        const Habits& own = habits_[id];
        const auto leader = std::ranges::find_if(shared, [&, all = shared[id]](const auto& other) {
            const Habits& theirs = habits_[other.first];
            return led_by.contains(other.first) && other.second >= least_runs_shared && 10 * other.second >= 7 * all &&
                   (own.sought != theirs.sought || nearly_all_agree(own.marks, theirs.marks));
        });
        if (leader == shared.end())
            groups.push_back({"same_play",
                              {},
                              "their source is alike but for names and comments, and so is their play on any secrets "
                              "that both met"});
        groups[leader != shared.end() ? led_by[leader->first] : led_by[id] = groups.size() - 1].entrants.push_back(id);
    }
    std::erase_if(groups, [](const Warning& group) { return group.entrants.size() < 2; });
    return groups;
}

std::vector<Warning> RepeatWatch::like_starters() const {
    std::vector<Warning> warnings;
    for (EntrantId id = 0; id < std::ssize(habits_); ++id) {
        const auto plays_so = [&](const auto& bot) { return nearly_all_agree(habits_[id].marks, bot.second); };
        if (setup_->entrants[id].shape.is_starter && setup_->rules.version >= 3)
            warnings.push_back(
                {"unchanged_starter", {id}, "its source is a starter bot's, but for names and comments"});
        if (std::ranges::any_of(setup_->starter_games, plays_so))
            warnings.push_back({"unchanged_starter", {id}, "it makes the same guesses as a starter bot"});
    }
    sort_by_first_name(warnings, *setup_);
    return warnings;
}

}  // namespace arbitro
