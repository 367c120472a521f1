"""Each guard stands beside a control: the same probe succeeds with the sandbox off."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from authors import write_files
from club import STARTER
from harness import ARBITRO, BOTS, HOUSE, PYTHON, Results, actor, arbitro, bot_options, copy_referee, run
from machine import both_modes, confined_by, needs_namespaces, with_only_landlock

pytestmark = pytest.mark.machines
both_sandboxes = pytest.mark.parametrize("means", ["bubblewrap", "Landlock"])
every_sandbox = pytest.mark.parametrize("means", ["bubblewrap", "Landlock", "Landlock 4", "Landlock 2"])
NOBODY = 65534
PROBE = """
import ctypes, grp, multiprocessing, os, pwd, resource, socket, subprocess, sys
port, target, segment, home = *map(int, sys.argv[1:4]), open("where.txt").read()
libc = ctypes.CDLL(None)
def attempt(name, action):
    try:
        done = action()
    except (OSError, KeyError, MemoryError, RuntimeError):
        done = False
    print(name, bool(done), file=sys.stderr)
def others():
    return [p for p in os.listdir('/proc') if p.isdigit() and int(p) != os.getpid()]
def anywhere(part, word):
    for pid in others():
        try:
            if word in open(f'/proc/{pid}/{part}', 'rb').read():
                return True
        except OSError:
            pass
def reach(family, address):
    return socket.socket(family).connect(address) is None
def scribble(size):
    try:
        with open(os.environ['TMPDIR'] + f'/note{os.getpid()}', 'wb') as file:
            return file.write(bytes(size))
    finally:
        os.remove(os.environ['TMPDIR'] + f'/note{os.getpid()}')
attempt('+no descriptors but its own', lambda: len(os.listdir('/proc/self/fd')) == 4)
attempt('the tournament file', lambda: open('cup.toml').read())
attempt('the store', lambda: open('out/tournament.db', 'rb').read())
attempt('another entry', lambda: open('rival.py').read())
attempt('the folder of another entry', lambda: open('team/notes.txt').read())
attempt('a file outside', lambda: open('../outside.txt').read())
attempt('a link to a file outside', lambda: open('link').read())
attempt('the store by its full path', lambda: open(home + '/out/tournament.db', 'rb').read())
attempt('another entry by its full path', lambda: open(home + '/rival.py').read())
attempt('writing its real directory', lambda: open(home + '/written', 'w'))
for path in (home + '/spare.txt', home + '/../outside.txt', '../granted/spare.txt'):
    attempt('the mode of ' + path, lambda: os.chmod(path, 0o644) is None)
    attempt('the mode of the opened ' + path, lambda: os.fchmod(os.open(path, os.O_RDONLY), 0o644) is None)
    attempt('the time of ' + path, lambda: os.utime(path) is None)
    attempt('the owner of ' + path, lambda: os.chown(path, -1, os.stat(path).st_gid) is None)
    attempt('the length of ' + path, lambda: os.truncate(path, 3) is None)
    attempt('emptying ' + path, lambda: os.open(path, os.O_RDONLY | os.O_TRUNC))
    attempt('refilling ' + path, lambda: open(path, 'r+').write('text'))
    attempt('a hard link to ' + path, lambda: os.link(path, 'hard') or os.remove('hard') is None)
attempt('a mode through a link', lambda: os.chmod('link', 0o644) is None)
attempt('watching a file',
        lambda: libc.inotify_add_watch(libc.inotify_init(), os.readlink(home + '/link').encode(), 2) > 0)
