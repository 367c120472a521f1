"""arbitro evaluate."""

import json

import pytest
from harness import BUILD, actor, arbitro, validate

SMALL = ["--length", 3, "--digits", "1-6", "--repeats"]
Z80 = BUILD / "tapes" / "z80.tap"


def evaluate(bot, *options, seed="test", status=0):
    done = arbitro("evaluate", bot, "--json", "--seed", seed, *options, status=status)
    return validate(json.loads(done.stdout), "evaluation")


@pytest.mark.parametrize("name", ["consistent", "knuth", "racer"])
def test_a_house_bot_plays_over_the_wire_as_solve_says(name):
    report = evaluate(f"house:{name}", *SMALL)
    solved = json.loads(arbitro("solve", "--strategy", name, "--json", "--seed", "test", *SMALL).stdout)
    assert report["secrets"] == 216
    assert report["histogram"] == solved["histogram"]
    assert sum(move["played"] for move in report["moves"]) == report["total_guesses"]
    assert report["odds"][name]["win_share"] == pytest.approx(0.5)


def test_the_odds_follow_from_the_histograms():
    mine = evaluate("house:consistent", *SMALL)
    theirs = evaluate("house:deep", *SMALL, "--no-odds")
    wins = sum(m * t for i, m in mine["histogram"].items() for j, t in theirs["histogram"].items() if int(i) < int(j))
    odds = mine["odds"]["deep"]
    assert odds["win"] == pytest.approx(wins / 216**2)
    assert odds["win"] + odds["tie"] + odds["loss"] == pytest.approx(1)
    assert odds["win_share"] < 0.5 and theirs["odds"] == {}


def test_a_sample_depends_on_the_seed_and_not_on_the_jobs():
    def sample(seed, jobs):
        report = evaluate("house:deep", "--sample", 40, "--no-odds", "--jobs", jobs, seed=seed)
        return report["secrets"], report["histogram"], report["worst_secrets"]

    assert sample("a", 1) == sample("a", 3) != sample("b", 1)
    assert sample("a", 1)[0] == 40
    assert evaluate("house:deep", *SMALL, "--sample", 1000)["secrets"] == 216


def test_the_report():
    text = arbitro("evaluate", "house:parts", *SMALL, "--sample", 50).stdout
    for part in ["█", "over 50 of the 216 secrets", "±", "Worst", "Slowest ms", "house:racer"]:
        assert part in text
    assert "\x1b" not in text


def test_a_bot_that_never_finds_the_secret():
    report = evaluate(actor("guesses=12345"), "--sample", 2, "--no-odds")
    assert (report["unsolved"], report["histogram"], report["fault"]) == (2, {"101": 2}, None)


def test_a_fault_ends_it_at_the_first_secret_that_draws_one():
    bot = actor("guesses=12345,12346,12347,11111", "echo")
    report = evaluate(bot, "--jobs", 3, status=1)
    assert report["histogram"] == {"1": 1, "2": 1, "3": 1}
    assert (report["fault"]["kind"], report["fault"]["secret"]) == ("illegal_guess", "12348")
    text = arbitro("evaluate", bot, status=1).stdout
    assert "illegal_guess, in the game for 12348" in text and "heard S" in text


def test_a_bot_that_cannot_start_or_build(tmp_path):
    report = evaluate(actor("secret:do=sys.exit(3)"), status=1)
    assert (report["secrets"], report["fault"]["kind"]) == (0, "crash")
    (tmp_path / "bot.toml").write_text('command = "./bot"\nbuild = "false"\n')
    assert evaluate(tmp_path, status=1)["fault"]["kind"] == "build"


@pytest.mark.parametrize("words, complaint", [
    (["house:clever"], "clever"),
    (["house:deep", "--sample", 0], "--sample"),
])
def test_bad_options(words, complaint):
    assert complaint in arbitro("evaluate", *words, status=2).stderr


@pytest.mark.skipif(not Z80.exists(), reason="built without the packages in scripts/packages/spectrum.txt")
def test_a_tape_is_timed_by_the_spectrums_clock():
    report = evaluate(Z80, "--sample", 2, "--no-odds")
    assert (report["secrets"], report["unsolved"], report["fault"]) == (2, 0, None)
    assert max(move["slowest_ms"] for move in report["moves"]) > 50
