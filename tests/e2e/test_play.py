"""`arbitro play`, through a pseudo-terminal and through pipes."""

import hashlib
import itertools
import re
import signal
import termios

import pytest
from harness import HOUSE, ROOT, arbitro, python_bot, wait_until
from pseudo_terminal import ENGLISH, Terminal, score

ITS_SECRET = "59214"
MINE = "38172"
MISSES = ["67891", "13579", "24689", "98765", "45678", "23456", "34567", "56789"]


def witness(*habits):
    return [python_bot(ROOT / "tests" / "author" / "witness.py", *habits), "--sandbox", "off"]


def piped(lines, *words, **environment):
    typed = lines if isinstance(lines, str) else "".join(line + "\n" for line in lines)
    return arbitro("play", *words, input=typed, env={**ENGLISH, **environment}).stdout


def moves(output, who):
    return re.findall(rf"^{who} \d+: (\d+) (\dH \dM)$", output, re.M)


def revealed(output):
    """The computer's secret, which must be the one that it committed to before anything was asked."""
    secret, salt = re.search(r"secret was (\d+)\. Salt: ([0-9a-f]{32})", output).groups()
    assert hashlib.sha256(f"{salt}:{secret}".encode()).hexdigest() in output.partition("Your ")[0]
    return secret


def column(screen, side):
    rows = [line.split("│")[side + 2] for line in screen.splitlines() if line.startswith("│")]
    return [match.groups() for row in rows if (match := re.match(r" (\d+)  (\dH \dM)[^\d]*([\d,]*)", row))]


@pytest.mark.parametrize("manual", [False, True], ids=["automatic", "manual"])
@pytest.mark.parametrize("length,repeats,codes,secret", [
    (4, False, "5,040", "0836"), (5, False, "30,240", "08361"), (6, False, "151,200", "083614"),
    (4, True, "10,000", "0080"), (5, True, "100,000", "00808"), (6, True, "1,000,000", "008083")])
@pytest.mark.sanitized
def test_a_whole_game_on_the_board(length, repeats, codes, secret, manual):
    options = ["--length", length, "--digits", "0-9", "--repeats" if repeats else "--no-repeats", "--remaining",
               "--seed", "board", "--games", "1", *(["--manual", "--first", "computer"] if manual else [])]
    guesses = ("".join(digits) for digits in itertools.permutations("0123456789", length))
    with Terminal("play", *options) as terminal:
        if not manual:
            terminal.answer(r"not shown\): ", secret)
        while (asked := terminal.expect(r"Your guess \d+: |Your clue for (\d+): |Go on until"))[0] != "Go on until":
            assert terminal.screen.count(f" {codes} │") == 2
            terminal.press((score(secret, asked[1]) if asked[1] else next(guesses)) + "\r")
        terminal.answer(r"Your guess \d+: ", "")
        screen = terminal.finish()
    its_secret = revealed(terminal.text)
    mine, its = column(screen, 0), column(screen, 1)
    assert "The computer wins." in screen
    assert its[-1] == (secret, f"0H {length}M", "1")
    assert len(mine) == len(its)
    assert all(clue == score(its_secret, guess) for guess, clue, _ in mine)
    assert all(clue == score(secret, guess) for guess, clue, _ in its)
    assert len(re.findall(r" \d+%", screen)) == len(mine)
    assert max(map(len, screen.splitlines())) < 80


def test_remaining_codes_are_counted_exactly():
    output = piped(MISSES[:3], *witness(), "--secret", MINE, "--remaining")
    fitting = [["".join(digits) for digits in itertools.permutations("123456789", 5)]] * 2
    expected = [("15120", "15120")]
    for turns in zip(moves(output, "You"), moves(output, "Computer")):
        for side, (guess, clue) in enumerate(turns):
            fitting[side] = [code for code in fitting[side] if score(code, guess) == clue]
            expected.append(tuple(str(len(codes)) for codes in fitting))
    assert len(expected) == 7
    assert re.findall(r"Codes remaining: you (\d+), computer (\d+)", output) == expected


@pytest.mark.parametrize("first", ["me", "computer"])
@pytest.mark.parametrize("secret,guesses,ending", [
    (MINE, [ITS_SECRET], "You win!"), ("12345", [ITS_SECRET], "The game is a tie."),
    ("12345", ["67891", ITS_SECRET], "The computer wins.")])
