"""An arena's life: versions, the ladder, challenges, the organiser's buttons, the final and backups."""

import io
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile

import pytest
from club import STARTER, Club, Visitor, pupil
from harness import ARBITRO, BUILD, ROOT, Results, arbitro, validate, wait_until
from machine import needs_sandbox, with_only_landlock

SMALL = '[rules]\nlength = 3\ndigits = "1-7"'


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "club") as hosted:
        yield hosted


def at_rest(organiser):
    def is_empty():
        return not organiser.json("api/organiser")["queue"]
    wait_until(lambda: is_empty() and not time.sleep(0.3) and is_empty(), 240)


def test_a_new_arena_has_house_bots_and_a_file_of_settings_whose_comments_are_true(tmp_path):
    club = Club(tmp_path / "chess club", settings=None)
    with club:
        assert club.url.startswith("http://127.0.0.1:")
        defaults = club.public.json("api/info")
        assert (defaults["name"], defaults["status"], defaults["joining"]) == ("chess club", "open", False)
        assert [defaults["limits"][key] for key in ("upload_bytes", "uploads_per_hour", "challenges_per_hour")] == [
            8 << 20, 20, 20]
        assert wait_until(lambda: club.ladder().get("house:consistent"), 240)["exhibition"]
        assert "another arbitro is at work" in arbitro("host", club.folder, "--port", 0, status=2).stderr
    settings = club.folder / "arena.toml"
    lines = settings.read_text().splitlines()
    settings.write_text("\n".join(line.removeprefix("# ") if " = " in line else line for line in lines))
    with club:
        told = club.public.json("api/info")
    assert (told["name"], told["joining"], told["closes"]) == ("The Mastermind club", True, 1806530399)
    assert (told["limits"], told["rules"]) == (defaults["limits"], defaults["rules"] | {"game_time_ms": 20000})


@pytest.mark.sanitized
def test_a_version_is_active_only_if_it_passes(club):
    ana = club.invite("Ana")
    assert ana.json("api/starters/python")["text"] == STARTER
    first = ana.enter(pupil(), "bot.c")
    assert first["games"] == sum(first["histogram"]) == 4
    assert ana.get("api/versions/1/file").body.decode() == pupil()

    crashing = 'static int games; if (turns == 0 && ++games == 3) puts("# third game"), exit(1);'
    late_crash = pupil().replace("choose(guesses[turns]);", crashing + "choose(guesses[turns]);")
    for source, file, step, kind, evidence in [
        ("def broken(:\n", "bot.py", "exam", "crash", "SyntaxError"),
        ("int main(void) { return missing; }\n", "bot.c", "build", "build", "undeclared"),
        (pupil("swapped"), "bot.c", "exam", "wrong_clue", "the dialogue"),
        (STARTER.replace("return random.choice(candidates)", "return '12345'"), "bot.py", "exam", None, "solved 0"),
        (b"%PDF-1.4\n", "report.pdf", "build", "build", "holds no program"),
    ]:
        report = ana.submit(source, file)
        failure = report["failure"]
        assert (report["status"], report["score"], failure["step"], failure["kind"]) == ("rejected", None, step, kind)
        spanish = ana.get(f"api/versions/{report['version']}", Accept_Language="es").json["failure"]
        assert validate(failure, "fault")["cure"] != spanish["cure"] and report["detail"] == failure["detail"] != ""
        log = ana.get(f"api/versions/{report['version']}/log").body.decode()
        assert evidence in log and str(club.folder) not in log + json.dumps(report)
        assert ana.json("api/me")["active"] == club.ladder()["Ana"]["version"] == 1

    assert ana.enter(pupil("one_opening"), "bot.c")["failure"] is None
    assert "third game" in ana.enter(late_crash, "bot.c")["failure"]["log_excerpt"]
    assert ana.enter(pupil("wasteful"), "bot.c")["version"] == 9
    assert club.ladder()["Ana"]["score"] > first["score"]
    assert ana.json("api/versions/9")["costliest"][0]["saving"] > 0.5
    assert "has passed" in ana.post("api/versions/2/activate").error(409)
    ana.post("api/versions/1/activate").expect(200)
    assert club.ladder()["Ana"]["score"] == first["score"]
    assert ana.enter(pupil(), "bot.c")["score"] == first["score"]
    [history] = club.public.json("history.json")["history"]
    assert [point["version"] for point in history["points"]] == [1, 7, 8, 9, 1, 10]


