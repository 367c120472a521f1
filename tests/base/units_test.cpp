#include "base/units.hpp"

#include "tests/support/property.hpp"

using namespace arbitro;

TEST_CASE("times and sizes are read in the units that people use") {
    using namespace std::chrono_literals;
    CHECK(parse_duration("250ms") == 250ms);
    CHECK(parse_duration("1.5s") == 1500ms);
    CHECK(parse_duration(" 4 m ") == 4min);
    CHECK(parse_duration("4min") == 4min);
    CHECK(parse_duration("2h") == 2h);
    CHECK(parse_duration("366d") == 366 * 24h);
    CHECK(parse_size("512MiB") == 512 << 20);
    CHECK(parse_size("512M") == 512 << 20);
    CHECK(parse_size("300MB") == 300'000'000);
    CHECK(parse_size("0.5GiB") == 512 << 20);
    CHECK(parse_size("1024GiB") == std::int64_t{1} << 40);
}

TEST_CASE("a bad time or size is quoted, with an example of a good one") {
    for (const std::string text :
         {"", "10", "s", "0s", "-1s", "0.5ms", "367d", "1e3s", "nans", "infs", "1m30s", "1,5s", "4M"}) {
        const std::string error = error_from([&] { parse_duration(text); });
        INFO(text);
        CHECK(mentions(error, '"' + text + '"'));
        CHECK(mentions(error, "250ms"));
    }
    for (const std::string text : {"", "512", "1023KiB", "1025GiB", "-1GiB", "99999999999999999999999GiB", "4s"}) {
        INFO(text);
        CHECK(mentions(error_from([&] { parse_size(text); }), "512MiB"));
    }
}

TEST_CASE("a time or size is printed in its largest whole unit, and reads back the same") {
    CHECK(duration_text(Milliseconds(240'000)) == "4m");
    CHECK(duration_text(Milliseconds(1500)) == "1500ms");
    CHECK(size_text(512 << 20) == "512MiB");
    CHECK(size_text(300'000'000) == "300MB");
    REQUIRE(rc::check([] {
        const Milliseconds time(std::int64_t{*between(1, 8000)} * *rc::gen::element(1, 1000, 60'000, 3'600'000));
        RC_ASSERT(parse_duration(duration_text(time)) == time);
        const std::int64_t size = std::int64_t{*between(1 << 20, 1 << 30)} * *rc::gen::element(1, 1000, 1024);
        RC_ASSERT(parse_size(size_text(size)) == size);
    }));
}
