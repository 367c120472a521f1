"""The published site, as files and in headless Chromium."""

import collections
import itertools
import os
import shutil
import urllib.parse

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys

from harness import HOUSE, ROOT, actor, arbitro, wait_until
from spectator import HOSTILE, data_in, found, gated_match, house, running, serving

# One worker runs them all, so that they share a browser.
pytestmark = pytest.mark.xdist_group("site")


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser")
        for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "disable-dev-shm-usage", "no-proxy-server", "lang=en",
                     "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.script = self.driver.execute_script

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def open(self, site, *parts):
        """`site` is a tournament's results or a URL."""
        self.driver.get(site if isinstance(site, str) else (site.folder / "site/index.html").as_uri())
        self.go(*parts)

    def go(self, *parts):
        self.script("location.hash = arguments[0]", "/" + "/".join(urllib.parse.quote(str(p), "") for p in parts))
        self.settle()

    def settle(self):
        wait_until(lambda: self.script("return document.querySelector('main').dataset.address === location.hash"))

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()


@pytest.fixture(scope="module")
def chromium():
    browser = Browser()
    yield browser
    browser.driver.quit()


@pytest.fixture
def browser(chromium):
    chromium.resize(1280, 800)
    yield chromium
    chromium.script("try { localStorage.clear() } catch {}")
    chromium.driver.get("about:blank")
    assert chromium.driver.get_log("browser") == []


def published(*arguments, **options):
    results = found(*arguments, **options)
    assert arbitro("publish", results.folder).stdout == f"{results.folder}/site/index.html\n"
    return results


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    bots = dict.fromkeys(HOSTILE, HOUSE) | {"Rude": actor("echo", "guess1:say=<img src=x onerror=a()>\\n")}
    head = "prizes = ['<b>A trip</b>', 'A monitor']\n[calendar]\nstart = 2027-03-01T17:00:00Z\nplace = '<i>Aula</i>'"
    results = found(tmp_path_factory.mktemp("contest"), bots, head, name="</title><u>Cup</u>")
    (results.folder / "screens").mkdir(exist_ok=True)
    shutil.copy(ROOT / "docs/site.png", results.folder / "screens/1.2-2.png")
    (results.folder / "screens/1.3-1.png").symlink_to("../tournament.db")
    arbitro("publish", results.folder)
    return results


def test_the_site_holds_the_public_files_and_nothing_private(contest):
    site = contest.folder / "site"
    for name in "standings.json", "games.jsonl":
        assert (site / name).read_bytes() == (contest.folder / name).read_bytes()
    assert "heard" in contest.log("Rude")
    everything = b"".join(file.read_bytes() for file in site.rglob("*.*"))
    for private in "heard", "actor.py", "house:", str(contest.folder.parent), "SQLite format":
        assert private.encode() not in everything
    arbitro("verify", site)


def test_histograms_count_every_code_found(contest):
    expected = collections.Counter((game["players"][side], len(clues)) for game in contest.games
                                   for side, clues in enumerate(game["clues"]) if clues[-1:] == ["0H 5M"])
    data = contest.folder / "site/data"
    assert expected == {(row["name"], guesses): count
                        for row in data_in((data / "tournament.js").read_text())["standings"] for guesses, count
                        in enumerate(data_in((data / f"entrant-{row['id']}.js").read_text())["found_in"], 1) if count}


def test_publishing_again_drops_stale_data_and_keeps_the_organisers_files(tmp_path):
    site = published(tmp_path, house(2), command="schedule").folder / "site"
    assert not any(b"keep quiet" in file.read_bytes() for file in site.rglob("*.*"))
    (site / "CNAME").touch()
    (site / "data/entrant-9.js").touch()
    arbitro("publish", site.parent)
    assert (site / "CNAME").exists() and not (site / "data/entrant-9.js").exists()
    assert "no tournament" in arbitro("publish", tmp_path, status=2).stderr


@pytest.mark.browser
def test_hostile_text_is_text_on_every_page_and_fits_a_phone(browser, contest):
    browser.resize(360, 740)
    browser.open(contest)
    assert browser.driver.title == "</title><u>Cup</u>"
    assert browser.texts("td.entrant a") == list(contest.rows)
    assert browser.texts(".podium a") == list(contest.rows)[:3]
    assert browser.texts(".prizes li")[0] == "<b>A trip</b>" + contest.standings["champion"]
    matches = contest.standings["phases"][0]["matches"]
    pages = {("",): HOSTILE, ("bracket",): HOSTILE, ("matches",): [*HOSTILE, "<i>Aula</i>"],
             ("record",): [contest.standings["seed_commitment"]], ("entrant", "Rude"): ["<img src=x"]}
    pages |= {("entrant", name): [name] for name in HOSTILE}
    pages |= {(*page, match["id"], 1): match["players"] for match in matches for page in [("match",), ("game",)]}
    for page, texts in pages.items():
        browser.go(*page)
        assert all(text in browser.texts("main")[0] for text in texts), page
        assert browser.texts("body :is(script, u, i, img[onerror]), .error") == [], page
        assert browser.script("return document.documentElement.scrollWidth <= innerWidth"), page


