"""The live view and the projector's, in a browser."""

import signal

import pytest
from selenium.webdriver import Keys

from harness import Results, actor, arbitro, wait_until
from spectator import found, gated_match, house, published, running, serving

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("site")]

GUESSES = ".board li:not(.empty, .due) .code"


def playing(results):
    return running("resume", results.folder, "--sandbox", "off")


@pytest.mark.any_browser
def test_the_live_page_follows_a_game_to_the_podium(browser, tmp_path):
    results = gated_match(tmp_path)
    with serving(results.folder) as server, playing(results):
        browser.open(server.url, "live")
        wait_until(lambda: browser.texts(GUESSES) == ["98765", "★★★★★", "12346"])
        assert browser.texts(".due .last-chance") == ["Last chance"]
        (tmp_path / "gate").touch()
        wait_until(lambda: browser.texts(".podium a")[:1] == ["Ana"])
        loaded = browser.script("return performance.getEntriesByType('resource').map(entry => entry.name)")
        assert loaded and all(url.startswith(server.url) for url in loaded)
        browser.open(results)  # A page left on a stopped server would log errors.


def test_each_game_and_the_title_are_told_and_nothing_loses_the_focus(browser, tmp_path):
    results = gated_match(tmp_path, "format = 'knockout'")
    players = results.standings["phases"][0]["matches"][0]["players"]
    order = 1 if players[0] == "Ana" else -1
    with serving(results.folder) as server, playing(results):
        browser.open(server.url, "live")
        wait_until(lambda: len(browser.texts(GUESSES)) >= 2)
        assert browser.texts(".side h3 .name") == players and browser.text(".versus b") == "0–0"
        link = browser.driver.find_element("css selector", ".live article a")
        browser.script("arguments[0].focus()", link)

        (tmp_path / f"gate{players[0] == 'Bea'}").touch()
        browser.wait_for(".live .games", "Game 1Ana wins")
        assert browser.text(".versus b") == "1–0"[::order]
        wait_until(lambda: "Game 2" in link.text and browser.texts(".due"))
        assert browser.texts(".side h3 .name") == players and browser.driver.switch_to.active_element == link
        browser.go("match", "1.1")
        assert browser.texts(".games li") == ["Game 1Ana wins"] and "Not yet" not in browser.text("main")

        browser.go("live")
        (tmp_path / "gate").touch()
        browser.wait_for(".live .result", "Ana wins the match 2–0. Ana is the champion.")
        assert browser.texts(".hit .code") == ["13579"] and browser.texts(".due") == []
        browser.open(results)


def test_a_paced_show_tells_a_fault_and_who_goes_through(browser, tmp_path):
    results = published(tmp_path, {"Ana": actor(), "Bea": actor("guess1:say=11111\\n")}, "format = 'knockout'")
    with serving(results.folder, "--pace", "20ms") as server:
        browser.open(server.url, "live")
        browser.wait_for(".live .result", "Bea was disqualified: Illegal guess. Ana is the champion.")
        browser.open(results)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_a_page_says_that_play_has_stopped_and_what_comes_next(browser, tmp_path, blow):
    results = gated_match(tmp_path, "[calendar]\nstart = 2027-03-01T12:00:00Z\nplace = 'Aula 3'")
    with serving(results.folder) as server, playing(results) as referee:
        browser.open(server.url, "live")
        browser.wait_for(".live", "thinking")
        browser.wait_for("header p", "In play")
        assert browser.texts(".rest") == []
        referee.send_signal(blow)
        browser.wait_for(".rest", "Play has stopped. Next: Phase 1 · Mon, Mar 1, 2027")
        (tmp_path / "gate").touch()
        for _ in range(2):
            assert "Aula 3" in browser.text(".rest") and "Stopped" in browser.text("header p")
            assert "thinking" not in browser.text("main")
            browser.reload()
        browser.open(results)


def test_between_phases_a_page_says_when_the_next_is(browser, tmp_path):
    head = "format = 'knockout'\n[calendar]\nstart = 2027-03-01T12:00:00Z\nphase_interval = '7d'\nplace = 'Aula 3'"
    results = found(tmp_path, house(4), head, "schedule")
    arbitro("resume", results.folder, "--phases", 1)
    with serving(results.folder) as server:
        browser.open(server.url, "live")
        assert "Play has stopped. Next: Phase 2 · Mon, Mar 8, 2027" in browser.text(".rest")
        assert "Stopped" in browser.text("header p") and "goes through" in browser.text(".live .result")
        browser.open(results)
    assert "Unfinished" in browser.text("header p") and "Mar 8, 2027" in browser.text(".rest")


