#include "referee/author/play/opponent.hpp"

#include "referee/seats/relay.hpp"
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

/// A person who starts. Each call plays from the start, as after going back, and gives the computer's guesses.
struct Person : OwnSeat {
    explicit Person(int drift)
        : opponent(
              space, [this, drift] { return std::make_unique<CountingSeat>(drift * starts++, heard); }, 7) {}

    std::vector<std::string> plays(std::vector<std::pair<std::string, Clue>> given) {
        rounds = std::move(given);
        asked.clear();
        Relay relay({}, {}, {this, &opponent}, {});
        relay.play([&] { return asked.size() < rounds.size(); });
        REQUIRE_FALSE(relay.faulted());
        if (relay.game().settled() && ends_games) relay.end();
        return asked;
    }

    Answer<std::optional<Code>> guess(bool /*last_chance*/) override { return Code::parse(rounds[asked.size()].first); }
    Clue clue_for(const Code& guess) override {
        asked.push_back(guess.text());
        return rounds[asked.size() - 1].second;
    }

    solver::Space space{Variant()};
    std::vector<std::pair<std::string, Clue>> rounds;
    std::vector<std::string> asked;
    std::string heard;
    int starts = 0;
    bool ends_games = false;
    Opponent opponent;
};

using Guesses = std::vector<std::string>;

}  // namespace

TEST_CASE("taking back a miss leaves the bot running, and its guess stands") {
    Person duel(0);
    duel.ends_games = true;
    CHECK(duel.plays({{"67891", {1, 1}}}) == Guesses{"12345"});
    CHECK(duel.plays({{"13579", {1, 1}}, {"59214", {2, 1}}}) == Guesses{"12345", "12346"});
    CHECK(duel.heard == "game 7\nN\n67891\n1H 1M\n59214\n2H 1M\nover loss\n");
}

TEST_CASE("a hit in place of a miss starts the bot again") {
    Person duel(0);
    duel.plays({{"67891", {1, 1}}});
    duel.plays({{"59214", {1, 1}}});
    CHECK(duel.heard == "game 7\nN\n67891\nover void\ngame 7\nN\n59214\n");
}

TEST_CASE("a changed clue reaches a bot that repeats itself, and replaces one that does not") {
    for (const int drift : {0, 100}) {
        Person duel(drift);
        duel.plays({{"67891", {1, 1}}, {"67891", {1, 1}}});
        CHECK(duel.plays({{"67891", {0, 2}}, {"67891", {1, 1}}})[0] == "12345");

        CHECK(duel.starts == 2);
        CHECK(duel.opponent.replaced() == (drift != 0));
        CHECK(duel.opponent.secret() == bots_secret);
        CHECK(duel.heard.ends_with(drift == 0 ? "game 7\nN\n67891\n0H 2M\n67891\n" : "game 7\nN\n67891\nover void\n"));
    }
}
