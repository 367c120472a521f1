"""An arena that carries a course: the class list, the marks, and an organiser's slips."""

import csv
import io
import json
import shutil
import socket
import time

import pytest
from selenium.webdriver import ActionChains

from arena_pages import MARKS, confirm, follow, hosted, press_when_there, select_in_editor, source
from club import Club, Visitor, pupil
from harness import Results, arbitro, start, wait_until

SMALL = 'house = []\n[rules]\nlength = 3\ndigits = "1-7"'
LONG = "María de los Ángeles Ficticia-Villaverde y Rodríguez"
SHEET = ('Identifier,"Full name","Email address",Grade,"Maximum Grade"\r\n' + "".join(
    f'"Participant {number}","{name}",s{number}@example.org,,20.00\r\n'
    for number, name in [(11, "Ana Ejemplo"), (12, "Ana Ejemplo"), (13, LONG), (14, "=1+1")]))


def in_a_browser(test):
    for mark in MARKS:
        test = mark(test)
    return test


def table(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def visitor(club, link):
    return Visitor(club, link.partition("#key=")[2], link=link)


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "club", settings="join_code = 'x'\n" + SMALL) as arena:
        yield arena


@pytest.mark.sanitized
def test_a_platforms_sheet_is_invited_and_comes_back_with_marks(tmp_path, club):
    sheet = tmp_path / "grades.csv"
    sheet.write_bytes(SHEET.encode("cp1252"))
    links = table(arbitro("invite", club.folder, "--roster", sheet, "--csv").stdout)
    assert [(row["name"], row["id"], row["email"]) for row in links] == [
        (name, str(number), f"s{number}@example.org")
        for number, name in enumerate(["Ana Ejemplo", "Ana Ejemplo (2)", LONG, "'=1+1"], 11)]
    second = visitor(club, links[1]["link"])
    second.enter(pupil(), "bot.c")

    late = SHEET.replace('"Participant 11"', '"Participant 10","Ana Ejemplo",,,20.00\r\n"Participant 11"')
    sheet.write_text(late)
    again = arbitro("invite", club.folder, "--roster", sheet, "--json")
    assert list(json.loads(again.stdout)) == ["Ana Ejemplo (3)"] and "keep their links: 4" in again.stderr
    shifted = SHEET.replace("Participant 13", "Participant 19").replace("Participant 14", "Participant 13")
    for other_task, words in (SHEET.replace("ant 1", "ant 9"), "members already"), (shifted, "another task"):
        (tmp_path / "other.csv").write_text(other_task)
        assert words in arbitro("invite", club.folder, "--roster", tmp_path / "other.csv", status=2).stderr

    club.organiser().post("api/organiser/close").expect(200)
    filled = table(arbitro("marks", club.folder, "--fill", sheet).stdout)
    assert [float(row["Grade"]) > 0 for row in filled] == [False, False, True, False, False]
    assert second.json("api/me")["name"] == "Ana Ejemplo (2)"
    public = club.public.get("ladder.json").body + (club.folder / "closing/standings.json").read_bytes()
    assert b'"12"' not in public and b"example.org" not in (club.folder / "arena.db").read_bytes()


def test_a_name_that_exists_is_handed_over_only_on_purpose(tmp_path, club):
    ana = Visitor(club, **club.public.post("api/join", name="Ana", code="x").json)
    ana.upload(")")
    refused = arbitro("invite", club.folder, "Eva", "ana", status=2)
    assert "members already: Ana" in refused.stderr and "--again" in refused.stderr and refused.stdout == ""
    assert "member already" in club.organiser().post("api/organiser/invite", name="Ana").error(409)
    assert "ask the organiser for a new link" in club.public.post("api/join", name="Ana", code="x").error(409)
    assert "not a member" in arbitro("invite", club.folder, "--again", "Anna", status=2).stderr
    assert [row["name"] for row in club.organiser().json("api/organiser")["members"]] == [ana.json("api/me")["name"]]
    assert len(club.invite("--again", "ana").json("api/me")["versions"]) == 1 and ana.get("api/me").status == 401
    assert "no arena" in arbitro("invite", tmp_path / "clbu", "Eva", status=2).stderr
    assert not (tmp_path / "clbu").exists()