def test_endings_and_the_last_chance(first, secret, guesses, ending):
    output = piped(guesses, *witness(), "--secret", secret, "--first", first)
    assert ending in output
    assert len(moves(output, "You")) == len(moves(output, "Computer")) == 1
    assert ("last chance" in output.lower()) == (guesses[0] == ITS_SECRET if first == "me" else secret == "12345")
    assert revealed(output) == ITS_SECRET


def test_a_pipe_is_asked_nothing_after_its_one_game():
    output = piped(["67891", "yes", ITS_SECRET], *witness(), "--secret", "12345")
    assert output.count("Your guess") == 1 and "Play again" not in output and "Score" not in output


def test_the_loser_may_finish_and_the_result_stands():
    output = piped(["67891", "undo", "13579", "undo", "undo", "24689", ITS_SECRET, "n"], *witness(),
                   "--secret", "12345", "--games", "2")
    assert re.findall(r"^You (\d): (\d+)", output, re.M) == [
        ("1", "67891"), ("2", "13579"), ("2", "24689"), ("3", ITS_SECRET)]
    assert len(moves(output, "Computer")) == 1 and output.count("nothing to undo") == 2
    assert output.index("secret was") > output.index("You 3:")
    assert "You found the secret with guess 3!" in output and "Score: you 0, computer 1, ties 0" in output


def test_playing_again_keeps_the_score_and_changes_the_starter():
    output = piped([MINE, ITS_SECRET, "what?", "y", "12345", ITS_SECRET, "", "12345", "67891", "", "sí", "quit"],
                   *witness(), "--games", "9")
    assert re.findall(r"Score: you (\d), computer (\d), ties (\d)\n(?=Play|$)", output) == [
        ("1", "0", "0"), ("1", "0", "1"), ("1", "1", "1"), ("1", "1", "1")]
    assert re.findall(r"^(You|Computer) 1:", output, re.M) == ["You", "Computer", "Computer", "You", "You", "Computer"]
    assert len(set(re.findall(r"Salt: (\w+)", output))) == 4


@pytest.mark.parametrize("words,lines", [(["--secret", "random"], []), ([], ["AZAR"])])
def test_a_random_secret_is_shown_and_used(tmp_path, words, lines):
    record = tmp_path / "record"
    output = piped([*lines, ITS_SECRET, "", *lines, "quit"], *witness(f"record={record}"), *words,
                   "--games", "2", "--seed", "hush")
    first, second = re.findall(r"Your secret is (\d+)", output)
    assert first != second
    assert [clue for _, clue in moves(output, "Computer")] == [score(first, "12345"), score(second, "12345")]
    assert "hush" not in record.read_text() and not re.search(rf"\b{first}\b", record.read_text())


def test_a_child_beats_the_first_level_and_then_tries_the_last():
    codes = ["".join(digits) for digits in itertools.permutations("123456", 3)]
    with Terminal("play", "--level", "1", "--length", "3", "--digits", "1-6", "--seed", "child") as terminal:
        terminal.answer(r"not shown\): ", "")
        while terminal.expect(r"Your guess \d+: |Play again.*: ")[0].startswith("Your"):
            assert "You against level 1 of 5" in terminal.screen and "Your secret is" in terminal.screen
            rows = column(terminal.screen, 0)
            fitting = (code for code in codes if all(score(code, guess) == clue for guess, clue, _ in rows))
            terminal.press(next(fitting) + "\r")
        assert "You win!" in terminal.screen
        terminal.press("5\r")
        terminal.answer(r"not shown\): ", "quit")
        assert "You against level 5 of 5" in terminal.finish()
    assert terminal.screen.count("Score: you 1, computer 0, ties 0") == 2


def test_a_solo_game():
    words = ["--solo", "--seed", "x", "--remaining"]
    secret = revealed(piped(["quit"], *words))
    output = piped(["12345", "undo", "", "67891", "", secret, "yes", "12345", "", "", "no"], *words, "--games", "3")
    assert moves(output, "You")[:3] == [(guess, score(secret, guess)) for guess in ("12345", "67891", secret)]
    assert not moves(output, "Computer") and output.count("Codes remaining: 15120") == 3
    assert "with guess 2!" in output and "Found: 1 of 2. Fewest guesses: 2. Mean: 2.0" in output
    assert len(set(re.findall(r"secret was (\d+)", output))) == 2


