#!/usr/bin/env python3
"""Measures the referee, each figure beside its floor in the same run. Build first: scripts/build build bench"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))
# A bot that does not think finds no relabelled secret, so its games are cut to the length of real ones.
LEAGUE = 'format = "league"\nrules = {relabel = true, max_guesses = 6}\n'


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: str


def start(*words: object, cores: list[int]) -> subprocess.Popen[str]:
    return subprocess.Popen([str(word) for word in words], stdout=subprocess.PIPE, text=True,
                            preexec_fn=lambda: os.sched_setaffinity(0, cores))


def output_of(child: subprocess.Popen[str]) -> str:
    output = child.communicate()[0]
    if child.returncode != 0:
        raise SystemExit(f"failed: {child.args!r}")
    return output


def ratio(figures: list[float], floors: list[float], digits: int = 0) -> str:
    """The two medians, then the median and the range of each round's own ratio."""
    ratios = [figure / floor for figure, floor in zip(figures, floors)]
    return (f"{statistics.median(figures):,.{digits}f} / {statistics.median(floors):,.{digits}f}: "
            f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


def report(what: str, figure: str, target: str) -> None:
    print(f"{what:<52} {figure:<52} target: {target}", flush=True)


class Bench:
    def __init__(self, build: Path, scratch: Path, repeats: int, chess_referee: Path | None) -> None:
        self.arbitro = build / "bin/arbitro"
        self.tools = build / "bench"
        self.floors = self.tools / "bench-floors"
        self.bot = self.tools / "bench-instant_bot"
        self.scratch = scratch
        self.out = scratch / "out"
        self.repeats = repeats
        self.chess_referee = chess_referee

    def in_turns(self, *trials: Callable[[], float]) -> list[list[float]]:
        """Each trial's figures. They take turns, so that a change in the machine's speed falls on them all."""
        rounds = [[trial() for trial in trials] for _ in range(self.repeats)]
        return [list(column) for column in zip(*rounds)]

    def measure(self, *words: object, cores: int = 1) -> Run:
        output = output_of(start(self.floors, "once", *words, cores=CORES[-cores:]))
        seconds, kibibytes = output.split()[-2:]
        return Run(float(seconds), int(kibibytes) / 1024, output)

    def run(self, *words: object, cores: int = 1, path: str = os.environ["PATH"]) -> Run:
        shutil.rmtree(self.out, ignore_errors=True)
        return self.measure("/usr/bin/env", f"PATH={path}", self.arbitro, "run", "--out", self.out, "--quiet",
                            "--seed=bench", *words, cores=cores)

    def league(self, games: int, habit: str, sandbox: str, cores: int = 1) -> Run:
        (self.scratch / "league.toml").write_text(LEAGUE)
        done = self.run("league.toml", f"--games-per-pairing={games}", f"--sandbox={sandbox}",
                        *(f"--bot={name}='{self.bot}' {habit}" for name in "AB"), cores=cores)
        if "disqualified" in done.output:
            raise SystemExit(done.output)
        return done

    def floor(self, *words: object, cores: int = 1) -> float:
        """The sum of one copy on each core."""
        children = [start(self.floors, *words, cores=[core]) for core in CORES[-cores:]]
        return sum(float(output_of(child)) for child in children)

    def moves_a_second(self, cores: int, games: int = 160_000) -> float:
        seconds = self.league(games, "persistent", "on", cores).seconds
        return (self.out / "games.jsonl").read_bytes().count(b'M"') / seconds

    def chess_moves_a_second(self) -> float:
        games, engine = 1000, f"cmd={self.tools}/bench-instant_engine"
        record = self.scratch / "games.pgn"
        record.unlink(missing_ok=True)
        done = self.measure(self.chess_referee, "-each", engine, "depth=1", "-engine", "name=A", "-engine", "name=B",
                            "-games", games, "-pgn", record, 1)
        plies = [int(line.split('"')[1]) for line in record.read_text().splitlines() if line.startswith("[PlyCount")]
        return sum(plies) / done.seconds

    def class_league(self, sandbox: str, path: str = os.environ["PATH"]) -> float:
        """Seconds for 30 entrants that share the tournament file's folder, each a file with notes beside it."""
        folder = self.scratch / "class"
        folder.mkdir(exist_ok=True)
        listing = LEAGUE
        for number in range(30):
            shutil.copy(self.bot, folder / f"bot{number}")
            (folder / f"bot{number}.txt").write_text("notes")
            listing += f'[[entrant]]\nname = "{number}"\ncommand = "./bot{number} persistent"\n'
        (folder / "class.toml").write_text(listing)
        os.sync()  # Or the store's first commit would wait for these copies.
        done = self.run(folder / "class.toml", f"--sandbox={sandbox}", cores=2, path=path)
        if "disqualified" in done.output:
            raise SystemExit(done.output)
        return done.seconds

    def everyday(self) -> None:
        on, off, landlock = self.in_turns(lambda: self.class_league("on"), lambda: self.class_league("off"),
                                          lambda: self.class_league("auto", path="/nowhere"))
        report("A league of 30, seconds, bubblewrap over no sandbox", ratio(on, off, 2), "1.4 at most")
        report("The same, Landlock over no sandbox", ratio(landlock, off, 2), "1.3 at most")
        on, off = self.in_turns(lambda: self.league(640, "", "on").seconds, lambda: self.league(640, "", "off").seconds)
        report("One-shot bots, seconds, sandbox on over off", ratio(on, off, 2), "3 at most")
        moves, floor = self.in_turns(lambda: self.moves_a_second(1, 20_000), lambda: self.floor("round-trips", 200_000))
        report("Moves a second in 20,000 games, over round trips", ratio(moves, floor), "0.5")

    def relay(self) -> None:
        trials = [lambda: self.moves_a_second(1), lambda: self.floor("round-trips", 1_000_000),
                  lambda: self.moves_a_second(2), lambda: self.floor("round-trips", 1_000_000, cores=2)]
        peers = [self.chess_moves_a_second] if self.chess_referee else []
        one, floor, two, two_floors, *chess = self.in_turns(*trials, *peers)
        report("Moves a second, one core, over round trips", ratio(one, floor), "0.5")
        for rates in chess:
            report("c-chess-cli, over round trips", ratio(rates, floor), "none")
        report("Two jobs on two cores, over one", ratio(two, one), "1.8")
        report("Round trips on two cores, over one", ratio(two_floors, floor), "none")

    def spawning(self) -> None:
        games, floor = self.in_turns(lambda: 1280 / self.league(1280, "", "off").seconds,
                                     lambda: self.floor("spawns", 1000, self.bot))
        report("One-shot games a second, over bare pairs", ratio(games, floor), "0.6")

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
                peaks[step] = self.measure(self.arbitro, step, self.out, cores=2).mebibytes
            figures = ", ".join(f"{step} {peak:.0f}" for step, peak in peaks.items())
            report(f"A league of {count:,} games, MiB", figures, "100")

    def start(self) -> None:
        bots = [f"--bot={name}=house:consistent" for name in "AB"]
        seconds = statistics.median(self.run(*bots, "--sandbox=off", cores=2).seconds for _ in range(21))
        report("A two-bot contest, start to exit", f"{seconds * 1000:.0f} ms", "50 ms")


def main() -> None:
    parts = ["everyday", "relay", "spawning", "entrants", "games", "start"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--release", type=Path, help="the build folder of a released arbitro, to measure it too")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--c-chess-cli", type=Path, help="the path of that referee, to measure it too")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    with tempfile.TemporaryDirectory(dir=build) as scratch:
        chess_referee = arguments.c_chess_cli and arguments.c_chess_cli.resolve()
        bench = Bench(build, Path(scratch), arguments.repeats, chess_referee)
        referees = [build, *([arguments.release.resolve()] if arguments.release else [])]
        os.chdir(scratch)
        for part in arguments.only or parts:
            for referee in referees:
                if arguments.release:
                    print(f"{referee}:")
                bench.arbitro = referee / "bin/arbitro"
                getattr(bench, part)()


if __name__ == "__main__":
    main()
