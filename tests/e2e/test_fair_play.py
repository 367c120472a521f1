"""Relabelling, time budgets, Swiss, seeding, and JSON that adds up."""

import collections
import json
import re

import pytest
from harness import HOUSE, ROOT, Results, arbitro, run, schemer

SMALL = ["--length", 3, "--digits", "1-6"]
CRASHER = "/bin/false"


def tampered(results, old, new):
    file = results.folder / "games.jsonl"
    file.write_text(re.sub(old, new, file.read_text(), count=1))
    return arbitro("verify", results.folder, status=1).stdout


@pytest.mark.parametrize("cheat, victim, least_gain", [("high", "", 0.07), ("listen", "tell", 0.2)])
def test_a_cheat_gains_nothing_under_relabel(tmp_path, cheat, victim, least_gain):
    def share(name, habit, *options):
        bots = {"Cheat": schemer(habit), "Other": schemer(victim)}
        results = run(tmp_path / name, bots, "--format", "league", "--games-per-pairing", 600, *SMALL, *options)
        arbitro("verify", results.folder)
        row = results.rows["Cheat"]
        return row["points"] / 600 if cheat == "high" else 1 - row["mean_guesses"] / 4

    honest = share("honest", "")
    assert share("plain", cheat, "--no-relabel") > honest + least_gain
    assert abs(share("relabelled", cheat) - honest) < 0.05


def test_a_relabelled_game_keeps_what_was_printed(tmp_path):
    results = run(tmp_path / "out", {"A": schemer(), "B": HOUSE}, "--format", "league", "--relabel", *SMALL)
    own = [(game["printed"][side][0], game["guesses"][side][0]) for game in results.games
           for side in [game["players"].index("A")]]
    assert {printed for printed, _ in own} == {"123"} and len({guess for _, guess in own}) > 10
    assert results.standings["warnings"] == []
    assert "(printed 123)" in arbitro("replay", results.folder, "1.1", "--raw").stdout
    assert "(printed" not in arbitro("replay", results.folder, "1.1").stdout
    assert "no renaming" in tampered(results, r'"printed":\[\["(\d+)","\d+"', r'"printed":[["\1","\1"')


def test_game_time_ends_a_game_of_legal_slow_moves(tmp_path):
    bots = {"Slow": schemer("slow", "wild"), "Quick": schemer("wild")}
    results = run(tmp_path / "out", bots, "--game-time", "450ms")
    assert results.rows["Slow"]["fault"]["detail"] == "its moves in this game took over 450ms in all"
    assert results.standings["champion"] == "Quick" and 1 <= len(results.games[0]["guesses"][0]) <= 8
    arbitro("verify", results.folder)


def test_game_time_cuts_a_long_move_short(tmp_path):
    results = run(tmp_path / "out", {"Stuck": schemer("stuck"), "B": HOUSE}, "--game-time", "500ms", timeout=50)
    assert "in all" in results.rows["Stuck"]["fault"]["detail"]


def test_a_bot_that_keeps_timing_out_is_given_up_on_at_any_jobs(tmp_path):
    options = ["--format", "league", "--games-per-pairing", 60, "--on-fault", "forfeit_game", "--give-up-after", 2,
               "--move-time", "300ms", *SMALL]
    one, many = (run(tmp_path / str(jobs), {"Stuck": schemer("stuck"), "B": schemer("wild")}, *options, "--jobs", jobs)
                 for jobs in (1, 3))
    assert one.text == many.text and (one.rows["Stuck"]["forfeits"], one.rows["B"]["won"]) == (60, 60)
    assert [game["secrets"] == [None, None] for game in one.games] == [False] * 2 + [True] * 58
    arbitro("verify", one.folder)
    assert "forfeited unplayed" in tampered(one, "after 2 timeouts", "after 9 timeouts")


def recomputed(results):
    """The recipe of docs/output.md."""
    top = results.standings
    rows = collections.defaultdict(collections.Counter)
    counting = {match["id"] for phase in top["phases"] for match in phase["matches"] if match["counts"]}
    for game in results.games:
        for name in game["players"] if game["match"] in counting else []:
            own_fault = top["rules"]["on_fault"] == "forfeit_game" and name in [f["player"] for f in game["faults"]]
            rows[name].update(won=game["winner"] == name, tied=game["result"] == "tie", forfeits=own_fault,
                              lost=own_fault or game["winner"] not in (None, name))
    out = {name for name, row in results.rows.items() if row["status"] in ("disqualified", "withdrawn")}
    for name in set(results.rows) - out if top["format"] in ("league", "gauntlet", "swiss") else []:
        rows[name]["points"] = rows[name]["won"] + rows[name]["tied"] / 2
        for phase in top["phases"] if top["format"] == "swiss" else []:
            void = any(name in match["players"] and not match["counts"] for match in phase["matches"])
            rows[name]["points"] += top["rules"]["games_per_pairing"] / 2 * (void or name in phase["byes"])
    return rows