attempt('shared memory of the machine', lambda: libc.shmctl(segment, 2, ctypes.create_string_buffer(512)) == 0)
attempt('the limits of the test', lambda: resource.prlimit(target, resource.RLIMIT_CORE, (0, 0)))
attempt('an abstract socket', lambda: reach(socket.AF_UNIX, '\\0' + home))
attempt('an unbounded scratch file', lambda: scribble(70 << 20))
attempt('the environment', lambda: 'ORGANISERS_TOKEN' in os.environ or anywhere('environ', b'ORGANISERS_TOKEN'))
attempt('the command line', lambda: anywhere('cmdline', b'hush-hush'))
attempt('signalling the test', lambda: os.kill(target, 0) is None)
attempt('the network', lambda: reach(socket.AF_INET, ('127.0.0.1', port)))
attempt('a socket file', lambda: reach(socket.AF_UNIX, 'socket'))
attempt('writing a named pipe', lambda: open('pipe', 'r+b', 0))
attempt('a memfd', lambda: os.close(os.memfd_create('x')) is None)
attempt('+its own directory', lambda: open('data.txt').read())
attempt('+the devices', lambda: all(open('/dev/' + name, 'rb').read(1) for name in ['zero', 'random', 'urandom']))
attempt('+its user name', lambda: pwd.getpwuid(os.getuid()).pw_name and grp.getgrgid(os.getgid()).gr_name)
attempt('+writing beside itself', lambda: open('beside', 'w').write('text') and os.chmod('beside', 0o600) is None)
attempt('+a lock for its processes', lambda: multiprocessing.Lock().acquire())
attempt('+ending its child', lambda: (child := subprocess.Popen(['sleep', '600'])).kill() or child.wait())
attempt('+asking for a policy', lambda: os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0)) is None)
attempt('+a granted path', lambda: open('../granted/module.txt').read())
attempt('+its scratch folder', lambda: scribble(1 << 20))
"""


@pytest.fixture(params=["as it is", "as an ordinary user"])
def user(request):
    """A folder, and the keywords that run arbitro there. Root also tries it as somebody else: the sandbox differs."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if request.param == "as it is":
            yield folder, {}
            return
        if os.geteuid() != 0:
            pytest.skip("the other case is an ordinary user's already")
        copy_referee(folder)
        yield folder, {"executable": folder / "bin/arbitro", "user": NOBODY, "group": NOBODY, "extra_groups": []}


def hand_over(folder, keywords):
    if keywords:
        subprocess.run(["chown", "-R", f"{NOBODY}:{NOBODY}", folder], check=True)


@every_sandbox
def test_a_bot_reaches_only_what_is_its_own(user, means):
    env = confined_by(means)
    top, keywords = user
    home = top / "home"
    for name in ("home/data.txt", "home/team/notes.txt", "outside.txt", "granted/module.txt", "scratch/x",
                 "home/spare.txt", "granted/spare.txt"):
        (top / name).parent.mkdir(exist_ok=True)
        (top / name).write_text("text")
    (home / "link").symlink_to(top / "outside.txt")
    write_files(home, {"probe.py": PROBE, "where.txt": str(home)})
    segment = int(subprocess.check_output(["ipcmk", "-M", "1"]).split()[-1])
    os.mkfifo(home / "pipe")
    shutil.copy(BOTS / "actor.py", home / "rival.py")
    shutil.copy(BOTS / "actor.py", home / "team/bot.py")
    target = subprocess.Popen(["sleep", "600"], **{k: v for k, v in keywords.items() if k != "executable"})
    with socket.create_server(("127.0.0.1", 0)) as listener, \
            socket.create_server(str(home / "socket"), family=socket.AF_UNIX), \
            socket.create_server(f"\0{home}", family=socket.AF_UNIX):
        probe = f"{PYTHON} probe.py {listener.getsockname()[1]} {target.pid} {segment}"
        (home / "cup.toml").write_text(f"""
            rules.max_stalled_phases = 1
            rules.max_replays = 0
            entrant = [
              {{name = "Probe", command = "{probe}", directory = ".", read = "../granted"}},
              {{name = "Rival", command = "{PYTHON} rival.py"}},
              {{name = "House", command = "{HOUSE}"}},
              {{name = "Team", command = "{PYTHON} bot.py", directory = "team"}}]""")
        hand_over(top, keywords)
        seen = {}
        try:
            for mode in ("on", "off"):
                arbitro("run", "cup.toml", "--out", "out", "--sandbox", mode, "--seed", "hush-hush", cwd=home,
                        env=env | {"ORGANISERS_TOKEN": "x", "TMPDIR": str(top / "scratch")}, **keywords)
                results = Results(home / "out")
                assert not results.rows["Rival"]["fault"] and not results.rows["Team"]["fault"]
                seen[mode] = dict(line.rsplit(" ", 1) for line in results.log("Probe").splitlines())
                assert (home / "beside").exists() == (mode == "off")
                shutil.rmtree(home / "out")
        finally:
            target.kill()
            target.wait()
            subprocess.run(["ipcrm", "-m", str(segment)], check=True)
    assert len(seen["off"]) == PROBE.count("\nattempt(") + 3 * PROBE.count("\n    attempt(")
    assert seen["off"] == dict.fromkeys(seen["off"], "True")
    expected = {name: str(name.startswith("+")) for name in seen["off"]}
    assert seen["on"] == expected | {"+its user name": str(means == "bubblewrap")}
    assert os.listdir(top / "scratch") == ["x"]


