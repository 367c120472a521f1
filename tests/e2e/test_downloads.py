"""A class is read as its platform laid it out, honest work plays, and a second download changes only programs."""

import io
import json
import subprocess
import tarfile
import unicodedata
import zipfile

import pytest
from authors import PUPIL_SOURCE, write_files
from classroom import PDF, SMALL, STARTER, marks_of, own_bot, sit_exam, zipped
from harness import HOUSE, ROOT, Results, arbitro

PICK = "import random\ndef choose_guess(candidates):\n    return random.choice(candidates)\n"
BAD = "1 / 0"
GRADESCOPE = """submission_901:
  :submitters:
  - :name: 'Ana: Gil'
    :sid: '0441'
  - {":name": Blas Paz, ":sid": , ":email": blas@example.org}
  :created_at: 2027-03-01 17:00:00.000000000 Z
"""
UUID = "0b9c6f52-3d1e-4a77-9c20-5e8f1a2b3c4d"


def of(name, number, files):
    return {f"{name}_{number}_assignsubmission_file/{file}": text for file, text in files.items()}


def class_of(students):
    return {path: text for at, name in enumerate(students) for path, text in of(name, at + 1, students[name]).items()}


def sit(folder, files):
    return marks_of(sit_exam(folder, files, "--exam-games=4").folder)


TWO = {**of("Ana", 9, {"bot.py": PICK}), **of("Ana", 10, {"bot.py": PICK})}
LAYOUTS = {
    "ids in order": (TWO, {"Ana": "9", "Ana (2)": "10"}),
    "with its worksheet": ({"grades.csv": "", **{"Task/" + path: PICK for path in TWO}}, {"Ana": "9", "Ana (2)": "10"}),
    "zipped again": ({"grades.csv": "", "task.zip": zipped(TWO)}, {"Ana": "9", "Ana (2)": "10"}),
    "two sections": ({f"{len(path)}/{path}": PICK for path in TWO}, {"Ana": "9", "Ana (2)": "10"}),
    "odd names": (class_of({".Dot": {"a.py": PICK}, "(examiner)": {"a.py": PICK}}),
                  {".Dot": "1", "(examiner) (2)": "2"}),
    "blind": ({path.replace("Ana", "Participant"): PICK for path in TWO},
              {"Participant 9": "9", "Participant 10": "10"}),
    "no group": ({"Default group_assignsubmission_file/a.py": PICK, **of("Otters", 2, {"a.py": PICK})},
                 {"Default group": None, "Otters": "2"}),
    "canvas": ({"pupil_2_4411_90210_bot.py": PICK, "r2d2_4412_90211_bot-7.py": BAD,
                f"r2d2_4412_90300_bot-{UUID}.py": PICK},
               {"pupil_2": "4411", "r2d2": "4412"}),
    "anonymous": ({"anon_kQ7zb_880011_bot.py": PICK, "LATE_anon_12345_880021_bot.py": PICK},
                  {"anon kQ7zb": "kQ7zb", "anon 12345": "12345"}),
    "gradescope": ({"export/submission_metadata.yml": GRADESCOPE, "export/submission_901/bot.py": PICK},
                   {"Ana: Gil": "0441", "Blas Paz": "blas@example.org"}),
    "brightspace": ({"index.html": "", "11-500 - Ada Gil-Paz - Sep 30, 2027 105 PM/bot.py": BAD,
                     "11-500 - Ada Gil-Paz - Oct 2, 2027 1222 AM/bot.py": BAD,
                     "11-500 - Ada Gil-Paz - Oct 2, 2027 905 AM/bot.py": PICK,
                     "12-500 - Bo - Oct 2, 2027 905 AM - bot.py": PICK}, {"Ada Gil-Paz": "11", "Bo": "12"}),
    "teams": ({"Submitted files/Ada/Task/Version 9/bot.py": BAD, "Submitted files/Ada/Task/Version 10/bot.py": PICK,
               "Submitted files/Bo/Task/Version 1/bot.py": PICK, "Working files/Bo/Task/bot.py": BAD},
              {"Ada": None, "Bo": None})}


@pytest.mark.sanitized
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_has_one_row_with_their_last_attempt(tmp_path, layout):
    files, ids = LAYOUTS[layout]
    rows = sit(tmp_path, files)
    assert {name: row["id"] for name, row in rows.items()} == ids
    assert all(row["mark"] > 0 and not row["fault"] for row in rows.values())
    assert [name for name, row in rows.items() if row["late"]] == ["anon 12345"] * (layout == "anonymous")


