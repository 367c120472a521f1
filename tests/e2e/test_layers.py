"""The check that keeps the layers apart."""

import subprocess

import pytest
from harness import PYTHON, ROOT


@pytest.mark.parametrize("file, header, status", [
    ("referee/cli/a.cpp", "referee/seats/seat.hpp", 0), ("referee/seats/a.cpp", "referee/cli/terminal.hpp", 1),
    ("base/a.hpp", "protocol/text.hpp", 0), ("base/a.hpp", "protocol/game.hpp", 1),
    ("results/a.cpp", "base/../referee/cli/terminal.hpp", 1), ("referee/stray/a.cpp", "base/files.hpp", 1)])
def test_an_include_may_point_one_way_only(tmp_path, file, header, status):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f'#include "{header}"\n')
    done = subprocess.run([PYTHON, ROOT / ".ci/layers.py", tmp_path], capture_output=True, text=True)
    assert (done.returncode, file in done.stdout) == (status, status == 1)
