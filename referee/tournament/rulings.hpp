#pragma once

#include "referee/entries/build/build.hpp"
#include "results/ledger.hpp"

namespace arbitro {

struct RulingRequest {
    /// Its kind, its subject by either of its names, and its reason.
    Ruling ruling;
    /// What it adds, or puts in the place of an entrant's program.
    std::optional<Entry> entry;
    /// It is one of a download, and stops nobody if it does not build: a late entry gets its row all the same, and a
    /// replacement is passed over.
    bool downloaded = false;
};

struct RulingSettings {
    /// For the builds. By default, the tournament's.
    std::optional<SandboxMode> sandbox;
    int jobs = 1;
    /// What no bot may see from now on, besides the entries.
    HiddenPaths hidden;
    /// Builds outside the tournament's folder, for rulings that will not be committed.
    bool dry_run = false;
    /// Of marks, by the entrant's name. They come after the rulings, and are not published.
    std::vector<std::pair<std::string, Adjustment>> adjustments;
};

/// A match whose games a ruling sets aside.
struct UndoneMatch {
    MatchId id;
    std::array<std::string, 2> players;
    std::optional<MatchResult> result;
    std::int64_t games = 0;
};

struct RulingEffect {
    int number = 0;  ///< From 1, among the tournament's rulings.
    std::vector<UndoneMatch> superseded;
    std::vector<MatchId> undone;  ///< Those, and any trial.
};

/// Some rulings, with their entries built and their effects worked out. They change nothing until commit().
class Rulings {
public:
    /// Throws InputError if one makes no sense after those before it, or its entry does not build. The caller holds the
    /// folder's lock.
    Rulings(Ledger& ledger, std::vector<RulingRequest> requests, RulingSettings settings, const Context& context);

    /// With these rulings as its last.
    const Setup& setup() const { return setup_; }
    const std::vector<RulingEffect>& effects() const { return effects_; }
    /// The downloaded replacements that did not build.
    const std::vector<Entrant>& passed_over() const { return passed_over_; }
    /// The new entries that built, and the sandbox that they can be tried in.
    std::vector<Entry> new_programs() const;
    std::shared_ptr<const Sandbox> open_their_sandbox(const Context& context) const;

    /// Commits all of them at once, reads the ledger afresh, and publishes.
    void commit();

private:
    /// Where the entries are built: apart from the others, so that a replaced program's files are kept.
    struct Copies {
        Path path;
        bool kept = false;
        ~Copies();
    };

    void name_entrants();
    void build(const Context& context);
    void work_out();

    Ledger& ledger_;
    const Path folder_;
    std::vector<RulingRequest> requests_;
    const RulingSettings settings_;
    const SandboxMode sandbox_;
    std::optional<TemporaryFolder> rehearsal_;
    Copies copies_;
    HiddenPaths hidden_;  ///< From the new entries.
    Setup setup_;
    std::vector<RulingEffect> effects_;
    std::vector<Entrant> passed_over_;
};

}  // namespace arbitro
