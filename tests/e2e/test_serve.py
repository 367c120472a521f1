"""`arbitro serve`, over loopback."""

import contextlib
import json
import select
import socket

import pytest

from harness import Results, arbitro, wait_until
from spectator import found, gated_match, house, running, serving

pytestmark = pytest.mark.xdist_group("serve")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return found(tmp_path_factory.mktemp("finished"), house(4), "[calendar]\nstart = 2027-03-01T17:00:00Z\n"
                 "phase_interval = '1d'", options=["--format", "knockout"])


@pytest.fixture(scope="module")
def server(finished):
    with serving(finished.folder) as server:
        yield server


@pytest.mark.sanitized
def test_it_serves_what_publish_writes(finished, server):
    arbitro("publish", finished.folder)
    site = finished.folder / "site"
    files = [file for file in site.rglob("*.*") if file.name not in ("calendar.ics", ".lock")]
    assert len(files) > 20
    for file in files:
        assert server.get(f"/{file.relative_to(site)}").replace('"live":true', '"live":false') == file.read_text()
    assert server.get("/") == (site / "index.html").read_text()
    assert server.get("/calendar.ics").startswith("BEGIN:VCALENDAR")
    assert server.ask("/standings.json", "HEAD") == (200, b"")


@pytest.mark.parametrize("path", [
    "/tournament.db", "/tournament.db-wal", "/logs/", "/../tournament.toml", "/data/../tournament.db", "/data/",
    "/data/screen-../tournament.db", "/%2e%2e/tournament.toml", "/data/entrant-4.js", "/data/entrant--1.js",
    "/data/entrant-00.js", "/data/phase-1-2147483647.js", "/data/games-1-99999999999-0.js", "/data/games-0-0-0.js"])
def test_it_serves_nothing_else(server, path):
    assert server.ask(path) == (404, b"")


@pytest.mark.sanitized
def test_it_is_read_only_and_bounds_a_request(server):
    assert server.ask("/standings.json", "DELETE")[0] == 405
    assert server.ask("/", headers={"Range": "bytes=" + ",".join(["0-99"] * 200)}) == server.ask("/")
    with socket.create_connection(server.address) as spectator:
        spectator.sendall((b"GET / HTTP/1.1\r\n" + b"Cookie: crumb\r\n" * 2000)[:16 << 10])
        assert spectator.recv(100).startswith(b"HTTP/1.1 431")


def test_a_trickling_request_runs_out_of_time(server):
    with socket.create_connection(server.address) as spectator:
        spectator.sendall(b"GET /")
        wait_until(lambda: select.select([spectator], [], [], 0.3)[0] or not spectator.send(b"a"))
        assert spectator.recv(100).startswith(b"HTTP/1.1 408")


def test_idle_spectators_beyond_the_limit_keep_nobody_out(server):
    with contextlib.ExitStack() as crowd:
        idle = [crowd.enter_context(socket.create_connection(server.address)) for _ in range(920)]
        assert server.news()["games"] == []
        assert idle[0].recv(1) == b""


@pytest.mark.sanitized
def test_a_game_is_shown_move_by_move_and_its_secrets_only_afterwards(tmp_path):
    out = gated_match(tmp_path).folder
    with serving(out) as server, running("resume", out, "--sandbox", "off") as referee:
        wait_until(lambda: [game["guesses"] for game in server.news()["games"]] == [[["98765", None], ["12346"]]])
        news = server.news()
        public = json.dumps(news) + "".join(server.get(path) for path in [
            "/standings.json", "/games.jsonl", "/data/tournament.js", "/data/games-1-0-0.js", "/data/entrant-0.js"])
        assert not any(secret in public for secret in ["13579", "24681", "a seed to keep quiet"])

        (tmp_path / "gate").touch()
        assert referee.wait(60) == 0
        wait_until(lambda: server.data("tournament")["champion"] == "Ana" and server.news()["games"] == [])
        assert server.news()["revision"] != news["revision"]
        assert server.get("/games.jsonl") == (out / "games.jsonl").read_text()
        assert server.get("/standings.json") == Results(out).text


