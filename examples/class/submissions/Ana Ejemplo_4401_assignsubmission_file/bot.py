"""Of a few codes that fit, it guesses the one that could draw the most different clues."""

import random

from clues import CODES, clue

possible = CODES


def choose_guess(history: list[tuple[str, tuple[int, int]]]) -> str:
    global possible
    possible = [code for code in possible if clue(code, history[-1][0]) == history[-1][1]] if history else CODES
    if len(possible) > 300:
        return random.choice(possible)
    return max(possible[::len(possible) // 25 + 1], key=lambda guess: len({clue(code, guess) for code in possible}))