def test_every_final_is_kept_and_a_restored_arena_keeps_its_name(tmp_path, club):
    for member in club.invite("Ana", "Blas"):
        member.enter(pupil(), "bot.c")
    for cup in "cup", "rehearsal":
        arbitro("final", club.folder, "--out", tmp_path / cup)
    finals = club.public.json("api/info")["finals"]
    assert finals == [{"name": "club: final", "url": "final/"}, {"name": "club: final 2", "url": "final/2/"}]
    for final, cup in zip(finals, ["cup", "rehearsal"]):
        assert club.public.json(final["url"] + "standings.json")["seed"] == Results(tmp_path / cup).standings["seed"]
    assert [club.public.get(f"final/{number}/").status for number in (2, 3)] == [200, 404]
    arbitro("backup", club.folder, tmp_path / "club.tar")
    shutil.unpack_archive(tmp_path / "club.tar", tmp_path / "restored")
    assert json.loads(arbitro("standings", tmp_path / "restored", "--json").stdout)["name"] == "club"


def test_a_version_that_no_longer_builds_keeps_its_score_and_holds_nobody_up(tmp_path):
    def settings(compiler):
        return SMALL + f'\n[languages]\nzz = {{ build = "{compiler} -x c -o bot {{file}}", command = "./bot" }}'

    with Club(tmp_path / "club", settings=settings("cc")) as club:
        (ana, *others), organiser = club.invite("Ana", "Blas", "Eva"), club.organiser()
        score = ana.enter(pupil(), "bot.zz")["score"]
        for member in others:
            member.enter(pupil("wasteful"), "bot.c")
    club.configure(settings("false"))
    with club:
        organiser.post("api/organiser/members/{id}/versions/1/examine".format(
            **organiser.json("api/organiser")["members"][0])).expect(202)
        report = ana.report(1)
        assert (report["status"], report["score"]) == ("accepted", score) and "no longer be built" in report["detail"]
        organiser.post("api/organiser/close").expect(200)
        assert '"Ana" keeps its score and sits out' in arbitro("final", club.folder, "--out", tmp_path / "cup").stderr
        assert set(Results(tmp_path / "cup").rows) == {"Blas", "Eva"}
        assert (club.ladder()["Ana"]["rank"], club.ladder()["Ana"]["score"]) == (1, score)
        assert json.loads(arbitro("marks", club.folder, "--json").stdout)["marks"][0]["score"] == score
    club.configure(settings("cc"))
    arbitro("final", club.folder, "--out", tmp_path / "mended")
    assert "Ana" in Results(tmp_path / "mended").rows


