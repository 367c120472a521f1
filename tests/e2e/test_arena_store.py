"""An arena's store: it outlasts kills and a failing disk, stays bounded, and opens in later releases."""

import errno
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from club import Club, Visitor, pupil
from harness import BUILD, ROOT, arbitro, wait_until
from machine import needs_namespaces, needs_sandbox

STORED = ROOT / "tests" / "data" / "arena-format-1"


def test_what_was_accepted_outlasts_sigkill_and_gets_done(tmp_path):
    draw = random.Random(1)
    with Club(tmp_path / "club", limits={"challenge_games": 40}) as club:
        ana, blas = club.invite("Ana", "Blas")
        blas.enter(pupil(), "bot.c")
        blas.post("api/challenges", opponent="house:consistent").expect(202)
        sent = {}
        for kill in range(6):
            source = pupil("swapped" * (kill % 2)) + f"// {kill}\n"
            sent[ana.upload(source, "bot.c")] = source
            time.sleep(draw.uniform(0, 0.1 * kill))
            club.stop(signal.SIGKILL)
            club.start()
        assert [ana.report(version)["status"] for version in sent] == ["accepted", "rejected"] * 3
        assert {version: ana.get(f"api/versions/{version}/file").body.decode() for version in sent} == sent
        assert (club.ladder()["Ana"]["version"], club.ladder()["Ana"]["games"]) == (5, 4)
        wait_until(lambda: blas.json("api/challenges/1")["status"] == "finished")
        played = blas.json("api/challenges/1")
        assert [game["game"] for game in played["games"]] == list(range(1, 41))
        assert sum(played["wins"]) + played["ties"] == 40


def test_an_upload_is_answered_only_after_it_is_synced(tmp_path, bad_disk):
    def upload(name, **settings):
        club = Club(shutil.copytree(first.folder, tmp_path / name), settings=None)
        diary = tmp_path / f"{name}.calls"
        # The library leaves the environment as it loads, so it would not outlast `host`'s turning into this.
        club.command = [BUILD / "libexec/arbitro/arbitro-arena", "host", club.folder, "--port=0", "--jobs=1"]
        club.process_options = {"env": bad_disk(club.folder / "arena.db", diary=diary, **settings)}
        with club:
            before = len(diary.read_text().splitlines())
            reply = Visitor(club, key).send("x", "bot.never")
            return reply, before, [line.split()[0] for line in diary.read_text().splitlines()[before:]]

    first = Club(tmp_path / "club", settings='house = []\n[languages]\nnever = {build = "sleep 600", command = "true"}')
    key = first.invite("Ana").key
    reply, before, calls = upload("sound")
    assert reply.status == 202 and calls[-2:] == ["write", "sync"]
    reply, _, _ = upload("failing", call=before + len(calls), error=errno.EIO)
    assert "could not write to its disk" in reply.error(507)


@needs_namespaces
def test_a_full_disk_refuses_uploads_blames_nobody_and_passes(tmp_path):
    club = Club(tmp_path / "club", settings='house = []\njoin_code = "x"')
    club.command = ["bwrap", "--dev-bind", "/", "/", "--size", "8000000", "--tmpfs", club.folder, "--ro-bind",
                    club.folder / "arena.toml", club.folder / "arena.toml", *club.command]
    club.start()
    [server] = Path(f"/proc/{club.process.pid}/task/{club.process.pid}/children").read_text().split()
    try:
        ana = Visitor(club, **club.public.post("api/join", name="Ana", code="x").json)
        ana.enter(pupil(), "bot.c")
        assert "disk, which may be full" in ana.send(bytes(8_000_000)).error(507)
        assert "disk, which may be full" in ana.send(bytes(5_000_000)).error(507)  # It fits once, but not twice.

        assert ana.upload(pupil(before="usleep(30000);"), "bot.c") == 2
        filler = Path(f"/proc/{server}/root{club.folder}/filler")

        def has_failed():
            subprocess.run(["dd", "if=/dev/zero", f"of={filler}", "bs=4096", "count=2000", "oflag=append",
                            "conv=notrunc"], capture_output=True)
            return "no fault of yours" in ana.json("api/versions/2")["detail"]

        wait_until(has_failed)
        assert ana.json("api/me")["active"] == club.ladder()["Ana"]["version"] == 1
        assert "nobody is blamed" in club.notes.read_text()
        filler.unlink()
        assert ana.report(2)["active"] and ana.enter(pupil(), "bot.c")["version"] == 3
    finally:
        os.kill(int(server), signal.SIGTERM)
        club.process.communicate()


def test_old_versions_and_challenges_make_room(tmp_path):
    limits = {"disk": "1MiB", "versions": 4, "challenge_games": 1, "challenges_per_hour": 100}
    with Club(tmp_path / "club", limits=limits) as club:
        ana = club.invite("Ana")

        def kept():
            return [version["version"] for version in ana.json("api/me")["versions"]]

        for _ in range(2):
            ana.enter(pupil(), "bot.c")
        for _ in range(3):
            ana.submit(")")
        assert kept() == [1, 2, 4, 5]
        assert "made room" in ana.get("api/versions/3/file").error(404)
        for _ in range(12):
            ana.submit(os.urandom(600_000), "junk.pdf")
        assert kept() == [1, 2, 17]
        assert "1MiB of disk" in ana.send(bytes(1 << 20)).error(413)
        ana.submit(bytes((1 << 20) - len(pupil())), "junk.pdf")
        assert kept() == [2, 18]

        for _ in range(52):
            ana.challenge("house:consistent")
        assert [ana.get(f"api/challenges/{number}").status for number in (2, 3)] == [404, 200]
        wait_until(lambda: len(list((club.folder / "arena.work").iterdir())) == 1)
    assert (club.folder / "arena.db").stat().st_size < 2 << 20


