#pragma once

#include "results/ledger.hpp"

namespace arbitro {

inline constexpr std::string_view standings_file_name = "standings.json";
inline constexpr std::string_view games_file_name = "games.jsonl";
/// The games that rulings have set aside. It exists only after one.
inline constexpr std::string_view superseded_file_name = "superseded.jsonl";

/// Throws InputError if games.jsonl has games that the store has lost, as when it is copied without its log.
void refuse_store_behind_its_games(const Ledger& ledger);

/// Keeps what the public sees in step with a ledger: standings.json, games.jsonl, the calendar, and at the end the
/// site.
class PublicFiles {
public:
    /// Writes the files afresh, so whatever an interruption left of them does not matter. A damaged store replaces
    /// none.
    explicit PublicFiles(Ledger& ledger);

    /// Commits first: nothing is shown that could still be lost. A match's games wait for those of earlier matches.
    void update();
    /// Writes the site, if there is one already or it is `wanted`.
    void update_site(bool wanted = false) const;

private:
    void append_games();
    void write_superseded() const;
    void write_standings() const;
    void write_calendar();

    Ledger& ledger_;
    OutputFile games_;
    MatchId next_{1, 1};
    std::optional<std::pair<std::size_t, bool>> in_calendar_;  ///< The phases drawn, and whether that is the end.
};

}  // namespace arbitro
