#!/usr/bin/python3
"""Fails on an include that points the wrong way: layers.py [ROOT]. docs/architecture.md describes the layers."""

import re
import sys
from pathlib import Path

LAYERS = ["protocol", "base", "brackets", "bots", "results", "referee/process", "referee/seats", "referee/entries",
          "referee/games", "referee/tournament", "referee/author", "referee/classroom", "referee/web", "referee/arena",
          "referee/cli"]
KNOW_NO_GAME = {"base", "referee/process"}
NO_GAME = re.compile(r"protocol/(errors|text)\.hpp|base/|referee/process/")


def layer_of(path: str) -> int | None:
    return next((rank for rank, layer in enumerate(LAYERS) if path.startswith(layer + "/")), None)


def complaints_about(path: str, text: str) -> list[str]:
    own = layer_of(path)
    if own is None:
        return [f"{path} is in no layer"]
    found = []
    for header in re.findall(r'^\s*#\s*include\s*"(.+)"', text, re.MULTILINE):
        theirs = layer_of(header)
        if theirs is None or theirs > own or ".." in header:
            found.append(f"{path} includes {header}, which is in neither {LAYERS[own]} nor a layer that it may use")
        elif LAYERS[own] in KNOW_NO_GAME and not NO_GAME.match(header):
            found.append(f"{path} includes {header}, but {LAYERS[own]} knows no game")
    return found


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    files = [file for top in {layer.split("/")[0] for layer in LAYERS} for file in (root / top).rglob("*.[ch]pp")]
    found = [line for file in sorted(files) for line in complaints_about(str(file.relative_to(root)), file.read_text())]
    print("\n".join(found) or f"Layers: the includes of {len(files)} files point the right way")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
