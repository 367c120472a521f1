#include <csignal>

#include "referee/entries/languages/runtimes.hpp"
#include "referee/seats/process_seat.hpp"
#include "referee/seats/relay.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;
using namespace std::chrono_literals;

namespace {

/// Time passes only in waits, and at once. A descriptor is looked at only from the moment `audible_from`.
class JumpingClock : public Clock {
public:
    Duration now() override { return time; }

    bool wait_readable(int fd, Duration limit) override {
        if (time + limit < audible_from) {
            time += limit;
            return false;
        }
        time = std::max(time, audible_from);
        while (!AwakeClock({}).wait_readable(fd, 1s)) {
        }
        return true;
    }

    Duration time{};
    Duration audible_from{};
};

/// A real process under the default rules, whose first guess is heard `delay` after it is asked for.
Answer<std::optional<Code>> first_guess_after(Duration delay) {
    std::signal(SIGPIPE, SIG_IGN);
    JumpingClock clock;
    Observer nobody_listens;
    Launcher launcher(open_sandbox(SandboxMode::off, {}, {{}, nobody_listens}), {{}, nobody_listens}, &clock);
    const std::string script =
        "echo SECUENCIA GENERADA: 12345; echo 'COMIENZO YO A JUGAR (S/N)'; read a; echo 67891; read b";
    ProcessSeat seat(launcher, {{.executable = "/bin/sh", .command = {"sh", "-c", script}}}, Rules(), Log::open());
    seat.begin_game(1);
    REQUIRE(std::holds_alternative<Code>(seat.opening()));
    clock.audible_from = clock.time + delay;
    seat.prompt({.side = starter});
    // Jumping time must not outrun a process that is still waiting for a CPU, or all of it would be excused.
    while (seat.process()->unread_bytes() == 0 || UsageMeter().read(seat.process()->keeper_pid()).runnable) {
    }
    return seat.guess(false);
}

/// How long a bot that never answers has, by the wall clock, if each second of it goes as `each_second` says.
Duration time_allowed(const Usage& each_second) {
    JumpingClock clock;
    clock.audible_from = 24h;
    Duration measured{};
    MoveClock move(clock, [&] {
        const double seconds = std::chrono::duration<double>(clock.time - std::exchange(measured, clock.time)).count();
        Usage usage = each_second;
        usage.cpu = std::chrono::duration_cast<Duration>(usage.cpu * seconds);
        usage.waited = std::chrono::duration_cast<Duration>(usage.waited * seconds);
        return usage;
    });
    move.start(10s);
    REQUIRE_FALSE(move.wait_readable(-1));
    return std::chrono::round<std::chrono::seconds>(clock.time);
}

}  // namespace

TEST_CASE("by default a move may take four minutes, and no more") {
    CHECK(std::holds_alternative<std::optional<Code>>(first_guess_after(3min + 59s)));
    const auto late = first_guess_after(4min + 1s);
    REQUIRE(std::holds_alternative<Fault>(late));
    CHECK(std::get<Fault>(late).kind == FaultKind::timeout);
    CHECK(std::get<Fault>(late).detail.starts_with("no guess within 4m"));
}

TEST_CASE("a short move that counts towards a budget is charged for its CPU time, and not for its waits") {
    JumpingClock clock;
    MoveClock move(clock, [] { return Usage{.cpu = 3ms, .waited = 20ms}; });
    move.start(10s);
    clock.time += 40ms;
    CHECK(move.charged() == 40ms);
    move.settle_move();
    clock.time += 40ms;
    CHECK(move.charged() == 3ms);
}

TEST_CASE("a wait is excused even when the kernel counts it a reading late") {
    JumpingClock clock;
    clock.audible_from = 24h;
    Duration measured{};
    Duration uncounted{};
    MoveClock move(clock, [&] {
        const Duration elapsed = clock.time - std::exchange(measured, clock.time);
        return Usage{.cpu = elapsed / 10, .waited = std::exchange(uncounted, elapsed - elapsed / 10), .runnable = true};
    });
    move.start(300ms);
    REQUIRE_FALSE(move.wait_readable(-1));
    CHECK(clock.time >= 3s);
}

TEST_CASE("the clock excuses waiting for a CPU, unless the bot made the load") {
    CHECK(time_allowed({}) == 10s);
    CHECK(time_allowed({.cpu = 1s, .runnable = true}) == 10s);
    CHECK(time_allowed({.cpu = 250ms, .waited = 750ms, .runnable = true}) == 40s);
    CHECK(time_allowed({.cpu = 500ms, .runnable = true, .never_slept = true}) == 20s);
    CHECK(time_allowed({.cpu = 1s, .waited = 7s, .runnable = true}) == 10s);
    CHECK(time_allowed({.cpu = 10ms, .waited = 7s, .runnable = true, .untraceable = true}) == 10s);
}

TEST_CASE("a crowd of threads that wait for one another earns no more excuse than one of them") {
    CHECK(excusable_wait({}, 10ms) == 0ms);
    CHECK(excusable_wait(std::vector<Duration>(100, 5ms), 10ms) == 5ms);
    // The controls: a shell and its command, and a thread with many helpers, on a busy machine.
    CHECK(excusable_wait({40ms, 50ms}, 10ms) == 90ms);
    CHECK(excusable_wait({90ms, 1ms, 1ms, 1ms, 1ms, 1ms}, 10ms) == 90ms);
}
