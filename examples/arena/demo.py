"""Hosts an arena, and enters a few invented members by its routes: demo.py ARBITRO FOLDER [OPTION OF host]..."""

import json
import signal
import subprocess
import sys
import urllib.request
from typing import Any

STARTERS_CHOICE = "return random.choice(candidates)"
CARELESS = "return random.choice(candidates if len(history) > 3 else list(MASKS))"
THOUGHTFUL = """sample = random.sample(candidates, min(len(candidates), 150))
    return max(sample[:20], key=lambda guess: len({score(code, guess) for code in sample}))"""
BROKEN = "return random.choice(candidates"
# Each member's versions of the Python starter, by what its choose_guess does.
MEMBERS: dict[str, list[str]] = {
    "Ana": [STARTERS_CHOICE, THOUGHTFUL], "Blas": [STARTERS_CHOICE, BROKEN], "Carmen": [CARELESS], "Visitor": []}


def ask(url: str, key: str = "", body: str | None = None) -> Any:
    request = urllib.request.Request(url, None if body is None else body.encode(), {"Authorization": f"Bearer {key}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply)


def enter_members(arbitro: str, folder: str, url: str) -> None:
    def invite(*words: str) -> Any:
        return json.loads(subprocess.check_output([arbitro, "invite", folder, "--json", *words]))

    starter = ask(url + "api/starters/python")["text"]
    people = invite(*MEMBERS) | invite("--organiser")
    for name, choices in MEMBERS.items():
        for choice in choices:
            ask(url + "api/versions?file=bot.py", people[name]["key"], starter.replace(STARTERS_CHOICE, choice))
    print(f"The ladder: {url}\nTo send a bot of your own, open the Visitor's link. Ctrl-C stops the arena.\n")
    print("\n".join(f"{name:10} {person['link']}" for name, person in people.items()), flush=True)


def main() -> int:
    arbitro, folder, *options = sys.argv[1:]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with subprocess.Popen([arbitro, "host", folder, *options], stdout=subprocess.PIPE, text=True) as host:
        assert host.stdout is not None
        try:
            if url := host.stdout.readline().strip():
                enter_members(arbitro, folder, url)
            return host.wait()
        except KeyboardInterrupt:
            return 0
        finally:
            host.terminate()


if __name__ == "__main__":
    sys.exit(main())
