"""The organiser's rulings."""

import json
import shutil

import pytest
from authors import pupil_folder, write_files
from harness import BOTS, HOUSE, PYTHON, Results, actor, arbitro, bot_options, run, validate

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
@pytest.mark.sanitized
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
    amend(out, "--replace", "B=mended", "--no-check")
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


@pytest.mark.parametrize("name", ["knockout", "league"])
def test_several_changes_in_one_call_end_as_they_would_one_by_one(tmp_path, name):
    together, apart = tmp_path / "together", tmp_path / "apart"
    arbitro("schedule", *bot_options(dict.fromkeys("ABCD", HOUSE)), "--format", name, *SMALL, "--out", together)
    amend(together, "--add", f"E={HOUSE}")
    arbitro("resume", together, "--phases=1")
    shutil.copytree(together, apart)
    changes = [("--rematch", "1.1"), ("--replace", "B=house:parts"), ("--add", f"F={HOUSE}"), ("--add", f"G={HOUSE}"),
               ("--withdraw", "C")]
    said = amend(together, *(word for change in changes for word in change)).stdout
    for change in changes:
        assert amend(apart, *change).stdout.splitlines()[0] in said
    for key in "rulings", "phases":
        assert Results(together).standings[key] == Results(apart).standings[key]
    assert superseded(together) == superseded(apart) != []
    assert set(finish(together).rows) == set("ABCDEFG")


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_a_new_program_that_fails_check_gets_a_warning(tmp_path, options):
    out = tmp_path / "out"
    run(out, dict.fromkeys("AB", HOUSE), "--format=exam", "--exam-games=2")
    done = amend(out, "--replace", f"B={actor('clue1:do=sys.exit(3)')}", "--add", f"C={pupil_folder(tmp_path / 'c')}",
                 *options)
    [warning] = [line for line in done.stderr.splitlines() if "fails check" in line]
    assert '"B"' in warning and "status 3" in warning
    assert len(Results(out).standings["rulings"]) == (0 if options else 2)
    assert (out / "rulings").exists() != bool(options)


BROKEN = {"bot.toml": 'command = "./bot"\nbuild = "false"\n'}


@pytest.mark.parametrize("options", [
    *([f"--format={name}"] for name in ("contest", "knockout", "league", "gauntlet", "swiss")),
    ["--format=knockout", "--seeding=listed"], ["--format=exam", "--exam-games=2"]], ids=" ".join)
def test_a_late_entry_that_does_not_build_has_a_row_and_moves_nothing(tmp_path, options):
    out = tmp_path / "out"
    run(out, dict.fromkeys("ABCD", HOUSE), *options, *SMALL[:4])
    amend(out, "--withdraw", "D")
    before = finish(out)
    write_files(tmp_path / "late/Eva", BROKEN)
    assert "does not build" in amend(out, "--entries", "late").stdout
    after = Results(out)
    assert (after.rows["Eva"]["fault"]["kind"], after.rows["Eva"]["rank"]) == ("build", 5)
    assert (after.games, after.standings["status"]) == (before.games, "finished")
    arbitro("verify", out)
    amend(out, "--replace", f"Eva={HOUSE}")
    assert finish(out).rows["Eva"]["fault"] is None


@pytest.mark.sanitized
def test_a_second_download_adds_the_new_replaces_the_changed_and_leaves_the_rest(tmp_path):
    out, first, second = tmp_path / "out", tmp_path / "first", tmp_path / "second"
    for name in ["Same", "Better", "Worse", "Gone", "Patched", "Absent"]:
        pupil_folder(first / name, note=name)
    for name in ["Mended", "Stuck"]:
        write_files(first / name, BROKEN)
    arbitro("run", first, "--format=exam", "--exam-games=4", "--pseudonyms", "--out", out)
    amend(out, "--withdraw", "Gone", "--replace", f"Patched={HOUSE}")
    before = finish(out)
    shutil.copytree(first, second, ignore=shutil.ignore_patterns("Absent"))
    for name in ["Better", "Gone", "Mended", "Newcomer"]:
        pupil_folder(second / name, note="Second try")
    write_files(second / "Worse", BROKEN)

    done = amend(out, "--entries", second, "--no-check")
    for part in ["replaced (that is Better)", "replaced (that is Mended)", "enters late (that is Newcomer)",
                 "Worse keeps its earlier program", "Stuck still does not build", "1 entry is unchanged"]:
        assert part in done.stdout
    assert '"Gone": it has withdrawn' in done.stderr and '"Patched": a ruling has replaced' in done.stderr
    after = finish(out)
    assert (len(after.standings["rulings"]), len(after.rows)) == (5, 9)
    moved = [name for name, row in before.rows.items()
             if not row["fault"] and after.rows[name]["score"] != row["score"]]
    assert len(moved) == 1 and f'"{moved[0]}"' in json.dumps(after.standings["rulings"][2:])
    assert not any(path.name in after.text for path in second.iterdir())

    settled = contents(out)
    assert "no ruling to make" in amend(out, "--entries", second).stdout
    assert contents(out) == settled


def test_the_tournaments_file_can_be_read_again_and_a_folder_can_replace_a_command_in_it(tmp_path):
    out = tmp_path / "out"
    write_files(tmp_path, {
        "eva/bot.py": (BOTS / "actor.py").read_text(), "in/Ana.snake": (BOTS / "actor.py").read_text(),
        "t.toml": f'entries = "in"\n[languages]\nsnake = "{PYTHON} {{file}}"\n'
                  f'[[entrant]]\nname = "Eva"\ncommand = "{PYTHON} eva/bot.py"\n'
                  f'[[entrant]]\nname = "House"\ncommand = "{HOUSE}"\n'})
    arbitro("schedule", tmp_path / "t.toml", "--format=league", "--games-per-pairing=2", "--out", out)
    shutil.copy(BOTS / "actor.py", tmp_path / "in/Late.snake")
    assert "3 entries are unchanged" in amend(out, "--entries", "t.toml", "--no-check").stdout
    write_files(tmp_path, {"eva/bot.toml": f'command = "{PYTHON} bot.py"\n'})
    amend(out, "--replace", "Eva=eva", "--no-check")
    assert {name: row["fault"] for name, row in finish(out).rows.items()} == dict.fromkeys(
        ["Ana", "Eva", "House", "Late"])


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
    (["--withdraw", "B", "--replace", f"B={HOUSE}"], '"B" is in two of these changes'),
    (["--add", f"New={HOUSE}", "--withdraw", "Nobody"], 'no entrant named "Nobody"'),
    (["--add", f"X={HOUSE}", "--add", f"Y={HOUSE}", "--author", "Eva"], "for one entrant"),
    (["--entries", "missing"], "missing"),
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