def test_a_bot_that_waives_or_faults_loses():
    output = piped([ITS_SECRET], *witness("leaver"), "--secret", "12345")
    assert "does not take its last chance" in output and "You win!" in output
    assert "forfeits the game (wrong_clue)" in piped(["12345"], *witness("liar"), "--secret", MINE)
    assert "forfeits the game (crash)" in piped([], "false", "--secret", MINE)


@pytest.mark.parametrize("words,lines", [(["--secret", MINE], []), ([f"--secret={MINE}"], []), ([], [MINE])])
def test_the_opponent_is_never_told_the_secret(tmp_path, words, lines):
    record = tmp_path / "record"
    output = piped(lines + MISSES[:2], *witness(f"record={record}"), *words, "--seed", "x")
    told = record.read_text()
    assert not re.search(rf"\b{MINE}\b", told)
    assert " play " in told and "ARBITRO_SEED" in told
    assert re.findall(r"^read (.*)", told, re.M) == ["N", MISSES[0], moves(output, "Computer")[0][1], MISSES[1]]


def test_the_opponents_seed_owes_nothing_to_the_secret():
    games = [piped(["quit"], HOUSE, "--seed", "x", "--secret", secret) for secret in (MINE, "12345")]
    assert revealed(games[0]) == revealed(games[1])
    assert len({re.search(r"Salt: (\w+)", game)[1] for game in games}) == 2


def test_the_secret_is_typed_unseen_and_kept_out_of_the_history():
    with Terminal("play", *witness()) as terminal:
        terminal.answer(r"not shown\): ", "38177")
        terminal.expect("it repeats a digit")
        terminal.answer(r"not shown\): ", MINE)
        terminal.answer("Your guess 1: ", "\x1b[A67891")
        terminal.answer("Your guess 2: ", "quit")
        assert column(terminal.finish(), 1)[0][:2] == ("12345", score(MINE, "12345"))
    assert not re.search(r"\b3817\d\b", terminal.text)


def test_the_echo_goes_off_again_after_a_shell_has_had_the_terminal():
    with Terminal("play", *witness()) as terminal:
        terminal.expect(r"not shown\): ")
        terminal.process.send_signal(signal.SIGSTOP)
        termios.tcsetattr(terminal.master, termios.TCSANOW, terminal.first_mode)
        terminal.process.send_signal(signal.SIGCONT)
        wait_until(lambda: not termios.tcgetattr(terminal.master)[3] & termios.ECHO)


def test_line_editing_and_colour():
    with Terminal("play", *witness(), "--secret", MINE) as terminal:
        terminal.answer("Your guess 1: ", "6791ñ\x7f\x1b[D\x1b[D8")
        terminal.answer("Your guess 2: ", "\x1b[A\x01\x1b[3~2")
        terminal.expect("Your guess 3: ")
        terminal.press("\x04")
        assert [row[0] for row in column(terminal.finish(), 0)] == ["67891", "27891"]
    assert "\x1b[33m○" in terminal.raw


@pytest.mark.parametrize("words,environment,board", [
    ([], {"NO_COLOR": "1"}, True), ([], {"TERM": "dumb"}, False), (["--plain"], {"NO_COLOR": "1"}, False)])
def test_plainer_terminals(words, environment, board):
    with Terminal("play", *witness(), "--secret", MINE, *words, **environment) as terminal:
        terminal.answer(r"Your guess 1:\s", ITS_SECRET)
        terminal.answer(r"Play again\?.*:\s", "no")
        assert "You win!" in terminal.finish()
    assert not re.search(r"\x1b\[[\d;]*m", terminal.raw)
    assert ("│" in terminal.text) == board


@pytest.mark.parametrize("words,question", [([], r"not shown\): "), (["--manual"], "Your guess 1: ")])
def test_ctrl_c_leaves_the_terminal_as_it_was(words, question):
    with Terminal("play", *witness(), *words) as terminal:
        terminal.expect(question)
        terminal.press("12\x03")
        terminal.finish(128 + signal.SIGINT)
    assert revealed(terminal.text) == ITS_SECRET


def test_slips_are_explained_and_cost_no_turn():
    output = piped(["1234", "123456", "12044", "12344", "hola\x1b[2J", "", "9" * 100_000, "6 7 8 9 1",
                    "two", "3H 3M", "1H 4M", "0", "2h1m"], *witness(), "--manual")
    for explanation in ["too short", "too long", "0 is not in play", "it repeats 4", "not all digits", "is not a clue",
                        "add up to 5", "gives 1H 4M for 12345", "gives 0H 0M for 12345"]:
        assert explanation in output
    assert "\x1b" not in output
    assert moves(output, "You") == [("67891", "2H 0M")]
    assert moves(output, "Computer") == [("12345", "2H 1M")]


