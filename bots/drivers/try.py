"""Tries your choose_guess: python3 try.py [FILE [GAMES]]. Your work is marked through this same file."""

import __future__
import ast
import functools
import inspect
import itertools
import os
import random
import sys
import time
import traceback
import types
from typing import Any, Callable, NoReturn, TextIO

Clue = tuple[int, int]
History = list[tuple[str, Clue]]

TASK = "5 123456789 0 30 300 15 500".split()
MARKING = "ARBITRO_SEED" in os.environ
LENGTH = int(os.environ.get("ARBITRO_LENGTH", TASK[0]))
DIGITS = os.environ.get("ARBITRO_DIGITS", TASK[1])
REPEATS = os.environ.get("ARBITRO_REPEATS", TASK[2]) == "1"
MOVE_SECONDS, EXAM_SECONDS, LIMIT, EXAM_GAMES = map(float, TASK[3:])
FILE = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else os.path.join(os.path.dirname(__file__), "bot.py"))


def score(secret: str, guess: str) -> Clue:
    placed = sum(map(str.__eq__, secret, guess))
    return sum(min(secret.count(digit), guess.count(digit)) for digit in set(guess)) - placed, placed


class Board:
    """Every code. A large number with one byte for each lets a clue be tried on all of them at once."""

    def __init__(self) -> None:
        digits = itertools.product(DIGITS, repeat=LENGTH) if REPEATS else itertools.permutations(DIGITS, LENGTH)
        self.codes = list(map("".join, digits))
        self.ones = int.from_bytes(b"\1" * len(self.codes), "little")
        text = "".join(self.codes).encode()
        self.at = {(place, digit): int.from_bytes(text[place::LENGTH].translate(self.only(ord(digit))), "little")
                   for place in range(LENGTH) for digit in DIGITS}
        self.more_than = {(times, digit): self.ones & (held + (7 - times) * self.ones) >> 3
                          for digit in DIGITS for held in [sum(self.at[place, digit] for place in range(LENGTH))]
                          for times in range(LENGTH if REPEATS else 1)}
        self.fitting, self.misfits = self.codes, 0

    @staticmethod
    def only(byte: int) -> bytes:
        return bytes(byte) + b"\1" + bytes(255 - byte)

    def after(self, history: History) -> list[str]:
        """The codes that fit. It is asked once a move."""
        if not history:
            self.fitting, self.misfits = self.codes, 0
            return self.fitting[:]
        guess, clue = history[-1]
        if len(self.fitting) < 60:
            self.fitting = [code for code in self.fitting if score(code, guess) == clue]
        else:
            placed = sum(self.at[pair] for pair in enumerate(guess))
            shared = sum(self.more_than[guess[:place].count(digit), digit] for place, digit in enumerate(guess))
            self.misfits |= (8 * placed + shared) ^ (8 * clue[1] + sum(clue)) * self.ones
            fits = self.misfits.to_bytes(len(self.codes), "little").translate(self.only(0))
            self.fitting = list(itertools.compress(self.codes, fits))
        return self.fitting[:]


def stop(word: str, text: str) -> NoReturn:
    print(word if MARKING else f"choose_guess {word}", " ".join(text.split())[:300], file=OUT, flush=True)
    sys.stdout.flush()
    os._exit(1)


def stop_for(error: BaseException) -> NoReturn:
    traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)[1:]]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [f" at {os.path.basename(file)}, line {line}" for file, line in places
           if file.startswith(os.path.dirname(FILE)) and file != os.path.abspath(__file__)]
    why = ("it must not read input, since the clues are in history" if isinstance(error, EOFError)
           else "it must return its guess, and not exit" if isinstance(error, SystemExit) else str(error))
    stop("raised", f"{type(error).__name__}{own[-1] if own else ''}: {why}")


def load() -> Callable[..., Any]:
    """Once the function is defined, a statement that fails is taken for the file's own trial of it, and skipped."""
    module = sys.modules["bot"] = types.ModuleType("bot")
    module.__file__ = FILE
    sys.path.insert(0, os.path.dirname(FILE))
    del sys.argv[1:]
    found: list[Any] = []
    flags = 0
    with open(FILE, "rb") as file:
        statements = ast.parse(file.read(), FILE).body
    for statement in statements:
        code = compile(ast.Module([statement], []), FILE, "exec", flags)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        try:
            exec(code, vars(module))
        except (Exception, SystemExit) as error:
            if not found and not isinstance(error, (EOFError, SystemExit)):
                raise
            print(f"Line {statement.lineno} was skipped: {error!r}", file=sys.stderr)
        found = [value for name, value in vars(module).items() if name.lower().replace("_", "") == "chooseguess"]
    if not found:
        stop("raised", f"NameError: {os.path.basename(FILE)} must define choose_guess(history)")
    return functools.partial(found[0])


