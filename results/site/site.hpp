#pragma once

// Every public file of a tournament, by name. `publish` writes them all and `serve` makes them on demand, so nothing
// that is not here can reach a spectator.
//
//   index.html, *.css, *.js          the pages, the same for every tournament
//   standings.json, calendar.ics     downloads, with games.jsonl
//   data/tournament.js               standings.json without its matches: all that the first page loads
//   data/phase-PHASE-PAGE.js         a page of a phase's matches
//   data/entrant-ID.js               an entrant's matches, histogram and faults
//   data/games-PHASE-GROUP-PART.js   the games of a group of short matches, or a part of a long one
//   data/screen-MATCH-PLAYER.png     a Spectrum's screen at the end of a match
//
// Data files are scripts, `receive(NAME, JSON)`, because a page opened from a folder may not fetch.

#include <functional>
#include <map>
#include <set>

#include "base/embedded.hpp"
#include "results/json.hpp"
#include "results/ledger.hpp"
#include "results/site/match_digest.hpp"
#include "results/site/timetable.hpp"

namespace arbitro {

EmbeddedFiles site_assets();

enum class Showing {
    published,
    idle,  ///< Served, with no referee at work.
    live,
    held_back,  ///< Live, and behind the ledger: whatever would tell of what is to come is left out.
};

class Site {
public:
    static constexpr std::string_view data_folder = "data";
    static constexpr std::string_view first_data_file = "tournament.js";
    static constexpr int matches_per_page = 200;
    static constexpr int games_per_file = 200;

    /// Shows what `bracket` has reached, which may be less than the ledger holds. Both must outlive the site.
    Site(const Ledger& ledger, const Bracket& bracket, Showing showing);

    std::vector<std::string> downloads() const;
    /// All but games.jsonl, which may be too large to hold.
    std::vector<std::string> top_files() const;
    std::optional<std::string> top_file(std::string_view name) const;

    void each_data_file(const std::function<void(const std::string&)>& visit);
    std::optional<std::string> data_file(const std::string& name);

    struct GamesCursor {
        MatchId match{1, 1};
        std::vector<MatchPlan> ranges;  ///< Those of the match before `match` that are still to come, last first.
    };
    /// games.jsonl, a piece at a time. Nothing at its end.
    std::optional<std::string> next_games(GamesCursor& cursor);

private:
    Json tournament_data() const;
    Json phase_summary(const Phase& phase) const;
    Json match_data(MatchId id) const;
    Json entrant_data(EntrantId entrant);
    std::optional<std::string> phase_page(int number, int page) const;
    std::optional<std::string> games_data(int number, int group, int part);
    std::optional<std::string> screen(const std::string& name) const;

    /// It counts for nobody. A walkover that puts a player through is not void.
    bool is_void(const Phase& phase, const Pairing& pairing) const;
    /// Null for a trial, which is no phase of play.
    const Phase* phase_numbered(int number) const;
    const MatchDigest& digest_of(MatchId id);
    /// Of a finished match: those that count.
    std::vector<MatchPlan> ranges_played(MatchId id);

    const Ledger& ledger_;
    const Bracket& bracket_;
    Showing showing_;
    std::vector<Warning> warnings_;
    std::optional<Timetable> timetable_;
    std::vector<std::vector<MatchId>> matches_of_;  ///< By entrant.
    std::set<std::string> screens_;                 ///< Those of finished matches, as "1.3-2.png".
    std::vector<MatchId> begun_;                    ///< In order: the matches with any game on record.
    CountingMatches counting_;
    std::map<MatchId, MatchDigest> digests_;
};

}  // namespace arbitro
