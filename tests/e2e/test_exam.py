"""The exam format, its warnings, and pseudonyms."""

import csv
import io
import itertools
import json
import re
import shutil

import pytest
from authors import write_files
from classroom import strategy
from harness import HOUSE, Results, arbitro, run, schemer

EXAM = ["--format", "exam", "--exam-games", 40, "--length", 3, "--digits", "1-6"]
CLASS = {"Good": schemer("varied"), "Copy": schemer("varied", "chatty"), "Wild": schemer("wild"), "House": HOUSE,
         "Broken": "/bin/false"}


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return run(tmp_path_factory.mktemp("exam") / "out", CLASS, *EXAM, "--jobs", 1)


def games_of(results, name):
    return [(game, game["players"].index(name)) for game in results.games if name in game["players"]]


def test_everyone_seeks_the_same_secrets_from_an_examiner_that_never_hits(exam):
    assert exam.standings["examiner"] == "(examiner)" and set(exam.rows) == set(CLASS)
    assert len({tuple(game["secrets"][1 - side] for game, side in games_of(exam, name)) for name in CLASS}) == 1
    own = games_of(exam, "Wild")
    assert [side for _, side in own] == [0, 1] * 20
    assert {clue for game, side in own for clue in game["clues"][1 - side]} == {
        "0H 0M", "1H 0M", "2H 0M", "3H 0M", "0H 1M", "1H 1M", "2H 1M", "0H 2M"}
    rules = exam.standings["rules"]
    assert (rules["move_time_ms"], rules["on_fault"], rules["give_up_after"]) == (30_000, "forfeit_game", 5)


def test_rows_are_in_order_of_score_and_a_lost_game_counts_the_limit(exam):
    rows = list(exam.rows.values())
    assert [row["score"] for row in rows] == sorted(row["score"] for row in rows)
    for row in rows:
        counted = [len(game["guesses"][side]) if game["clues"][side][-1:] == ["0H 3M"] else 15
                   for game, side in games_of(exam, row["name"])]
        assert row["mean_guesses"] == sum(counted) / 40
        assert row["score_interval"][0] <= row["score"] <= row["score_interval"][1]
    assert (exam.rows["Broken"]["score"], exam.rows["Broken"]["forfeits"]) == (15, 40)
    assert 3.3 < exam.rows["Good"]["score"] < 3.9 and exam.rows["Wild"]["score"] > 12
    sheet = list(csv.DictReader(io.StringIO(arbitro("standings", exam.folder, "--csv").stdout)))
    assert [float(row["score"]) for row in sheet] == [row["score"] for row in rows]


def test_a_copy_is_named_and_others_are_not(exam):
    assert [w["entrants"] for w in exam.standings["warnings"] if w["kind"] == "same_play"] == [["Copy", "Good"]]


@pytest.mark.sanitized
def test_verify_checks_the_scores_and_the_examiners_secrets(exam, tmp_path):
    arbitro("verify", exam.folder)
    out = shutil.copytree(exam.folder, tmp_path / "out")
    (out / "standings.json").write_text(exam.text.replace('"score":15.0', '"score":14.0'))
    assert "score is 14.0" in arbitro("verify", out, status=1).stdout
    (out / "standings.json").write_text(exam.text)
    games = json.loads(json.dumps(exam.games))
    game = next(game for game in games if game["players"][0] == "Broken")
    game["secrets"][1] = game["secrets"][1][::-1]
    (out / "games.jsonl").write_text("".join(json.dumps(game) + "\n" for game in games))
    assert "the seed gives the examiner" in arbitro("verify", out, status=1).stdout


def test_jobs_change_no_score_and_whatever_plays_later_meets_new_secrets(exam, tmp_path):
    out = run(tmp_path / "out", {name: CLASS[name] for name in ("Wild", "Good")}, *EXAM, "--jobs", 3).folder
    arbitro("amend", out, "--add", f"Copy={CLASS['Copy']}", "--reason", "Late")
    arbitro("amend", out, "--replace", f"Wild={HOUSE}", "--reason", "Wrong file")
    assert "no entrant" in arbitro("amend", out, "--withdraw", "(examiner)", "--reason", "x", status=2).stderr
    arbitro("resume", out)
    arbitro("verify", out)
    second = Results(out)
    assert second.rows["Good"]["score"] == exam.rows["Good"]["score"]
    assert ["Copy", "Good"] in [w["entrants"] for w in second.standings["warnings"] if w["kind"] == "same_play"]
    arbitro("amend", out, "--rematch", games_of(second, "Good")[0][0]["match"], "--reason", "Appeal")
    arbitro("resume", out)
    arbitro("verify", out)
    sought = [[game["secrets"][1 - side] for game, side in games_of(results, name)]
              for results, name in [(second, "Good"), (second, "Copy"), (second, "Wild"), (Results(out), "Good")]]
    assert all(sum(map(str.__eq__, one, other)) < 6 for one, other in itertools.combinations(sought, 2))


def test_the_textbooks_way_and_a_fixed_opening_draw_no_warning_and_forfeits_win_no_title(tmp_path):
    write_files(tmp_path / "in", {
        "a.py": strategy("return candidates[0]"), "b.py": strategy("return min(candidates)"),
        "c.py": strategy("return random.choice([code for code in candidates])"),
        "d.py": strategy("return random.choice([code for code in candidates if code not in dict(history)])")})
    results = run(tmp_path / "out", {}, "in", *EXAM)
    assert results.standings["warnings"] == [] and not any(row["forfeits"] for row in results.rows.values())
    assert run(tmp_path / "none", {"Broken": "/bin/false"}, *EXAM).standings["champion"] is None


def test_an_unchanged_starter_is_named_and_pseudonyms_hide_everyone(tmp_path):
    arbitro("new-bot", "python", tmp_path / "starter")
    source = (tmp_path / "starter/bot.py").read_text()
    (tmp_path / "class").mkdir()
    (tmp_path / "class/Lazaro.py").write_text(source.replace("choose_guess", "my_strategy") + "# All my own work\n")
    shutil.copy(schemer().split()[-1], tmp_path / "class/Wenceslao.py")
    results = run(tmp_path / "out", {}, tmp_path / "class", *EXAM, "--pseudonyms")
    arbitro("publish", results.folder)
    arbitro("verify", results.folder)
    assert len(results.rows) == 2 and all(re.fullmatch(r"\w+ \w+ \d+", name) for name in results.rows)
    for file in [*results.folder.glob("*.json*"), *results.folder.glob("site/**/*.*")]:
        assert not re.search("Lazaro|Wenceslao", file.read_text())
    (named,) = [w["entrants"] for w in results.standings["warnings"] if w["kind"] == "unchanged_starter"]
    assert f": {named[0]} against" in arbitro("replay", results.folder, "Lazaro", "--game", 1).stdout
