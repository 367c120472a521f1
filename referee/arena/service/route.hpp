#pragma once

#include <nlohmann/json.hpp>

#include "referee/arena/play/scheduler.hpp"
#include "referee/arena/service/attempt_limit.hpp"
#include "referee/arena/service/replies.hpp"
#include "referee/arena/service/toolchains.hpp"
#include "referee/arena/service/uploads.hpp"

namespace arbitro::arena {

/// A public answer, made again only when the store has changed or a second has passed.
class CachedReply {
public:
    HttpReply operator()(ArenaStore& store, const std::function<Json(const Reading&)>& make);

private:
    std::mutex mutex_;
    std::pair<std::int64_t, Moment> made_at_;
    HttpReply reply_;
};

/// All that the routes share.
struct Service {
    Arena& arena;
    Scheduler& scheduler;
    Observer& observer;
    Toolchains toolchains;
    Uploads uploads;
    AttemptLimit wrong_keys;
    AttemptLimit wrong_codes;
    CachedReply ladder;
    CachedReply history;
};

/// One request, from somebody who may make it.
struct Call {
    Service& service;
    HttpRequest request;
    std::optional<Member> caller;  ///< None for the organiser, and on a public route.
    /// Whose versions it is about: the caller, or the member that the organiser has named.
    std::optional<Member> member;
    std::string last_part;  ///< Of the path, at its last '*'.
    Json body;

    const Settings& settings() const { return service.arena.settings; }
    ArenaStore& store() const { return service.arena.store; }
    /// These throw Refusal: if `last_part` is no number, and if the body has no such text.
    std::int64_t number() const;
    std::string text(const char* key) const;
};

struct Route {
    /// An upload reads the request's body itself. For a `post` that is JSON, or empty.
    enum class Method { get, post, upload };
    enum class For { anyone, any_key, member, organiser };

    Method method;
    /// '*' stands for any one part, and '@' for a member's id.
    std::string_view pattern;
    For whom;
    HttpReply (*answer)(const Call&);
};

std::vector<Route> public_routes();
std::vector<Route> version_routes();
std::vector<Route> challenge_routes();
std::vector<Route> organiser_routes();

/// Gives the reply, or the error for what `make` throws. A failure of the machine is told to the organiser.
HttpReply guarded(Service& service, const HttpRequest& request, const std::function<HttpReply()>& make);
/// Commits, and tells the scheduler.
void commit(const Call& call, Writing& db);
/// That, and the answer with the key and the link.
HttpReply commit_invitation(const Call& call, Writing& db, const Invitation& invitation);
/// The member with the request's key, or nothing for the organiser. Throws Refusal.
std::optional<Member> holder_of_key(Service& service, const Reading& db, const HttpRequest& request);

/// Finds the route, and answers. It may block.
HttpReply answer_by_route(Service& service, const HttpRequest& request);

}  // namespace arbitro::arena
