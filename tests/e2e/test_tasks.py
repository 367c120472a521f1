"""A task as a teacher sets it: a function, a hand-out and a tester; or a harness for an interface of their own."""

import json
import os
import re
import shutil
import subprocess
import tarfile

import pytest
from authors import write_files
from classroom import SMALL, STARTER, zipped
from club import Club
from harness import HOUSE, ROOT, Results, arbitro, python_bot, run, validate

# What a student writes in place of the skeleton's last return: draw again until the guess fits every clue.
SOLUTIONS = {
    "python": ("bot.py", r"    return (.*)\n$", r"""    while True:
        guess = \1
        if all((len(set(old) & set(guess)), sum(map(str.__eq__, old, guess))) == (h + m, m) for old, (h, m) in history):
            return guess
"""),
    "javascript": ("bot.js", "  return guess;", """  const count = (test) => [...guess].filter(test).length;
  console.log("trying", guess);
  return history.every((old) => count((d) => old.guess.includes(d)) === old.h + old.m &&
                                count((d, i) => old.guess[i] === d) === old.m) ? guess : chooseGuess(history);"""),
    "java": ("Bot.java", "        return guess;", """for (Turn old : history) {
            int h = 0, m = 0;
            for (int i = 0; i < LENGTH; i++) {
                int at = old.guess().indexOf(guess.charAt(i));
                if (at == i) m++; else if (at >= 0) h++;
            }
            if (h != old.h() || m != old.m()) return chooseGuess(history);
        }
        System.out.println("trying " + guess);
        return guess;"""),
    "cpp": ("bot.cpp", "    return guess;", """for (const Turn& old : history) {
        int h = 0, m = 0;
        for (std::size_t i = 0; i < LENGTH; ++i) {
            const auto at = old.guess.find(guess[i]);
            at == i ? ++m : h += at != std::string::npos;
        }
        if (h != old.h || m != old.m) return choose_guess(history);
    }
    std::puts("trying");
    return guess;""")}
# A last line that throws, and what the fault says.
SLIPS = {"javascript": ("return history[99].guess;", r"TypeError at bot.js, line \d+"),
         "java": ("return history.get(99).guess();", r"IndexOutOfBoundsException at Bot.java, line \d+"),
         "cpp": ("return history.at(99).guess;", r"\(bot.cpp, line \d+\) raised an exception"),
         "python": ("    return history[99]\n", r"IndexError at bot.py, line \d+")}
PICK = "import random\n\ndef choose_guess(candidates, history):\n    return random.choice(candidates)\n"


def new_task(folder, language="python", *options):
    arbitro("new-task", language, folder, *SMALL, "--exam-games=60", "--move-time=2s", *options)
    return folder / "task.toml"


def marks_of(task, download, out):
    arbitro("run", task, "--entries", download, "--out", out, "--seed=test")
    arbitro("verify", Results(out).folder)
    report = validate(json.loads(arbitro("marks", out, "--json", "--lang=en").stdout), "marks")
    return {row["name"]: row for row in report["marks"]}


def moodle(path, students):
    path.write_bytes(zipped({f"{name}_{number}_assignsubmission_file/{file}": text
                             for number, (name, files) in enumerate(students.items(), 100)
                             for file, text in files.items()}))
    return path