def chooser() -> Callable[[History], str]:
    try:
        function = load()
    except Exception as error:
        stop_for(error)
    names = [name for name, one in inspect.signature(function).parameters.items()
             if one.default is one.empty or "cand" in name or "hist" in name][:2]
    lists_codes = ["cand" in name or (name, len(names)) == (names[0], 2) and "hist" not in name for name in names]
    if any(lists_codes) and (LENGTH > 6 or DIGITS[-1] > "J"):
        stop("raised", "ValueError: candidates needs a smaller board, so write choose_guess(history)")
    board = Board() if any(lists_codes) else None

    def choose(history: History) -> str:
        try:
            value = function(*(board.after(history) if board and codes else history[:] for codes in lists_codes))
        except (Exception, SystemExit) as error:
            stop_for(error)
        listed = isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) == 1
        text = "".join(map(str, value)) if listed else str(value).strip()
        is_letters = DIGITS.isalpha() and (listed or isinstance(value, str)) and text.isalpha()
        if not (text.isascii() and (text.isdigit() or is_letters)):
            stop("returned", repr(value))
        return text.upper() if listed or isinstance(value, str) or "0" not in DIGITS else text.zfill(LENGTH)
    return choose


def serve(lines: TextIO, choose: Callable[[History], str]) -> None:
    print("protocol 1 guesser", file=OUT, flush=True)
    history: History = []
    guess = ""
    for line in lines:
        if line.startswith("over"):
            continue
        if line.startswith("game"):
            random.seed(line.split()[1])
            history = []
        else:
            history.append((guess, (int(line.partition("H")[0]), int(line.split()[1][:-1]))))
        guess = choose(history)
        sys.stdout.flush()
        print(guess, file=OUT, flush=True)


def try_out(games: int, choose: Callable[[History], str]) -> None:
    solved, times = [], []
    for game in range(games):
        secret = "".join(random.choices(DIGITS, k=LENGTH) if REPEATS else random.sample(DIGITS, LENGTH))
        history: History = []
        guess = ""
        while guess != secret and len(history) < LIMIT:
            start = time.perf_counter()
            guess = choose(history)
            times.append(time.perf_counter() - start)
            if len(guess) != LENGTH or set(guess) - set(DIGITS) or not (REPEATS or len(set(guess)) == LENGTH):
                stop("returned", f"{guess}, which is not {LENGTH} {'' if REPEATS else 'different '}symbols of {DIGITS}")
            history.append((guess, score(secret, guess)))
        if guess == secret:
            solved.append(len(history))
        if game == 0:
            print(f"The first secret is {secret}.", *(f"  {code}  {h}H {m}M" for code, (h, m) in history), sep="\n")
    whole = sum(times) / games * EXAM_GAMES
    print(f"Solved {len(solved)} of {games} games", end="")
    print(f", in {sum(solved) / len(solved):.2f} guesses on average." if solved else ".")
    print(f"The slowest move took {max(times):.3f} s, and the exam would take {whole:.0f} s.")
    breaches = [text for text, broken in [(f"a game may take {LIMIT:g} guesses", len(solved) < games),
                                          (f"a move may take {MOVE_SECONDS:g} s", max(times) > MOVE_SECONDS),
                                          (f"the exam stops after {EXAM_SECONDS:g} s", whole > EXAM_SECONDS)] if broken]
    print(*(f"Over the limit: {text}." for text in breaches), sep="\n", end="\n" * bool(breaches))
    sys.exit(bool(breaches))


if __name__ == "__main__":
    # The function has no input, and what it prints never reaches the referee.
    IN, OUT = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w") if MARKING else sys.stdout
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if MARKING:
        os.dup2(2, 1)
        random.seed(os.environ["ARBITRO_SEED"])
        serve(IN, chooser())
    else:
        try_out(max(1, int(sys.argv[2])) if len(sys.argv) > 2 else 50, chooser())