@pytest.mark.parametrize("typed", ["", "\ufeff38172\r\n67891\r\n", "38172\n67891"])
def test_a_pipe_may_end_anywhere(typed):
    output = piped(typed, *witness())
    assert "left unfinished" in output
    assert len(moves(output, "You")) == (1 if typed else 0)


def test_hints_get_full_marks():
    with Terminal("play", *witness(), "--secret", "98765", "--games", "1") as terminal:
        while terminal.expect(r"Your guess \d+: |Check: ")[0] != "Check: ":
            terminal.press("hint\r")
            hint = terminal.expect(r"Hint: try (\d+)\.")[1]
            terminal.answer(r"Your guess \d+: ", hint)
        screen = terminal.finish()
    assert set(re.findall(r"\d+%", screen)) == {"100%"}
    assert f"Hints: {len(column(screen, 0))}." in screen


def test_the_review_marks_a_wasted_guess():
    output = piped(["12345", "12345"], *witness(), "--secret", MINE)
    assert re.search(r"^ *2 +([\d,]+) +12345 +\1\.0 +\d{5} .* 0% +could not hit", output, re.M)


def test_undo_takes_back_a_guess_and_the_computers_reply_stands():
    output = piped(["undo", "67891", "13579", "undo", "undo", "24689", "help", ITS_SECRET],
                   *witness(), "--secret", MINE)
    assert "nothing to undo" in output and "suggest a strong guess" in output
    assert re.findall(r"^You (\d): (\d+)", output, re.M) == [
        ("1", "67891"), ("2", "13579"), ("1", "24689"), ("2", ITS_SECRET)]
    assert moves(output, "Computer")[:2] == moves(output, "Computer")[2:]
    assert "Guesses taken back: 2." in output and "You win!" in output


@pytest.mark.sanitized
def test_undo_takes_back_a_clue():
    second = moves(piped(MISSES[:2], *witness(), "--secret", MINE), "Computer")[1][0]
    output = piped(["67891", "1H 0M", "13579", "undo", "undo", score(MINE, "12345"), "24689"], *witness(), "--manual")
    assert "Your guess 13579 is taken back" in output and "Your clue 1H 0M for 12345 is taken back" in output
    asked = re.findall(r"Your clue for (\d+)", output)
    assert asked[-1] == second != asked[1]


@pytest.mark.parametrize("fickle", [False, True])
def test_a_wrong_clue_is_found_and_corrected(tmp_path, fickle):
    record = tmp_path / "record"
    habits = [f"record={record}", *([f"fickle={tmp_path / 'seen'}"] if fickle else [])]
    misses = itertools.cycle(MISSES)
    with Terminal("play", *witness(*habits), "--manual", "--remaining", "--seed", "x") as terminal:
        def carry_on(until):
            while not (asked := terminal.expect(rf"Your guess \d+: |Your clue for (\d+): |({until})"))[2]:
                terminal.press((score(MINE, asked[1]) if asked[1] else next(misses)) + "\r")

        terminal.answer("Your guess 1: ", next(misses))
        terminal.answer("Your clue for 12345: ", "2H 0M")
        carry_on(r"not shown\): ")
        assert "No code fits" in terminal.screen
        counts = [row[2] for row in column(terminal.screen, 1)]
        assert counts.index("0") == len(counts) - 1
        my_guesses = column(terminal.screen, 0)

        terminal.press("45679\r")
        terminal.answer("Correct clue for ", "undo")
        terminal.answer(r"not shown\): ", MINE)
        terminal.expect(r"Correct clue for 12345 \(Enter for 3H 0M\): ")
        assert "Clue 1 is wrong: you gave 2H 0M for 12345, and it should be 3H 0M." in terminal.screen
        assert terminal.screen.count("←") == 1
        terminal.press("1H 1M\r")
        terminal.expect("With that secret the clue is 3H 0M")
        terminal.answer("Correct clue for ", "3h")
        carry_on("Go on until")
        terminal.answer(r"Your guess \d+: ", "quit")
        screen = terminal.finish()
    assert "The computer wins." in screen
    assert all(clue == score(MINE, guess) for guess, clue, _ in column(screen, 1))
    assert all(before == after for before, after in zip(my_guesses, column(screen, 0)))
    assert ("did not repeat its moves" in " ".join(terminal.text.split())) == fickle
    assert not re.search(rf"\b{MINE}\b", record.read_text())
    assert revealed(terminal.text) == ITS_SECRET


