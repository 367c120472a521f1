"""Archives, the layouts of learning platforms, and projects with no bot.toml."""

import os
import signal
import struct
import subprocess
import tarfile

import pytest
from authors import pupil, pupil_folder, require_tools, write_files
from classroom import C_PROJECT, PDF, SMALL, Student, canvas, module, moodle, tarred, with_password, zipped
from harness import HOUSE, ROOT, Results, arbitro, start, wait_until


def sit(tmp_path, source, *options, kind=("--format", "exam", "--exam-games", "2"), **keywords):
    done = arbitro("run", source, "--out", "out", "--seed", "test", *kind, *SMALL, *options, cwd=tmp_path, **keywords)
    return Results(tmp_path / "out", done)


def troubles(results):
    """{name: the detail of its first fault, or None}"""
    found = {name: row["fault"] and row["fault"]["detail"] for name, row in results.rows.items()}
    for game in reversed(results.games):
        found.update({fault["player"]: fault["detail"] for fault in game["faults"]})
    return found


def program():
    return pupil().read_bytes()


def starter(language, name):
    return (ROOT / "bots" / "starters" / language / name).read_text()


@pytest.mark.parametrize("name, pack", [("in.zip", zipped), ("IN.TAR.GZ", tarred), ("in.7z", None)])
def test_an_archive_stands_for_its_folder_and_the_tournament_outlives_it(tmp_path, name, pack):
    files = {"class/ana": program(), "class/Íñigo/bot.toml": 'command = "./b"', "class/Íñigo/b": program(),
             "class/eva.zip": zipped({"eva/bot": program()}), "class/notes.txt": "", "__MACOSX/class/._ana": "\0"}
    if pack:
        write_files(tmp_path, {name: pack(files)})
    else:
        subprocess.run(["cmake", "-E", "tar", "cf", tmp_path / name, "--format=7zip", "class"], check=True,
                       cwd=write_files(tmp_path / "loose", files), env={**os.environ, "LC_ALL": "C.UTF-8"})
    write_files(tmp_path, {"cup.toml": f'entries = "{name}"\n'})
    (tmp_path / "tmp").mkdir()
    results = sit(tmp_path, "cup.toml", env={**os.environ, "TMPDIR": str(tmp_path / "tmp")})
    assert troubles(results) == {"ana": None, "Íñigo": None, "eva": None}
    assert "skipped notes.txt" in results.done.stderr
    assert not list((tmp_path / "tmp").iterdir())
    (tmp_path / name).unlink()
    arbitro("amend", "out", "--add", f"late={HOUSE}", "--reason", "late", cwd=tmp_path)
    arbitro("resume", "out", cwd=tmp_path)


def test_check_takes_an_archive_and_a_bot_may_be_one(tmp_path):
    write_files(tmp_path, {"class.zip": zipped(moodle([Student("Ana Ejemplo", "7", {"bot": program()}, None, False)])),
                           "mine.zip": zipped({"bot.toml": 'command = "./a"', "a": program(), "b": program()})})
    assert "Ana Ejemplo,true" in arbitro("check", "class.zip", "--csv", *SMALL, cwd=tmp_path).stdout
    assert "mine,true" in arbitro("check", "mine.zip", "--csv", *SMALL, cwd=tmp_path).stdout
    assert "mine" in arbitro("match", "mine.zip", HOUSE, "--games", "2", *SMALL, cwd=tmp_path).stdout


def test_an_archive_writes_nothing_outside_its_folder(tmp_path):
    outside = write_files(tmp_path / "outside", {"kept": "as it was"})
    up = "../" * 30 + str(outside)[1:]
    files = {"bot": program(), f"{outside}/absolute": "x", f"{up}/climbed": "x", "door/through": "x", "hard": "x",
             f"{up}/backslashes".replace("/", "\\"): "x", "soft": "x"}
    links = [("door", tarfile.SYMTYPE, outside), ("soft", tarfile.SYMTYPE, outside / "kept"),
             ("hard", tarfile.LNKTYPE, outside / "kept"), ("pipe", tarfile.FIFOTYPE, "")]
    write_files(tmp_path, {"in.tgz": tarred({**files, "t.tgz": tarred(files, *links), "z.zip": zipped(files)}, *links)})
    results = sit(tmp_path, "in.tgz")
    assert troubles(results) == {"bot": None, "t": None, "z": None}
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"kept": "as it was"}
    assert '"door" is not a plain file' in results.done.stderr
    assert '"door" is not a plain file' in (tmp_path / "out" / "logs" / "build-t.log").read_text()


