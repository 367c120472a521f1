"""marks --fill: a platform's own sheet, through the command. Its dialects are in tests/referee/sheet_test.cpp."""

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


@pytest.mark.sanitized
def test_a_sheet_is_filled_or_refused_whole(exam, tmp_path):
    folder, marks = exam
    sheet = MOODLE.replace(",Grade", ",Points")
    filled, notes = fill(folder, tmp_path, sheet.format("", "7").encode("cp1252"), "--column", "points")
    assert filled == sheet.format(*marks).encode("cp1252")
    assert "not in the sheet: Not Listed" in notes and "only in the sheet, and left as it was: =Only Here" in notes
    assert "--top 10 " in fill(folder, tmp_path, MOODLE.format("", ""), "--top", "100")[1]
    filled, message = fill(folder, tmp_path, sheet, status=2)
    assert "sheet.csv" in message and "--column" in message and not filled


def test_blackboards_sheet_goes_by_user_names(exam, tmp_path):
    out = sit_exam(tmp_path, blackboard(students()), "--exam-games", 2).folder
    sheet = '"Last Name","Username","Task 1 [Total Pts: 10 Score] |3120"\n"Ejemplo","u_4411",{}\n'
    assert fill(out, tmp_path, sheet.format('"Needs Grading"'))[0].decode() == sheet.format(exam[1][0])


def test_entrants_with_no_ids_fill_no_sheet(tmp_path):
    arbitro("run", "--bot", HOUSE, "--format", "exam", "--exam-games", 2, "--length", 3, "--out", tmp_path / "out")
    assert "no entrant has an id" in fill(tmp_path / "out", tmp_path, MOODLE, status=2)[1]
