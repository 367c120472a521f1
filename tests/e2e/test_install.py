"""Installed copies, used from outside the checkout: from the Debian package, and from a prefix."""

import http.client
import json
import os
import re
import shlex
import subprocess
from urllib.parse import urlsplit

import pytest

from authors import write_files
from classroom import zipped
from club import STARTER, Club, Visitor
from harness import ARBITRO, BUILD, ROOT, Results, arbitro, copy_referee, wait_until
from machine import NAMESPACES, SANDBOX, needs_sandbox

pytestmark = pytest.mark.packaging
one_package = pytest.mark.xdist_group("package")  # Each worker would make its own.
Z80 = BUILD / "tapes" / "z80.tap"


def call(*words, typed="", **options):
    done = subprocess.run([str(word) for word in words], input=typed, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{words}: status {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done.stdout


# The checkout and the build are out of sight. It ends by becoming the command, which so gets the signals.
HIDDEN = ["unshare", *([] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]), "--mount", "sh", "-c",
          'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && '
          'exec setpriv --inh-caps=-all --ambient-caps=-all "$@"', "sh", BUILD, ROOT] if NAMESPACES else []


def as_a_user(prefix, folder):
    return {"cwd": folder, "env": {"PATH": f"{prefix}/bin:/usr/bin:/bin", "HOME": str(folder)}}


def shell(prefix, folder, line, typed=""):
    """A line as a user types it."""
    if not SANDBOX:
        pytest.skip("no sandbox works on this machine")
    return call(*HIDDEN, "sh", "-c", line, typed=typed, **as_a_user(prefix, folder))


def readme_line(purpose):
    return re.search(rf"^\| {purpose}.*?\| `(.*?)` \|", (ROOT / "README.md").read_text(), re.M)[1]


def serves_an_organiser_and_an_author(prefix, folder):
    shell(prefix, folder, "arbitro run --bot A=house:consistent --bot B=house:knuth --bot C=house:parts --out cup")
    results = Results(folder / "cup")
    assert results.standings["champion"] and not any(row["fault"] for row in results.rows.values())
    assert "Verified" in shell(prefix, folder, "arbitro verify cup")
    out = shell(prefix, folder,
                "arbitro new-bot python mine && arbitro check mine && arbitro match mine house:knuth --games 10")
    assert "in 10 games" in out


def listed_options():
    """{command: its options}, as --help shows them."""
    commands = re.findall(r"^  ([a-z][a-z-]+)  ", arbitro("--help").stdout, re.M)
    assert {"run", "verify", "match"} <= set(commands)
    return {name: set(re.findall(r"^ +(--[a-z-]+)", arbitro(name, "--help").stdout, re.M)) - {"--help"}
            for name in commands}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    call("env", "LC_ALL=C", "cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (deb,) = folder.glob("arbitro_*.deb")
    return deb


@pytest.fixture(scope="module")
def prefix(package):
    call("dpkg-deb", "--extract", package, package.parent / "root")
    return package.parent / "root" / "usr"


@one_package
def test_the_package_works_where_it_is_extracted(prefix, tmp_path):
    serves_an_organiser_and_an_author(prefix, tmp_path)


def test_the_readmes_table_has_no_row_without_a_test_here():
    rows = re.findall(r"^\| (\w+ an? \w+).*\| `arbitro ", (ROOT / "README.md").read_text(), re.M)
    assert rows == ["Hold a tournament", "Set a task", "Mark a class", "Host a club", "Write a bot", "Have a game"]


@one_package
def test_the_package_holds_a_tournament(prefix, tmp_path):
    write_files(tmp_path / "entries", {"ana.py": STARTER, "blas.zip": zipped({"bot.py": STARTER + "# Blas"})})
    shell(prefix, tmp_path, readme_line("Hold a tournament"))
    results = Results(tmp_path / "season")
    assert results.standings["champion"] in ("ana", "blas") and len(results.games) >= 20
    assert "Verified" in shell(prefix, tmp_path, "arbitro verify season")
    with subprocess.Popen([*HIDDEN, "arbitro", "serve", "season", "--port=0"], stdout=subprocess.PIPE, text=True,
                          **as_a_user(prefix, tmp_path)) as server:
        try:
            connection = http.client.HTTPConnection(urlsplit(server.stdout.readline()).netloc, timeout=60)
            connection.request("GET", "/standings.json")
            assert connection.getresponse().read().decode() == results.text
        finally:
            server.terminate()


@one_package
def test_the_package_marks_a_class(prefix, tmp_path):
    example = prefix / "share/arbitro/examples/class"
    files = {str(path.relative_to(example)): path.read_bytes() for path in example.glob("submissions/*/*")}
    write_files(tmp_path, {"download.zip": zipped(files)})
    shell(prefix, tmp_path, readme_line("Set a task"))
    table = shell(prefix, tmp_path, readme_line("Mark a class"))
    assert re.search(r"Ana Ejemplo +4401 +[5-9]\.\d\d", table) and re.search(r"Elena Inventada +4405 +0\.00", table)
    sheet = shell(prefix, tmp_path, f"arbitro marks class --xlsx m.xlsx --feedback pages --fill {example}/grades.csv")
    assert re.search(r"4401.*,[5-9]\.\d\d,", sheet) and (tmp_path / "pages/Ana Ejemplo.html").exists()


@one_package
@needs_sandbox
def test_the_package_hosts_an_arena_with_its_house_bots_and_tapes(prefix, tmp_path):
    assert readme_line("Host a club") == "arbitro host club"
    with Club(tmp_path / "club", settings="", program=[*HIDDEN, "arbitro"], **as_a_user(prefix, tmp_path)) as club:
        links = json.loads(shell(prefix, tmp_path, "arbitro invite club Ana Blas --json"))
        ana, blas = (Visitor(club, **link) for link in links.values())
        ana.enter(STARTER)
        blas.enter(*((Z80.read_bytes(), "z80.tap") if Z80.exists() else [STARTER]))
        played = ana.challenge("house:deep")
        assert len(played["games"]) == 2 and not any(game["faults"] for game in played["games"])
        wait_until(lambda: set(club.ladder()) == {"Ana", "Blas", "house:consistent", "house:deep"})
        shell(prefix, tmp_path, "arbitro backup club club.tar.gz && arbitro final club --out cup")
    assert Results(tmp_path / "cup").standings["champion"] in links


@one_package
def test_the_package_starts_a_bot_and_a_game(prefix, tmp_path):
    assert "in 100 games" in shell(prefix, tmp_path, readme_line("Write a bot"))
    played = shell(prefix, tmp_path, readme_line("Have a game"), typed="98765\n12345\nquit\n")
    assert re.search(r"12345 \dH \dM", played)


@one_package
@pytest.mark.skipif(not Z80.exists(), reason="built without the packages in scripts/packages/spectrum.txt")
def test_the_package_holds_the_1984_contest(prefix, tmp_path):
    shell(prefix, tmp_path, f"arbitro run {prefix}/share/arbitro/examples/1984/tournament.toml --seed 1 --out 1984")
    results = Results(tmp_path / "1984")
    assert results.standings["champion"] and not any(row["fault"] for row in results.rows.values())


@one_package
def test_the_build_folder_is_laid_out_as_the_package(prefix):
    def parts(top):
        return {path.relative_to(top) for part in ("bin", "libexec", "lib", "include")
                for path in (top / part).rglob("*")}

    assert parts(BUILD) == parts(prefix)


@pytest.mark.parametrize("words", [("marks", "class"), ("host", "club"), ("serve", "cup"), ("check", "in.zip")])
def test_what_the_demo_leaves_out_says_how_to_get_it(tmp_path, words):
    write_files(tmp_path, {"in.zip": zipped({"bot.py": STARTER})})
    assert "Run scripts/build" in arbitro(*words, executable=copy_referee(tmp_path), cwd=tmp_path, status=3).stderr


@one_package
def test_the_package_depends_on_every_library_that_it_loads(package, prefix):
    depends = {item.split()[0] for item in call("dpkg-deb", "--field", package, "Depends").split(",")}
    assert "bubblewrap" in depends
    assert not any(name.endswith("-dev") for name in depends)
    programs = [*(prefix / "bin").iterdir(), *(prefix / "libexec" / "arbitro").iterdir()]
    assert {"arbitro", "arbitro-bot", "arbitro-keeper", "arbitro-serve", "arbitro-shim"} <= {p.name for p in programs}
    dynamic = call("readelf", "--dynamic", *programs)
    assert "PATH)" not in dynamic
    needed = set(re.findall(r"Shared library: \[(.+)\]", dynamic))
    provided = {os.path.basename(path) for path in call("dpkg", "--listfiles", *depends).splitlines()}
    assert needed and needed <= provided


def broken_links(pages):
    def anchors(page):
        titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    links = [(page, path, anchor) for page in pages
             for path, anchor in re.findall(r"\]\((?!https?:)([^)# ]*)#?([^) ]*)\)", page.read_text())]
    assert len(links) > 50
    return [(page.name, path, anchor) for page, path, anchor in links
            for target in [page.parent / (path or page.name)]
            if not target.exists() or anchor and anchor not in anchors(target)]


@one_package
def test_the_manuals_links_work_here_and_where_it_is_installed(prefix):
    assert broken_links([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]) == []
    assert broken_links((prefix / "share/doc/arbitro").glob("*.md")) == []


def sdk_example():
    return dict(re.findall(r"```(cpp|cmake)\n(.*?)```", (ROOT / "docs" / "write-a-bot.md").read_text(), re.S))


@one_package
def test_the_manuals_bot_builds_against_the_sdk_and_plays(prefix, tmp_path):
    blocks = sdk_example()
    (tmp_path / "bot.cpp").write_text(blocks["cpp"])
    (tmp_path / "CMakeLists.txt").write_text(blocks["cmake"])
    shell(prefix, tmp_path, f"cmake -B build -DCMAKE_PREFIX_PATH={shlex.quote(str(prefix))} && cmake --build build")
    assert str(ROOT) not in "".join(path.read_text() for path in prefix.rglob("*.cmake"))
    result = json.loads(shell(prefix, tmp_path, "arbitro match build/bot house:consistent --games 10 --json"))
    assert (result["games"], result["faults"]) == (10, [])


@one_package
def test_a_cmake_project_on_the_sdk_is_entered_as_source(prefix, tmp_path):
    (tmp_path / "bot.cpp").write_text(sdk_example()["cpp"])
    (tmp_path / "CMakeLists.txt").write_text(sdk_example()["cmake"])
    (tmp_path / "bot.toml").write_text('build = ["sh", "-c", "cmake -B b -G Ninja && ninja -C b"]\ncommand = "b/bot"')
    assert "in 2 games" in shell(prefix, tmp_path, "arbitro match . house:consistent --games 2")


def test_a_lone_file_on_the_sdk_plays_from_the_build_tree(tmp_path):
    (tmp_path / "bot.cpp").write_text(sdk_example()["cpp"])
    assert "in 2 games" in arbitro("match", tmp_path / "bot.cpp", "house:consistent", "--games", "2").stdout


@one_package
def test_the_manual_page_has_every_option_of_help(prefix):
    done = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou", prefix / "share/man/man1/arbitro.1"],
                          capture_output=True, text=True, check=True)
    assert done.stderr == ""
    sections = dict(re.findall(r"^   (\S+)\n(.*?)(?=^ {0,3}\S)", done.stdout, re.M | re.S))
    options = listed_options()
    assert sections.keys() == options.keys()
    for name, section in sections.items():
        assert options[name] <= set(re.findall(r"^ +(--[a-z-]+)", section, re.M))


@one_package
def test_bash_completes_commands_options_choices_and_house_bots(prefix, tmp_path):
    script = prefix / "share/bash-completion/completions/arbitro"

    def offers(line):
        program = 'source "$1"; COMP_LINE=$2; COMP_POINT=${#2}; _arbitro; echo "${COMPREPLY[*]}"'
        return set(call("bash", "-c", program, "bash", script, line, cwd=tmp_path).split())

    assert script.read_text() == call(ARBITRO, "completion")
    options = listed_options()
    assert offers("arbitro ") == {*options, "--help", "--version"}
    for name in options:
        assert offers(f"arbitro {name} --") == options[name] | {"--help"}
    assert offers("arbitro run --sandbox o") == offers("arbitro run --sandbox=o") == {"on", "off"}
    assert offers("arbitro match mine house:k") == offers("arbitro run --bot A=house:k") == {"knuth"}
    assert "house:knuth" in offers("arbitro match --json h")
    assert offers("arbitro match --out h") == set()
    (tmp_path / "hopeful").mkdir()
    assert offers("arbitro match h") == set(), "bash then completes paths"


@one_package  # Installing and packaging rewrite the same files in the build.
def test_a_prefix_can_be_moved_and_needs_neither_the_source_nor_the_build(tmp_path):
    call("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    moved = (tmp_path / "first").rename(tmp_path / "moved, with ñ and spaces")
    (tmp_path / "home").mkdir()
    assert shell(moved, tmp_path / "home", f"find {shlex.quote(str(ROOT))} -type f") == ""
    assert not HIDDEN or shell(moved, tmp_path / "home", f"ls {shlex.quote(str(ARBITRO))} 2>/dev/null; true") == ""
    serves_an_organiser_and_an_author(moved, tmp_path / "home")
    (tmp_path / "home" / "sdk.cpp").write_text(sdk_example()["cpp"])
    assert "in 2 games" in shell(moved, tmp_path / "home", "arbitro match sdk.cpp house:consistent --games 2")
