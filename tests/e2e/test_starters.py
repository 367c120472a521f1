"""`arbitro new-bot`, and the starters with their real toolchains."""

import os
import subprocess
import tomllib

import pytest
from authors import check, failures, require_tools, write_files
from harness import ROOT, Results, arbitro

STARTERS = ROOT / "bots" / "starters"
SOURCES = {"python": "bot.py", "c": "bot.c", "cpp": "bot.cpp", "javascript": "bot.js", "java": "Bot.java",
           "rust": "bot.rs", "go": "bot.go"}
# The system's Python starts much sooner than one behind a version manager.
QUICK = {**os.environ, "PATH": "/usr/bin:" + os.environ["PATH"]}


def source_of(language):
    return (STARTERS / language / SOURCES[language]).read_text()


@pytest.mark.parametrize("language", sorted(path.name for path in STARTERS.iterdir()))
def test_new_bot_writes_the_starter(tmp_path, language):
    done = arbitro("new-bot", language, "a/my bot", cwd=tmp_path)
    assert "arbitro check 'a/my bot'" in done.stdout
    assert ({path.name: path.read_bytes() for path in (tmp_path / "a" / "my bot").iterdir()}
            == {path.name: path.read_bytes() for path in (STARTERS / language).iterdir() if path.is_file()})


def test_new_bot_overwrites_nothing(tmp_path):
    write_files(tmp_path, {"bot.toml": "mine"})
    assert "exists already" in arbitro("new-bot", "python", tmp_path, status=2).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("bot.toml", "mine")]


def test_new_bot_suggests_a_language(tmp_path):
    assert 'did you mean "python"' in arbitro("new-bot", "pyhton", tmp_path / "x", status=2).stderr
    assert not (tmp_path / "x").exists()


@pytest.mark.toolchains
@pytest.mark.parametrize("language", SOURCES)
def test_a_starter_passes_every_check_and_plays_by_hand(tmp_path, language):
    if language == "go":
        require_tools("go")
    arbitro("new-bot", language, tmp_path)
    rows = check(tmp_path, env=QUICK)
    assert failures(rows) == {}
    assert rows["start"]["detail"] == "persistent"
    assert rows["seed"]["detail"].startswith("the same seed gives the same")
    assert {path.name for path in tmp_path.iterdir()} == {"bot.toml", SOURCES[language]}

    recipe = tomllib.loads((tmp_path / "bot.toml").read_text())
    subprocess.run(recipe.get("build", "true"), shell=True, check=True, cwd=tmp_path, env=QUICK)

    def answers(lines):
        return subprocess.run(recipe["command"], shell=True, check=True, cwd=tmp_path, input=lines, text=True,
                              stdout=subprocess.PIPE, env={**QUICK, "ARBITRO_SEED": "7"}).stdout.splitlines()[1:]

    game = "N\n12345\n2H 1M\n67891\n"
    alone = answers(game)
    assert [len(line) for line in alone] == [25, 28, 5, 5, 5, 5]
    twice = answers(f"game 7\n{game}over void\ngame 8\nover void\ngame 7\n{game}")
    assert twice[:6] == twice[8:] == alone and twice[6] != alone[0]


@pytest.mark.toolchains
def test_lone_sources_as_windows_saves_them_play_another_variant(tmp_path):
    def saved(language, encoding, comment="//"):
        return (f"{comment} Año 1984\n" + source_of(language)).replace("\n", "\r\n").encode(encoding)

    java = ("package clase.uno;\n" + source_of("java").replace("class Bot", "class Jugador")
            + 'class Extra { String s = "public class No {"; }\n')
    write_files(tmp_path / "in", {
        "María José.py": saved("python", "cp1252", "#"), "-c.c": saved("c", "utf-8-sig"),
        "Íñigo.CC": saved("cpp", "utf-16"), "it's js.js": saved("javascript", "utf-8-sig"),
        "Begoña 2.java": java.encode("utf-8-sig"), "ru.st v2.rs": saved("rust", "cp1252")})
    arbitro("run", tmp_path / "in", "--out", tmp_path / "out", "--format", "league", "--games-per-pairing", "2",
            "--length", "4", "--digits", "0-5", "--repeats", env=QUICK)
    rows = Results(tmp_path / "out").rows
    assert {name: row["fault"] for name, row in rows.items()} == dict.fromkeys(
        ["María José", "-c", "Íñigo", "it's js", "Begoña 2", "ru.st v2"])
    assert all(row["won"] + row["lost"] + row["tied"] == 10 for row in rows.values())


NODE_READER_A_LINE = """const reader = require("readline").createInterface({ input: process.stdin });
  return new Promise((resolve) => reader.once("line", (line) => { reader.close(); resolve(line); }));"""


@pytest.mark.toolchains
@pytest.mark.parametrize("language, edits, words", [
    ("c", {"setvbuf(stdout, NULL, _IOLBF, BUFSIZ);": ""}, ["waiting for input", "does not flush"]),
    ("java", {"INPUT.readLine()": "new java.util.Scanner(System.in).nextLine()"}, ["waiting for input", "one reader"]),
    ("javascript", {"const lines =": "//", "return (await lines.next()).value ?? process.exit(0);": NODE_READER_A_LINE},
     ["waiting for input", "one reader"]),
    ("java", {"Long.parseLong": "Integer.parseInt"}, ["32-bit"]),
    ("python", {"sys.stdin.readline()": 'input("> ")'}, ["a prompt"]),
])
def test_a_slip_in_a_real_language_is_named(tmp_path, language, edits, words):
    source = source_of(language)
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    write_files(tmp_path, {SOURCES[language]: source})
    [detail] = failures(check(tmp_path / SOURCES[language], "--move-time", "1s", env=QUICK)).values()
    assert all(word in detail for word in words), detail
