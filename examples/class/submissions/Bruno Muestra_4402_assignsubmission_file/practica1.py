"""It guesses at random until it finds a code that fits its last three clues. It forgets the others."""

import random


def choose_guess(history: list[tuple[str, tuple[int, int]]]) -> str:
    while True:
        guess = "".join(random.sample("123456789", 5))
        if all(len(set(old) & set(guess)) == h + m and sum(a == b for a, b in zip(old, guess)) == m
               for old, (h, m) in history[-3:]):
            return guess
