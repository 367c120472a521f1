"""A bot is charged for its own time only, and for all of that."""

import json
import os
import signal
import subprocess
import time

import pytest
from harness import Results, actor, bot_options, run, start, wait_until
from machine import both_modes

OTHER = actor("secret=67891", "guesses=98764")


def two_cores():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


def test_twelve_jobs_on_two_cores_disqualify_nobody(tmp_path):
    (tmp_path / "t.toml").write_text("[rules]\nmax_replays = 0\nmax_stalled_phases = 1\n")
    bots = {f"Bot {number}": actor("persistent", "guess*:do=burn(0.1)") for number in range(24)}
    began = time.monotonic()
    results = run(tmp_path / "out", bots, "t.toml", "--jobs=12", "--move-time=300ms", preexec_fn=two_cores)
    assert [row["fault"] for row in results.rows.values()] == [None] * 24
    # The control: by the wall clock, the eight moves of a match took longer than eight limits.
    assert time.monotonic() - began > 8 * 0.3


def test_waits_for_a_cpu_do_not_add_up_in_a_games_time(tmp_path):
    # Each move is shorter than the clock's first slice. The crowd shares the bots' core, but is no part of the game.
    core = {min(os.sched_getaffinity(0))}
    bots = dict.fromkeys("AB", actor("guesses=12346", "guess*:do=burn(0.005)"))
    (tmp_path / "t.toml").write_text("rules.max_guesses = 25")
    crowd = [subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True,
                              preexec_fn=lambda: os.sched_setaffinity(0, core)) for _ in range(5)]
    try:
        results = run(tmp_path / "out", bots, "t.toml", "--game-time=300ms", "--format=gauntlet",
                      "--games-per-pairing=1", "--start-time=1m", preexec_fn=lambda: os.sched_setaffinity(0, core))
    finally:
        for spinner in crowd:
            spinner.kill()
            spinner.wait()
    assert [row["fault"] for row in results.rows.values()] == [None, None]
    assert all(sum(times) >= 25 * 4 for times in results.games[0]["ms"])


@both_modes
@pytest.mark.parametrize("load", [
    "[os.fork() or burn(999) for _ in range(8)]",
    "import signal; signal.signal(17, signal.SIG_IGN); "
    "[os.fork() or [os.fork() and os._exit(0) or burn(.004) for _ in iter(int, 1)] for _ in range(8)]"],
    ids=["spinners", "short-lived orphans"])
@pytest.mark.machines
def test_a_bot_cannot_buy_time_with_its_own_load(tmp_path, mode, load):
    for name, before in (("control", ""), ("loaded", load + "; ")):
        cheat = actor("guesses=67891", f"guess1:do={before}burn(0.25)")
        results = run(tmp_path / name, {"Cheat": cheat, "Other": OTHER}, "--move-time=400ms", "--sandbox", mode)
        assert (results.rows["Cheat"]["fault"] or {}).get("kind") == ("timeout" if before else None)


@both_modes
@pytest.mark.machines
def test_a_bot_does_not_pay_for_its_opponents_load(tmp_path, mode):
    # The children sleep until their parent has moved. Commands as brief as these take their waits with them.
    hog = actor("secret=67891", "guesses=98764",
                "secret:do=import mmap; globals()['go'] = mmap.mmap(-1, 1); "
                "exec('while 1: go[0] or time.sleep(.05)') if not all(os.fork() for _ in range(40)) else 0",
                "guess*:do=go[0] = 1", "clue*:do=go[0] = 0")
    for name, command, kind in (("brief", "/bin/true", None), ("sleepy", "sleep .02", "timeout")):
        victim = actor("guesses=98765,67891", f"guess2:do=os.system('for n in $(seq 80); do {command}; done')")
        results = run(tmp_path / name, {"Victim": victim, "Hog": hog}, "--move-time=700ms", "--start-time=1m",
                      "--format=gauntlet", "--games-per-pairing=1", "--sandbox", mode)
        assert [(results.rows[who]["fault"] or {}).get("kind") for who in ("Victim", "Hog")] == [kind, None]


def test_time_with_the_referee_suspended_is_not_charged(tmp_path):
    # The bot fills its log, and so cannot move until the referee runs again.
    waiting = tmp_path / "waiting"
    blocked = f"guess1:do=open('{waiting}', 'w'); time.sleep(0.3); os.write(2, bytes(1 << 20)); time.sleep(0.1)"
    bots = {"Held": actor("guesses=67891", blocked), "Other": OTHER}
    referee = start("run", *bot_options(bots), "--out", tmp_path / "out", "--move-time=1500ms", "--sandbox=off")
    wait_until(waiting.exists)
    referee.send_signal(signal.SIGSTOP)
    time.sleep(2.5)
    referee.send_signal(signal.SIGCONT)
    referee.communicate()
    assert Results(tmp_path / "out").standings["champion"] == "Held"


def test_a_clue_and_a_guess_are_one_move_and_starting_up_has_its_own_limit(tmp_path):
    dawdler = actor("secret:do=time.sleep(1.2)", "clue1:do=time.sleep(0.6)", "guess*:do=time.sleep(0.6)")
    bots = {"Dawdler": dawdler, "Other": OTHER}
    assert "no guess within 1s" in run(tmp_path / "a", bots, "--move-time=1s").rows["Dawdler"]["fault"]["detail"]
    hurried = run(tmp_path / "b", bots, "--start-time=300ms")
    assert "no secret within 300ms" in hurried.rows["Dawdler"]["fault"]["detail"]


def test_a_slow_game_is_shown_live_without_its_secrets(tmp_path):
    bots = {name: actor("guess2:do=as_starter or hang()") for name in "AB"}
    referee = start("run", *bot_options(bots), "--out", tmp_path / "out")
    live = tmp_path / "out/live.json"
    wait_until(lambda: live.exists() and "0H 5M" in live.read_text())
    assert json.loads(live.read_text())["games"][0]["guesses"] == [["98765", None], ["98765"]]
    referee.terminate()
    referee.communicate()
    assert not live.exists()
