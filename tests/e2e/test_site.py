"""The published site, as files and in headless Chromium."""

import collections
import itertools
import re
import shutil

import pytest
from selenium.webdriver import ActionChains, Keys

from harness import HOUSE, ROOT, Results, actor, arbitro, wait_until
from spectator import HOSTILE, data_in, found, house, published

# One worker runs them all, so that they share a browser.
pytestmark = pytest.mark.xdist_group("site")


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
             ("show",): ["</title><u>Cup</u>"], ("show", "1.2", 5): matches[1]["players"],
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
    rules += "\nrelabel = false"
    results = published(tmp_path, house(2), rules)
    game = next(game for game in results.games[400:] if game["winner"] == game["players"][0])
    browser.open(results, "game", "1.1", game["game"], 0)
    browser.press(Keys.HOME)
    left = [["".join(code) for code in itertools.product("01234", repeat=4)]] * 2
    for step in range(2 * len(game["guesses"][0])):
        assert browser.texts(".remaining b") == [str(len(codes)) for codes in left][::1 if game["game"] % 2 else -1]
        assert bool(browser.texts(".last-chance")) == (step == 2 * len(game["guesses"][0]) - 1)
        browser.press(Keys.RIGHT)
        guess, given = (game[key][step % 2][step // 2] for key in ("guesses", "clues"))
        assert browser.texts("[aria-current=step] :is(.code, .pegs)") == [
            guess, "M" * int(given[3]) + "H" * int(given[0])]
        left[step % 2] = [code for code in left[step % 2] if clue(code, guess) == given]
    assert browser.texts(".outcome") == [f"{game['winner']} wins"]
    browser.press(Keys.LEFT)
    browser.reload()
    assert browser.texts(".outcome") == [f"Move {step}"]
    for part, count in (1, 200), (2, 200), (3, 50):
        browser.go("match", "1.1", part)
        assert len(browser.texts(".games li")) == count
    browser.go("game", "1.1", 200, 0)
    sides = browser.texts(".side h3 .name")
    for link, number in ("#after", 201), ("#before", 200):
        browser.click(link)
        browser.wait_for("h2", f"Game {number}")
        assert browser.texts(".side h3 .name") == sides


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
    browser.click("main a")
    browser.wait_for(".podium", contest.standings["champion"])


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
def test_what_counts_for_nobody_is_marked_and_the_rest_adds_up(browser, tmp_path):
    bots = house(3) | {"Broken": actor("secret:do=sys.exit(1)")}
    results = published(tmp_path, bots, "format = 'league'\n[rules]\non_fault = 'forfeit_game'\ngames_per_pairing = 6")
    browser.open(results, "bracket")
    assert browser.texts(".void, .void-note") == []
    arbitro("amend", results.folder, "--withdraw", "Bot 2", "--reason", "Copied")
    results = Results(results.folder)
    browser.open(results, "bracket")
    assert len(browser.texts("td.void s")) == 6 and "Bot 2 was withdrawn" in browser.text(".void-note")
    for number, row in enumerate(results.rows.values(), 1):
        scores = browser.texts(f".cross tbody tr:nth-child({number}) td:not(.void) span")
        assert sum(int(score.partition("–")[0]) for score in scores) == row["won"]
    matches = {frozenset(match["players"]): match["id"] for match in results.standings["phases"][0]["matches"]}
    for page, marked in [(("",), ".void-note"), (("matches",), "li.void"), (("entrant", "Bot 1"), "li.void"),
                         (("match", matches[frozenset(["Bot 1", "Bot 2"])]), ".void-note")]:
        browser.go(*page)
        assert "for nobody" in browser.text(marked) and "Bot 2 was withdrawn" in browser.text(marked), page

    for page, shown in [(("match", matches[frozenset(["Bot 1", "Broken"])]), ".result"), (("matches",), ".matches")]:
        browser.go(*page)
        assert "Broken forfeited 6 of 6 games" in browser.text(shown)
    browser.go("bracket")
    assert sorted(text for text in browser.texts("td:not(.void) a") if "⚑" in text) == ["0–6▼⚑"] * 2 + ["6–0▲⚑"] * 2
    browser.go("")
    assert dict(zip(results.rows, browser.texts("td.forfeits"))) == dict.fromkeys(house(3), "0") | {"Broken": "12"}


@pytest.mark.browser
def test_an_exam_shows_scores_and_no_contest_with_the_examiner(browser, tmp_path):
    results = published(tmp_path, house(2) | {"Broken": "false"}, "format = 'exam'\n[rules]\nexam_games = 10")
    browser.open(results)
    for text, row in zip(browser.texts("td.score"), results.rows.values(), strict=True):
        assert [float(part) for part in re.findall(r"\d+\.\d\d", text)] == pytest.approx(
            [row["score"], *row["score_interval"]], abs=0.0051)
    assert browser.texts("td:is(.won, .points, .elo)") == [] and "covers all games" in browser.text("main")
    browser.go("bracket")
    assert browser.texts(".ratings .name") == list(results.rows)
    for match in results.standings["phases"][0]["matches"]:
        name = match["players"][0]
        browser.go("match", match["id"])
        assert f"{name} scores" in browser.text(".result") and browser.texts(".versus a") == [name]
        assert set(browser.texts(".games bdi")) == {"Broken: Crash" if name == "Broken" else "Code found"}
    for page in ("matches",), ("game", "1.1", 2), ("entrant", "Bot 1"), ("record",), ("show", "1.1", "result"):
        browser.go(*page)
        assert not re.search(r"wins|undefined|NaN|\(examiner\)|_", browser.text("main")), page
        assert browser.texts(".error") == []


@pytest.mark.browser
def test_a_swiss_has_a_column_for_each_round(browser, tmp_path):
    results = published(tmp_path, house(5), "format = 'swiss'\n[rules]\nrounds = 3\ngames_per_pairing = 4")
    browser.open(results)
    assert browser.texts("td.buchholz") == [f"{row['buchholz']:.1f}" for row in results.rows.values()]
    assert "only the games in which the code was found" in browser.text("main")
    browser.go("bracket")
    cells = {(name, phase["number"]): "bye" for phase in results.standings["phases"] for name in phase["byes"]}
    for phase in results.standings["phases"]:
        for match, order in itertools.product(phase["matches"], [1, -1]):
            own, rival = match["players"][::order]
            cells[own, phase["number"]] = "{}–{}".format(*match["score"][::order]) + rival
    assert [re.sub("[▲▼]", "", text) for text in browser.texts(".cross tbody td")] == [
        cells[key] for key in itertools.product(results.rows, [1, 2, 3])]


@pytest.mark.browser
def test_a_gauntlet_shows_the_share_that_ranks_it_and_relabel_what_each_bot_wrote(browser, tmp_path):
    results = published(tmp_path, house(3), "format = 'gauntlet'\n[rules]\nrelabel = true\ngames_per_pairing = 4")
    browser.open(results)
    assert [float(text) for text in browser.texts("td.share")] == pytest.approx(
        [100 * row["points_share"] for row in results.rows.values()], abs=0.051)
    game = results.games[0]
    for step, side, turn in (1, 0, 0), (2, 1, 0), (3, 0, 1):
        browser.go("game", "1.1", 1, 0, step)
        assert browser.text("[aria-current=step] .code") == game["guesses"][side][turn]
        assert browser.text(".printed") == f"· {game['players'][side]} wrote {game['printed'][side][turn]}"
    assert "secretly renamed" in browser.text("main")
    browser.go("record")
    assert "Digits and places secretly renamedYes" in browser.texts(".facts div")


@pytest.mark.browser
def test_the_ratings_chart_has_everyone_and_an_outlier_does_not_flatten_it(browser, tmp_path):
    results = published(tmp_path, house(22) | {"Broken": "false"},
                        "format = 'league'\n[rules]\non_fault = 'forfeit_game'\ngames_per_pairing = 20")
    browser.open(results, "bracket")
    assert browser.texts(".ratings .name") == list(results.rows)
    assert browser.texts(".ratings tr:has(.beyond) .name") == ["Broken"]
    assert browser.measure(".interval", "box.width / e.parentNode.clientWidth") > 0.2


@pytest.mark.browser
def test_before_play_nobody_is_ranked_and_a_bye_says_when_it_plays(browser, tmp_path):
    head = "format = 'knockout'\n[calendar]\nstart = 2027-03-01T12:00:00Z\nphase_interval = '7d'\nplace = 'Aula 3'"
    results = found(tmp_path, house(5), head, "schedule")
    browser.open(results)
    assert browser.texts("td.entrant a") == list(house(5)) and browser.texts("td.rank, td.decidedBy") == []
    assert "Play has not begun" in browser.text(".rest")
    phase = results.standings["phases"][0]
    resting, playing = phase["byes"][0], phase["matches"][0]["players"][0]
    for name, words in [(resting, ["Phase 2", "Mar 8"]), (playing, ["1.1", "Mar 1"])]:
        browser.go("entrant", name)
        assert all(word in browser.text(".next") for word in [*words, "Aula 3"])
        assert bool(browser.texts(".byes")) == (name in phase["byes"])


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    head = "format = 'knockout'\nprizes = ['Gold', 'Silver', 'Bronze']\nplayoff_games = 4"
    return published(tmp_path_factory.mktemp("cup"), house(31) | {"O'Neill Ñu": HOUSE}, head)


@pytest.mark.browser
def test_a_playoff_is_in_the_tree(browser, cup):
    browser.open(cup, "bracket")
    assert browser.texts(".bracket .heading")[-1] == "Phase 6 · Play-off"
    (playoff,) = cup.standings["phases"][-1]["matches"]
    assert browser.texts(".bracket a[href$='6.1'] .verdict") == [str(won) for won in playoff["score"]]


@pytest.mark.browser
def test_a_finger_scrolls_the_bracket_and_only_a_mouse_moves_the_highlight(browser, cup):
    champion = cup.standings["champion"]
    browser.resize(390, 740, touch=True)
    browser.open(cup, "bracket")
    assert browser.in_sight(".seat.lit[data-reveal]") and browser.in_sight("#follow")
    start = browser.measure(".scroller", "e.scrollLeft")
    runner_up = "a[href$='5.1'] .seat:not(.lit)"
    browser.swipe(runner_up, 120)
    wait_until(lambda: browser.measure(".scroller", "e.scrollLeft") < start)
    assert set(browser.texts(".seat.lit svg")) == {champion}

    browser.resize(1280, 800)
    last = list(cup.rows)[-1]
    browser.choose("#follow", last)
    wait_until(lambda: browser.texts(".seat.lit svg") == [last])
    assert browser.in_sight(".seat.lit")
    ActionChains(browser.driver).move_to_element(browser.driver.find_element("css selector", runner_up)).perform()
    assert set(browser.texts(".seat.lit svg")) <= set(list(cup.rows)[:2])


@pytest.mark.browser
def test_back_returns_to_the_same_place_and_each_page_has_its_title(browser, cup):
    browser.resize(390, 740, touch=True)
    browser.open(cup)
    browser.script("scrollTo(0, 900); document.querySelector('.scroller').scrollLeft = 300")
    assert browser.measure("td.entrant", "box.left >= 0 && box.right < innerWidth")
    browser.go("record")
    assert browser.script("return scrollY") == 0
    assert "Time for a move4 minutes" in browser.texts(".facts div") and "_" not in browser.text(".facts")
    browser.driver.back()
    browser.settle()
    assert browser.measure(".scroller", "[scrollY, e.scrollLeft]") == [900, 300]
    pages = [("",), ("bracket",), ("matches", 1), ("matches", 2), ("match", "1.1"), ("game", "1.1", 1), ("record",),
             ("game", "1.2", 1), ("entrant", "Bot 1"), ("entrant", "Bot 2"), ("show",), ("nowhere",)]
    assert len({browser.go(*page) or browser.driver.title for page in pages}) == len(pages)


@pytest.mark.browser
def test_the_buttons_outlast_an_address_that_chose_otherwise_and_spanish_fits_a_phone(browser, cup):
    browser.resize(390, 740, touch=True)
    browser.open((cup.folder / "site/index.html").as_uri() + "?lang=en&theme=dark", "game", "1.1", 1)
    browser.click("#language")
    browser.click("#theme")
    browser.reload()
    assert browser.measure("html", "[e.lang, e.dataset.theme]") == ["es", "light"]
    assert browser.font_size(".board .pegs span") >= 12
    assert browser.in_sight("#tab-record")
    assert browser.measure("#tab-record", "box.top") == browser.measure("#tab-standings", "box.top")


@pytest.mark.browser
def test_search_forgives_a_phones_keyboard_and_says_when_it_finds_nobody(browser, cup):
    browser.open(cup)
    browser.click("#search")
    browser.press("o’neill nu ")
    assert browser.texts("td.entrant a") == ["O'Neill Ñu"] and browser.texts(".nobody") == []
    browser.press("z")
    assert browser.texts("td.entrant") == [] and "o’neill nu z" in browser.text(".nobody")
