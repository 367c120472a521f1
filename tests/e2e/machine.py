"""What this machine can confine bots with, and how to make it seem to have less."""

import atexit
import ctypes
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

NAMESPACES = subprocess.run("bwrap --unshare-all --ro-bind / / --proc /proc true", shell=True,
                            capture_output=True).returncode == 0
LANDLOCK = ctypes.CDLL(None).syscall(444, None, 0, 1)
SANDBOX = NAMESPACES or LANDLOCK >= 2

needs_namespaces = pytest.mark.skipif(not NAMESPACES, reason="this machine refuses namespaces")
needs_sandbox = pytest.mark.skipif(not SANDBOX, reason="no sandbox works on this machine")
both_modes = pytest.mark.parametrize("mode", [pytest.param("on", marks=needs_sandbox), "off"])


@functools.cache
def stand_ins():
    folder = Path(tempfile.mkdtemp(prefix="machine"))
    atexit.register(shutil.rmtree, folder)
    folder.chmod(0o755)
    (folder / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1\n")
    (folder / "bwrap").chmod(0o755)
    subprocess.run(["cc", "-shared", "-fPIC", "-o", folder / "old.so", Path(__file__).with_name("old_kernel.c")],
                   check=True)
    return folder


def with_only_landlock(version):
    """The environment of a machine where bubblewrap fails. With version 0 it has no sandbox."""
    if version and LANDLOCK < 2:
        pytest.skip("this machine has no Landlock")
    return os.environ | {"PATH": f"{stand_ins()}:{os.environ['PATH']}", "LD_PRELOAD": str(stand_ins() / "old.so"),
                         "LANDLOCK_VERSION": str(version), "ASAN_OPTIONS": "exitcode=99:verify_asan_link_order=0"}


def confined_by(means):
    """The environment for "bubblewrap", "Landlock", or as in "Landlock 2"."""
    if means != "bubblewrap":
        return with_only_landlock(int(means.removeprefix("Landlock") or 99))
    if not NAMESPACES:
        pytest.skip("this machine refuses namespaces")
    return dict(os.environ)
