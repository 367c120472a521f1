#include "referee/author/match/scoreboard.hpp"

#include "protocol/random.hpp"
#include "results/game_lines.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;
using namespace arbitro::head_to_head;

namespace {

/// Games that the first bot wins ('+'), loses ('-'), ties ('=') or forfeits ('!').
UnitRecord range_of_games(int first_game, std::string_view endings) {
    const GameLinePrinter printer({1, 1}, {"A", "B"}, OnFault::disqualify);
    UnitRecord record{.id = {{1, 1}, first_game}};
    for (const char ending : endings) {
        GameRecord game{.slot = {first_game++, 0}};
        const Side own = game.slot.side_of(0);
        if (ending == '!') {
            game.faults[own] = Fault{FaultKind::crash, "it exited"};
        } else if (ending == '=') {
            game.outcome = Outcome::tie;
        } else {
            game.outcome = (ending == '+') == (own == starter) ? Outcome::starter_wins : Outcome::second_wins;
        }
        printer.print(game, record.games);
    }
    return record;
}

}  // namespace

TEST_CASE("each game counts once, whoever starts it and however often it is delivered") {
    Scoreboard board(std::nullopt);
    board.add(range_of_games(5, "=-"));
    board.add(range_of_games(1, "+"));
    CHECK(board.score() == Score{1, 1, 1});
    CHECK(board.in_order() == Score{1, 0, 0});
    for (const char* endings : {"++-+", "++", "++-+"}) board.add(range_of_games(1, endings));
    CHECK(board.in_order() == Score{3, 2, 1});
    CHECK(board.first_losses() == std::vector{3, 6});
}

TEST_CASE("the earliest forfeit ends the match, and later games do not count") {
    Scoreboard board(std::nullopt);
    board.add(range_of_games(9, "+!"));
    board.add(range_of_games(5, "-!"));
    CHECK(!board.forfeit());
    board.add(range_of_games(1, "++++"));
    CHECK(board.forfeit().value().game == 6);
    CHECK(board.forfeit()->faults[0].has_value());
    CHECK(!board.forfeit()->faults[1]);
    CHECK(board.score() == Score{4, 1, 0});
}

TEST_CASE("a verdict is the same in whatever order the ranges arrive") {
    const Sprt sprt{0, 100};
    Random random(1984);
    std::string endings;
    Score expected;
    while (sprt.verdict(expected) == Sprt::Verdict::undecided) {
        endings += "+++--=="[random.below(7)];
        ++(endings.back() == '+' ? expected.wins : endings.back() == '-' ? expected.losses : expected.ties);
    }
    REQUIRE(endings.size() > 20);
    // Games after the verdict, which would overturn it.
    endings += std::string(60, sprt.verdict(expected) == Sprt::Verdict::h1 ? '-' : '+') + '!';

    std::vector<UnitRecord> records;
    for (std::size_t at = 0; at < endings.size(); at += 10) {
        for (const int size : {3, 10})
            records.push_back(range_of_games(static_cast<int>(at) + 1, endings.substr(at, size)));
    }
    for (int trial = 0; trial < 5; ++trial) {
        random.shuffle(records);
        Scoreboard board(sprt);
        for (const UnitRecord& record : records) board.add(record);
        CHECK(board.score() == expected);
        CHECK(board.verdict() == sprt.verdict(expected));
        CHECK(!board.forfeit());
    }
}
