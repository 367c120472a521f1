"""The console entrant, with a test as both the operator and the machine on the table."""

import itertools
import re
import signal

import pytest
from harness import HOUSE, Results, arbitro, bot_options
from pseudo_terminal import ENGLISH, Terminal, score

SECRET = "38172"
QUESTION = r"\[(\w+)\] (The secret that it shows \(unseen\)|The secret once more|Its clue for (\d+)|Its guess): "


def tournament(tmp_path, *options, bots=None):
    bots = bots or {"Table": "console", "House": HOUSE}
    return ["run", *bot_options(bots), "--out", tmp_path / "out", "--seed", "test", "--format", "league",
            "--games-per-pairing", "2", "--no-relabel", *options]


def operate(terminal, secret=SECRET, guesses=None, until="(?!)"):
    """Relays truthfully, until the tournament ends or something matches `until`."""
    guesses = guesses or itertools.repeat("12345")
    while not (asked := terminal.expect(rf"(?P<end>{until})|(?P<table>won +lost|Won +Lost)|{QUESTION}"))["end"]:
        if asked["table"]:
            return None
        question, code = asked.group(4, 5)
        terminal.press((score(secret, code) if code else next(guesses) if question == "Its guess" else secret) + "\r")
    return asked


@pytest.mark.parametrize("length,repeats", itertools.product([4, 5, 6], [False, True]))
@pytest.mark.sanitized
def test_a_match_is_relayed_and_recorded(tmp_path, length, repeats):
    secret, guess = ("008083" if repeats else "083614")[:length], "012345"[:length]
    options = ["--length", length, "--digits", "0-9", "--repeats" if repeats else "--no-repeats"]
    with Terminal(*tournament(tmp_path, *options)) as terminal:
        operate(terminal, secret, itertools.repeat(guess))
        terminal.finish()
    games = Results(tmp_path / "out").games
    assert len(games) == 2
    for game, shown in zip(games, terminal.text.split("new game")[1:]):
        me = game["players"].index("Table")
        assert game["faults"] == [] and game["secrets"][me] == secret
        typed = ["SN"[me]]
        for turn in range(len(game["guesses"][0])):
            pair = [game["clues"][me][turn], game["guesses"][1 - me][turn]]
            typed += reversed(pair) if me else pair
        assert re.findall(r"\] Type (.*?) \(", shown) == typed
        assert secret not in shown.partition(f"Type {secret}")[0]


def test_slips_disqualify_nobody(tmp_path):
    with Terminal(*tournament(tmp_path)) as terminal:
        terminal.answer(r"\(unseen\): ", "38177")
        terminal.answer(r"illegal_secret.*\n.*\(yes/no\) ", "no")
        terminal.answer(r"\(unseen\): ", "38173")
        terminal.answer(r"\(yes/no\) ", "no")
        terminal.answer(r"\(unseen\): ", "38179")
        terminal.answer("once more: ", SECRET)
        terminal.expect("The two differ")
        code = operate(terminal, until=r"\[Table\] Its clue for \d+: ")[0].split()[-1].strip(":")
        for slip, kind in [("5H 5M", "wrong_clue"), ("12345", "protocol"), ("crash", "crash")]:
            terminal.press(slip + "\r")
            terminal.answer(rf"fault \({kind}\).*\n.*\(yes/no\) ", "")
            terminal.answer(r"\(yes/no\) ", "no")
            terminal.expect(r"Its clue for \d+: ")
        terminal.press(score(SECRET, code) + "\r")
        terminal.answer("Its guess: ", "1234")
        terminal.answer(r"illegal_guess.*\n.*\(yes/no\) ", "no")
        terminal.answer("Its guess: ", "help")
        terminal.expect("Enter what the machine shows")
        operate(terminal)
        terminal.finish()
    games = Results(tmp_path / "out").games
    assert [game["faults"] for game in games] == [[], []]
    assert all(SECRET in game["secrets"] for game in games)
    assert not re.search(r"\b3817[739]\b", terminal.text.partition("Type")[0])


