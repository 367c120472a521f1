"""What the tests of the arena's pages share."""

import contextlib

import pytest

from club import Club
from harness import ROOT, wait_until

QUICK = (ROOT / "bots/starters/c/bot.c").read_text()
STRATEGY = "return random.choice(candidates)"
MARKS = [pytest.mark.browser, pytest.mark.xdist_group("arena")]


@contextlib.contextmanager
def hosted(browser, folder, *options, **settings):
    with Club(folder, *options, **settings) as club:
        yield club
        assert browser.leave() == []  # A page left on a stopped arena would log errors.


def follow(browser, link, words):
    browser.driver.get(link)
    browser.wait_for(".who", words)


def source(browser):
    wait_until(lambda: browser.texts(".CodeMirror"))
    return browser.measure(".CodeMirror", "e.CodeMirror.getValue()")


def select_in_editor(browser, text):
    at = source(browser).index(text)
    browser.script("const editor = document.querySelector('.CodeMirror').CodeMirror; editor.focus();"
                   "editor.setSelection(...[...arguments].map(at => editor.posFromIndex(at)))", at, at + len(text))


def press_when_there(browser, selector):
    wait_until(lambda: browser.texts(selector) and not browser.texts("[aria-busy]"))
    browser.click(selector)


def confirm(browser, selector):
    press_when_there(browser, selector)
    browser.driver.switch_to.alert.accept()
