#include <fmt/core.h>

#include "referee/arena/address.hpp"
#include "referee/arena/arena_marks.hpp"
#include "referee/arena/enrolment.hpp"
#include "referee/arena/fixed_rules.hpp"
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
    return commit_invitation(call, db, invite(db, call.text("name")));
}

HttpReply post_new_link(const Call& call) {
    Writing db(call.store());
    return commit_invitation(call, db, give_new_key(db, call.member.value()));
}

HttpReply post_roster(const Call& call) {
    const std::string text = call.text("text");
    std::vector<classroom::Listed> people;
    try {
        people = classroom::Sheet::people_in("the list", text);
    } catch (const InputError& error) {
        throw Refusal(400, {"{}", "no se entiende la lista, que lleva un nombre por línea ({})"}, error.what());
    }
    Writing db(call.store());
    const Enrolment done = enrol(db, people, false);
    const std::string url = url_of(db);
    Json invited = Json::array();
    for (const Invitation& one : done.invited) invited.push_back({{"name", one.name}, {"link", one.link(url)}});
    commit(call, db);
    return json_reply(
        {{"invited", invited}, {"passed_over", done.passed_over}, {"csv", links_table(done.invited, url).csv()}}, 201);
}

HttpReply get_results(const Call& call) {
    std::map<std::string, std::string> marks;
    if (provisional_scale(call.settings(), Reading(call.store()))) {
        std::optional<Ledger> ledger;
        const classroom::MarkList list =
            marks_as_they_stand(call.service.arena, ledger, {}, {{}, call.service.observer});
        for (const classroom::Mark& one : list.marks)
            marks[one.name()] = one.mark() ? fmt::format("{:.2f}", *one.mark()) : "";
    }
    return {
        .body = std::make_shared<const std::string>(ladder_table(call.settings(), Reading(call.store()), marks).csv()),
        .headers = attachment("results.csv", "text/csv; charset=utf-8")};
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
            {post, "/api/organiser/roster", organiser, post_roster},
            {get, "/api/organiser/results.csv", organiser, get_results},
            {post, "/api/organiser/members/@/link", organiser, post_new_link},
            {post, "/api/organiser/members/@/remove", organiser, post_removal}};
}

}  // namespace arbitro::arena
