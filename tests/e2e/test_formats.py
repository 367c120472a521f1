"""Each format, played by real programs."""

import collections
import itertools
import json
import math
import signal

import pytest
from harness import HOUSE, Results, actor, arbitro, bot_options, run, start, wait_until

FORMATS = ["contest", "knockout", "league", "gauntlet"]
SMALL = ["--length", "3", "--digits", "1-6"]


def tournament(folder, head, entrants):
    """Runs a tournament file whose entrants are {name: keys}."""
    tables = "".join(
        "[[entrant]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in {"name": name, **keys}.items())
        for name, keys in entrants.items())
    (folder / "t.toml").write_text(f'seed = "test"\n{head}\n{tables}')
    return Results(folder / "out", arbitro("run", folder / "t.toml", "--out", folder / "out"))


def moves(results):
    return [{key: value for key, value in game.items() if key != "ms"} for game in results.games]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.sanitized
def test_the_result_is_the_same_at_any_jobs_order_of_entry_or_pause_and_verifies(tmp_path, name):
    options = ["--format", name, "--games-per-pairing", 45, *SMALL]
    one = run(tmp_path / "one", dict.fromkeys("ABCDE", HOUSE), *options, "--jobs", 1)
    arbitro("schedule", *bot_options(dict.fromkeys("AEDCB", HOUSE)), "--seed", "test", "--out", tmp_path / "many",
            *options, cwd=tmp_path)
    arbitro("resume", tmp_path / "many", "--phases", 1, "--jobs", 3)
    arbitro("resume", tmp_path / "many", "--jobs", 4)
    many = Results(tmp_path / "many")
    assert one.standings["status"] == "finished"
    assert one.text == many.text
    assert moves(one) == moves(many)
    assert arbitro("standings", one.folder, "--json").stdout == one.text
    arbitro("verify", one.folder)


def test_a_league_killed_in_a_long_match_ends_as_an_undisturbed_one(tmp_path):
    bots = dict.fromkeys("ABC", HOUSE)
    options = ["--format", "league", "--games-per-pairing", 600, *SMALL]
    out = tmp_path / "cut"
    referee = start("run", *bot_options(bots), "--seed", "test", "--out", out, "--jobs", 1, *options, cwd=tmp_path)
    wait_until(lambda: (out / "games.jsonl").exists() and (out / "games.jsonl").stat().st_size > 0)
    referee.send_signal(signal.SIGKILL)
    referee.communicate()
    arbitro("resume", out)
    assert Results(out).text == run(tmp_path / "whole", bots, *options).text


def test_a_league_counts_points_and_drops_the_games_of_the_disqualified(tmp_path):
    # The slip comes in a third round, which only the games against Slow reach.
    bots = {"Quick": actor("guesses=98765,12345,54321"), "Twin": actor("guesses=98764,12345,54321"),
            "Slow": actor("secret=54321", "guesses=98765,98764,98763,12345"),
            "Bad": actor("guesses=98763,12345,11111")}
    results = run(tmp_path / "out", bots, "--format", "league", "--games-per-pairing", 3, "--no-relabel")
    assert {name: (row["points"], row["won"], row["lost"], row["tied"]) for name, row in results.rows.items()} == {
        "Quick": (4.5, 3, 0, 3), "Twin": (4.5, 3, 0, 3), "Slow": (0, 0, 6, 0), "Bad": (0, 0, 0, 0)}
    assert [row["decided_by"] for row in results.standings["standings"]] == ["lot", "points", "fault", None]
    assert results.rows["Bad"]["fault"]["kind"] == "illegal_guess"
    assert results.rows["Bad"]["elo"] is None
    low, high = results.rows["Slow"]["elo_interval"]
    assert -2000 < low < results.rows["Slow"]["elo"] < min(high, 0)
    assert all(game["replay"] == 0 for game in results.games)
    arbitro("verify", results.folder)


def test_under_forfeit_game_a_fault_loses_one_game_and_the_program_plays_on(tmp_path):
    results = run(tmp_path / "out", {"Good": actor(), "Bad": actor("guesses=11111")},
                  "--format", "league", "--games-per-pairing", 3, "--on-fault", "forfeit_game")
    assert [(game["result"], game["winner"]) for game in results.games] == [("forfeit", "Good")] * 3
    bad = results.rows["Bad"]
    assert (bad["status"], bad["lost"], bad["fault"], results.rows["Good"]["points"]) == ("ranked", 3, None, 3)
    arbitro("verify", results.folder)


