"""The organiser's rulings."""

import json
import shutil

import pytest
from authors import pupil_folder
from harness import BOTS, HOUSE, PYTHON, Results, arbitro, bot_options, run, validate

SMALL = ["--length", "4", "--digits", "1-9", "--games-per-pairing", 4]
LEAGUE = ["--format", "league", *SMALL]


def amend(out, *words, reason="Appeal upheld", **options):
    return arbitro("amend", out, *words, "--reason", reason, cwd=out.parent, **options)


def finish(out):
    arbitro("resume", out)
    arbitro("verify", out)
    return Results(out)


def superseded(out):
    return [validate(json.loads(line), "games") for line in (out / "superseded.jsonl").read_text().splitlines()]


def contents(out):
    files = {path: path.read_bytes() for path in out.rglob("*") if path.is_file() and ".db" not in path.name}
    return files, arbitro("standings", out, "--json").stdout


@pytest.mark.parametrize("name", ["contest", "knockout", "league", "gauntlet"])
def test_each_ruling_in_turn_loses_no_game_and_verifies(tmp_path, name):
    out = tmp_path / "out"
    results = run(out, dict.fromkeys("ABCD", HOUSE), "--format", name, *SMALL)
    rulings = [("--rematch", "1.2"), ("--withdraw", "C"), ("--add", f"E={HOUSE}"), ("--replace", "B=house:parts")]
    for number, words in enumerate(rulings, 1):
        before = results.games
        amend(out, *words, reason=f"Reason {number}")
        after = Results(out)
        undone = after.standings["rulings"][-1]["superseded"]
        assert after.games == [game for game in before if game["match"] not in undone][:len(after.games)]
        assert [game for game in superseded(out) if game["ruling"] == number] == [
            {"ruling": number, **game} for game in before if game["match"] in undone]
        results = finish(out)
        assert all(game in results.games for game in before if game["match"] not in undone)
    assert [(ruling["kind"], ruling["reason"]) for ruling in results.standings["rulings"]] == [
        (words[0][2:], f"Reason {number}") for number, words in enumerate(rulings, 1)]
    assert (results.rows["C"]["status"], results.rows["C"]["rank"]) == ("withdrawn", 5)
    assert any("E" in game["players"] for game in results.games)


def test_a_rematch_says_what_it_undoes_and_uses_secrets_that_the_published_seed_does_not_give(tmp_path):
    out, twin = tmp_path / "out", tmp_path / "twin"
    first = run(out, dict.fromkeys("ABC", HOUSE), *LEAGUE)
    shutil.copytree(out, twin)
    before = contents(out)
    rehearsed = amend(out, "--rematch", "1.2", "--dry-run").stdout
    assert contents(out) == before
    said = amend(out, "--rematch", "1.2").stdout
    assert "It undoes 1 match (4 games" in said and "\n  1.2  " in said
    assert said.splitlines()[:-1] == rehearsed.splitlines()[:-1]
    reopened = Results(out).standings
    assert (reopened["status"], reopened["seed"], reopened["rulings"][0]["salt"]) == ("running", None, None)

    amend(twin, "--rematch", "1.2")
    secrets = {str([game["secrets"] for game in results.games if game["match"] == "1.2"])
               for results in (first, finish(out), finish(twin))}
    assert len(secrets) == 3


def test_a_replaced_program_clears_its_fault_and_its_logs_are_shelved(tmp_path):
    out = tmp_path / "out"
    first = run(out, {"A": HOUSE, "B": "sh -c 'echo broken >&2'"}, *LEAGUE)
    assert first.rows["B"]["status"] == "disqualified"
    amend(out, "--replace", f"B={HOUSE}", "--author", "Eva")
    results = finish(out)
    assert (results.rows["B"]["fault"], results.rows["B"]["author"], len(results.games)) == (None, "Eva", 4)
    assert "broken" not in results.log("B")
    assert [path.read_text() for path in out.glob("rulings/1/superseded/*.log")].count("broken\n") == 1


