#include <algorithm>
#include <nlohmann/json.hpp>

#include "protocol/match.hpp"
#include "protocol/text.hpp"
#include "referee/arena/play/failure.hpp"
#include "referee/arena/play/table.hpp"
#include "referee/entries/bot_toml.hpp"

namespace arbitro::arena {
namespace {

constexpr std::size_t log_at_each_end = 32 << 10;
constexpr std::size_t costly_guesses_kept = 3;
/// That of `arbitro check`, so that an author can have the same verdict at home.
constexpr std::string_view check_seed = "check";

Json json_of_checks(const Checklist& list) {
    Json checks = Json::array();
    for (const Check& check : list.checks) {
        checks.push_back({{"name", check.name},
                          {"title", check.title},
                          {"ok", check.state == Check::State::passed},
                          {"skipped", check.state == Check::State::skipped},
                          {"detail", check.detail}});
    }
    return checks;
}

Json json_of_costly(const marks::CostlyGuess& costly) {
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
        const bool checked = !is_waiting() || report_.contains("checks");
        work.on_progress({"build"});
        const std::shared_ptr<const Built> built = work.workshop.built(version_, work.turn, work.context);
        if (!checked || built->entry.entrant.build_fault) check(work, *built);
        if (version_.status != "rejected") play(work, built->entry.program);
    }

    void reject(Json failure) {
        version_.status = "rejected";
        version_.detail = failure.at("detail");
        version_.scores = {};
        for (const char* key : {"histogram", "costliest"}) report_.erase(key);
        report_["failure"] = std::move(failure);
        store();
    }

    bool is_waiting() const { return version_.status == "waiting"; }

private:
    void check(const Work& work, const Built& built) {
        work.on_progress({"check"});
        const Program& program = built.entry.program;
        Launcher launcher = launcher_for(work);
        const Checklist list =
            check_entry(launcher, built.entry, rules_for(program.kind, arena_.settings.head_to_head()), check_seed);
        throw_if_stopped(work.context.stop);
        report_["checks"] = json_of_checks(list);
        log_ = built.log;
        if (list.first_failure() == nullptr) return store();

        Setback setback = setback_in(*list.first_failure());
        if (built.entry.entrant.build_fault) {
            setback.log = built.log;
        } else {
            if (!program.directory.empty()) setback.log = without_folder(setback.log, program.directory);
            log_ += setback.log;
        }
        if (!setback.dialogue.empty()) log_ += "# arbitro: the dialogue (< from the bot, > to it)\n" + setback.dialogue;
        if (!log_.ends_with(setback.detail + '\n')) log_ += "# arbitro: " + setback.detail + '\n';
        reject(json_of(setback));
    }

    /// The first games, or half as many again as it has.
    int games_due() const {
        const Limits& limits = arena_.settings.limits;
        const auto games = static_cast<int>(version_.scores.games);
        if (is_waiting() || games < limits.first_games) return std::max(limits.first_games, games + 1);
        return std::clamp(limits.most_games, games + 1, games + std::max(limits.first_games, games / 2));
    }

    void play(const Work& work, const Program& program) {
        const Rules& rules = arena_.settings.rules;
        const int first = static_cast<int>(version_.scores.games) + 1;
        const int last = games_due();
        Match match(rules, {.first_game = first, .last_game = last, .replay_ties = false});
        Table table(work, rules, version_.seed, {&program});
        marks::GamesReview review;
        Json failure;
        for (const Duration end = work.turn.now() + Work::sitting; match.next() && work.turn.now() < end;) {
            work.on_progress({"exam", match.next()->game - 1, last});
            const GameRecord game = table.play(*match.next());
            match.add(game);
            work.reviewer.add(review, game, game.slot.player(starter) == 0 ? starter : second);
            if (failure.is_null()) failure = table.failure_of(0, game, "exam");
            if (!failure.is_null() && is_waiting()) break;
        }
        if (first <= arena_.settings.limits.first_games) log_ += table.log_of(0);
        if (!failure.is_null() && is_waiting()) {
            log_ += "# arbitro: " + failure.at("detail").get<std::string>() + '\n';
            return reject(std::move(failure));
        }
        if (first == 1) {
            for (const char* key : {"histogram", "costliest", "failure"}) report_.erase(key);
        }
        if (!failure.is_null()) report_.emplace("failure", std::move(failure));
        work.reviewer.finish(review);
        add(review);
        version_.scores += match.result().tallies[0].scores;
        if (!match.next()) version_.status = "accepted";
        store();
    }

    void add(const marks::GamesReview& review) {
        auto histogram = report_.value("histogram", std::vector<std::int64_t>());
        histogram.resize(std::max(histogram.size(), review.histogram.games.size()));
        std::ranges::transform(review.histogram.games, histogram, histogram.begin(), std::plus());
        report_["histogram"] = histogram;

        auto costliest = report_.value("costliest", std::vector<Json>());
        std::ranges::transform(review.costliest, std::back_inserter(costliest), json_of_costly);
        std::ranges::stable_sort(costliest, std::greater(),
                                 [](const Json& one) { return one.at("saving").get<double>(); });
        costliest.resize(std::min(costliest.size(), costly_guesses_kept));
        report_["costliest"] = costliest;
    }

    void store() {
        log_ = printable_lines(log_);
        if (log_.size() > 3 * log_at_each_end) log_ = excerpt_of(log_, log_at_each_end);
        Writing db(arena_.store);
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
    if (!version || version->status == "rejected") return std::nullopt;
    return Examinee(arena, db, *version);
}

}  // namespace

void examine(const Work& work, Id id) {
    if (std::optional<Examinee> examinee = examinee_with_id(work.arena, id)) examinee->sit(work);
}

void give_up_on(Arena& arena, Id id) {
    std::optional<Examinee> examinee = examinee_with_id(arena, id);
    if (!examinee || !examinee->is_waiting()) return;
    examinee->reject(
        json_of(Setback{.step = "build",
                        .diagnosis = {{"The arena's machine failed each time that it tried this version.",
                                       "La máquina de la arena falló cada vez que intentó probar esta versión."},
                                      {"Tell the organiser, who can see why and have it examined again.",
                                       "Avisa a quien organiza la arena, que puede ver la causa y repetir el examen."}},
                        .detail = "the arena's machine could not test it; tell the organiser"}));
}

}  // namespace arbitro::arena
