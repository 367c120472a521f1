"""A failing disk, a damaged store and changed files: each is a refusal or status 3, and never a wrong result."""

import errno
import json
import os
import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from authors import pupil_folder, write_files
from harness import BOTS, BUILD, HOUSE, PYTHON, ROOT, Results, actor, arbitro, bot_options, run, start, wait_until
from machine import needs_sandbox

SMALL = ["--length=3", "--digits=1-6", "--sandbox=off"]
LEAGUE = ["--format=league", "--games-per-pairing=2"]
ACTOR = (BOTS / "actor.py").read_text()


def public_files(out):
    return [(out / name).read_bytes() for name in ("standings.json", "games.jsonl")]


def games_in(out):
    return [{**json.loads(line), "ms": None} for line in (out / "games.jsonl").read_bytes().splitlines()]


def change_store(out, sql):
    with closing(sqlite3.connect(out / "tournament.db")) as store, store:
        assert store.execute(sql).rowcount > 0


def test_each_write_sync_close_and_rename_may_fail(tmp_path, bad_disk):
    # These bots are slow to start, so that each phase has a commit of its own.
    house = BUILD / "bin/arbitro-bot"
    words = [*bot_options(dict.fromkeys("ABC", f"sh -c 'sleep 0.11; exec {house} consistent'")), *SMALL,
             "--format=knockout", "--seed=test", "--jobs=1"]
    whole = tmp_path / "whole"
    arbitro("run", *words, "--out", whole, env=bad_disk(whole, diary=tmp_path / "calls"))
    assert len(Results(whole).standings["phases"]) > 1

    def disturb(call):
        chance = random.Random(call)
        out, diary = tmp_path / f"out{call}", tmp_path / f"diary{call}"
        done = arbitro("run", *words, "--out", out, status=None, env=bad_disk(
            out, call=call, diary=diary, stays=chance.randrange(2),
            error=chance.choice([errno.EIO, errno.ENOSPC, errno.EDQUOT])))
        failed = [line for line in diary.read_text().splitlines() if line.endswith(" failed")][:1]
        assert done.returncode in (0, 3), (failed, done.stderr)
        if (out / "games.jsonl").exists():
            assert games_in(out) == games_in(whole)[:len(games_in(out))], failed
        if (out / "standings.json").exists():
            assert json.loads((out / "standings.json").read_text())["phases"], failed
        if done.returncode == 0:
            assert Results(out).text == Results(whole).text, failed
        again = ["resume", out] if (out / "tournament.db").exists() else ["run", *words, "--out", out]
        arbitro(*again, env=bad_disk(out))
        assert (out / "standings.json").read_text() == (whole / "standings.json").read_text(), failed
        assert games_in(out) == games_in(whole), failed
        return failed[0].split()[0] if done.returncode == 3 else None

    with ThreadPoolExecutor(4) as pool:
        stoppers = set(pool.map(disturb, range(1, len((tmp_path / "calls").read_text().splitlines()) + 1)))
    assert stoppers >= {"write", "sync", "close", "rename"}


def test_what_must_last_is_synced_before_it_is_named(tmp_path, bad_disk):
    out = tmp_path / "out"
    run(out, {"A": pupil_folder(tmp_path / "a"), "B": HOUSE}, *LEAGUE, env=bad_disk(out, diary=tmp_path / "calls"))
    calls = (tmp_path / "calls").read_text().replace(f"{out}/", "").splitlines()
    for name in ["entries/A/bot", "entries/A", "entries", ".tournament.db.new"]:
        assert calls.index(f"sync {name}") < calls.index("rename tournament.db")
    steps = [call.split()[0] for call in calls if "standings.json" in call]
    assert steps == ["write", "sync", "close", "rename"] * steps.count("rename") != []
    assert [call for call in calls if "games.jsonl" in call][-1] == "sync games.jsonl"


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    return run(tmp_path_factory.mktemp("contest") / "out", dict.fromkeys("ABCDEFGH", HOUSE), *SMALL).folder


@pytest.mark.parametrize("cut", [0, 1, 100, 4096, 16384])
@pytest.mark.sanitized
def test_a_truncated_store_is_refused_and_replaces_nothing(tmp_path, contest, cut):
    out = shutil.copytree(contest, tmp_path / "out")
    os.truncate(out / "tournament.db", (out / "tournament.db").stat().st_size - cut)
    for command in "resume", "standings":
        assert ("damaged" in arbitro(command, out, status=2 if cut else 0).stderr) == (cut > 0)
    assert public_files(out) == public_files(contest)


