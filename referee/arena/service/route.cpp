#include "referee/arena/service/route.hpp"

#include <strings.h>

#include <charconv>

#include "base/units.hpp"
#include "protocol/text.hpp"
#include "referee/arena/address.hpp"

namespace arbitro::arena {
namespace {

std::int64_t number_in(std::string_view part) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(part.begin(), part.end(), number);
    if (error != std::errc() || end != part.end()) throw refusal_with(404);
    return number;
}

struct Wildcards {
    std::string member;
    std::string last;
};

std::optional<Wildcards> fit(std::string_view pattern, std::string_view path) {
    Wildcards found;
    for (const char sign : pattern) {
        const bool wild = sign == '*' || sign == '@';
        const std::string_view part = path.substr(0, wild ? path.find('/') : 1);
        if (part.empty() || (!wild && part[0] != sign)) return std::nullopt;
        if (wild) (sign == '@' ? found.member : found.last) = part;
        path.remove_prefix(part.size());
    }
    return path.empty() ? std::optional(found) : std::nullopt;
}

Call admitted(Service& service, const HttpRequest& request, const Route& route, const Wildcards& wildcards) {
    Call call{.service = service, .request = request, .last_part = wildcards.last};
    if (route.whom == Route::For::anyone) return call;
    const Reading db(service.arena.store);
    call.member = call.caller = holder_of_key(service, db, request);
    if (route.whom == Route::For::organiser && call.caller)
        throw Refusal(403, {"this is for the organiser alone", "esto es solo para quien organiza la arena"});
    if (route.whom == Route::For::member && !call.caller) {
        throw Refusal(403, {"the organiser has no bot; invite yourself as a member, and use that key",
                            "quien organiza no tiene bot; invítate como participante y usa esa clave"});
    }
    if (wildcards.member.empty()) return call;
    call.member = member_numbered(db, number_in(wildcards.member));
    if (!call.member || call.member->house) throw refusal_with(404);
    return call;
}

Json json_or_null(const std::string& text) try { return parse_json(text); } catch (const std::exception&) {
    return nullptr;
}

HttpReply follow(Service& service, const HttpRequest& request, const Route& route, const Wildcards& wildcards) {
    const Call call = admitted(service, request, route, wildcards);
    if (route.method != Route::Method::post) return route.answer(call);
    if (const std::uint64_t most = route.whom == Route::For::organiser ? 1 << 20 : 4 << 10; request.body_bytes > most) {
        throw Refusal(413,
                      {"this route takes at most {} of JSON; a bot goes to api/versions",
                       "esta ruta admite como mucho {} de JSON; un bot se envía a api/versions"},
                      size_text(static_cast<std::int64_t>(most)));
    }
    const auto body = std::make_shared<std::string>();
    return {.take = [body](std::string_view piece) { *body += piece; },
            .taken =
                [&service, request, &route, wildcards, body] {
                    return guarded(service, request, [&] {
                        Call whole =
                            admitted(service, request, route, wildcards);  // The key may have been replaced meanwhile.
                        whole.body = json_or_null(*body);
                        return route.answer(whole);
                    });
                }};
}

}  // namespace

HttpReply CachedReply::operator()(ArenaStore& store, const std::function<Json(const Reading&)>& make) {
    const std::scoped_lock lock(mutex_);
    if (const std::pair now{store.revision(), present()}; now != made_at_) {
        reply_ = json_reply(make(Reading(store)));
        made_at_ = now;
    }
    return reply_;
}

std::int64_t Call::number() const {
    return number_in(last_part);
}

std::string Call::text(const char* key) const {
    if (body.is_object() && body.contains(key) && body.at(key).is_string()) return body.at(key);
    throw Refusal(400,
                  {R"(the body must be JSON with a text, as in {{"{}": "…"}})",
                   R"(el cuerpo debe ser JSON con un texto, como {{"{}": "…"}})"},
                  key);
}

HttpReply guarded(Service& service, const HttpRequest& request, const std::function<HttpReply()>& make) try {
    return make();
} catch (const Refusal& refusal) {
    return error_reply(request, refusal);
} catch (const std::runtime_error& error) {  // Its text may hold a path.
    service.observer.note_once(error.what());
    return error_reply(request, refusal_with(request.post ? 507 : 503));
}

void commit(const Call& call, Writing& db) {
    db.commit();
    call.service.scheduler.wake();
}

HttpReply commit_invitation(const Call& call, Writing& db, const Invitation& invitation) {
    const Json answer{{"name", invitation.name}, {"key", invitation.key}, {"link", invitation.link(url_of(db))}};
    commit(call, db);
    return json_reply(answer, 201);
}

// A right key always passes, so that nobody can lock out the others at the same address. It is too long to guess.
std::optional<Member> holder_of_key(Service& service, const Reading& db, const HttpRequest& request) {
    constexpr std::string_view scheme = "Bearer ";
    if (::strncasecmp(request.authorization.c_str(), scheme.data(), scheme.size()) != 0) {
        throw Refusal(401, {"this needs the key from your private link, as \"Authorization: Bearer KEY\"",
                            "hace falta la clave de tu enlace privado, como \"Authorization: Bearer CLAVE\""});
    }
    const std::string_view key = trim(std::string_view(request.authorization).substr(scheme.size()));
    if (std::optional<Member> member = member_with_key(db, key)) return member;
    if (is_organisers_key(db, key)) return std::nullopt;
    service.wrong_keys.require_few(request);
    service.wrong_keys.count(request);
    throw Refusal(401, {"that key is not known here; use your latest link, or ask the organiser for a new one",
                        "aquí no se conoce esa clave; usa tu último enlace, o pide otro a quien organiza la arena"});
}

HttpReply answer_by_route(Service& service, const HttpRequest& request) {
    static const std::array groups{public_routes(), version_routes(), challenge_routes(), organiser_routes()};
    return guarded(service, request, [&] {
        bool known = false;
        for (const std::vector<Route>& group : groups) {
            for (const Route& route : group) {
                const std::optional<Wildcards> wildcards = fit(route.pattern, request.path);
                known |= wildcards.has_value();
                if (wildcards && request.post == (route.method != Route::Method::get))
                    return follow(service, request, route, *wildcards);
            }
        }
        HttpReply reply = error_reply(request, refusal_with(known ? 405 : 404));
        if (known) reply.headers.emplace_back("Allow", request.post ? "GET, HEAD" : "POST");
        return reply;
    });
}

}  // namespace arbitro::arena
