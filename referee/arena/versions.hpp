#pragma once

// What members have sent, and what came of it. Whatever is not met throws Refusal.

#include <functional>

#include "brackets/match/luck.hpp"
#include "brackets/match/match.hpp"
#include "referee/arena/members.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro::arena {

struct Version {
    enum class State { waiting, accepted, rejected };

    Id id = 0;
    Id member = 0;
    int number = 0;
    std::string file;  ///< Empty for a house bot.
    std::int64_t bytes = 0;
    Moment time = 0;
    std::string seed;  ///< Of its exam. Never shown.
    State state = State::waiting;
    std::string detail;   ///< Why it was rejected; or, of one that has passed, why it could not be examined again.
    Tally tally;          ///< As far as exam_figures() goes.
    bool placed = false;  ///< Its first games are over.
    bool again = false;   ///< It is to get a new score, and has its old one until then.
    Id faulted_in = 0;    ///< The latest challenge in which it had a fault.
};

std::string_view name_of(Version::State state);

/// What its author is shown of a version.
struct Report {
    std::string json = "{}";
    std::string log;
};

/// Gives the next piece of a file, and nothing at its end.
using Pieces = std::function<std::optional<std::string>()>;

/// A file's name as it is kept.
std::string checked_file_name(std::string_view name);
/// What can be told before an upload's body is read.
void require_upload_allowed(const Settings& settings, const Reading& db, Id member, std::uint64_t bytes);
/// Older versions make room if they must. The same file as before gets the same secrets, and any score that it has.
/// It counts though the arena has closed since it `began` to come. Returns its number.
int add_version(const Settings& settings, Writing& db, Id member, const std::string& file, std::int64_t bytes,
                const Pieces& pieces, Moment began);

/// From the columns games, sum, squares, cubes and figures.
Tally tally_at(const Statement& row, int first_column);
std::optional<Version> version_with_id(const Reading& db, Id id);
std::optional<Version> version_of(const Reading& db, Id member, std::int64_t number);
/// The same, for a number that somebody gave.
Version version_asked_for(const Reading& db, const Member& member, std::int64_t number);
/// Oldest first.
std::vector<Version> versions_of(const Reading& db, Id member);
std::int64_t disk_used_by(const Reading& db, Id member);
Report report_on(const Reading& db, Id version);
/// The file as it was sent. It throws if the version goes meanwhile.
Pieces upload_of(ArenaStore& store, const Version& version);

/// Stores a version's status, detail and scores, and so those of every copy of it, unless it has gone, or been sent to
/// be examined again, since it was read. One that has just passed becomes active, unless a later one has passed too.
void record(Writing& db, const Version& version, const Report& report);
void activate(Writing& db, const Version& version);
/// A rejected version will be tested again. An accepted one will get a new score, from new secrets.
void examine_again(Writing& db, const Version& version);
/// Meets that wish, once it is known what comes of it: the version and its copies take this seed.
void end_wait_for_exam(Writing& db, const Version& version, const std::string& seed);

/// The version that this one took over from, or else the latest before it that passed.
std::optional<Version> forerunner_of(const Reading& db, const Version& version);

/// Unpacks a version under `folder`, which the entry refers to until it is built. If its files cannot be made out, or
/// this machine lacks their tools, it has a build fault.
Entry entry_of(Arena& arena, const Version& version, const Path& folder, const std::stop_token& stop);

}  // namespace arbitro::arena
