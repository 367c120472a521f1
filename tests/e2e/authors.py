"""What the tests of check, the starters and folders of entries share."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import BOTS, arbitro, validate

PUPIL_SOURCE = (BOTS / "pupil.c").read_text()


@functools.cache
def pupil():
    """bots/pupil.c, compiled."""
    folder = Path(tempfile.mkdtemp(prefix="pupil"))
    atexit.register(shutil.rmtree, folder)
    subprocess.run(["cc", "-O1", "-o", folder / "pupil", BOTS / "pupil.c"], check=True)
    return folder / "pupil"


def check(bot, *options, **keywords):
    """`arbitro check --json`, as {name: row}."""
    done = arbitro("check", bot, "--json", *options, status=None, **keywords)
    assert done.returncode in (0, 1), done.stderr
    report = validate(json.loads(done.stdout), "check")
    assert report["ok"] == (done.returncode == 0) == all(row["ok"] for row in report["checks"])
    return {row["name"]: row for row in report["checks"]}


def failures(rows):
    return {name: row["detail"] for name, row in rows.items() if not row["ok"] and not row.get("skipped")}


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def pupil_folder(folder, toml='command = "./bot"\n', **files):
    """As it comes out of an archive: with no execute bit."""
    return write_files(folder, {"bot": pupil().read_bytes(), "bot.toml": toml, **files})


def require_tools(*tools):
    """For those of scripts/packages/languages.txt. CI has them all, and says so."""
    if "ARBITRO_ALL_LANGUAGES" not in os.environ and not all(map(shutil.which, tools)):
        pytest.skip(f"this needs {' and '.join(tools)}")