@pytest.mark.parametrize("on_fault", ["disqualify", "forfeit_game"])
@pytest.mark.parametrize("kind", ["contest", "league", "gauntlet", "swiss"])
def test_the_standings_can_be_recomputed_from_the_two_files(tmp_path, kind, on_fault):
    bots = dict.fromkeys("ABCD", HOUSE) | {"Broken": CRASHER}
    out = run(tmp_path / "out", bots, "--format", kind, "--on-fault", on_fault, "--games-per-pairing", 4, *SMALL,
              "--sandbox", "off").folder
    arbitro("amend", out, "--withdraw", "C", "--reason", "Left")
    arbitro("resume", out)
    arbitro("verify", out)
    results = Results(out)
    sums = recomputed(results)
    for name, row in results.rows.items():
        assert all(row.get(key, 0) == sums[name][key] for key in ("won", "lost", "tied", "forfeits", "points"))
    assert (results.rows["Broken"]["forfeits"] > 0) == (on_fault == "forfeit_game")


def test_every_key_is_in_the_manual():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))

    def keys(schema):
        for value in schema.values() if isinstance(schema, dict) else []:
            yield from keys(value)
        yield from schema.get("properties", {}) if isinstance(schema, dict) else []
    for name in "standings", "games":
        schema = json.loads((ROOT / f"results/schema/{name}.schema.json").read_text())
        assert [key for key in keys(schema) if f"`{key}`" not in manual] == []


def test_a_swiss_resumes_round_by_round_and_takes_a_rematch(tmp_path):
    bots, options = dict.fromkeys("ABCDEFG", HOUSE), ["--format", "swiss", "--games-per-pairing", 2, *SMALL]
    whole = run(tmp_path / "whole", bots, *options, "--sandbox", "off")
    assert len(whole.standings["phases"]) == 4 and all(row["elo"] is not None for row in whole.rows.values())
    out = tmp_path / "parts"
    arbitro("schedule", *(f"--bot={name}={HOUSE}" for name in bots), *options, "--seed", "test", "--out", out,
            "--sandbox", "off")
    arbitro("resume", out, "--phases", 2)
    arbitro("verify", out)
    arbitro("resume", out)
    assert Results(out).text == whole.text
    assert "3.1" in arbitro("amend", out, "--rematch", "2.1", "--reason", "Appeal").stdout
    arbitro("resume", out)
    arbitro("verify", out)


def test_a_final_takes_the_best_of_a_finished_tournament_in_its_order(tmp_path):
    arbitro("new-bot", "python", tmp_path / "mine")
    bots = dict.fromkeys("ABCD", HOUSE) | {"Mine": tmp_path / "mine", "Broken": CRASHER}
    league = run(tmp_path / "league", bots, "--format", "league", "--games-per-pairing", 2, *SMALL)
    best = list(league.rows)[:5]
    cup = run(tmp_path / "cup", {}, "--from", league.folder, "--top", 5, "--format", "knockout")
    assert cup.standings["seeding"] == best and cup.standings["rules"]["length"] == 3
    assert set(cup.standings["phases"][0]["byes"]) == set(best[:3]) and not any(r["fault"] for r in cup.rows.values())
    arbitro("verify", cup.folder)
    assert "only 5" in arbitro("run", "--from", league.folder, "--top", 6, "--out", tmp_path / "x", status=2).stderr


@pytest.mark.parametrize("options, words", [
    ("--format league --seeding listed", "seeding is for"), ("--rounds 3", "rounds is for"), ("--top 2", "--from"),
    ("--exam-games 5", "for an exam"), ("--format exam --relabel", "relabel is for"),
    ("--format league --give-up-after 1 --games-per-pairing 10001", "10000 games at most")])
def test_a_rule_that_the_format_lacks_is_refused(tmp_path, options, words):
    done = arbitro("run", f"--bot=A={HOUSE}", f"--bot=B={HOUSE}", *options.split(), "--out", tmp_path / "o", status=2)
    assert words in done.stderr and not (tmp_path / "o").exists()


def test_replay_takes_a_name_and_shows_codes_left_a_better_guess_and_one_games_log(tmp_path):
    bots = {"Ana": schemer("wild", "chatty"), "Blas": HOUSE, "Cruz": HOUSE}
    results = run(tmp_path / "out", bots, "--format", "league", "--games-per-pairing", 4, *SMALL)
    seeds = results.log("Ana").splitlines()
    text = arbitro("replay", results.folder, "Ana").stdout
    assert text.count("Match 1.") == 2 and all(seed in text for seed in seeds) and "Better" in text
    one = arbitro("replay", results.folder, "Ana", "--game", 3).stdout
    assert re.findall(r"seed \d+", one) == [seeds[2], seeds[6]]
    left = {"0H 0M": 6, "1H 0M": 36, "0H 1M": 18, "2H 0M": 27, "1H 1M": 18, "0H 2M": 9, "3H 0M": 2, "2H 1M": 3}
    openings = re.findall(r"^ +1  \d+  (\dH [012]M) +(\d+)", text, re.MULTILINE)
    assert openings and all(left[clue] == int(count) for clue, count in openings)
    assert 'did you mean "Blas"' in arbitro("replay", results.folder, "Blass", status=2).stderr
