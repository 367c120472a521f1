"""From a platform's download to marks, the workbook and the feedback pages."""

import csv
import html
import io
import json
import os
import re
import zipfile

import openpyxl
import pytest
from authors import pupil, write_files
from classroom import (SMALL, Student, blackboard, canvas, flat_moodle, login, marks_of, messy_class, moodle, own_bot,
                       sit_exam, strategy, zipped)
from harness import HOUSE, ROOT, Results, arbitro, run

one_class = pytest.mark.xdist_group("class")  # Each worker would examine its own.


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    results = sit_exam(folder, moodle(messy_class()), "--exam-games", 12, "--move-time", "2s", "--give-up-after", 1)
    arbitro("marks", "out", "--xlsx", "marks.xlsx", "--feedback", "feedback", "--lang", "en", cwd=folder)
    return results


def pages_by_id(folder):
    with zipfile.ZipFile(folder / "feedback.zip") as archive:
        return {re.fullmatch(r"[^_/]+_([^/]+)_assignsubmission_file_/feedback.html", name)[1]:
                archive.read(name).decode() for name in archive.namelist()}


def faults_by_id(rows):
    return {row["id"]: row["fault"] and row["fault"]["kind"] for row in rows.values()}


@one_class
def test_every_student_of_a_messy_class_has_a_mark_and_the_cause_of_any_fault(marked):
    rows = marks_of(marked.folder)
    assert faults_by_id(rows) == {one.id: one.fault for one in messy_class()}
    assert (rows["Ana Ejemplo"]["id"], rows["Ana Ejemplo (2)"]["id"]) == ("4401", "4402")
    assert not re.search(r"\b44\d\d\b", json.dumps([marked.standings["warnings"], list(marked.rows)]))
    for name, row in rows.items():
        assert row["score"] == marked.rows[name]["score"]
        assert (row["mark"] == 0) == (row["fault"] is not None and name != "Sasha Shaky"), name
    assert rows["Imogen Import"]["fault"]["log"] == "ModuleNotFoundError: No module named 'not_handed_in'"
    assert rows["Coco Copia"]["warnings"] == [{"kind": "same_play", "others": ["Orin Original"], "more": 0}]
    assert [name for name, row in rows.items() for warning in row["warnings"]
            if warning["kind"] == "unchanged_starter"] == ["Stella Starter"]
    table = arbitro("marks", marked.folder).stdout
    assert all(name in table for name in rows) and "IndexError" in table


@one_class
@pytest.mark.sanitized
def test_the_csv_and_the_workbook_agree_with_the_json_and_keep_names_as_text(marked):
    rows = marks_of(marked.folder)
    sheet = list(csv.DictReader(io.StringIO(arbitro("marks", marked.folder, "--csv").stdout)))
    assert {row["name"]: float(row["mark"]) for row in sheet} == {
        "'" * name.startswith("=") + name: row["mark"] for name, row in rows.items()}
    titles, *lines = openpyxl.load_workbook(marked.folder.parent / "marks.xlsx").active.rows
    assert [cell.value for cell in titles] == list(sheet[0])
    assert [[cell.value for cell in line[:3]] for line in lines] == [
        [name, row["id"], row["mark"]] for name, row in rows.items()]
    assert {cell.data_type for line in lines for cell in line} == {"s", "n"}


@one_class
@pytest.mark.sanitized
def test_each_student_has_a_page_that_names_nobody_else(marked):
    rows, folder = marks_of(marked.folder), marked.folder.parent / "feedback"
    pages = pages_by_id(folder)
    assert sorted(pages.values()) == sorted(path.read_text() for path in folder.glob("*.html"))
    for name, row in rows.items():
        page = pages[row["id"]]
        assert f"<b>{row['mark']:.2f}</b> / 10" in page
        assert {other for other in rows if other in html.unescape(page)} - {name.removesuffix(" (2)")} <= {name}
        assert name in html.unescape(page) and not re.search("<script|<b>Fórmula|src=|href=", page)
        assert str(marked.folder) not in page
        assert row["fault"] is None or row["fault"]["cure"] in html.unescape(page)
    for name, evidence in [("Tycho Typo", "int main( {"), ("Sasha Shaky", "history[9]"), ("Ambi Guous", "other.py"),
                           ("Gus Greeting", "&lt; &lt;script&gt;"), ("Flo Flushless", "Flush")]:
        assert evidence in pages[rows[name]["id"]], name


