#!/usr/bin/env python3
"""Measures the solver and the house bots through their own programs, beside mmstrat when given its path."""

import argparse
import json
import os
import random
import resource
import subprocess
import time
from pathlib import Path
from typing import Any

HOUSE_BOTS = ["consistent", "knuth", "parts", "entropy", "deep", "racer"]


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], repeats: int = 1) -> tuple[str, float]:
    """A command's output, and the least CPU time of its runs."""
    output, seconds = "", []
    for _ in range(repeats):
        before = children_cpu()
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        seconds.append(children_cpu() - before)
    return output, min(seconds)


def row(name: str, figure: str) -> None:
    print(f"{name:<52}{figure}", flush=True)


def solve(programs: Path, strategy: str, *options: str, repeats: int = 1) -> tuple[Any, float]:
    command = [str(programs / "arbitro"), "solve", "--strategy", strategy, "--json", "--quiet", *options]
    output, seconds = timed(command, repeats)
    return json.loads(output), seconds


def totals(programs: Path, _: argparse.Namespace) -> None:
    for bot in HOUSE_BOTS:
        report, _seconds = solve(programs, bot, "--seed", "bench")
        row(f"{bot}, contest game", f"total {report['total_guesses']}, worst {report['worst']}")


def speed(programs: Path, arguments: argparse.Namespace) -> None:
    for name, strategy, options, rules, repeats in [
        ("entropy, contest game", "entropy", "", "p5c9n", 5),
        ("optimal, four of 1-6 with repeats", "optimal", "--length 4 --digits 1-6 --repeats", "p4c6r", 5),
        ("optimal, four of 0-9", "optimal", "--length 4 --digits 0-9", "p4c10n", 1),
    ]:
        report, seconds = solve(programs, strategy, "--jobs", "1", *options.split(), repeats=repeats)
        figure = f"total {report['total_guesses']} in {seconds:.3f} CPU s"
        if arguments.mmstrat:
            _output, theirs = timed([arguments.mmstrat, "-r", rules, "-s", strategy, "-q", "-S"], repeats)
            figure += f"; mmstrat {theirs:.3f} s, {theirs / seconds:.1f} times as long"
        row(name, figure)


def bound(programs: Path, arguments: argparse.Namespace) -> None:
    report, seconds = solve(programs, "optimal", "--time", arguments.bound_time)
    row("optimal, contest game", f"from {report['lower_bound']} to {report['total_guesses']} in {seconds:.0f} CPU s")


def clue_for(secret: str, guess: str) -> str:
    muertos = sum(a == b for a, b in zip(secret, guess))
    common = sum(min(secret.count(digit), guess.count(digit)) for digit in set(guess))
    return f"{common - muertos}H {muertos}M"


def slowest_move(programs: Path, bot: str, games: int) -> tuple[float, float]:
    """In seconds of the bot's own CPU time, and its peak memory in MiB, with a million codes."""
    variant = {"ARBITRO_LENGTH": "6", "ARBITRO_DIGITS": "0-9", "ARBITRO_REPEATS": "1"}
    with subprocess.Popen([programs / "arbitro-bot", bot], env=os.environ | variant, text=True, bufsize=1,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout

        def cpu_seconds() -> float:
            return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9

        process.stdout.readline()
        draw = random.Random(1)
        slowest = 0.0
        for game in range(games):
            secret = f"{draw.randrange(10**6):06}"
            process.stdin.write(f"game {game}\n")
            miss = f"{(int(process.stdout.readline().split()[-1]) + 1) % 10**6:06}"
            process.stdout.readline()
            prompt, guess = "S\n", ""
            while guess != secret:
                before = cpu_seconds()
                process.stdin.write(prompt)
                guess = [process.stdout.readline() for _ in prompt.splitlines()][-1].strip()
                slowest = max(slowest, cpu_seconds() - before)
                prompt = f"{clue_for(secret, guess)}\n{miss}\n"
            process.stdin.write("over win\n")
        status = Path(f"/proc/{process.pid}/status").read_text()
        return slowest, int(status.split("VmHWM:")[1].split()[0]) / 1024


def largest(programs: Path, _: argparse.Namespace) -> None:
    for bot in HOUSE_BOTS:
        seconds, mebibytes = slowest_move(programs, bot, games=30)
        row(f"{bot}, six digits with repeats, 30 games", f"slowest move {seconds:.3f} CPU s, in {mebibytes:.0f} MiB")


def boards(programs: Path, arguments: argparse.Namespace) -> None:
    for length, digits, games in [(6, "1-9", 2000), (8, "1-9", 1000), (10, "A-L", 600), (12, "A-Z", 60)]:
        for bot in "consistent", "deep":
            output, _seconds = timed([str(programs.parent / "bench/bench-large"), bot, str(length), digits,
                                      str(max(2, round(games * arguments.share)))])
            report = json.loads(output)
            row(f"{bot}, {length} of {digits} with repeats",
                "mean {:.3f} ± {:.3f}".format(*report["score"]) + f", worst {report['worst']}; slowest move "
                f"{report['slowest']:.3f} CPU s, a game {report['game']:.3f}, in {report['mebibytes']} MiB")


def race(programs: Path, arguments: argparse.Namespace) -> None:
    started = time.monotonic()
    output, seconds = timed([str(programs / "arbitro"), "match", "house:racer", "house:deep", "--json", "--quiet",
                             "--games", str(arguments.games), "--seed", "bench", "--jobs", "2"])
    report = json.loads(output)
    low, high = report["interval"]
    row(f"racer against deep, {report['games']} games",
        f"{report['win_share']:.2%} of decided games ({low:.2%} to {high:.2%}); "
        f"{report['games'] / (time.monotonic() - started):.0f} games a second, {seconds:.0f} CPU s")


def main() -> None:
    sections = {section.__name__: section for section in [totals, speed, largest, boards, race, bound]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="an optimised build (default: build)")
    parser.add_argument("--mmstrat", metavar="PATH", help="takes some minutes")
    parser.add_argument("--only", action="append", choices=sections)
    parser.add_argument("--games", type=int, default=200_000, help="in the race")
    parser.add_argument("--share", type=float, default=1, help="of the games on large boards, which take 20 minutes")
    parser.add_argument("--bound-time", default="1m", metavar="TIME", help="for the contest game")
    arguments = parser.parse_args()
    for name in arguments.only or sections:
        sections[name](arguments.build.resolve() / "bin", arguments)


if __name__ == "__main__":
    main()
