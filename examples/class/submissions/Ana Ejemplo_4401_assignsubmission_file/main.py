"""Holds the dialogue with the referee."""

import os
import random
import sys

from strategy import CODES, choose, clue


def hear() -> str:
    return sys.stdin.readline().strip() or sys.exit(0)


def play(seed: str) -> None:
    random.seed(seed)
    secret, guess, possible = random.choice(CODES), "", CODES
    print(f"SECUENCIA GENERADA: {secret}\nCOMIENZO YO A JUGAR (S/N): ?", flush=True)
    while not (line := hear()).startswith("over"):
        if line.endswith("M"):
            possible = [code for code in possible if clue(code, guess) == line]
        elif line.isdigit():
            print(clue(secret, line))
        if line == "S" or line.isdigit():
            guess = choose(possible)
            print(guess, flush=True)


print("protocol 1 persistent", flush=True)
play(os.environ.get("ARBITRO_SEED", ""))
while True:
    play(hear().split()[1])
