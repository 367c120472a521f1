#include "referee/play/opponent.hpp"

#include "tests/support/testing.hpp"

using namespace arbitro;
using namespace arbitro::play;

namespace {

const Code bots_secret = *Code::parse("59214");

/// Guesses the codes in order from `first`, and writes down what it is told.
class CountingSeat final : public Seat {
public:
    CountingSeat(int first, std::string& heard) : next_(first), heard_(heard) {}

    void begin_game(std::uint64_t seed) override { heard_ += "game " + std::to_string(seed) + '\n'; }
    Answer<Code> opening() override { return bots_secret; }
    void prompt(const Prompt& prompt) override {
        prompt.print(heard_);
        asked_ = prompt.guess;
    }
    Answer<Clue> clue() override { return score(bots_secret, *asked_); }
    Answer<std::optional<Code>> guess(bool /*last_chance*/) override { return Variant().code_at(next_++); }
    Duration move_time() const override { return {}; }
    void end_game(const Prompt& rest, Ending ending) override {
        rest.print(heard_);
        heard_ += "over " + std::string(name_of(ending)) + '\n';
    }

private:
    int next_;
    std::string& heard_;
    std::optional<Code> asked_;
};

struct Duel {
    explicit Duel(int drift)
        : opponent([this, drift] { return std::make_unique<CountingSeat>(drift * starts++, heard); }, 7) {
        REQUIRE_FALSE(opponent.open());
    }

    void person_guesses(std::string_view code) {
        race.add({*Code::parse(code), score(bots_secret, *Code::parse(code))});
    }

    std::string computer_gets(Clue clue) {
        const Code guess = *std::get<std::optional<Code>>(opponent.guess(race));
        race.add({guess, clue});
        return guess.text();
    }

    solver::Space space{Variant()};
    Race race{space, 100, person};
    std::string heard;
    int starts = 0;
    Opponent opponent;
};

}  // namespace

TEST_CASE("taking back a miss leaves the bot running, and its guess stands") {
    Duel duel(0);
    duel.person_guesses("67891");
    CHECK(duel.computer_gets({1, 1}) == "12345");
    duel.race.rewind(person, 0);
    duel.person_guesses("13579");
    CHECK(duel.computer_gets({1, 1}) == "12345");
    duel.person_guesses("59214");
    CHECK(duel.computer_gets({2, 1}) == "12346");
    duel.opponent.finish(duel.race);
    CHECK(duel.heard == "game 7\nN\n67891\n1H 1M\n59214\n2H 1M\nover loss\n");
}

TEST_CASE("a hit in place of a miss starts the bot again") {
    Duel duel(0);
    duel.person_guesses("67891");
    duel.computer_gets({1, 1});
    duel.race.rewind(person, 0);
    duel.person_guesses("59214");
    duel.computer_gets({1, 1});
    CHECK(duel.heard == "game 7\nN\n67891\nover void\ngame 7\nN\n59214\n");
}

TEST_CASE("a changed clue reaches a bot that repeats itself, and replaces one that does not") {
    for (const int drift : {0, 100}) {
        Duel duel(drift);
        for (int round = 0; round < 2; ++round) {
            duel.person_guesses("67891");
            duel.computer_gets({1, 1});
        }
        duel.race.rewind(computer, 0);
        CHECK(duel.computer_gets({0, 2}) == "12345");
        duel.person_guesses("67891");
        duel.computer_gets({1, 1});

        CHECK(duel.starts == 2);
        CHECK(duel.opponent.replaced() == (drift != 0));
        CHECK(duel.opponent.secret() == bots_secret);
        CHECK(duel.heard.ends_with(drift == 0 ? "game 7\nN\n67891\n0H 2M\n67891\n" : "game 7\nN\n67891\nover void\n"));
    }
}
