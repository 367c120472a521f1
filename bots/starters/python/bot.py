"""A Mastermind bot for arbitro. Change choose_guess; the rest holds the dialogue with the referee.

Standard output is for the referee alone. Debug with print(..., file=sys.stderr).
"""

import itertools
import os
import random
import sys

LENGTH = int(os.environ.get("ARBITRO_LENGTH", "5"))
DIGITS = os.environ.get("ARBITRO_DIGITS", "123456789")
REPEATS = os.environ.get("ARBITRO_REPEATS") == "1"

Clue = tuple[int, int]  # (H: right digit in the wrong place, M: right digit in the right place)


def choose_guess(candidates: list[str], history: list[tuple[str, Clue]]) -> str:
    """Your strategy. `candidates` are the codes that fit every (guess, clue) in `history`.

    Any valid code may be guessed. The first guess of a game must be random.
    """
    return random.choice(candidates)


def score(secret: str, guess: str) -> Clue:
    placed = sum(a == b for a, b in zip(secret, guess))
    shared = sum(min(secret.count(digit), guess.count(digit)) for digit in set(guess))
    return shared - placed, placed


def all_codes() -> list[str]:
    rows = itertools.product(DIGITS, repeat=LENGTH) if REPEATS else itertools.permutations(DIGITS, LENGTH)
    return ["".join(row) for row in rows]


def say(line: str) -> None:
    print(line, flush=True)


def hear() -> str:
    """The referee's next line. The end of input is the end of the game."""
    return sys.stdin.readline().strip() or sys.exit(0)


def main() -> None:
    random.seed(os.environ.get("ARBITRO_SEED"))
    candidates = all_codes()
    history: list[tuple[str, Clue]] = []
    secret = random.choice(candidates)
    say(f"SECUENCIA GENERADA: {secret}")
    say("COMIENZO YO A JUGAR (S/N): ?")
    my_turn = hear() == "S"
    while True:
        if my_turn:
            guess = choose_guess(candidates, history)
            say(guess)
            line = hear()  # Always in the shape "1H 2M".
            clue = int(line[0]), int(line[3])
            history.append((guess, clue))
            candidates = [code for code in candidates if score(code, guess) == clue]
        else:
            say("{}H {}M".format(*score(secret, hear())))
        my_turn = not my_turn


if __name__ == "__main__":
    main()
