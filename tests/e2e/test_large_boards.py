"""Letters, long codes and a private list of secrets, wherever a game is played or shown."""

import json
import re
import shutil
import subprocess

import pytest

from arena_pages import follow, hosted, source
from club import STARTER, Club
from harness import HOUSE, ROOT, Results, arbitro, run, start, validate, wait_until
from spectator import house, published

LONG = ["--length", 11, "--digits", "y-z", "--repeats"]  # Too long to list, and quick to search.
RULES = '[rules]\nlength = 11\ndigits = "Y-Z"\nrepeats = true\n'
PAIR = {"Fit": HOUSE, "Deep": "house:deep"}

# Each finds a secret of Y and Z a place at a time, so that M reaches 10, and answers in lower case.
PLODDERS = {
    "python": ("bot.py", """def choose_guess(history):
    best = max(history, key=lambda turn: turn[1][1])[0].lower() if history else "y" * 11
    at = len(history) - 1
    return best if at < 0 or at > 10 else best[:at] + "z" + best[at + 1:]"""),
    "javascript": ("bot.js", """function chooseGuess(history) {
    const best = [...history.reduce((a, b) => (b.m > a.m ? b : a), { guess: "y".repeat(11), m: -1 }).guess];
    if (history.length > 0 && history.length < 12) best[history.length - 1] = "z";
    return best; }"""),
    "java": ("Bot.java", """public class Bot { record Turn(String guess, int h, int m) {}
    static String chooseGuess(java.util.List<Turn> history) {
        Turn best = new Turn("y".repeat(11), 0, -1);
        for (Turn turn : history) if (turn.m() > best.m()) best = turn;
        char[] code = best.guess().toCharArray();
        if (history.size() > 0 && history.size() < 12) code[history.size() - 1] = 'z';
        return new String(code); } }"""),
    "cpp": ("bot.cpp", """#include <string>\n#include <vector>\nstruct Turn { std::string guess; int h, m; };
std::string choose_guess(const std::vector<Turn>& history) {
    Turn best{std::string(11, 'y'), 0, -1};
    for (const Turn& turn : history) if (turn.m > best.m) best = turn;
    if (!history.empty() && history.size() < 12) best.guess[history.size() - 1] = 'z';
    return best.guess; }"""),
}
TRIALS = {"python": "python3 try.py", "javascript": "node try.js", "java": "javac *.java && java Try",
          "cpp": "c++ -std=c++17 -o try try.cpp && ./try"}


@pytest.mark.sanitized
@pytest.mark.parametrize("form", ["contest", "knockout", "league", "gauntlet", "swiss", "exam"])
def test_every_format_plays_verifies_and_replays_a_long_board(tmp_path, form):
    count = ["--exam-games", 4] if form == "exam" else ["--games-per-pairing", 2]
    results = run(tmp_path / "out", PAIR, "--format", form, *LONG, *count)
    assert results.standings["rules"]["digits"] == "YZ" and not any(game["faults"] for game in results.games)
    assert all("0H 11M" in game["clues"][0] + game["clues"][1] for game in results.games)
    arbitro("verify", results.folder)
    told = arbitro("replay", results.folder, "1.1").stdout
    assert "0H 11M" in told and "Left" not in told


def test_the_largest_board_is_played_checked_and_repeatable(tmp_path):
    largest = ["--length", 12, "--digits", "A-Z", "--repeats"]
    first, again = (run(tmp_path / name, {"A": HOUSE, "B": HOUSE}, *largest, "--format", "knockout", "--jobs", jobs)
                    for name, jobs in [("one", 1), ("two", 2)])
    assert first.text == again.text and all(game["printed"] != game["guesses"] for game in first.games)
    arbitro("verify", first.folder)
    arbitro("check", HOUSE, "--length", 9, "--digits", "k-r", "--repeats")
    assert json.loads(arbitro("match", HOUSE, "house:deep", *LONG, "--games", 4, "--json").stdout)["games"] == 4


