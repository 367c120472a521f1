"""A quick persistent bot that guesses the first code that fits, with the habits that its arguments name."""

import itertools
import os
import random
import sys
import time

HABITS = sys.argv[1:]
LENGTH = int(os.environ["ARBITRO_LENGTH"])
CODES = ["".join(row) for row in itertools.permutations(os.environ["ARBITRO_DIGITS"], LENGTH)]


def score(secret, guess):
    placed = sum(a == b for a, b in zip(secret, guess))
    return f"{len(set(secret) & set(guess)) - placed}H {placed}M"


def play(seed):
    draw = random.Random(seed)
    secret = draw.choice(CODES[-len(CODES) // 8:] if "high" in HABITS else CODES)
    print(f"SECUENCIA GENERADA: {secret}\nCOMIENZO YO A JUGAR (S/N): ?", flush=True)
    if "chatty" in HABITS:
        print(f"seed {seed}", file=sys.stderr, flush=True)
    fitting, guess, heard = CODES, None, None
    for line in sys.stdin:
        line = line.strip()
        if line.startswith("over"):
            return
        if line.endswith("M"):
            fitting = [code for code in fitting if score(code, guess) == line]
        if line.isdigit():
            print(score(secret, line))
            heard = heard or line
        if line == "S" or line.isdigit():
            time.sleep(0.1 if "slow" in HABITS else 60 if "stuck" in HABITS else 0)
            if "tell" in HABITS:
                guess = secret
            elif "listen" in HABITS and heard in fitting:
                guess = heard
            elif "wild" in HABITS:
                guess = draw.choice(CODES)
            else:
                guess = draw.choice(fitting) if "varied" in HABITS else fitting[0]
            print(guess, flush=True)


print("protocol 1 persistent", flush=True)
for request in sys.stdin:
    if request.startswith("game"):
        play(int(request.split()[1]))
