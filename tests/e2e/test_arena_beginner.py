"""A beginner's first evening in an arena, in a browser: the editor, the guide, and whether a version is better."""

import collections
import itertools
import re
import time

import pytest
from selenium.webdriver import Keys

from arena_pages import MARKS, STRATEGY, confirm, follow, hosted, press_when_there, select_in_editor, source
from club import STARTER, pupil
from harness import wait_until

pytestmark = MARKS

SMALL = 'house = []\n[rules]\nlength = 3\ndigits = "1-7"'


@pytest.fixture
def club(browser, tmp_path):
    limits = {"first_games": 60, "most_games": 60, "challenge_games": 30}
    with hosted(browser, tmp_path / "club", settings=SMALL, limits=limits) as arena:
        yield arena


def clue(secret, guess):
    placed = sum(a == b for a, b in zip(secret, guess))
    return f"{sum((collections.Counter(secret) & collections.Counter(guess)).values()) - placed}H {placed}M"


def test_the_editor_indents_and_keeps_a_draft_through_a_lost_connection(browser, club):
    follow(browser, club.invite("Ana").link, "Ana")
    browser.go("editor", "python")
    select_in_editor(browser, STRATEGY)
    browser.press("if history:", Keys.ENTER, "pass")
    draft = STARTER.replace(STRATEGY, "if history:\n        pass")
    assert source(browser) == draft
    select_in_editor(browser, "history:\n        pa")
    browser.press(Keys.TAB)
    assert source(browser) == STARTER.replace(STRATEGY, "    if history:\n            pass")
    browser.chord(Keys.SHIFT, Keys.TAB)
    browser.reload()
    assert source(browser) == draft

    browser.driver.set_network_conditions(offline=True, latency=0, throughput=-1)
    browser.click("#submit")
    browser.wait_for("aside", "The arena did not answer")
    browser.wait_for(".offline", "No connection")
    assert source(browser) == draft
    browser.driver.delete_network_conditions()
    wait_until(lambda: not browser.texts(".offline"))
    press_when_there(browser, "#submit")
    browser.wait_for("h2", "Version 1")
    assert all("net::ERR_" in line for line in browser.log())


def test_the_editor_says_when_it_cannot_read_a_files_letters(browser, club):
    ana = club.invite("Ana")
    for encoding in "utf-8", "latin-1":
        ana.submit("# año\n)".encode(encoding))
    follow(browser, ana.link, "Ana")
    browser.go("editor", 1)
    assert source(browser) == "# año\n)" and browser.texts(".garbled") == []
    browser.go("editor", 2)
    assert "not in UTF-8" in browser.text(".garbled")
    select_in_editor(browser, "\ufffd")
    browser.press("ñ")
    wait_until(lambda: not browser.texts(".garbled"))
    browser.press("s")
    assert source(browser) == "# añso\n)"


@pytest.mark.any_browser
def test_the_editor_has_colours_undoes_by_words_and_keeps_the_focus(browser, club):
    follow(browser, club.invite("Ana").link, "Ana")
    browser.click("#write")
    select_in_editor(browser, STRATEGY)
    colours = {browser.measure(f".cm-{kind}", "getComputedStyle(e).color") for kind in ("keyword", "string", "def")}
    assert len(colours) == 3
    browser.press(Keys.RIGHT, "  # one tw")
    time.sleep(1.5)
    browser.press("o three")
    for left in "  # one two", "  # one":
        browser.chord(Keys.CONTROL, "z")
        assert source(browser) == STARTER.replace(STRATEGY, STRATEGY + left)
    browser.chord(Keys.SHIFT, Keys.TAB)
    assert f"\n{STRATEGY}  # one\n" in source(browser) and browser.texts(".CodeMirror-focused")
    browser.press(Keys.ESCAPE, Keys.TAB)
    wait_until(lambda: not browser.texts(".CodeMirror-focused"))
    confirm(browser, "#discard")
    wait_until(lambda: source(browser) == STARTER)
    loaded = browser.script("return performance.getEntriesByType('resource').map(entry => entry.name)")
    assert club.url + "codemirror.js" in loaded and all(url.startswith(club.url) for url in loaded)


