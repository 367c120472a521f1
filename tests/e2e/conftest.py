"""The fixtures that several files share."""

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
