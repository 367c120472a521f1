"""arbitro-bot, on its own and in a tournament."""

import os
import subprocess

import pytest
from harness import BUILD, run

NAMES = ["consistent", "knuth", "parts", "entropy", "deep", "racer"]


def house_bot(name, dialogue, **variables):
    return subprocess.run([BUILD / "bin" / "arbitro-bot", name], input=dialogue, capture_output=True, text=True,
                          timeout=120, env=os.environ | variables)


def test_consistent_keeps_its_games_for_a_seed():
    done = house_bot("consistent", "game 5\nS\n2H 1M\n12345\n3H 0M\n12346\n1H 1M\n12347\nover void\n")
    assert done.stdout.splitlines() == [
        "protocol 1 persistent", "SECUENCIA GENERADA: 43258", "COMIENZO YO A JUGAR (S/N): ?",
        "18629", "4H 0M", "35928", "3H 0M", "84569", "3H 0M", "14283"]


@pytest.mark.parametrize("name", NAMES)
def test_contradictory_clues_are_an_error(name):
    done = house_bot(name, "game 1\nS\n" + "0H 4M\n12345\n" * 30)
    assert done.returncode == 1
    assert "the clues contradict each other" in done.stderr


def test_a_wrong_name_or_variant_is_explained():
    done = house_bot("clever", "")
    assert done.returncode == 2 and all(name in done.stderr for name in NAMES)
    done = house_bot("deep", "", ARBITRO_LENGTH="13")
    assert done.returncode == 2 and "3 to 12" in done.stderr


@pytest.mark.parametrize("variant", ["", "--length 3 --digits 0-1 --repeats", "--length 6 --digits 1-6"])
def test_they_all_play_a_league_without_a_fault(tmp_path, variant):
    bots = {name: f"house:{name}" for name in NAMES}
    results = run(tmp_path / "out", bots, "--format", "league", "--games-per-pairing", 4, *variant.split())
    assert len(results.games) == 60
    assert not any(game["faults"] for game in results.games)


def test_a_million_codes(tmp_path):
    results = run(tmp_path / "out", {"a": "house:racer", "b": "house:knuth"}, "--format", "league",
                  "--games-per-pairing", 2, "--length", 6, "--digits", "0-9", "--repeats")
    assert [game["faults"] for game in results.games] == [[], []]
    assert all(len(game["guesses"][0]) <= 9 for game in results.games)
