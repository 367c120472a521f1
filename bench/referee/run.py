#!/usr/bin/env python3
"""Measures the referee, each figure beside its floor in the same run. Build first with scripts/test."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: str


def measure(*words: object, cores: int = 1) -> Run:
    began = time.perf_counter()
    child = subprocess.Popen([str(word) for word in words], stdout=subprocess.PIPE, text=True,
                             preexec_fn=lambda: os.sched_setaffinity(0, CORES[-cores:]))
    assert child.stdout is not None
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {words[:4]}")
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1024, output)


def report(what: str, figure: str, target: str) -> None:
    print(f"{what:<52} {figure:<52} target: {target}", flush=True)


class Bench:
    def __init__(self, build: Path, scratch: Path, repeats: int, chess_referee: Path | None) -> None:
        self.arbitro = build / "bin/arbitro"
        self.tools = build / "bench"
        self.bot = self.tools / "bench-instant_bot"
        self.scratch = scratch
        self.out = scratch / "out"
        self.repeats = repeats
        self.chess_referee = chess_referee

    def medians(self, *trials: Callable[[], float]) -> list[float]:
        """The trials take turns, so that a change in the machine's mood falls on them all."""
        rounds = [[trial() for trial in trials] for _ in range(self.repeats)]
        return [statistics.median(column) for column in zip(*rounds)]

    def run(self, *words: object, cores: int = 1) -> Run:
        shutil.rmtree(self.out, ignore_errors=True)
        return measure(self.arbitro, "run", "--out", self.out, "--quiet", "--seed=bench", *words, cores=cores)

    def league(self, games: int, habit: str, sandbox: str, cores: int = 1) -> Run:
        done = self.run("--format=league", f"--games-per-pairing={games}", f"--sandbox={sandbox}",
                        *(f"--bot={name}='{self.bot}' {habit}" for name in "AB"), cores=cores)
        if "disqualified" in done.output:
            raise SystemExit(done.output)
        return done

    def floor(self, *words: object) -> float:
        return float(measure(self.tools / "bench-floors", *words).output)

    def moves_a_second(self, cores: int) -> float:
        seconds = self.league(60_000, "persistent", "on", cores).seconds
        return (self.out / "games.jsonl").read_bytes().count(b'M"') / seconds

    def chess_moves_a_second(self) -> float:
        games, engine = 1000, f"cmd={self.tools}/bench-instant_engine"
        record = self.scratch / "games.pgn"
        record.unlink(missing_ok=True)
        done = measure(self.chess_referee, "-each", engine, "depth=1", "-engine", "name=A", "-engine", "name=B",
                       "-games", games, "-pgn", record, 1)
        plies = [int(line.split('"')[1]) for line in record.read_text().splitlines() if line.startswith("[PlyCount")]
        return sum(plies) / done.seconds

    def relay(self) -> None:
        trials = [lambda: self.floor("round-trips", 300_000), lambda: self.moves_a_second(1),
                  lambda: self.moves_a_second(2)]
        floor, one, two, *chess = self.medians(*trials, *([self.chess_moves_a_second] if self.chess_referee else []))
        report("Moves a second, one core, over round trips", f"{one:,.0f} / {floor:,.0f} = {one / floor:.2f}", "0.5")
        report("Two jobs on two cores, over one", f"{two:,.0f} / {one:,.0f} = {two / one:.2f}", "1.8")
        for rate in chess:
            report("c-chess-cli, over round trips", f"{rate:,.0f} / {floor:,.0f} = {rate / floor:.2f}", "none")

    def spawning(self) -> None:
        floor, games = self.medians(lambda: self.floor("spawns", 1000, self.bot),
                                    lambda: 1280 / self.league(1280, "", "off").seconds)
        report("One-shot games a second, over bare pairs", f"{games:,.0f} / {floor:,.0f} = {games / floor:.2f}", "0.6")

    def sandbox(self) -> None:
        bare = [shutil.which("bwrap"), "--unshare-all", "--die-with-parent", "--ro-bind", "/usr", "/usr",
                "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--ro-bind", self.bot, "/bot", "/bot"]
        floor, cost = self.medians(
            lambda: 500 / self.floor("spawns", 100, *bare) - 500 / self.floor("spawns", 100, self.bot),
            lambda: (self.league(100, "", "on").seconds - self.league(100, "", "off").seconds) * 1000 / 200)
        report("The sandbox's ms a process, over bubblewrap's", f"{cost:.2f} / {floor:.2f} = {cost / floor:.2f}",
               "1.3 at most")

    def contest(self, entrants: int) -> Run:
        command = json.dumps([str(self.bot), "persistent"])
        file = self.scratch / "contest.toml"
        file.write_text("".join(f'[[entrant]]\nname = "{n}"\ncommand = {command}\n' for n in range(entrants)))
        return self.run(file, "--sandbox=off", cores=2)

    def entrants(self) -> None:
        small, large = self.contest(1000), self.contest(10_000)
        report("10,000 entrants, over 1,000", f"{large.seconds:.1f} s / {small.seconds:.1f} s = "
               f"{large.seconds / small.seconds:.1f}, in {large.mebibytes:.0f} MiB", "12 at most, 200 MiB")

    def games(self) -> None:
        for count in (200_000, 1_000_000):
            peaks = {"run": self.league(count, "persistent", "on", cores=2).mebibytes}
            for step in "resume", "verify", "publish":
                peaks[step] = measure(self.arbitro, step, self.out, cores=2).mebibytes
            figures = ", ".join(f"{step} {peak:.0f}" for step, peak in peaks.items())
            report(f"A league of {count:,} games, MiB", figures, "100")

    def start(self) -> None:
        bots = [f"--bot={name}=house:consistent" for name in "AB"]
        seconds = statistics.median(self.run(*bots, "--sandbox=off", cores=2).seconds for _ in range(21))
        report("A two-bot contest, start to exit", f"{seconds * 1000:.0f} ms", "50 ms")


def main() -> None:
    parts = ["relay", "spawning", "sandbox", "entrants", "games", "start"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--c-chess-cli", type=Path, help="the path of that referee, to measure it too")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    with tempfile.TemporaryDirectory(dir=build) as scratch:
        chess_referee = arguments.c_chess_cli and arguments.c_chess_cli.resolve()
        bench = Bench(build, Path(scratch), arguments.repeats, chess_referee)
        os.chdir(scratch)
        for part in arguments.only or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
