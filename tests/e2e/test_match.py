"""arbitro match."""

import json
import math
import os
import pty
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from harness import HOUSE, Results, actor, arbitro, command_line, start, validate, wait_until

SMALL = ("--length", "3", "--digits", "1-6")
QUICK = actor("persistent", "guesses=12345")
AS_SCRIPTED = "--no-relabel"  # Or QUICK would not hit.
SLOW = actor("persistent")
PONDERING = actor("persistent", "guess1:do=time.sleep(0.01)")


def match(*words, **options):
    return validate(json.loads(arbitro("match", *words, "--json", **options).stdout), "match")


def has_stored_games(folder):
    if not (folder / "standings.json").exists():
        return False
    with closing(sqlite3.connect(f"file:{folder}/tournament.db?mode=ro", uri=True)) as store:
        return any('"game":2,' in statement for statement in store.iterdump())


def interrupt(folder, *words):
    referee = start("match", *words, "--out", folder, "--json", AS_SCRIPTED)
    try:
        wait_until(lambda: referee.poll() is not None or has_stored_games(folder))
    finally:
        referee.send_signal(signal.SIGINT)
    out, err = referee.communicate(timeout=60)
    assert referee.returncode == 128 + signal.SIGINT, err
    assert f"arbitro resume {folder}" in err
    assert ", unfinished\n\nGame " in arbitro("replay", folder, "1.1").stdout
    return validate(json.loads(out), "match")


@pytest.mark.sanitized
def test_the_figures_are_those_of_the_games(tmp_path):
    result = match(f"A={HOUSE}", "B=house:knuth", "--games", 101, "--out", tmp_path, *SMALL)
    games = Results(tmp_path).games
    assert [game["players"][0] for game in games] == ["A", "B"] * 50 + ["A"]
    a, b, ties = (sum(game["winner"] == name for game in games) for name in ("A", "B", None))
    assert (result["games"], result["wins"], result["ties"]) == (101, [a, b], ties)
    assert result["interval"][0] < result["win_share"] == a / (a + b) < result["interval"][1]
    assert result["elo"] == pytest.approx(400 * math.log10((a + ties / 2) / (b + ties / 2)))
    assert result["elo_interval"][0] < result["elo"] < result["elo_interval"][1]
    arbitro("verify", tmp_path)


def test_without_out_nothing_is_left_and_the_seed_repeats_the_match(tmp_path):
    words = (HOUSE, HOUSE, "--games", 60, *SMALL)
    result = match(*words, "--jobs", 1, cwd=tmp_path, env={**os.environ, "TMPDIR": str(tmp_path)})
    assert list(tmp_path.iterdir()) == []
    assert result["players"][1] == result["players"][0] + " (2)"
    assert match(*words, "--jobs", 3, "--seed", result["seed"]) == result


def test_with_one_seed_two_versions_meet_the_same_secrets(tmp_path):
    def secrets(bot, seed):
        folder = tmp_path / f"{bot}{seed}"
        match(f"{bot}=house:{bot}", f"Rival={HOUSE}", "--games", 30, "--seed", seed, "--out", folder, *SMALL)
        return [game["secrets"][game["players"].index("Rival")] for game in Results(folder).games]

    assert secrets("knuth", 1) == secrets("entropy", 1) != secrets("knuth", 2)


def test_a_loss_can_be_replayed(tmp_path):
    done = arbitro("match", f"Slow={SLOW}", f"Quick={QUICK}", "--games", 6, "--out", tmp_path, AS_SCRIPTED)
    assert "0 won, 6 lost, 0 tied in 6 games" in done.stdout
    assert "Quick is the stronger" in done.stdout
    assert f"arbitro replay {tmp_path} 1.1 --game 1" in done.stderr
    assert "Quick wins" in arbitro("replay", tmp_path, "1.1", "--game", 1).stdout


def test_figures_without_a_bound_are_null():
    sweep = match(QUICK, SLOW, "--games", 4, AS_SCRIPTED)
    assert (sweep["win_share"], sweep["elo"], sweep["elo_interval"][1]) == (1, None, None)
    level = match(SLOW, SLOW, "--games", 4)
    assert (level["ties"], level["win_share"], level["interval"], level["elo"]) == (4, None, [0, 1], 0)


def test_a_verdict_does_not_depend_on_jobs_and_leaves_the_tournament_of_its_games(tmp_path):
    words = (HOUSE, HOUSE, "--seed", "s", *SMALL)
    results = [match(*words, "--sprt", "0,50", "--games", 600, "--jobs", jobs, "--out", tmp_path / str(jobs))
               for jobs in (1, 4)]
    assert results[0] == results[1]
    assert results[0]["sprt"]["result"] == "H0"
    assert results[0]["sprt"]["llr"] <= results[0]["sprt"]["bounds"][0]
    assert 40 < results[0]["games"] < 600, "the verdict must lie beyond the first ranges of games"

    match(*words, "--games", results[0]["games"], "--out", tmp_path / "fixed")
    arbitro("resume", tmp_path / "4")
    assert Results(tmp_path / "1").text == Results(tmp_path / "4").text == Results(tmp_path / "fixed").text
    arbitro("verify", tmp_path / "4")