def test_replay_shows_the_raw_lines_of_the_chosen_game_alone(tmp_path):
    results = run(tmp_path / "out", {"Good": HOUSE, "Bad": "false"},
                  "--format", "league", "--games-per-pairing", 12, "--on-fault", "forfeit_game")
    lines = arbitro("replay", results.folder, "1.1", "--game", 1, "--raw").stdout.splitlines()
    assert {line[:7] for line in lines if line.startswith("Game ")} == {"Game 1:", "Game 1,"}


def test_a_level_knockout_match_goes_on_and_then_the_lot_decides(tmp_path):
    results = tournament(tmp_path, 'format = "knockout"\n[rules]\nmax_stalled_phases = 2\nmax_replays = 0',
                         dict.fromkeys("AB", {"command": actor()}))
    assert [game["game"] for game in results.games] == [1, 2, 3, 4, 5, 6]
    assert results.standings["phases"][0]["matches"][0]["advanced"] == [results.standings["champion"]]
    arbitro("verify", results.folder)


def test_a_playoff_decides_a_prize_that_an_exhibition_entrant_passes_down(tmp_path):
    entrants = {
        f"in{rounds}": {"command": actor("guesses=" + "98765," * (rounds - 1) + "12345"), "exhibition": rounds == 1}
        for rounds in (1, 2, 3, 4)}
    head = 'format = "knockout"\nprizes = ["Gold", "Silver"]\n[rules]\nplayoff_games = 3\nrelabel = false'
    results = tournament(tmp_path, head, entrants)
    rows = results.standings["standings"]
    assert results.standings["champion"] == "in1"
    assert [row["prize"] for row in rows] == [None, "Gold", "Silver", None]
    assert [row["playoff_points"] for row in rows] == [None, None, 3, 0]
    assert rows[2]["decided_by"] == "playoff"
    assert [phase["playoff"] for phase in results.standings["phases"]] == [False, False, True]
    arbitro("verify", results.folder)


def test_copies_and_repeated_codes_are_flagged_and_house_bots_are_not(tmp_path):
    for name, remark in [("one", ""), ("copy", ""), ("other", "# mine\n")]:
        (tmp_path / name).write_text(f"#!/bin/sh\n{remark}exit 1\n")
        (tmp_path / name).chmod(0o755)
    bots = {"H1": HOUSE, "H2": HOUSE, "Fixed": actor(), "One": "./one", "Copy": "./copy", "Other": "./other"}
    results = run(tmp_path / "out", bots, "--format", "league", "--games-per-pairing", 4, "--no-relabel")
    assert [(warning["kind"], warning["entrants"]) for warning in results.standings["warnings"]] == [
        ("identical_files", ["Copy", "One"]), ("repeated_secrets", ["Fixed"]), ("repeated_openings", ["Fixed"])]
    assert "Warning: Copy, One: their files are identical" in results.done.stdout
    arbitro("verify", results.folder)


def test_a_league_that_is_too_large_is_refused_before_anything_is_written(tmp_path):
    done = arbitro("run", *bot_options({f"b{i}": HOUSE for i in range(633)}), "--format", "league",
                   "--out", tmp_path / "out", status=2)
    assert "200028 pairings" in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_league_of_house_bots_goes_as_their_exact_histograms_predict(tmp_path):
    names, games = ["consistent", "knuth", "deep"], 4000
    chances = {}
    for name in names:
        solved = json.loads(arbitro("solve", "--strategy", name, "--seed", "test", "--json").stdout)
        chances[name] = {int(count): n / solved["secrets"] for count, n in solved["histogram"].items()}
    results = run(tmp_path / "out", {name: f"house:{name}" for name in names},
                  "--format", "league", "--games-per-pairing", games)

    expected = collections.Counter()
    for a, b in itertools.permutations(names, 2):
        expected[a] += games * sum(p * q * (1 if i < j else 0.5 if i == j else 0)
                                   for i, p in chances[a].items() for j, q in chances[b].items())
    assert list(results.rows) == [name for name, _ in expected.most_common()]
    for name in names:
        assert abs(results.rows[name]["points"] - expected[name]) < 4 * 0.42 * math.sqrt(2 * games)
    assert results.standings["warnings"] == []
