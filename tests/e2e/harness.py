"""What every end-to-end test shares. ARBITRO_BUILD names the build to test; the default is ./build."""

import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import time
from pathlib import Path

import jsonschema
import pytest
from machine import SANDBOX

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ARBITRO_BUILD", ROOT / "build")).resolve()
ARBITRO = BUILD / "bin" / "arbitro"
BOTS = ROOT / "tests" / "e2e" / "bots"
PYTHON = "/usr/bin/python3"
HOUSE = "house:consistent"
START_BOTS = {"run", "schedule", "check", "match", "evaluate", "play"}

# A version manager's python3 is a shell script, which takes longer than most bots' games.
os.environ["PATH"] = ":".join(folder for folder in os.get_exec_path() if not folder.endswith("/shims"))
os.environ.pop("PYTHONUNBUFFERED", None)  # With no sandbox it would reach the bots that are meant not to flush.


def command_line(*words):
    """On a machine with no sandbox the tests' own bots play without one, and a test that asks for one skips."""
    words = [str(word) for word in words]
    if not SANDBOX and re.search(r"--sandbox[ =](on|auto)", " ".join(words)):
        pytest.skip("no sandbox works on this machine")
    if not SANDBOX and START_BOTS & set(words[:1]) and "--sandbox" not in " ".join(words):
        words.insert(1, "--sandbox=off")
    return [ARBITRO, *words]


def arbitro(*words, status=0, timeout=300, **options):
    """Runs arbitro, and checks its exit status unless that is None."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(command_line(*words), capture_output=True, text=True, timeout=timeout, **options)
    assert status is None or done.returncode == status, f"status {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def start(*words, **options):
    return subprocess.Popen(command_line(*words), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.PIPE, text=True, **options)


def copy_referee(prefix):
    """All that scripts/demo builds. Returns its arbitro."""
    for program in ("bin/arbitro", "bin/arbitro-bot",
                    *(f"libexec/arbitro/arbitro-{name}" for name in ("keeper", "shim", "redirect.so"))):
        (prefix / program).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(BUILD / program, prefix / program)
    return prefix / "bin/arbitro"


def python_bot(script, *words):
    return shlex.join([PYTHON, "-S", "-E", str(script), *map(str, words)])


def actor(*habits):
    """The test bot, with the habits and slips that bots/actor.py lists."""
    return python_bot(BOTS / "actor.py", *habits)


def schemer(*habits):
    """A quick bot, with the habits that bots/schemer.py looks for."""
    return python_bot(BOTS / "schemer.py", *habits)


def bot_options(bots):
    return [word for name, bot in bots.items() for word in ("--bot", f"{name}={bot}")]


@functools.cache
def validator(name):
    def schema(file):
        return json.loads((ROOT / "results" / "schema" / file).read_text())

    own = schema(f"{name}.schema.json")
    shared = dict.fromkeys(["fault.schema.json", "/fault.schema.json"], schema("fault.schema.json"))
    resolver = jsonschema.RefResolver("", own, shared)
    return jsonschema.Draft202012Validator(own, resolver=resolver)


def validate(document, schema):
    validator(schema).validate(document)
    return document


class Results:
    """A tournament's public files, checked against their schemas."""

    def __init__(self, folder, done=None):
        self.folder = Path(folder)
        self.done = done
        self.text = (self.folder / "standings.json").read_text()
        self.standings = validate(json.loads(self.text), "standings")
        self.rows = {row["name"]: row for row in self.standings["standings"]}
        self.games = [json.loads(line) for line in (self.folder / "games.jsonl").read_bytes().splitlines()]
        for game in self.games[:30] + [game for game in self.games[30:] if game["faults"]]:
            validate(game, "games")

    def log(self, name):
        """All that an entrant wrote to its logs."""
        return "".join(
            re.sub(r"# arbitro: game \d+\n", "", path.read_text())
            for phase in self.standings["phases"] for match in phase["matches"] if name in match["players"]
            for path in sorted(self.folder.glob(f"logs/{match['id']}-{match['players'].index(name) + 1}.*")))


def run(out, bots, *options, seed="test", **keywords):
    """`arbitro run` with entrants {name: BOT}. Bots run in `out`'s parent unless told otherwise."""
    keywords.setdefault("cwd", Path(out).parent)
    return Results(out, arbitro("run", *bot_options(bots), "--out", out, "--seed", seed, *options, **keywords))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value