def test_pace_keeps_the_results_back(finished):
    with serving(finished.folder, "--pace", "1h") as server:
        summary = server.data("tournament")
        assert (summary["status"], summary["champion"], summary["seed"]) == ("running", None, None)
        assert [phase["played"] for phase in summary["phases"]] == [0]
        assert server.data("games-1-0-0") == [] and server.data("entrant-0")["found_in"] == []
        assert "phase 2" not in server.get("/calendar.ics")
        for path in "/data/phase-2-0.js", "/games.jsonl", "/standings.json":
            assert server.ask(path)[0] == 404
        assert wait_until(lambda: server.news()["games"])[0]["guesses"] == [[], []]


def test_pace_does_not_tell_how_far_a_withdrawn_entrant_got(tmp_path):
    results = found(tmp_path, house(4))
    arbitro("amend", results.folder, "--withdraw", results.standings["champion"], "--reason", "Copied")
    arbitro("resume", results.folder)
    assert json.loads((results.folder / "standings.json").read_text())["rulings"][0]["upheld"]
    with serving(results.folder, "--pace", "1h") as server:
        assert not any(ruling["upheld"] or ruling["superseded"] for ruling in server.data("tournament")["rulings"])


def test_pace_keeps_a_rulings_reason_for_the_end(tmp_path):
    results = found(tmp_path, house(2), "format = 'knockout'")
    arbitro("amend", results.folder, "--rematch", "1.1", "--reason", "Bot 1 won unfairly")
    arbitro("resume", results.folder)
    with serving(results.folder, "--pace", "1h") as server:
        assert [ruling["reason"] for ruling in server.data("tournament")["rulings"]] == [None]
    with serving(results.folder, "--pace", "1ms") as server:
        wait_until(lambda: server.data("tournament")["rulings"][0]["reason"] == "Bot 1 won unfairly")


def test_no_game_is_in_play_once_the_referee_is_killed(tmp_path):
    out = gated_match(tmp_path).folder
    with serving(out) as server:
        assert not server.data("tournament")["playing"]
        with running("resume", out, "--sandbox", "off") as referee:
            wait_until(lambda: server.news()["games"] and server.data("tournament")["playing"])
            referee.kill()
            wait_until(lambda: not server.news()["games"] and not server.data("tournament")["playing"])
            (tmp_path / "gate").touch()
    assert (out / "live.json").exists()
    with serving(out) as server:
        assert server.news()["games"] == []


def test_pace_shows_the_real_moves_and_reaches_the_end(finished):
    games = {(game["match"], game["game"], game["replay"]): game for game in finished.games}
    with serving(finished.folder, "--pace", "20ms") as server:
        news, moves_seen = server.news(), 0
        while news["games"] or not moves_seen:
            for game in news["games"]:
                real = games[game["match"], game["game"], game["replay"]]
                for side, shown in enumerate(game["guesses"]):
                    hidden = [guess if guess != real["secrets"][1 - side] else None for guess in real["guesses"][side]]
                    assert shown == hidden[:len(shown)]
                    moves_seen += len(shown)
                for ended in game["finished"]:
                    real = games[ended["match"], ended["game"], ended["replay"]]
                    assert (ended["result"], ended["winner"]) == (real["result"], real["winner"])
                winners = [ended["winner"] for ended in game["finished"]]
                assert game["score"] == [winners.count(player) for player in game["players"]]
            news = server.news(news["serial"])
        assert server.get("/standings.json") == finished.text


def test_what_cannot_be_served_is_refused(tmp_path, finished, server):
    assert "no tournament" in arbitro("serve", tmp_path, "--port", 0, status=2).stderr
    assert "another --port" in arbitro("serve", finished.folder, "--port", server.address[1], status=2).stderr
    assert "not an IP address" in arbitro("serve", finished.folder, "--host", "not an address", status=2).stderr
    scheduled = found(tmp_path, house(2), command="schedule").folder
    assert "finished tournament" in arbitro("serve", scheduled, "--port", 0, "--pace", "1s", status=2).stderr
