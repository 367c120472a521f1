#pragma once

// Signs that an entrant is not original, or not random. They change no result: the organiser decides.

#include <string>
#include <string_view>
#include <vector>

#include "brackets/phase.hpp"

namespace arbitro {

struct Warning {
    std::string_view kind;            ///< Such as "identical_files".
    std::vector<EntrantId> entrants;  ///< By name.
    std::string detail;
};

/// One warning for each set of entrants that share a fingerprint.
std::vector<Warning> identical_files(const Setup& setup);

/// A hash of the guesses that a side made in a game; 0 if it made none.
std::uint64_t game_mark(const GameRecord& game, Side side);

/// Tells whether a sample holds fewer different codes than even draws from all of a variant's codes would give.
class RepeatTest {
public:
    /// The most often that it flags a sample that was drawn evenly.
    static constexpr double false_alarm_rate = 1e-6;
    static constexpr int max_sample = 500;

    explicit RepeatTest(std::int64_t all_codes);

    bool beyond_chance(int drawn, int different) const { return different < fewest_plausible_.at(drawn); }

private:
    std::vector<int> fewest_plausible_;  ///< By the size of the sample.
};

/// Keeps each entrant's first `RepeatTest::max_sample` secrets, and as many of the guesses with which it started a
/// game. In an exam it keeps the marks of its first games too.
class RepeatWatch {
public:
    static constexpr std::size_t games_compared = 60;

    /// The setup must outlive it.
    explicit RepeatWatch(const Setup& setup);

    /// False if more games of these players would add nothing.
    bool wants(const Pairing& pairing) const;
    /// Games must come in the order of games.jsonl.
    void add(const Pairing& pairing, const GameRecord& game);

    /// About repeats and copies, by the first entrant's name.
    std::vector<Warning> warnings() const;
    /// About the entrants that are an unchanged starter.
    std::vector<Warning> like_starters() const;

private:
    struct Sample {
        int drawn = 0;
        std::vector<Code> different;  ///< Sorted.

        bool full() const { return drawn == RepeatTest::max_sample; }
        void add(const std::optional<Code>& code);
    };
    struct Habits {
        Sample secrets;
        Sample openings;
        std::vector<std::uint64_t> marks;
        std::vector<std::optional<Code>> sought;  ///< The first few, which tell who met the same secrets.
    };

    /// Under rules_version 2, and after it.
    std::vector<Warning> same_play() const;
    std::vector<Warning> copies() const;

    const Setup* setup_;
    RepeatTest test_;
    std::vector<Habits> habits_;  ///< By EntrantId.
};

}  // namespace arbitro