def test_a_small_board_of_letters_has_all_that_its_twin_of_digits_has(tmp_path):
    def reports(digits):
        board = ["--length", 3, "--digits", digits, "--repeats", "--seed", "twin"]
        bots = {name: f"house:{name}" for name in ("consistent", "deep", "knuth", "racer")}
        exam = run(tmp_path / digits, bots, "--format", "exam", "--exam-games", 20, *board[:-2])
        arbitro("marks", exam.folder, "--feedback", exam.folder / "pages")
        arbitro("solve", "--strategy", "deep", *board, "--save", exam.folder / "tree.json")
        evaluation = json.loads(arbitro("evaluate", "house:parts", *board, "--json").stdout)
        played = arbitro("play", *board, "--solo", "--plain", input=f"hint\n{digits[0].lower() * 3}\nquit\n")
        return [[row["score"] for row in exam.rows.values()], evaluation["odds"], evaluation["worst_secrets"],
                re.findall(r'"guess": "(...)"', (exam.folder / "tree.json").read_text()),
                re.findall(r"<code>(?:<b>)?(\w{3})\b", (exam.folder / "pages/consistent.html").read_text()),
                re.findall(r"\b[0-4A-E]{3}\b", played.stdout)]

    digits, letters = reports("0-4"), reports("A-E")
    assert letters[:2] == digits[:2] and all(digits)
    assert letters[2:] == [[code.translate(str.maketrans("01234", "ABCDE")) for code in codes] for codes in digits[2:]]


@pytest.mark.parametrize("language", PLODDERS)
def test_a_task_on_a_long_board_is_tried_at_home_and_marked(tmp_path, language):
    arbitro("new-task", language, tmp_path / "hw", *LONG, "--exam-games", 20, "--lang", "en")
    statement = (tmp_path / "hw/handout/statement.html").read_text()
    assert "11 letters out of YZ" in statement and "take 50 guesses" in statement and "luck" not in statement
    name, text = PLODDERS[language]
    (tmp_path / "hw/handout" / name).write_text(text)
    home = subprocess.run(TRIALS[language], shell=True, cwd=tmp_path / "hw/handout", capture_output=True, text=True)
    assert "Solved 50 of 50" in home.stdout and "0H 11M" in home.stdout, home
    (tmp_path / "in").mkdir()
    shutil.copy(tmp_path / "hw/handout" / name, tmp_path / "in")
    arbitro("run", tmp_path / "hw/task.toml", "--entries", tmp_path / "in", "--out", tmp_path / "class")
    results = Results(tmp_path / "class")
    [row] = results.rows.values()
    assert row["won"] == 20 and row["score"] == pytest.approx(row["mean_guesses"], abs=0.001)
    marks = json.loads(arbitro("marks", results.folder, "--json",
                               "--feedback", tmp_path / "pages", "--lang=en").stdout)
    assert 0 < marks["marks"][0]["mark"] < 5
    [page] = (tmp_path / "pages").glob("*.html")
    assert not re.search("luck|costliest", page.read_text().partition("</style>")[2])


