#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "brackets/phase.hpp"
#include "brackets/seeds.hpp"

namespace arbitro {

enum class EntrantStatus { active, champion, eliminated, withdrawn, disqualified, ranked };

std::string_view name_of(EntrantStatus status);

/// One row of the table.
struct Standing {
    EntrantId entrant = nobody;
    EntrantStatus status = EntrantStatus::active;
    int phase = 0;  ///< The latest that it was drawn in.
    Tally tally;
    /// Two for a win and one for a tie, in a league or in a playoff. None for an entrant that is in neither.
    std::optional<std::int64_t> half_points;
    std::optional<Fault> fault;
    std::optional<MatchId> fault_match;  ///< None for a fault outside any match.
    std::uint64_t lot = 0;
    std::string_view decided_by;  ///< What put it above the next row; empty in the last.
    std::optional<std::size_t> prize;
    /// In a Swiss: the sum of its opponents' `half_points`.
    std::optional<std::int64_t> half_buchholz;

    std::optional<double> mean_guesses() const;
    std::optional<double> points() const;
    std::optional<double> buchholz() const;
    /// Of those that it could have had, from 0 to 1.
    std::optional<double> points_share() const;
    /// In an exam.
    std::optional<double> score() const { return tally.scores.mean(); }
    std::optional<std::array<double, 2>> score_interval() const { return tally.scores.interval(); }
    /// Disqualified or withdrawn: it wins nothing, and its games in a league count for nobody.
    bool struck_off() const { return status == EntrantStatus::disqualified || status == EntrantStatus::withdrawn; }
};

/// One step of an order. `compare` is negative if the first row ranks above the second, and 0 if it cannot say.
struct Criterion {
    std::string_view name;
    int (*compare)(const Standing&, const Standing&);
};

namespace criteria {
extern const Criterion fault;
extern const Criterion withdrawn;
extern const Criterion survived;
extern const Criterion phase;
extern const Criterion playoff;
extern const Criterion points;
extern const Criterion points_share;
extern const Criterion buchholz;
extern const Criterion score;
extern const Criterion mean_guesses;
extern const Criterion win_share;
extern const Criterion lot;
}  // namespace criteria

/// A row for each entrant before any play, by EntrantId.
std::vector<Standing> opening_standings(const Setup& setup, const Seeds& seeds);

/// Sorts the rows and fills in `decided_by`.
void sort_standings(std::vector<Standing>& rows, std::span<const Criterion> order);

/// Ends the sorted rows of a finished tournament. If they are `decided`, it names the champion and hands out the
/// prizes.
void award(std::vector<Standing>& rows, const Setup& setup, bool decided);

/// Which matches add to the rows of a table.
class CountingMatches {
public:
    CountingMatches(const Setup& setup, std::span<const Standing> rows)
        : setup_(setup), struck_off_(setup.entrants.size()) {
        for (const Standing& row : rows) struck_off_[row.entrant] = row.struck_off();
    }

    /// Whether a match counts, or will once it is played.
    bool has(const Phase& phase, const Pairing& pairing) const {
        if (pairing.walkover || phase.is_trial()) return false;
        return !setup_.voids_matches(phase.playoff) ||
               !(struck_off_[pairing.players[0]] || struck_off_[pairing.players[1]]);
    }

private:
    const Setup& setup_;
    std::vector<bool> struck_off_;
};

}  // namespace arbitro