def test_a_project_may_come_as_an_archive(club):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("mi bot/slips.h", "// None.\r\n")
        archive.writestr("mi bot/main.c", ('#include "slips.h"\n' + pupil()).replace("\n", "\r\n"))
        archive.writestr("__MACOSX/mi bot/._main.c", b"\0\5\26\7")
    ana = club.invite("Ana")
    assert ana.enter(packed.getvalue(), "C:\\Users\\ana\\práctica 1.ZIP")["file"] == "práctica 1.ZIP"


@pytest.mark.skipif(not (BUILD / "tapes" / "z80.tap").exists(), reason="built without the Spectrum")
def test_a_tape_has_the_contests_time(tmp_path):
    with Club(tmp_path / "club", settings='house = []\n[rules]\nmove_time = "100ms"') as club:
        ana, blas = club.invite("Ana", "Blas")
        ana.enter((BUILD / "tapes" / "z80.tap").read_bytes(), "cinta.tap")
        assert not any(game["faults"] for game in ana.challenge("house:consistent")["games"])
        blas.enter(pupil(), "bot.c")
        arbitro("final", club.folder, "--out", tmp_path / "cup")
    assert not any(game["faults"] for game in Results(tmp_path / "cup").games)


def test_every_bot_gets_500_games_and_close_ones_more_and_then_the_arena_rests(tmp_path):
    limits = {"first_games": 20, "most_games": 700}
    with Club(tmp_path / "club", settings="house = []\n" + SMALL, limits=limits) as club:
        *twins, far = club.invite("A", "B", "C", "D", "Far")
        seeds = 'fprintf(stderr, "seed %s\\n", getenv("ARBITRO_SEED"));'
        for twin in twins:
            twin.upload(pupil(before=seeds), "bot.c")
        far.enter(pupil("wasteful"), "bot.c")
        at_rest(club.organiser())
        rows = list(club.ladder().values())
        assert [row["rank"] for row in rows] == [1, 2, 3, 4, 5] and rows[-1]["name"] == "Far"
        assert [row["score"] for row in rows] == sorted(row["score"] for row in rows)
        assert rows[-1]["games"] in range(500, 700) and max(row["games"] for row in rows) == 700
        for upper, lower in zip(rows, rows[1:]):
            assert upper["games"] == lower["games"] == 700 or upper["score_interval"][1] < lower["score_interval"][0]
        first_seeds = {twin.get("api/versions/1/log").body.partition(b"\nseed ")[2].split()[0] for twin in twins}
        assert len(first_seeds) == 4


@pytest.mark.sanitized
def test_a_challenge_is_relabelled_and_moves_nothing(club):
    ana, blas, carmen = club.invite("Ana", "Blas", "Carmen")
    ana.enter(pupil(), "bot.c")
    assert "no active bot" in ana.post("api/challenges", opponent="Blas").error(404)
    assert "no active bot" in blas.post("api/challenges", opponent="Ana").error(409)
    assert "your own" in ana.post("api/challenges", opponent="Ana").error(400)
    assert "opponent" in ana.ask("POST", "api/challenges", "Blas").error(400)
    blas.enter(pupil("wasteful"), "bot.c")
    before = club.ladder()
    played = ana.challenge("blas")
    assert (played["players"], played["failure"]) == (["Ana", "Blas"], None)
    winners = [game["winner"] for game in played["games"]]
    assert [*played["wins"], played["ties"]] == [winners.count(name) for name in ("Ana", "Blas", None)]
    assert [game["players"] for game in played["games"]] == [["Ana", "Blas"], ["Blas", "Ana"]]
    assert all(game["printed"] != game["guesses"] for game in played["games"])
    assert carmen.json("api/challenges/1")["games"] == played["games"]
    assert [len(who.json("api/challenges")["challenges"]) for who in (ana, blas, carmen)] == [1, 1, 0]
    assert len(blas.challenge("house:consistent")["games"]) == 2
    assert club.ladder() == before
    ana.get("api/challenges/3").error(404)


def test_the_organiser_sees_all_examines_again_and_removes(club):
    (ana, blas), organiser = club.invite("Ana", "Blas"), club.organiser()
    ana.enter(pupil(before='fprintf(stderr, "seed %s\\n", getenv("ARBITRO_SEED"));'), "bot.c")
    blas.enter(pupil(), "bot.c")
    blas.challenge("Ana")
    path = "api/organiser/members/{id}".format(**organiser.json("api/organiser")["members"][0])
    assert organiser.json(path)["versions"] == ana.json("api/me")["versions"]
    organiser.post(f"{path}/versions/1/examine").expect(202)
    assert ana.report(1)["games"] == sum(ana.report(1)["histogram"]) == 4
    seeds = [line for line in organiser.get(f"{path}/versions/1/log").body.splitlines() if line.startswith(b"seed")]
    assert len(set(seeds)) == 2

    for refused in (blas.get("api/organiser"), blas.get(f"{path}/versions/1/file"), blas.post(f"{path}/remove"),
                    blas.post("api/organiser/close"), blas.post("api/organiser/invite", name="Ana")):
        assert "organiser alone" in refused.error(403)
    assert "no bot" in organiser.send(STARTER).error(403)
    organiser.post(f"{path}/remove").expect(200)
    ana.get("api/me").error(401)
    assert list(club.ladder()) == ["Blas"] and blas.json("api/challenges")["challenges"] == []
    wait_until(lambda: len(list((club.folder / "arena.work").iterdir())) == 1)
    again = Visitor(club, **organiser.post("api/organiser/invite", name="Ana").expect(201).json)
    assert again.json("api/me")["versions"] == []


