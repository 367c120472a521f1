#!/usr/bin/env python3
"""How many bytes headless Chromium loads to show each page of a large tournament's site.

usage: weight.py BUILD [FORMAT ENTRANTS GAMES_PER_PAIRING]
"""

import functools
import http.server
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

TARGET_BYTES = 1_000_000
TOURNAMENTS = [["contest", "1000", "2"], ["league", "2", "1000000"], ["gauntlet", "1000", "2"],
               ["league", "632", "2"]]
# The text by which each page shows that it was drawn.
PAGES = {"": 'class="standings"', "bracket": "scroller", "entrant/Entrant%201": "facts", "game/1.1/1/0": "remaining"}
CHROMIUM = ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
            "--disable-background-networking", "--disable-component-update", "--virtual-time-budget=60000",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--dump-dom"]


class StaticHost(http.server.SimpleHTTPRequestHandler):
    sizes: list[int] = []

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            self.sizes.append(int(value))
        super().send_header(keyword, value)

    def log_message(self, format: str, *args: object) -> None:
        pass


def bytes_to_show(url: str, mark: str) -> int:
    StaticHost.sizes.clear()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = CHROMIUM + ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={profile}", url]
        if mark not in subprocess.run(command, check=True, capture_output=True, text=True, timeout=300).stdout:
            sys.exit(f"{url} was not drawn")
    return sum(StaticHost.sizes)


def weigh(build: Path, tournament: list[str]) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([build / "bench/bench-site-fixture", folder, *tournament], check=True)
        subprocess.run([build / "bin/arbitro", "publish", folder], check=True, stdout=subprocess.DEVNULL)
        host = functools.partial(StaticHost, directory=f"{folder}/site")
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), host) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            root = f"http://127.0.0.1:{server.server_port}/#/"
            weights = {page: bytes_to_show(root + page, mark) for page, mark in PAGES.items()}
            server.shutdown()
    return weights


def main() -> int:
    if len(sys.argv) not in (2, 5):
        sys.exit(__doc__)
    heaviest = 0
    for tournament in [sys.argv[2:]] if sys.argv[2:] else TOURNAMENTS:
        weights = weigh(Path(sys.argv[1]), tournament)
        print(*tournament, *(f"| #/{page} {size / 1000:.0f} kB" for page, size in weights.items()), flush=True)
        heaviest = max(heaviest, *weights.values())
    return int(heaviest >= TARGET_BYTES)


if __name__ == "__main__":
    sys.exit(main())