def test_a_contradiction_can_be_undone_without_the_secret():
    output = piped(["67891", "1H 0M", "67891", "1H 0M", "undo"], *witness(), "--manual")
    assert "No code fits all your clues" in output
    assert output.count("Your clue for " + re.findall(r"Your clue for (\d+)", output)[1]) == 2


@pytest.mark.parametrize("words,environment,spanish", [
    (["--lang", "es"], {}, True), ([], {"LC_ALL": "", "LC_MESSAGES": "", "LANG": "es_ES.UTF-8"}, True),
    ([], {"LANGUAGE": "es:en"}, True), (["--lang", "en"], {"LC_ALL": "es_AR"}, False),
    ([], {"LC_ALL": "C", "LANG": "es_ES"}, False)])
def test_languages(words, environment, spanish):
    output = piped(["pista", "1123", ITS_SECRET], *witness(), "--secret", MINE, *words, **environment)
    for text in ["Pista: ", "le faltan cifras", "¡Ganas tú!", "15.120"]:
        assert (text in output) == spanish


ENGLISH_WORDS = r"(?i)\b(the|is|not|and|of|to|for|or|with|your?|default|option|usage|cannot)\b"


@pytest.mark.parametrize("words,complaint", [
    ("--secret 12344", "repite el 4"), ("--secret azar --manual", "no pueden ir juntas"), ("--first yo", "ninguno de"),
    ("--levle 1", '¿querías decir "--level"?'), ("--xyzzy", "no existe la opción"), ("-x", "no existe la opción"),
    ("--xyzzy=", "no existe la opción"), ("--level 0", "un nivel"), ("--games x", "un número"),
    ("--length 9", "del 3 al 6"), ("--digits 9-1", "un rango"),
    ("--digits A-Z", "un tablero más pequeño"), ("--digits 1-3", "menos de dos códigos"),
    ("--repeats --no-repeats", "juntas"), ("--move-time 4", "un tiempo"), ("--start-time 4", "un tiempo"),
    ("--memory 1", "un tamaño"), ("--sandbox x", "ninguno de"), ("--seed=", "necesita un valor"),
    ("--secret --solo", "necesita un valor"), ("--solo=1", "no lleva valor"), ("--solo --solo", "dos veces"),
    ("a b", 'sobra "b"'), ("house:dep", "bot de la casa"), ("./nada", "no existe el programa"), ("/", "bot.toml")])
def test_a_wrong_command_line_in_spanish(words, complaint):
    said = arbitro("play", *words.split(), "--lang", "es", status=2).stderr
    assert complaint in said and not re.search(ENGLISH_WORDS, said)


def test_help_and_faults_in_spanish():
    helped = arbitro("play", "--help", "--lang=es").stdout
    assert helped == arbitro("play", "--help", env={**ENGLISH, "LC_ALL": "es_ES.UTF-8"}).stdout
    assert re.findall(r"^  --\S+", helped, re.M) == re.findall(r"^  --\S+", piped([], "--help"), re.M)
    lied = piped(["ayuda", "12345"], *witness("liar"), "--secret", "azar", "--games", "2", "--lang", "es")
    assert "respuesta falsa" in lied and "Marcador: tú 1" in lied
    assert not re.search(ENGLISH_WORDS, helped + lied)


@pytest.mark.parametrize("words,complaint", [
    (["--secret", "12344"], "it repeats 4"), (["--secret", "01234"], "0 is not in play"),
    (["--secret", MINE, "--manual"], "--manual"), (["--first", "you"], "me|computer"), (["--lang", "fr"], "en|es"),
    (["house:nobody"], "nobody"), (["--level", "6"], "1 to 5"), (["--level", "1", HOUSE], "a BOT and --level"),
    (["--solo", "--manual"], "--solo"), (["--seed"], "--seed needs a value"), (["--solo=1"], "takes no value")])
def test_a_wrong_command_line(words, complaint):
    assert complaint in arbitro("play", *words, status=2).stderr


def test_an_opponent_that_does_not_build(tmp_path):
    (tmp_path / "bot.toml").write_text('command = "./bot"\nbuild = ["sh", "-c", "echo lost $((6 * 7)); exit 1"]\n')
    complaint = arbitro("play", tmp_path, status=2).stderr
    assert "cannot play" in complaint and "lost 42" in complaint