def clue(secret, guess):
    placed = sum(a == b for a, b in zip(secret, guess))
    return f"{len(set(secret) & set(guess)) - placed}H {placed}M"


@one_class
def test_a_costly_guess_is_one_that_was_played_and_the_better_one_leaves_fewer_codes(marked):
    page = (marked.folder.parent / "feedback" / "Walt Wasteful.html").read_text()
    shown = re.findall(r"In game (\d+)(.*?), (\d+) codes fitted. You guessed <code>(\d+)</code>, and <code><b>(\d+)",
                       page)
    assert len(shown) == 3
    codes = [code for code in map(str, range(123, 655)) if len(set(code) & set("123456")) == 3]
    for number, before, left, guess, better in shown:
        moves = re.findall(r"(\d+) (\dH \dM)", before)
        (game,) = [game for game in marked.games if game["game"] == int(number) and "Walt Wasteful" in game["players"]]
        played = game["guesses"][game["players"].index("Walt Wasteful")]
        assert played[:len(moves) + 1] == [code for code, _ in moves] + [guess]
        fitting = [code for code in codes if all(clue(code, tried) == answer for tried, answer in moves)]
        assert len(fitting) == int(left)
        remaining = [sum(clue(a, tried) == clue(b, tried) != "0H 3M" for a in fitting for b in fitting)
                     for tried in (better, guess)]
        assert remaining[0] < remaining[1]


@one_class
def test_pages_and_cures_are_in_spanish_by_the_locale(marked, tmp_path):
    english = marks_of(marked.folder)
    spanish = marks_of(marked.folder, "--feedback", tmp_path, lang=None, env={**os.environ, "LC_ALL": "es_ES.UTF-8"})
    pages = pages_by_id(tmp_path)
    for name, row in spanish.items():
        assert '<html lang="es">' in pages[row["id"]]
        assert f"<b>{row['mark']:.2f}</b>".replace(".", ",") in pages[row["id"]]
        for part in ("cause", "cure") if row["fault"] else ():
            assert english[name]["fault"][part] != row["fault"][part] in html.unescape(pages[row["id"]])


@pytest.mark.parametrize("layout", [flat_moodle, canvas, blackboard])
def test_the_other_layouts_give_every_student_a_mark_and_a_page(tmp_path, layout):
    students = [one for one in messy_class()[:30] if one.fault in (None, "build")]
    sit_exam(tmp_path, layout(students), "--exam-games", 1)
    rows = marks_of(tmp_path / "out", "--feedback", tmp_path / "feedback")
    prefix = "u_" * (layout is blackboard)
    assert faults_by_id(rows) == {prefix + one.id: one.fault for one in students}
    for one in students[2:]:
        row = rows[{flat_moodle: one.name, canvas: login(one), blackboard: prefix + one.id}[layout]]
        assert row["late"] == (one.late and layout is canvas)
    assert len(pages_by_id(tmp_path / "feedback")) == len(list(tmp_path.glob("feedback/*.html"))) == len(students)


