"""`arbitro check`: each slip of a first attempt is caught and named, and a sound bot is never blamed."""

import csv
import io
import re

import pytest
from authors import check, failures, pupil, pupil_folder, write_files
from harness import HOUSE, arbitro

# Only for bots that are meant to run out of time.
BRIEF = ("--move-time", "400ms", "--start-time", "400ms")


def check_pupil(slip, *options):
    return check(f"{pupil()} {slip}", *options)


@pytest.mark.parametrize("habit", ["none", "persistent", "stubborn"])
@pytest.mark.sanitized
def test_a_sound_bot_passes(habit):
    rows = check_pupil(habit)
    assert list(rows) == ["build", "start", "starter", "second", "clues", "win", "loss", "last_chance", "tie",
                          "first_guess_hit", "cut_short", "secrets", "openings", "seed"]
    assert all(row["ok"] for row in rows.values())
    # Five different digits of nine can earn 19 clues: all but 1H 4M and 0H 0M.
    assert rows["clues"]["detail"].endswith("of 19 kinds")
    assert rows["seed"]["detail"].startswith("the same seed gives the same")


@pytest.mark.parametrize("variant", [(), ("--length", "3", "--digits", "1-3"),
                                     ("--length", "4", "--digits", "0-5", "--repeats")])
def test_a_house_bot_passes(variant):
    assert failures(check(HOUSE, *variant)) == {}


@pytest.mark.parametrize("slip, options, name, words", [
    ("no_flush", BRIEF, "start", ["waiting for input while it owes", "does not flush", "terminal = true"]),
    ("late_flush", BRIEF, "starter", ["no guess within 400ms", "it plays on a terminal"]),
    ("new_reader", BRIEF, "starter", ["waiting for input while it owes", "had lost that line", "keep one reader"]),
    ("reads_first", BRIEF, "starter", ["waiting for input while it owes", "nothing more comes"]),
    ("endless", BRIEF, "starter", ["still computing"]),
    ("banner", (), "start", ['"Welcome to my bot!"', "standard error"]),
    ("input_prompt", (), "starter", ['"Your move: ', "a prompt"]),
    ("seed_throws", (), "seed", ["SIGABRT", "32-bit"]),
    ("swapped", (), "clues", ["H and M are swapped"]),
    ("rare_clue", (), "clues", ["the true clue is 5H 0M"]),
    ("counts_twice", ("--repeats",), "clues", ["the true clue is"]),
    ("surprised", (), "first_guess_hit", ["exited with status 7"]),
    ("one_opening", (), "openings", ["12345", "must be random"]),
    ("persistent,keeps_secret", (), "secrets", ["draw afresh for each game"]),
    ("persistent,void_aborts", (), "cut_short", ["did not start the next game", "SIGABRT"]),
])
def test_a_slip_fails_one_check_and_is_named(slip, options, name, words):
    found = failures(check_pupil(slip, *options))
    assert list(found) == [name]
    assert all(word in found[name] for word in words), found[name]
    assert ("flush its output" in found[name]) == ("flush" in slip)


@pytest.mark.parametrize("slip, cause", [("clock", "seeded from the clock"), ("seed_saturates", "32-bit"),
                                         ("unseeded", "draw it from all the codes")])
def test_a_repeated_secret_is_traced_to_its_cause(slip, cause):
    found = failures(check_pupil(slip))
    assert cause in found["secrets"] and cause in found["openings"]


def test_what_is_allowed_but_unwise_gets_a_remark():
    rows = check_pupil("gives_up,seed_wraps")
    assert failures(rows) == {}
    assert "gives up the tie" in rows["last_chance"]["detail"]
    assert "low 32 bits" in rows["seed"]["detail"]


@pytest.mark.sanitized
def test_a_failure_shows_its_dialogue_and_log():
    text = arbitro("check", f"{pupil()} sore_loser", status=1).stdout
    assert "ok   wins\n" in text and "FAIL has a last chance (fault: crash)\n" in text
    assert "> N\n" in text and "< 0H 5M\n" in text and "that was not supposed to happen" in text
    assert "\x1b" not in text


def test_a_bot_that_never_opens_is_shown_the_lines_for_its_variant():
    text = arbitro("check", "true", "--length", "3", "--digits", "1-3", status=1).stdout
    assert re.search(r"\n +SECUENCIA GENERADA: [123]{3}\n +COMIENZO YO A JUGAR \(S/N\): \?\n", text)
    assert "must first print" in text
    assert "must first print" not in arbitro("check", f"{pupil()} swapped", status=1).stdout


def test_a_syntax_errors_own_message_is_in_its_row(tmp_path):
    write_files(tmp_path, {"a.py": "error = f(:\n", "b.c": "int main(void) { return 0 }", "c.js": "let error = ;",
                           "d.py": "import sys; print('fine so far', file=sys.stderr); sys.exit(1)"})
    details = failures(check(tmp_path))
    assert "its log says: SyntaxError: " in details["a"] and "its log says: SyntaxError: " in details["c"]
    assert re.match(r"its build exited with status 1: bot.c:1:\d+: error: expected", details["b"])
    assert "its log says" not in details["d"]
    assert "error: expected" in arbitro("match", tmp_path / "b.c", HOUSE, status=1).stdout
    assert re.search(r"Fault of a .*; its log says: SyntaxError: ",
                     arbitro("match", tmp_path / "a.py", HOUSE, status=1).stdout)


def test_the_default_limit_is_five_seconds_and_is_waited_for_once():
    rows = check_pupil("no_flush")
    assert rows["start"]["detail"].startswith("no secret within 5s")
    assert [name for name, row in rows.items() if not row["skipped"]] == ["build", "start"]


@pytest.mark.parametrize("sandbox", ["auto", "off"])
def test_a_bot_that_never_flushes_plays_on_a_terminal(tmp_path, sandbox):
    pupil_folder(tmp_path, 'command = "./bot no_flush"\nterminal = true\n')
    assert failures(check(tmp_path, "--sandbox", sandbox)) == {}


def test_csv_has_a_row_for_each_check():
    rows = list(csv.DictReader(io.StringIO(arbitro("check", f"{pupil()} banner", "--csv", status=1).stdout)))
    assert [(row["check"], row["ok"], row["fault"]) for row in rows[:2]] == [
        ("build", "true", ""), ("start", "false", "protocol")]
    assert "Welcome to my bot!" in rows[1]["detail"]


@pytest.mark.parametrize("words, complaint", [
    (["console"], "a person"), (["nowhere"], "no program"), (["."], "holds no entry"),
    ([HOUSE, "--json", "--csv"], "--csv"), ([HOUSE, "--build-time", "soon"], "--build-time")])
def test_a_wrong_command_line_is_refused(tmp_path, words, complaint):
    assert complaint in arbitro("check", *words, status=2, cwd=tmp_path).stderr
