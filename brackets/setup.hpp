#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/histogram.hpp"
#include "brackets/match/record.hpp"
#include "brackets/match/rules.hpp"
#include "brackets/match_id.hpp"

namespace arbitro {

/// An index into Setup::entrants.
using EntrantId = int;
inline constexpr EntrantId nobody = -1;

/// Points for an appeal, out of Marking::top.
struct Adjustment {
    double points = 0;
    std::string reason;
};

/// What an entry's source text comes to, whatever its names, comments and layout.
struct SourceShape {
    /// Hashes of its runs of tokens that no starter has, in order of size.
    std::vector<std::uint32_t> own;
    bool is_starter = false;
};

/// The public side of an entry.
struct Entrant {
    std::string name;
    std::optional<std::string> author;
    bool exhibition = false;
    std::optional<Fault> build_fault;
    /// A hash of the entry's files, whatever their names. Empty for a house bot or a console. Never published.
    std::string fingerprint;
    /// A student's id on a learning platform, and whether it marked the entry late. Never published.
    std::optional<std::string> id;
    bool late = false;
    /// If `name` is a pseudonym. Never published.
    std::optional<std::string> real_name;
    /// In an exam. Never published.
    SourceShape shape;
    std::vector<Adjustment> adjustments;

    const std::string& private_name() const { return real_name ? *real_name : name; }
};

enum class FormatKind { contest, knockout, league, gauntlet, swiss, exam };

class Format;
struct Setup;

/// What the rest of the referee may know of a format. Each states its own, in its file.
struct FormatTraits {
    std::string_view name;
    /// Its matches are played for points, and it has ratings and a cross-table. Otherwise it knocks entrants out.
    bool for_points = false;
    /// All its matches are drawn at the start, so a ruling leaves the others' alone.
    bool one_phase = false;
    /// The first entrant listed is in every match.
    bool has_challenger = false;
    /// Each entrant plays alone against the examiner, which is listed first and has no row in the standings.
    bool has_examiner = false;
    /// It takes `seeding = "listed"`.
    bool can_be_seeded = false;
    /// It takes `rounds`, and its rows have a Buchholz score.
    bool has_rounds = false;
    /// The setup must outlive the format. Throws InputError if it cannot be played.
    std::unique_ptr<Format> (*make)(const Setup&) = nullptr;
};

extern const FormatTraits contest_traits, knockout_traits, league_traits, gauntlet_traits, swiss_traits, exam_traits;

/// In the order of FormatKind.
std::vector<std::string_view> format_names();
std::string_view name_of(FormatKind format);
/// Throws InputError.
FormatKind parse_format(std::string_view name);

std::string_view name_of(OnFault on_fault);
/// Throws InputError.
OnFault parse_on_fault(std::string_view name);

enum class RulingKind { add, replace, withdraw, rematch };

std::string_view name_of(RulingKind kind);
/// Throws InputError.
RulingKind parse_ruling_kind(std::string_view name);

/// A decision of the organiser's, made after the draw.
struct Ruling {
    RulingKind kind = RulingKind::add;
    std::string entrant;           ///< Empty for a rematch.
    std::optional<MatchId> match;  ///< For a rematch alone.
    std::string reason;
    /// The first phase that it bears on; one past the last if it bears on the ranks alone.
    int phase = 1;
    /// The entrant was not in the draw before: it is late, or its first program did not build.
    bool joins_draw = false;
    /// The matches whose games it set aside.
    std::vector<MatchId> superseded;
    /// For a withdrawal, the matches that the entrant had finished. They stand; any other of its matches is a walkover.
    std::vector<MatchId> upheld;
    /// Random text for play_seed(), if the seed had been published when the ruling was made. As secret as the seed.
    std::string salt;
    /// In an exam, what it has played meets secrets of its own.
    bool new_secrets = false;
    /// For a second try: the better of the two counts in the marks, and whether the first was late. Never published.
    bool keep_better = false;
    bool was_late = false;
};

/// How many matches and games a format draws, and in what order.
struct FormatOptions {
    int max_stalled_phases = 20;
    int games_per_pairing = 20;
    int playoff_games = 0;
    /// Of a Swiss. 0 for a number that suits the field.
    int rounds = 0;
    /// The order of the list of entrants is their seeding. Otherwise the draw is by lot.
    bool seeded = false;
    int exam_games = 0;  ///< 0 except in an exam.
};

/// How a house bot does on a board.
struct Yardstick {
    double score = 0;
    Histogram histogram;
};

/// How an exam's results become marks. Never published.
struct Marking {
    double top = 10;
    double fault_weight = 2;
    /// The organiser's own {score, mark} pairs, by score. Without them, the yardsticks set the scale.
    std::vector<std::array<double, 2>> scale;
    /// Both are empty under rules_version 2.
    Yardstick consistent;
    Yardstick best;
    /// The score of always guessing the lowest code that fits. 0 if it was not measured.
    double in_order = 0;
};

/// All that the organiser decides. With the games' results it decides everything else.
struct Setup {
    std::string name;
    FormatKind format = FormatKind::contest;
    std::string seed;
    Rules rules;
    FormatOptions options;
    std::vector<std::string> prizes;
    /// In the order listed, on which nothing depends but a seeding, and who is the challenger or the examiner.
    std::vector<Entrant> entrants;
    /// Oldest first. `entrants` is as the last of them left it.
    std::vector<Ruling> rulings;

    /// Its entrants have made-up names.
    bool pseudonyms = false;
    Marking marking;
    /// In an exam of rules_version 2, the marks of the first games of the starter bots, by language: see game_mark().
    /// Never published.
    std::map<std::string, std::vector<std::uint64_t>> starter_games;

    const FormatTraits& traits() const;
    /// `nobody` except in an exam.
    EntrantId examiner() const { return traits().has_examiner ? 0 : nobody; }
    /// Whether a match of such a phase counts for nobody once either player is disqualified or withdrawn.
    bool voids_matches(bool playoff) const { return playoff || traits().for_points || traits().has_examiner; }
    /// By its public name or its real one. `nobody` if there is none.
    EntrantId entrant_named(std::string_view wanted) const;
};

inline constexpr std::string_view default_tournament_name = "Tournament";
inline constexpr int max_exam_limit = 80;
inline constexpr int usual_exam_games = 500;
inline constexpr std::string_view examiner_name = "(examiner)";

/// What a format plays by unless it is told otherwise.
Rules default_rules(FormatKind format);
/// An exam_limit that suited the old board becomes one that suits this.
void change_board(Rules& rules, const Variant& variant);
/// A new tournament of that format, with those rules.
Setup default_setup(FormatKind format);

/// What the bots' seeds derive from. It is the tournament's seed until a ruling, and changes with each, so that no
/// game is played with secrets that have been published.
std::string play_seed(const Setup& setup);
/// The same for an entrant's match in an exam: the tournament's seed, or as it was after the ruling that has the match
/// played.
std::string exam_seed(const Setup& setup, EntrantId entrant, MatchId match);

}  // namespace arbitro