@pytest.mark.parametrize("language", SOLUTIONS)
def test_a_task_is_solved_from_its_handout_alone_and_marked(tmp_path, language):
    task = new_task(tmp_path / "hw", language, "--lang=es" if language == "java" else "--lang=en")
    home = shutil.copytree(tmp_path / "hw/handout", tmp_path / "mi práctica")
    commands = re.findall(r"<pre>(.*?)</pre>", (home / "statement.html").read_text(), re.S)[-1]
    file, old, new = SOLUTIONS[language]
    skeleton = (home / file).read_text()

    def trial():
        return subprocess.run(["sh", "-ec", commands], cwd=home, capture_output=True, text=True,
                              env={"PATH": os.environ["PATH"], "LANG": "C.UTF-8"}, timeout=200)

    blind = trial()
    assert blind.returncode == 1 and "Over the limit: a game may take 15 guesses" in blind.stdout
    solved = ("#include <cstdio>\n" if language == "cpp" else "") + re.sub(old, new, skeleton)
    (home / file).write_text(solved)
    done = trial()
    assert done.returncode == 0 and "0H 3M\n" in done.stdout
    assert 3.3 < float(re.search(r"Solved 50 of 50 games, in (\S+) guesses", done.stdout)[1]) < 4.6

    whole = zipped({f"my work/{path.name}": path.read_bytes() for path in home.iterdir()})
    students = {"Whole": {"all.zip": whole},
                "Lone": {file.replace(".", " (1)."): "\ufeff" + solved.replace("\n", "\r\n")},
                "Blind": {file: skeleton}, "Slip": {file: re.sub(old, SLIPS[language][0], skeleton)},
                "Misnamed": {file: re.sub("choose_?[gG]uess", "next", solved)}}
    rows = marks_of(task, moodle(tmp_path / "download.zip", students), tmp_path / "class")
    assert all(rows[name]["mark"] >= 5 and not rows[name]["fault"] for name in ["Whole", "Lone"])
    assert [rows[name]["mark"] for name in ["Blind", "Slip", "Misnamed"]] == [0, 0, 0]
    assert re.search(SLIPS[language][1], rows["Slip"]["fault"]["detail"])
    assert rows["Slip"]["fault"]["diagnosis"] == "function_crash"
    assert re.search(rf"but has next \({file}, line \d+\)", rows["Misnamed"]["fault"]["detail"])


def test_a_function_plays_if_its_meaning_is_plain_and_else_is_told_where_it_fails(tmp_path):
    def body(line):
        return PICK.replace("return random.choice(candidates)", line)

    plays = {"List": body("return [int(digit) for digit in random.choice(candidates)]"),
             "Number": body("return int(random.choice(candidates))"),
             "Chatty": body("print('12345\\nover'); return candidates.pop(random.randrange(len(candidates)))"),
             "Swapped": PICK.replace("candidates, history", "history, candidates"),
             "Camel": PICK.replace("choose_guess", "chooseGuess"),
             "Own tests": PICK + "assert choose_guess([], [])\nimport unittest\nunittest.main()\nn = input()\n",
             "Starter": STARTER}
    fails = {"Nothing": (body("random.choice(candidates)"), "function_return", "(bot.py, line 3) returned None"),
             "Invalid": (body("return '111'"), "function_return", 'returned "111", which is not'),
             "Asks": (body("return input()"), "function_crash", "at bot.py, line 4: it must not read input"),
             "Exits": (body("exit()"), "function_crash", "at bot.py, line 4: it must return its guess"),
             "Endless": (body("while True: pass"), "function_timeout", "(bot.py, line 3) did not finish within"),
             "Syntax": (body("return ("), "function_load", "SyntaxError at bot.py, line 4"),
             "Import": ("import absent\n" + PICK, "function_load", "ModuleNotFoundError at bot.py, line 1"),
             "Method": ("class A:\n    def choose_guess(self, history): pass\n", "build", "(bot.py, line 2) is inside"),
             "Empty": ("x = 1\n", "build", "no function choose_guess in bot.py")}
    students = {name: {"bot.py": text} for name, text in (plays | {name: fails[name][0] for name in fails}).items()}
    students["Modules"] = {"mine/pick.py": "from random import choice\n", "test_bot.py": PICK,
                           "mine/a.py": "import pick\ndef choose_guess(candidates):\n return pick.choice(candidates)"}
    task = new_task(tmp_path / "hw")
    task.write_text(task.read_text().replace('"2s"', '"1s"') + "give_up_after = 1\n")
    rows = marks_of(task, moodle(tmp_path / "download.zip", students), tmp_path / "class")
    assert {name for name, row in rows.items() if row["mark"] >= 5 and not row["fault"]} == {*plays, "Modules"}
    for name, (_, diagnosis, words) in fails.items():
        fault = rows[name]["fault"]
        assert fault["diagnosis"] == diagnosis and words in fault["detail"], name
        assert not re.search(r"dialogue|standard error|flush|--\w", fault["cure"] + fault["detail"]), name

    write_files(tmp_path, {"second.py": STARTER.replace("def main", "def broken").replace("main()", "absent()")})
    arbitro("amend", tmp_path / "class", "--replace", f"Empty={tmp_path}/second.py", "--reason=Appeal")
    arbitro("resume", tmp_path / "class")
    assert not Results(tmp_path / "class").rows["Empty"]["fault"]


