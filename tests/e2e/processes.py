"""Finds the processes that a test's bots left, by a word that the test put on their command lines."""

import uuid
from pathlib import Path


def new_mark():
    return "mark=" + uuid.uuid4().hex


def marked(mark):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            words = (entry / "cmdline").read_bytes().split(b"\0")
        except OSError:
            continue
        if mark.encode() in words and b"python" in words[0]:
            found.append(int(entry.name))
    return found
