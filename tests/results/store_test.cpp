#include "protocol/errors.hpp"
#include "results/ledger.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

/// A league of two, whose one match is three ranges of 20 games.
struct StoredLeague : TemporaryFolder {
    StoredLeague() {
        Store::create(path(),
                      {.format = FormatKind::league,
                       .seed = "s",
                       .options = {.games_per_pairing = 60},
                       .entrants = {{.name = "A"}, {.name = "B"}}},
                      [](Store& store) { store.put_note("kept", "yes"); });
    }
};

UnitRecord range_from(int first_game, std::optional<Fault> fault = {}) {
    return {.id = {{1, 1}, first_game},
            .result = MatchResult{.tallies = {{{.won = 20}, {.lost = 20}}}, .faults = {std::move(fault)}, .games = 20}};
}

}  // namespace

TEST_CASE("a store shows and keeps only what was committed") {
    const StoredLeague folder;
    {
        Store writer(folder.path(), Database::Mode::write);
        writer.put(range_from(1));
        CHECK_FALSE(Store(folder.path(), Database::Mode::read).get({{1, 1}, 1}));
        writer.commit();
        writer.put(range_from(21));
    }
    const Store reader(folder.path(), Database::Mode::read);
    CHECK(reader.get({{1, 1}, 1}).value().result == range_from(1).result);
    CHECK_FALSE(reader.get({{1, 1}, 21}));
    CHECK(reader.note("kept") == "yes");
    CHECK(reader.matches_begun() == std::vector<MatchId>{{1, 1}});
}

TEST_CASE("after a write has failed, a store takes and commits nothing more") {
    const StoredLeague folder;
    Database(folder.path() / Store::file_name, Database::Mode::write)
        .execute(
            "CREATE TRIGGER failing BEFORE INSERT ON units WHEN NEW.first_game = 21 BEGIN "
            "SELECT RAISE(ROLLBACK, 'no room'); END");
    {
        Store writer(folder.path(), Database::Mode::write);
        writer.put(range_from(1));
        CHECK_THROWS_AS(writer.put(range_from(21)), MachineError);
        CHECK(mentions(error_from([&] { writer.put(range_from(41)); }), "no room"));
        CHECK(mentions(error_from([&] { writer.commit(); }), "no room"));
    }
    Store next(folder.path(), Database::Mode::write);
    CHECK(next.matches_begun().empty());
    next.put(range_from(41));
    next.commit();
    CHECK(next.get({{1, 1}, 41}));
}

TEST_CASE("a store of a newer format, and a file that is none, are refused") {
    const StoredLeague folder;
    const auto open = [&] { Store(folder.path(), Database::Mode::read); };
    Database(folder.path() / Store::file_name, Database::Mode::write).execute("PRAGMA user_version = 99");
    CHECK(mentions(error_from(open), "use a newer arbitro"));
    replace_file(folder.path() / Store::file_name, std::string(5000, 'x'));
    CHECK_THROWS_AS(open(), InputError);
}

TEST_CASE("a ledger sums a match's ranges once each, in whatever order they come") {
    const StoredLeague folder;
    Ledger ledger(folder.path(), Database::Mode::write);
    for (const int first_game : {41, 1, 41, 1}) ledger.record(range_from(first_game));
    CHECK(ledger.awaits({{1, 1}, 21}));
    CHECK_FALSE(ledger.bracket().finished());
    ledger.record(range_from(21));
    ledger.store().commit();
    CHECK(ledger.bracket().find({1, 1})->result.value().tallies[0].won == 60);
    CHECK(Ledger(folder.path(), Database::Mode::read).bracket().find({1, 1})->result ==
          ledger.bracket().find({1, 1})->result);
}

TEST_CASE("the ranges after a disqualification do not count, even if they came first") {
    const StoredLeague folder;
    Ledger ledger(folder.path(), Database::Mode::write);
    for (const UnitRecord& unit : {range_from(41), range_from(21, Fault{}), range_from(1)}) ledger.record(unit);
    CHECK(ledger.bracket().find({1, 1})->result.value().games == 40);
}
