"""arbitro solve."""

import collections
import itertools
import json
import signal

import pytest
from harness import arbitro, start, validate, wait_until

CLASSIC = ["--length", 4, "--digits", "1-6", "--repeats"]


def solve(strategy, *options):
    return validate(json.loads(arbitro("solve", "--strategy", strategy, "--json", *options).stdout), "evaluation")


def clue_for(secret, guess):
    muertos = sum(a == b for a, b in zip(secret, guess))
    common = (collections.Counter(secret) & collections.Counter(guess)).total()
    return f"{common - muertos}H {muertos}M"


def test_the_chart():
    lines = arbitro("solve", "--strategy", "knuth", *CLASSIC).stdout.splitlines()
    assert lines[7].split()[:3] == ["5", "694", "53.5%"] and lines[7].endswith("█" * 44)
    assert "Total 5,801 guesses over all 1,296 secrets; mean 4.4761" in lines


def test_the_saved_tree_plays_as_reported(tmp_path):
    report = solve("optimal", *CLASSIC, "--save", tmp_path / "tree.json")
    assert (report["total_guesses"], report["lower_bound"], report["proven_optimal"]) == (5625, 5625, True)
    saved = validate(json.loads((tmp_path / "tree.json").read_text()), "strategy")
    taken = {}
    for secret in map("".join, itertools.product("123456", repeat=4)):
        position, taken[secret] = saved["tree"], 1
        while position["guess"] != secret:
            position = position["next"][clue_for(secret, position["guess"])]
            taken[secret] += 1
    assert collections.Counter(map(str, taken.values())) == report["histogram"]
    assert [secret for secret in taken if taken[secret] == report["worst"]] == report["worst_secrets"]


@pytest.mark.parametrize("board", [["--length=4", "--digits=1-6", "--repeats"], ["--length=3", "--digits=0-9"]])
def test_deep_is_the_best_house_bot(board):
    totals = [json.loads(arbitro("solve", "--strategy", name, *board, "--json").stdout)["total_guesses"]
              for name in ("deep", "parts", "entropy", "knuth", "racer")]
    assert totals[0] == min(totals)


def test_the_optimum_of_bulls_and_cows():
    report = solve("optimal", "--length", 4, "--digits", "0-9")
    assert (report["total_guesses"], report["proven_optimal"]) == (26274, True)


def test_out_of_time_it_reports_both_bounds():
    report = solve("optimal", "--time", "300ms")
    assert 70000 < report["lower_bound"] < report["total_guesses"] < 81960
    assert not report["proven_optimal"]


def test_an_interrupted_search_leaves_a_whole_tree_or_none(tmp_path):
    process = start("solve", "--strategy", "optimal", "--save", tmp_path / "tree.json")
    wait_until(lambda: list(tmp_path.iterdir()))
    process.send_signal(signal.SIGINT)
    report, _ = process.communicate(timeout=120)
    assert process.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] == (["tree.json"] if "did not finish" in report else [])


@pytest.mark.parametrize("options, complaint", [
    ([], "needs --strategy"),
    (["--strategy", "clever"], "knuth"),
    (["--strategy", "knuth", "--time", "1s"], "optimal only"),
    (["--strategy", "optimal", "--time", "soon"], "--time"),
    (["--strategy", "optimal", "--save", "missing/tree.json"], "--save"),
    (["--strategy", "optimal", "--save", "."], "--save"),
    (["--strategy", "knuth", "--length", "6", "--digits", "1-3"], "fewer than two codes"),
])
def test_bad_options(tmp_path, options, complaint):
    assert complaint in arbitro("solve", *options, status=2, cwd=tmp_path).stderr