def test_a_tar_that_stops_between_two_students_is_refused(tmp_path):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in TWO:
            member = tarfile.TarInfo(path)
            member.size = len(PICK)
            archive.addfile(member, io.BytesIO(PICK.encode()))
    write_files(tmp_path, {"whole.tar": packed.getvalue(), "cut.tar": packed.getvalue()[:1024]})
    arbitro("check", tmp_path / "whole.tar", *SMALL)
    assert "cut short" in arbitro("check", tmp_path / "cut.tar", status=2).stderr


def test_check_tells_a_project_from_a_class(tmp_path):
    write_files(tmp_path, {"mine/bot.py": "import helper\n" + STARTER, "mine/helper.py": "",
                           "class/ana.py": STARTER, "class/blas.py": ""})
    assert "blas" in arbitro("check", tmp_path / "class", *SMALL, status=1).stdout
    assert "checks" in json.loads(arbitro("check", tmp_path / "mine", *SMALL, "--json").stdout)


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Title"},
                                 *({"cell_type": "code", "source": cell.splitlines(True)} for cell in cells)]})


def test_honest_work_plays(tmp_path):
    java = (ROOT / "bots/starters/java/Bot.java").read_text()
    write_files(tmp_path, {"jar/Bot.java": java})
    subprocess.run("cd jar && javac Bot.java && jar cfe bot.jar Bot Bot.class", shell=True, cwd=tmp_path, check=True)
    with_data = java.replace("class Bot {", 'class Bot { static { Bot.class.getResource("/book.txt").getRef(); }')
    accent = unicodedata.normalize("NFD", "lógica.py")
    rows = sit(tmp_path, class_of({
        "Notebook": {"hw 2.ipynb": notebook("!pip install this\n%matplotlib inline", "%%bash\nls -l",
                                            PICK, "choose_guess([])")},
        "CMake": {"CMakeLists.txt": "cmake_minimum_required(VERSION 3.16)\nproject(p C)\n"
                                    "add_executable(mm src/main.c)\n"
                                    "target_compile_definitions(mm PRIVATE GIVEN=1)\n",
                  "src/main.c": "int given = GIVEN;\n" + PUPIL_SOURCE},
        "Headers": {"src/main.c": '#include <game/rules.h>\n#include "Own.H"\n' + PUPIL_SOURCE,
                    "include/game/rules.h": "", "src/own.h": ""},
        "Maven": {"pom.xml": "", "src/main/java/Bot.java": with_data, "src/main/resources/book.txt": ""},
        "Jar": {"my bot.jar": (tmp_path / "jar/bot.jar").read_bytes()},
        "Data": {"src/bot.py": r'open("data/book.txt"), open("Data\\Book.TXT")' + "\n" + STARTER,
                 "data/book.txt": ""},
        "Mac": {"a.zip": zipped({"bot.py": "import lógica\n" + STARTER, accent: ""})},
        "Numpy": {"bot.py": "import numpy as np\n" + PICK.replace("random.choice", "np.random.choice")}}))
    assert {name: row["fault"]["detail"] for name, row in rows.items() if row["fault"]} == {} and len(rows) == 8


def test_what_cannot_be_run_is_told_by_its_file_and_its_cure(tmp_path):
    squeezed = bytearray(zipped({"bot.py": STARTER}))
    squeezed[8] = squeezed[squeezed.rindex(b"PK\1\2") + 10] = 9  # Deflate64, as Windows uses for large files.
    slips = {"Gradle": ({"gradlew": "#!/bin/sh\n", "src/Main.kt": "fun main() {}"}, "runnable jar"),
             "Stale": ({"bot.toml": 'command = "python3 bot.py"', "ana.py": STARTER}, 'names "bot.py", which is not'),
             "Case": ({"bot.toml": 'command = "python3 bot.py"', "Bot.py": STARTER}, 'there is "Bot.py"'),
             "Glob": ({"bot.toml": 'build = "cc *.c"\ncommand = "./a.out"', "a.c": PUPIL_SOURCE}, "no shell runs this"),
             "Hidden": ({"bot.py.txt": STARTER}, 'named "bot.py"'),
             "Notebook": ({"a.ipynb": "{"}, '"a.ipynb" is damaged'),
             "Squeezed": ({"a.zip": bytes(squeezed)}, "pack it again as an ordinary zip")}
    rows = sit(tmp_path, class_of({name: files for name, (files, _) in slips.items()}))
    for name, (_, words) in slips.items():
        assert rows[name]["fault"]["kind"] == "build" and words in rows[name]["fault"]["detail"], name


def test_a_well_known_library_is_the_teachers_to_install(tmp_path):
    subprocess.run("/usr/bin/python3 -m venv --without-pip bare", shell=True, cwd=tmp_path, check=True)
    languages = f'[languages]\npy = "{tmp_path}/bare/bin/python3 {{file}}"'
    write_files(tmp_path, {"t.toml": f'format = "exam"\nentries = "in"\n{languages}',
                           "in/Ana.py": "import os, scipy.stats\n" + PICK})
    assert "python3-scipy" in arbitro("run", "t.toml", "--out=out", cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "out/standings.json").exists()


