"""The arena's pages, in a browser."""

import re

import pytest
from selenium.webdriver import Keys

from arena_pages import MARKS, QUICK, STRATEGY, confirm, follow, hosted, press_when_there, select_in_editor, source
from club import STARTER, Visitor
from harness import Results, arbitro, wait_until

pytestmark = MARKS

MARKUP = "<img src=x onerror=a()>"


@pytest.fixture
def club(browser, tmp_path, request):
    settings = "name = '</title><u>Club</u>'\njoin_code = 'open sesame'\nhouse = []\n[rules]\nstart_time = '1h'"
    options = getattr(request, "param", [])
    with hosted(browser, tmp_path / "club", *options, settings=settings, limits={"upload": "1MiB"}) as arena:
        yield arena


def choose_file(browser, file, text):
    file.write_text(text)
    browser.go("bot")
    browser.driver.find_element("css selector", "#file").send_keys(str(file))


def drop_file(browser, text):
    browser.go("bot")
    browser.script("const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([arguments[0]], 'bot.c'));"
                   "document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}))", text)


def refusals(browser):
    """The statuses that the pages have logged, which must be all that they have."""
    return [int(re.search(r"status of (\d+)", line)[1]) for line in browser.log()]


@pytest.mark.any_browser
def test_from_a_link_to_the_final(browser, club, tmp_path):
    ana, blas = club.invite("Ana", "Blas")
    blas.upload(QUICK, "bot.c")
    follow(browser, ana.link, "Ana")
    assert ana.key not in browser.driver.current_url
    browser.click("#write")
    select_in_editor(browser, STRATEGY)
    assert source(browser) == STARTER
    browser.press("return random.choice(candidates")
    browser.click("#submit")
    browser.wait_for(".verdict", "This version was rejected")
    assert "SyntaxError" in browser.text(".failure") and browser.texts(".cure")
    assert len(browser.texts(".steps [data-state=failed]")) == 1

    press_when_there(browser, "#edit")
    select_in_editor(browser, "return random.choice(candidates")
    assert "SyntaxError" in browser.text(".failure")
    browser.press(STRATEGY, "  # Mended.")
    browser.click("#submit")
    browser.wait_for(".verdict", "is the active bot. Its place on the ladder is")
    assert ana.get("api/versions/2/file").body.decode() == STARTER.replace(STRATEGY, STRATEGY + "  # Mended.")
    assert sum(int(count or 0) for count in browser.texts(".histogram small")) == 4

    blas.report(1)
    browser.go("")
    ladder = club.ladder()
    assert browser.texts(".ladder .name") == list(ladder) and browser.texts(".ladder [aria-current] .name") == ["Ana"]
    for text, row in zip(browser.texts("td.score"), ladder.values(), strict=True):
        shown = [float(part) for part in re.match(r"(\d+\.\d{3})(\S+) … (\S+)", text).groups()]
        assert shown == pytest.approx([row["score"], *row["score_interval"]], abs=0.0051)
    assert len(browser.texts(".interval")) == len(browser.texts(".climb")) == 2

    press_when_there(browser, "#challenge-Blas")
    wait_until(lambda: browser.texts(".board [aria-current=step]"))
    browser.press(Keys.HOME)
    assert browser.texts(".side h3 .name") == ["Ana", "Blas"] and browser.text(".versus b") == "0–0"
    wait_until(lambda: ana.json("api/challenges/1")["status"] == "finished")
    played = ana.json("api/challenges/1")
    browser.press(Keys.RIGHT)
    browser.wait_for("[aria-current=step] .code", played["games"][0]["guesses"][0][0])
    browser.click("#skip")
    browser.wait_for(".result", f"Tied: {played['ties']}.")
    assert browser.text(".versus b") == "{}–{}".format(*played["wins"])

    follow(browser, club.organiser().link, "Organiser")
    press_when_there(browser, "#close")
    browser.wait_for("header p", "Closed")
    arbitro("final", club.folder, "--top", 8, "--format", "knockout", "--out", tmp_path / "cup")
    arbitro("verify", tmp_path / "cup")
    follow(browser, ana.link, "Ana")
    browser.wait_for(".shut", "closed")
    assert browser.texts(".drop") == []
    browser.reload()
    browser.click("#final")
    wait_until(lambda: browser.texts(".podium a") == list(Results(tmp_path / "cup").rows))


