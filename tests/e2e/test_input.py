"""The command line and the tournament file, right and wrong."""

import hashlib
import hmac
import json
import os
import pty
import re
import shutil
import subprocess

import pytest
from harness import BOTS, HOUSE, PYTHON, ROOT, Results, actor, arbitro, bot_options, command_line, run

ENTRANTS = f'[[entrant]]\nname = "Ñandú"\ncommand = "{HOUSE}"\n[[entrant]]\nname = "B"\ncommand = "{HOUSE}"\n'
CLEAN = 'name = "Copa"\nseed = "s"\nprizes = ["A trip"]\n' + ENTRANTS


@pytest.mark.parametrize("text, words", [
    ('[rules]\nmove_tme = "1s"\n', 't.toml:2: unknown key "move_tme"; did you mean "move_time"?'),
    ('move_time = "1s"\n', 't.toml:1: "move_time": belongs under [rules]'),
    ('[rules]\n\nmove_time = 5\n', 't.toml:3: "move_time": must be text'),
    ('[rules]\nmove_time = "soon"\n', 't.toml:2: "move_time": "soon" is not a time'),
    ('[rules]\nmove_time = 4m\n', "text goes in quotes"),
    ('[rules]\nlength = 13\n', 't.toml:2: "length": must be from 3 to 12'),
    ('[rules]\ndigits = "1-4"\n', 't.toml:2: "digits": there are fewer than two codes'),
    ('format = "ladder"\n', 't.toml:1: "format": "ladder" is not one of contest'),
    ('name = “Copa”\n', "use plain quotes"),
    ('[[entrant]]\nname = "C"\n', 't.toml:1: this entrant has no "command"'),
    ('[[entrant]]\nname = "C"\ncommand = "./missing"\n', 't.toml:3: "command": there is no program "./missing"'),
    ('[[entrant]]\nname = "C"\ncommand = "python3 missing.py"\n', "missing.py does not exist"),
    ('[[entrant]]\nname = "C"\ncommand = "house:knut"\n', 'did you mean "knuth"'),
    ('[[entrant]]\nname = "C"\ncommand = "sh \'a"\n', "a quote is left open"),
    (f'[[entrant]]\nname = "N\\u0303andu\\u0301"\ncommand = "{HOUSE}"\n',
     't.toml:5: two entrants have the name "Ñandú"'),
    (f'[[entrant]]\nname = "a\\u001b[2J"\ncommand = "{HOUSE}"\n', "control character"),
    (f'[[entrant]]\nname = "{"n" * 201}"\ncommand = "{HOUSE}"\n', "over the limit of 200 bytes"),
    ("a." * 50_000 + "a = 1\n", "t.toml:1"),
    ("#" * (17 << 20), "over the limit of 16MiB"),
], ids=lambda text: text[:30])
def test_a_wrong_file_is_refused_before_anything_is_written(tmp_path, text, words):
    (tmp_path / "t.toml").write_text(text + ENTRANTS)
    assert words in arbitro("run", "t.toml", "--out", "out", cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("words, message", [
    ("run --out out --job 2", 'did you mean "--jobs"'), ("run --out out --jobs 0", "--jobs"),
    ("run --out out --jobs", "jobs"), ("run --out --quiet", "--out needs a value"), ("run", "--out DIR is required"),
    ("run --out out --sandbox maybe", "auto|on|off"), ("run --out out --move-time 5", "--move-time"),
    ("run --out out --repeats --no-repeats", "cannot go together"), ("run --out out --out again", "given twice"),
    ("run missing.toml --out out", "missing.toml: No such file"), ("run a b --out out", 'unexpected "b"'),
    (f"run --out out --bot A={HOUSE}", "needs two entrants"), ("run --out out --bot A=nowhere", "--bot: there is no"),
    ("rum", 'did you mean "run"'), ("standings .", "no tournament"), ("replay .", "usage"), ("", "no command")])
def test_a_wrong_command_line_is_refused(tmp_path, words, message):
    assert message in arbitro(*words.split(), cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_file_as_people_save_it(tmp_path):
    def play(name, data, status=0):
        (tmp_path / "t.toml").write_bytes(data)
        return arbitro("run", tmp_path / "t.toml", "--out", tmp_path / name, status=status)

    clean = play("clean", CLEAN.encode()).stdout
    assert play("windows", CLEAN.replace("\n", "\r\n").encode("utf-8-sig")).stdout == clean and "A trip" in clean
    assert "t.toml:5: this file's encoding is not UTF-8" in play("latin", CLEAN.encode("latin-1"), 2).stderr
    assert "UTF-16" in play("wide", CLEAN.encode("utf-16"), 2).stderr


def test_options_override_the_file_and_add_to_its_entrants(tmp_path):
    (tmp_path / "t.toml").write_text(CLEAN + '[rules]\nlength = 4\nrepeats = true\nmove_time = "9s"\n')
    results = run(tmp_path / "out", {"C": HOUSE}, "t.toml", "--no-repeats", seed="mine")
    rules = results.standings["rules"]
    assert (len(results.rows), rules["length"], rules["repeats"], rules["move_time_ms"]) == (3, 4, False, 9000)
    assert results.standings["seed"] == "mine" and "rehearsals" in results.done.stderr


def test_awkward_names_and_paths_stay_text(tmp_path):
    home = tmp_path / "mis \"bots\" ñ $(x)"
    home.mkdir()
    script = home / "el bot's.py"
    script.write_text(f"#!{PYTHON}\n" + (BOTS / "actor.py").read_text() + "print('bye', file=sys.stderr)\n")
    script.chmod(0o755)
    names = ["../../up", "a/b", "$(touch pwned); `x`", "\"quoted\" 'ñ' \\ 漢字", "-rf", "%s{}"]
    before = set(tmp_path.rglob("*"))
    arbitro("run", *(f"--bot={name}={script if i < 3 else HOUSE}" for i, name in enumerate(names)), "--out",
            home / "o u?t#", cwd=tmp_path)
    results = Results(home / "o u?t#")
    assert set(results.rows) == set(names) and not any(row["fault"] for row in results.rows.values())
    ours = r"o u\?t#|\.lock|logs|[\d.]+-[12]\.log|standings\.json|games\.jsonl|tournament\.db"
    assert all(re.fullmatch(ours, path.name) for path in set(tmp_path.rglob("*")) - before)
    assert json.loads(arbitro("standings", results.folder, "--json").stdout) == results.standings


def test_seeds_and_the_draw_follow_the_manual(tmp_path):
    def keyed(message):
        key = hashlib.sha256(b"key\narbitro").digest()
        return int.from_bytes(hmac.digest(key, message.encode(), "sha256")[:8], "big")

    telling = actor("secret:do=sys.exit(os.environ['ARBITRO_SEED'])")
    results = run(tmp_path / "out", dict.fromkeys(["Ana", "Blas", "Cruz", "Dora"], telling), seed="arbitro")
    order = sorted(results.rows, key=lambda name: keyed(f"draw\n1\n{name}"))
    assert [match["players"] for match in results.standings["phases"][0]["matches"]] == [order[:2], order[2:]]
    assert [int(results.log(name)) for name in order[:2]] == [keyed(f"bot\n1.1\n1\n0\n{side}") >> 11 for side in (0, 1)]
    assert list(results.rows) == sorted(results.rows, key=lambda name: keyed(f"lot\n{name}"))
    assert results.standings["seed_commitment"] == hashlib.sha256(b"arbitro").hexdigest()
    manual = (ROOT / "docs/output.md").read_text()
    for vector in keyed("bot\n1.1\n1\n0\n0") >> 11, keyed("draw\n1\nAna"), keyed("lot\nAna"):
        assert str(vector) in manual


def test_without_a_seed_each_run_has_its_own(tmp_path):
    for name in "ab":
        assert not arbitro("run", *bot_options(dict.fromkeys("AB", HOUSE)), "--out", tmp_path / name).stderr
    seeds = {Results(tmp_path / name).standings["seed"] for name in "ab"}
    assert len(seeds) == 2 and all(re.fullmatch("[0-9a-f]{32}", seed) for seed in seeds)


@pytest.mark.machines
def test_the_example_is_what_the_demo_gives(tmp_path):
    demo = shutil.copytree(ROOT / "examples/demo", tmp_path / "demo")
    arbitro("run", demo / "demo.toml", "--out", tmp_path / "out")
    assert Results(tmp_path / "out").text == (ROOT / "results/example/standings.json").read_text()


def test_every_command_has_help_with_examples():
    commands = re.findall(r"^  ([a-z-]+)  +[A-Z]", arbitro("--help").stdout, re.MULTILINE)
    assert {"run", "standings", "replay"} <= set(commands)
    for command in commands:
        assert f"arbitro {command}" in arbitro(command, "--help").stdout.split("Examples:")[1]
    assert re.fullmatch(r"arbitro \d+\.\d+\.\d+\n", arbitro("--version").stdout)


@pytest.mark.parametrize("environment, options, bar, colour", [
    ({}, [], True, True), ({"NO_COLOR": "1"}, [], True, False), ({}, ["--quiet"], False, True)])
def test_progress_and_colour_on_a_terminal(tmp_path, environment, options, bar, colour):
    master, slave = pty.openpty()
    bots = {"A": actor("guesses=67891", "guess1:do=time.sleep(0.3)"), "B": actor("secret=67891", "guesses=98764")}
    subprocess.run(command_line("run", *bot_options(bots), "--out", tmp_path / "out", *options), stdout=slave,
                   stderr=slave, env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment, check=True)
    os.close(slave)
    screen = b""
    while b"Champion" not in screen:
        screen += os.read(master, 65536)
    os.close(master)
    assert ("░".encode() in screen, b"\x1b" in screen) == (bar, colour)
