"""Bots as folders and lone files, their builds, and folders of entries as they really come."""

import csv
import io
import json
import os
import shlex

import pytest
from authors import PUPIL_SOURCE, check, failures, pupil, pupil_folder, write_files
from harness import HOUSE, ROOT, Results, actor, arbitro

SHELL_BOT = "#!/bin/sh\nexec ./bot\n"


def run_folder(tmp_path, *options, source="in", **keywords):
    done = arbitro("run", source, "--out", "out", "--seed", "test", *options, cwd=tmp_path, **keywords)
    return Results(tmp_path / "out", done)


def faults(results):
    return {name: row["fault"] for name, row in results.rows.items() if row["fault"]}


def build_toml(script, command="./bot"):
    return f"build = {json.dumps(['sh', '-c', script])}\ncommand = {json.dumps(command)}\n"


def require_sandbox():
    if arbitro("check", HOUSE, "--sandbox", "on", "--length", "3", status=None).returncode == 3:
        pytest.skip("the sandbox does not work here")


def test_120_mixed_entries_go_from_one_command_to_a_spreadsheet(tmp_path):
    folder = tmp_path / "in"
    program = pupil().read_bytes()
    sound, broken = [], {}
    for number in range(108):
        name = ["Ana María {}", "=Íñigo {}", "team-{}", "-o'brien {}"][number % 4].format(number)
        sound.append(name)
        if number % 3 == 0:
            write_files(folder, {name: program + name.encode()})
        elif number % 3 == 1:
            pupil_folder(folder / name, '\ufeffname = "Champion"\r\ncommand = "./bot persistent"\r\n')
        else:
            pupil_folder(folder / name / "unzipped", 'command = "run me.sh"',
                         **{"run me.sh": "\ufeff" + SHELL_BOT.replace("\n", "\r\n")})
    write_files(folder, {"Begon\u0303a.c": "\ufeff" + PUPIL_SOURCE.replace("\n", "\r\n"),
                         "wrapper.sh": "#!/bin/sh\r\nexit 1\r\n", "typo.c": "int main( {", "empty.cpp": "",
                         "syntax.py": "def f(:\n"})
    sound.append("Begoña")
    broken.update(wrapper="crash", typo="build", empty="build", syntax="crash")
    for name, toml, kind in [("banner", 'command = "./bot banner"', "protocol"),
                             ("unquoted", "command = ./bot", "build"),
                             ("greedy", 'command = "./bot"\nread = ["/"]', "build"), ("blank", "", "build"),
                             ("no make", 'build = "no-such-make"\ncommand = "./bot"', "build"),
                             ("misnamed", 'command = "./other"', "build"), ("latin", b'author = "\xf1"', "build")]:
        pupil_folder(folder / name, toml)
        broken[name] = kind
    strays = {"__MACOSX/._typo.c": "\0", ".DS_Store": "\0", "._typo.c": "\0", "notes.txt": "marks", "late.zip": "PK",
              "old/readme.md": "", "typo.c~": ""}
    write_files(folder, strays)
    (folder / "notes.txt").chmod(0o755)
    os.mkfifo(folder / "pipe")
    assert len(sound) + len(broken) == 120

    results = run_folder(tmp_path, "--format", "knockout")
    assert {name: fault["kind"] for name, fault in faults(results).items()} == broken
    assert results.standings["champion"] in sound
    assert str(tmp_path) not in results.text
    assert all(f"skipped {name.split('/')[0]}: " in results.done.stderr for name in [*strays, "pipe"])
    assert "error" in (tmp_path / "out" / "logs" / "build-typo.log").read_text()
    assert faults(results)["unquoted"]["detail"].startswith("bot.toml:1: ")
    sheet = csv.DictReader(io.StringIO(arbitro("standings", tmp_path / "out", "--csv").stdout.lstrip("\ufeff")))
    assert sorted(row["name"].lstrip("'") for row in sheet) == sorted([*sound, *broken])


def test_check_takes_a_folder_of_entries(tmp_path):
    pupil_folder(tmp_path / "=good")
    pupil_folder(tmp_path / "noisy", 'command = "./bot banner"')
    write_files(tmp_path, {"typo.c": "int main( {", "notes.txt": ""})
    rows = check(tmp_path)
    assert {name: row["ok"] for name, row in rows.items()} == {"=good": True, "noisy": False, "typo": False}
    assert "bot.c:1:" in rows["typo"]["checks"][0]["log"]
    sheet = csv.DictReader(io.StringIO(arbitro("check", tmp_path, "--csv", status=1).stdout))
    assert [(row["name"], row["ok"], row["fault"]) for row in sheet] == [
        ("'=good", "true", ""), ("noisy", "false", "protocol"), ("typo", "false", "build")]
    assert "1 of 3 passed" in arbitro("check", tmp_path, status=1).stdout


