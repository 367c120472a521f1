"""arbitro verify, on real tournaments and on altered copies of their two public files."""

import copy
import hashlib
import json
import os
import random
import shutil
from types import SimpleNamespace

import pytest

from harness import HOUSE, Results, actor, arbitro, bot_options, run, start, wait_until

FIELD = {name: HOUSE for name in ("Ana", "Ñandú", 'Qu"ote', "Dora", "Eva")}
SMALL = ("--length", "3", "--digits", "1-6")


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    return run(tmp_path_factory.mktemp("verify") / "out", {**FIELD, "Crash": "/bin/false"}, *SMALL)


@pytest.fixture(scope="module")
def unfinished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verify")
    arbitro("schedule", *bot_options(FIELD), "--out", folder, "--seed", "test", *SMALL)
    assert "0 games" in arbitro("verify", folder).stdout
    arbitro("resume", folder, "--phases", 2)
    return Results(folder)


def altered(results, folder, change):
    files = SimpleNamespace(top=copy.deepcopy(results.standings), games=copy.deepcopy(results.games))
    files.rows = files.top["standings"]
    files.matches = files.top["phases"][0]["matches"]
    files.win = next((game for game in files.games if game["result"] == "win" and len(game["guesses"][0]) > 1), None)
    files.forfeit = next((game for game in files.games if game["faults"]), None)
    change(files)
    (folder / "standings.json").write_text(json.dumps(files.top, indent=1, sort_keys=True))
    (folder / "games.jsonl").write_text("".join(json.dumps(game) + "\n" for game in files.games))
    return folder


def difference(results, folder, change):
    return arbitro("verify", altered(results, folder, change), status=1).stdout


def put(container, key, value):
    container[key] = value


def loser(game):
    return next(name for name in game["players"] if name != game["winner"])


def each_move_list(game, change):
    for key in ("guesses", "clues", "ms"):
        change(game[key])


def swap_ranks(files):
    files.rows[1:3] = files.rows[2], files.rows[1]
    files.rows[1]["rank"], files.rows[2]["rank"] = 2, 3


def other_seed(files):
    files.top.update(seed="another", seed_commitment=hashlib.sha256(b"another").hexdigest())


def test_the_two_public_files_are_enough(contest, tmp_path):
    for name in ("standings.json", "games.jsonl"):
        shutil.copy(contest.folder / name, tmp_path)
    out = arbitro("verify", tmp_path).stdout
    assert f"Verified: {len(contest.games)} games" in out
    assert contest.standings["seed_commitment"] in out


def test_unknown_keys_and_another_spelling_are_no_difference(contest, tmp_path):
    def extend(files):
        for thing in (files.top, files.top["rules"], *files.rows, *files.matches, *files.games):
            thing["from_the_future"] = [1, {}]
        files.top["warnings"].append({"kind": "from_the_future", "entrants": ["Ana"], "detail": ""})

    for path in altered(contest, tmp_path, extend).iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    arbitro("verify", tmp_path)


GAME_CHANGES = {
    "clue": (lambda f: put(f.win["clues"][0], 0, "1H 2M"), "has the clue 1H 2M"),
    "invalid guess": (lambda f: put(f.win["guesses"][0], 0, "111"), "it repeats 1"),
    "invalid secret": (lambda f: put(f.win["secrets"], 0, "1234"), "it has 4 digits"),
    "no secret": (lambda f: put(f.win["secrets"], 1, None), "neither a secret nor a fault"),
    "winner": (lambda f: put(f.win, "winner", loser(f.win)), "recorded as a win for"),
    "result": (lambda f: f.win.update(result="tie", winner=None), "recorded as a tie"),
    "starter": (lambda f: f.win["players"].reverse(), "but should be"),
    "late guess": (lambda f: each_move_list(f.win, lambda pair: pair[0].append(pair[0][0])), "after the end"),
    "lost round": (lambda f: each_move_list(f.win, lambda pair: [moves.pop() for moves in pair]), "stops with no"),
    "invented fault": (lambda f: f.win["faults"].append({"player": loser(f.win), "kind": "crash", "detail": ""}),
                       "owed no message"),
    "missing game": (lambda f: f.games.pop(0), "game 1 of match 1.1 is due"),
    "missing last game": (lambda f: f.games.pop(), "the file ends here"),
    "doubled game": (lambda f: f.games.insert(0, f.games[0]), "games.jsonl:2: this is game 1 of match 1.1"),
    "score": (lambda f: put(f.matches[0], "score", [7, 0]), "the score of match 1.1 is 7-0"),
    "total": (lambda f: put(f.rows[1], "won", 99), "standings[1].won is 99"),
    "mean": (lambda f: put(f.rows[0], "mean_guesses", f.rows[0]["mean_guesses"] + 1e-6), "standings[0].mean_guesses"),
    "rank": (lambda f: put(f.rows[0], "rank", 2), "standings[0].rank is 2"),
    "champion": (lambda f: put(f.top, "champion", f.rows[1]["name"]), "champion is"),
}
CHANGES = {
    **GAME_CHANGES,
    "extra game": (lambda f: f.games.append(f.games[-1]), "after the end of the tournament"),
    "won forfeit": (lambda f: put(f.forfeit, "winner", "Crash"), "but it was nobody"),
    "order": (swap_ranks, "standings[1].name"),
    "prize": (lambda f: put(f.rows[4], "prize", "A trip"), "standings[4].prize"),
    "pardon": (lambda f: f.rows[-1].update(fault=None, status="eliminated"), "standings[5].status"),
    "draw": (lambda f: f.matches.reverse(), "the seed draws"),
    "missing phase": (lambda f: f.top["phases"].pop(), "is missing, but the seed draws"),
    "extra phase": (lambda f: f.top["phases"].append(f.top["phases"][0]), "should not be there"),
    "bye": (lambda f: f.top["phases"][0]["byes"].append("Ana"), "phases[0].byes[0]"),
    "advanced": (lambda f: f.matches[0]["advanced"].clear(), "phases[0].matches[0].advanced lacks"),
    "seed": (lambda f: put(f.top, "seed", "another"), "not the one committed to"),
    "seed and commitment": (other_seed, "the seed draws"),
    "hidden seed": (lambda f: put(f.top, "seed", None), "seed is not shown"),
    "status": (lambda f: put(f.top, "status", "running"), "the seed is shown"),
    "slur": (lambda f: f.top["warnings"].append({"kind": "repeated_secrets", "entrants": ["Ana"], "detail": ""}),
             "should not be there"),
}


