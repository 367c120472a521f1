#include "referee/tournament/runner.hpp"

#include <future>

#include "protocol/random.hpp"
#include "referee/tournament/creation.hpp"
#include "referee/tournament/local_executor.hpp"
#include "referee/tournament/rulings.hpp"
#include "results/audit/audit.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;
using namespace std::chrono_literals;

namespace {

using GameHook = std::function<void(const SeatSettings&)>;

/// Guesses at random, from its seed. The entrant "Liar" gives false clues.
class ScriptedSeat final : public Seat {
public:
    ScriptedSeat(SeatSettings settings, GameHook before_game)
        : settings_(std::move(settings)), before_game_(std::move(before_game)) {}

    void begin_game(std::uint64_t seed) override {
        if (before_game_) before_game_(settings_);
        random_ = Random(seed);
    }
    Answer<Code> opening() override { return secret_ = draw(); }
    void prompt(const Prompt& prompt) override { asked_ = prompt.guess; }
    Answer<Clue> clue() override { return settings_.name == "Liar" ? Clue{9, 9} : score(secret_, *asked_); }
    Answer<std::optional<Code>> guess(bool /*last_chance*/) override { return draw(); }
    Duration move_time() const override { return {}; }
    void end_game(const Prompt& /*rest*/, Ending /*ending*/) override {}

private:
    Code draw() { return settings_.rules.variant.draw(random_); }

    SeatSettings settings_;
    GameHook before_game_;
    Random random_{0};
    Code secret_;
    std::optional<Code> asked_;
};

struct League {
    explicit League(const std::vector<std::string>& names = {"Ana", "Blas", "Cruz", "Dora"}) {
        TournamentSpec spec{
            .setup = {.format = FormatKind::league, .seed = "s", .rules = {.variant = Variant(3, "1-3", false)}}};
        for (const std::string& name : names) spec.entries.push_back({.entrant = {.name = name}});
        lock = create_tournament(spec, folder.path(), {SandboxMode::off}, {{}, observer});
    }

    /// Returns the public files.
    std::string play(int jobs, const GameHook& before_game = {}, const std::stop_token& stop = {}) {
        Ledger ledger(folder.path(), Database::Mode::write);
        const auto make_executor = [&](PlaySettings& settings, const Context& context) {
            settings.seat_for = [&](const SeatSettings& seat) {
                return std::make_unique<ScriptedSeat>(seat, before_game);
            };
            return make_local_executor(settings, jobs, context);
        };
        run_tournament(ledger, {.make_executor = make_executor}, {stop, observer});
        return read_file(folder.path() / "standings.json", SIZE_MAX) +
               read_file(folder.path() / "games.jsonl", SIZE_MAX);
    }

    std::size_t matches_on_record() const { return Store(folder.path(), Database::Mode::read).matches_begun().size(); }
    void sql(const std::string& text) const {
        Database(folder.path() / Store::file_name, Database::Mode::write).execute(text);
    }

    struct : Observer {
        void note(std::string_view text) override { notes += text; }
        std::string notes;
    } observer;
    TemporaryFolder folder;
    Fd lock;
};

}  // namespace

TEST_CASE("a tournament's files are the same on any number of jobs, and pass the audit") {
    const std::vector<std::string> names{"Ana", "Blas", "Cruz", "Liar"};
    League league(names);
    const std::string files = league.play(1);
    CHECK(League(names).play(4) == files);
    CHECK(mentions(files, R"("name":"Liar","author":null,"status":"disqualified")"));
    Observer nobody_watching;
    const AuditReport audit = audit_tournament(league.folder.path(), nobody_watching);
    CHECK((audit.finished && !audit.difference));
    CHECK(mentions(league.observer.notes, "--sandbox off, as before"));
}

TEST_CASE("of two tournaments in one process, one can be cancelled while the other goes on") {
    League cancelled;
    League other;
    std::stop_source stop;
    std::promise<void> waiting;
    int games = 0;
    const GameHook stall = [&](const SeatSettings& seat) {
        if (++games < 100) return;
        waiting.set_value();
        sleep_for(24h, seat.launcher.context().stop);
    };
    auto stalled = std::async(std::launch::async, [&] { return cancelled.play(1, stall, stop.get_token()); });
    waiting.get_future().wait();
    const std::string undisturbed = other.play(1, [&](const SeatSettings&) {
        stop.request_stop();
        stalled.wait();
    });
    CHECK_THROWS_AS(stalled.get(), Interrupted);
    CHECK(other.matches_on_record() == 6);
    CHECK(cancelled.matches_on_record() == 2);
    CHECK(cancelled.play(2) == undisturbed);
}

TEST_CASE("a job's failure stops the others, blames nobody, and keeps what was finished") {
    League league;
    std::atomic<int> games = 0;
    const GameHook fail = [&](const SeatSettings& seat) {
        if (const int game = ++games; game == 150)
            throw MachineError("out of luck");
        else if (game > 150)
            sleep_for(24h, seat.launcher.context().stop);
    };
    CHECK(error_from([&] { league.play(2, fail); }) == "out of luck");
    CHECK(league.matches_on_record() >= 2);
    CHECK(league.play(2) == League().play(1));
}

TEST_CASE("a store that fails at any match stops the run, which then resumes to the undisturbed files") {
    const std::string undisturbed = League().play(1);
    for (int match = 1; match <= 6; ++match) {
        League league;
        league.sql("CREATE TRIGGER failing BEFORE INSERT ON units WHEN NEW.match = " + std::to_string(match) +
                   " BEGIN SELECT RAISE(ABORT, 'no room'); END");
        CHECK_THROWS_AS(league.play(2), MachineError);
        league.sql("DROP TRIGGER failing");
        CHECK(league.matches_on_record() < 6);
        CHECK(league.play(2) == undisturbed);
    }
}

TEST_CASE("a ruling says what it undoes, and as a dry run changes nothing") {
    League league;
    league.play(1);
    for (const bool dry_run : {true, false}) {
        Ledger ledger(league.folder.path(), Database::Mode::write);
        Rulings rulings(ledger, {{.ruling = {.kind = RulingKind::rematch, .match = MatchId{1, 2}}}}, {},
                        {{}, league.observer});
        if (!dry_run) rulings.commit();
        REQUIRE(rulings.effects().at(0).superseded.size() == 1);
        CHECK(rulings.effects()[0].superseded[0].games == 20);
        CHECK(ledger.bracket().finished() == dry_run);
        CHECK(league.matches_on_record() == (dry_run ? 6 : 5));
    }
}