def test_every_page_says_when_the_server_is_gone_and_recovers_by_itself(browser, tmp_path):
    results = found(tmp_path, house(4), "format = 'knockout'", "schedule")
    with serving(results.folder) as server:
        browser.open(server.url, "bracket")
        assert browser.texts(".offline") == []
    browser.wait_for(".offline", "No connection")
    browser.go("entrant", "Bot 1")
    assert "Could not load" in browser.text(".error") and browser.in_sight(".offline")
    arbitro("resume", results.folder)
    with serving(results.folder, port=server.address[1]):
        browser.wait_for("header p", "Finished")
        assert browser.texts("h2.entrant") == ["Bot 1"] and browser.texts(".offline, .error") == []
        assert all("net::ERR_" in message for message in browser.leave())


def test_a_published_page_that_failed_to_load_tries_again(browser, tmp_path):
    results = published(tmp_path, house(2))
    file = results.folder / "site/data/phase-1-0.js"
    file.rename(tmp_path / "away")
    browser.open(results, "match", "1.1")
    assert "Could not load" in browser.text(".error")
    (tmp_path / "away").rename(file)
    browser.wait_for(".games", "Game 1")
    assert all("net::ERR_" in message for message in browser.leave())


@pytest.mark.any_browser
def test_the_projector_waits_for_the_presenter_and_spoils_nothing(browser, tmp_path):
    results = found(tmp_path, house(4), "format = 'knockout'", "schedule")
    arbitro("amend", results.folder, "--replace", "Bot 1=house:consistent", "--reason", "A spoiler")
    arbitro("resume", results.folder)
    results = Results(results.folder)
    browser.resize(1920, 1080)
    browser.open(results, "show")
    assert "Bot" not in browser.text(".stage") and not browser.in_sight("header")
    browser.press(Keys.RIGHT)
    browser.wait_for(".context", "Match 1.1")
    assert browser.texts(".verdict") == [""] * 4

    match = results.standings["phases"][0]["matches"][0]
    game = results.games[0]
    for step in range(sum(map(len, game["guesses"]))):
        browser.press(Keys.PAGE_DOWN)
        wait_until(lambda: browser.texts(".board"))
        assert browser.texts("[aria-current=step] .code") == [game["guesses"][1 - step % 2][(step - 1) // 2]
                                                              for _ in range(step > 0)]
        assert (browser.text(".result"), browser.text(".versus b")) == ("", "0–0")
        assert browser.texts(".sought .code") == ["?????"] * 2
    browser.press(Keys.RIGHT)
    assert browser.text(".result") == (f"{game['winner']} wins" if game["winner"] else "Tie")
    assert browser.text(".versus b") == "–".join(str(int(name == game["winner"])) for name in match["players"])
    browser.press(Keys.END)
    assert f"{match['advanced'][0]} goes through" in browser.text(".result")
    browser.press(Keys.RIGHT)
    assert [text[:1] for text in browser.texts(".verdict")] == [*map(str, match["score"]), "", ""]

    browser.choose("#jump", "The final")
    browser.wait_for(".context", "Match 2.1")
    assert browser.texts(".verdict")[4:] == ["", ""] and "spoiler" not in browser.text("body")
    browser.press(Keys.UP * 3, Keys.SPACE)
    assert browser.text(".speed") == "×8"
    wait_until(lambda: browser.texts(GUESSES))
    browser.press(Keys.SPACE)
    browser.reload()
    assert browser.texts(GUESSES) and browser.text("#key-play") == "▶"
    browser.press(Keys.END)
    assert f"{results.standings['champion']} is the champion" in browser.text(".result")
    browser.press(Keys.UP * 3, Keys.SPACE)
    wait_until(lambda: browser.texts(".podium a") == list(results.rows)[:3])


def test_a_long_game_on_the_projector_keeps_its_current_move_large_and_in_sight(browser, tmp_path):
    results = published(tmp_path, dict.fromkeys(["Ana", "Bea"], actor("guesses=98765")),
                        "format = 'league'\n[rules]\ngames_per_pairing = 2\nmax_guesses = 30")
    browser.open(results, "show")
    for width, height, digits in (1920, 1080, 54), (1280, 720, 34), (390, 740, 18):
        browser.resize(width, height)
        for beat in 3, 15, 61:
            browser.go("show", "1.1", beat)
            assert all(map(browser.in_sight, ["[aria-current=step] .pegs", ".versus", "#jump"]))
            assert browser.font_size("[aria-current=step] .code span") >= digits


def test_the_projector_follows_a_match_in_play(browser, tmp_path):
    results = gated_match(tmp_path)
    with serving(results.folder) as server:
        browser.open(server.url, "show")
        browser.click("#start")
        browser.press(Keys.UP * 3)
        browser.wait_for(".result", "Play has not begun")
        with playing(results):
            wait_until(lambda: browser.texts(GUESSES) == ["98765", "★★★★★", "12346"])
            browser.press(Keys.SPACE)
            (tmp_path / "gate").touch()
            browser.wait_for(".result", "Ana wins the match 2–0")
            assert browser.texts(".hit .code") == ["13579"]
        browser.open(results)


@pytest.mark.parametrize("page", [["live"], ["show", "1.1", 2]])
def test_each_part_of_a_long_match_is_told_to_its_end(browser, tmp_path, page):
    count, gate = tmp_path / "count", tmp_path / "gate"
    game = f"os.path.getsize({str(count)!r})"
    wait = (f"(open({str(count)!r}, 'a').write('x'), [time.sleep(0.02) for _ in iter(lambda: "
            f"{game} < 20 or os.path.exists({str(gate)!r} + str({game})), True)])")
    bots = {"Ana": actor("secret=24681", "guesses=98765,13579", f"guess2:do={wait}"),
            "Bea": actor("secret=13579", "guesses=12346,12347")}
    results = found(tmp_path, bots, "format = 'gauntlet'\ngames_per_pairing = 40", "schedule", options=["--no-relabel"])
    with serving(results.folder) as server, running("resume", results.folder, "--sandbox", "off", "--jobs", 1):
        browser.open(server.url, *page)
        wait_until(lambda: browser.texts(".versus b") == ["19–0"])
        (tmp_path / "gate20").touch()
        wait_until(lambda: browser.texts(".versus b")[:1] == ["20–0"])
        assert "Ana wins" in browser.text(".result") and browser.texts(".hit")
        browser.open(results)


def test_after_ctrl_c_the_published_site_has_what_was_played(browser, tmp_path):
    bots = {"Ana": actor(), "Bea": actor(), "Slow": actor("guess1:do=time.sleep(600)")}
    results = found(tmp_path, bots, "format = 'gauntlet'\ngames_per_pairing = 2", "schedule")
    with running("resume", results.folder, "--sandbox", "off", "--jobs", 2):
        wait_until(lambda: any(match["score"] for match in Results(results.folder).standings["phases"][0]["matches"]))
    browser.open(results)
    assert "Unfinished" in browser.text("header p") and "Games: 2" in browser.text("header p")
    assert "not begun" not in browser.text("body")


@pytest.mark.any_browser
def test_a_champion_withdrawn_after_the_final_is_explained(browser, tmp_path):
    results = published(tmp_path, house(4), "format = 'knockout'")
    champion = results.standings["champion"]
    arbitro("amend", results.folder, "--withdraw", champion, "--reason", "It was a copy")
    for page, place in ([""], ".moved-up"), (["show", "end"], ".moved-up"), (["match", "2.1"], "main"):
        browser.open(results, *page)
        assert f"{champion} was withdrawn after play had ended" in browser.text(place)
        assert place == "main" or "It was a copy" in browser.text(place)
    browser.go("record")
    assert "After the last phase" in browser.text(".rulings") and "Phase 3" not in browser.text("main")


@pytest.mark.any_browser
def test_ten_prizes_fit_and_long_names_keep_what_tells_them_apart(browser, tmp_path):
    names = [f"Instituto de Enseñanza Secundaria Ficticio de la Sierra {letter}" for letter in "ABCDEFGHIJ"]
    prizes = [f"A subscription to an invented magazine, number {number}" for number in range(10)]
    results = published(tmp_path, dict.fromkeys(names, "house:consistent"), f"format = 'knockout'\nprizes = {prizes}")

    def ends_in_sight(selector):
        return browser.script("""return [...document.querySelectorAll(arguments[0])].map(tail => {
            const box = tail.getBoundingClientRect();
            const top = document.elementsFromPoint(box.right - 3, box.y + box.height / 2);
            return tail.scrollWidth <= tail.clientWidth + 1 && top.some(e => e.contains(tail))
                && box.bottom < innerHeight
                && box.right <= tail.closest('.name').getBoundingClientRect().right + 1 && tail.textContent.at(-1);
        })""", selector + " .halves span:last-child")

    for size in (1920, 1080), (1024, 768):
        browser.resize(*size)
        browser.open(results, "show", "end")
        assert ends_in_sight(".prizes") == [name[-1] for name in results.rows]
        stage = browser.measure(".stage", "box.bottom")
        assert browser.measure(".prizes", "box.bottom") <= stage and browser.measure(".podium", "box.bottom") <= stage
        assert browser.measure(".bookend h1", "box.top") >= 0
        browser.go("show", "1.1", 3)
        players = results.standings["phases"][0]["matches"][0]["players"]
        assert ends_in_sight(".versus") == [name[-1] for name in players]
    browser.go("bracket")
    assert {text[-1] for text in browser.texts(".seat svg text") if len(text) < 18} == set("ABCDEFGHIJ")
