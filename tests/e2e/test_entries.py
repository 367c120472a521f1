"""Bots as folders and lone files, their builds, and folders of entries as they really come."""

import csv
import io
import json
import os
import re
import shlex
import subprocess

import pytest
from authors import PUPIL_SOURCE, check, failures, pupil, pupil_folder, write_files
from harness import ARBITRO, HOUSE, ROOT, Results, actor, arbitro
from machine import NAMESPACES, needs_namespaces, needs_sandbox

SHELL_BOT = "#!/bin/sh\nexec ./bot\n"


def run_folder(tmp_path, *options, source="in", **keywords):
    done = arbitro("run", source, "--out", "out", "--seed", "test", *options, cwd=tmp_path, **keywords)
    return Results(tmp_path / "out", done)


def faults(results):
    return {name: row["fault"] for name, row in results.rows.items() if row["fault"]}


def build_toml(script, command="./bot"):
    return f"build = {json.dumps(['sh', '-c', script])}\ncommand = {json.dumps(command)}\n"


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


@pytest.mark.sanitized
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
    ({"in/a.c": "", "in/b.c": "", "languages": 'c.read = "nowhere"'}, "nowhere does not exist"),
    ({"in/a.c": "", "in/b.c": "", "languages": 'c.environment.ARBITRO_SEED = "1"'}, "is for arbitro to set"),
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


def test_a_builds_log_has_its_two_streams_in_their_order(tmp_path):
    script = "for n in $(seq 200); do printf out$n; echo err$n >&2; done; exit 4"
    log = check(pupil_folder(tmp_path, build_toml(script)))["build"]["log"]
    assert "".join(f"out{n}err{n}\n" for n in range(1, 201)) in log


@needs_sandbox
@pytest.mark.machines
def test_a_build_sees_and_changes_only_its_copy(tmp_path):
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
    ('command = "./bot"\nenvironment.LD_PRELOAD = "x"', "is for the organiser"),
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


ODD_FILES = {
    "long word": {"bot.toml": f'command = ["./bot", "{"a" * 210_000}"]'},
    "many words": {"bot.toml": 'command = ["./bot"' + ', "n"' * 10_000 + "]"},
    "long build": {"bot.toml": 'command = "./bot"\nbuild = ["true"' + ', "n"' * 10_000 + "]"},
    "nul": {"bot.toml": r'command = ["./bot", "a\u0000b"]'},
    "deep": {"d/" * 70 + "f": ""},
    "digs": {"bot.toml": build_toml("mkdir -p " + "d/" * 1500)},
    "hoards": {"bot.toml": build_toml("mkdir d; truncate -s 1G d/big; chmod 0 d")},
    "cries wolf": {"bot.toml": build_toml("echo No space left on device; exit 1")},
}
HARMLESS_FILES = {
    "long name": {"a" * 251 + ".py": ""},
    "locks": {"bot.toml": build_toml("mkdir d; touch d/f; mkfifo pipe; chmod 0 d/f d; chmod 644 .; true")},
    "plain": {},
}


@pytest.mark.sanitized
def test_odd_files_cost_only_their_author(tmp_path):
    for name, files in {**ODD_FILES, **HARMLESS_FILES}.items():
        write_files(pupil_folder(tmp_path / "in" / name), files)
    results = run_folder(tmp_path, "--format", "knockout")
    assert {name: fault["kind"] for name, fault in faults(results).items()} == dict.fromkeys(ODD_FILES, "build")
    assert "2000 words" in faults(results)["many words"]["detail"]
    locks = tmp_path / "out" / "entries" / "locks"
    assert [path.stat().st_mode & 0o500 for path in (locks, locks / "d", locks / "d/f")] == [0o500, 0o500, 0o400]
    assert not (locks / "pipe").exists()


@pytest.mark.parametrize("script, status", [
    ("head -c 8M /dev/zero > big; rm big; exit 1", 3), ("head -c 8M /dev/zero > big 2> /dev/null", 3), ("exit 1", 0)])
