"""The fixtures that several files share."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def chromium():
    from chromium import Browser  # Only these tests need Selenium.
    browser = Browser()
    yield browser
    browser.driver.quit()


@pytest.fixture
def browser(chromium):
    chromium.resize(1280, 800)
    yield chromium
    assert chromium.leave() == []


@pytest.fixture(scope="session")
def bad_disk(tmp_path_factory):
    """Gives the environment in which a folder's disk is as bad_disk.c describes."""
    library = tmp_path_factory.mktemp("shim") / "bad_disk.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("bad_disk.c")], check=True)
    return lambda folder, **settings: {
        **os.environ, "LD_PRELOAD": str(library), "BAD_DISK": str(folder),
        **{f"BAD_DISK_{name.upper()}": str(value) for name, value in settings.items()}}