@pytest.mark.parametrize("sql", [
    "UPDATE units SET games = replace(games, '\"game\":1', '\"game\":7') WHERE phase = 2",
    "UPDATE units SET result = replace(result, '\"games\":', '\"games\":1') WHERE phase = 2",
    "UPDATE notes SET text = replace(text, '\"test\"', '\"tesu\"') WHERE name = 'setup'",
])
@pytest.mark.sanitized
def test_one_changed_byte_in_a_record_is_noticed(tmp_path, contest, sql):
    out = shutil.copytree(contest, tmp_path / "out")
    change_store(out, sql)
    assert "damaged" in arbitro("resume", out, status=2).stderr
    assert public_files(out) == public_files(contest)


def test_zeros_in_a_store_without_checksums_are_noticed(tmp_path):
    out = shutil.copytree(ROOT / "tests/data/format-1/finished", tmp_path / "out")
    arbitro("resume", out)
    before = public_files(out)
    change_store(out, "UPDATE units SET games = substr(games, 1, 50) || zeroblob(9)")
    assert "damaged" in arbitro("resume", out, status=2).stderr
    assert public_files(out) == before


def test_a_store_that_lacks_published_games_replaces_nothing_unless_told_to(tmp_path, contest):
    out = shutil.copytree(contest, tmp_path / "out")
    change_store(out, "DELETE FROM units WHERE phase > 1")
    assert "tournament.db-wal" in arbitro("resume", out, status=2).stderr
    assert public_files(out) == public_files(contest)
    (out / "games.jsonl").unlink()
    arbitro("resume", out)
    assert Results(out).text == Results(contest).text


def test_a_store_with_games_of_a_phase_that_it_cannot_draw_opens_and_plays_them_again(tmp_path, contest):
    out = shutil.copytree(contest, tmp_path / "out")
    (out / "games.jsonl").unlink()
    change_store(out, "DELETE FROM units WHERE phase = 1 AND match = 2")
    change_store(out, "UPDATE units SET result = '', games = 'of other players' WHERE phase = 2 AND match = 1")
    assert json.loads(arbitro("standings", out, "--json").stdout)["status"] == "running"
    arbitro("resume", out)
    assert Results(out).text == Results(contest).text and games_in(out) == games_in(contest)


def test_on_nfs_a_second_referee_is_kept_out_and_a_reader_touches_nothing(tmp_path, bad_disk):
    out = tmp_path / "out"
    bots = {"A": HOUSE, "B": HOUSE, "Slow": actor("secret:do=hang()")}
    referee = start("run", *bot_options(bots), *LEAGUE, "--jobs=3", "--sandbox=off", "--out", out,
                    env=bad_disk(out, nfs=1))
    try:
        wait_until(lambda: (out / "standings.json").exists() and any(
            match["score"] for match in json.loads((out / "standings.json").read_text())["phases"][0]["matches"]))
        assert "another arbitro" in arbitro("resume", out, status=2, env=bad_disk(out, nfs=1)).stderr
    finally:
        referee.kill()
        referee.communicate()
    # To a machine that cannot see the referee's locks, a live log looks like this one.
    before = {path: path.read_bytes() for path in out.glob("tournament.db*")}
    assert before[out / "tournament.db-wal"]
    remote = arbitro("standings", out, "--json", env=bad_disk(out, nfs=1)).stdout
    assert {path: path.read_bytes() for path in out.glob("tournament.db*")} == before
    assert remote == arbitro("standings", out, "--json").stdout == (out / "standings.json").read_text()
    assert not (out / "tournament.db-wal").exists()


def test_an_oversized_file_is_refused_before_it_is_read(tmp_path, contest):
    out = shutil.copytree(contest, tmp_path / "out")
    os.truncate(out / "standings.json", 1 << 40)
    reader = start("verify", out)
    errors = reader.stderr.read()
    assert "over the limit" in errors + reader.stdout.read()
    assert os.wait4(reader.pid, 0)[2].ru_maxrss < 200_000