@pytest.mark.browser
def test_standings_sort_and_the_language_and_theme_switch(browser, contest):
    browser.open(contest)
    won = sorted(str(row["won"]).rjust(3) for row in contest.rows.values())
    for expected in reversed(won), won:
        browser.click("#sort-won")
        assert browser.texts("td.won") == [text.strip() for text in expected]
    paper = "return getComputedStyle(document.body).backgroundColor"
    light = browser.script(paper)
    browser.click("#theme")
    browser.click("#language")
    browser.open(contest)
    assert browser.texts("#tab-standings") == ["Clasificación"] and browser.script(paper) != light


def clue(secret, guess):
    muertos = sum(a == b for a, b in zip(secret, guess))
    return f"{sum(min(secret.count(digit), guess.count(digit)) for digit in set(guess)) - muertos}H {muertos}M"


@pytest.mark.browser
def test_a_replay_steps_by_keyboard_and_counts_the_codes_left(browser, tmp_path):
    rules = "format = 'league'\n[rules]\nlength = 4\ndigits = '0-4'\nrepeats = true\ngames_per_pairing = 450"
    results = published(tmp_path, house(2), rules)
    game = next(game for game in results.games[400:] if game["winner"] == game["players"][0])
    browser.open(results, "game", "1.1", game["game"], 0)
    browser.press(Keys.HOME)
    left = [["".join(code) for code in itertools.product("01234", repeat=4)]] * 2
    for step in range(2 * len(game["guesses"][0])):
        assert browser.texts(".remaining b") == [str(len(codes)) for codes in left]
        assert bool(browser.texts(".last-chance")) == (step == 2 * len(game["guesses"][0]) - 1)
        browser.press(Keys.RIGHT)
        guess, given = (game[key][step % 2][step // 2] for key in ("guesses", "clues"))
        assert browser.texts("[aria-current=step] :is(.code, .pegs)") == [
            guess, "M" * int(given[3]) + "H" * int(given[0])]
        left[step % 2] = [code for code in left[step % 2] if clue(code, guess) == given]
    assert browser.texts(".outcome") == [f"{game['winner']} wins"]
    browser.press(Keys.LEFT)
    browser.driver.refresh()
    browser.settle()
    assert browser.texts(".outcome") == [f"Move {step}"]
    for part, count in (1, 200), (2, 200), (3, 50):
        browser.go("match", "1.1", part)
        assert len(browser.texts(".games li")) == count


@pytest.mark.browser
def test_the_bracket_draws_each_path_and_a_match_its_screen(browser, contest):
    browser.open(contest, "bracket")
    assert len(browser.texts(".bracket path")) == sum(row["phase"] - 1 for row in contest.rows.values())
    assert set(browser.texts(".seat.lit svg")) == {contest.standings["champion"]}
    browser.go("match", "1.2")
    wait_until(lambda: browser.script("return document.querySelector('.screens img').naturalWidth"))
    for page in [("match", "1.99"), ("game", "1.1", 7), ("entrant", "Nobody"), ("matches", 99), ("constructor",)]:
        browser.go(*page)
        assert "no such page" in browser.texts(".error")[0]


@pytest.mark.browser
def test_a_knockout_has_a_tree_and_its_rulings(browser, tmp_path):
    results = found(tmp_path, house(6), "format = 'knockout'", "schedule")
    arbitro("resume", results.folder, "--phases", 1)
    arbitro("amend", results.folder, "--withdraw", "Bot 2", "--reason", "<u>Left</u>")
    arbitro("resume", results.folder)
    browser.open(results, "bracket")
    assert len(browser.texts(".frame:not(.bye)")) == 5 and len(browser.texts(".frame.bye")) == 2
    browser.go("record")
    assert browser.texts(".rulings :is(b, blockquote)") == ["Bot 2 was withdrawn", "<u>Left</u>"]


@pytest.mark.browser
def test_a_league_has_a_cross_table_and_intervals(browser, tmp_path):
    results = published(tmp_path, dict.fromkeys(HOSTILE[:4], HOUSE), "format = 'league'")
    browser.open(results, "bracket")
    scores = {}
    for match in results.standings["phases"][0]["matches"]:
        for order in 1, -1:
            scores[tuple(match["players"][::order])] = "{}–{}".format(*match["score"][::order])
    assert [text.rstrip("▲▼") for text in browser.texts(".cross tbody td")] == [
        scores.get(pair, "") for pair in itertools.product(results.rows, repeat=2)]
    for text, row in zip(browser.texts(".ratings small"), results.rows.values(), strict=True):
        assert [int(end) for end in text.split(" … ")] == pytest.approx(row["elo_interval"], abs=0.5)


@pytest.mark.browser
def test_the_live_page_follows_a_game_to_the_podium(browser, tmp_path):
    results = gated_match(tmp_path)
    with serving(results.folder) as server, running("resume", results.folder, "--sandbox", "off"):
        browser.open(server.url, "live")
        wait_until(lambda: browser.texts(".live li:not(.empty, .due) .code") == ["98765", "★★★★★", "12346"])
        assert browser.texts(".due .last-chance") == ["Last chance"]
        (tmp_path / "gate").touch()
        wait_until(lambda: browser.texts(".podium a")[:1] == ["Ana"])
        loaded = browser.script("return performance.getEntriesByType('resource').map(entry => entry.name)")
        assert loaded and all(url.startswith(server.url) for url in loaded)
        browser.open(results)  # A page left on a stopped server would log errors.
