"""Speaks for a student's class Player, in bot.py, whose make_guess is told the answer to its last guess."""
import importlib
import random
import sys

referee, sys.stdout = sys.stdout, sys.stderr  # What a student prints goes to the log.
Player = importlib.import_module("bot").Player

print("protocol 1 guesser", file=referee, flush=True)
for line in sys.stdin:
    if line.startswith("over"):
        continue
    if line.startswith("game"):
        random.seed(line)
        player, answer = Player(pegs=5, colours=range(1, 10)), None
    else:  # "1H 2M"
        answer = {"white": int(line[0]), "black": int(line[3])}
    print(*player.make_guess(answer), sep="", file=referee, flush=True)