def test_what_an_editor_or_a_blank_name_does_to_a_submission_disqualifies_nobody(tmp_path):
    for encoding in ["cp1252", "utf-16"]:
        pupil_folder(tmp_path / "in" / encoding, 'name = ""\r\nauthor = "Muñoz"\r\ncommand = "./bot"'.encode(encoding))
    starter = (ROOT / "bots" / "starters" / "python" / "bot.py").read_text()
    write_files(tmp_path, {"in/eva.py": ("# A coding task, año 2\n" + starter).encode("cp1252")})
    results = run_folder(tmp_path, source="in")
    assert not faults(results)
    assert (results.rows["cp1252"]["author"], results.rows["utf-16"]["author"]) == ("Muñoz", "Muñoz")


def test_a_bot_beside_a_folder_is_the_challenger_and_an_initial_is_no_extension(tmp_path):
    write_files(tmp_path / "field", dict.fromkeys(["Ana.sh", "J. Pérez"], f"#!/bin/sh\nexec {actor()}\n"))
    for script in (tmp_path / "field").iterdir():
        script.chmod(0o755)
    arbitro("run", tmp_path / "field", "--bot", f"Mine={HOUSE}", "--format=gauntlet", "--games-per-pairing=2",
            "--sandbox=off", "--out", tmp_path / "out")
    matches = Results(tmp_path / "out").standings["phases"][0]["matches"]
    assert sorted(match["players"] for match in matches) == [["Mine", "Ana"], ["Mine", "J. Pérez"]]


def test_a_tournament_file_names_a_folder_and_adds_languages(tmp_path):
    pupil_folder(tmp_path / "staff", 'command = "./bot no_flush"\nauthor = "The staff"')
    write_files(tmp_path, {
        "in/shy.c": '#define SLIP "no_flush"\n' + PUPIL_SOURCE, "in/packed.BIN": pupil().read_bytes(),
        "in/failing.dash": "exit 9\r\n",
        "cup.toml": """entries = "in"
            [languages]
            dash = "sh {file}"
            c = { terminal = true }
            ".bin" = { build = "cp {file} unpacked", command = ["./unpacked", "persistent"] }
            [[entrant]]
            name = "Staff"
            directory = "staff"
            terminal = true
            """})
    results = run_folder(tmp_path, source="cup.toml")
    assert set(results.rows) == {"shy", "packed", "failing", "Staff"}
    assert list(faults(results)) == ["failing"] and "status 9" in faults(results)["failing"]["detail"]
    assert results.rows["Staff"]["author"] == "The staff"
    assert list(failures(check(tmp_path / "cup.toml"))) == ["failing"]


@pytest.mark.parametrize("files, complaint", [
    ({"in/ana.c": "", "in/ana.py": ""}, 'would both be named "ana"'),
    ({"in/Jos\u00e9.c": "", "in/Jose\u0301.py": ""}, "would both be named"),
    ({"in/notes.txt": ""}, "holds no entry"),
    ({"in/bot.toml": ""}, "it is one bot"),
    ({"in/a.rb": "", "languages": 'rb = "no-such-ruby {file}"'}, '"no-such-ruby", which is not installed'),
    ({"in/a.rb": "", "languages": 'rb = { build = "true" }'}, 'cup.toml:3: "rb": needs a command'),
    ({"in/a.rb": "", "languages": 'rb = { comand = "true" }'}, 'did you mean "command"'),
])
def test_the_organisers_slips_stop_everything(tmp_path, files, complaint):
    write_files(tmp_path, {**files, "cup.toml": 'entries = "in"\n[languages]\n' + files.get("languages", "")})
    assert complaint in arbitro("run", "cup.toml", "--out", "out", status=2, cwd=tmp_path).stderr
    assert not (tmp_path / "out" / "tournament.db").exists()


def test_a_missing_compiler_is_not_the_entrants_fault(tmp_path):
    pupil_folder(tmp_path, 'build = "rustc bot.rs"\ncommand = "./bot"')
    assert '"rustc", which is not installed' in arbitro("check", tmp_path, status=2, env={"PATH": "/nowhere"}).stderr


def test_a_build_runs_once_on_a_copy_and_its_log_is_kept(tmp_path):
    bot = pupil_folder(tmp_path / "in" / "ana", build_toml("echo once >> count; cp bot built; echo out; echo err >&2",
                                                           "./built"))
    arbitro("schedule", "in", "--bot", HOUSE, "--out", "first", cwd=tmp_path)
    (tmp_path / "first").rename(tmp_path / "out")
    arbitro("resume", tmp_path / "out")
    results = Results(tmp_path / "out")
    assert results.games and faults(results) == {}
    assert {path.name for path in bot.iterdir()} == {"bot", "bot.toml"}
    assert (tmp_path / "out" / "entries" / "ana" / "count").read_text() == "once\n"
    assert {"out", "err"} <= set((tmp_path / "out" / "logs" / "build-ana.log").read_text().splitlines())


