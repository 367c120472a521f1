#include <fmt/core.h>

#include "referee/arena/challenges.hpp"
#include "referee/arena/failure.hpp"
#include "referee/arena/service/route.hpp"
#include "referee/arena/status.hpp"
#include "results/game_lines.hpp"

namespace arbitro::arena {
namespace {

Json challenge_json(const Challenge& challenge, const std::vector<Queued>& queue) {
    const bool playing = std::ranges::any_of(queue, [&](const Queued& one) {
        return one.running && one.job.key() == Job::Key(Job::Kind::challenge, challenge.id);
    });
    return {{"challenge", challenge.id},  {"status", challenge.finished ? "finished" : playing ? "playing" : "waiting"},
            {"players", challenge.names}, {"versions", challenge.versions},
            {"wins", challenge.wins},     {"ties", challenge.ties},
            {"of", challenge.planned},    {"time", challenge.time},
            {"detail", challenge.detail}};
}

HttpReply get_challenges(const Call& call) {
    const std::vector<Queued> queue = call.service.scheduler.queue();
    const std::optional<Id> member = call.caller ? std::optional(call.caller->id) : std::nullopt;
    Json list = Json::array();
    for (const Challenge& challenge : latest_challenges(Reading(call.store()), member))
        list.push_back(challenge_json(challenge, queue));
    return json_reply({{"challenges", std::move(list)}});
}

Challenge challenge_asked_for(const Call& call) {
    const std::optional<Challenge> challenge = challenge_numbered(Reading(call.store()), call.number());
    if (!challenge) {
        throw Refusal(404,
                      {"there is no challenge {}: it was never made, or has made room for newer ones",
                       "no hay reto {}: nunca se lanzó, o ha dejado sitio a otros más recientes"},
                      call.number());
    }
    return *challenge;
}

/// A player's faults and log are for its owner and the organiser.
bool may_see(const Call& call, const Challenge& challenge, int player) {
    return !call.caller || call.caller->id == challenge.members[player];
}

HttpReply get_challenge(const Call& call) {
    const std::vector<Queued> queue = call.service.scheduler.queue();
    const Challenge challenge = challenge_asked_for(call);
    Json json = challenge_json(challenge, queue);
    json["has_log"] = may_see(call, challenge, 0) || may_see(call, challenge, 1);
    json.update({{"games", Json::array()}, {"failure", nullptr}});
    for (const std::string_view line : lines_of(challenge.games)) json["games"].push_back(parse_json(line));
    const Json failures = parse_json(challenge.failures);
    for (const int player : {0, 1}) {
        if (may_see(call, challenge, player) && json["failure"].is_null())
            json["failure"] = shown_failure(failures.at(player), language_of(call.request));
    }
    return json_reply(json);
}

HttpReply get_challenge_log(const Call& call) {
    const Challenge challenge = challenge_asked_for(call);
    std::string text;
    for (const int player : {0, 1}) {
        if (may_see(call, challenge, player))
            text +=
                "# arbitro: " + challenge.names[player] + '\n' + log_of(Reading(call.store()), challenge.id, player);
    }
    if (text.empty())
        throw Refusal(403, {"a log is for its bot's owner alone", "un registro es solo para quien envió el bot"});
    return {.body = std::make_shared<const std::string>(std::move(text)),
            .headers = attachment(fmt::format("challenge-{}.log", challenge.id), "text/plain; charset=utf-8")};
}

HttpReply post_challenge(const Call& call) {
    Writing db(call.store());
    if (status_of(call.settings(), db) == Status::upcoming) require_open(call.settings(), db);
    const bool is_own = call.body.contains("version") && call.body.at("version").is_number_integer();
    const Version rival = is_own ? version_asked_for(db, call.caller.value(), call.body.at("version"))
                                 : rival_named(db, call.text("opponent"));
    const Id id = add_challenge(call.settings(), db, call.caller.value(), rival);
    commit(call, db);
    return json_reply({{"challenge", id}}, 202);
}

}  // namespace

std::vector<Route> challenge_routes() {
    using enum Route::Method;
    using enum Route::For;
    return {{get, "/api/challenges", any_key, get_challenges},
            {get, "/api/challenges/*", any_key, get_challenge},
            {get, "/api/challenges/*/log", any_key, get_challenge_log},
            {post, "/api/challenges", member, post_challenge}};
}

}  // namespace arbitro::arena