@pytest.mark.any_browser
def test_the_editor_opens_on_the_latest_work_and_at_the_line_of_the_error(browser, club):
    ana = club.invite("Ana")
    follow(browser, ana.link, "Ana")
    browser.click("#write")
    select_in_editor(browser, STRATEGY)
    browser.press("return random.choice([])")
    browser.chord(Keys.CONTROL, Keys.ENTER)
    browser.wait_for(".verdict", "rejected")
    browser.driver.back()
    wait_until(lambda: browser.texts("#editor-1 .at-fault"))
    assert source(browser) == STARTER.replace(STRATEGY, "return random.choice([])")

    def line_in_sight():
        assert browser.measure(".at-fault", "box.top >= e.closest('.editor').getBoundingClientRect().top")
        assert browser.in_sight(".at-fault")
        return browser.measure(".CodeMirror", "e.CodeMirror.getLine(e.CodeMirror.getCursor().line)").strip()

    assert line_in_sight() == "return random.choice([])"
    browser.press("# a draft ")
    browser.open(club.url, "bot")
    browser.click("#tab-editor")
    assert "# a draft return" in source(browser)
    ana.submit("int main(void) {\r\n" + "\r\n" * 90 + "\treturn missing;\r\n}\r\n", "mi bot (2).c")
    browser.open(club.url, "bot")
    browser.click("#tab-editor")
    wait_until(lambda: browser.texts("#editor-2 .at-fault"))
    assert line_in_sight() == "return missing;" and "Version 1 · bot.py · changed" in browser.texts("option")


@pytest.mark.any_browser
def test_a_version_is_compared_with_the_last_and_has_the_way_back(browser, club):
    ana = club.invite("Ana")
    for slips in "wasteful", "", "wasteful":
        ana.enter(pupil(slips) + f"// {time.time()}", "bot.c")
    follow(browser, ana.link, "Ana")
    browser.go("version", 2)
    assert "Better than version 1" in browser.text(".verdict.good")
    browser.go("version", 3)
    assert "Worse than version 2" in browser.text(".verdict") and browser.texts(".good") == []

    costly = ana.json("api/versions/3")["costliest"][0]
    codes = [code for code in map("".join, itertools.permutations("1234567", 3))
             if [clue(code, guess) for guess in costly["guesses"][:-1]] == costly["clues"][:-1]]
    groups = [collections.Counter(clue(code, guess) for code in codes)
              for guess in (costly["guesses"][-1], costly["better"])]
    assert browser.texts(".split")[:2] == [
        f"Groups: {len(sizes)}. Codes in the largest: {max(sizes.values())}." for sizes in groups]

    press_when_there(browser, "#challengeVersion")
    wait_until(lambda: browser.texts(".versus .name") == ["Ana v3", "Ana v2"])
    browser.go("version", 3)
    press_when_there(browser, "#goBack")
    browser.wait_for("h2", "Version 2")
    assert ana.json("api/me")["active"] == 2
    assert ana.enter(pupil(), "bot.c")["compared"]["version"] == 2
    ana.enter(pupil(), "bot.c")
    browser.go("version", 5)
    assert "The same file as version 4" in browser.text(".verdict") and browser.texts("#goBack") == []


def test_a_member_hears_of_a_fault_and_reads_their_own_log(browser, club):
    ana, blas, eva = club.invite("Ana", "Blas", "Eva")
    ana.enter(pupil("wasteful sore_loser", before='fputs("Ana thinks\\n", stderr);'), "bot.c")
    blas.enter(pupil(before='fputs("Blas thinks\\n", stderr);'), "bot.c")
    follow(browser, ana.link, "Ana")
    assert browser.texts(".faulted") == []
    blas.challenge("Ana")
    browser.wait_for(".faulted", "had a fault in challenge 1")
    browser.click(".faulted a")
    press_when_there(browser, "#log")
    browser.wait_for(".log", "Ana thinks")
    assert "Blas thinks" not in browser.text("main") and "status 7" in browser.text(".failure")
    log = blas.get("api/challenges/1/log").body
    assert b"Blas thinks" in log and b"Ana" not in log and blas.json("api/me")["faults"] is None
    assert "owner alone" in eva.get("api/challenges/1/log").error(403)
    press_when_there(browser, "#dismiss")
    wait_until(lambda: not browser.texts(".faulted"))


@pytest.mark.parametrize("rules", ["", 'length = 4\ndigits = "1-2"\nrepeats = true', 'length = 4\ndigits = "1-5"'])
def test_the_guides_clue_is_true_of_the_arenas_board_in_both_languages(browser, tmp_path, rules):
    with hosted(browser, tmp_path / "club", settings="house = []\n[rules]\n" + rules) as club:
        browser.open(club.url, "guide")
        secret, guess = browser.texts(".facts .code")
        assert browser.text(".clue") == clue(secret, guess)
        assert len(secret) == club.public.json("api/info")["rules"]["length"]
        english = browser.texts(".lessons li, .house td:last-child")
        browser.click("#language")
        browser.wait_for("h2", "Una pista")
        assert len(english) == 9 and not set(english) & set(browser.texts("li, td"))
        assert not re.search(r"guide\.|\{\d\}|undefined", browser.text("main"))
