"""Whatever stops the referee, nothing is lost, nobody is blamed and nothing is left running."""

import json
import os
import random
import resource
import shlex
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest
from harness import ARBITRO, BOTS, HOUSE, Results, actor, arbitro, bot_options, python_bot, run, start, wait_until
from machine import both_modes, needs_namespaces
from processes import marked, new_mark

FIELD = {f"Bot {number}": HOUSE for number in range(12)}


def without_times(games):
    return [{**game, "ms": None} for game in games]


def shown_as_finished(folder):
    path = folder / "standings.json"
    phases = json.loads(path.read_text())["phases"] if path.exists() else []
    return {match["id"] for phase in phases for match in phase["matches"] if match["score"]}


def test_the_advised_resume_can_be_pasted_into_a_shell(tmp_path):
    words = *bot_options(dict.fromkeys("AB", HOUSE)), "--out", "Ana's cup"
    scheduled = arbitro("schedule", *words, cwd=tmp_path)
    for advice in scheduled.stdout, arbitro("run", *words, cwd=tmp_path, status=2).stderr:
        assert shlex.split(advice.split('"')[1]) == ["arbitro", "resume", "Ana's cup"]


def test_jobs_and_order_of_entry_change_nothing(tmp_path):
    one = run(tmp_path / "one", FIELD, "--jobs=1")
    eight = run(tmp_path / "eight", dict(reversed(FIELD.items())), "--jobs=8", "--sandbox=off")
    assert one.text == eight.text and without_times(one.games) == without_times(eight.games)
    assert run(tmp_path / "other", FIELD, "--sandbox=off", seed="other").games[0] != one.games[0]


@pytest.mark.sanitized
def test_schedule_then_a_phase_at_a_time(tmp_path):
    out = tmp_path / "out"
    draw = arbitro("schedule", *bot_options(FIELD), "--seed=test", "--out", out)
    scheduled = Results(out).standings
    assert (scheduled["status"], scheduled["seed"]) == ("scheduled", None) and "1.6" in draw.stdout
    assert [match["score"] for match in scheduled["phases"][0]["matches"]] == [None] * 6
    arbitro("resume", out, "--phases=2")
    assert {game["match"].split(".")[0] for game in Results(out).games} == {"1", "2"}
    assert (Results(out).standings["status"], Results(out).standings["seed"]) == ("running", None)
    arbitro("resume", out)
    finished = Results(out)
    assert finished.text == run(tmp_path / "whole", FIELD, "--sandbox=off").text

    (out / "standings.json").unlink()
    (out / "games.jsonl").write_text("damaged")
    arbitro("resume", out)
    assert (Results(out).text, Results(out).games) == (finished.text, finished.games)


@pytest.mark.parametrize("batch", range(4))
def test_fifty_kills_at_random_moments_lose_nothing(tmp_path, batch):
    options = ["--sandbox=off", "--jobs=3"]
    field = {f"Bot {number}": HOUSE for number in range(60)}
    began = time.monotonic()
    whole = run(tmp_path / "whole", field, *options)
    span = min(time.monotonic() - began, 0.5)
    chance = random.Random(batch)
    out = tmp_path / "out"
    kills = 0
    while kills < 50 or out.exists():
        founded = (out / "tournament.db").exists()
        referee = start(*(["resume", out] if founded else ["run", *bot_options(field), "--seed=test", "--out", out]),
                        *options)
        try:
            referee.communicate(timeout=chance.uniform(0, span) if kills < 50 else 300)
        except subprocess.TimeoutExpired:
            referee.kill()
            referee.communicate()
        if referee.returncode == -signal.SIGKILL:
            kills += 1
            if shown := shown_as_finished(out):
                stored = json.loads(arbitro("standings", out, "--json").stdout)["phases"]
                assert shown <= {match["id"] for phase in stored for match in phase["matches"] if match["score"]}
            continue
        assert referee.returncode == 0
        assert Results(out).text == whole.text and without_times(Results(out).games) == without_times(whole.games)
        shutil.rmtree(out)


@both_modes
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.machines
def test_no_process_outlives_the_referee(tmp_path, mode, how):
    mark = new_mark()
    bots = {"A": actor("secret:do=daemon(); hang()", mark), "B": HOUSE}
    referee = start("run", *bot_options(bots), "--out", tmp_path / "out", "--sandbox", mode, start_new_session=True)
    wait_until(lambda: len(marked(mark)) >= 2)
    os.killpg(referee.pid, how)
    _, errors = referee.communicate(timeout=60)
    if how == signal.SIGKILL:
        wait_until(lambda: not marked(mark), 10)
    else:
        assert referee.returncode == 128 + how and "arbitro resume" in errors and not marked(mark)
    assert not Results(tmp_path / "out").games


def test_two_signals_at_once_are_one_request_to_stop(tmp_path):
    mark = new_mark()
    bots = dict.fromkeys("AB", actor("secret:do=hang()", mark))
    referee = start("run", *bot_options(bots), "--out", tmp_path / "out")
    wait_until(lambda: marked(mark))
    for how in (signal.SIGSTOP, signal.SIGINT, signal.SIGTERM, signal.SIGCONT):
        referee.send_signal(how)
    assert "arbitro resume" in referee.communicate(timeout=60)[1]