@pytest.mark.parametrize("settings, status, words", [("opens = 2999-01-01T00:00:00Z", "upcoming", "not open yet"),
                                                     ("closes = 2001-01-01T00:00:00Z", "closed", "is closed")])
def test_outside_its_dates_an_arena_takes_nothing_until_the_organiser_says(tmp_path, settings, status, words):
    with Club(tmp_path / "club", settings="house = []\n" + settings) as club:
        ana = club.invite("Ana")
        assert club.public.json("ladder.json")["status"] == status
        assert words in ana.send(STARTER).error(409)
        assert ("not open yet" in ana.post("api/challenges", opponent="B").json["error"]) == (status == "upcoming")
        club.organiser().post("api/organiser/reopen").expect(200)
        assert ana.upload(STARTER) == 1


@pytest.mark.sanitized
def test_the_final_is_an_ordinary_tournament_of_the_bots_active_at_closing(tmp_path, club):
    members, organiser = club.invite("Weak", "Ana", "Blas", "Idle"), club.organiser()
    weak, ana, blas, _ = members
    weak.enter(pupil("wasteful"), "bot.c")
    ana.enter(pupil("wasteful"), "bot.c")
    ana.enter(pupil(), "bot.c")
    blas.upload(pupil(before="usleep(20000);"), "bot.c")
    organiser.post("api/organiser/close").expect(200)
    club.stop()
    cup = tmp_path / "cup"
    assert '"Blas" are still to be tested' in arbitro("final", club.folder, "--out", cup, status=2).stderr
    club.start()
    assert "closed" in ana.post("api/versions/1/activate").error(409)
    assert blas.report(1)["active"]
    assert club.public.json("api/info")["finals"] == [] and club.public.get("final/").status == 404

    assert "bubblewrap" in arbitro("final", club.folder, "--out", cup, status=3, env=with_only_landlock(0)).stderr
    arbitro("final", club.folder, "--top", 2, "--format", "knockout", "--out", cup, "--name", "The cup")
    results = Results(cup)
    assert results.standings["phases"][0]["matches"][0]["players"] == list(club.ladder())[:2]
    assert set(results.rows) == {"Ana", "Blas"} and not any(game["faults"] for game in results.games)
    assert (results.standings["rules"]["relabel"], results.standings["rules"]["move_time_ms"]) == (True, 30_000)
    assert club.public.json("api/info")["finals"] == [{"name": "The cup", "url": "final/"}]
    assert club.public.json("final/standings.json")["champion"] == results.standings["champion"]
    assert club.public.get("final/tournament.db").status == 404
    club.stop()
    shutil.rmtree(club.folder)
    arbitro("verify", cup)
    arbitro("run", "--from", cup, "--out", tmp_path / "again")


@pytest.mark.sanitized
def test_closing_brings_one_new_exam_whose_order_stands(tmp_path):
    def marks(folder):
        done = arbitro("marks", folder, "--json", "--feedback", tmp_path / "pages")
        return validate(json.loads(done.stdout), "marks")

    def settled():
        wait_until(lambda: not club.public.json("ladder.json")["provisional"])
        return Results(club.folder / "closing")

    with Club(tmp_path / "club", settings='house = ["consistent"]\n' + SMALL, limits={"most_games": 30}) as club:
        (ana, blas, broken, _), organiser = club.invite("Ana", "Blas", "Broken", "Idle"), club.organiser()
        ana.enter(pupil(), "bot.c")
        blas.enter(pupil("wasteful"), "bot.c")
        broken.submit(")")
        early = marks(club.folder)
        assert early["provisional"] and [row["mark"] > 0 for row in early["marks"]] == [True, True, False, False]
        assert "SyntaxError" in (tmp_path / "pages/Broken.html").read_text()
        assert "provisional" in arbitro("standings", club.folder).stderr
        organiser.post("api/organiser/close").expect(200)
        first = settled()
        organiser.post("api/organiser/close").expect(200)
        assert [(name, row["score"]) for name, row in club.ladder().items()] == [
            (name, row["score"]) for name, row in first.rows.items()]
        arbitro("verify", first.folder)
        organiser.post("api/organiser/reopen").expect(200)
        assert club.public.json("ladder.json")["provisional"]
        organiser.post("api/organiser/close").expect(200)
    final = marks(club.folder)  # With no host, unless that was quick.
    second = Results(club.folder / "closing")
    assert second.standings["seed"] != first.standings["seed"] == Results(club.folder / "closing-1").standings["seed"]
    assert not final["provisional"] and [(row["name"], row["score"]) for row in final["marks"]] == [
        ("Ana", second.rows["Ana"]["score"]), ("Blas", second.rows["Blas"]["score"]), ("Broken", None), ("Idle", None)]
    table = arbitro("standings", club.folder, "--csv").stdout
    assert [line.split(",")[1] for line in table.splitlines()[1:]] == [*second.rows, "Broken", "Idle"]
    arbitro("backup", club.folder, tmp_path / "club.tar")
    shutil.unpack_archive(tmp_path / "club.tar", tmp_path / "restored")
    assert marks(tmp_path / "restored") == final


