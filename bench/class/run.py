#!/usr/bin/env python3
"""Measures how sure an exam is, and what marking a class costs."""

import argparse
import contextlib
import ctypes
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

PR_SET_CHILD_SUBREAPER = 36
HOUSE = ["deep", "entropy", "parts", "knuth", "consistent"]
PUPILS = {"wasteful": (30, 0), "crashes": (0, 2), "slow": (0, 17)}
EXAM_LIMIT = 15
FUNCTION = "import random\ndef choose_guess(candidates, history):\n    return random.choice(candidates)\n"
# The system's interpreter: a version manager's wrapper would be charged to each start.
ENVIRONMENT = {**os.environ, "PATH": "/usr/bin:" + os.environ["PATH"]}


def call(*words: object, given: str = "") -> str:
    return subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE, text=True, input=given,
                          env=ENVIRONMENT).stdout


def rows_in(out: Path) -> list[dict[str, Any]]:
    return list(json.loads((out / "standings.json").read_text())["standings"])


def true_means(arbitro: Path) -> dict[str, float]:
    """Over every secret. Each seed makes another strategy of consistent, so it has the mean of many."""
    def solved(bot: str, seed: int) -> float:
        return float(json.loads(call(arbitro, "solve", "--strategy", bot, "--seed", seed, "--json"))["mean_guesses"])

    means = {bot: statistics.mean(solved(bot, seed) for seed in range(100 if bot == "consistent" else 1))
             for bot in HOUSE}
    for name, (waste, crash) in PUPILS.items():
        finished = means["entropy"] + waste / 100 * (means["entropy"] - 1)
        means[name] = finished + crash / 100 * (EXAM_LIMIT - finished)
    return means


def measure_sureness(build: Path, seeds: int, games: int) -> None:
    tools = build / "bench"
    arbitro = build / "bin" / "arbitro"
    bots = [f"--bot={bot}=house:{bot}" for bot in HOUSE]
    bots += [f"--bot={name}={tools}/bench-class-pupil {waste} {crash}" for name, (waste, crash) in PUPILS.items()]
    truth = true_means(arbitro)
    tables: list[dict[str, Any]] = []
    lines = ""
    for seed in range(seeds):
        with tempfile.TemporaryDirectory() as out:
            call(arbitro, "run", *bots, "--format=exam", "--exam-games", games, "--seed", seed, "--out", out, "--quiet")
            tables.append({row["name"]: row for row in rows_in(Path(out))})
            lines += Path(out, "games.jsonl").read_text()
    order = sorted(HOUSE, key=truth.__getitem__)
    in_order = sum([name for name in table if name in HOUSE] == order for table in tables)
    print(f"{games} games put the five house bots in their true order for {in_order} of {seeds} seeds")
    print("Bot          True mean  Score  Deviation   Mark  Intervals that hold it  Exams passed  CPU for a game")
    for line in call(tools / "bench-class-intervals", games, given=lines).splitlines():
        name, *figures = line.split()
        score, deviation, mark, held, passed, cpu = map(float, figures)
        print(f"{name:12} {truth[name]:9.3f} {score:6.3f} {deviation:10.3f} {mark:6.2f} {held:23.1%} {passed:13.2%}"
              f" {cpu:12.2f} ms", flush=True)


def cpu_seconds() -> float:
    """Of every descendant that has ended, orphans too."""
    try:
        while True:
            os.wait()
    except ChildProcessError:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def kibibytes_below(pid: str) -> int:
    """Of all the descendants of a process. A page that several share counts once among them."""
    total = 0
    with contextlib.suppress(OSError):
        for task in Path("/proc", pid, "task").iterdir():
            for child in (task / "children").read_text().split():
                total += kibibytes_below(child)
                with contextlib.suppress(OSError):
                    sizes = Path("/proc", child, "smaps_rollup").read_text()
                    total += sum(map(int, sizes.partition("\nPss:")[2].split()[:1]))
    return total


def peak_mebibytes(*words: object) -> float:
    peak = 0
    with subprocess.Popen([str(word) for word in words], stdout=subprocess.DEVNULL, env=ENVIRONMENT) as process:
        while process.poll() is None:
            peak = max(peak, kibibytes_below("self"))
            time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"{words[1]} ended with status {process.returncode}")
    return peak / 1024


def starter_of(arbitro: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        call(arbitro, "new-bot", "python", Path(folder, "bot"))
        return Path(folder, "bot", "bot.py").read_text()


def class_cost(arbitro: Path, students: int, games: int, function: bool = False) -> tuple[float, float]:
    """CPU seconds and MiB, from Moodle's zip to the workbook and the pages."""
    source = FUNCTION if function else starter_of(arbitro)
    with tempfile.TemporaryDirectory() as name:
        download, out, pages = Path(name, "class.zip"), Path(name, "out"), Path(name, "feedback")
        with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(students):
                archive.writestr(f"Pupil {number}_{number}_assignsubmission_file/bot.py", f"{source}# {number}\n")
        before, began = cpu_seconds(), time.monotonic()
        memory = max(
            peak_mebibytes(arbitro, "run", download, "--format=exam", "--exam-games", games, "--out", out, "--quiet"),
            peak_mebibytes(arbitro, "marks", out, "--xlsx", Path(name, "marks.xlsx"), "--feedback", pages, "--quiet"))
        cpu, wall = cpu_seconds() - before, time.monotonic() - began
        if len(list(pages.glob("*.html"))) != students or any(row["won"] != games for row in rows_in(out)):
            raise SystemExit("not every starter solved its games and has a page")
    kind = "functions" if function else "starters"
    print(f"{students} {kind}, {games} games: {cpu:.1f} s of CPU, {wall:.0f} s, {memory:.0f} MiB", flush=True)
    return cpu, memory


def measure_cost(arbitro: Path, students: int, games: int) -> None:
    cpu, memory = class_cost(arbitro, students, games, True)
    print(f"Functions over starters: {cpu / class_cost(arbitro, students, games)[0]:.2f} of the CPU", flush=True)
    # Few games leave the most weight to whatever grows faster than the class.
    few = max(2, games // 50)
    pairs = {games: (class_cost(arbitro, max(1, students // 10), games, True), (cpu, memory)),
             few: (class_cost(arbitro, students, few, True), class_cost(arbitro, 10 * students, few, True))}
    for length, (small, large) in pairs.items():
        print(f"Ten times the class, at {length} games: {large[0] / small[0]:.1f} times the CPU, "
              f"{large[1] / small[1]:.1f} times the memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--only", choices=["sureness", "cost"])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--games", type=int, default=500)
    options = parser.parse_args()
    build = options.build.resolve()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    if options.only != "cost":
        measure_sureness(build, options.seeds, options.games)
    if options.only != "sureness":
        measure_cost(build / "bin" / "arbitro", options.students, options.games)


if __name__ == "__main__":
    main()
