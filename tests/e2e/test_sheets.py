"""marks --fill: a platform's own sheet, saved in every ordinary way."""

import subprocess

import pytest
from authors import pupil, write_files
from classroom import PDF, Student, blackboard, marks_of, moodle, sit_exam
from harness import ARBITRO, HOUSE, arbitro

# A mark belongs at each {}: Ana's, then Íñigo's.
MOODLE = '''Identifier,"Full name",Grade,"Maximum Grade","Feedback comments"
"Participant 4411","Ana Ejemplo",{},10.00,"She said ""hi"",
twice"
"Participant 44110","=Only Here",3.00,10.00,
"Participant 4412","Íñigo Muñoz",{},10.00,
'''
SPANISH = '''Identificador;Nombre completo;Calificación;Calificación máxima;Comentarios de retroalimentación
Participante4411;Ana Ejemplo;{};10,00;"Bien; sigue así"
Participante4412;Íñigo Muñoz;{};10,00;
'''
CANVAS = '''Student,ID,SIS User ID,Section,Mastermind (3120),Current Score
    Points Possible,,,,10.00,(read only)
"Ejemplo, Ana",4411,4412,A,{},
"Muñoz, Íñigo",4412,4411,A,{},
'''


def students():
    return [Student("Ana Ejemplo", "4411", {"bot": pupil().read_bytes()}, None, False),
            Student("Íñigo Muñoz", "4412", {"a.pdf": PDF}, None, False),
            Student("Not Listed", "4413", {"a.pdf": PDF}, None, False)]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = sit_exam(tmp_path_factory.mktemp("sheets"), moodle(students()), "--exam-games", 2).folder
    mark = marks_of(folder)["Ana Ejemplo"]["mark"]
    assert mark > 0
    return folder, [f"{mark:.2f}", "0.00"]


def fill(folder, tmp_path, sheet, *options, status=0):
    write_files(tmp_path, {"sheet.csv": sheet})
    done = subprocess.run([ARBITRO, "marks", folder, "--fill", "sheet.csv", *options], cwd=tmp_path,
                          capture_output=True)
    assert done.returncode == status, done.stderr
    return done.stdout, done.stderr.decode()


SHEETS = {
    "moodle": (MOODLE, "utf-8", "{}.{}"),
    "canvas": (CANVAS, "utf-8", "{}.{}"),
    "spanish excel": (SPANISH.replace("\n", "\r\n"), "utf-8-sig", "{},{}"),
    "windows-1252": (SPANISH, "cp1252", "{},{}"),
    "spanish moodle": (SPANISH.replace(";", ",").replace("10,00", '"10,00"'), "utf-8-sig", '"{},{}"'),
    "semicolons and points": (SPANISH.replace("10,00", "10.00"), "utf-8", "{}.{}"),
    "tabs": (SPANISH.replace(";", "\t"), "utf-8", "{},{}"),
    "old mac": (CANVAS.replace("\n", "\r"), "utf-8", "{}.{}"),
    "title and gaps": ("sep=,\nTask 1,,\n\n" + CANVAS.replace("\n", "\n,,\n").rstrip(), "utf-8", "{}.{}"),
    "untidy titles": (MOODLE.replace("Identifier", " IDENTIFIER ").replace(",Grade", ", grade"), "utf-8", "{}.{}"),
    "ids as figures": (CANVAS.replace('",4411', '","4,411"').replace('",4412', '",4412.0'), "utf-8", "{}.{}"),
    "task with no number": (CANVAS.replace(" (3120)", ""), "utf-8", "{}.{}"),
}


@pytest.mark.parametrize("sheet, encoding, shape", SHEETS.values(), ids=SHEETS)
def test_a_sheet_is_filled_in_its_own_dialect_and_otherwise_kept(exam, tmp_path, sheet, encoding, shape):
    folder, marks = exam
    filled, notes = fill(folder, tmp_path, sheet.format("", "7").encode(encoding))
    assert filled == sheet.format(*(shape.format(*mark.split(".")) for mark in marks)).encode(encoding)
    assert "not in the sheet: Not Listed" in notes and "Ana" not in notes
    assert ("only in the sheet, and left as it was: =Only Here" in notes) == ("Only Here" in sheet)


def test_utf_16_becomes_utf_8_and_a_short_row_gets_its_cell(exam, tmp_path):
    folder, marks = exam
    filled, _ = fill(folder, tmp_path, "Student\tID\tSection\tTask (1)\r\nÁna\t4411\r\n".encode("utf-16"))
    assert filled.decode("utf-8-sig").splitlines()[1] == f"Ána\t4411\t\t{marks[0]}"


@pytest.mark.parametrize("sheet, title", [
    (CANVAS.replace("Current Score", "Essay (3121)"), "mastermind"),
    (MOODLE.replace("Identifier", "Identifiant").replace(",Grade", ",Note"), "Note")])
def test_a_column_that_is_not_evident_must_be_named(exam, tmp_path, sheet, title):
    folder, marks = exam
    assert "--column" in fill(folder, tmp_path, sheet.format("", ""), status=2)[1]
    assert "no column" in fill(folder, tmp_path, sheet.format("", ""), "--column", "Other", status=2)[1]
    filled, notes = fill(folder, tmp_path, sheet.format("", ""), "--column", title)
    assert filled.decode() == sheet.format(*marks) and "maximum" not in notes
    assert "--top 10 " in fill(folder, tmp_path, sheet.format("", ""), "--column", title, "--top", "100")[1]


@pytest.mark.parametrize("sheet, cause", [
    ("Full name,Grade\nAna Ejemplo,\n", "no ids"), ("Identifier,Full name,Grade\n,Ana Ejemplo,\n", "no ids"),
    ("", "is empty"), (b"PK\3\4\0\0", "save a workbook as CSV"), (MOODLE.replace("441", "551"), "another task"),
    (CANVAS + '"Open', "line 5 is never closed"), (SPANISH.replace(";", ",").partition("\n")[2], "titles is missing"),
    ("ID,Student,Task (1)\n4411,Ejemplo, Ana,5\n", "more cells")])
def test_a_sheet_that_cannot_be_filled_says_why(exam, tmp_path, sheet, cause):
    filled, message = fill(exam[0], tmp_path, sheet, status=2)
    assert cause in message and "sheet.csv" in message and not filled


def test_blackboards_sheet_goes_by_user_names(exam, tmp_path):
    out = sit_exam(tmp_path, blackboard(students()), "--exam-games", 2).folder
    sheet = '"Last Name","Username","Task 1 [Total Pts: 10 Score] |3120"\n"Ejemplo","u_4411",{}\n'
    assert fill(out, tmp_path, sheet.format('"Needs Grading"'))[0].decode() == sheet.format(exam[1][0])


def test_entrants_with_no_ids_fill_no_sheet(tmp_path):
    arbitro("run", "--bot", HOUSE, "--format", "exam", "--exam-games", 2, "--length", 3, "--out", tmp_path / "out")
    assert "no entrant has an id" in fill(tmp_path / "out", tmp_path, MOODLE, status=2)[1]