def test_marks_lie_on_lines_through_the_house_bots_and_depend_on_nobody_else(tmp_path):
    exam = ["--format", "exam", "--exam-games", 100, "--length", 4]
    others = {"Fair": "house:knuth", "Poor": pupil()}
    rows = marks_of(run(tmp_path / "all", {"Pass": HOUSE, "Top": "house:deep", **others}, *exam).folder,
                    "--top", 100, "--pass", 40)
    report = json.loads(arbitro("marks", tmp_path / "all", "--json", "--top=100", "--pass=40").stdout)
    points = report["scale"]["points"]
    deep = json.loads(arbitro("solve", "--strategy=deep", "--length=4", "--json").stdout)["mean_guesses"]
    scores, earned = zip(*points)
    assert earned == (100, 52, 40, 0) and scores[1] == pytest.approx(rows["Pass"]["score"], abs=0.06)
    assert (scores[0], scores[2], scores[3]) == pytest.approx((deep, 1.05 * scores[1], 15), abs=0.0001)
    for row in rows.values():
        (x0, y0), (x1, y1) = next(pair for pair in zip(points, points[1:]) if row["score"] <= pair[1][0])
        quality = min(100, y0 + (y1 - y0) * (row["score"] - x0) / (x1 - x0))
        assert row["mark"] == pytest.approx(quality, abs=0.0051) if not row["failed"] else row["mark"] < quality
    few = marks_of(run(tmp_path / "few", others, *exam).folder, "--top", 100, "--pass", 40)
    assert [few[name]["mark"] for name in others] == [rows[name]["mark"] for name in others]


def test_a_teachers_own_scale(tmp_path):
    def exam(marks, **keywords):
        write_files(tmp_path, {"t.toml": f'format = "exam"\nexam_games = 20\n[marks]\n{marks}'})
        return arbitro("run", "t.toml", "--bot", f"Ana={HOUSE}", *SMALL, "--out=out", cwd=tmp_path, **keywords)

    for marks, cause in [("scale = [[4, 5], [5, 6]]", "no higher score"), ("scale = [4, 5]", "pairs"),
                         ("scale = [[4, 11], [5, 0]]", "the top"), ("top = '5'", "a number"), ("tops = 1", "top")]:
        assert cause in exam(marks, status=2).stderr
    exam("top = 20\nscale = [[10, 0], [2, 16.0]]")
    row = marks_of(tmp_path / "out")["Ana"]
    assert row["mark"] == pytest.approx(2 * (10 - row["score"]), abs=0.0051)


def test_a_slow_program_is_marked_on_the_games_that_its_time_allows(tmp_path):
    write_files(tmp_path / "in", {
        "Slow.py": strategy("import time; time.sleep(0.01); return random.choice(candidates)"),
        "Stuck.py": strategy("import time; time.sleep(600)"), "Blind.py": strategy("return '123'")})
    results = run(tmp_path / "out", {}, "in", "--format=exam", *SMALL, "--exam-time=200ms", "--move-time=1s",
                  "--start-time=20s", "--give-up-after=2")
    arbitro("verify", results.folder)
    rows = marks_of(results.folder, "--feedback", tmp_path / "pages")
    slow, stuck, blind = (rows[name] for name in ("Slow", "Stuck", "Blind"))
    assert (slow["games"], slow["failed"], stuck["games"], stuck["mark"], blind["mark"]) == (20, 0, 2, 0, 0)
    assert slow["mark"] == slow["quality"] > 4 and slow["slowest_move_ms"] >= 10
    for name, words in [("Slow", "20 of 500"), ("Slow", "That time was spent"), ("Stuck", "had solved nothing"),
                        ("Blind", "Use the clues"), ("Blind", f"Unsolved after 15 guesses: {blind['failed']}")]:
        assert words in (tmp_path / "pages" / f"{name}.html").read_text()