def test_a_finalist_that_can_no_longer_be_built_is_not_blamed(tmp_path):
    with Club(tmp_path / "club") as club:
        for member in club.invite("Ana", "Blas"):
            member.enter(pupil(), "bot.c")
    stopped = arbitro("final", club.folder, "--out", tmp_path / "cup", "--build-time=1ms", status=3)
    assert "can no longer be built here" in stopped.stderr and not (tmp_path / "cup/tournament.db").exists()


@pytest.mark.parametrize("name", ["club.tar.gz", "club.zip"])
@pytest.mark.sanitized
def test_a_backup_taken_during_uploads_opens_whole(tmp_path, club, name):
    ana = club.invite("Ana")
    sent = {ana.upload(")"): b")"}
    with subprocess.Popen([ARBITRO, "backup", club.folder, tmp_path / name]) as backup:
        while backup.poll() is None and len(sent) < 10:
            source = b")#" + os.urandom(200_000).hex().encode()
            sent[ana.upload(source)] = source
    assert backup.returncode == 0 and (tmp_path / name).stat().st_mode & 0o077 == 0
    assert "cannot be replaced" in arbitro("backup", club.folder, club.folder / "arena.db", status=2).stderr
    shutil.unpack_archive(tmp_path / name, tmp_path / "restored")
    with Club(tmp_path / "restored", settings=None) as restored:
        there = Visitor(restored, ana.key)
        kept = [version["version"] for version in there.json("api/me")["versions"]]
        assert kept == list(sent)[:max(len(kept), 1)]
        assert all(there.get(f"api/versions/{version}/file").body == sent[version] for version in kept)
        assert there.report(kept[-1])["status"] == "rejected"


def test_rules_cannot_change_under_scores(club):
    ana = club.invite("Ana")
    club.stop()
    club.configure("house = []\n" + SMALL)
    with club:
        ana.enter(pupil(), "bot.c")
    club.configure("house = []")
    assert "Put back length = 3" in arbitro("host", club.folder, "--port", 0, status=2).stderr
    club.configure('house = []\nname = "Renamed"\n' + SMALL, uploads_per_hour=7)
    with club:
        assert ana.json("api/me")["uploads_left"] == 6 and ana.challenge("house:consistent")["detail"] == ""


@pytest.mark.parametrize("text, words", [
    ("joincode = 'x'", "join_code"), ("[limits]\nupload = 8", "arena.toml:2"), ("house = ['deap']", "deep"),
    ("[rules]\nrelabel = true", "relabel"), ("opens = 2030-01-02T00:00:00Z\ncloses = 2030-01-01T00:00:00Z", "later")])
@needs_sandbox
def test_a_slip_in_the_settings_is_named(tmp_path, text, words):
    (tmp_path / "arena.toml").write_text(text)
    assert words in arbitro("host", tmp_path, "--port", 0, status=2).stderr


@needs_sandbox
def test_the_demo_fills_a_ladder(tmp_path):
    club = Club(tmp_path / "demo")
    with subprocess.Popen([sys.executable, ROOT / "examples/arena/demo.py", ARBITRO, club.folder, "--port", "0"],
                          stdout=subprocess.PIPE, text=True) as demo:
        try:
            club.address = demo.stdout.readline().split("/")[2]
            wait_until(lambda: {name: row["version"] for name, row in club.ladder().items()} == {
                "Ana": 2, "Blas": 1, "Carmen": 1}, 240)
        finally:
            demo.terminate()
    assert demo.returncode == 0