@needs_namespaces
def test_a_full_disk_is_not_a_build_fault(tmp_path, script, status):
    pupil_folder(tmp_path / "mine", build_toml(script))
    (tmp_path / "small").mkdir()
    small_disk = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else []), "sh", "-c",
                  'mount -t tmpfs -o size=4m tmpfs small && exec "$@"', "sh"]
    if subprocess.run([*small_disk, "true"], cwd=tmp_path).returncode != 0:
        pytest.skip("no disk can be mounted here")
    done = subprocess.run([*small_disk, ARBITRO, "run", "--bot", "mine", "--bot", HOUSE, "--out", "small/out"],
                          cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    assert ("No space left" in done.stderr) == (status == 3)
    assert ("build" in done.stdout) == (status == 0)


@needs_sandbox
def test_check_hides_the_tournament_file(tmp_path):
    write_files(tmp_path, {"peek.sh": "cat cup.toml >&2; exit 1",
                           "cup.toml": 'seed = "hush-hush"\nentrant = [{name = "Peek", command = "sh peek.sh"}]'})
    for mode in ("on", "off"):
        report = arbitro("check", "cup.toml", "--json", "--sandbox", mode, status=1, cwd=tmp_path).stdout
        assert ("hush-hush" in report) == (mode == "off")


def test_a_folder_and_a_source_file_take_arguments(tmp_path):
    pupil_folder(tmp_path / "my bot")
    write_files(tmp_path, {"lone.c": PUPIL_SOURCE, "cup.toml": """format = "league"
        games_per_pairing = 2
        entrant = [{name = "Plain", command = "my bot"}, {name = "Same", command = "my bot/bot.toml"},
                   {name = "Tuned", command = "'my bot' persistent"}, {name = "Noisy", command = ["lone.c", "banner"]}]
        """})
    results = run_folder(tmp_path, source="cup.toml")
    assert {name: fault["kind"] for name, fault in faults(results).items()} == {"Noisy": "protocol"}
    assert [warning["entrants"] for warning in results.standings["warnings"]
            if warning["kind"] == "identical_files"] == [["Plain", "Same"]]
    report = arbitro("match", "'my bot' banner --depth=3", "my bot", status=1, cwd=tmp_path).stdout
    assert "Fault of my bot banner --depth=3" in report and report.count("Fault of") == 1


@pytest.mark.parametrize("name, line_end, mode", [("script", "\n", 0o644), ("script.sh", "\r\n", 0o755)])
def test_a_script_alone_works_as_in_a_folder(tmp_path, name, line_end, mode):
    write_files(tmp_path, {name: f"#!/bin/sh{line_end}echo Hello from the script{line_end}"})
    (tmp_path / name).chmod(mode)
    assert "Hello from the script" in failures(check(tmp_path / name))["start"]
    assert "Hello from the script" in failures(check(tmp_path))["script"]


@pytest.mark.parametrize("rivals", [3, 70])
@needs_sandbox
def test_listed_entrants_see_all_of_a_shared_folder_but_each_other(tmp_path, rivals):
    names = [f"r{number}" for number in range(rivals)]
    seen = ["spy.sh", "r0.txt", "few/a", "many/0", "large", "link"]
    unseen = ["r0.sh", "cup.toml", "few/team/bot", "many/team/bot", "out/tournament.db", "to a rival"]
    write_files(tmp_path, {
        **{f"{name}.{extension}": "exit 1" for name in names for extension in ("sh", "txt")},
        **{f"many/{number}": "x" for number in range(40)}, "few/a": "x", "large": "x" * 300_000,
        "spy.sh": f"for file in {shlex.join(seen + unseen)}; do"
        ' grep -qs . "$file" && echo "sees $file"; done >&2; echo x > r0.txt; echo x > new;'
        ' echo mounts $(wc -l < /proc/self/mountinfo) >&2; exit 1'})
    pupil_folder(tmp_path / "few/team")
    pupil_folder(tmp_path / "many/team")
    (tmp_path / "link").symlink_to("r0.txt")
    (tmp_path / "to a rival").symlink_to("r0.sh")
    listed = {"Spy": "sh spy.sh", "Few": "few/team", "Many": "many/team"} | {name: f"sh {name}.sh" for name in names}
    write_files(tmp_path, {"cup.toml": 'format = "knockout"\n' + "".join(
        f'[[entrant]]\nname = "{name}"\ncommand = "{command}"\nread = "."\n' for name, command in listed.items())})
    results = run_folder(tmp_path, "--sandbox", "on", source="cup.toml")
    assert set(faults(results)) <= {"Spy", *names} and results.standings["champion"] in ("Few", "Many")
    assert not NAMESPACES or int(re.search(r"mounts (\d+)", results.log("Spy"))[1]) < 70
    assert {line[5:] for line in results.log("Spy").splitlines() if line.startswith("sees ")} == set(seen)
    assert (tmp_path / "r0.txt").read_text() == "exit 1" and not (tmp_path / "new").exists()
