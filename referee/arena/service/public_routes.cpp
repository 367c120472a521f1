#include "base/unicode.hpp"
#include "bots/house/names.hpp"
#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/arena/final.hpp"
#include "referee/arena/fixed_rules.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/arena/service/route.hpp"
#include "referee/arena/status.hpp"

namespace arbitro::arena {
namespace {

Json limits_json(const Limits& limits) {
    return {{"upload_bytes", limits.upload_bytes},
            {"uploads_per_hour", limits.uploads_per_hour},
            {"challenges_per_hour", limits.challenges_per_hour},
            {"disk_bytes", limits.disk_bytes},
            {"kept_versions", limits.kept_versions},
            {"build_time_ms", limits.build_time.count()},
            {"first_games", limits.first_games},
            {"most_games", limits.most_games},
            {"challenge_games", limits.challenge_games}};
}

HttpReply get_info(const Call& call) {
    const Settings& settings = call.settings();
    const Reading db(call.store());
    Json finals = Json::array();
    for (const FinalLink& link : finals_in(db)) finals.push_back({{"name", link.name}, {"url", link.url}});
    Json starters = Json::array();
    for (const auto& bot : call.service.toolchains.starters())
        starters.push_back({{"language", bot.language}, {"file", bot.file}});
    std::vector<std::string> handout;
    for (const Path& file : handout_files(call.service.arena.folder)) handout.push_back(file.filename());
    const bool has_statement = std::erase(handout, "statement.html") > 0;
    const std::optional<Scale> scale = provisional_scale(settings, db);
    Json house_bots = Json::array();
    for (const std::string_view bot : house_bot_names) {
        if (settings.rules.variant.is_small() || plays_every_board(bot))
            house_bots.push_back("house:" + std::string(bot));
    }
    return json_reply({{"name", settings.name},
                       {"status", name_of(status_of(settings, db))},
                       {"opens", settings.opens ? Json(*settings.opens) : Json()},
                       {"closes", settings.closes ? Json(*settings.closes) : Json()},
                       {"now", present()},
                       {"joining", !settings.join_code.empty()},
                       {"arbitro", ARBITRO_VERSION},
                       {"finals", std::move(finals)},
                       {"rules", rules_json(settings.rules)},
                       {"limits", limits_json(settings.limits)},
                       {"languages", call.service.toolchains.languages_json()},
                       {"starters", std::move(starters)},
                       {"statement", has_statement ? Json("handout/statement.html") : Json()},
                       {"task", settings.task.is_set()},
                       {"handout", handout},
                       {"top_mark", scale ? Json(scale->top) : Json()},
                       {"house_bots", std::move(house_bots)}});
}

HttpReply get_ladder(const Call& call) {
    return call.service.ladder(call.store(), [&](const Reading& db) { return ladder_json(call.settings(), db); });
}

HttpReply get_history(const Call& call) {
    return call.service.history(call.store(), history_json);
}

HttpReply get_starter(const Call& call) {
    for (const auto& [language, file, text] : call.service.toolchains.starters()) {
        if (language == call.last_part) return json_reply({{"language", language}, {"file", file}, {"text", text}});
    }
    throw refusal_with(404);
}

// A teacher's page may have styles and pictures. It runs no script, since the members' keys are within its reach.
HttpReply get_handout(const Call& call) {
    for (const Path& file : handout_files(call.service.arena.folder)) {
        if (file.filename() != call.last_part) continue;
        const HttpHeaders page{
            {"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:"}};
        return {
            .body = std::make_shared<const std::string>(read_file(file, TomlTable::max_file_bytes)),
            .headers = file.extension() == ".html" ? page : attachment(file.filename(), "application/octet-stream")};
    }
    throw refusal_with(404);
}

HttpReply post_join(const Call& call) {
    const Settings& settings = call.settings();
    if (settings.join_code.empty()) {
        throw Refusal(403, {"this arena has no join code; ask its organiser for a link",
                            "esta arena no tiene código de acceso; pide un enlace a quien la organiza"});
    }
    call.service.wrong_codes.require_few(call.request);
    // Comparing hashes takes a time that tells nothing of the code.
    if (sha256(composed(std::string(trim(call.text("code"))))) != sha256(settings.join_code)) {
        call.service.wrong_codes.count(call.request);
        throw Refusal(401, {"that is not the join code; check it with the organiser",
                            "ese no es el código de acceso; compruébalo con quien organiza la arena"});
    }
    Writing db(call.store());
    return commit_invitation(call, db, join(settings, db, call.text("name")));
}

}  // namespace

std::vector<Route> public_routes() {
    using enum Route::Method;
    using enum Route::For;
    return {{get, "/ladder.json", anyone, get_ladder}, {get, "/history.json", anyone, get_history},
            {get, "/api/info", anyone, get_info},      {get, "/api/starters/*", anyone, get_starter},
            {get, "/handout/*", anyone, get_handout},  {post, "/api/join", anyone, post_join}};
}

}  // namespace arbitro::arena
