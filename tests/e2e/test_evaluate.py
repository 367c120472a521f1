"""arbitro evaluate."""

import json
import signal

import pytest
from authors import pupil
from harness import BUILD, actor, arbitro, python_bot, start, validate, wait_until
from pseudo_terminal import Terminal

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
    assert (report["score"], report["score_interval"]) == (pytest.approx(report["mean_guesses"], abs=1e-4), None)
    assert report["depends_on_seed"] == (name == "consistent")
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


def test_a_samples_score_is_the_true_mean_without_most_of_the_noise():
    truth = json.loads(arbitro("solve", "--strategy=knuth", "--json", *SMALL).stdout)["mean_guesses"]
    reports = [evaluate("house:knuth", *SMALL, "--sample=30", "--no-odds", seed=seed) for seed in "abcdefgh"]
    score, plain = (sum((report[key] - truth)**2 for report in reports) for key in ("score", "mean_guesses"))
    assert score < plain / 3
    assert sum(low < truth < high for low, high in (report["score_interval"] for report in reports)) >= 6


# It tries every code in turn. With an odd seed it first wastes three guesses.
MOODY = """
import itertools, os, sys, time
codes = ["".join(digits) for digits in itertools.product("12", repeat=3)]
seed = int(os.environ["ARBITRO_SEED"])
with open(sys.argv[1], "a") as seeds:
    print(seed, file=seeds)
if len(open(sys.argv[1]).readlines()) > int(sys.argv[2]):
    time.sleep(600)
print("SECUENCIA GENERADA: 111\\nCOMIENZO YO A JUGAR (S/N): ?", flush=True)
if input() == "N":
    print(f"0H {input().count('1')}M", flush=True)
for code in codes[:1] * (seed % 2 * 3) + codes:
    print(code, flush=True)
    if input() == "0H 3M":
        break
    print(f"0H {input().count('1')}M", flush=True)
"""


def moody(folder, games=1000):
    (folder / "moody.py").write_text(MOODY)
    (folder / "seeds").write_text("")
    return [python_bot(folder / "moody.py", folder / "seeds", games), "--length=3", "--digits=1-2", "--repeats",
            "--no-odds", "--sandbox=off", "--jobs=1"]


def test_a_sample_gives_each_game_its_own_seed_and_a_whole_run_says_that_its_one_seed_matters(tmp_path):
    assert evaluate(*moody(tmp_path), "--sample=8")["depends_on_seed"] is None
    assert len(set((tmp_path / "seeds").read_text().split())) == 8
    assert "depends on the seed" in arbitro("evaluate", *moody(tmp_path), "--seed=test").stdout
    assert len(set((tmp_path / "seeds").read_text().split()[:8])) == 1
    assert "depends on the seed" not in arbitro("evaluate", "house:deep", *SMALL, "--no-odds").stdout


@pytest.mark.parametrize("games", [0, 5])
def test_ctrl_c_prints_the_result_so_far_of_secrets_from_all_over(tmp_path, games):
    referee = start("evaluate", *moody(tmp_path, games), "--json", "--seed=test")
    wait_until(lambda: len((tmp_path / "seeds").read_text().split()) > games)
    referee.send_signal(signal.SIGINT)
    report = validate(json.loads(referee.communicate()[0]), "evaluation")
    assert (referee.returncode, report["interrupted"], report["secrets"], report["fault"]) == (130, True, games, None)
    assert (report["score_interval"] is None) == (games == 0)
    assert games == 0 or report["worst_secrets"] > ["211"]  # In order, that would be the fifth and last.


def test_a_terminal_shows_the_time_left_and_after_ctrl_c_the_score():
    with Terminal("evaluate", actor("secret:do=time.sleep(0.1)"), "--jobs=1", "--sandbox=off") as terminal:
        left = terminal.expect(r"of 15120 secrets, ([\d.]+) (min|h) left")
        terminal.press("\x03")
        assert float(left[1]) * (60 if left[2] == "h" else 1) >= 15120 * 0.1 / 60 - 1
        assert "the result so far" in terminal.finish(130) and "Score" in terminal.text


@pytest.mark.sanitized
def test_the_report():
    text = arbitro("evaluate", "house:parts", *SMALL, "--sample", 50).stdout
    for part in ["█", "over 50 of the 216 secrets", "±", "Worst", "Score", "Slowest ms", "house:racer"]:
        assert part in text
    assert "\x1b" not in text


def test_a_bot_that_never_finds_the_secret():
    report = evaluate(actor("guesses=12345"), "--sample", 2, "--no-odds")
    assert (report["unsolved"], report["histogram"], report["fault"]) == (2, {"16": 2}, None)
    assert report["score"] == pytest.approx(15, abs=1)


@pytest.mark.sanitized
def test_a_fault_ends_it_at_the_first_secret_that_draws_one():
    bot = actor("guesses=12345,12346,12347,11111", "echo")
    report = evaluate(bot, "--jobs", 3, status=1)
    assert report["histogram"] == {"1": 1, "2": 1, "3": 1}
    assert (report["fault"]["kind"], report["fault"]["secret"]) == ("illegal_guess", "12348")
    assert report["score"] is None
    text = arbitro("evaluate", bot, status=1).stdout
    assert "illegal_guess, in the game for 12348" in text and "heard S" in text


@pytest.mark.parametrize("options", [["--sample", 300], ["--length", 5, "--digits", "1-5"]])
def test_a_slip_in_a_rare_clue_is_found_as_an_exam_finds_it(options):
    bot = f"{pupil()} rare_clue,persistent"
    fault = evaluate(bot, "--no-odds", *options, status=1)["fault"]
    assert fault["kind"] == "wrong_clue" and "the true clue is 5H 0M" in fault["detail"] and fault["dialogue"]


def test_in_a_sample_a_fault_costs_one_game_as_in_an_exam():
    report = evaluate(f"{pupil()} rare_clue,persistent", "--no-odds", "--sample=300", seed="1", status=1)
    assert 150 < report["secrets"] < 300 and report["score"] > 6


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
