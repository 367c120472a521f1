#include "results/game_lines.hpp"

#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "results/json.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

GameRecord forfeited_game() {
    const auto code = [](const char* digits) { return *Code::parse(digits); };
    return {.slot = {3, 1},
            .secrets = {code("12345"), code("67891")},
            .moves = {{{{code("13579"), {2, 0}, 1'234'567}, {code("24681"), {2, 1}, 0}}, {{code("54321"), {4, 1}, 5}}}},
            .faults = {std::nullopt, Fault{FaultKind::crash, R"(said "faults":[])"}}};
}

std::string line_of(const GameRecord& game) {
    std::string line;
    GameLinePrinter({2, 10}, {R"("game":7,)", "Ñu"}, OnFault::forfeit_game).print(game, line);
    return line;
}

}  // namespace

TEST_CASE("a game comes back from its line, in any order of keys and beside unknown ones") {
    for (const GameRecord& game : {forfeited_game(), GameRecord{.faults = {Fault{}, Fault{}}}}) {
        nlohmann::json sorted = nlohmann::json::parse(line_of(game));
        sorted["later"] = {{"game", {1, nullptr, {{"ms", -2.5}}}}};
        sorted["faults"][0]["later"] = {true};
        for (const std::string& text : {line_of(game), sorted.dump(2)}) {
            const GameLine line = parse_game_line(text);
            CHECK(line.game == game);
            CHECK(line.match == MatchId{2, 10});
            CHECK(line.players[second] == "Ñu");
        }
    }
}

TEST_CASE("a line with any value missing or of another shape is refused") {
    const Json sound = parse_json(line_of(forfeited_game()));
    for (const auto& [key, value] : sound.items()) {
        Json changed = sound;
        for (const char* wrong : {"true", "-1", "1.5", "{}", "[0]", "[[], [], []]", "[[[]], [[]]]", "[[], []]"}) {
            changed[key] = parse_json(wrong);
            INFO(dump(changed));
            CHECK_THROWS_AS(parse_game_line(dump(changed)), InputError);
        }
        changed.erase(key);
        CHECK(mentions(error_from([&] { parse_game_line(dump(changed)); }), key + "\" is missing"));
    }
    for (const char* text : {"", "[]", "7", "{", R"({"game":1,"game":2})"})
        CHECK_THROWS_AS(parse_game_line(text), InputError);
}