def test_a_slow_match_keeps_its_finished_games(tmp_path):
    gate = tmp_path / "gate"
    waits = f"secret:do=time.sleep(1.2) if not os.path.exists('{gate}') else os.stat('{gate}').st_size or hang()"
    bots = {"A": actor("guesses=67891", "echo", waits, f"guess1:do=open('{gate}', 'a')"),
            "B": actor("secret=67891", "guesses=98764")}
    referee = start("run", *bot_options(bots), "--out", tmp_path / "out", "--sandbox=off")

    def stored():
        with sqlite3.connect(f"file:{tmp_path}/out/tournament.db?mode=ro", uri=True) as store:
            return store.execute("SELECT games FROM units").fetchall()
    wait_until(gate.exists)
    first_game = json.loads(wait_until(stored)[0][0])
    referee.kill()
    referee.communicate()
    gate.write_text("open")
    arbitro("resume", tmp_path / "out", "--sandbox=off")
    games = Results(tmp_path / "out").games
    assert len(games) == 2 and games[0] == first_game


def test_two_referees_cannot_share_a_folder_and_run_never_overwrites(tmp_path):
    words = ["run", *bot_options(dict.fromkeys("AB", actor("secret:do=hang()"))), "--out", tmp_path / "out"]
    referee = start(*words)
    wait_until((tmp_path / "out/standings.json").exists)
    assert "another arbitro" in arbitro("resume", tmp_path / "out", status=2).stderr
    assert "running" in arbitro("standings", tmp_path / "out").stdout
    referee.terminate()
    referee.communicate()
    before = (tmp_path / "out/tournament.db").read_bytes()
    assert "arbitro resume" in arbitro(*words, status=2).stderr
    assert (tmp_path / "out/tournament.db").read_bytes() == before


def test_resume_names_a_changed_file_and_refuses(tmp_path):
    script = shutil.copy(BOTS / "actor.py", tmp_path / "mine.py")
    arbitro("schedule", *bot_options({"Mine": python_bot(script), "B": HOUSE}), "--out", tmp_path / "out")
    script.write_text(script.read_text() + "# improved\n")
    assert f"Mine: {script} has changed" in arbitro("resume", tmp_path / "out", status=2).stderr
    script.unlink()
    assert "is gone" in arbitro("resume", tmp_path / "out", status=2).stderr
    shutil.copy(BOTS / "actor.py", script)
    arbitro("resume", tmp_path / "out")


@pytest.mark.parametrize("limit, values", [(resource.RLIMIT_NOFILE, range(8, 44, 5)),
                                           (resource.RLIMIT_FSIZE, range(20_000, 160_000, 45_000)),
                                           (resource.RLIMIT_AS, range(60 << 20, 100 << 20, 16 << 20))])
def test_a_shortage_is_status_3_and_can_be_resumed(tmp_path, limit, values):
    whole = run(tmp_path / "whole", FIELD, "--sandbox=off")
    statuses = set()
    for value in values:
        out = tmp_path / str(value)
        arbitro("schedule", *bot_options(FIELD), "--seed=test", "--out", out)
        done = arbitro("resume", out, "--jobs=8", status=None,
                       preexec_fn=lambda: resource.setrlimit(limit, (value, value)))
        assert done.returncode in (0, 3, 127) and "WITHOUT" not in done.stderr, done.stderr
        statuses.add(done.returncode)
        arbitro("resume", out, "--sandbox=off")
        assert Results(out).text == whole.text
    assert 3 in statuses


@needs_namespaces
def test_a_full_disk_is_status_3_and_can_be_resumed(tmp_path):
    (tmp_path / "small").mkdir()
    out = tmp_path / "small/out"
    script = f'"$@"; echo $? > {tmp_path}/status; cp -r {out} {tmp_path}/rescued'
    field = {f"Bot {number}": HOUSE for number in range(60)}
    done = subprocess.run(["bwrap", "--dev-bind", "/", "/", "--size", "300000", "--tmpfs", out.parent,
                           "sh", "-c", script, "sh", ARBITRO, "run", *bot_options(field), "--seed=test",
                           "--sandbox=off", "--out", out], capture_output=True, text=True, check=True)
    assert (tmp_path / "status").read_text() == "3\n" and ("full" in done.stderr or "No space" in done.stderr)
    arbitro("resume", tmp_path / "rescued", "--sandbox=off")
    assert Results(tmp_path / "rescued").text == run(tmp_path / "whole", field, "--sandbox=off").text


def test_a_table_that_cannot_be_printed_is_status_3(tmp_path):
    run(tmp_path / "out", dict.fromkeys("AB", HOUSE))
    with open("/dev/full", "w") as full:
        assert subprocess.run([ARBITRO, "standings", tmp_path / "out"], stdout=full).returncode == 3


def test_a_newer_or_damaged_store_is_refused_by_name(tmp_path):
    out = run(tmp_path / "out", dict.fromkeys("AB", HOUSE)).folder
    store = sqlite3.connect(out / "tournament.db")
    store.execute("PRAGMA user_version = 99")
    store.close()
    assert "format version 99" in arbitro("resume", out, status=2).stderr
    (out / "tournament.db").write_bytes(b"not a database" * 999)
    assert "damaged" in arbitro("standings", out, status=2).stderr