@pytest.mark.parametrize("harm, name, complaint", [
    (lambda path: path.chmod(0o700), "bot", None),
    (lambda path: path.chmod(0o644), "bot", "has other permissions"),
    (lambda path: os.truncate(path, 1000), "bot", "has changed"),
    (lambda path: os.truncate(path, 0), "book.txt", "has changed"),
    (Path.unlink, "book.txt", "is gone"),
])
@needs_sandbox
def test_a_damaged_copy_is_a_refusal_and_disqualifies_nobody(tmp_path, harm, name, complaint):
    bots = {"Mine": pupil_folder(tmp_path / "mine", **{"book.txt": "12345"}), "B": HOUSE}
    arbitro("schedule", *bot_options(bots), *LEAGUE, "--out", tmp_path / "out")
    moved = shutil.copytree(tmp_path / "out", tmp_path / "moved")
    harm(moved / "entries/Mine" / name)
    if complaint:
        assert f"Mine: {moved}/entries/Mine/{name} {complaint}" in arbitro("resume", moved, status=2).stderr
        shutil.copy(tmp_path / "out/entries/Mine" / name, moved / "entries/Mine")
    arbitro("resume", moved)
    assert Results(moved).rows["Mine"]["fault"] is None


def schedule_listed(folder, *options):
    write_files(folder, {
        "ana/bot.py": ACTOR, "ana/plan.py": "", "ana/book.txt": "", "ana/debug.log": "",
        "eva/bot.py": ACTOR, "eva/plan.py": "", "eva/notes.txt": "", "organiser.py": "",
        "t.toml": f'[[entrant]]\nname = "Ana"\ncommand = "{PYTHON} bot.py"\ndirectory = "ana"\n'
                  f'[[entrant]]\nname = "Eva"\ncommand = "{PYTHON} eva/bot.py"\n'})
    arbitro("schedule", folder / "t.toml", *LEAGUE, *options, "--out", folder / "out")


@needs_sandbox
def test_a_change_in_a_listed_entrants_own_folder_is_noticed(tmp_path):
    schedule_listed(tmp_path)
    changed = {"ana/plan.py": "has changed", "ana/book.txt": "has changed", "ana/random.py": "is new",
               "eva/plan.py": "has changed"}
    harmless = ["ana/debug.log", "ana/notes.txt", "ana/__pycache__/plan.pyc", "eva/notes.txt", "organiser.py"]
    write_files(tmp_path, dict.fromkeys([*changed, *harmless], "# Better now\n"))
    errors = arbitro("resume", tmp_path / "out", status=2).stderr
    assert {line.strip() for line in errors.splitlines()[1:]} == {
        f"{name[:3].title()}: {tmp_path / name} {change}" for name, change in changed.items()}
    write_files(tmp_path, dict.fromkeys(changed, ""))
    (tmp_path / "ana/random.py").unlink()
    arbitro("resume", tmp_path / "out")


def test_with_no_sandbox_a_bot_may_change_its_data_and_not_its_code(tmp_path):
    schedule_listed(tmp_path, "--sandbox=off")
    write_files(tmp_path, {"ana/book.txt": "learnt", "ana/plan.py": "# Better now\n"})
    errors = arbitro("resume", tmp_path / "out", status=2).stderr
    assert "plan.py has changed" in errors and "book.txt" not in errors


def test_a_replaced_program_stays_hidden_from_rivals_and_not_from_its_successor(tmp_path):
    peek = 'import os, sys; print(sorted(n for n in os.listdir() if os.path.isfile(n) and ".py" in n), file=sys.stderr)'
    write_files(tmp_path, dict.fromkeys(["rival.py", "eva1.py", "eva2.py", "eva3.py"], f"{peek}\n{ACTOR}"))
    out = tmp_path / "out"
    first = run(out, {"Rival": f"{PYTHON} rival.py", "Eva": f"{PYTHON} eva1.py"}, *LEAGUE, "--sandbox=on")
    assert set(first.log("Rival").splitlines()) == {"['eva2.py', 'eva3.py', 'rival.py']"}
    for program in "eva2.py", "eva3.py":
        arbitro("amend", out, "--replace", f"Eva={PYTHON} {program}", "--reason=A fix", "--no-check", cwd=tmp_path)
    arbitro("resume", out)
    assert set(Results(out).log("Rival").splitlines()) == {"['rival.py']"}
    assert set(Results(out).log("Eva").splitlines()) == {"['eva1.py', 'eva2.py', 'eva3.py']"}