@pytest.mark.parametrize("board", [[], ["--length=4", "--digits=0-5", "--repeats"]])
@pytest.mark.parametrize("file, source", [
    ("pick.py", PICK),
    ("pick.js", "const chooseGuess = (candidates) => candidates[Math.random() * candidates.length | 0];"),
    ("Pick.java", "package a.b;\nimport java.util.*;\nclass Pick {\n  String chooseGuess(List<String> codes) {\n"
                  "    return codes.get((int) (Math.random() * codes.size()));\n  }\n}\n"),
    ("pick.cpp", "#include <string>\n#include <vector>\nstd::string choose_guess(std::vector<std::string> codes) {\n"
                 "    return codes[rand() % codes.size()];\n}\nint main() {}\n")], ids=lambda text: text[-4:].strip())
def test_candidates_fit_every_clue_and_a_seed_repeats_the_games(tmp_path, file, source, board):
    write_files(tmp_path, {file: source})
    results = run(tmp_path / "out", {"Mine": file, "Twin": file}, "--format=exam", "--exam-games=12", *board)
    assert len(results.games) == 24 and not any(game["faults"] for game in results.games)

    def clue(secret, guess):
        return sum(map(str.__eq__, secret, guess)), sum(min(secret.count(d), guess.count(d)) for d in set(guess))

    played = {"Mine": [], "Twin": []}
    for game in results.games:
        side = int(game["players"][1] in played)
        guesses, secret = game["guesses"][side], game["secrets"][1 - side]
        played[game["players"][side]].append(guesses)
        assert guesses[-1] == secret
        assert all(clue(new, old) == clue(secret, old) for at, new in enumerate(guesses) for old in guesses[:at])
    assert played["Mine"] == played["Twin"] and len({guesses[0] for guesses in played["Mine"]}) > 6


@pytest.mark.sanitized
@pytest.mark.parametrize("form", ["contest", "knockout", "league", "swiss", "gauntlet"])
def test_a_function_enters_every_format(tmp_path, form):
    write_files(tmp_path, {"a.py": PICK, "b.py": "#!/usr/bin/env python3\n" + PICK})
    (tmp_path / "b.py").chmod(0o755)
    results = run(tmp_path / "out", {"A": "a.py", "B": "b.py", "H": HOUSE, "K": HOUSE}, "--format", form, *SMALL)
    assert results.games and not any(game["faults"] for game in results.games)
    arbitro("verify", results.folder)


def test_the_authors_commands_take_a_function(tmp_path):
    write_files(tmp_path, {"a.py": PICK, "old.py": STARTER.replace("return random.choice(candidates)", "pass")})
    assert "its file loads" in arbitro("check", "a.py", *SMALL, cwd=tmp_path).stdout
    arbitro("match", "a.py", HOUSE, "--games=20", *SMALL, cwd=tmp_path)
    assert json.loads(arbitro("evaluate", "a.py", "--json", *SMALL, cwd=tmp_path).stdout)["secrets"] == 120
    report = arbitro("check", "old.py", cwd=tmp_path, status=1).stdout
    assert "seems to lack a return" in report and "standard error" not in report


GUESSER = """import sys
print("protocol 1 guesser", flush=True)
for line in sys.stdin:
    print(line, end="", file=sys.stderr)
    if line.startswith("over"):
        if sys.argv[1:]: break
        continue
    if line.startswith("game"):
        codes = iter(a + b + c for a in "1234" for b in "1234" for c in "1234" if len({a, b, c}) == 3)
    print(next(codes), flush=True)
"""


@pytest.mark.sanitized
@pytest.mark.parametrize("habit", [[], ["leaves"]])
def test_a_guesser_hears_its_seed_its_clues_and_the_end_and_no_more(tmp_path, habit):
    write_files(tmp_path, {"g.py": GUESSER})
    results = run(tmp_path / "out", {"G": python_bot(tmp_path / "g.py", *habit), "H": HOUSE}, "--format=league",
                  "--games-per-pairing=30", "--length=3", "--digits=1-4")
    assert not any(game["faults"] for game in results.games)
    heard = re.sub(r"# arbitro.*\n", "", results.log("G"))
    assert re.fullmatch(r"(game \d+\n(\dH [012]M\n)*(over (win|loss|tie|void)\n|$))+", heard)
    own = [game["guesses"][game["players"].index("G")] for game in results.games]
    assert len(re.findall(r"^game|M$", heard, re.M)) == sum(map(len, own))
    assert len({game["secrets"][game["players"].index("G")] for game in results.games}) > 10


