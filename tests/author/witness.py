"""A bot with the secret 59214 that guesses the lowest code that fits, and has habits.

record=FILE  writes down all that it is given: arguments, environment, input, and its ancestors' command lines
fickle=FILE  opens with another guess if that file exists, and makes it
liar         gives a false clue
leaver       exits instead of taking its last chance
"""

import itertools
import os
import sys
from pathlib import Path

SECRET = "59214"
habits = dict(word.partition("=")[::2] for word in sys.argv[1:])


def record(text):
    if "record" in habits:
        with open(habits["record"], "a") as file:
            print(text, file=file)


def read():
    line = sys.stdin.readline().strip() or sys.exit()
    record("read " + line)
    return line


def score(secret, guess):
    muertos = sum(a == b for a, b in zip(secret, guess))
    return f"{len(set(secret) & set(guess)) - muertos}H {muertos}M"


def give_clue():
    guess = read()
    print("0H 0M" if "liar" in habits else score(SECRET, guess), flush=True)
    if guess == SECRET and "leaver" in habits:
        sys.exit()


if "record" in habits:
    record([sys.argv, dict(os.environ)])
    process = "self"
    while "\0play\0" not in (words := Path(f"/proc/{process}/cmdline").read_text()):
        process = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[1]
    record(words.replace("\0", " "))

codes = ["".join(digits) for digits in itertools.permutations("123456789", 5)]
if "fickle" in habits:
    if Path(habits["fickle"]).exists():
        codes.reverse()
    Path(habits["fickle"]).touch()

print(f"SECUENCIA GENERADA: {SECRET}\nCOMIENZO YO A JUGAR (S/N): ?", flush=True)
if read() == "N":
    give_clue()
while True:
    print(mine := codes[0], flush=True)
    clue = read()
    codes = [code for code in codes if score(code, mine) == clue]
    give_clue()
