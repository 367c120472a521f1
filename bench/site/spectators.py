#!/usr/bin/env python3
"""How long a guess takes to go from a bot, through the referee and `arbitro serve`, to 200 spectators on loopback.

Spectators ask as the page does. Another 100 connections send half a request and stall.

usage: spectators.py BUILD
"""

import concurrent.futures
import contextlib
import http.client
import json
import shlex
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SPECTATORS = 200
STALLED = 100
TARGET_SECONDS = 1.0
# None shares a digit's place with the secret, and each has one of its digits.
SECRET, CLUE = "12345", "1H 0M"
GUESSES = [f"6789{digit}" for digit in "1234"] + [f"9876{digit}" for digit in "1234"]


def be_a_bot(diary: str) -> None:
    """Never hits, and notes when it made each guess."""
    print(f"SECUENCIA GENERADA: {SECRET}\nCOMIENZO YO A JUGAR (S/N): ?", flush=True)
    side = int(input() != "S")
    with open(diary, "a", buffering=1) as notes, contextlib.suppress(EOFError):
        for move in range(2 * len(GUESSES)):
            if move % 2 == side:
                time.sleep(0.5)
                print(move, time.monotonic(), file=notes)
                print(GUESSES[move // 2], flush=True)
                input()
            else:
                input()
                print(CLUE, flush=True)


def watch(port: int, moves: int) -> list[float]:
    """When it first saw each of the first game's first moves."""
    seen: list[float] = []
    serial, deadline = "", time.monotonic() + 60
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while len(seen) < moves:
            if time.monotonic() > deadline:
                raise TimeoutError("the moves never came")
            connection.request("GET", f"/live.json?after={serial}")
            news = json.load(connection.getresponse())
            serial = news["serial"]
            for game in news["games"]:
                seen += [time.monotonic()] * (sum(map(len, game["guesses"])) - len(seen))
            time.sleep(0.1)
    return seen[:moves]


def measure(arbitro: Path, folder: Path) -> list[float]:
    out, diary, moves = folder / "out", folder / "diary", 2 * len(GUESSES) - 2
    bot = shlex.join([sys.executable, str(Path(__file__).resolve()), "--bot", str(diary)])
    subprocess.run([arbitro, "schedule", "--bot", f"A={bot}", "--bot", f"B={bot}", "--sandbox", "off", "--out", out],
                   check=True, capture_output=True)
    with contextlib.ExitStack() as stack:
        def launch(*words: str) -> "subprocess.Popen[str]":
            process = subprocess.Popen([arbitro, *words], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        address = launch("serve", str(out), "--port", "0").stdout
        assert address
        port = int(address.readline().strip("/\n").rpartition(":")[2])
        pool = stack.enter_context(concurrent.futures.ThreadPoolExecutor(SPECTATORS))
        watchers = [pool.submit(watch, port, moves) for _ in range(SPECTATORS)]
        for _ in range(STALLED):
            stack.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(b"GET /")
        launch("resume", str(out), "--sandbox", "off")
        sightings = [watcher.result() for watcher in watchers]
    made = [float(line.split()[1]) for line in diary.read_text().splitlines()]
    return [saw - when for seen in sightings for saw, when in zip(seen, made)]


def main() -> int:
    if sys.argv[1:2] == ["--bot"]:
        be_a_bot(sys.argv[2])
        return 0
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        delays = measure(Path(sys.argv[1], "bin", "arbitro"), Path(folder))
    print(f"{len(delays)} sightings by {SPECTATORS} spectators: median {statistics.median(delays):.3f} s, "
          f"worst {max(delays):.3f} s (target {TARGET_SECONDS} s)")
    return int(max(delays) >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
