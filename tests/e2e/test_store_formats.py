"""Tournaments stored by earlier releases open whole, resume, take rulings and verify."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from harness import HOUSE, ROOT, Results, arbitro

DATA = ROOT / "tests/data"


def format_of(out):
    with closing(sqlite3.connect(out / "tournament.db")) as store:
        return store.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("state", ["finished", "interrupted"])
def test_format_1_is_upgraded_by_the_first_write_and_by_nothing_less(tmp_path, state):
    out = shutil.copytree(DATA / "format-1" / state, tmp_path / "out")
    ruling = ["amend", out, "--add", f"Late={HOUSE}", "--reason=An extension"]
    arbitro("standings", out)
    arbitro(*ruling, "--dry-run")
    assert format_of(out) == 1
    arbitro("resume", out)
    assert format_of(out) == (1 if state == "finished" else 2)
    before = Results(out)
    arbitro(*ruling)
    assert format_of(out) == 2
    arbitro("resume", out)
    arbitro("verify", out)
    after = Results(out)
    assert set(after.rows) == {*before.rows, "Late"} and any("Late" in game["players"] for game in after.games)
