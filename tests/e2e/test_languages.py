"""Languages that need no configuration, tools that live elsewhere, and tools that do not work."""

import os
import shutil
import subprocess

import pytest
from authors import PUPIL_SOURCE, check, failures, pupil, pupil_folder, require_tools, write_files
from harness import HOUSE, PYTHON, ROOT, Results, arbitro
from machine import needs_sandbox

SOURCES = {path.suffix[1:]: path.read_text()
           for path in [*(ROOT / "tests/e2e/languages").iterdir(), ROOT / "bots/starters/go/bot.go"]}
TOOLS = {"go": ["go"], "rb": ["ruby"], "php": ["php"], "lua": ["lua"], "pl": ["perl"], "cs": ["mcs", "mono"],
         "hs": ["ghc"]}


def play(folder, source, *options, **keywords):
    done = arbitro("run", source, "--bot", f"House={HOUSE}", "--format", "gauntlet", "--games-per-pairing", "2",
                   "--out", "out", *options, cwd=folder, **keywords)
    return Results(folder / "out", done) if done.returncode == 0 else done


def faults(results):
    return {name: row["fault"]["kind"] for name, row in results.rows.items() if row["fault"]}


def tools_in(folder, scripts, **variables):
    """An environment with these scripts first on its PATH."""
    for name in write_files(folder, scripts).iterdir():
        name.chmod(0o755)
    return os.environ | {"PATH": f"{folder}:{os.environ['PATH']}", **variables}


@pytest.mark.toolchains
@pytest.mark.parametrize("extension", TOOLS)
def test_a_lone_file_needs_no_configuration(tmp_path, extension):
    require_tools(*TOOLS[extension])
    write_files(tmp_path / "in", {f"Ana María.{extension}": "\ufeff" + SOURCES[extension].replace("\n", "\r\n"),
                                  f"typo.{extension}": SOURCES[extension] + ")("})
    results = play(tmp_path, "in", "--sandbox", "on")
    assert list(faults(results)) == ["typo"], results.rows
    assert results.rows["Ana María"]["won"] + results.rows["Ana María"]["lost"] + results.rows["Ana María"]["tied"] == 2
    if faults(results)["typo"] == "build":
        assert f"bot.{extension}" in results.rows["typo"]["fault"]["detail"]


OPENING = ("SECUENCIA GENERADA: 12345", "COMIENZO YO A JUGAR (S/N): ?")


@pytest.mark.toolchains
@pytest.mark.parametrize("tool, file, recipe, source", [
    ("fpc", "bot.pas", '{build = "fpc -O2 {file}", command = "./bot"}', "begin writeln('%s'); writeln('%s') end."),
    ("sbcl", "bot.lisp", '"sbcl --script {file}"', '(write-line "%s") (write-line "%s")'),
    ("guile", "bot.scm", '"guile {file}"', '(display "%s\\n%s\\n")'),
    ("Rscript", "bot.r", '"Rscript {file}"', 'cat("%s\\n%s\\n")'),
    ("escript", "bot.erl", '"escript {file}"', '\nmain(_) -> io:format("%s~n%s~n").\n')])
def test_another_of_debians_toolchains_needs_only_its_command(tmp_path, tool, file, recipe, source):
    require_tools(tool)
    write_files(tmp_path, {f"in/{file}": source % OPENING,
                           "cup.toml": f'entries = "in"\nlanguages.{file[4:]} = {recipe}'})
    results = play(tmp_path, "cup.toml", "--sandbox", "on")
    assert results.games[0]["secrets"].count("12345") == 1, results.log("bot")