@pytest.mark.sanitized
def test_an_upload_that_began_in_time_counts_and_challenges_go_on(club):
    (ana, blas), organiser = club.invite("Ana", "Blas"), club.organiser()
    blas.enter(pupil(), "bot.c")
    body = pupil().encode()
    host, port = club.address.split(":")
    with socket.create_connection((host, int(port))) as line:
        line.sendall(f"POST http://{club.address}/api/versions?file=bot.c HTTP/1.1\r\n"
                     f"Authorization: Bearer {ana.key}\r\n"
                     f"Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert b" 100 " in line.recv(100)
        organiser.post("api/organiser/close").expect(200)
        with start("standings", club.folder) as waiting:
            assert "waiting for an upload" in waiting.stderr.readline()
            waiting.terminate()
        time.sleep(0.7)
        assert not (club.folder / "closing").exists()
        line.sendall(body)
        reply = line.recv(1000).decode()
    assert " 202 " in reply and time.strptime(reply.partition("Date: ")[2][:29], "%a, %d %b %Y %H:%M:%S GMT")
    wait_until(lambda: not club.public.json("ladder.json")["provisional"])
    assert set(Results(club.folder / "closing").rows) == {"Ana", "Blas"}
    assert "closed" in ana.send(body).error(409) and len(ana.challenge("Blas")["games"]) == 2


@in_a_browser
@pytest.mark.any_browser
def test_from_a_pasted_list_to_the_results_of_a_task(browser, tmp_path):
    arbitro("new-task", "python", tmp_path / "hw", "--length", 3, "--digits", "1-6", "--lang", "en")
    limits = {"first_games": 40, "most_games": 40}
    with hosted(browser, tmp_path / "club", "--task", tmp_path / "hw/task.toml", limits=limits) as club:
        follow(browser, club.organiser().link, "Organiser")
        press_when_there(browser, "#newMembers")
        browser.press("Ejemplo, Ana\n\n  Blas \nBlas\n")
        browser.click("#invite")
        press_when_there(browser, "#saveLinks")
        links = table(browser.saved("links.csv").decode())
        assert [row["name"] for row in links] == ["Ejemplo, Ana", "Blas", "Blas (2)"]

        follow(browser, links[0]["link"], "Ejemplo, Ana")
        assert browser.texts(".reading a") == ["Read the task", "Read the guide", "bot.py", "try.py"]
        browser.click("#write")
        skeleton = (tmp_path / "hw/handout/bot.py").read_text()
        assert source(browser) == skeleton
        select_in_editor(browser, skeleton)
        browser.press("import random\ndef choose_guess(candidates, history): return random.choice(candidates)")
        browser.click("#submit")
        browser.wait_for("#mark", " of 10")
        mark = browser.text("#mark").split()[0]
        browser.go("about")
        assert "SECUENCIA" not in browser.text("main")

        browser.click("#tab-organiser")
        press_when_there(browser, "#results")
        assert [(row["name"], row["provisional_mark"]) for row in table(browser.saved("results.csv").decode())] == [
            ("Ejemplo, Ana", mark), ("Blas", "0.00"), ("Blas (2)", "0.00")]
        assert float(mark) == json.loads(arbitro("marks", club.folder, "--json").stdout)["marks"][2]["mark"] > 0
        assert len(browser.texts(".links .link")) == 3


@in_a_browser
@pytest.mark.any_browser
def test_the_organisers_buttons_forgive_a_slip(browser, tmp_path):
    with hosted(browser, tmp_path / "club", settings="house = []\ncloses = 2001-01-01T00:00:00Z") as club:
        ana = club.invite("Ana")
        follow(browser, club.organiser().link, "Organiser")
        confirm(browser, "#reopen")
        browser.wait_for("header p", "Open")
        assert "2001" not in browser.text("header p")
        wait_until(lambda: browser.texts("#close") and not browser.texts("[aria-busy]"))
        clicks = ActionChains(browser.driver, duration=0).click(browser.driver.find_element("id", "close"))
        clicks.pause(0.2).click().perform()
        browser.wait_for("header p", "Closed")
        assert club.public.json("api/info")["status"] == "closed"

        press_when_there(browser, ".members a")
        confirm(browser, "#newLink")
        browser.wait_for(".invitation", "#key=")
        assert visitor(club, browser.text(".link")).json("api/me")["name"] == "Ana" and ana.get("api/me").status == 401


@in_a_browser
@pytest.mark.any_browser
def test_signing_out_reaches_every_tab_and_a_members_link_leaves_the_organiser_in(browser, tmp_path):
    with hosted(browser, tmp_path / "club") as club:
        first = browser.driver.current_window_handle
        follow(browser, club.organiser().link, "Organiser")
        browser.driver.switch_to.new_window("tab")
        follow(browser, club.invite("Ana").link, "Ana")
        browser.click("#tab-organiser")
        browser.wait_for(".who", "Organiser")
        confirm(browser, "#signOut")
        browser.wait_for(".who", "Ana")
        browser.go("bot")
        confirm(browser, "#signOut")
        wait_until(lambda: not browser.texts(".who"))
        browser.driver.close()
        browser.driver.switch_to.window(first)
        wait_until(lambda: not browser.texts(".who, .members"))
        browser.reload()
        assert browser.texts(".who") == [] and "Lost your link?" in browser.text("main")