@pytest.mark.parametrize("change, words", CHANGES.values(), ids=CHANGES)
def test_an_alteration_is_named(contest, tmp_path, change, words):
    assert words in difference(contest, tmp_path, change)


@pytest.mark.parametrize("change, words", GAME_CHANGES.values(), ids=GAME_CHANGES)
def test_an_alteration_is_named_without_the_seed(unfinished, tmp_path, change, words):
    assert words in difference(unfinished, tmp_path, change)


def test_an_unfinished_tournament_says_what_was_not_checked(unfinished, tmp_path):
    with (altered(unfinished, tmp_path, lambda files: None) / "games.jsonl").open("a") as games:
        games.write('{"match":"3.1","ga')
    out = arbitro("verify", tmp_path).stdout
    assert "Verified" not in out
    assert f"{len(unfinished.games)} games" in out and "Not checked: the draw" in out


def test_games_that_are_ahead_of_the_standings_are_checked_too(unfinished, tmp_path):
    arbitro("verify", altered(unfinished, tmp_path, lambda f: f.games.append({**f.win, "match": "3.1"})))
    assert "game 1 of match 3.1: it is recorded as a tie" in difference(unfinished, tmp_path, lambda f: f.games.append(
        {**f.win, "match": "3.1", "game": 1, "replay": 0, "result": "tie", "winner": None}))


def test_it_runs_during_play_while_later_matches_wait_for_an_earlier_one(tmp_path):
    bots = {"A": HOUSE, "B": HOUSE, "C": HOUSE, "Stuck": actor("secret:do=hang()")}
    referee = start("run", *bot_options(bots), "--format", "league", "--games-per-pairing", 2, "--jobs", 6,
                    "--out", tmp_path)
    try:
        wait_until((tmp_path / "standings.json").exists)
        wait_until(lambda: "wait for an earlier one" in arbitro("verify", tmp_path).stdout)
    finally:
        referee.terminate()
        referee.communicate(timeout=60)


@pytest.mark.parametrize("settings", [
    'format = "knockout"\nprizes = ["a", "b", "c", "d"]\n[rules]\nplayoff_games = 3',
    'format = "contest"\nprizes = ["a", "b", "c", "d"]\n[rules]\nplayoff_games = 2\nmax_stalled_phases = 1',
    'format = "league"\n[rules]\ngames_per_pairing = 25\nmax_guesses = 3',
    'format = "league"\n[rules]\ngames_per_pairing = 2\non_fault = "forfeit_game"',
    'format = "gauntlet"\n[rules]\ngames_per_pairing = 3',
])
def test_every_format_verifies_at_every_phase(tmp_path, settings):
    (tmp_path / "t.toml").write_text(f'seed = "s"\n{settings}\nlength = 3\ndigits = "1-6"\n')
    out = tmp_path / "out"
    arbitro("schedule", tmp_path / "t.toml", *bot_options({"Zoe": HOUSE, **FIELD, "Crash": "/bin/false"}), "--out", out)
    while "Not finished" in arbitro("verify", out).stdout:
        arbitro("resume", out, "--phases", 1)
    results = Results(out)
    assert any(phase["playoff"] for phase in results.standings["phases"]) == ("playoff" in settings)
    key = "elo" if "elo" in results.rows["Zoe"] else "playoff_points"
    assert key in difference(results, tmp_path, lambda files: put(files.rows[0], key, 999.5))


