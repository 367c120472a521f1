"""Every way for a bot to go wrong gets its verdict, in the same words with and without the sandbox."""

import subprocess
import time

import pytest
from harness import HOUSE, PYTHON, actor, arbitro, bot_options, command_line, run
from machine import both_modes
from processes import marked, new_mark

STEADY = actor("secret=67891", "guesses=98764,98763,98762,98761,12345")
PATIENT = "guesses=12346,12347,12348,12349,12356"

FAULTS = {
    "dies at start": (["secret:do=os.abort()"], "crash", "died of SIGABRT while its secret was due"),
    "dies mid-game": (["guess2:do=os.kill(os.getpid(), 11)"], "crash", "died of SIGSEGV while its guess was due"),
    "raises": (["clue1:do=1/0"], "crash", "exited with status 1 while its clue was due"),
    "exits 0 early": (["guess2:do=os._exit(0)"], "crash", "exited with status 0 while its guess was due"),
    "closes its output": (["clue2:do=os.close(1); hang()"], "crash", "closed its output while its clue was due"),
    "dies while its child holds the pipe":
        (["guess2:do=os._exit(7) if os.fork() else hang()"], "crash", "exited with status 7"),
    "exits as a shell does after a signal": (["guess1:do=os._exit(139)"], "crash", "exited with status 139"),
    "takes too much memory": (["guess1:do=kept = bytearray(600 << 20); hang()"], "resource", "over 512MiB of memory"),
    "hangs and ignores SIGTERM":
        (["guess2:do=import signal; signal.signal(15, signal.SIG_IGN); hang()"], "timeout", "no guess within 400ms"),
    "stops itself": (["clue2:do=os.kill(os.getpid(), 19)"], "timeout", "no clue within 400ms"),
    "spins": (["guess1:do=burn(999)"], "timeout", "no guess within 400ms"),
    "leaves a line unfinished": (["guess1:say=12346"], "timeout", 'the line "12346" is unfinished'),
    "sends remarks for ever":
        (["guess1:do=[(write(b'# hm\\n'), time.sleep(.01)) for _ in iter(int, 1)]"], "timeout", "no guess within"),
    "floods standard error": (["guess1:do=flood(2, b'x' * 9999)"], "timeout", "no guess within"),
    "floods remarks": (["guess1:do=flood(1, b'# x\\n' * 9999)"], "resource", "over 1 MiB in one move"),
    "floods empty lines": (["clue1:do=flood(1, b'\\n' * 9999)"], "resource", "over 1 MiB in one move"),
    "floods one line": (["secret:do=flood(1, b'x' * 9999)"], "resource", "a line of over 4 KiB"),
    "repeats a digit in its secret": (["secret=12341"], "illegal_secret", "it repeats 1"),
    "has a zero in its guess": (["guess2:say=01234\\n"], "illegal_guess", "it holds 0"),
    "guesses too many digits": (["guess1:say=1234567\\n"], "illegal_guess", "it has 7 digits"),
    "lies in a late round": (["clue4:say=0H 4M\\n"], "wrong_clue", "gave 0H 4M for 98761, where the true clue is 1H"),
    "denies a hit": (["clue5:say=0\\n"], "wrong_clue", "the true clue is 0H 5M"),
    "prints a banner": (["secret:say=Welcome!\\n"], "protocol", 'printed "Welcome!" where its secret'),
    "skips the question": (["question:say=12345\\n"], "protocol", "where its question"),
    "skips a clue": (["clue1:say=12346\\n"], "protocol", "comes before the next guess"),
    "prints raw bytes": (["guess1:say=\\x1b[2J\\xff\\x00\\xc2\\x9b\\n"], "protocol", r"\x1b[2J\xff\x00\xc2\x9b"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_disqualifies_and_the_opponent_advances(tmp_path, name):
    habits, kind, words = FAULTS[name]
    mark = new_mark()
    bots = {"Bad": actor(PATIENT, mark, *habits), "Good": STEADY}
    limit = "400ms" if kind == "timeout" else "30s"
    on, off = (run(tmp_path / mode, bots, "--move-time", limit, "--sandbox", mode) for mode in ("on", "off"))
    assert on.text == off.text
    fault = on.rows["Bad"]["fault"]
    assert (fault["kind"], fault["match"]) == (kind, "1.1") and words in fault["detail"]
    assert on.standings["champion"] == "Good"
    assert (on.games[-1]["result"], on.games[-1]["winner"]) == ("forfeit", None)
    assert on.rows["Good"]["won"] == on.rows["Bad"]["lost"] == len(on.games) - 1
    assert not marked(mark)
    assert all(log.stat().st_size < 132_000 for log in on.folder.glob("logs/*"))
    shown = on.done.stdout + arbitro("replay", on.folder, "1.1", "--raw").stdout
    assert all(c == "\n" or c == "\t" or c.isprintable() for c in shown)


@both_modes
def test_a_file_that_cannot_be_executed_is_a_crash(tmp_path, mode):
    (tmp_path / "junk").write_bytes(b"\0junk")
    (tmp_path / "junk").chmod(0o755)
    fault = run(tmp_path / "out", {"Junk": "./junk", "Good": HOUSE}, "--sandbox", mode).rows["Junk"]["fault"]
    assert fault["kind"] == "crash" and "could not be executed (Exec format error)" in fault["detail"]


@pytest.mark.sanitized
def test_both_openings_are_judged_so_both_can_be_out(tmp_path):
    results = run(tmp_path / "out", {"A": actor("secret=1"), "B": actor("question:do=sys.exit(3)")})
    assert {fault["kind"] for fault in results.games[0]["faults"]} == {"illegal_secret", "crash"}
    assert results.standings["champion"] is None
    assert "There is no champion" in results.done.stdout


@pytest.mark.parametrize("slip, kind", [
    ("secret:do=write(b'# a long remark\\n' * 20000)", None), ("question:do=sys.exit(3)", "crash")],
    ids=["fills its pipe", "exits"])
def test_a_starter_that_hangs_in_its_opening_does_not_use_up_the_time_of_the_second(tmp_path, slip, kind):
    options = "--format=gauntlet", "--games-per-pairing=1", "--start-time=2s"
    results = run(tmp_path / "out", {"A": actor("secret:do=hang()"), "B": actor(slip)}, *options)
    assert results.games[0]["players"] == ["A", "B"]
    assert [(results.rows[name]["fault"] or {}).get("kind") for name in "AB"] == ["timeout", kind]


def test_the_last_one_left_must_show_its_opening_if_it_never_played(tmp_path):
    broken = dict.fromkeys("ABC", actor("secret:do=sys.exit(1)"))
    results = run(tmp_path / "broken", broken)
    bye = results.standings["phases"][0]["byes"][0]
    assert results.standings["champion"] is None and results.rows[bye]["fault"]["kind"] == "crash"
    assert run(tmp_path / "sound", broken | {bye: HOUSE}).standings["champion"] == bye


def test_the_score_keeps_games_won_before_a_fault(tmp_path):
    only_first_game = "secret:do=(os.path.exists('seen') and sys.exit(1), open('seen', 'w'))"
    results = run(tmp_path / "out", {"Once": actor("guesses=67891", only_first_game), "Good": STEADY}, "--sandbox=off")
    match = results.standings["phases"][0]["matches"][0]
    assert dict(zip(match["players"], match["score"])) == {"Once": 1, "Good": 0} and match["advanced"] == ["Good"]


@pytest.mark.sanitized
def test_a_bot_that_never_reads_cannot_block_the_referee(tmp_path):
    (tmp_path / "deaf.toml").write_text("[rules]\nmax_guesses = 10000\n")
    opening = "secret:do=write(b'SECUENCIA GENERADA: 12345\\nCOMIENZO YO A JUGAR (S/N)\\n' + b'%s'); flood(1, b'%s')"
    bots = {name: actor(opening % (first, "1M\\n98765\\n")) for name, first in (("A", "98765\\n"), ("B", ""))}
    rounds = []
    for seed in range(6):
        results = run(tmp_path / str(seed), bots, "deaf.toml", seed=seed)
        rounds.append(len(results.games[0]["guesses"][0]))
        if 10000 in rounds:
            return
    pytest.fail(f"A never started: {rounds}")


def test_floods_do_not_bloat_the_referee(tmp_path):
    bots = {"Loud": actor("guess*:do=[os.write(2, bytes(1 << 20)) for _ in range(100)]"), "Good": STEADY}
    # A child's peak is never below its parent's size, so a small parent stands between.
    meter = "import os, sys; print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
    words = command_line("run", *bot_options(bots), "--out", tmp_path / "out")
    shown = subprocess.check_output([PYTHON, "-c", meter, *words], text=True)
    assert "Champion" in shown and int(shown.split()[-1]) < 100_000
    assert "bytes left out" in "".join(log.read_text() for log in (tmp_path / "out").glob("logs/*"))


@both_modes
@pytest.mark.machines
def test_lingering_after_the_game_is_no_fault_and_leaves_nothing_behind(tmp_path, mode):
    mark = new_mark()
    began = time.monotonic()
    results = run(tmp_path / "out", {"Late": actor("guesses=67891", "end:do=daemon(); hang()", mark), "Good": STEADY},
                  "--sandbox", mode)
    assert results.standings["champion"] == "Late" and not marked(mark)
    assert time.monotonic() - began < 200, "the referee waited for the move's four minutes"


def test_a_bot_that_stops_its_keeper_holds_nothing_up(tmp_path):
    mark = new_mark()
    stopper = actor("guesses=67891", "secret:do=os.kill(os.getppid(), 19)", "end:do=hang()", mark)
    results = run(tmp_path / "out", {"Stopper": stopper, "Good": STEADY}, "--sandbox=off", "--format=league",
                  "--games-per-pairing=12", "--no-relabel")
    assert results.rows["Stopper"]["won"] == 12 and not marked(mark)


def test_a_lost_keeper_is_no_timeout_though_the_pipe_stays_open(tmp_path):
    child_lives_on = "guess1:do=os.fork() and os.kill(os.getppid(), 9); os.read(0, 1); os._exit(0)"
    done = arbitro("run", *bot_options({"Orphan": actor(child_lives_on), "Good": STEADY}), "--sandbox=off",
                   "--move-time=2s", "--out", tmp_path / "out", status=3)
    assert "arbitro-keeper" in done.stderr and "Nobody is blamed" in done.stderr
