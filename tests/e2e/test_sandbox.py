"""Each guard stands beside a control: the same probe succeeds with the sandbox off."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import BOTS, HOUSE, PYTHON, Results, actor, arbitro, copy_referee, run

NOBODY = 65534
PROBE = """
import grp, os, pwd, socket, sys
def attempt(name, action):
    try:
        done = action()
    except (OSError, MemoryError, RuntimeError):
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
attempt('the tournament file', lambda: open('cup.toml').read())
attempt('the store', lambda: open('out/tournament.db', 'rb').read())
attempt('another entry', lambda: open('rival.py').read())
attempt('the folder of another entry', lambda: open('team/notes.txt').read())
attempt('a file outside', lambda: open('../outside.txt').read())
attempt('a link to a file outside', lambda: open('link').read())
attempt('writing its directory', lambda: open('written', 'w'))
attempt('changing its own file', lambda: os.chmod('probe.py', 0o644) is None)
attempt('an unbounded scratch file', lambda: scribble(70 << 20))
attempt('the environment', lambda: 'ORGANISERS_TOKEN' in os.environ or anywhere('environ', b'ORGANISERS_TOKEN'))
attempt('the command line', lambda: anywhere('cmdline', b'hush-hush'))
attempt('signalling the test', lambda: os.kill(int(sys.argv[2]), 0) is None)
attempt('the network', lambda: reach(socket.AF_INET, ('127.0.0.1', int(sys.argv[1]))))
attempt('a socket file', lambda: reach(socket.AF_UNIX, 'socket'))
attempt('writing a named pipe', lambda: open('pipe', 'r+b', 0))
attempt('a memfd', lambda: os.close(os.memfd_create('x')) is None)
attempt('+its own directory', lambda: open('data.txt').read())
attempt('+the devices', lambda: all(open('/dev/' + name, 'rb').read(1) for name in ['zero', 'random', 'urandom']))
attempt('+its user name', lambda: pwd.getpwuid(os.getuid()).pw_name and grp.getgrgid(os.getgid()).gr_name)
attempt('+asking for a policy', lambda: os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0)) is None)
attempt('+a granted path', lambda: open('../granted/module.txt').read())
attempt('+its scratch folder', lambda: scribble(1 << 20))
attempt('+no descriptors but its own', lambda: len(os.listdir('/proc/self/fd')) == 4)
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


def test_a_bot_reaches_only_what_is_its_own(user):
    top, keywords = user
    home = top / "home"
    for name in ("home/data.txt", "home/team/notes.txt", "outside.txt", "granted/module.txt", "scratch/x"):
        (top / name).parent.mkdir(exist_ok=True)
        (top / name).write_text("text")
    (home / "link").symlink_to(top / "outside.txt")
    (home / "probe.py").write_text(PROBE)
    os.mkfifo(home / "pipe")
    shutil.copy(BOTS / "actor.py", home / "rival.py")
    shutil.copy(BOTS / "actor.py", home / "team/bot.py")
    target = subprocess.Popen(["sleep", "600"], **{k: v for k, v in keywords.items() if k != "executable"})
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_UNIX) as local:
        local.bind(str(home / "socket"))
        local.listen()
        port = listener.getsockname()[1]
        (home / "cup.toml").write_text(f"""
            rules.max_stalled_phases = 1
            rules.max_replays = 0
            entrant = [
              {{name = "Probe", command = "{PYTHON} probe.py {port} {target.pid}", read = "../granted"}},
              {{name = "Rival", command = "{PYTHON} rival.py"}},
              {{name = "House", command = "{HOUSE}"}},
              {{name = "Team", command = "{PYTHON} bot.py", directory = "team"}}]""")
        hand_over(top, keywords)
        seen = {}
        try:
            for mode in ("on", "off"):
                arbitro("run", "cup.toml", "--out", "out", "--sandbox", mode, "--seed", "hush-hush", cwd=home,
                        env=os.environ | {"ORGANISERS_TOKEN": "x", "TMPDIR": str(top / "scratch")}, **keywords)
                results = Results(home / "out")
                assert not results.rows["Rival"]["fault"] and not results.rows["Team"]["fault"]
                seen[mode] = dict(line.rsplit(" ", 1) for line in results.log("Probe").splitlines())
                shutil.rmtree(home / "out")
        finally:
            target.kill()
            target.wait()
    assert len(seen["off"]) == PROBE.count("\nattempt(")
    assert seen["off"] == dict.fromkeys(seen["off"], "True")
    assert seen["on"] == {name: str(name.startswith("+")) for name in seen["off"]}


def test_a_bot_cannot_start_processes_without_end(user):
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
        fault = run(top / mode, bots, "--sandbox", mode, **keywords).rows["Forks"]["fault"]
        assert fault["kind"] == "resource" and "128 processes" in fault["detail"]


