"""Of a few codes that fit, it guesses the one that could draw the most different clues."""

import itertools
import operator
import random

CODES = ["".join(digits) for digits in itertools.permutations("123456789", 5)]


def clue(secret: str, guess: str) -> str:
    muertos = sum(map(operator.eq, secret, guess))
    return f"{sum(map(secret.__contains__, guess)) - muertos}H {muertos}M"


def choose(possible: list[str]) -> str:
    if len(possible) > 300:
        return random.choice(possible)
    return max(possible[::len(possible) // 25 + 1], key=lambda guess: len({clue(code, guess) for code in possible}))
