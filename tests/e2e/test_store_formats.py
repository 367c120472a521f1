"""Tournaments stored by earlier releases open whole, resume, take rulings and verify."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from harness import HOUSE, ROOT, Results, arbitro

DATA = ROOT / "tests/data"


def format_of(out):
    with closing(sqlite3.connect(out / "tournament.db")) as store:
        return store.execute("PRAGMA user_version").fetchone()[0]


def holds(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


@pytest.mark.parametrize("stored, standings", [
    ("format-1/finished", "format-1/standings.json"),
    ("format-1/interrupted", "format-1/standings.json"),
    *((f"format-2/{name}", f"format-2/{name}.json") for name in ("swiss", "exam", "gauntlet")),
    *((f"format-3/{name}", f"format-3/{name}.json") for name in ("exam", "league", "list")),
])
@pytest.mark.sanitized
def test_a_stored_tournament_resumes_to_the_standings_that_its_release_gave(tmp_path, stored, standings):
    out = shutil.copytree(DATA / stored, tmp_path / "out")
    arbitro("resume", out)
    assert holds(Results(out).standings, json.loads((DATA / standings).read_text()))
    arbitro("verify", out)


@pytest.mark.parametrize("state", ["finished", "interrupted"])
def test_format_1_is_upgraded_by_the_first_write_and_by_nothing_less(tmp_path, state):
    out = shutil.copytree(DATA / "format-1" / state, tmp_path / "out")
    ruling = ["amend", out, "--add", f"Late={HOUSE}", "--reason=An extension"]
    arbitro("standings", out)
    arbitro(*ruling, "--dry-run")
    assert format_of(out) == 1
    arbitro("resume", out)
    assert format_of(out) == (1 if state == "finished" else 3)
    before = Results(out)
    arbitro(*ruling)
    assert format_of(out) == 3
    arbitro("resume", out)
    arbitro("verify", out)
    after = Results(out)
    assert set(after.rows) == {*before.rows, "Late"} and any("Late" in game["players"] for game in after.games)


def test_a_second_try_at_a_stored_exam_meets_new_secrets(tmp_path):
    out = shutil.copytree(DATA / "format-2/exam", tmp_path / "out")
    arbitro("resume", out)
    name = next(iter(Results(out).rows))
    arbitro("amend", out, "--replace", f"{name}={HOUSE}", "--reason=Again")
    arbitro("resume", out)
    arbitro("verify", out)
    sought = {game["secrets"][1] for game in Results(out).games if game["game"] == 1}
    assert len(sought) == 2 and Results(out).standings["rules_version"] == 2


def test_a_stored_exam_gives_the_marks_and_the_evidence_that_its_release_gave(tmp_path):
    out = shutil.copytree(DATA / "format-2/faults", tmp_path / "out")
    marks = json.loads(arbitro("marks", out, "--json", "--lang=en").stdout)
    stored = json.loads((DATA / "format-2/faults.json").read_text())
    for new, old in zip(marks["marks"], stored["marks"]):
        assert not old["fault"] or new["fault"]["detail"].startswith(old["fault"].pop("detail"))
        assert not old["fault"] or old["fault"].pop("cure") and new["fault"]["cure"]  # Advice may be reworded.
    assert holds(marks, stored)
    assert "< By Gus Ejemplo" in marks["marks"][1]["fault"]["dialogue"]
    assert "< By Gus Ejemplo" in arbitro("replay", out, "gus", "--raw", "--game=2").stdout


def test_an_exam_of_format_3_keeps_its_marks_through_its_rulings(tmp_path):
    out = shutil.copytree(DATA / "format-3/exam", tmp_path / "out")
    arbitro("resume", out)
    marks = json.loads(arbitro("marks", out, "--json", "--late-penalty=1").stdout)["marks"]
    assert {row["name"]: row["mark"] for row in marks} == json.loads((DATA / "format-3/marks.json").read_text())
