"""Bad input to an arena. Each gets a clear answer, and leaves the member's active bot in place."""

import io
import socket
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from club import Club, Visitor, pupil
from harness import arbitro

pytestmark = pytest.mark.xdist_group("arena_input")


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("arena") / "club", settings='house = []\njoin_code = "añil 42"',
              limits={"build_time": "5s", "disk": "10MiB"}) as hosted:
        yield hosted


@pytest.fixture(scope="module")
def member(club):
    ana = club.invite("Ana Gil")
    ana.enter(pupil(), "bot.c")
    return ana


@pytest.fixture
def ana(club, member):
    yield member
    assert member.json("api/me")["active"] == club.ladder()["Ana Gil"]["version"] == 1


def begin_upload(who, length, start=b"", more_head=""):
    host, port = who.club.address.split(":")
    link = socket.create_connection((host, int(port)), timeout=60)
    link.sendall(f"POST /api/versions?file=bot.py HTTP/1.1\r\nAuthorization: Bearer {who.key}\r\n{more_head}"
                 f"Content-Length: {length}\r\n\r\n".encode() + start)
    return link


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in files.items():
            with archive.open(name, "w") as file:
                for piece in pieces:
                    file.write(piece)
    return packed.getvalue()


def test_an_upload_that_is_empty_nameless_or_too_large_costs_nothing(ana):
    before = ana.json("api/me")
    assert "empty" in ana.send(b"").error(400)
    assert "vacío" in ana.ask("POST", "api/versions?file=bot.py", b"", Accept_Language="es-MX,en").error(400)
    for name in ("", "..", "a/", "a\r\nb.py", "x" * 200):
        assert "?file=bot.py" in ana.send(b"x", name).error(400)
    assert "8MiB" in ana.send(b"#" * ((8 << 20) + 1)).error(413)
    with begin_upload(ana, 1 << 40, more_head="Expect: 100-continue\r\n") as link:
        assert link.recv(12) == b"HTTP/1.1 413"
    assert "Content-Length" in ana.ask("POST", "api/versions?file=bot.py", iter([b"x"])).error(411)
    assert ana.json("api/me") == before
    assert ana.submit(b")".ljust(8 << 20, b"#"))["bytes"] == 8 << 20


@pytest.mark.sanitized
def test_an_upload_that_is_cut_short_or_too_slow_is_not_kept(club, ana):
    before = ana.json("api/me")
    with begin_upload(ana, 100, b"#" * 99) as cut, begin_upload(ana, 100, b"#") as slow:
        cut.shutdown(socket.SHUT_WR)
        assert b"cut short" in cut.makefile("rb").read()
        assert club.invite("Meanwhile").submit(")")["status"] == "rejected"
        answer = slow.makefile("rb").read()
        assert answer.startswith(b"HTTP/1.1 408") and b"too slowly" in answer
    assert ana.json("api/me") == before
    with begin_upload(ana, 100, b")" * 99) as whole:
        time.sleep(0.1)
        whole.sendall(b")")
        assert whole.recv(12) == b"HTTP/1.1 202"


def test_uploads_on_their_way_count_against_the_disk(club):
    blas = club.invite("Blas")
    with begin_upload(blas, 6 << 20, more_head="Expect: 100-continue\r\n") as first:
        assert first.recv(12) == b"HTTP/1.1 100"
        assert "too much at once" in blas.send(bytes(6 << 20)).error(429)
        assert blas.upload(")") == 1


@pytest.mark.parametrize("files, words", [
    ({"bot.py": [b"#" * (1 << 20)] * 257}, "unpacks to over 256MiB"),
    ({"../../outside.py": [b"print()"]}, "holds no program"),
    ({"bot.toml": [b'build = "sleep 1000"\ncommand = "./bot"']}, "did not end within 5s"),
    ({"bot.toml": [b'build = "truncate -s 11M big"\ncommand = "sh big"']}, "come to over 10MiB"),
    ({"bot.toml": [b'command = "cat ../../../arena.db"']}, "leads outside"),
])
def test_an_archive_or_a_build_past_its_limits_is_rejected(club, ana, files, words):
    report = ana.submit(zipped(files), "bot.zip")
    assert report["status"] == "rejected" and words in report["detail"]
    assert not list(club.folder.parent.rglob("outside.py"))


@pytest.mark.sanitized
def test_an_archive_that_is_cut_short_is_rejected(ana):
    assert "damaged" in ana.submit(zipped({"bot.c": [pupil().encode()]})[:600], "bot.zip")["detail"]


def test_a_name_cannot_imitate_another_or_hold_markup(club, ana):
    def join(name):
        return club.public.post("api/join", name=name, code=" an\u0303il 42")

    for name in ("Ana Gil", "ana gil", "AnaGil", " Ana  Gil ", "Ana\u00a0Gil", "Ana Gi\u200dl", "\uff21na Gil"):
        assert '"Ana Gil" is a member already' in join(name).error(409)
    for name, words in {"<b>Eva</b>": "< or >", "": "1 to 80", "\u200d": "1 to 80", "e" * 81: "1 to 80",
                        "Eva\x1b[2J": "control", "Eva\u202e": "control", "House: Deep": "referee's"}.items():
        assert words in join(name).error(400)
    assert "members already: Ana Gil" in arbitro("invite", club.folder, "Newcomer", "ANA GIL", status=2).stderr
    for name in ("Newcomer", "Ana Gila", "O'Hara & \"Sons\"; --", "李雷"):
        assert Visitor(club, **join(name).expect(201).json).json("api/me")["name"] == name


@pytest.mark.sanitized
def test_a_wrong_route_or_body_is_named(club, ana):
    for path in ("api/nothing", "api/versions/x", "api/versions/99999999999999999999", "api/versions/-1/log",
                 "arena.db", "arena.toml", "../arena.db", "arena.d.ts", "api/starters/cobol"):
        ana.get(path).error(404)
    assert ana.get("api/versions").headers["Allow"] == "POST"
    ana.ask("DELETE", "api/me").error(405)
    ana.ask("POST", "api/challenges", b" " * 5000).error(413)
    for body in (b"", b"[" * 4000, b'{"opponent": 5}', b'{"opponent": "\xff"}', b"null"):
        ana.ask("POST", "api/challenges", body).error(400)


def test_quotas_say_when_to_come_back_and_bind_one_member(tmp_path):
    limits = {"uploads_per_hour": 3, "challenges_per_hour": 1, "members": 2}
    with Club(tmp_path / "club", settings='house = []\njoin_code = "x"', limits=limits) as club:
        ana, blas = club.invite("Ana", "Blas")
        ana.enter(pupil(), "bot.c")
        with ThreadPoolExecutor(6) as pool:
            assert sorted(reply.status for reply in pool.map(ana.send, ")" * 6)) == [202] * 2 + [429] * 4
        ana.challenge("house:consistent")
        club.stop()
        club.start()
        for refused, words in ((ana.send(")"), "3 uploads an hour"),
                               (ana.post("api/challenges", opponent="house:consistent"), "1 challenges an hour")):
            assert words in refused.error(429) and 3000 < int(refused.headers["Retry-After"]) <= 3600
        assert blas.upload(")") == 1
        assert "full" in club.public.post("api/join", name="Carmen", code="x").error(409)
