"""`arbitro standings` for a terminal, a spreadsheet and a page."""

import csv
import io
import json
import re

import pytest
from harness import HOUSE, ROOT, Results, actor, arbitro, run

NAMES = ["=SUM(A1)", "-2+3", "@cmd", 'Ñu, "el|grande"', "<b>*x*</b>"]


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    entrants = "".join(
        f"[[entrant]]\nname = {json.dumps(name)}\nauthor = '+author'\ncommand = '{command}'\n"
        for name, command in zip(NAMES, [HOUSE] * 4 + ["false"]))
    (folder / "t.toml").write_text(f"name = '[t](u)'\nformat = 'league'\nseed = 'test'\nprizes = ['=1']\n{entrants}")
    arbitro("run", folder / "t.toml", "--out", folder / "out", "--length", 3)
    return Results(folder / "out")


def spreadsheet(results, *options):
    return list(csv.DictReader(io.StringIO(arbitro("standings", results.folder, "--csv", *options).stdout)))


def test_the_csv_has_the_figures_of_the_json_and_no_formula(league):
    rows = spreadsheet(league)
    assert [row["name"].removeprefix("'") for row in rows] == list(league.rows)
    for row, published in zip(rows[:4], league.standings["standings"]):
        for key in ["rank", "won", "lost", "tied", "points", "elo", "mean_guesses"]:
            assert float(row[key]) == pytest.approx(published[key], abs=1e-4)
        assert [float(row["elo_low"]), float(row["elo_high"])] == published["elo_interval"]
    assert not any(row[key].startswith(tuple("=+-@")) for row in rows for key in ["name", "author", "prize"])
    assert (rows[0]["prize"], rows[4]["fault"], rows[4]["elo"]) == ("'=1", "crash", "")
    assert rows[4]["fault_detail"].startswith("in match 1.")


def test_the_manual_lists_the_columns_of_the_csv_in_order(league):
    section = (ROOT / "docs" / "run-a-tournament.md").read_text().split("In order:")[1].split(".")[0]
    documented = re.findall(r"`(\w+)`", section)
    assert documented == list(spreadsheet(league)[0])


def test_the_cross_table_adds_up_to_the_points(league):
    for row, published in zip(spreadsheet(league, "--cross-table"), league.standings["standings"], strict=True):
        assert sum(float(cell or 0) for cell in list(row.values())[2:]) == published["points"]
        assert row[row["name"]] == ""
    assert "Points against each rank" in arbitro("standings", league.folder).stdout


def test_no_name_becomes_markdown(league):
    text = arbitro("standings", league.folder, "--markdown").stdout
    unescaped = re.sub(r"\\.", "", text)
    assert not set("<>*[]") & set(unescaped)
    table = [line for line in unescaped.splitlines() if line.startswith("|")]
    assert len(table) == 2 + len(NAMES)
    assert len({line.count("|") for line in table}) == 1
    assert r"&lt;b&gt;\*x\*&lt;/b&gt;" in text


def test_a_contest_has_the_same_columns_and_no_cross_table(tmp_path, league):
    contest = run(tmp_path / "out", {"A": HOUSE, "B": HOUSE}, "--length", 3)
    row = spreadsheet(contest)[0]
    assert list(row) == list(spreadsheet(league)[0])
    assert (row["status"], row["points"]) == ("champion", "")
    assert "no cross-table" in arbitro("standings", contest.folder, "--cross-table", status=2).stderr
    arbitro("standings", contest.folder, "--csv", "--json", status=2)


def test_forfeited_games_are_told_apart_from_games_that_were_only_lost(tmp_path, league):
    results = run(tmp_path / "out", {"Good": HOUSE, "Mute": "false", "Wild": actor("guesses=11111")},
                  "--format", "league", "--games-per-pairing", 2, "--on-fault", "forfeit_game")
    rows = {row["name"]: row for row in spreadsheet(results)}
    assert {name: row["forfeits"] for name, row in rows.items()} == {"Good": "0", "Mute": "4", "Wild": "2"}
    assert rows["Wild"]["first_forfeit"].startswith("illegal_guess in match 1.") and not rows["Good"]["first_forfeit"]
    for text in [results.done.stdout, arbitro("standings", results.folder, "--markdown").stdout]:
        assert "Forfeits: Mute: 4 games, the first: crash in match 1." in text and "Forfeits: Good" not in text
    arbitro("amend", results.folder, "--withdraw", "Wild", "--reason", "Left")
    assert [row["forfeits"] for row in spreadsheet(results)] == ["0", "2", "0"]
    assert {row["forfeits"] for row in spreadsheet(league)} == {""}


@pytest.mark.parametrize("challenger, warned", [("broken.c", True), ("false", True), (HOUSE, False)])
def test_a_gauntlet_that_loses_its_challenger_says_that_the_lot_ranks_the_rest(tmp_path, challenger, warned):
    (tmp_path / "broken.c").write_text("int main( {")
    results = run(tmp_path / "out", {"A": challenger, "B": HOUSE, "C": HOUSE}, "--format", "gauntlet", "--length", 3)
    assert ("the lot alone" in results.done.stdout) == warned