@pytest.mark.parametrize("name, text, words", [
    ("bot.py", "def choose_guess(candidates, history): return candidates[0]", "candidates needs a smaller board"),
    ("bot.js", "function chooseGuess(candidates, history) { return candidates[0]; }",
     "candidates needs a smaller board"),
    ("bot.cpp", "#include <string>\n#include <vector>\nauto choose_guess(std::vector<std::string> c) { return c[0]; }",
     "candidates needs a smaller board"),
    ("Bot.java", "class Bot {\nstatic String chooseGuess(java.util.List<String> all) { return all.get(0); } }",
     "candidates needs a smaller board"),
    ("bot.py", "def choose_guess(history): pass", "returned None, and not a code"),
    ("bot.js", "function chooseGuess(history) { return null; }", "returned null, and not a code"),
    *((file, (ROOT / "bots/starters" / language / file).read_text(), "needs a smaller board") for language, file in
      [("python", "bot.py"), ("c", "bot.c"), ("cpp", "bot.cpp"), ("javascript", "bot.js"), ("java", "Bot.java")]),
], ids=lambda value: value[:16].split("\n")[0])
def test_what_lists_the_codes_says_that_it_needs_a_smaller_board(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    assert words in arbitro("check", tmp_path / name, "--length", 4, "--digits", "A-Z", status=1).stdout


@pytest.mark.parametrize("command, words", [
    ("solve --strategy deep --length 7", "solve needs a smaller board"),
    ("evaluate house:deep --digits A-K", "without --sample N, evaluate needs a smaller board"),
    ("play --digits A-K", "play needs a smaller board"),
    ("match house:knuth house:deep --length 8", "house:knuth needs a smaller board"),
    ("check house:racer --length 8", "house:racer needs a smaller board"),
    ("run --bot A=a.tap --bot B=house:deep --digits A-F --out out", "a tape needs a smaller board"),
    ("check house:deep --length 13", "3 to 12"),
    ("check house:deep --digits 0-Z", "up to 26 letters"),
    ("check house:deep --length 12 --digits A-F", "fewer than two codes"),
])
def test_a_board_past_a_limit_is_refused_with_the_limit(tmp_path, command, words):
    (tmp_path / "a.tap").write_bytes(b"\2\0\0\0")
    assert words in arbitro(*command.split(), cwd=tmp_path, status=2).stderr and not (tmp_path / "out").exists()


def exam_with_list(folder, content, head="format = 'exam'", **bots):
    (folder / "list.txt").write_bytes(content)
    (folder / "exam.toml").write_text(f"{head}\n[rules]\nlength = 3\ndigits = 'A-F'\nsecrets = 'list.txt'\n")
    return ["run", folder / "exam.toml", "--out", folder / "out",
            *(f"--bot={name}={bot}" for name, bot in (bots or PAIR).items())]


@pytest.mark.sanitized
def test_a_list_of_secrets_is_drawn_by_its_weights_and_stays_private(tmp_path):
    content = "# Mías\r\nabc\r\n\r\n ABC \r\nABC\r\nFED".encode("utf-16")
    spy = f"sh -c 'cat list.txt {tmp_path}/list.txt {tmp_path}/out/tournament.db >&2; echo looked >&2'"
    command = exam_with_list(tmp_path, content, Fit=HOUSE, Spy=spy)
    arbitro("schedule", *command[1:], "--exam-games", 200, "--seed", "list", cwd=tmp_path)
    out = tmp_path / "out"
    assert not any(b"FED" in file.read_bytes() for file in [out / "standings.json", *(out / "site/data").iterdir()])
    arbitro("resume", out)
    results = Results(out)
    secrets = [game["secrets"][game["players"].index("(examiner)")] for game in results.games
               if "Fit" in game["players"]]
    assert set(secrets) == {"ABC", "FED"} and 30 < secrets.count("FED") < 70
    assert results.rows["Fit"]["score"] == pytest.approx(results.rows["Fit"]["mean_guesses"], abs=0.001)
    assert "looked" in results.log("Spy") and "F" not in results.log("Spy").replace("File", "")
    assert "their list is private" in arbitro("verify", out).stdout
    (tmp_path / "list.txt").unlink()
    arbitro("amend", out, "--add", f"Late={HOUSE}", "--reason", "Late")
    arbitro("resume", out)
    assert {code for game in Results(out).games if "Late" in game["players"]
            for code in [game["secrets"][game["players"].index("(examiner)")]]} == {"ABC", "FED"}


@pytest.mark.parametrize("content, head, words", [
    (b"ABC\n\nABG\n", "format = 'exam'", 'list.txt:3: "ABG" is not 3 different letters from A to F: it holds G'),
    (b"# None\n\n", "format = 'exam'", "has no secrets"),
    (b"ABC\n" * 100_001, "format = 'exam'", "the limit is 100000"),
    (b"ABC\n", "format = 'league'", "for an exam or an arena"),
    (b"ABC\n", "format = 'exam'\nharness = '.'", "would not stay private|bot.toml"),
], ids=["code", "empty", "long", "league", "harness"])
def test_a_wrong_list_is_refused_with_its_line(tmp_path, content, head, words):
    assert re.search(words, arbitro(*exam_with_list(tmp_path, content, head), status=2).stderr)
    assert not (tmp_path / "out").exists()


def test_in_the_example_finding_the_pattern_beats_the_strongest_house_bot(tmp_path):
    arbitro("run", ROOT / "examples/pattern/pattern.toml", "--out", tmp_path / "out", "--exam-games", 20, "--seed", "x")
    rows = Results(tmp_path / "out").rows
    assert rows["Mirror"]["score"] < rows["Deep"]["score"] - 0.5
    cup = run(tmp_path / "cup", {}, "--from", tmp_path / "out", "--format", "knockout")
    assert all(not game["faults"] and code == code[::-1] for game in cup.games for code in game["secrets"])
    assert arbitro("replay", cup.folder, "1.1").stderr == ""  # It offers no better guesses.


def learner(pause=0):
    """Each of its processes wastes one guess before it knows that the secret is FED."""
    return f"""import time
guesses = iter(["ABC"])
def choose_guess(history):
    time.sleep({pause})
    return next(guesses, "FED")"""


def test_a_bot_that_learns_the_list_loses_nothing_by_an_interruption_or_by_jobs(tmp_path):
    (tmp_path / "bot.py").write_text(learner(0.1))
    out = tmp_path / "out"
    referee = start(*exam_with_list(tmp_path, b"FED", Ana=tmp_path / "bot.py"), "--exam-games", 25)
    live = out / "live.json"
    wait_until(lambda: live.exists() and any(game["game"] > 15 for game in json.loads(live.read_text())["games"]))
    referee.kill()
    referee.communicate()
    arbitro("resume", out)
    assert Results(out).rows["Ana"]["score"] == 26 / 25
    done = arbitro("evaluate", "bot.py", "--length", 3, "--digits", "A-F", "--secrets", "list.txt", "--sample", 10,
                   "--jobs", 2, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["score"] == 11 / 10


@pytest.mark.parametrize("limits, pause, games, processes", [
    ("", 0, 500, 1), ("[limits]\nfirst_games = 25\nmost_games = 50", 0.1, 50, 2)], ids=["default", "refined"])
def test_an_arena_gives_a_bot_that_learns_the_list_whole_exams(tmp_path, limits, pause, games, processes):
    club = Club(tmp_path / "club")
    (club.folder / "list.txt").write_text("FED")
    (club.folder / "arena.toml").write_text(
        f"house = []\n[rules]\nlength = 3\ndigits = 'A-F'\nsecrets = 'list.txt'\n{limits}")
    with club:
        club.invite("Ana").enter(learner(pause))
        wait_until(lambda: club.ladder()["Ana"]["games"] == games)
        assert club.ladder()["Ana"]["score"] == (games + processes) / games


@pytest.mark.sanitized
def test_an_arenas_challenges_and_final_are_dealt_their_secrets_from_its_list(tmp_path):
    listed = ["123", "231", "312", "341"]
    knowing = f"def choose_guess(candidates): return [code for code in candidates if code in {listed}][0]"
    (tmp_path / "list.txt").write_text("\n".join(listed))
    settings = f"house = []\n[rules]\nlength = 3\ndigits = '1-4'\nsecrets = '{tmp_path}/list.txt'"
    with Club(tmp_path / "club", settings=settings, limits={"challenge_games": 100}) as club:
        ana, blas = club.invite("Ana", "Blas")
        ana.enter(knowing)
        blas.enter(STARTER)  # It chooses among all 24 codes, which its opponent often guesses.
        duel = ana.challenge("Blas")
    assert not any(game["faults"] or "printed" in game for game in duel["games"]) and duel["wins"][0] > duel["wins"][1]
    assert {code for game in duel["games"] for code in game["secrets"]} == set(listed)

    (tmp_path / "liar.py").write_text(STARTER.replace("{}H {}M", "0H 0M"))
    final = ["final", club.folder, "--format", "swiss", "--bot", f"Liar={tmp_path}/liar.py", "--out", tmp_path / "cup"]
    assert "hide the pattern" in arbitro(*final, "--relabel", status=2).stderr
    arbitro(*final)
    cup = Results(tmp_path / "cup")
    assert {name: row["fault"]["kind"] for name, row in cup.rows.items() if row["fault"]} == {"Liar": "wrong_clue"}
    assert {code for game in cup.games for code in game["secrets"]} <= set(listed) and cup.standings["warnings"] == []
    assert "their list is private" in arbitro("verify", cup.folder).stdout


@pytest.mark.parametrize("length, digits", [(4, "1-6"), (5, "A-D")])
def test_a_filter_that_guesses_in_order_passes_where_symbols_repeat(tmp_path, length, digits):
    (tmp_path / "first.py").write_text("def choose_guess(candidates): return candidates[0]")
    run(tmp_path / "out", {"First": tmp_path / "first.py"}, "--format", "exam", "--length", length, "--digits", digits,
        "--repeats")
    assert 5 <= json.loads(arbitro("marks", tmp_path / "out", "--json").stdout)["marks"][0]["mark"] < 6


def test_a_statements_clue_is_true_and_of_both_kinds(tmp_path):
    arbitro("new-task", "python", tmp_path, "--length", 4, "--digits", "A-H", "--repeats", "--lang", "en")
    secret, guess, h, m = re.search(r"secret is <code>(\w+)</code>, the guess <code>(\w+)</code> gets H = (\d) and M = "
                                    r"(\d)", (tmp_path / "handout/statement.html").read_text()).groups()
    placed = sum(a == b for a, b in zip(secret, guess))
    common = sum(min(secret.count(letter), guess.count(letter)) for letter in set(guess))
    assert (int(h), int(m)) == (common - placed, placed) == (2, 1)


def test_a_sample_of_a_long_board_has_a_plain_mean_and_a_mark():
    done = arbitro("evaluate", HOUSE, *LONG, "--sample", 60, "--json", "--seed", "x")
    report = validate(json.loads(done.stdout), "evaluation")
    assert report["score"] == pytest.approx(report["mean_guesses"], abs=0.001)
    assert report["mark"] > 4 and not report["odds"]


def test_an_arenas_list_is_fixed_under_scores_hidden_and_in_its_backup(tmp_path):
    settings = "house = []\n" + RULES + f"secrets = '{tmp_path}/list.txt'"
    (tmp_path / "list.txt").write_text("YYYYYYYYYYZ\n")
    with Club(tmp_path / "club", settings=settings) as club:
        ana = club.invite("Ana")
        assert ana.enter("def choose_guess(history): return 'Y' * 10 + 'Z'")["score"] == 1
        info = club.public.get("api/info")
        assert b"YYYZ" not in info.body.replace(b"YYYYYYYYYYY", b"") and info.json["rules"]["secret_list"] is True
        assert info.json["house_bots"] == [HOUSE, "house:deep"] and info.json["rules"]["exam_limit"] == 50
        assert "smaller board" in ana.submit(STARTER)["failure"]["log_excerpt"]
        assert "smaller board" in ana.submit(b"\2\0\0\0", "a.tap")["detail"]
    arbitro("backup", club.folder, tmp_path / "club.tar")
    (tmp_path / "list.txt").write_text("YYYYYYYYYZZ\n")
    assert "the list of secrets that it had" in arbitro("host", club.folder, "--port", 0, status=2).stderr
    (tmp_path / "list.txt").unlink()
    shutil.unpack_archive(tmp_path / "club.tar", tmp_path / "restored")
    with Club(tmp_path / "restored", settings=None) as restored:
        restored.organiser().post("api/organiser/close").expect(200)
        assert json.loads(arbitro("marks", restored.folder, "--json").stdout)["marks"][0]["mark"] == 10
    assert "house:knuth needs a smaller board" in arbitro(
        "invite", Club(tmp_path / "other", settings="house = ['knuth']\n" + RULES).folder, "Ana", status=2).stderr


@pytest.mark.browser
@pytest.mark.xdist_group("site")
def test_the_site_and_the_projector_show_twelve_letters_and_no_codes_left(browser, tmp_path):
    results = published(tmp_path, house(2), "format = 'knockout'\n[rules]\nlength = 12\ndigits = 'A-D'\nrepeats = true")
    game = results.games[0]
    for width, height in (1280, 720), (390, 740):
        browser.resize(width, height)
        for page in ["game", "1.1", 1, 0, 3], ["show", "1.1", 5]:
            browser.open(results, *page)
            heridos, muertos = re.findall(r"\d+", game["clues"][0][1])
            assert browser.texts("[aria-current=step] :is(.code, .pegs)") == [
                game["guesses"][0][1], f"{muertos}M{heridos}H"]
            assert "Codes left" not in browser.text("main") and browser.texts(".left:not(:empty)") == []
            assert browser.script("return [...document.querySelectorAll('.side li > *')].every(e => "
                                  "e.getBoundingClientRect().right <= "
                                  "e.closest('.side').getBoundingClientRect().right)")
            assert browser.measure("[aria-current=step] .code span",
                                   "box.width >= parseFloat(getComputedStyle(e).fontSize) * 0.6")


@pytest.mark.browser
@pytest.mark.xdist_group("site")
def test_a_long_arena_starts_from_a_skeleton_and_shows_a_challenge(browser, tmp_path):
    with hosted(browser, tmp_path / "club", settings="house = []\n" + RULES) as club:
        ana = club.invite("Ana")
        follow(browser, ana.link, "Ana")
        browser.click("#write")
        assert source(browser).startswith('import random\n\nLENGTH = 11\nDIGITS = "YZ"')
        ana.enter(PLODDERS["python"][1])
        ana.challenge(HOUSE)
        browser.go("version", 1)
        assert "the mean of guesses" in browser.text("main") and "luck" not in browser.text("main")
        browser.go("challenge", 1, "end")
        assert "11M0H" in browser.texts(".hit .pegs")
