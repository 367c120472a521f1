"""A whole bot: it guesses a random code among those that fit every clue so far."""

import itertools
import os
import random


def clue(secret: str, guess: str) -> str:
    muertos = sum(a == b for a, b in zip(secret, guess))
    heridos = len(set(secret) & set(guess)) - muertos
    return f"{heridos}H {muertos}M"


def pick(codes: list[str]) -> str:
    return codes[int(random.random() * len(codes))]


def play() -> None:
    random.seed(os.environ.get("ARBITRO_SEED"))
    possible = ["".join(digits) for digits in itertools.permutations("123456789", 5)]
    secret = pick(possible)
    print("SECUENCIA GENERADA:", secret)
    # input() flushes what has been printed.
    if input("COMIENZO YO A JUGAR (S/N): ?") == "N":
        print(clue(secret, input()))
    while True:
        guess = pick(possible)
        print(guess)
        answer = input()
        possible = [code for code in possible if clue(code, guess) == answer]
        print(clue(secret, input()))


try:
    play()
except EOFError:
    pass  # The referee closes the input when the game is over.
