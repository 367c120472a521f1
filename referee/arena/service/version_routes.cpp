#include "referee/arena/failure.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/arena/service/route.hpp"
#include "referee/arena/status.hpp"

namespace arbitro::arena {
namespace {

// Callers look at the queue before the store, so that a version which has just left the one is finished in the other.
Json version_json(const Version& version, const std::vector<Queued>& queue) {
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
    if (version.state == Version::State::rejected || (!waiting && version.placed)) return json;
    Json& progress = json["progress"] = {{"step", state.progress.step}};
    if (!state.running) progress["ahead"] = state.ahead;
    if (state.progress.of > 0) progress.update({{"games", state.progress.games}, {"of", state.progress.of}});
    return json;
}

HttpReply get_member(const Call& call) {
    const Limits& limits = call.settings().limits;
    const std::vector<Queued> queue = call.service.scheduler.queue();
    const Reading db(call.store());
    // The organiser is nobody's member, and has nothing.
    const Member member = member_numbered(db, call.member ? call.member->id : 0).value_or(Member());
    const int rank = rank_of(call.settings(), db, member.id);
    Json versions = Json::array();
    for (const Version& version : versions_of(db, member.id)) versions.push_back(version_json(version, queue));
    return json_reply({{"name", call.member ? Json(call.member->name) : Json()},
                       {"organiser", !call.member},
                       {"active", member.active > 0 ? Json(member.active) : Json()},
                       {"rank", rank > 0 ? Json(rank) : Json()},
                       {"uploads_left", Quota::of_uploads(limits).left(db, member.id)},
                       {"challenges_left", Quota::of_challenges(limits).left(db, member.id)},
                       {"disk_used", disk_used_by(db, member.id)},
                       {"versions", std::move(versions)}});
}

Version version_asked_for(const Call& call, const Reading& db) {
    if (std::optional<Version> version = version_of(db, call.member.value().id, call.number())) return *version;
    throw Refusal(404,
                  {"there is no version {}: it was never sent, or has made room for newer ones",
                   "no hay versión {}: nunca se envió, o ha dejado sitio a otras más recientes"},
                  call.number());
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
    const Version version = version_asked_for(call, db);
    Json json = version_json(version, queue);
    json.update({{"active", member_numbered(db, version.member).value().active == version.number},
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
    const Version version = version_asked_for(call, Reading(call.store()));
    return {.pieces = upload_of(call.store(), version),
            .headers = attachment(version.file, "application/octet-stream")};
}

HttpReply get_log(const Call& call) {
    const Reading db(call.store());
    const Version version = version_asked_for(call, db);
    return {.body = std::make_shared<const std::string>(report_on(db, version.id).log),
            .headers = attachment(fmt::format("version-{}.log", version.number), "text/plain; charset=utf-8")};
}

HttpReply store_upload(const Call& call, const std::string& file, const Uploads::Incoming& incoming) {
    const Pieces pieces = incoming.contents();
    Writing db(call.store());
    const Id member = holder_of_key(call.service, db, call.request).value().id;  // It may have been replaced meanwhile.
    const int number =
        add_version(call.settings(), db, member, file, static_cast<std::int64_t>(call.request.body_bytes), pieces);
    commit(call, db);
    return json_reply({{"version", number}}, 202);
}

HttpReply post_version(const Call& call) {
    const HttpRequest& request = call.request;
    require_upload_allowed(call.settings(), Reading(call.store()), call.member.value().id, request.body_bytes);
    const std::string file = checked_file_name(request.parameter("file"));
    const auto incoming =
        std::make_shared<Uploads::Incoming>(call.service.uploads, call.member.value().id, request.body_bytes);
    return {.take = [incoming](std::string_view piece) { incoming->add(piece); },
            .taken =
                [call, file, incoming] {
                    return guarded(call.service, call.request, [&] { return store_upload(call, file, *incoming); });
                }};
}

HttpReply post_activation(const Call& call) {
    Writing db(call.store());
    require_open(call.settings(), db);
    activate(db, version_asked_for(call, db));
    commit(call, db);
    return json_reply({{"active", call.number()}});
}

HttpReply post_examination(const Call& call) {
    Writing db(call.store());
    examine_again(db, version_asked_for(call, db));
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
