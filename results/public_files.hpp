#pragma once

#include "results/ledger.hpp"

namespace arbitro {

inline constexpr std::string_view standings_file_name = "standings.json";
inline constexpr std::string_view games_file_name = "games.jsonl";
/// The games that rulings have set aside. It exists only after one.
inline constexpr std::string_view superseded_file_name = "superseded.jsonl";

/// Keeps standings.json and games.jsonl in step with a ledger.
class PublicFiles {
public:
    /// Writes both afresh, so whatever an interruption left of them does not matter.
    explicit PublicFiles(Ledger& ledger);

    /// Commits first: nothing is shown that could still be lost. A match's games wait for those of earlier matches.
    void update();

private:
    void append_games();
    void write_superseded() const;
    void write_standings() const;

    Ledger& ledger_;
    OutputFile games_;
    MatchId next_{1, 1};
};

}  // namespace arbitro