@pytest.mark.parametrize("club", [["--url", "http://127.0.0.1/thursdays/"]], indirect=True, ids=["under a path"])
def test_members_text_is_text_on_every_page_in_both_languages_on_a_phone(browser, club):
    rude, wide = club.invite(MARKUP, "W" * 80)
    file = "<u>a<i>.c"
    rude.upload(f"#error {MARKUP}", file)
    rude.upload(f'#pragma message("{MARKUP}")\n{QUICK}', file)
    wide.enter(QUICK, "bot.c")
    rude.report(1), rude.report(2), rude.challenge(wide.name)
    organiser = club.organiser()
    (member,) = [row["id"] for row in organiser.json("api/organiser")["members"] if row["name"] == MARKUP]
    own = ["", "bot", "version/1", "version/2", "editor/1", "challenges", "challenge/1/end", "about", "guide"]
    tours = [(rude, MARKUP, own),
             (organiser, "Organi", ["organiser", f"member/{member}", f"member/{member}/1", "challenges"])]
    browser.resize(360, 740, touch=True)
    for visitor, name, pages in tours:
        follow(browser, visitor.link.replace("127.0.0.1", club.address), name)
        for language in "es", "en":
            browser.click("#language")
            for page in pages:
                browser.go(*page.split("/"))
                text = browser.text("main")
                assert browser.measure("html", "e.lang") == language
                assert page in ("about", "guide") or MARKUP in text or file in text, page
                assert browser.texts("body :is(script, u, i, img), .error") == [], page
                assert not re.search(r"undefined|null|NaN|\{\d\}", text) and "_" not in browser.text("dt"), page
                assert browser.script("return document.documentElement.scrollWidth <= innerWidth"), page
                assert browser.in_sight("#tab-rules"), page
    browser.go("member", member, 2)
    browser.click("#log")
    browser.wait_for(".log", MARKUP)
    assert browser.texts("img") == [] and browser.driver.title.endswith("</title><u>Club</u>")
    loaded = browser.script("return performance.getEntriesByType('resource').map(entry => entry.name)")
    assert loaded and all(url.startswith(f"http://{club.address}/thursdays/") for url in loaded)


def test_a_newcomer_joins_sends_files_and_goes_back_to_an_earlier_version(browser, club, tmp_path):
    browser.open(club.url, "bot")
    browser.click("#yourName")
    browser.press("Ñandú", Keys.TAB, "open sesam", Keys.ENTER)
    browser.wait_for(".said", "not the join code")
    wait_until(lambda: not browser.texts("[aria-busy]"))
    browser.press("e", Keys.ENTER)
    browser.wait_for(".welcome", club.url + "#key=")
    link = browser.text(".welcome .link")

    for text, words in ("", "the file is empty"), ("#" * 1_200_000, "the limit is 1 MiB"):
        choose_file(browser, tmp_path / "bot.py", text)
        browser.wait_for(".said", words)
        wait_until(lambda: not browser.texts("[aria-busy]"))
    choose_file(browser, tmp_path / "bot.c", QUICK)
    browser.wait_for(".verdict", "and is the active bot")
    for text, words in (QUICK + "// Two\n", "and is the active bot"), ("int", "rejected. Version 2 is the active"):
        drop_file(browser, text)
        browser.wait_for(".verdict", words)
    browser.go("version", 1)
    browser.click("#activate")
    browser.wait_for(".verdict", "and is the active bot")
    assert club.ladder()["Ñandú"]["version"] == 1
    press_when_there(browser, "#download")
    assert browser.saved("bot.c").decode() == QUICK

    browser.driver.get(link[:-1])
    browser.wait_for(".said", "That link does not work")
    assert browser.text(".who") == "Ñandú"
    assert refusals(browser) == [401, 400, 401]
    browser.click("#signOut")
    browser.driver.switch_to.alert.accept()
    wait_until(lambda: not browser.texts(".who"))
    browser.reload()
    assert browser.texts(".who") == []
    follow(browser, link + ".", "Ñandú")


def test_the_organiser_invites_examines_again_follows_a_version_and_removes(browser, club):
    ana = club.invite("Ana")
    ana.enter(QUICK, "bot.c")
    follow(browser, club.organiser().link, "Organiser")
    press_when_there(browser, "#newMembers")
    browser.press("Blas", Keys.TAB, Keys.ENTER)
    browser.wait_for(".invitation", "Give this link to Blas")
    blas = Visitor(club, browser.text(".invitation .link").partition("#key=")[2])
    assert blas.json("api/me")["name"] == "Blas"

    score = club.ladder()["Ana"]["score"]
    press_when_there(browser, ".members a")
    press_when_there(browser, ".versions a")
    confirm(browser, "#examine")
    wait_until(lambda: club.ladder().get("Ana", {}).get("score", score) != score)
    ana.report(1)
    browser.driver.back()

    ana.upload("import time; time.sleep(3600)")
    browser.wait_for(".versions", "Version 2")
    browser.click(".versions a")
    browser.wait_for(".steps [aria-current]", "Exam")
    assert browser.texts(".steps [data-state=done]") == ["✓ Queue", "✓ Build"]
    browser.go("organiser")
    assert browser.texts(".queue td") == ["AnaVersion 2", "A new version", "Exam"]
    browser.click(".members a")
    confirm(browser, "#remove")
    wait_until(lambda: browser.texts(".members a") == ["Blas"])
    assert club.ladder() == {}
    # The page may ask after the member once more while she is being removed.
    assert all("api/organiser/members/" in line and "status of 404" in line for line in browser.leave())
