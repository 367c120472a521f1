#include "referee/arena/closing.hpp"
#include "referee/arena/failure.hpp"
#include "referee/arena/fixed_rules.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/arena/service/route.hpp"
#include "referee/arena/status.hpp"

namespace arbitro::arena {
namespace {

// Callers look at the queue before the store, so that a version which has just left the one is finished in the other.
Json version_json(const Version& version, const std::vector<Queued>& queue, const std::optional<Scale>& scale) {
    const auto queued = std::ranges::find(queue, Job::Key(Job::Kind::test, version.id),
                                          [](const Queued& one) { return one.job.key(); });
    const Queued state = queued != queue.end()
                             ? *queued
                             : Queued{.ahead = static_cast<int>(std::ranges::count(queue, false, &Queued::running))};
    const bool waiting = version.state == Version::State::waiting;
    Json json{{"version", version.number},
              {"status", waiting && state.running ? "testing" : name_of(version.state)},
              {"detail", waiting && !state.trouble.empty()
                             ? "the arena's machine failed, through no fault of yours; it will try again"
                             : version.detail}};
    json.update(scores_json(waiting ? Scores() : version.tally.scores));
    json.update({{"file", version.file}, {"bytes", version.bytes}, {"time", version.time}, {"progress", nullptr}});
    json["mark"] = scale && version.placed && !waiting ? Json(scale->grade(version.tally).mark) : Json();
    if (version.state == Version::State::rejected || (!waiting && version.placed && !version.again)) return json;
    Json& progress = json["progress"] = {{"step", state.progress.step}};
    if (!state.running) progress["ahead"] = state.ahead;
    if (state.progress.of > 0) progress.update({{"games", state.progress.games}, {"of", state.progress.of}});
    return json;
}

/// Those of the active bot: how many games of its exam it has forfeited, and the latest challenge with one.
Json faults_json(const Reading& db, const Member& member) {
    const std::optional<Version> active = version_of(db, member.id, member.active);
    if (!active) return nullptr;
    const std::int64_t forfeits =
        db.number("SELECT json_extract(json, '$.forfeits') FROM reports WHERE version = ?", active->id);
    const Id challenge = db.number("SELECT id FROM challenges WHERE id = ?", active->faulted_in);
    if (forfeits == 0 && challenge == 0) return nullptr;
    return {{"forfeits", forfeits}, {"challenge", challenge > 0 ? Json(challenge) : Json()}};
}

HttpReply get_member(const Call& call) {
    const Limits& limits = call.settings().limits;
    const std::vector<Queued> queue = call.service.scheduler.queue();
    const Reading db(call.store());
    // The organiser is nobody's member, and has nothing.
    const Member member = member_numbered(db, call.member ? call.member->id : 0).value_or(Member());
    const int rank = rank_of(call.settings(), db, member.id);
    const std::optional<Scale> scale = provisional_scale(call.settings(), db);
    Json versions = Json::array();
    for (const Version& version : versions_of(db, member.id)) versions.push_back(version_json(version, queue, scale));
    return json_reply({{"name", call.member ? Json(call.member->name) : Json()},
                       {"organiser", !call.member},
                       {"active", member.active > 0 ? Json(member.active) : Json()},
                       {"rank", rank > 0 ? Json(rank) : Json()},
                       {"faults", faults_json(db, member)},
                       {"uploads_left", Quota::of_uploads(limits).left(db, member.id)},
                       {"challenges_left", Quota::of_challenges(limits).left(db, member.id)},
                       {"disk_used", disk_used_by(db, member.id)},
                       {"versions", std::move(versions)}});
}

Version version_called(const Call& call, const Reading& db) {
    return version_asked_for(db, call.member.value(), call.number());
}

/// How it stands beside the version that it followed, if both have scores.
Json comparison_json(const Reading& db, const Version& version) {
    const std::optional<Version> other = version.placed ? forerunner_of(db, version) : std::nullopt;
    if (!other || !other->tally.scores.interval() || !version.tally.scores.interval()) return nullptr;
    const std::weak_ordering order = compare(version.tally.scores, other->tally.scores);
    return {{"version", other->number},
            {"score", *other->tally.scores.mean()},
            {"verdict", other->seed == version.seed ? "same"
                        : std::is_lt(order)         ? "better"
                        : std::is_gt(order)         ? "worse"
                                                    : "close"}};
}

Json house_histograms(const Settings& settings, const Reading& db) {
    Json histograms = Json::object();
    for (const std::string& name : settings.house) {
        const Version version = version_of(db, member_named(db, name).value().id, 1).value();
        histograms[name] = parse_json(report_on(db, version.id).json).value("histogram", Json::array());
    }
    return histograms;
}

HttpReply get_version(const Call& call) {
    const std::vector<Queued> queue = call.service.scheduler.queue();
    const Reading db(call.store());
    const Version version = version_called(call, db);
    Json json = version_json(version, queue, provisional_scale(call.settings(), db));
    json.update({{"active", member_numbered(db, version.member).value().active == version.number},
                 {"compared", comparison_json(db, version)},
                 {"checks", Json::array()},
                 {"failure", nullptr},
                 {"histogram", Json::array()},
                 {"costliest", Json::array()},
                 {"house_histograms", house_histograms(call.settings(), db)}});
    json.update(parse_json(report_on(db, version.id).json));
    json["failure"] = shown_failure(json["failure"], language_of(call.request));
    return json_reply(json);
}

HttpReply get_file(const Call& call) {
    const Version version = version_called(call, Reading(call.store()));
    return {.pieces = upload_of(call.store(), version),
            .headers = attachment(version.file, "application/octet-stream")};
}

HttpReply get_log(const Call& call) {
    const Reading db(call.store());
    const Version version = version_called(call, db);
    return {.body = std::make_shared<const std::string>(report_on(db, version.id).log),
            .headers = attachment(fmt::format("version-{}.log", version.number), "text/plain; charset=utf-8")};
}

HttpReply store_upload(const Call& call, const std::string& file, const Uploads::Incoming& incoming, Moment began) {
    const Pieces pieces = incoming.contents();
    Writing db(call.store());
    const Id member = holder_of_key(call.service, db, call.request).value().id;  // It may have been replaced meanwhile.
    const int number = add_version(call.settings(), db, member, file,
                                   static_cast<std::int64_t>(call.request.body_bytes), pieces, began);
    commit(call, db);
    return json_reply({{"version", number}}, 202);
}

HttpReply post_version(const Call& call) {
    const HttpRequest& request = call.request;
    const auto in_time = std::make_shared<const Fd>(hold_back_closing(call.service.arena));
    const Moment began = present();
    require_upload_allowed(call.settings(), Reading(call.store()), call.member.value().id, request.body_bytes);
    const std::string file = checked_file_name(request.parameter("file"));
    const auto incoming =
        std::make_shared<Uploads::Incoming>(call.service.uploads, call.member.value().id, request.body_bytes);
    return {.take = [incoming](std::string_view piece) { incoming->add(piece); },
            .taken =
                [call, file, incoming, in_time, began] {
                    return guarded(call.service, call.request,
                                   [&] { return store_upload(call, file, *incoming, began); });
                }};
}

HttpReply post_activation(const Call& call) {
    Writing db(call.store());
    require_open(call.settings(), db);
    activate(db, version_called(call, db));
    commit(call, db);
    return json_reply({{"active", call.number()}});
}

HttpReply post_examination(const Call& call) {
    Writing db(call.store());
    examine_again(db, version_called(call, db));
    commit(call, db);
    return json_reply({{"version", call.number()}}, 202);
}

}  // namespace

std::vector<Route> version_routes() {
    using enum Route::Method;
    using enum Route::For;
    return {{get, "/api/me", any_key, get_member},
            {upload, "/api/versions", member, post_version},
            {get, "/api/versions/*", member, get_version},
            {get, "/api/versions/*/file", member, get_file},
            {get, "/api/versions/*/log", member, get_log},
            {post, "/api/versions/*/activate", member, post_activation},
            {get, "/api/organiser/members/@", organiser, get_member},
            {get, "/api/organiser/members/@/versions/*", organiser, get_version},
            {get, "/api/organiser/members/@/versions/*/file", organiser, get_file},
            {get, "/api/organiser/members/@/versions/*/log", organiser, get_log},
            {post, "/api/organiser/members/@/versions/*/examine", organiser, post_examination}};
}

}  // namespace arbitro::arena