def test_appeals(tmp_path):
    def amend(*words, **keywords):
        done = arbitro("amend", "out", *words, "--reason=On <appeal>", "--no-check", cwd=tmp_path, **keywords)
        arbitro("resume", "out", cwd=tmp_path)
        return done.stderr if keywords else marks_of(tmp_path / "out", "--late-penalty=1", "--feedback", tmp_path)

    write_files(tmp_path, {"worse.py": strategy("return '123'")})
    run(tmp_path / "out", dict.fromkeys("ABC", HOUSE), "--format=exam", "--exam-games=50", *SMALL)
    first = marks_of(tmp_path / "out")
    rows = amend("--replace=A=worse.py", "--replace", f"B={HOUSE}", "--late", "--keep-better", "--adjust=C=-0.5")
    assert (rows["A"]["mark"], rows["A"]["late"]) == (first["A"]["mark"], False)
    assert rows["B"]["mark"] >= first["B"]["mark"] and rows["C"]["mark"] == pytest.approx(first["C"]["mark"] - 0.5)
    assert marks_of(tmp_path / "out", "--top=100")["C"]["mark"] == pytest.approx(10 * rows["C"]["mark"], abs=0.06)
    assert "An earlier try earned more" in (tmp_path / "A.html").read_text()
    assert "An adjustment: On &lt;appeal&gt;<td>−0.50" in (tmp_path / "C.html").read_text()
    assert [ruling["entrant"] for ruling in Results(tmp_path / "out").standings["rulings"]] == ["A", "B"]
    rows = amend("--replace=A=worse.py", "--withdraw=B")
    assert (rows["A"]["mark"], rows["A"]["late"]) == (0, False) and not (tmp_path / "B.html").exists()
    for words, cause in [("--adjust=C=0,5", "NAME=POINTS"), ("--adjust=D=1", "no entrant"), ("--adjust=C=11", "top"),
                         ("--adjust=B=1", "withdrawn")]:
        assert cause in amend(words, status=2)
    arbitro("verify", tmp_path / "out")


@pytest.mark.browser
@one_class
def test_a_page_fits_a_phone(marked, browser):
    browser.resize(320, 700)
    for name in "Walt Wasteful", "Sasha Shaky", "Tycho Typo":
        browser.driver.get((marked.folder.parent / "feedback" / f"{name}.html").as_uri())
        assert browser.script("return [...document.querySelectorAll('html, pre, table')]"
                              ".every(part => part.scrollWidth <= Math.min(part.clientWidth + 1, innerWidth))")


def student(name, number, files):
    return Student(name, str(number), files, None, False)


def test_a_second_download_brings_late_and_replaced_entries(tmp_path):
    program = {"bot": pupil().read_bytes()}
    first = [student("Ana Ejemplo", 50, {"bot.py": own_bot(1)}), student("Ben Better", 51, {"bot.py": "1 / 0"}),
             student("Mia Mended", 52, {"bot.zip": b"damaged"}), student("Wen Withdrawn", 53, program),
             student("Zed Zipped", 54, {"p.zip": zipped({"p/bot.py": own_bot(5), "p/notes": ""})})]
    sit_exam(tmp_path, moodle(first), "--exam-games", 4)
    before = marks_of(tmp_path / "out")
    second = [first[0], first[4], first[1]._replace(name="Ben Renamed", files=program),
              first[2]._replace(files=program), student("Ana Ejemplo", 49, program),
              student("Nil New", 55, {"bot": "#!/bin/sh\necho hello"})]
    write_files(tmp_path, {"second.zip": zipped(moodle(second))})
    amend = ["amend", "out", "--entries", "second.zip", "--late", "--withdraw", "Wen Withdrawn", "--reason", "Late"]
    done = arbitro(*amend, "--dry-run", cwd=tmp_path)
    assert "2 entries are unchanged" in done.stdout and '"Nil New" fails check' in done.stderr
    assert marks_of(tmp_path / "out") == before
    arbitro(*amend, "--no-check", cwd=tmp_path)
    (tmp_path / "second.zip").unlink()
    assert "arbitro resume" in arbitro("marks", "out", status=2, cwd=tmp_path).stderr
    arbitro("resume", "out", cwd=tmp_path)
    arbitro("verify", "out", cwd=tmp_path)
    plain = marks_of(tmp_path / "out")
    rows = marks_of(tmp_path / "out", "--late-penalty", 1.5, "--feedback", tmp_path / "feedback")
    assert {name: row["id"] for name, row in rows.items() if row["late"]} == {
        "Ana Ejemplo (2)": "49", "Ben Better": "51", "Mia Mended": "52", "Nil New": "55"}
    assert all(rows[name] == before[name] for name in ("Ana Ejemplo", "Zed Zipped"))
    for name in ("Ben Better", "Mia Mended"):
        assert rows[name]["fault"] is None and rows[name]["mark"] == pytest.approx(plain[name]["mark"] - 1.5)
    assert (rows["Nil New"]["mark"], rows["Wen Withdrawn"]["mark"]) == (0, None)
    pages = pages_by_id(tmp_path / "feedback")
    assert "53" not in pages and "takes off 1.5" in pages["51"] and "takes off" not in pages["50"]