def test_a_harness_marks_a_class_written_to_another_interface(tmp_path):
    task = shutil.copytree(ROOT / "examples/harness", tmp_path / "hw") / "task.toml"
    task.write_text(task.read_text().replace("100", "20"))
    harness, ada = tmp_path / "hw/harness/main.py", (tmp_path / "hw/submissions/Ada Example.py").read_text()
    text = harness.read_text()
    assert len(text.splitlines()) <= 25 and text in (ROOT / "docs/mark-a-class.md").read_text()
    download = moodle(tmp_path / "download.zip", {
        "Broken": {"bot.py": "class Player: pass"}, "Renamed": {"hw (2).py": ada},
        "Own main": {"hw.zip": zipped({"hw/bot.py": ada, "hw/main.py": "exit(1)", "hw/bot.toml": 'command = "true"'})}})

    harness.write_text(text.replace("line[3]", "line[4]"))
    refusal = arbitro("run", task, "--entries", download, "--out", tmp_path / "class", status=2).stderr
    assert "nobody is marked" in refusal and not (tmp_path / "class/standings.json").exists()
    harness.write_text(text)
    rows = marks_of(task, download, tmp_path / "class")
    assert rows["Broken"]["mark"] == 0 and rows["Renamed"]["mark"] == rows["Own main"]["mark"] > 4

    shutil.rmtree(tmp_path / "hw/harness")
    assert "must be a folder with a bot.toml" in arbitro("run", task, "--out", tmp_path / "other", status=2).stderr
    arbitro("amend", tmp_path / "class", "--entries", tmp_path / "hw/submissions", "--reason=Late")
    arbitro("resume", tmp_path / "class")
    assert not Results(tmp_path / "class").rows["Ada Example"]["fault"]


def test_new_task_overwrites_nothing(tmp_path):
    assert "python, javascript, java, cpp" in arbitro("new-task", "pyton", tmp_path / "hw", status=2).stderr
    new_task(tmp_path / "hw").write_text("mine")
    assert "exists already" in arbitro("new-task", "java", tmp_path / "hw", status=2).stderr
    assert (tmp_path / "hw/task.toml").read_text() == "mine"


def test_a_recipe_of_ones_own_that_goes_through_a_shell_gets_the_driver(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ana.py").write_text(PICK)
    task = new_task(tmp_path / "hw")
    task.write_text(task.read_text() + """[languages]\npy = "sh -c 'exec python3 -B {file}'"\n""")
    arbitro("run", task, "--entries", tmp_path / "in", "--out", tmp_path / "out", "--exam-games", 3)
    assert [len(game["faults"]) for game in Results(tmp_path / "out").games] == [0] * 3


def test_an_arena_is_founded_on_a_task(tmp_path):
    task = new_task(tmp_path / "hw")
    task.write_text(task.read_text() + "[marks]\ntop = 100\n")
    skeleton = (tmp_path / "hw/handout/bot.py").read_text()
    with Club(tmp_path / "club", "--task", task, settings=None) as club:
        ana = club.invite("Ana")
        info = ana.json("api/info")
        assert (info["rules"]["length"], info["starters"]) == (3, [{"language": "python", "file": "bot.py"}])
        assert ana.json("api/starters/python")["text"] == skeleton
        page = club.public.get(info["statement"]).expect(200)
        assert b"3 digits out of 123456" in page.body and "script" not in page.headers["Content-Security-Policy"]
        assert "attachment" in club.public.get("handout/try.py").headers["Content-Disposition"]
        assert club.public.get("handout/..%2Ftask.toml").status in (400, 404)
        assert ana.submit(skeleton)["status"] == "rejected"
        assert ana.submit("def choose_guess(history): pass")["failure"]["diagnosis"] == "function_return"
        ana.enter(PICK)
        assert ana.challenge(HOUSE)["status"] == "finished"
    assert 50 <= json.loads(arbitro("marks", tmp_path / "club", "--json").stdout)["marks"][0]["mark"] <= 100
    arbitro("backup", tmp_path / "club", tmp_path / "club.tar")
    assert {"task/task.toml", "task/handout/try.py"} < set(tarfile.open(tmp_path / "club.tar").getnames())
    other = new_task(tmp_path / "other", "java")
    assert "leave out --task" in arbitro("host", tmp_path / "club", "--port=0", "--task", other, status=2).stderr