def test_faults_in_play_a_waived_last_chance_and_warnings_verify(tmp_path):
    bots = {"Quick": actor("persistent", "guesses=12345"), "Leaver": actor("guess1:do=sys.exit(0)"),
            "Liar": actor("persistent", "clue1:say=5H\\n")}
    results = run(tmp_path / "out", bots, "--format", "league", "--games-per-pairing", 4, "--on-fault", "forfeit_game",
                  "--no-relabel")
    assert any(game["result"] == "win" and game["guesses"] == [["12345"], []] for game in results.games)
    assert {fault["kind"] for game in results.games for fault in game["faults"]} == {"crash", "wrong_clue"}
    arbitro("verify", results.folder)
    assert "repeated_secrets" in difference(results, tmp_path, lambda files: files.top["warnings"].clear())


@pytest.mark.parametrize("last", [actor(), "/bin/false"], ids=["passed", "failed"])
def test_the_trial_of_a_lone_survivor_verifies(tmp_path, last):
    arbitro("schedule", *bot_options(dict.fromkeys("ABC", HOUSE)), "--seed", "test", "--out", tmp_path / "draw")
    bye = Results(tmp_path / "draw").standings["phases"][0]["byes"][0]
    results = run(tmp_path / "out", {**dict.fromkeys("ABC", "/bin/false"), bye: last})
    assert results.standings["trial"]["player"] == bye
    arbitro("verify", results.folder)
    assert "trial is null" in difference(results, tmp_path, lambda files: put(files.top, "trial", None))


@pytest.mark.parametrize("kind", ["contest", "league"])
def test_rulings_verify(tmp_path, kind):
    out = tmp_path / "out"
    arbitro("schedule", *bot_options(FIELD), "--format", kind, "--seed", "test", "--out", out, *SMALL)
    rulings = {"--add": f"Late={HOUSE}", "--withdraw": "Eva", "--rematch": None, "--replace": f"Ana={HOUSE}"}
    for option, value in rulings.items():
        arbitro("amend", out, option, value or Results(out).games[0]["match"], "--reason", "a test")
        arbitro("verify", out)
        if option != "--add":
            arbitro("resume", out)
            assert "Verified" in arbitro("verify", out).stdout
    assert "set aside" in arbitro("verify", out).stdout
    assert "standings.json" in difference(Results(out), tmp_path, lambda files: files.top["rulings"].pop(0))


@pytest.mark.parametrize("name, damage, words", [
    ("standings.json", lambda data: data[:len(data) // 2], "standings.json is damaged"),
    ("standings.json", lambda data: b"", "standings.json is damaged"),
    ("standings.json", lambda data: b"[" * 1_000_000, "nested"),
    ("standings.json", lambda data: b"[]", "not an object"),
    ("standings.json", lambda data: data.replace(b'"rules_version": 3', b'"rules_version": 4'), "newer arbitro"),
    ("standings.json", lambda data: data.replace(b'"max_guesses":100', b'"max_guesses":1e300'), "rules.max_guesses"),
    ("standings.json", lambda data: data.replace(b'"name":"Ana"', b'"name":"Eva"'), "an earlier row"),
    ("standings.json", None, "cannot read"),
    ("games.jsonl", None, "cannot read"),
    ("games.jsonl", lambda data: data[:-20], "not a game"),
    ("games.jsonl", lambda data: b"\x1b[2J\xff\0" + data, "games.jsonl:1:"),
    ("games.jsonl", lambda data: b" " * (9 << 20), "over the limit"),
])
@pytest.mark.sanitized
def test_a_damaged_file_gives_a_message(contest, tmp_path, name, damage, words):
    for each in ("standings.json", "games.jsonl"):
        data = (contest.folder / each).read_bytes()
        if each != name or damage:
            (tmp_path / each).write_bytes(damage(data) if each == name else data)
    error = arbitro("verify", tmp_path, status=2).stderr
    assert name in error and words in error and "\x1b" not in error


@pytest.mark.sanitized
def test_no_value_anywhere_makes_it_crash(contest, unfinished, tmp_path):
    dice = random.Random(1984)

    def spoil(files):
        parent = dice.choice([files.top, files.top, files.top["rules"], dice.choice(files.games)])
        while True:
            key = dice.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (isinstance(parent[key], (dict, list)) and parent[key] and dice.random() < 0.85):
                break
            parent = parent[key]
        parent[key] = dice.choice([None, True, -1, 0, 2**31, 2**64, 1e300, "", "Ana", "\x1b", [], [[], []], {}])

    statuses = set()
    for _ in range(120):
        done = arbitro("verify", altered(dice.choice([contest, unfinished]), tmp_path, spoil), status=None)
        assert done.returncode in (0, 1, 2) and bool(done.stderr) == (done.returncode == 2), done.stderr
        assert "\x1b" not in done.stdout + done.stderr
        statuses.add(done.returncode)
    assert statuses == {0, 1, 2}


def test_the_games_are_streamed(contest, tmp_path):
    """The difference in the first line is named while the rest of the file has yet to be written."""
    shutil.copy(contest.folder / "standings.json", tmp_path)
    os.mkfifo(tmp_path / "games.jsonl")
    pipe = os.open(tmp_path / "games.jsonl", os.O_RDWR)
    os.write(pipe, json.dumps(contest.games[1]).encode() + b"\n")
    arbitro("verify", tmp_path, status=1, timeout=60)
    os.close(pipe)
