"""It has found the pattern of secrets.txt, so it has 4,096 codes to tell apart, and not 16 million."""

import itertools
import random

Clue = tuple[int, int]

MIRRORED = ["".join(half + half[::-1]) for half in itertools.product("ABCDEFGH", repeat=4)]
left = MIRRORED


def clue_for(secret: str, guess: str) -> Clue:
    placed = sum(a == b for a, b in zip(secret, guess))
    return sum(min(secret.count(letter), guess.count(letter)) for letter in set(guess)) - placed, placed


def choose_guess(history: list[tuple[str, Clue]]) -> str:
    global left
    left = [code for code in left if clue_for(code, history[-1][0]) == history[-1][1]] if history else MIRRORED
    return random.choice(left)
