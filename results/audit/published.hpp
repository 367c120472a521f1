#pragma once

#include <memory>

#include "base/files.hpp"
#include "brackets/bracket.hpp"
#include "results/json.hpp"
#include "results/warnings.hpp"

namespace arbitro {

struct ListedMatch {
    std::array<EntrantId, 2> players{};
    /// The games that each player won, and the ties. None until it is played.
    std::optional<std::array<std::int64_t, 3>> score;
    bool walkover = false;
};

struct ListedPhase {
    bool playoff = false;
    std::vector<ListedMatch> matches;
};

/// What a standings.json claims. Reading it checks its shape, and none of its claims.
class Published {
public:
    /// Throws InputError.
    explicit Published(const Path& file);
    ~Published();

    /// The file's name, for messages.
    std::string name;
    /// Its seed is empty unless `seed_shown`.
    Setup setup;
    bool finished = false;
    bool seed_shown = false;
    std::string commitment;
    std::vector<ListedPhase> phases;
    /// How the trial of a lone survivor's opening went, if there was one.
    std::optional<MatchResult> trial;
    /// By EntrantId: disqualified or withdrawn.
    std::vector<bool> struck_off;

    /// Against the whole file as the referee would write it for a finished bracket. `repeats` are the warnings that
    /// the games call for; a warning of any other kind is taken on trust.
    std::optional<std::string> difference_from(const Bracket& bracket, const std::vector<Warning>& repeats) const;
    /// Against each entrant's totals alone, by EntrantId.
    std::optional<std::string> difference_from(const std::vector<Tally>& totals) const;
    /// Whether it has a warning that the games cannot bear out.
    bool has_private_warnings() const;

private:
    std::optional<std::string> difference_from_json(const Json& expected) const;
    void read();
    void read_entrants();
    void read_phases();

    std::unique_ptr<const Json> json_;
    std::vector<EntrantId> rows_;
    std::vector<Warning> warnings_;
    std::map<std::string, EntrantId> ids_;
};

}  // namespace arbitro
