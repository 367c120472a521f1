#include "referee/author/check/checklist.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json_values.hpp"
#include "protocol/messages.hpp"
#include "referee/author/check/check_games.hpp"
#include "referee/author/check/clue_style.hpp"
#include "referee/author/check/variety.hpp"
#include "referee/entries/build/build.hpp"

namespace arbitro {
namespace {

/// `scripts` is empty for a check that is not about an ending.
struct Item {
    std::string name;
    std::string title;
    std::vector<Script> scripts;
};

const std::vector<Item>& checklist_items() {
    using enum Ending;
    static const std::vector<Item> items{
        {"build", "builds"},
        {"start", "shows a secret and asks who starts"},
        {"clue_style", "takes its clues as they are typed"},
        {"starter", "plays as the starter"},
        {"second", "plays as the second"},
        {"clues", "gives true clues in hard cases"},
        {"win", "wins", {{starter, win, 3}, {second, win, 3}}},
        {"loss", "loses", {{starter, loss, 3}}},
        {"last_chance", "has a last chance", {{second, loss, 3}}},
        {"tie", "ties", {{starter, tie, 3}, {second, tie, 3}}},
        {"first_guess_hit", "meets a hit on the first guess", {{starter, win, 1}, {second, win, 1}, {second, loss, 1}}},
        {"cut_short", "has a game cut short", {{starter, cut_short, 0}, {second, cut_short, 2}}},
        {"secrets", "varies its secret"},
        {"openings", "varies its opening guess"},
        {"seed", "takes a large seed"}};
    return items;
}

class Checker {
public:
    Checker(Launcher& launcher, const Entry& entry, const Rules& rules, std::string_view seed)
        : launcher_(launcher),
          entry_(entry),
          rules_(rules),
          style_seed_(Seeds(seed).hash("clue_style")),
          games_(launcher, entry.program, rules, seed),
          list_{entry.entrant.name} {
        for (const Item& item : checklist_items()) {
            if (item.name != "clue_style" || plays_as_tape()) list_.checks.push_back({item.name, item.title});
        }
    }

    // Each stage needs the one before it. A timeout ends the checklist too: its author should not wait for a dozen.
    Checklist run() {
        if (check_build() && check_start() && check_style() && check_dialogue() && check_endings()) check_randomness();
        return std::move(list_);
    }

private:
    bool plays_as_tape() const { return entry_.program.kind == Program::Kind::tape; }

    bool is_function() const { return !entry_.program.function.empty(); }

    Check& named(std::string_view name) { return *std::ranges::find(list_.checks, name, &Check::name); }

    void judge(std::string_view name, const Variety::Finding& finding) {
        if (!finding.ok && !rules_.wants_variety())
            return named(name).pass("it does not, which is no fault under these rules");
        if (!finding.ok && is_function()) return named(name).pass("it does not, which only a contest minds");
        if (finding.ok) return named(name).pass(finding.detail);
        named(name).fail({.detail = finding.detail, .diagnosis = &diagnosis_named("repetition")});
    }

    bool check_build() {
        if (const std::optional<Fault>& fault = entry_.entrant.build_fault) {
            named("build").fail(report_on_build(*fault, build_output(entry_)));
            return false;
        }
        named("build").pass(entry_.build_log.empty() ? "nothing to build" : "");
        return true;
    }

    bool check_start() {
        const std::optional<FaultReport> failure = games_.play({}).failure;
        if (!failure || games_.needs_small_seed()) named("start").pass(games_.persistent() ? "persistent" : "");
        if (failure) named(games_.needs_small_seed() ? "seed" : "start").fail(*failure);
        if (is_function()) named("start").title = "its file loads";
        if (failure && !games_.needs_small_seed() && !is_function()) {
            const Variant& variant = rules_.variant;
            named("start").advice =
                fmt::format("  It must first print these two lines, with a secret of its own:\n    {}{}\n    {}\n",
                            secret_label, variant.code_at(variant.size() / 3).view(), question_line);
        }
        return !failure;
    }

    bool check_style() {
        if (!plays_as_tape()) return true;
        check_clue_style(named("clue_style"), launcher_, entry_, rules_, style_seed_);
        return named("clue_style").state != Check::State::failed;
    }

    bool check_dialogue() {
        for (const Side side : both_sides) {
            const std::string_view name = side == starter ? "starter" : "second";
            for (int game = 0; game < 2; ++game) {
                if (const std::optional<FaultReport> failure = games_.play({side, Ending::cut_short, 8}).failure) {
                    named(failure->kind == FaultKind::wrong_clue ? "clues" : name).fail(*failure);
                    return false;
                }
            }
            named(name).pass();
        }
        named("clues").pass();
        return true;
    }

    bool check_endings() {
        for (const Item& item : checklist_items()) {
            if (item.scripts.empty()) continue;
            check_ending(item);
            if (const auto& report = named(item.name).report; report && report->kind == FaultKind::timeout)
                return false;
        }
        const Steerer& steerer = games_.steerer();
        named("clues").pass(fmt::format("{} clues of {} kinds", steerer.clues_checked(), steerer.kinds_of_clue()));
        return true;
    }

    void check_ending(const Item& item) {
        named(item.name).pass();
        for (Script script : item.scripts) {
            CheckGame played = games_.play_and_return(script);
            if (!played.failure && played.game.ending != script.ending && !played.game.waived_last_chance) {
                script.round = script.ending == Ending::cut_short ? 0 : 1;  // Before any clue, every ending is open.
                played = games_.play_and_return(script);
            }
            if (played.failure) return named(item.name).fail(*played.failure);
            if (played.game.waived_last_chance) {
                named(item.name).pass("it leaves without its last guess, which is allowed but gives up the tie");
            }
        }
    }

    void check_randomness() {
        const Variety variety = judge_variety(games_, rules_.variant);
        if (variety.failure) return named("secrets").fail(*variety.failure);
        judge("secrets", variety.secrets);
        judge("openings", variety.openings);
        judge("seed", variety.seed);
    }

    Launcher& launcher_;
    const Entry& entry_;
    const Rules& rules_;
    std::uint64_t style_seed_;
    CheckGames games_;
    Checklist list_;
};

}  // namespace

void Check::pass(std::string remark) {
    state = State::passed;
    detail = std::move(remark);
}

void Check::fail(FaultReport failure) {
    state = State::failed;
    detail = failure.detail;
    report = std::move(failure);
}

Json json_of(const Check& check) {
    return {{"name", check.name},
            {"title", check.title},
            {"ok", check.state == Check::State::passed},
            {"skipped", check.state == Check::State::skipped},
            {"detail", check.detail}};
}

const Check* Checklist::first_failure() const {
    const auto failure = std::ranges::find(checks, Check::State::failed, &Check::state);
    return failure != checks.end() ? &*failure : nullptr;
}

Checklist check_entry(Launcher& launcher, const Entry& entry, const Rules& rules, std::string_view seed) {
    return Checker(launcher, entry, rules, seed).run();
}

}  // namespace arbitro
