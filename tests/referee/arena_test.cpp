#include <nlohmann/json.hpp>

#include "referee/arena/address.hpp"
#include "referee/arena/failure.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/arena/members.hpp"
#include "referee/arena/refusal.hpp"
#include "referee/arena/status.hpp"
#include "referee/web/http_server.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

struct NewArena {
    Observer silent;
    TemporaryFolder folder;
    arena::Arena club{arena::founded(folder.path(), silent)};
    arena::Writing db{club.store};
};

}  // namespace

TEST_CASE("a request's parameters are decoded, whatever a client leaves unescaped") {
    HttpRequest request;
    REQUIRE(request.aim_at("/api/versions?file=pr%C3%A1ctica%201+[a]|ñ.py&after=7&flag"));
    CHECK(request.path == "/api/versions");
    CHECK(request.parameter("file") == "práctica 1+[a]|ñ.py");
    CHECK((request.parameter("after") == "7" && request.parameter("other").empty()));
    CHECK((HttpRequest().aim_at("/") && HttpRequest().aim_at("/?")));
    CHECK(!HttpRequest().aim_at("/?file=100%.py"));
}

TEST_CASE_METHOD(NewArena, "a stranger may not take a name that looks like a member's or the house's") {
    arena::invite(db, "Ana Gil");
    for (const char* name : {"ana gil", "AnaGil", "Ａna Gil", "house:deep", "(examiner)", "", "a\tb", "<b>"}) {
        INFO(name);
        CHECK_THROWS_AS(arena::join(club.settings, db, name), arena::Refusal);
    }
    CHECK(arena::member_with_key(db, arena::join(club.settings, db, " Ána Gil ").key).value().name == "Ána Gil");
}

TEST_CASE_METHOD(NewArena, "of an arena's times and its organiser's word, the latest decides") {
    arena::Settings settings;
    CHECK(status_of(settings, db) == arena::Status::open);
    settings.opens = arena::present() + 100;
    CHECK(status_of(settings, db) == arena::Status::upcoming);
    settings = {.opens = arena::present() - 200, .closes = arena::present() - 100};
    CHECK(status_of(settings, db) == arena::Status::closed);
    arena::set_closed(settings, db, false);
    CHECK(status_of(settings, db) == arena::Status::open);
}

TEST_CASE("an arena's address is a plain one") {
    CHECK(arena::checked_url("https://example.org/club") == "https://example.org/club/");
    for (const char* url : {"example.org", "https://", "https:///a", "https://example.org/?a", "ftp://example.org/"})
        CHECK_THROWS_AS(arena::checked_url(url), InputError);
}

TEST_CASE("a stored failure is shown in its reader's language, whichever format stored it") {
    const FaultReport report = report_on({FaultKind::crash, "exited"}, false, "> S\n", "NameError: x\n", {});
    const Json format_1{{"step", "check"},
                        {"kind", "crash"},
                        {"detail", "exited; its log says: NameError: x"},
                        {"game", nullptr},
                        {"cause", {{"en", "The program ended before it showed its secret."}}},
                        {"dialogue", "> S\n"},
                        {"log", "NameError: x\n"}};
    const Json spanish = arena::shown_failure(arena::stored_failure(report, "check"), Language("es"));
    CHECK(spanish.at("cause").get<std::string>() == "El programa terminó antes de mostrar su secreto.");
    CHECK(dump(arena::shown_failure(format_1, Language("es"))) == dump(spanish));
}

TEST_CASE("two scores are told apart only beyond their noise") {
    const auto around = [](int mean, int games) {
        Scores scores;
        for (int game = 0; game < games; ++game) scores.add(mean + (game % 2 == 0 ? 300 : -300));
        return scores;
    };
    // The error of the difference is 0.3 × √(2 / games): 0.042 over 100 games, and 0.013 over 1000.
    CHECK(std::is_eq(arena::compare(around(5500, 100), around(5570, 100))));
    CHECK(std::is_lt(arena::compare(around(5500, 100), around(5600, 100))));
    CHECK(std::is_gt(arena::compare(around(5570, 1000), around(5500, 1000))));
}
