#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "brackets/match/match.hpp"
#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/arena/failure.hpp"
#include "referee/arena/play/work.hpp"
#include "referee/author/check/checklist.hpp"

namespace arbitro::arena {
namespace {

constexpr std::size_t log_lines_at_each_end = 100;
constexpr std::size_t costly_guesses_kept = 3;
/// That of `arbitro check`, so that an author can see the same at home.
constexpr std::string_view check_seed = "check";

Json json_of_costly(const CostlyGuess& costly) {
    Json guesses = Json::array();
    Json clues = Json::array();
    for (const Move& move : costly.moves) {
        guesses.push_back(move.guess.text());
        clues.push_back(move.clue.text());
    }
    return {{"game", costly.game},   {"guesses", std::move(guesses)},  {"clues", std::move(clues)},
            {"codes", costly.codes}, {"better", costly.better.text()}, {"saving", costly.saving}};
}

/// A version with its report, as they are on their way back to the store.
class Examinee {
public:
    Examinee(Arena& arena, const Reading& db, Version version) : arena_(arena), version_(std::move(version)) {
        Report stored = report_on(db, version_.id);
        report_ = parse_json(stored.json);
        log_ = std::move(stored.log);
    }

    void sit(const Work& work) {
        work.on_progress({"build"});
        std::shared_ptr<const Built> built;
        try {
            built = work.workshop.built(version_, work.context);
        } catch (const NoLongerBuilds& error) {
            if (!version_.again) throw;
            return keep_score(error.what());
        }
        version_.detail.clear();
        if (version_.again) {
            version_.seed = random_seed();
            version_.tally = {};
            version_.placed = false;
        }
        if (is_waiting() && version_.tally.scores.games == 0) log_ = built->log;
        if (const std::optional<Fault>& fault = built->entry.entrant.build_fault)
            return reject(report_on_build(*fault, built->log), "build");
        play(work, built->entry);
    }

    void reject(const FaultReport& failure, std::string_view step) {
        version_.state = Version::State::rejected;
        version_.detail = failure.detail;
        version_.tally = {};
        for (const char* key : {"histogram", "costliest"}) report_.erase(key);
        report_["failure"] = stored_failure(failure, step);
        if (!log_.ends_with(failure.detail + '\n')) log_ += "# arbitro: " + failure.detail + '\n';
        store();
    }

    /// It was to be examined again, and cannot be.
    void keep_score(std::string why) {
        version_.detail = std::move(why);
        store();
    }

    bool is_due_again() const { return version_.again; }
    bool is_waiting() const { return version_.state == Version::State::waiting; }

private:
    /// The checks decide nothing, but their experiments can name a cause that the games do not.
    void reject_for_its_games(const Work& work, const Entry& entry) {
        const Tally& tally = version_.tally;
        if (!report_.contains("failure")) {
            return reject({.detail = fmt::format("it solved {} of its first {} games, and half are needed",
                                                 tally.solved.games, tally.scores.games),
                           .diagnosis = &diagnosis_named("unsolved")},
                          "exam");
        }
        FaultReport failure = fault_report_from(report_.at("failure"));
        if (tally.timeouts == 0) {
            Launcher launcher = work.launcher();
            const Checklist list = check_entry(launcher, entry, arena_.settings.head_to_head(), check_seed);
            throw_if_stopped(work.context.stop);
            report_["checks"] = Json::array();
            for (const Check& one : list.checks) report_["checks"].push_back(json_of(one));
            if (const Check* check = list.first_failure(); check != nullptr && check->report->kind == failure.kind)
                failure = *check->report;
        }
        if (!failure.dialogue.empty())
            log_ += "\n# arbitro: the dialogue (< from the bot, > to it)\n" + failure.dialogue;
        reject(failure, "exam");
    }

    /// The first games, or half as many again as it has. One that learns has exams of one length.
    int games_due(bool learns) const {
        const Limits& limits = arena_.settings.limits;
        const auto games = static_cast<int>(version_.tally.scores.games);
        if (!version_.placed) return std::max(limits.first_games, games + 1);
        return std::clamp(limits.most_games, games + 1, games + std::max(limits.first_games, learns ? 0 : games / 2));
    }