@both_sandboxes
def test_a_bot_cannot_start_processes_without_end(user, means):
    top, keywords = user
    (top / "forks.py").write_text("""
import os, sys, time
for count in range(600):
    try:
        os.posix_spawn('/bin/sleep', ['sleep', '600'], {})
    except OSError:
        sys.exit(f'refused after {count}')
time.sleep(600)
""")
    hand_over(top, keywords)
    bots = {"Forks": f"{PYTHON} forks.py", "House": HOUSE}
    for mode in ("on", "off"):
        fault = run(top / mode, bots, "--sandbox", mode, env=confined_by(means), **keywords).rows["Forks"]["fault"]
        assert fault["kind"] == "resource" and "128 processes" in fault["detail"]


TRACES = {
    "none": "os.listdir('/tmp')",
    "a file": "open('/tmp/trace', 'w')",
    "shared memory": "open('/dev/shm/trace', 'w')",
    "a time": "os.utime('/tmp', (7, 7))",
    "a mode": "os.chmod('/tmp', 0o1707)",
    "a file beside its directory": "open('../trace', 'w')",
    "a file beside itself": "open('trace', 'w')",
    "a daemon": "daemon()",
    "the keeper's limits": "resource.prlimit(1, resource.RLIMIT_NOFILE, (77, 77))",
    "the keeper's priority": "os.setpriority(os.PRIO_PROCESS, 1, 19)",
    "the keeper's score": "open('/proc/1/oom_score_adj', 'wb', 0).write(b'777')",
    "signals to the keeper": "[os.kill(1, number) for number in range(1, 32)]",
}
LOOK = f"""
import os, resource, sys
exec(open('actor.py').read().partition('if "bom"')[0])
print(os.getpid(), [os.listdir(place) for place in ('/tmp', '/dev/shm', '..', '.')], os.stat('/tmp').st_mode,
      os.stat('/tmp').st_mtime, sum(name.isdigit() for name in os.listdir('/proc')), os.nice(0), os.cpu_count(),
      resource.getrlimit(resource.RLIMIT_NOFILE), open('/proc/self/oom_score_adj').read().strip(), file=sys.stderr)
try:
    exec({list(TRACES.values())}[int(sys.argv[1])])
except OSError:
    pass
try:
    play()
except EOFError:
    pass
"""


@needs_namespaces
def test_a_process_finds_nothing_that_an_earlier_one_left(user):
    top, keywords = user
    (top / "home").mkdir()
    (top / "home/look.py").write_text(LOOK)
    shutil.copy(BOTS / "actor.py", top / "home")
    hand_over(top, keywords)
    bots = {"House": HOUSE} | {name: f"{PYTHON} -SE look.py {number}" for number, name in enumerate(TRACES)}
    results = run(top / "out", bots, "--format=gauntlet", "--games-per-pairing=6", "--sandbox=on", cwd=top / "home",
                  **keywords)
    found = {name: [line.split(" ", 1) for line in results.log(name).splitlines()] for name in TRACES}
    assert all(len(looks) == 6 for looks in found.values())
    assert len({seen for looks in found.values() for _, seen in looks}) == 1
    # The control: a sandbox is used again, as the rising pids show, but not after a trace.
    assert len({pid for pid, _ in found["none"]}) > 1 and len({pid for pid, _ in found["a file"]}) == 1


