"""The fixtures that several files share."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_browser(tmp_path_factory):
    from browser import Browser  # Only these tests need Selenium.
    browser = Browser(tmp_path_factory.mktemp("downloads"))
    yield browser
    browser.driver.quit()


@pytest.fixture
def browser(shared_browser):
    shared_browser.resize(1280, 800)
    yield shared_browser
    assert shared_browser.leave() == []


@pytest.fixture(scope="session")
def bad_disk(tmp_path_factory):
    """Gives the environment in which a folder's disk is as bad_disk.c describes."""
    library = tmp_path_factory.mktemp("shim") / "bad_disk.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("bad_disk.c")], check=True)
    return lambda folder, **settings: {
        **os.environ, "LD_PRELOAD": str(library), "BAD_DISK": str(folder),
        **{f"BAD_DISK_{name.upper()}": str(value) for name, value in settings.items()}}