def claiming(size, count=1):
    """A zip whose index says that each of its files has this size."""
    packed = bytearray(zipped({f"{number}.txt": "x" * 100 for number in range(count)}))
    at = -1
    while (at := packed.find(b"PK\1\2", at + 1)) >= 0:
        struct.pack_into("<I", packed, at + 24, size)
        struct.pack_into("<I", packed, struct.unpack_from("<I", packed, at + 42)[0] + 22, size)
    return bytes(packed)


def flipped(packed):
    return packed[:200] + bytes([packed[200] ^ 1]) + packed[201:]


@pytest.mark.sanitized
def test_a_students_bad_archive_is_their_fault_alone(tmp_path):
    nested = zipped({"bot": program()})
    for _ in range(3):
        nested = zipped({"inner.zip": nested})
    bad = {"huge": (claiming(100 << 20, 3), "unpacks to over 256"),
           "many": (zipped({str(number): "" for number in range(20_001)}), "over 20000 files"),
           "deep": (zipped({"d/" * 41 + "bot.py": ""}), "over 40 deep"),
           "nested": (nested, "archives over 3 deep"),
           "several": (zipped({f"{number}.zip": zipped({}) for number in range(21)}), "over 20 archives"),
           "locked": (with_password({"bot": program()}), "encrypted"),
           "cut": (zipped({"bot": program()})[:-30], "cut short"),
           "flipped": (flipped(zipped({"bot": program()})), "damaged"),
           "text": (b"not an archive", "Unrecognized archive format")}
    write_files(tmp_path / "in", {"sound": program(), **{f"{name}.zip": packed for name, (packed, _) in bad.items()}})
    results = sit(tmp_path, "in")
    assert troubles(results)["sound"] is None
    for name, (_, cause) in bad.items():
        assert results.rows[name]["fault"]["kind"] == "build" and cause in results.rows[name]["fault"]["detail"], name


@pytest.mark.parametrize("spoil, cause", [
    (lambda files: zipped(files)[:-30], "damaged"), (lambda files: flipped(zipped(files)), "damaged"),
    (lambda files: tarred(files)[:-2000], "damaged"), (lambda _: b"", "damaged"), (with_password, "encrypted"),
    (lambda _: claiming(1 << 30, 5), "unpacks to over 4"), (lambda _: zipped({"notes.txt": ""}), "holds no entry")])
@pytest.mark.sanitized
def test_a_bad_download_is_refused(tmp_path, spoil, cause):
    write_files(tmp_path, {"in.zip": spoil({"ana": program(), "eva": program()})})
    message = arbitro("run", "in.zip", "--out", "out", status=2, cwd=tmp_path).stderr
    assert "in.zip" in message and cause in message
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("command", [("run", "--out", "out"), ("check",)])
def test_ctrl_c_while_unpacking_leaves_no_students_files_behind(tmp_path, command):
    students = {f"student{number}/bot.zip": zipped({"bot.py": ""}) for number in range(500)}
    write_files(tmp_path, {"in.zip": zipped(students)})
    (scratch := tmp_path / "scratch").mkdir()
    referee = start(*command, "in.zip", cwd=tmp_path, env={**os.environ, "TMPDIR": str(scratch)})
    wait_until(lambda: any(scratch.glob("*/download")))
    referee.send_signal(signal.SIGINT)
    referee.communicate(timeout=60)
    assert referee.returncode == 130 and not any(scratch.iterdir())