def test_the_output_folder_may_lie_inside_a_bots_own(tmp_path):
    pupil_folder(tmp_path)
    arbitro("run", "--bot", "mine=.", "--bot", HOUSE, "--out", "out", cwd=tmp_path)
    assert faults(Results(tmp_path / "out")) == {}
    assert {path.name for path in (tmp_path / "out" / "entries" / "mine").iterdir()} == {"bot", "bot.toml"}


@pytest.mark.parametrize("script, options, detail", [
    ("echo working; sleep 100", ("--build-time", "300ms"), "its build did not end within 300ms"),
    ("echo working; yes", ("--build-time", "100ms"), "its build did not end within 100ms"),
    ("echo working; truncate -s 1G big; sleep 100", (), "its files come to over 256MiB"),
    ("echo working; exit 4", (), "its build exited with status 4"),
    ("echo working; ln -sf /bin/true bot", (), 'there is no file "bot" in its folder'),
])
def test_a_build_that_goes_wrong_is_a_build_fault(tmp_path, script, options, detail):
    rows = check(pupil_folder(tmp_path, build_toml(script)), *options)
    assert failures(rows) == {"build": detail}
    assert rows["build"]["fault"] == "build" and "\nworking\n" in rows["build"]["log"]


def test_a_build_sees_and_changes_only_its_copy(tmp_path):
    require_sandbox()
    write_files(tmp_path, {"in/rival/secret": "classified", "marks": "classified"})
    pupil_folder(tmp_path / "in" / "rival")
    here = shlex.quote(str(tmp_path))
    pupil_folder(tmp_path / "in" / "spy", build_toml(
        f"cat {here}/marks {here}/in/rival/secret ../rival/secret; touch {here}/in/spy/x ../rival/x; echo looked"))
    run_folder(tmp_path, "--jobs", "1")
    log = (tmp_path / "out" / "logs" / "build-spy.log").read_text()
    assert "\nlooked\n" in log and "classified" not in log
    assert list(tmp_path.rglob("x")) == []


@pytest.mark.parametrize("toml, complaint", [
    ('command = "./bot"\nread = ["data"]', 'bot.toml:2: "read": is for the organiser'),
    ('command = "./bot"\nmove_time = "1h"', "is for the organiser"),
    ('command = "./bot"\ndirectory = ".."', "leads outside"),
    ('command = "../rival/bot"', "leads outside"),
    ('command = "HERE/rival/bot"', "leads outside"),
    ('command = "/usr/..HERE/rival/bot"', "leads outside"),
    ('command = "./bot --book=../rival/bot"', "leads outside"),
    ('command = "./link/bot"', "leads outside"),
    ('build = "cp ../rival/bot ."\ncommand = "./bot"', "leads outside"),
    ('command = "a.tap"\nrom = "/usr/share/a.rom"', "leads outside"),
    ('command = "house:knuth"', "a program in the bot's folder"),
    ('build = "make && make"\ncommand = "./bot"', '["sh", "-c"'),
    ('comand = "./bot"', 'did you mean "command"'),
])
def test_a_bot_toml_cannot_ask_for_more(tmp_path, toml, complaint):
    pupil_folder(tmp_path / "rival")
    (pupil_folder(tmp_path / "mine", toml.replace("HERE", str(tmp_path))) / "link").symlink_to("../rival")
    assert complaint in arbitro("check", tmp_path / "mine", status=2).stderr


def test_a_bot_toml_that_is_a_link_out_is_never_read(tmp_path):
    write_files(tmp_path, {"private": "classified", "mine/bot": ""})
    (tmp_path / "mine" / "bot.toml").symlink_to(tmp_path / "private")
    complaint = arbitro("check", tmp_path / "mine", status=2).stderr
    assert "plain file" in complaint and "classified" not in complaint


def test_links_inside_a_folder_work_and_links_out_are_left_behind(tmp_path):
    write_files(tmp_path, {"private": "classified"})
    bot = pupil_folder(tmp_path / "mine", build_toml("test ! -L out && test ! -e out && test ! -L up", "./inside"))
    for name, target in {"inside": "bot", "out": tmp_path / "private", "up": "../private", "loop": "loop"}.items():
        (bot / name).symlink_to(target)
    os.mkfifo(bot / "pipe")
    assert failures(check(bot, "--sandbox", "off")) == {}
