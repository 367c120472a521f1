#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "bots/sdk/bot.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

/// Keeps one secret, guesses from a list, and notes what it was shown.
struct ListBot : sdk::Bot {
    std::vector<std::string> guesses{"12345", "59214"};
    std::vector<sdk::Position> seen;

    Code choose_secret(const Variant& /*variant*/, Random& /*random*/) override { return *Code::parse("38172"); }
    Code choose_guess(const sdk::Position& position, Random& /*random*/) override {
        seen.push_back(position);
        return *Code::parse(guesses.at(position.mine.size()));
    }
};

struct DiceBot : sdk::Bot {
    Code choose_guess(const sdk::Position& /*position*/, Random& random) override { return Variant().draw(random); }
};

/// What a bot prints, given all that the referee will say.
std::string printed_by(sdk::Bot& bot, const std::string& script, int expected_status = 0) {
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    const File input(std::tmpfile(), std::fclose);
    const File output(std::tmpfile(), std::fclose);
    std::fputs(script.c_str(), input.get());
    std::rewind(input.get());
    CHECK(sdk::play(bot, Variant(), input.get(), output.get()) == expected_status);
    std::rewind(output.get());
    std::string printed;
    for (int c = 0; (c = std::fgetc(output.get())) != EOF;) printed += static_cast<char>(c);
    return printed;
}

const std::string sdk_greeting = "protocol 1 persistent\n";
const std::string sdk_opening = "SECUENCIA GENERADA: 38172\nCOMIENZO YO A JUGAR (S/N): ?\n";

}  // namespace

TEST_CASE("an SDK bot holds the starter's side of the dialogue") {
    ListBot bot;
    CHECK(printed_by(bot, "game 1\nS\n4H 0M\n67891\n0H 5M\n38127\nover win\n") ==
          sdk_greeting + sdk_opening + "12345\n3H 0M\n59214\n");
    REQUIRE(bot.seen.size() == 2);
    CHECK(bot.seen[1].side == starter);
    CHECK(bot.seen[1].mine.at(0).clue == Clue{.heridos = 4});
    CHECK(bot.seen[1].theirs.at(0).guess.text() == "67891");
}

TEST_CASE("an SDK bot takes its last chance as second, and only as second") {
    ListBot bot;
    CHECK(printed_by(bot, "game 1\r\nN\r\n\r\n67891\r\n4H 0M\r\n38172\r\n0H 5M\r\nover tie\r\n") ==
          sdk_greeting + sdk_opening + "3H 0M\n12345\n0H 5M\n59214\n");
    CHECK(!bot.seen.at(0).last_chance());
    CHECK(bot.seen.at(1).last_chance());
    CHECK(printed_by(bot, "game 1\nS\n4H 0M\n38172\nover loss\n") == sdk_greeting + sdk_opening + "12345\n");
}

TEST_CASE("an SDK bot starts afresh wherever a game is cut short, and exits wherever its input ends") {
    for (const std::string cut : {"", "S\n", "N\n", "S\n4H 0M\n", "N\n67891\n", "S\n4H 0M\n67891\n"}) {
        INFO(cut);
        ListBot bot;
        const std::string before = printed_by(bot, "game 1\n" + cut);
        CHECK(printed_by(bot, "game 1\n" + cut + "over void\ngame 2\nS\n") == before + sdk_opening + "12345\n");
        CHECK(bot.seen.back().theirs.empty());
    }
}

TEST_CASE("an SDK bot's game depends on its seed alone, all 53 bits of it") {
    DiceBot bot;
    const auto game = [&](const std::string& seed) {
        return printed_by(bot, "game " + seed + "\nS\n").substr(sdk_greeting.size());
    };
    CHECK(printed_by(bot, "game 7\nS\nover void\ngame 8\nS\n") == sdk_greeting + game("7") + game("8"));
    CHECK(game("7") != game("8"));
    CHECK(game("7") != game(std::to_string((std::uint64_t{1} << 52U) + 7)));
}

TEST_CASE("an SDK bot ends with status 1 on a line out of place, or an exception of its own") {
    ListBot bot;
    for (const char* script : {"S\n", "game x\n", "game 1\nY\n", "game 1\nS\n12345\n", "game 1\nN\n11111\n"}) {
        INFO(script);
        printed_by(bot, script, 1);
    }
    bot.guesses.clear();
    CHECK(printed_by(bot, "game 1\nS\n", 1) == sdk_greeting + sdk_opening);
}

TEST_CASE("an SDK bot takes its variant from the environment") {
    setenv("ARBITRO_LENGTH", "4", 1);
    setenv("ARBITRO_DIGITS", "123456", 1);
    setenv("ARBITRO_REPEATS", "1", 1);
    setenv("ARBITRO_MOVE_MS", "250", 1);
    CHECK(sdk::Settings::from_environment().variant == Variant(4, "1-6", true));
    CHECK(sdk::Settings::from_environment().move_ms == 250);
    setenv("ARBITRO_LENGTH", "four", 1);
    CHECK(mentions(error_from(sdk::Settings::from_environment), "ARBITRO_LENGTH"));
    for (const char* name : {"ARBITRO_LENGTH", "ARBITRO_DIGITS", "ARBITRO_REPEATS", "ARBITRO_MOVE_MS"}) unsetenv(name);
    CHECK(sdk::Settings::from_environment().variant == Variant());
}