def test_a_folder_runs_where_those_languages_are_missing(tmp_path):
    write_files(tmp_path, {**{f"in/{extension}.{extension}": "" for extension in TOOLS}, "in/ana": pupil().read_bytes(),
                           "in/script.rb": f"#!/bin/sh\nexec {pupil()}\n"})
    results = play(tmp_path, "in", "--sandbox", "off", env={"PATH": "/nowhere"})
    assert set(results.rows) == {"House", "ana", "script"} and not faults(results)
    assert all(f"skipped {extension}.{extension}: " in results.done.stderr for extension in TOOLS)
    alone = arbitro("check", tmp_path / "in/rb.rb", env={"PATH": "/nowhere"}, status=2)
    assert '"ruby", which is not installed' in alone.stderr


@pytest.mark.toolchains
def test_java_has_the_memory_that_the_organiser_gives(tmp_path):
    source = (ROOT / "bots/starters/java/Bot.java").read_text()
    greedy = source.replace("public class Bot {", "public class Bot { static byte[][] table = new byte[300][1 << 20];")
    write_files(tmp_path, {"Bot.java": greedy})
    for memory, status in (("1GiB", 0), ("256MiB", 1)):
        arbitro("match", "Bot.java", HOUSE, "--games", "2", "--memory", memory, cwd=tmp_path, status=status)


@needs_sandbox
def test_the_machines_private_settings_stay_hidden(tmp_path):
    write_files(tmp_path, {"look": "#!/bin/sh\nls -d /etc/* /etc/maven/* /var/* /var/lib/* >&2\n"})
    private = {"/etc/shadow", "/etc/apt", "/var/log", "/var/lib/dpkg", "/etc/maven/settings.xml", "/etc/ssh"}
    seen = {mode: private & set(check(tmp_path / "look", "--sandbox", mode)["start"]["log"].splitlines())
            for mode in ("on", "off")}
    assert seen["off"] and not seen["on"]


@needs_sandbox
def test_an_interpreter_finds_its_libraries_by_ld_library_path(tmp_path):
    write_files(tmp_path, {
        "libs/lib.c": "int ready(void) { return 1; }", "private/marks": "classified", "site/bin/x": "",
        "tool.c": '#include <unistd.h>\nint ready(void);\n'
                  'int main(int n, char** w) { if (ready()) execv("/bin/sh", w); }',
        "home/bot.sh": f"cat {tmp_path}/private/marks >&2; echo Hello"})
    subprocess.run("cc -shared -o libs/libready.so libs/lib.c && cc -o site/bin/tool tool.c -Llibs -lready",
                   shell=True, check=True, cwd=tmp_path)
    env = tools_in(tmp_path / "site/bin", {})
    words = ("tool bot.sh", "--sandbox", "on")
    libraries = {"LD_LIBRARY_PATH": f":{tmp_path}/private:{tmp_path}/libs"}
    start = check(*words, cwd=tmp_path / "home", env=env | libraries)["start"]
    assert '"Hello"' in start["detail"] and "classified" not in start["log"]
    assert "libready.so" in arbitro("check", *words, cwd=tmp_path / "home", env=env, status=3).stderr


@pytest.mark.parametrize("tool, real, entry", [
    ("python3", PYTHON, {"in/ana.py": (ROOT / "bots/starters/python/bot.py").read_text()}),
    ("cc", "/usr/bin/cc", {"in/ana/bot.c": PUPIL_SOURCE,
                           "in/ana/bot.toml": 'build = "cc -o bot bot.c"\ncommand = "./bot"'}),
    ("unheard-of", PYTHON, {"in/ana.odd": (ROOT / "bots/starters/python/bot.py").read_text()})])