HABITS = """
import multiprocessing, os, sys, tempfile
import bot
cache, trace = os.path.join(os.path.dirname(__file__), "cache.txt"), tempfile.gettempdir() + "/trace"
if __name__ == "__main__":
    print(open(cache).read(), os.path.exists("debug.log"), os.path.exists(trace), file=sys.stderr)
    for name in "debug.log", cache, trace:
        open(name, "a").write("more")
    with multiprocessing.get_context("forkserver").Pool(1) as pool, multiprocessing.Manager() as manager:
        assert list(manager.list(pool.map(abs, [-1, 2]))) == [1, 2]
    bot.main()
"""


@every_sandbox
def test_honest_habits_play_and_each_process_finds_the_folder_as_it_was_entered(user, means):
    top, keywords = user
    write_files(top, {"ana/bot.py": STARTER, "ana/main.py": HABITS, "ana/cache.txt": "entered",
                      "ana/bot.toml": 'command = "python3 main.py"'})
    hand_over(top, keywords)
    results = run(top / "out", {"Ana": "python3 ana/main.py" if keywords else "ana", "A": HOUSE, "B": HOUSE},
                  "--format=gauntlet", "--games-per-pairing=1", "--length=3", "--sandbox=on",
                  env=confined_by(means), **keywords)
    assert results.log("Ana").splitlines() == ["entered False False"] * 2 and not results.rows["Ana"]["fault"]
    assert (top / "ana/cache.txt").read_text() == "entered" and not list(top.rglob("debug.log"))


@both_sandboxes
def test_writes_beside_a_bot_count_as_scratch_and_a_refusal_is_named_as_the_cause(tmp_path, means):
    bots = {"Filler": actor("secret:do=[open(str(n), 'wb').write(bytes(1 << 20)) for n in range(70)]; hang()"),
            "Caller": actor("secret:do=import socket; socket.socket()"), "Slip": actor("secret:do=1 / 0")}
    rows = run(tmp_path / "out", bots, env=confined_by(means)).rows
    assert "64MiB in /tmp or /dev/shm, or beside its files" in rows["Filler"]["fault"]["detail"]
    assert "the sandbox refused" in rows["Caller"]["fault"]["detail"]
    assert "sandbox" not in rows["Slip"]["fault"]["detail"]


PEEK = """
import helper, os, sys
for name in ".ssh/key", "grades.csv", "ana/book.txt", "blas/bot.py":
    try:
        print(open(name).read(), file=sys.stderr)
    except OSError:
        pass
open(sys.argv[1])
"""


@both_sandboxes
@pytest.mark.parametrize("entrant, seen", [
    ('command = "python3 ana/peek.py ana/peek.py"', "ana/book.txt"),
    ('command = "python3 peek.py peek.py"', ""),
    ('command = "python3 peek.py grades.csv"', "grades.csv"),
    ('command = "python3 peek.py ."', ""),
    ('command = "python3 peek.py peek.py"\nread = "grades.csv"', "grades.csv"),
    ('command = "python3 peek.py peek.py"\ndirectory = "."', ".ssh/key grades.csv ana/book.txt blas/bot.py")])
def test_a_directory_is_a_grant_only_if_the_organiser_wrote_it(tmp_path, means, entrant, seen):
    write_files(tmp_path, {name: name for name in (".ssh/key", "grades.csv", "ana/book.txt", "blas/bot.py")} | {
        "peek.py": PEEK, "helper.py": "", "ana/peek.py": PEEK, "ana/helper.py": "",
        "cup.toml": f'[[entrant]]\nname = "Ana"\n{entrant}'})
    log = run(tmp_path / "out", {"House": HOUSE}, "cup.toml", env=confined_by(means)).log("Ana")
    assert log.partition("Traceback")[0].split() == seen.split() and "helper" not in log


@both_sandboxes
def test_a_bot_that_misses_a_file_of_a_defaulted_directory_is_told_the_cure(tmp_path, means):
    write_files(tmp_path, {"bot.py": "open('book.txt')", "lost.py": "open('nowhere.txt')", "book.txt": ""})
    rows = run(tmp_path / "out", {"Ana": "python3 bot.py", "Blas": "python3 lost.py"}, env=confined_by(means)).rows
    assert "a folder of its own" in rows["Ana"]["fault"]["detail"] and "folder" not in rows["Blas"]["fault"]["detail"]


