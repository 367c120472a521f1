#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/database.hpp"
#include "brackets/phase.hpp"
#include "results/dialogues.hpp"

namespace arbitro {

/// A match, or one of the ranges of a long one.
struct UnitId {
    MatchId match;
    int first_game = 1;

    friend auto operator<=>(const UnitId&, const UnitId&) = default;
};

/// What has been played of a unit.
struct UnitRecord {
    UnitId id;
    std::optional<MatchResult> result;  ///< None until its last game.
    std::string games;                  ///< Its lines of games.jsonl.
    std::vector<Dialogue> dialogues;    ///< Of its first forfeits.
};

/// tournament.db, the one source of truth: the setup and the games. Draws and ranks are worked out from those.
class Store {
public:
    static constexpr int format_version = 3;
    static constexpr std::string_view file_name = "tournament.db";

    /// Makes the file whole or not at all. `fill` adds notes before it appears.
    static void create(const Path& folder, const Setup& setup, const std::function<void(Store&)>& fill);

    /// Throws InputError if a folder has no store.
    static Path file_in(const Path& folder);

    /// A reader sees the store as it was when opened. Throws InputError if there is none, or it is of a newer format.
    /// Whatever finds a record damaged throws InputError too. An older format is upgraded with the first write.
    Store(const Path& folder, Database::Mode mode);

    Setup setup() const;
    void put_setup(const Setup& setup);

    /// Private text that the referee keeps under a name, such as how to start each entrant.
    std::optional<std::string> note(std::string_view name) const;
    void put_note(std::string_view name, std::string_view text);

    /// Replaces any earlier record of the unit.
    void put(const UnitRecord& unit);
    std::optional<UnitRecord> get(UnitId id) const;
    /// Each finished unit, in order.
    void each_result(const std::function<void(UnitId, MatchResult)>& visit) const;

    /// Each match that has anything on record, finished or not. In order.
    std::vector<MatchId> matches_begun() const;
    /// Moves a match's units out of the tournament, and keeps them under the number of the ruling.
    void supersede(MatchId id, int ruling);
    /// The lines of each superseded unit, in the order of ruling, match and game.
    void each_superseded(const std::function<void(int ruling, std::string_view games)>& visit) const;

    /// The first unit of a match as a ruling set it aside.
    std::optional<UnitRecord> superseded(int ruling, MatchId id) const;
    /// Removes the units of later phases, which a store of format 1 may hold after a commit that failed.
    void discard_phases_after(int phase);

    /// Nothing that was put is safe, or seen by readers, before this. After any failure, it and every write throw that
    /// failure again.
    void commit();

    [[noreturn]] void fail_as_damaged(const std::string& reason) const { database_.fail_as_damaged(reason); }

private:
    explicit Store(Database database) : database_(std::move(database)) {}
    void begin();
    /// From the columns phase, match, first_game, result, games and transcripts.
    UnitRecord unit_in(const Statement& row) const;

    Database database_;
    bool outdated_ = false;
};

}  // namespace arbitro
