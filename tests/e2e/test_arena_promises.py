"""What an arena promises its members, each beside a control that shows that the test could fail."""

import hashlib
import http.client
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
from club import STARTER, Club, Visitor, pupil
from harness import ARBITRO, PYTHON, ROOT, arbitro, wait_until
from machine import with_only_landlock
from processes import marked, new_mark

MANUAL = (ROOT / "docs" / "host-an-arena.md").read_text()


def test_a_key_is_stored_only_as_a_hash_and_inviting_again_replaces_it(tmp_path):
    club = Club(tmp_path / "club")
    early = club.invite("Ana")
    with club:
        assert early.submit(")")["version"] == 1
        ana, organiser = club.invite("--again", "Ana"), club.organiser()
        assert re.fullmatch("[0-9a-f]{32}", ana.key) and ana.link == f"{club.url}#key={ana.key}"
        assert "latest link" in early.get("api/me").error(401)
        assert club.public.get(f"api/me?key={ana.key}", Cookie=f"key={ana.key}").status == 401
        assert len(ana.json("api/me")["versions"]) == 1
        seen = b"".join([path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()] + [
            organiser.get(path).body for path in ("ladder.json", "history.json", "api/info", "api/organiser")])
    assert not any(who.key.encode() in seen for who in (early, ana, organiser))
    assert hashlib.sha256(ana.key.encode()).hexdigest().encode() in seen
    assert (club.folder / "arena.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("proxied", [False, True])
def test_wrong_keys_and_codes_are_rate_limited(tmp_path, proxied):
    options = ["--url", "https://club.example/"] * proxied
    with Club(tmp_path / "club", *options, settings='house = []\njoin_code = "right"') as club:
        def join(code, client):
            body = f'{{"name": "Eva", "code": "{code}"}}'
            return club.public.ask("POST", "api/join", body, X_Forwarded_For=client)

        assert [Visitor(club, "0" * 32).get("api/me").status for _ in range(12)] == [401] * 10 + [429] * 2
        assert club.invite("Ana").get("api/me").status == 200
        assert [join("wrong", f"claimed-{n}, 2001:db8::{n}").status for n in range(11)] == [401] * 10 + [429]
        assert 0 < int(join("right", "2001:db8::99").expect(429).headers["Retry-After"]) <= 60
        assert join("right", "192.0.2.7").status == (201 if proxied else 429)


def test_pages_and_downloads_cannot_run_a_members_text_or_be_used_by_another_site(tmp_path):
    with Club(tmp_path / "club") as club:
        ana = club.invite("Ana")
        ana.submit("<script>alert(1)</script>", 'a"; b=é.html')
        page, file, log, me, missing = map(ana.get, ("", "api/versions/1/file", "api/versions/1/log", "api/me", "no"))
        for reply in (page, file, log, me, missing):
            policy = dict(rule.split(maxsplit=1) for rule in reply.headers["Content-Security-Policy"].split("; "))
            assert set(policy.values()) == {"'self'", "'none'"}
            assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
            assert (reply.headers["Referrer-Policy"], reply.headers["X-Content-Type-Options"]) == (
                "no-referrer", "nosniff")
            assert not any(name.startswith(("Set-Cookie", "Access-Control")) for name in reply.headers)
            assert (reply.headers.get_content_type() == "text/html") == (reply is page)
            assert (reply.headers.get_content_disposition() == "attachment") == (reply is file or reply is log)
        assert file.headers["Content-Disposition"].endswith(
            "\"a___b___.html\"; filename*=UTF-8''a%22%3B%20b%3D%C3%A9.html")
        assert club.public.ask("OPTIONS", "api/versions", Origin="https://other.example").status == 405
        assert club.public.send(STARTER).status == 401
        assert club.invite("Blas").get("api/versions/1/file").status == 404


PROBE = """
import glob, os, socket, sys
def tell(name, attempt):
    try:
        print(name, "yes" if attempt() is not False else "no", file=sys.stderr)
    except OSError:
        print(name, "no", file=sys.stderr)
tell("own", lambda: open(__file__).read())
tell("store", lambda: open("{folder}/arena.db", "rb").read())
tell("settings", lambda: open("{folder}/arena.toml").read())
tell("rival", lambda: bool(glob.glob("{folder}/arena.work/**/bot.c", recursive=True)))
tell("signal", lambda: os.kill({pid}, 0))
tell("socket", lambda: socket.create_connection(("127.0.0.1", {port}), 5).close())
sys.exit(1)
"""


@pytest.mark.machines
def test_no_bot_or_build_reaches_the_store_a_rival_or_the_arena(tmp_path):
    def reached(log):
        found = dict(re.findall(r"^(\w+) (yes|no)$", log, re.MULTILINE))
        assert len(found) == 6, log
        return [name for name, answer in found.items() if answer == "yes"]

    with Club(tmp_path / "club") as club:
        ana, eva = club.invite("Ana", "Eva")
        ana.enter(pupil(), "bot.c")
        (tmp_path / "project").mkdir()
        probe = tmp_path / "project" / "bot.py"
        probe.write_text(PROBE.format(folder=club.folder, pid=club.process.pid, port=club.address.split(":")[1]))
        assert len(reached(subprocess.run([PYTHON, probe], capture_output=True, text=True).stderr)) == 6
        probe.with_name("bot.toml").write_text('build = "python3 bot.py"\ncommand = "python3 bot.py"')
        as_build = Path(shutil.make_archive(tmp_path / "project", "tar", probe.parent))
        for file, step in ((probe, "exam"), (as_build, "build")):
            failure = eva.submit(file.read_bytes(), file.name)["failure"]
            assert (failure["step"], reached(failure["log_excerpt"])) == (step, ["own"])


def test_a_fault_in_a_challenge_shows_its_log_to_its_author_alone(tmp_path):
    # Only in a challenge does anyone hit its secret.
    tiring = 'if (clue == length) fputs("private\\nerror: tired\\n", stderr), exit(1);'
    giving_up = pupil("wasteful").replace('if (slips("swapped"))', tiring + 'if (slips("swapped"))')
    with Club(tmp_path / "club", limits={"challenge_games": 20}) as club:  # So that luck cannot spare it.
        ana, blas = club.invite("Ana", "Blas")
        ana.upload(pupil(), "bot.c")
        blas.enter(giving_up, "bot.c")
        assert ana.report(1)["active"] and ana.challenge("Blas")["wins"][0] > 0
        assert b"private" not in ana.get("api/challenges/1").body
        assert "private" in blas.json("api/challenges/1")["failure"]["log_excerpt"]


def marked_bot(source, mark):
    return f'#!/bin/sh\nexec {PYTHON} -S -c "$(tail -n +3 "$0")" {mark}\n{source}'


def test_slow_bots_and_endless_builds_hold_nobody_up(tmp_path):
    settings = 'house = []\n[rules]\nmove_time = "10m"\n[languages]\nnever = { build = "sleep 600", command = "true" }'
    mark = new_mark()
    with Club(tmp_path / "club", "--jobs", 1, settings=settings, limits={"build_time": "10m"}) as club:
        quick, builder, *slow = club.invite("Quick", "Builder", *"ABCD")  # They take every place.
        for member in slow:
            member.upload(marked_bot("import time; time.sleep(600)", mark), "bot")
        quick.enter(pupil(), "bot.c")
        assert {member.json("api/me")["versions"][0]["status"] for member in slow} == {"testing", "waiting"}
        builder.upload("x", "bot.never")
        # Nor does a member's own slow version hold up their next.
        assert slow[0].enter(pupil(), "bot.c")["version"] == 2 and slow[0].json("api/versions/1")["progress"]
        assert builder.json("api/versions/1")["progress"]
        wait_until(lambda: marked(mark))
        club.stop(signal.SIGKILL)
    wait_until(lambda: not marked(mark))


def test_no_bot_is_stopped_in_mid_move_for_another(tmp_path):
    watchful = STARTER.replace("return random.choice(candidates)", "time.sleep(0.1); return random.choice(candidates)")
    watchful = "import os, signal, time\nsignal.signal(signal.SIGCONT, lambda *_: os._exit(1))\n" + watchful
    with Club(tmp_path / "club", "--jobs", 1) as club:
        members = club.invite("A", "B", "C")
        for member in members:
            member.upload(watchful)
        assert [member.report(1)["failure"] for member in members] == [None] * 3


def test_a_first_result_goes_before_refinement(tmp_path):
    limits = {"first_games": 10000, "most_games": 10000}
    with Club(tmp_path / "club", "--jobs", 1, settings="", limits=limits) as club:
        organiser = club.organiser()
        wait_until(lambda: organiser.json("api/organiser")["queue"])
        assert club.invite("Ana").submit(")")["status"] == "rejected"
        assert club.ladder().get("house:deep", {"games": 0})["games"] < 10000


def test_it_listens_on_loopback_alone_and_needs_the_sandbox(tmp_path):
    with Club(tmp_path / "club") as club:
        port = int(club.address.split(":")[1])
        sockets = [line.split() for name in ("tcp", "tcp6") if (table := Path("/proc/net", name)).exists()
                   for line in table.read_text().splitlines()]
        assert [row[1] for row in sockets if row[1].endswith(f":{port:04X}") and row[3] == "0A"] == [
            f"0100007F:{port:04X}"]
        assert "in use" in arbitro("host", tmp_path / "other", "--port", port, status=2).stderr
    refused = arbitro("host", tmp_path / "other", "--port", 0, status=3, env=with_only_landlock(0), timeout=60)
    assert "bubblewrap" in refused.stderr and "--sandbox off" not in refused.stderr
    assert refused.stdout == "" and not (tmp_path / "other").exists()


@pytest.mark.parametrize("strips_path", [True, False])
def test_the_manuals_proxy_serves_it_under_a_path(tmp_path, strips_path):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out",
                    "fullchain.pem"], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def ask(method, path, body=None):
        link = http.client.HTTPSConnection("127.0.0.1", port, timeout=60,
                                           context=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"))
        link.request(method, path, body, {"Authorization": f"Bearer {ana.key}"})
        with link.getresponse() as reply:
            return reply.status, reply.headers, reply.read()

    with Club(tmp_path / "club", "--url", f"https://127.0.0.1:{port}/club") as club:
        ana = club.invite("Ana")
        assert ana.link == f"{club.url}#key={ana.key}" == f"https://127.0.0.1:{port}/club/#key={ana.key}"
        server = re.search("```nginx\n(.*?)```", MANUAL, re.DOTALL)[1].replace("/etc/ssl/example.org", str(tmp_path))
        server = server.replace("443", f"127.0.0.1:{port}").replace("127.0.0.1:8048/", club.address + "/" * strips_path)
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (tmp_path / "nginx.conf").write_text("daemon off; master_process off; pid nginx.pid; events {}"
                                             f"http {{ access_log access.log; {folders} {server} }}")
        nginx = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as proxy:
            try:
                wait_until(lambda: (tmp_path / "nginx.pid").exists())
                assert ask("GET", "/club")[1]["Location"].endswith("/club/")
                files = re.findall(r'(?:src|href)="(.+?)"', ask("GET", "/club/")[2].decode())
                assert len(files) > 3 and {ask("GET", "/club/" + file)[0] for file in files} == {200}
                source = b")".ljust(8 << 20, b"#")
                assert ask("POST", "/club/api/versions?file=bot.py", source)[0] == 202
                assert b"over the limit of 8MiB" in ask("POST", "/club/api/versions?file=bot.py", source + b"#")[2]
                assert ask("GET", "/club/api/versions/1/file")[2] == source
            finally:
                proxy.terminate()
    logged = (tmp_path / "access.log").read_text()
    assert "api/versions" in logged and ana.key not in logged


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_the_manuals_unit_is_sound(tmp_path):
    def complaints(text):
        (tmp_path / "arena.service").write_text(text)
        said = subprocess.run(["systemd-analyze", "verify", tmp_path / "arena.service"], capture_output=True, text=True)
        return [line for line in said.stderr.splitlines() if "arena.service" in line]

    unit = re.search("```ini\n(.*?)```", MANUAL, re.DOTALL)[1].replace("/usr/local/bin/arbitro", str(ARBITRO))
    assert complaints(unit) == [] and complaints(unit.replace("KillMode", "KilMode"))