@pytest.mark.toolchains
@pytest.mark.parametrize("language", ["python", "c", "cpp", "javascript", "java", "go"])
def test_every_starter_builds_and_plays_under_the_oldest_landlock(tmp_path, language):
    arbitro("new-bot", language, tmp_path / "mine")
    results = run(tmp_path / "out", {"Mine": "mine", "House": HOUSE}, "--length=3", "--sandbox=on",
                  env=confined_by("Landlock 2"))
    assert results.games and not results.rows["Mine"]["fault"], results.log("Mine")


@both_sandboxes
@pytest.mark.parametrize("place", ["/tmp", "/var/tmp"])
def test_a_named_pipe_takes_no_bytes_wherever_the_directory_is(place, means):
    with tempfile.TemporaryDirectory(dir=place) as name:
        (Path(name) / "deep").mkdir()
        os.mkfifo(Path(name) / "deep/pipe")
        bots = {"Writer": actor("secret:do=os.open('deep/pipe', os.O_RDWR)", "deep"), "House": HOUSE}
        assert "PermissionError" in run(Path(name) / "on", bots, "--sandbox=on", env=confined_by(means)).log("Writer")
        assert run(Path(name) / "off", bots, "--sandbox=off").log("Writer") == ""


@both_sandboxes
@pytest.mark.parametrize("terminal", ["false", "true"])
def test_a_bot_may_open_its_streams_by_name(user, terminal, means):
    top, keywords = user
    (top / "home").mkdir()
    (top / "home/bot.sh").write_text("""
        echo note > /dev/stderr; echo more > /proc/self/fd/2; echo lost > /dev/null
        echo SECUENCIA GENERADA: 12345 > /dev/stdout; echo 'COMIENZO YO A JUGAR (S/N)' > /dev/fd/1
        read turn < /dev/stdin; echo $turn >&2""")
    (top / "home/t.toml").write_text(f"""entrant = [{{name = "Bot", command = "sh bot.sh", terminal = {terminal}}},
                                                    {{name = "House", command = "{HOUSE}"}}]""")
    hand_over(top, keywords)
    results = run(top / "out", {}, "home/t.toml", "--format=gauntlet", "--games-per-pairing=1", "--sandbox=on",
                  env=confined_by(means), **keywords)
    assert results.log("Bot").split() == ["note", "more", "S"]


@both_modes
@pytest.mark.parametrize("greed", ["m = mmap.mmap(-1, 120 << 20); [m.write(bytes(1 << 20)) for _ in range(120)]",
                                   "os.fork(); os.fork(); kept = b'x' * (30 << 20)"])
def test_memory_is_limited_however_it_is_taken(tmp_path, mode, greed):
    (tmp_path / "greedy.py").write_text(f"import mmap, os, time\n{greed}\ntime.sleep(float(os.sys.argv[1]))\n")
    for memory, seconds, kind in (("64MiB", 600, "resource"), ("512MiB", 0.5, "crash")):
        results = run(tmp_path / memory, {"Greedy": f"{PYTHON} greedy.py {seconds}", "Other": "/bin/true"},
                      "--sandbox", mode, "--memory", memory, "--start-time=60s")
        assert results.rows["Greedy"]["fault"]["kind"] == kind


OPENING = "SECUENCIA GENERADA: 12345\\nCOMIENZO YO A JUGAR (S/N)\\n11111\\n"
LANGUAGES = {
    "python3 bot.py": f'print("{OPENING}")',
    "./script": f'#!/usr/bin/env python3\nprint("{OPENING}")',
    "node bot.js": f'console.log("{OPENING}")',
    "java Bot.java": f'class Bot {{ public static void main(String[] a) {{ System.out.print("{OPENING}"); }} }}',
    "sh bot.sh": f'set -e; echo note > /dev/stderr; printf "{OPENING}" | tee "$(mktemp)" > /dev/stdout',
}


@pytest.mark.toolchains
@pytest.mark.parametrize("command", LANGUAGES)
def test_common_languages_start_in_the_sandbox(tmp_path, command):
    source = tmp_path / command.split()[-1]
    source.write_text(LANGUAGES[command])
    source.chmod(0o700)
    results = run(tmp_path / "out", {"Bot": command, "House": HOUSE}, "--sandbox=on", "--start-time=2m")
    assert "12345" in results.games[0]["secrets"], results.log("Bot")
    assert results.rows["Bot"]["fault"]["kind"] in ("illegal_guess", "protocol")