def test_the_logs_of_a_match_that_a_verdict_shortened_can_be_replayed(tmp_path):
    talker = actor("persistent", "guesses=12345", "guess1:do=os.write(2, b'a thought ')")
    games = match(talker, SLOW, "--sprt", "0,3", "--games", 3000, "--out", tmp_path, AS_SCRIPTED)["games"]
    assert 92 < games < 3000, "the verdict must lie beyond the first range of games"
    logged = sum(path.read_text().count("a thought") for path in tmp_path.glob("logs/*"))
    assert arbitro("replay", tmp_path, "1.1").stdout.count("a thought") == logged >= games


def test_a_kept_match_that_the_machine_stops_says_how_to_carry_on(tmp_path):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    done = arbitro("match", HOUSE, HOUSE, *SMALL, "--games", 3000, "--out", tmp_path, preexec_fn=small_files, status=3)
    assert f"arbitro resume {tmp_path}" in done.stderr
    arbitro("resume", tmp_path)
    assert len(Results(tmp_path).games) == 3000


def test_a_test_accepts_a_gain_or_runs_out_of_games():
    assert "H1 accepted" in arbitro("match", QUICK, SLOW, "--sprt", "-100,100", "--games", 100, AS_SCRIPTED).stdout
    undecided = match(QUICK, SLOW, "--sprt", "0,1", "--games", 10, AS_SCRIPTED)
    assert (undecided["games"], undecided["sprt"]["result"]) == (10, "undecided")


@pytest.mark.sanitized
def test_a_fault_ends_the_match_and_shows_its_evidence():
    faulty = actor("guess2:do=sys.exit('out of ideas')")
    done = arbitro("match", SLOW, f"Bad={faulty}", status=1)
    assert "Fault of Bad in game 1: crash" in done.stdout
    assert "out of ideas" in done.stderr and "SECUENCIA GENERADA: 12345" in done.stderr
    result = match(f"Bad={faulty}", SLOW, "--sprt", "0,10", status=1)
    assert [(fault["player"], fault["game"], fault["kind"]) for fault in result["faults"]] == [("Bad", 1, "crash")]
    assert result["games"] == 0


def test_a_failed_build_is_a_fault_and_shows_its_log(tmp_path):
    (tmp_path / "bot.toml").write_text('command = "./bot"\nbuild = "ls no-such-source"\n')
    done = arbitro("match", HOUSE, f"Mine={tmp_path}", "--json", status=1)
    faults = validate(json.loads(done.stdout), "match")["faults"]
    assert [(fault["player"], fault["game"], fault["kind"]) for fault in faults] == [("Mine", None, "build")]
    assert "no-such-source" in done.stderr


def test_ctrl_c_prints_the_result_so_far_and_resume_finishes(tmp_path):
    result = interrupt(tmp_path, QUICK, PONDERING, "--games", 400, "--jobs", 1)
    assert result["interrupted"] and result["seed"] is None
    assert 0 < result["games"] == result["wins"][0] < 400
    arbitro("resume", tmp_path, "--jobs", 4)
    assert len(Results(tmp_path).games) == 400


def test_resume_stops_at_the_verdict(tmp_path):
    test = ("--sprt", "0,3", "--games", 700)
    assert interrupt(tmp_path, QUICK, PONDERING, *test, "--jobs", 1)["sprt"]["result"] == "undecided"
    assert "H1 accepted" in arbitro("resume", tmp_path, "--jobs", 4).stdout
    assert len(Results(tmp_path).games) == match(QUICK, SLOW, *test, AS_SCRIPTED)["games"] < 700


def test_a_terminal_shows_the_live_score():
    ours, theirs = pty.openpty()
    referee = subprocess.Popen(command_line("match", QUICK, PONDERING, "--games", "2000"), stdout=subprocess.PIPE,
                               stderr=theirs, env={**os.environ, "TERM": "xterm"})
    os.close(theirs)
    try:
        shown = b""
        while b"Elo" not in shown:
            shown += os.read(ours, 4096)
    finally:
        referee.send_signal(signal.SIGINT)
    assert b"games so far" in referee.communicate(timeout=60)[0]
    assert b" -0 =0" in shown
    os.close(ours)


@pytest.mark.parametrize("words", [("--sprt", "10,0"), ("--sprt", "5"), ("--games", "0"), ("--out", "")])
def test_a_bad_option_is_named_before_play(words):
    assert words[0] in arbitro("match", HOUSE, HOUSE, *words, status=2).stderr
