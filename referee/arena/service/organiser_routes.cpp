#include "referee/arena/address.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/arena/service/route.hpp"
#include "referee/arena/status.hpp"

namespace arbitro::arena {
namespace {

Json members_json(const Reading& db) {
    Json members = Json::array();
    for (const Member& member : all_members(db)) {
        const std::vector<Version> versions = versions_of(db, member.id);
        const auto active = std::ranges::find(versions, member.active, &Version::number);
        members.push_back(
            {{"id", member.id},
             {"name", member.name},
             {"joined", member.joined},
             {"active", member.active > 0 ? Json(member.active) : Json()},
             {"score", scores_json(active != versions.end() ? active->tally.scores : Scores()).at("score")},
             {"versions", versions.size()},
             {"disk_used", disk_used_by(db, member.id)}});
    }
    return members;
}

HttpReply get_overview(const Call& call) {
    Json trouble;
    Json queue = Json::array();
    for (const Queued& one : call.service.scheduler.queue()) {
        if (!one.trouble.empty()) trouble = one.job.name + ": " + one.trouble;
        queue.push_back({{"kind", name_of(one.job.kind)},
                         {"name", one.job.name},
                         {"version", one.job.version > 0 ? Json(one.job.version) : Json()},
                         {"running", one.running},
                         {"step", one.progress.step}});
    }
    return json_reply({{"trouble", std::move(trouble)},
                       {"disk_free", std::filesystem::space(call.service.arena.folder).available},
                       {"queue", std::move(queue)},
                       {"members", members_json(Reading(call.store()))}});
}

template <bool Closed>
HttpReply post_status(const Call& call) {
    Writing db(call.store());
    set_closed(call.settings(), db, Closed);
    const Status status = status_of(call.settings(), db);
    commit(call, db);
    return json_reply({{"status", name_of(status)}});
}

HttpReply post_invitation(const Call& call) {
    Writing db(call.store());
    const Invitation invitation = invite(db, call.text("name"));
    const Json answer{{"name", invitation.name}, {"key", invitation.key}, {"link", invitation.link(url_of(db))}};
    commit(call, db);
    return json_reply(answer, 201);
}

HttpReply post_removal(const Call& call) {
    Writing db(call.store());
    remove_member(db, call.member.value());
    commit(call, db);
    return json_reply({{"removed", call.member.value().name}});
}

}  // namespace

std::vector<Route> organiser_routes() {
    using enum Route::Method;
    using enum Route::For;
    return {{get, "/api/organiser", organiser, get_overview},
            {post, "/api/organiser/close", organiser, post_status<true>},
            {post, "/api/organiser/reopen", organiser, post_status<false>},
            {post, "/api/organiser/invite", organiser, post_invitation},
            {post, "/api/organiser/members/@/remove", organiser, post_removal}};
}

}  // namespace arbitro::arena