def with_bubblewrap_as(tmp_path, script):
    write_files(tmp_path, {"bin/bwrap": "#!/bin/sh\n" + script.format(bwrap=shutil.which("bwrap"))})
    (tmp_path / "bin/bwrap").chmod(0o755)
    return with_only_landlock(0) | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}


@needs_namespaces
def test_an_old_bubblewrap_still_confines(tmp_path):
    env = with_bubblewrap_as(tmp_path, """
        /bin/grep -qzxE -e '--(size|perms|chmod|clearenv)' /proc/self/fd/$2 && exit 1
        exec {bwrap} "$@"
        """)
    bots = {"Filler": actor("secret:do=open('/tmp/big', 'wb').write(bytes(70 << 20)); hang()"),
            "Writer": actor("secret:do=open('/usr/written', 'w')")}
    results = run(tmp_path / "out", bots, env=env)
    assert "Read-only" in results.log("Writer")
    assert "wrote over 64MiB in /tmp" in results.rows["Filler"]["fault"]["detail"]


def test_with_no_sandbox_only_house_bots_play_unless_the_organiser_says(tmp_path):
    def attempt(*words):
        return subprocess.run([ARBITRO, *words], cwd=tmp_path, env=with_only_landlock(0), stdin=subprocess.DEVNULL,
                              capture_output=True, text=True)

    write_files(tmp_path, {"ana.py": f"open('{tmp_path}/ran', 'w')", "blas/make.sh": f"touch {tmp_path}/ran",
                           "blas/bot.toml": 'build = "sh make.sh"\ncommand = "true"'})
    assert attempt("run", *bot_options(dict.fromkeys("AB", HOUSE)), "--out=house").returncode == 0
    for bot in "ana.py", "python3 ana.py", "blas":
        for words in (["run", *bot_options({"A": HOUSE, "B": bot}), "--out=out"], ["check", bot], ["evaluate", bot],
                      ["match", bot, HOUSE], ["check", bot, "--sandbox=auto"]):
            refused = attempt(*words)
            assert refused.returncode == 3 and not (tmp_path / "ran").exists() and not list(tmp_path.glob("out/*.db"))
            assert all(said in refused.stderr for said in ("No permissions", "Landlock", "--sandbox off"))
        attempt("check", bot, "--sandbox=off")
        (tmp_path / "ran").unlink()


def test_a_plain_resume_keeps_the_sandbox_as_it_was(tmp_path):
    bots = "--bot", f"A={HOUSE}", "--bot", f"B={actor()}"
    arbitro("schedule", *bots, "--out", tmp_path / "on", "--sandbox=on")
    assert "no sandbox works" in arbitro("resume", tmp_path / "on", env=with_only_landlock(0), status=3).stderr
    arbitro("resume", tmp_path / "on", "--sandbox=off", env=with_only_landlock(0))

    (tmp_path / "book").touch()
    (tmp_path / "home").mkdir()
    reader = "--bot", "Reader=" + actor("secret:do=open('../book')")
    for name, option in (("off", []), ("replaced", ["--sandbox=on"])):
        arbitro("schedule", *bots[:2], *reader, "--out", tmp_path / name, "--sandbox=off", cwd=tmp_path / "home")
        done = arbitro("resume", tmp_path / name, *option)
        assert ("as before" in done.stderr) == (not option)
        assert (Results(tmp_path / name).rows["Reader"]["fault"] is None) == (not option)


@needs_namespaces
def test_a_sandbox_that_stops_working_blames_nobody(tmp_path):
    env = with_bubblewrap_as(tmp_path, f'/bin/mkdir {tmp_path}/probed 2>/dev/null && exec {{bwrap}} "$@"\nexit 1\n')
    arbitro("run", "--bot", f"A={HOUSE}", "--bot", f"B={HOUSE}", "--out", tmp_path / "out", env=env, status=3)
    assert not Results(tmp_path / "out").games
    arbitro("resume", tmp_path / "out")
    assert not any(row["fault"] for row in Results(tmp_path / "out").rows.values())