def test_a_second_download_goes_by_the_program_alone(tmp_path):
    first = {"Report": {"bot.py": own_bot(1), "report.pdf": PDF, "notes.txt": "one"},
             "Renamed": {"bot.py": "import tactics\n" + own_bot(2), "tactic.py": ""},
             "Data": {"bot.py": "open('book.txt')\n" + own_bot(3), "book.txt": "one"},
             "Back": {"bot.py": own_bot(4)}, "Patched": {"bot.py": own_bot(5)}}
    second = {"Report": {"v2/bot.py": own_bot(1), "report.pdf": PDF + b"2", "notes.txt": "two"},
              "Renamed": {"bot.py": first["Renamed"]["bot.py"], "tactics.py": ""},
              "Data": {**first["Data"], "book.txt": "two"},
              "Back": {"bot.py": own_bot(6)}, "Patched": {"bot.py": own_bot(5), "report.pdf": PDF}}
    out = sit_exam(tmp_path, class_of(first), "--exam-games=4").folder
    arbitro("amend", out, "--replace", f"Patched={HOUSE}", "--reason=Mended")

    def replaced_by(students):
        write_files(tmp_path, {"again.zip": zipped(class_of(students))})
        before = len(json.loads(arbitro("standings", out, "--json").stdout)["rulings"])
        arbitro("amend", out, "--entries", tmp_path / "again.zip", "--reason=Again", "--no-check")
        arbitro("resume", out)
        return {ruling["entrant"] for ruling in Results(out).standings["rulings"][before:]}

    assert replaced_by(second) == {"Renamed", "Data", "Back"}
    assert replaced_by({**second, "Back": first["Back"]}) == {"Back"}
    arbitro("verify", out)


def test_a_groups_mark_and_page_reach_each_of_its_members(tmp_path):
    groups = class_of({"Herons 1-a": {"bot.py": PICK}, "Otters": {"bot.py": BAD}})
    out = sit_exam(tmp_path, groups, "--exam-games=30").folder
    write_files(tmp_path, {"sheet.csv": "Kennung;Name;Gruppe;Note;Bestwertung\nTN 1;Olga;Otters;;50,00\n"
                                        "TN 2;Hugo;Herons_1/a;;50,00\nTN 7;Hada;Herons_1/a;;50,00\n"})
    filled = arbitro("marks", out, "--fill", "sheet.csv", "--column=Note", "--feedback=pages", cwd=tmp_path).stdout
    mark = marks_of(out, "--top=50")["Herons 1-a"]["mark"]
    assert mark > 10
    assert [line.split(";")[3] for line in filled.splitlines()[1:]] == ["0.00", f"{mark:.2f}", f"{mark:.2f}"]
    pages = zipfile.ZipFile(tmp_path / "pages/feedback.zip")
    # In a group task Moodle looks for the group's number there.
    assert {name.split("_")[1]: b"Otters" in pages.read(name) for name in pages.namelist()} == {"1": False, "2": True}


def test_a_worksheet_tells_who_was_late_and_what_moodle_will_not_take(tmp_path):
    out = sit_exam(tmp_path, class_of({"Ana": {"bot.py": PICK}, "Blas": {"bot.py": PICK}}), "--exam-games=30").folder

    def fill(sheet, *options, status=0):
        write_files(tmp_path, {"sheet.csv": sheet})
        return arbitro("marks", out, "--fill", tmp_path / "sheet.csv", *options, status=status)

    sheet = ("Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed\n"
             "Participant 1,Ana,Submitted,,10.00,No\nParticipant 2,Blas,Submitted - 2 days late,,10.00,Yes\n")
    done = fill(sheet, "--late-penalty=2")
    ana, blas = (float(line.split(",")[3]) for line in done.stdout.splitlines()[1:])
    assert ana - blas == pytest.approx(2)
    assert "unlock its row: Ana" in done.stderr and "before feedback.zip" in done.stderr
    assert "only the worksheet says" in arbitro("marks", out, "--late-penalty=2").stderr
    assert "scale of words" in fill(sheet.replace("Maximum grade", "Scale"), status=2).stderr
    assert "another task" in fill(sheet.replace("t 1,", "t 3,").replace("t 2,", "t 1,"), status=2).stderr
    assert "scale of words" in fill("Username,HW [Total Pts: 100 Letter] |31\n1,\n", status=2).stderr
    for hundred in ["Username,HW 3 [Total Pts: 100 Score] |31\n1,\n", "Student,ID,HW (31)\n  Punkte,,100.00\nAna,1,\n"]:
        assert float(fill(hundred).stdout.split(",")[-1]) == pytest.approx(10 * ana, abs=0.06)