def test_projects_say_how_they_are_run(tmp_path):
    script = module(1) + "main()\n"
    write_files(tmp_path / "in", {f"{name}/{file}": content for name, files in {
        "make": {"p/Makefile": "all:\r\n\t$(CC) -o juego *.c\r\n", "p/stale": b"\x7fELF",
                 **{f"p/{file}": text for file, text in C_PROJECT.items()}},
        "headers": {"src/main.c": C_PROJECT["main.c"], "include/play.h": C_PROJECT["play.h"],
                    "src/play.c": C_PROJECT["play.c"], "tests/try.c": "int main() {}"},
        "included": {**C_PROJECT, "main.c": '#include "play.c"\n' + C_PROJECT["main.c"]},
        "package": {"game/__init__.py": "", "game/logic.py": module(1),
                    "game/__main__.py": "from .logic import main\nmain()\n"},
        "experiment": {"bot.py": script, "plot.py": "print(1)\n", "venv/pyvenv.cfg": "", "venv/x.py": script},
        "unclear": {"Ana Secreta.py": script, "other.py": script},
        "no main": {"a.c": "int a;", "b.c": "int b;"},
        "papers": {"report.pdf": PDF},
    }.items() for file, content in files.items()})
    results = sit(tmp_path, "in")
    found = troubles(results)
    assert "bot.toml" in found.pop("unclear") and "main" in found.pop("no main")
    assert found == dict.fromkeys(["make", "headers", "included", "package", "experiment"])
    assert "skipped papers" in results.done.stderr and "Secreta" not in results.text
    logs = tmp_path / "out" / "logs"
    assert "Ana Secreta.py" in (logs / "build-unclear.log").read_text()
    assert "python3 -m game.__main__" in (logs / "build-package.log").read_text()


@pytest.mark.toolchains
@pytest.mark.parametrize("tool, files", [
    ("javac", {"src/uni/Bot.java": "package uni;\n" + starter("java", "Bot.java") + "class User { Helper helper; }",
               "src/uni/Helper.java": "package uni;\nclass Helper {}", "src/BotTest.java": "import org.junit.Test;"}),
    ("go", {"go.mod": "module pupil\n", "main.go": starter("go", "bot.go"), "more.go": "package main\n"}),
    ("cargo", {"Cargo.toml": '[package]\nname = "pupil"\nversion = "0.1.0"\nedition = "2021"\n',
               "src/main.rs": starter("rust", "bot.rs"), "target/debug/pupil": b"\x7fELF"})],
    ids=["java", "go", "cargo"])
def test_projects_in_other_languages(tmp_path, tool, files):
    require_tools(tool)
    write_files(tmp_path / "in", {"project.zip": zipped(files), "other": program()})
    assert troubles(sit(tmp_path, "in", "--build-time", "5m")) == {"project": None, "other": None}


def test_canvas_takes_the_last_version_of_a_file_unless_a_recipe_names_it(tmp_path):
    write_files(tmp_path / "in", {
        "ejemploana_41_900_bot.py": "1 / 0", "ejemploana_41_901_bot-2.py": module(1) + "main()\n",
        "ejemploana_41_902_bot-1.py": "1 / 0", "pruebaeva_42_903_part-1.bin": program(),
        "pruebaeva_42_904_bot.toml": 'command = "./part-1.bin"', "textotom_LATE_43_text.html": "<p>Sorry"})
    found = troubles(sit(tmp_path, "in"))
    assert "holds no program" in found.pop("textotom")
    assert found == {"ejemploana": None, "pruebaeva": None}


def test_students_go_by_their_own_names_in_every_format(tmp_path):
    students = [Student("Ana", "41", {"bot.toml": 'command = "./a"', "a": program()}, None, False),
                Student("Eva", "42", {"a.bin": program(), "notes.pdf": PDF}, None, False)]
    league = ["--format", "league", "--games-per-pairing", "2"]
    for at, (files, names) in enumerate([
            (moodle(students), {"Ana", "Eva"}),
            (canvas([students[1], students[1]._replace(name="Tom", id="43")]), {"eva", "tom"})]):
        write_files(tmp_path / str(at) / "in", files)
        assert set(sit(tmp_path / str(at), "in", kind=league).rows) == names


def test_a_zip_from_windows_keeps_its_accents(tmp_path):
    packed = zipped({"I#igo": program(), "eva": program()}).replace(b"I#igo", "Iñigo".encode("cp850"))
    write_files(tmp_path, {"in.zip": packed})
    assert troubles(sit(tmp_path, "in.zip")) == {"Iñigo": None, "eva": None}


def test_an_archive_gives_way_to_the_entry_that_has_its_name(tmp_path):
    pupil_folder(tmp_path / "in" / "ana")
    write_files(tmp_path / "in", {"ana.zip": zipped({"old.py": "1 / 0"}), "eva": program(), "eva.d/x.txt": ""})
    results = sit(tmp_path, "in")
    assert troubles(results) == {"ana": None, "eva": None}
    assert "skipped ana.zip: another entry has its name" in results.done.stderr