def test_an_entry_that_did_not_build_joins_when_a_replacement_does(tmp_path):
    out = tmp_path / "out"
    for name, build in [("broken", "sh -c 'echo no such header; exit 1'"), ("mended", "true")]:
        (tmp_path / name).mkdir()
        shutil.copy(BOTS / "actor.py", tmp_path / name)
        (tmp_path / name / "bot.toml").write_text(f'command = "{PYTHON} actor.py"\nbuild = "{build}"\n')
    first = run(out, {"A": HOUSE, "B": "broken", "C": HOUSE}, "--format", "league", "--games-per-pairing", 2)
    assert first.rows["B"]["fault"]["kind"] == "build"
    before = contents(out)
    assert "no such header" in amend(out, "--replace", "B=broken", status=2).stderr
    assert contents(out) == before
    amend(out, "--replace", "B=mended")
    results = finish(out)
    assert (results.rows["B"]["fault"], results.games[:2], len(results.games)) == (None, first.games, 6)


def test_a_program_that_a_ruling_built_goes_with_a_folder_that_is_moved(tmp_path):
    out = tmp_path / "out"
    run(out, dict.fromkeys("AB", HOUSE), *LEAGUE)
    amend(out, "--add", f"Late={pupil_folder(tmp_path / 'late')}")
    results = finish(out.rename(tmp_path / "moved"))
    assert (results.rows["Late"]["fault"], len(results.games)) == (None, 12)


def test_an_entrant_with_an_equals_sign_in_its_name_can_be_replaced(tmp_path):
    out = tmp_path / "out"
    for name in ["=Eva", "a", "a=b"]:
        pupil_folder(tmp_path / "in" / name)
    arbitro("schedule", "in", *LEAGUE, "--out", out, cwd=tmp_path)
    for name in ["=Eva", "a", "a=b"]:
        assert f"program of {name} is replaced" in amend(out, "--replace", f"{name}=env X=1 false").stdout


def test_a_withdrawal_keeps_the_published_draw_and_gives_a_walkover(tmp_path):
    out = tmp_path / "out"
    arbitro("schedule", *bot_options(dict.fromkeys("ABCD", HOUSE)), "--format", "knockout", *SMALL, "--out", out,
            cwd=tmp_path)
    draw = [match["players"] for match in Results(out).standings["phases"][0]["matches"]]
    amend(out, "--withdraw", draw[0][0])
    results = finish(out)
    matches = results.standings["phases"][0]["matches"]
    assert [match["players"] for match in matches] == draw
    assert (matches[0]["walkover"], matches[0]["advanced"]) == (True, [draw[0][1]])
    assert not any(draw[0][0] in game["players"] for game in results.games)
    assert "a walkover" in arbitro("replay", out, "1.1").stdout


@pytest.fixture(scope="module")
def gauntlet(tmp_path_factory):
    out = tmp_path_factory.mktemp("refusals") / "out"
    run(out, {"A": HOUSE, "B": HOUSE, "Gone": HOUSE, "Bad": "false"}, "--format", "gauntlet", *SMALL)
    amend(out, "--withdraw", "Gone")
    amend(out, "--add", f"Late={HOUSE}")
    return out


@pytest.mark.parametrize("words, cause", [
    (["--add", f"B={HOUSE}"], 'already an entrant named "B"'),
    (["--add", "New=./missing"], "missing"),
    (["--add", HOUSE], "NAME=BOT"),
    (["--replace", f"Nobody={HOUSE}"], 'no entrant named "Nobody"'),
    (["--replace", f"Gone={HOUSE}"], "already withdrawn"),
    (["--withdraw", "Gone"], "already withdrawn"),
    (["--withdraw", "A"], "every match of this gauntlet"),
    (["--withdraw", "B", "--exhibition"], "go with --add"),
    (["--withdraw", "B", "--rematch", "1.1"], "--rematch"),
    (["--rematch", "1.4"], "not been played"),
    (["--rematch", "2.1"], "no match 2.1"),
    (["--rematch", "final"], "PHASE.NUMBER"),
    ([], "give one of"),
])
def test_a_senseless_ruling_is_refused_and_changes_nothing(gauntlet, words, cause):
    before = contents(gauntlet)
    assert cause in amend(gauntlet, *words, status=2).stderr
    assert contents(gauntlet) == before


def test_a_ruling_needs_a_reason_and_a_withdrawn_entrant_plays_no_rematch(gauntlet):
    assert "--reason" in amend(gauntlet, "--withdraw", "B", reason=" ", status=2).stderr
    match = Results(gauntlet).standings["rulings"][0]["upheld"][0]
    assert '"Gone" has withdrawn' in amend(gauntlet, "--rematch", match, status=2).stderr
