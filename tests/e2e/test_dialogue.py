"""The habits that the referee accepts, and the rules of a game and a match, with real processes."""

import json

import pytest
from harness import BUILD, HOUSE, actor, arbitro, run

SLOW = actor("secret=67891", "guesses=98764,98763,98762,12345")
QUICK = "guesses=12346,67891"


def games_started_by(results, name):
    return [game for game in results.games if game["players"][0] == name]


@pytest.mark.parametrize("habits", [
    "crlf", "bom", "lower", "spaces", "remarks", "short", "prompt", "bytewise", "persistent", "echo",
    "prompt bytewise bom", "crlf bom lower spaces remarks short prompt persistent"])
def test_an_accepted_habit(tmp_path, habits):
    results = run(tmp_path / "out", {"Odd": actor(QUICK, *habits.split()), "Slow": SLOW})
    assert results.standings["champion"] == "Odd"
    assert [game["winner"] for game in results.games] == ["Odd", "Odd"]
    assert ("# thinking" in results.log("Odd")) == ("remarks" in habits)


def test_a_last_line_needs_no_newline(tmp_path):
    abrupt = actor(QUICK, "guess2:do=as_starter or (write(b'67891'), os._exit(9))")
    results = run(tmp_path / "out", {"Odd": abrupt, "Slow": SLOW})
    assert games_started_by(results, "Slow")[0]["winner"] == "Odd"


def test_the_referee_writes_exactly_the_dialogue(tmp_path):
    results = run(tmp_path / "out", {"Odd": actor(QUICK, "echo", "persistent"), "Slow": SLOW})
    heard = results.log("Odd").replace("heard ", "").split("\n")
    as_starter = ["S", "2H 0M", "98764", "0H 5M", "98763", "over win"]
    as_second = ["N", "98764", "2H 0M", "98763", "0H 5M", "over win"]
    first, then = (as_starter, as_second) if results.games[0]["players"][0] == "Odd" else (as_second, as_starter)
    assert heard == ["started", *first, *then, ""]


def test_a_hit_on_the_last_chance_ties_and_the_game_is_replayed_up_to_the_limit(tmp_path):
    (tmp_path / "t.toml").write_text("[rules]\nmax_replays = 2\nmax_stalled_phases = 2\n")
    results = run(tmp_path / "out", {"A": actor("persistent"), "B": actor("persistent")}, "t.toml")
    assert [(game["game"], game["replay"]) for game in results.games[:6]] == [(g, r) for g in (1, 2) for r in range(3)]
    assert {game["result"] for game in results.games} == {"tie"}
    assert [game["players"] == results.games[0]["players"] for game in results.games[:6]] == [True] * 3 + [False] * 3
    assert len(results.standings["phases"]) == 2
    first, second = results.standings["standings"]
    assert (first["status"], first["decided_by"], second["status"]) == ("champion", "lot", "ranked")


def test_two_copies_of_one_deterministic_bot_finish_under_the_default_rules(tmp_path):
    results = run(tmp_path / "out", {"A": actor("persistent"), "B": actor("persistent")})
    assert len(results.games) == 20 * 2 * 21 and results.standings["status"] == "finished"


def test_running_out_of_guesses_ties_without_a_replay(tmp_path):
    (tmp_path / "t.toml").write_text("[rules]\nmax_stalled_phases = 1\n")
    results = run(tmp_path / "out", dict.fromkeys("AB", actor("guesses=98765")), "t.toml")
    assert [(game["result"], len(game["guesses"][1])) for game in results.games] == [("tie", 100)] * 2


@pytest.mark.parametrize("status, fault", [(0, None), (1, "crash")])
def test_leaving_instead_of_the_last_chance(tmp_path, status, fault):
    quitter = actor("secret=67891", "guesses=98764", f"guess2:do=as_starter or os._exit({status})")
    results = run(tmp_path / "out", {"Quick": actor(QUICK), "Quitter": quitter})
    game = games_started_by(results, "Quick")[0]
    assert (game["winner"], len(game["guesses"][1])) == (None if fault else "Quick", 1)
    assert (results.rows["Quitter"]["fault"] or {}).get("kind") == fault


def test_nothing_after_the_last_message_is_judged(tmp_path):
    rude = actor(QUICK, "persistent", "end:do=write(b'I won!! SECUENCIA no')")
    results = run(tmp_path / "out", {"Rude": rude, "Dies": actor("secret=67891", "guesses=98764", "end:do=os.abort()")})
    assert not any(game["faults"] for game in results.games)
    assert results.log("Rude").count("started") == 1


def test_a_persistent_bot_that_fails_between_games_is_replaced_without_blame(tmp_path):
    results = run(tmp_path / "out", {"Frail": actor(QUICK, "persistent", "end:do=os.abort()"), "Slow": SLOW})
    assert results.rows["Frail"]["won"] == 2 and results.log("Frail").count("started") == 2


def test_each_bot_gets_the_variant_and_a_seed_of_its_own(tmp_path):
    telling = actor("secret:do=os.environ.pop('ARBITRO_SCRATCH', 0); "
                    "sys.exit(str({k: v for k, v in os.environ.items() if 'ARBITRO' in k}))")
    results = run(tmp_path / "out", dict.fromkeys("AB", telling), "--length=4", "--digits=0-5", "--repeats",
                  "--move-time=1.5s")
    a, b = (json.loads(results.log(name).replace("'", '"')) for name in "AB")
    assert a.pop("ARBITRO_SEED") != b.pop("ARBITRO_SEED")
    assert a == b == {"ARBITRO_LENGTH": "4", "ARBITRO_DIGITS": "012345", "ARBITRO_REPEATS": "1",
                      "ARBITRO_MEMORY_MB": "512", "ARBITRO_MOVE_MS": "1500"}


@pytest.mark.parametrize("variant", ["--length=3 --digits=0-1 --repeats", "--length=4 --digits=0-9"])
def test_other_variants_are_played(tmp_path, variant):
    results = run(tmp_path / "out", {"A": HOUSE, "B": f"{BUILD}/bin/arbitro-bot consistent"}, *variant.split())
    assert not any(game["faults"] for game in results.games)
    assert {len(secret) for game in results.games for secret in game["secrets"]} == {int(variant[9])}


@pytest.mark.sanitized
def test_replay_shows_moves_logs_and_raw_lines(tmp_path):
    results = run(tmp_path / "out", {"Liar": actor("echo", "clue2:say=3M\\n", "guesses=12346"), "Slow": SLOW})
    shown = arbitro("replay", results.folder, "1.1", "--raw").stdout
    for part in ("Liar (secret 12345)", "98764  1H 0M", "wrong_clue", "Log of Liar", "heard 98763", "ms  < 3M",
                 "ms  > 98763"):
        assert part in shown
    assert "no match" in arbitro("replay", results.folder, "9.9", status=2).stderr