TRACES = {
    "none": "os.listdir('/tmp')",
    "a file": "open('/tmp/trace', 'w')",
    "shared memory": "open('/dev/shm/trace', 'w')",
    "a time": "os.utime('/tmp', (7, 7))",
    "a mode": "os.chmod('/tmp', 0o1707)",
    "a file beside its directory": "open('../trace', 'w')",
    "a daemon": "daemon()",
    "the keeper's limits": "resource.prlimit(1, resource.RLIMIT_NOFILE, (77, 77))",
    "the keeper's priority": "os.setpriority(os.PRIO_PROCESS, 1, 19)",
    "the keeper's score": "open('/proc/1/oom_score_adj', 'wb', 0).write(b'777')",
    "signals to the keeper": "[os.kill(1, number) for number in range(1, 32)]",
}
LOOK = f"""
import os, resource, sys
exec(open('actor.py').read().partition('if "bom"')[0])
print(os.getpid(), [os.listdir(place) for place in ('/tmp', '/dev/shm', '..')], os.stat('/tmp').st_mode,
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


@pytest.mark.parametrize("place", ["/tmp", "/var/tmp"])
def test_a_named_pipe_takes_no_bytes_wherever_the_directory_is(place):
    with tempfile.TemporaryDirectory(dir=place) as name:
        (Path(name) / "deep").mkdir()
        os.mkfifo(Path(name) / "deep/pipe")
        bots = {"Writer": actor("secret:do=os.open('deep/pipe', os.O_RDWR)"), "House": HOUSE}
        assert "PermissionError" in run(Path(name) / "on", bots, "--sandbox=on").log("Writer")
        assert run(Path(name) / "off", bots, "--sandbox=off").log("Writer") == ""


@pytest.mark.parametrize("terminal", ["false", "true"])
def test_a_bot_may_open_its_streams_by_name(user, terminal):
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
                  **keywords)
    assert results.log("Bot").split() == ["note", "more", "S"]


@pytest.mark.parametrize("mode", ["on", "off"])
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


def without_a_working_sandbox(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1\n")
    (tmp_path / "bin/bwrap").chmod(0o755)
    return os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}


def test_an_old_bubblewrap_still_confines(tmp_path):
    env = without_a_working_sandbox(tmp_path)
    (tmp_path / "bin/bwrap").write_text(f"""#!/bin/sh
        /bin/grep -qzxE -e '--(size|perms|chmod|clearenv)' /proc/self/fd/$2 && exit 1
        exec {shutil.which('bwrap')} "$@"
        """)
    bots = {"Filler": actor("secret:do=open('/tmp/big', 'wb').write(bytes(70 << 20)); hang()"),
            "Writer": actor("secret:do=open('written', 'w')")}
    results = run(tmp_path / "out", bots, env=env)
    assert "WITHOUT" not in results.done.stderr and "Read-only" in results.log("Writer")
    assert "wrote over 64MiB in /tmp" in results.rows["Filler"]["fault"]["detail"]


def test_where_the_sandbox_fails_auto_warns_and_on_stops(tmp_path):
    env = without_a_working_sandbox(tmp_path)
    bots = dict.fromkeys("AB", HOUSE)
    automatic = run(tmp_path / "auto", bots, env=env)
    assert "WITHOUT a sandbox" in automatic.done.stderr and "No permissions" in automatic.done.stderr
    stopped = arbitro("run", "--bot", f"A={HOUSE}", "--bot", f"B={HOUSE}", "--seed=test", "--out", tmp_path / "on",
                      "--sandbox=on", env=env, status=3)
    assert "No permissions" in stopped.stderr
    arbitro("resume", tmp_path / "on", "--sandbox=on")
    assert Results(tmp_path / "on").text == automatic.text


def test_a_plain_resume_keeps_the_sandbox_as_it_was(tmp_path):
    env = without_a_working_sandbox(tmp_path)
    bots = "--bot", f"A={HOUSE}", "--bot", f"B={HOUSE}"
    arbitro("schedule", *bots, "--out", tmp_path / "on", "--sandbox=on")
    assert "--sandbox on, but" in arbitro("resume", tmp_path / "on", env=env, status=3).stderr
    assert "WITHOUT a sandbox" in arbitro("resume", tmp_path / "on", "--sandbox=auto", env=env).stderr

    (tmp_path / "book").touch()
    (tmp_path / "home").mkdir()
    reader = "--bot", "Reader=" + actor("secret:do=open('../book')")
    for name, option in (("off", []), ("replaced", ["--sandbox=on"])):
        arbitro("schedule", *bots[:2], *reader, "--out", tmp_path / name, "--sandbox=off", cwd=tmp_path / "home")
        done = arbitro("resume", tmp_path / name, *option)
        assert ("as before" in done.stderr) == (not option)
        assert (Results(tmp_path / name).rows["Reader"]["fault"] is None) == (not option)


def test_a_sandbox_that_stops_working_blames_nobody(tmp_path):
    env = without_a_working_sandbox(tmp_path)
    (tmp_path / "bin/bwrap").write_text(
        f"#!/bin/sh\n/bin/mkdir {tmp_path}/probed 2>/dev/null && exec {shutil.which('bwrap')} \"$@\"\nexit 1\n")
    arbitro("run", "--bot", f"A={HOUSE}", "--bot", f"B={HOUSE}", "--out", tmp_path / "out", env=env, status=3)
    assert not Results(tmp_path / "out").games
    arbitro("resume", tmp_path / "out")
    assert not any(row["fault"] for row in Results(tmp_path / "out").rows.values())