    /// It has failed over half of its first games, or plainly will.
    bool has_failed(const Tally& tally, bool over) const {
        const std::int64_t failed = tally.scores.games - tally.solved.games;
        return is_waiting() && (2 * failed > (over ? tally.scores.games : arena_.settings.limits.first_games) ||
                                (tally.solved.games == 0 && failed >= fewest_exam_games));
    }

    void play(const Work& work, const Entry& entry) {
        const Rules& rules = arena_.settings.rules;
        const int first = static_cast<int>(version_.tally.scores.games) + 1;
        const bool learns = may_learn(rules, entry.program);
        const int last = games_due(learns);
        Match match(rules, {.first_game = first, .last_game = last, .replay_ties = false}, version_.tally);
        Launcher launcher = work.launcher();
        Sitting sitting(rules, Seeds(version_.seed), arena_match, {{launcher, entry.program, rules}});
        GamesReview review;
        std::optional<FaultReport> failure;
        const Duration end = awake_time() + (version_.placed ? Work::longest_refinement : Work::longest_sitting);
        work.on_progress({"exam", first - 1, last});
        sitting.play(match, [&](const GameRecord& game, bool /*played*/) {
            work.on_progress({"exam", game.slot.game, last});
            work.reviewer.add(review, game, game.slot.side_of(0));
            if (!failure) failure = sitting.report(0, game);
            return !has_failed(match.result().tallies[0], false) && (learns || awake_time() < end);
        });
        if (!version_.placed) log_ += sitting.log_of(0);
        if (first == 1) {
            for (const char* key : {"histogram", "costliest", "failure"}) report_.erase(key);
        }
        if (failure) report_.emplace("failure", stored_failure(*failure, "exam"));
        version_.tally = match.result().tallies[0];
        report_["forfeits"] = (first == 1 ? 0 : report_.value("forfeits", 0)) + version_.tally.forfeited;
        if (has_failed(version_.tally, !match.next())) return reject_for_its_games(work, entry);
        work.reviewer.finish(review);
        add(review);
        version_.placed |= !match.next();
        if (version_.placed) version_.state = Version::State::accepted;
        store();
    }

    void add(const GamesReview& review) {
        report_["histogram"] =
            (Histogram{report_.value("histogram", std::vector<std::int64_t>())} += review.histogram).counts;

        auto costliest = report_.value("costliest", std::vector<Json>());
        std::ranges::transform(review.costliest, std::back_inserter(costliest), json_of_costly);
        std::ranges::stable_sort(costliest, std::greater(),
                                 [](const Json& one) { return one.at("saving").get<double>(); });
        costliest.resize(std::min(costliest.size(), costly_guesses_kept));
        report_["costliest"] = costliest;
    }

    void store() {
        log_ = excerpt(log_, log_lines_at_each_end);
        Writing db(arena_.store);
        if (version_.again) end_wait_for_exam(db, version_, version_.seed);
        record(db, version_, {dump(report_), log_});
        db.commit();
    }

    Arena& arena_;
    Version version_;
    Json report_;
    std::string log_;
};

std::optional<Examinee> examinee_with_id(Arena& arena, Id id) {
    const Reading db(arena.store);
    const std::optional<Version> version = version_with_id(db, id);
    if (!version || version->state == Version::State::rejected) return std::nullopt;
    return Examinee(arena, db, *version);
}

}  // namespace

void examine(const Work& work, Id id) {
    if (std::optional<Examinee> examinee = examinee_with_id(work.arena, id)) examinee->sit(work);
}

void give_up_on(Arena& arena, Id id) {
    std::optional<Examinee> examinee = examinee_with_id(arena, id);
    if (examinee && examinee->is_due_again()) examinee->keep_score("the arena's machine could not run it");
    if (!examinee || !examinee->is_waiting()) return;
    examinee->reject({.detail = "the arena's machine could not test it; tell the organiser",
                      .diagnosis = &diagnosis_named("machine")},
                     "build");
}

}  // namespace arbitro::arena