@needs_sandbox
def test_a_tool_that_fails_in_the_sandbox_blames_nobody_and_can_be_granted_more(tmp_path, tool, real, entry):
    wrapper = f'#!/bin/sh\ncat "$LICENCE" > /dev/null || exit 1\nexec {real} "$@"\n'
    env = tools_in(tmp_path / "tools", {tool: wrapper}, LICENCE=str(tmp_path / "opt/licence"))
    cup = 'entries = "in"\n[languages]\nodd.command = "unheard-of {file}"\n'
    write_files(tmp_path, {**entry, "opt/licence": "", "cup.toml": cup,
                           "in/other": f'#!/bin/sh\ncat {tmp_path}/opt/licence 2>&1; echo "[$LICENCE]" >&2'})
    complaint = play(tmp_path, "cup.toml", "--sandbox", "on", env=env, status=3).stderr
    assert f'{tool}, which "ana" needs, does not work in the sandbox' in complaint and "[languages]" in complaint
    assert not (tmp_path / "out/tournament.db").exists()

    grants = "".join(f'{key}.read = "opt"\n{key}.environment.LICENCE = "{tmp_path}/opt/licence"\n'
                     for key in ("py", "c", "odd"))
    write_files(tmp_path, {"cup.toml": cup + grants})
    results = play(tmp_path, "cup.toml", "--sandbox", "on", env=env)
    assert list(faults(results)) == ["other"]
    assert "cat: " in results.rows["other"]["fault"]["detail"] and "licence]" not in results.log("other")


@pytest.mark.parametrize("entry", ["ana.py", "ana"])
def test_a_tool_that_has_stopped_working_by_resume_blames_nobody(tmp_path, entry):
    env = tools_in(tmp_path / "tools", {"python3": f'#!/bin/sh\nexec {PYTHON} "$@"\n'})
    tool = tmp_path / "tools/python3"
    write_files(tmp_path, {f"in/{entry}": f"#!{tool}\n" + (ROOT / "bots/starters/python/bot.py").read_text()})
    arbitro("schedule", "in", "--bot", HOUSE, "--out", "out", cwd=tmp_path, env=env)
    tool.rename(tmp_path / "sound")
    tools_in(tmp_path / "tools", {"python3": "#!/bin/sh\necho no licence >&2; exit 1\n"})
    assert str(tool) in arbitro("resume", tmp_path / "out", env=env, status=3).stderr
    (tmp_path / "sound").rename(tool)
    assert not faults(Results(tmp_path / "out", arbitro("resume", tmp_path / "out", env=env)))


@pytest.mark.parametrize("mode", ["auto", "off"])
def test_a_listed_entrant_is_granted_variables(tmp_path, mode):
    write_files(tmp_path, {"bot.sh": 'echo "$GREETING $HOME"', "cup.toml": """[[entrant]]
        name = "Ana"
        command = "sh bot.sh"
        environment = {GREETING = "Hello", HOME = "/nowhere"}"""})
    assert '"Hello /nowhere"' in failures(check(tmp_path / "cup.toml", "--sandbox", mode))["Ana"]


@needs_sandbox
def test_a_build_script_finds_the_organisers_compiler_or_the_run_stops(tmp_path):
    pupil_folder(tmp_path / "mine", 'build = ["/bin/sh", "-c", "ghc"]\ncommand = "./bot"')
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/bwrap").symlink_to(shutil.which("bwrap"))
    words = ("match", tmp_path / "mine", HOUSE, "--games", "2", "--sandbox")
    env = {"PATH": str(tmp_path / "tools")}
    assert '"ghc", which is not installed' in arbitro(*words, "off", env=env, status=2).stderr
    tools_in(tmp_path / "ghcup/bin", {"ghc": "#!/bin/sh"})
    arbitro(*words, "on", env={"PATH": f"{tmp_path}/ghcup/bin:{env['PATH']}"})


def test_an_entrant_cannot_pass_off_its_own_failure_as_a_tools(tmp_path):
    pupil_folder(tmp_path / "in/own", 'command = "bin/python3"', **{"bin/python3": "#!/bin/sh\nexit 127", "lib/x": ""})
    pupil_folder(tmp_path / "in/false", 'command = "false"')
    pupil_folder(tmp_path / "in/flags", 'build = "cc --no-such-flag"\ncommand = "./bot"')
    assert faults(play(tmp_path, "in")) == {"own": "crash", "false": "crash", "flags": "build"}