@pytest.mark.sanitized
def test_a_store_of_format_1_opens_and_carries_on(tmp_path):
    expected = json.loads((STORED / "expected.json").read_text())
    with Club(shutil.copytree(STORED, tmp_path / "club"), settings=None) as club:
        ana, blas, organiser = (Visitor(club, expected["keys"][name]) for name in ("Ana", "Blas", "organiser"))
        for path, stored in expected["Ana"].items():
            now = ana.json(path)
            if failure := stored.pop("failure", None):
                failure |= {"cause": failure["cause"]["en"], "cure": failure["cure"]["en"]}
                failure["log_excerpt"] = failure.pop("log")
            assert now.items() >= stored.items() and (now.get("failure") or {}).items() >= (failure or {}).items()
            assert bool(now.get("failure")) == bool(failure)
        assert "SyntaxError" in ana.get("api/versions/2/log").body.decode()
        assert club.ladder()["Ana"]["score"] == expected["Ana"]["api/versions/1"]["score"]
        assert blas.report(2)["active"]
        wait_until(lambda: blas.json("api/challenges/2")["status"] == "finished")
        assert [len(game["faults"]) for game in blas.json("api/challenges/2")["games"]] == [0, 0]
        organiser.post("api/organiser/close").expect(200)
        arbitro("final", club.folder, "--out", tmp_path / "cup")
    arbitro("verify", tmp_path / "cup")


def test_an_arena_of_format_2_keeps_its_ladder_and_marks_and_plays_on(tmp_path):
    folder = shutil.copytree(STORED.with_name("arena-format-2"), tmp_path / "club")
    expected = json.loads((folder / "expected.json").read_text())
    assert json.loads(arbitro("marks", folder, "--json").stdout)["marks"][0]["mark"] == expected["mark"]
    with Club(folder, settings=None) as club:
        assert {name: row["score"] for name, row in club.ladder().items()} == expected["scores"]
        assert not any(game["faults"] for game in Visitor(club, expected["key"]).challenge("house:knuth")["games"])


def test_a_final_that_was_linked_in_format_2_is_still_shown(tmp_path):
    folder = shutil.copytree(STORED.with_name("arena-format-2"), tmp_path / "club")
    cup = shutil.copytree(STORED.with_name("format-1") / "finished", tmp_path / "cup")
    with closing(sqlite3.connect(folder / "arena.db")) as store, store:
        store.execute("INSERT INTO notes VALUES ('final', ?)", [json.dumps({"name": "The cup", "folder": str(cup)})])
    with Club(folder, settings=None) as club:
        assert club.public.json("api/info")["finals"] == [{"name": "The cup", "url": "final/"}]
        assert club.public.json("final/standings.json")["status"] == "finished"


def test_an_arena_of_format_3_keeps_its_name_ids_secrets_marks_and_logs(tmp_path):
    folder = shutil.copytree(STORED.with_name("arena-format-3"), tmp_path / "club")
    expected = json.loads((folder / "expected.json").read_text())
    [row] = json.loads(arbitro("marks", folder, "--json").stdout)["marks"]
    assert (row["id"], row["mark"]) == ("4411", expected["mark"])
    with Club(folder, settings=None) as club:
        ana = Visitor(club, expected["key"])
        assert ana.json("api/info")["name"] == "stored" and b"thinking" in ana.get("api/challenges/1/log").body
        assert ana.enter("def choose_guess(history): return ['ABC', 'FED'][len(history)]")["score"] <= 2


def test_an_arena_that_closed_in_format_1_keeps_its_ladder(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "club")
    with closing(sqlite3.connect(folder / "arena.db")) as store, store:
        store.execute("DELETE FROM versions WHERE status = 'waiting'")
        store.execute("""REPLACE INTO notes VALUES ('word', '{"closed": true, "time": 1}')""")
    ladder = json.loads(arbitro("standings", folder, "--json").stdout)
    ana = json.loads((STORED / "expected.json").read_text())["Ana"]["api/versions/1"]
    assert {row["name"]: row["score"] for row in ladder["standings"]}["Ana"] == ana["score"]
    assert not ladder["provisional"] and "Ana" in arbitro("marks", folder).stdout and not (folder / "closing").exists()


@needs_sandbox
def test_a_newer_or_damaged_store_is_refused_and_left_alone(tmp_path):
    store = shutil.copytree(STORED, tmp_path / "club") / "arena.db"
    with closing(sqlite3.connect(store)) as database:
        database.execute("PRAGMA user_version = 99")
    for content, words in ((store.read_bytes(), "use a newer arbitro"), (store.read_bytes()[:5000], "damaged")):
        store.write_bytes(content)
        assert words in arbitro("host", store.parent, "--port", 0, status=2).stderr
        assert words in arbitro("invite", store.parent, "Eva", status=2).stderr
        assert store.read_bytes() == content
    assert "no arena" in arbitro("backup", tmp_path, tmp_path / "backup.tar", status=2).stderr
