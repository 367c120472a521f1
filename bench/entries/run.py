#!/usr/bin/env python3
"""Measures the starters' games, and a match in a large field against one in a small field."""

import argparse
import ctypes
import itertools
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
MATCHES = 9  # All that a gauntlet of 10 has.
QUICK_BOT = """echo $EPOCHREALTIME >&2
echo "SECUENCIA GENERADA: 12345"; echo "COMIENZO YO A JUGAR (S/N): ?"
read -r turn; [ "$turn" = N ] && { read -r guess; echo "0H 5M"; }; echo 12345; read -r clue
"""


def call(*words: object) -> str:
    # The system's interpreters: a version manager's wrapper would be charged to each start.
    environment = {**os.environ, "PATH": "/usr/bin:" + os.environ["PATH"]}
    return subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE, text=True,
                          env=environment).stdout


def cpu_seconds() -> float:
    """Of every descendant that has ended, orphans too."""
    try:
        while True:
            os.wait()
    except ChildProcessError:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_for_a_game(arbitro: Path, language: str, games: int, sandbox: str) -> float:
    """Milliseconds for the referee and both starters in one pairing, without the build."""
    with tempfile.TemporaryDirectory() as name:
        bot, out = Path(name, "bot"), Path(name, "out")
        call(arbitro, "new-bot", language, bot)
        call(arbitro, "schedule", "--bot", f"A={bot}", "--bot", f"B={bot}", "--format", "league", "--seed", "bench",
             "--games-per-pairing", games, "--sandbox", sandbox, "--out", out, "--quiet")
        before = cpu_seconds()
        call(arbitro, "resume", out, "--jobs", 1, "--quiet")
        spent = cpu_seconds() - before
        played = [json.loads(line) for line in (out / "games.jsonl").read_text().splitlines()]
    if len(played) != games or any(game["faults"] for game in played):
        raise SystemExit(f"the {language} starter of {arbitro} did not play its games")
    return 1000 * spent / games


def match_seconds(arbitro: Path, entrants: int) -> tuple[float, float]:
    """From `resume` to the start of the first match, and from the start of one two-game match to that of the next, in
    a gauntlet of listed scripts that share a folder with a note for each. The scripts log the time."""
    with tempfile.TemporaryDirectory() as name:
        field, out = Path(name, "field"), Path(name, "out")
        field.mkdir()
        listing = 'format = "gauntlet"\ngames_per_pairing = 2\n'
        for number in range(entrants):
            (field / f"s{number}.sh").write_text(f"# {number}\n{QUICK_BOT}")
            (field / f"s{number}.txt").write_text("A note\n")
            listing += f'[[entrant]]\nname = "s{number}"\ncommand = "bash s{number}.sh"\n'
        (field / "cup.toml").write_text(listing)
        call(arbitro, "schedule", field / "cup.toml", "--sandbox", "on", "--out", out, "--quiet")
        logs = [out / f"logs/1.{match}-2.log" for match in range(1, MATCHES + 1)]
        began = time.time()
        with subprocess.Popen([arbitro, "resume", out, "--jobs", "1", "--quiet"], stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as referee:
            while referee.poll() is None and not logs[-1].exists():
                time.sleep(0.05)
            referee.terminate()
        if not logs[-1].exists():
            raise SystemExit(f"resume ended with status {referee.returncode} among {entrants}")
        starts = [float(log.read_text().split()[0]) for log in logs]
    return starts[0] - began, statistics.median(later - earlier for earlier, later in itertools.pairwise(starts))


def measure_starters(arbitro: Path, games: int, sandbox: str, rounds: int) -> None:
    for language in ("python", "javascript", "java"):
        cpu = statistics.median(cpu_for_a_game(arbitro, language, games, sandbox) for _ in range(rounds))
        print(f"{language}: CPU for a game: {cpu:.1f} ms", flush=True)


def compare_fields(arbitro: Path, rounds: int) -> None:
    pairs = [[match_seconds(arbitro, entrants) for entrants in (3100, 10)] for _ in range(rounds)]
    for index, title in enumerate(("From resume to the first match", "A two-game match")):
        large, small = (1000 * statistics.median(pair[side][index] for pair in pairs) for side in (0, 1))
        print(f"{title}, ms, among 3,100 / among 10: {large:.1f} / {small:.1f}: {large / small:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--only", choices=["starters", "field"])
    parser.add_argument("--games", type=int, default=20, help="in the starters' pairing; a league's default is 20")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sandbox", default="on", help="for the starters")
    options = parser.parse_args()
    arbitro = options.build.resolve() / "bin" / "arbitro"
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    if options.only != "field":
        measure_starters(arbitro, options.games, options.sandbox, options.rounds)
    if options.only != "starters":
        compare_fields(arbitro, options.rounds)


if __name__ == "__main__":
    main()
