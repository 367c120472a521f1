#!/usr/bin/env python3
"""Measures an arena as its members meet it. It fails if an upload is lost or refused, or gets a wrong verdict."""

import argparse
import asyncio
import random
import re
import statistics
import tempfile
import time
from pathlib import Path

from hosted import Arena, Client

STARTERS = Path(__file__).resolve().parents[2] / "bots" / "starters"
STARTER = (STARTERS / "python" / "bot.py").read_text()
SLOW = STARTER.replace("    return random.choice(candidates)", """    import time
    end = time.process_time() + 0.9 * int(os.environ["ARBITRO_MOVE_MS"]) / 1000
    while time.process_time() < end:
        pass
    return random.choice(candidates)""")


def spread(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s of {len(seconds)}"


async def wait_for_place(member: Client) -> float:
    began = time.monotonic()
    wanted = (member.name, await member.upload(f"{STARTER}# {began}\n"))  # The same file would keep its score.
    while wanted not in [(row["name"], row["version"]) for row in (await member.json("ladder.json"))["standings"]]:
        assert (await member.json(f"api/versions/{wanted[1]}"))["status"] != "rejected"
        await asyncio.sleep(0.05)
    return time.monotonic() - began


async def wait_for_cause(member: Client, source: str, file: str) -> float:
    began = time.monotonic()
    version = await member.upload(source, file)
    while (report := await member.json(f"api/versions/{version}"))["progress"]:
        await asyncio.sleep(0.02)
    assert report["status"] == "rejected" and "error" in report["detail"].lower(), report
    return time.monotonic() - began


async def rest(organiser: Client) -> None:
    for _ in range(2):  # One job may just have ended, and the next not begun.
        await asyncio.sleep(0.3)
        while (await organiser.json("api/organiser"))["queue"]:
            await asyncio.sleep(0.5)


async def waits(arbitro: Path, folder: Path, options: argparse.Namespace) -> None:
    with Arena(arbitro, folder, f"[limits]\nmost_games = {options.most_games}") as arena:
        [organiser] = arena.invite("--organiser")
        quick, *slow = arena.invite("Quick", *(f"Slow {number}" for number in range(5)))
        idle = []
        for _ in range(options.repeats):
            await rest(organiser)
            idle.append(await wait_for_place(quick))
        print(f"The Python starter, to its place in an idle arena: {spread(idle)}", flush=True)

        await rest(organiser)
        for file in ("python/bot.py", "c/bot.c", "cpp/bot.cpp"):
            source = (STARTERS / file).read_text() + "\n)\n"
            causes = [await wait_for_cause(quick, source, Path(file).name) for _ in range(options.repeats)]
            print(f"A broken {Path(file).name}, to its cause: {spread(causes)}", flush=True)

        await rest(organiser)
        before = arena.cpu_seconds()
        await asyncio.sleep(options.idle_seconds)
        print(f"With nothing left to refine: {(arena.cpu_seconds() - before) / options.idle_seconds:.2%} of a core "
              f"over {options.idle_seconds} s", flush=True)

        for member in slow:
            await member.upload(SLOW)
        busy = []
        for _ in range(options.repeats):  # The first comes before the slow ones are known to be slow.
            busy.append(await wait_for_place(quick))
            await asyncio.sleep(4)
        for member in slow:
            assert (await member.json("api/me"))["versions"][0]["status"] == "testing"
        print(f"The starter, while five bots use 90% of every move: {spread(busy)}; the worst is "
              f"{max(busy) / statistics.median(idle):.2f} times the idle median", flush=True)


async def visit(member: Client, opens: float, uploads: float, ends: float) -> None:
    """It asks what a page asks, as often: the ladder until it uploads, and then its version."""
    began = time.monotonic()
    await asyncio.sleep(opens)
    for file in re.findall(r'(?:src|href)="(.+?)"', (await member.ask("")).decode()):
        await member.ask(file)
    source = f"{STARTER}# {member.name}\n"
    due = {"api/info": 0.0, "api/me": 0.0, "ladder.json": 0.0, "history.json": 0.0, "upload": uploads}
    fresh_for = 5.0
    while due[path := min(due, key=due.__getitem__)] < ends:
        await asyncio.sleep(max(began + due.pop(path) - time.monotonic(), 0))
        if path == "upload":
            await member.upload(source)
            due = {"api/info": due["api/info"], "api/me": 0, "api/versions/1": 0}
            continue
        answer = await member.ask(path)
        if path == "api/versions/1":
            ahead = re.search(rb'"ahead":(\d+)', answer)
            fresh_for = 5 if b'"progress":null' in answer else 2 if ahead and int(ahead[1]) > 3 else 0.5
        pause = {"api/versions/1": fresh_for, "api/me": min(5, 2 * fresh_for), "history.json": 30}.get(path, 5)
        due[path] = time.monotonic() - began + pause
    assert (await member.ask("api/versions/1/file")).decode() == source
    assert (await member.json("api/versions/1"))["status"] != "rejected"


async def crowd(arbitro: Path, folder: Path, options: argparse.Namespace) -> None:
    draw, seconds = random.Random(1), options.crowd_seconds
    with Arena(arbitro, folder) as arena:
        members = arena.invite(*(f"Member {number}" for number in range(options.members)))
        await asyncio.gather(*(visit(member, draw.uniform(0, 10), 11 + draw.uniform(0, seconds), seconds + 21)
                               for member in members))
        times = sorted(one for member in members for one in member.times)
        placed = sum(not row["exhibition"] for row in (await members[0].json("ladder.json"))["standings"])
        print(f"{len(members)} uploads in {seconds} s with as many pages open: none lost or refused, and {placed} "
              f"placed 10 s later. Of {len(times)} requests, median {statistics.median(times):.3f} s, 99th percentile "
              f"{times[len(times) * 99 // 100]:.3f} s, worst {times[-1]:.3f} s. The server's peak: "
              f"{arena.peak_mebibytes():.0f} MiB", flush=True)


async def kills(arbitro: Path, folder: Path, options: argparse.Namespace) -> None:
    draw = random.Random(2)
    accepted: dict[tuple[Client, int], str] = {}

    async def keep_uploading() -> None:
        while True:
            await asyncio.sleep(draw.uniform(0, 0.3))
            member = draw.choice(members)
            member.hang_up()
            padding = draw.randbytes(draw.randrange(500_000)).hex()
            source = (STARTER if draw.random() < 0.1 else ")\n") + f"# {padding}\n"
            accepted[member, await member.upload(source)] = source

    with Arena(arbitro, folder, "[limits]\nuploads_per_hour = 1000\nversions = 1000\nmost_games = 100") as arena:
        members = arena.invite(*(f"Member {number}" for number in range(10)))
        for _ in range(options.kills):
            uploading = asyncio.create_task(keep_uploading())
            await asyncio.sleep(draw.uniform(0, 0.8))
            arena.process.kill()
            try:
                await uploading
            except (OSError, asyncio.IncompleteReadError):
                arena.process.communicate()
            arena.start()
        await rest(arena.invite("--organiser")[0])
        for member in members:
            member.hang_up()
        for (member, version), source in accepted.items():
            assert (await member.ask(f"api/versions/{version}/file")).decode() == source
            status = (await member.json(f"api/versions/{version}"))["status"]
            assert status == ("accepted" if source.startswith(STARTER) else "rejected"), status
        print(f"{options.kills} SIGKILLs at random moments: all {len(accepted)} accepted uploads are whole, and were "
              "tested", flush=True)


def main() -> None:
    parts = {"waits": waits, "crowd": crowd, "kills": kills}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--only", choices=parts)
    for name, default in {"repeats": 3, "most-games": 2000, "idle-seconds": 20, "members": 200, "crowd-seconds": 60,
                          "kills": 100}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in [options.only] if options.only else parts:
            asyncio.run(parts[name](options.build.resolve() / "bin" / "arbitro", Path(folder, name), options))


if __name__ == "__main__":
    main()