@pytest.mark.parametrize("question,entry,kind", [
    (r"\(unseen\): ", "38177", "illegal_secret"), (r"\(unseen\): ", "crash", "crash"),
    ("Its guess: ", "11111", "illegal_guess"), ("Its guess: ", "timeout", "timeout"),
    ("Its guess: ", "HOLA", "protocol"), (r"Its clue for \d+: ", "1H 4M", "wrong_clue")])
def test_a_confirmed_fault_disqualifies(tmp_path, question, entry, kind):
    with Terminal(*tournament(tmp_path)) as terminal:
        operate(terminal, until=rf"\[Table\] [^\n\[]*{question}")
        terminal.press(entry + "\r")
        terminal.answer(r"\(yes/no\) ", "yes")
        terminal.finish()
    assert Results(tmp_path / "out").rows["Table"]["fault"]["kind"] == kind


@pytest.mark.parametrize("keys,status", [("\x03", 128 + signal.SIGINT), ("\x04", 3), ("quit\r", 3)])
def test_an_interrupted_game_starts_again_with_new_secrets(tmp_path, keys, status):
    options = ["--length", "6", "--digits", "0-9", "--repeats"]
    guesses = itertools.repeat("012345")
    openings = []
    words = tournament(tmp_path, *options)
    for attempt in range(2):
        with Terminal(*words) as terminal:
            if attempt == 0:
                operate(terminal, "008083", guesses, until="Game over")
            operate(terminal, "008083", guesses, until=r"\[Table\] Its clue for \d+: ")
            openings.append(re.findall(r"Its clue for (\d+)", terminal.text)[-1])
            terminal.press(keys)
            terminal.finish(status)
        words = ["resume", tmp_path / "out"]
    with Terminal(*words) as terminal:
        operate(terminal, "123123", guesses)
        terminal.finish()
    openings.append(re.findall(r"Its clue for (\d+)", terminal.text)[0])
    games = Results(tmp_path / "out").games
    assert [game["secrets"][game["players"].index("Table")] for game in games] == ["008083", "123123"]
    assert all(game["faults"] == [] for game in games)
    assert len(set(openings)) > 1, "the opponent had the same seed in every attempt"


def test_consoles_play_one_match_at_a_time(tmp_path):
    bots = {name: "console" for name in ["Ana", "Bea", "Ciro", "Dani"]}
    with Terminal(*tournament(tmp_path, "--jobs", "4", bots=bots)) as terminal:
        operate(terminal, guesses=itertools.repeat(SECRET))
        terminal.finish()
    assert [game["result"] for game in Results(tmp_path / "out").games] == ["tie"] * 12
    assert re.findall("new game|Game over", terminal.text) == (["new game"] * 2 + ["Game over"] * 2) * 12


def test_a_pipe_in_spanish_with_a_waived_last_chance(tmp_path):
    game = [SECRET, SECRET, SECRET, "5M", "nada", "sí"]
    done = arbitro(*tournament(tmp_path, "--quiet", bots={"Ana": "console", "Bea": "console"}),
                   input="\n".join(game * 2), env={**ENGLISH, "LC_ALL": "es_ES.UTF-8"})
    games = Results(tmp_path / "out").games
    assert [(game["winner"], game["faults"]) for game in games] == [(game["players"][0], []) for game in games]
    assert "Teclea S" in done.stderr and "Teclea" not in done.stdout


def test_an_exams_game_that_is_begun_again_has_a_new_secret(tmp_path):
    def first_game(out):
        arbitro("run", "--bot=Ana=console", "--format=exam", "--exam-games=1", "--exam-limit=1", "--seed=test",
                "--out", out, input="\n".join([SECRET, SECRET, "12345"]), env=ENGLISH)
        arbitro("verify", out)
        return Results(out).games[0]

    assert len({first_game(tmp_path / name)["secrets"][1] for name in "abc"}) > 1


def test_with_no_operator_nobody_is_blamed(tmp_path):
    done = arbitro(*tournament(tmp_path), status=3)
    assert "the input ended" in done.stderr
    assert all(row["fault"] is None for row in Results(tmp_path / "out").rows.values())