def test_under_pseudonyms_not_even_a_fault_gives_a_name_away(tmp_path):
    sit_exam(tmp_path, moodle([
        student("Ana Ocultez", 770001, {"bot.py": "print('By Ana Ocultez, 770001')"}),
        student("Eva Ocultez", 770002, {"Ocultez.c": "int main() { x; }", "other.c": ""})]), "--exam-games", 2,
        "--pseudonyms")
    write_files(tmp_path, {"late.zip": zipped(moodle([student("Ian Ocultez", 770003, {"bot.c": "Ocultez"})]))})
    arbitro("amend", "out", "--entries", "late.zip", "--reason", "Late", cwd=tmp_path)
    for command in ("resume", "publish", "verify"):
        arbitro(command, "out", cwd=tmp_path)
    results = Results(tmp_path / "out")
    for file in [*results.folder.glob("*.json*"), *results.folder.glob("site/**/*.*")]:
        assert not re.search(r"Ocultez|\b77000\d\b", file.read_text()), file
    rows = marks_of(results.folder, "--feedback", tmp_path / "feedback")
    assert {row["pseudonym"] for row in rows.values()} == set(results.rows)
    for name, row in rows.items():
        assert ("error" if name == "Ian Ocultez" else "Ocultez") in row["fault"]["detail"]
        assert row["pseudonym"] in (tmp_path / "feedback" / f"{name}.html").read_text()


def test_under_pseudonyms_a_lone_survivors_trial_gives_no_name_away(tmp_path):
    write_files(tmp_path / "in", {"ana.py": "print('Bot by Ana Ocultez')", "eva.c": "does not build"})
    arbitro("run", "in", "--pseudonyms", "--out", "out", cwd=tmp_path)
    for command in ("publish", "verify"):
        arbitro(command, "out", cwd=tmp_path)
    results = Results(tmp_path / "out")
    assert results.standings["trial"]["fault"]["kind"] == "protocol"
    for file in [*results.folder.glob("*.json*"), *results.folder.glob("site/**/*.*")]:
        assert "Ocultez" not in file.read_text(), file
    assert "Bot by Ana Ocultez" in (results.folder / "logs/1.1-1.log").read_text()


@pytest.mark.parametrize("options, cause", [
    (["--top", "0"], "above 0"), (["--top", "nan"], "not a number"), (["--pass", "11"], "above the top"),
    (["--late-penalty", "0,5"], "such as 7.5"), (["--csv", "--json"], "--csv"), (["--column", "Grade"], "--fill"),
    (["--xlsx", "nowhere/marks.xlsx"], "nowhere"), (["--xlsx", "."], "is a folder"), (["--fill", "no.csv"], "no.csv"),
    (["--feedback", "marks.xlsx"], "marks.xlsx")])
@one_class
def test_a_wrong_option_is_named(marked, options, cause):
    done = arbitro("marks", "out", *options, status=2, cwd=marked.folder.parent)
    assert cause in done.stderr and not done.stdout


def test_only_an_exam_has_marks(tmp_path):
    out = run(tmp_path / "out", {"A": HOUSE, "B": HOUSE}, *SMALL).folder
    assert "--format exam" in arbitro("marks", out, status=2).stderr


@pytest.mark.machines
def test_the_example_class(tmp_path):
    example = ROOT / "examples" / "class"
    out = run(tmp_path / "out", {}, example / "task.toml", "--entries", example / "submissions",
              "--exam-games", 4).folder
    assert faults_by_id(marks_of(out)) == {"4401": None, "4402": None, "4403": "illegal_guess", "4404": "crash",
                                           "4405": "build"}
    assert "Fermín Ausente" in arbitro("marks", out, "--fill", example / "grades.csv").stderr
