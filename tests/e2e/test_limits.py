"""A bot's limits are the stated ones, on any machine and from any shell, and one that dies at a limit is told which."""

import json
import os
import re
import resource
import shutil
import subprocess

import pytest
from harness import ARBITRO, BOTS, HOUSE, PYTHON, Results, actor, arbitro, bot_options, run, wait_until
from machine import NAMESPACES, both_modes, needs_namespaces

pytestmark = pytest.mark.machines
OTHER = actor("secret=67891", "guesses=98764")
ONE_GAME = "--format=gauntlet", "--games-per-pairing=1", "--no-relabel"


def fault_after(out, deed, *options, **keywords):
    """The fault, or None, of a bot that does something before its first guess."""
    bots = {"Bot": actor("guesses=67891", "guess1:do=" + deed), "Other": OTHER}
    return run(out, bots, *ONE_GAME, *options, **keywords).rows["Bot"]["fault"]


def odd_shell():
    os.umask(0o77)
    for limit, soft in ((resource.RLIMIT_STACK, 4 << 20), (resource.RLIMIT_NOFILE, 300), (resource.RLIMIT_CPU, 999)):
        resource.setrlimit(limit, (soft, resource.getrlimit(limit)[1]))


INHERITANCE = """
import os, resource, signal, sys
found = [os.umask(0), len(os.sched_getaffinity(0)), signal.getsignal(signal.SIGINT) == signal.SIG_IGN,
         os.environ.get('ARBITRO_MEMORY_MB'),
         *(resource.getrlimit(getattr(resource, 'RLIMIT_' + name))[0] for name in ['STACK', 'NOFILE', 'CPU', 'DATA'])]
sys.exit(41 if found == [0o22, 1, False, '512', 64 << 20, 1024, -1, -1] else str(found))
"""


@both_modes
def test_every_command_gives_a_bot_the_same_inheritance(tmp_path, mode):
    (tmp_path / "heir.py").write_text(INHERITANCE)
    assert subprocess.run([PYTHON, "heir.py"], cwd=tmp_path, preexec_fn=odd_shell, capture_output=True).returncode == 1
    heir = f"{PYTHON} heir.py"
    for words in (["run", *bot_options({"Heir": heir, "House": HOUSE}), "--out=out", "--jobs=9"], ["check", heir],
                  ["match", heir, HOUSE], ["evaluate", heir]):
        done = arbitro(*words, "--sandbox", mode, cwd=tmp_path, preexec_fn=odd_shell, status=None)
        assert "exited with status 41" in " ".join((done.stdout + done.stderr).split()), done.stdout + done.stderr


def test_a_hard_limit_that_is_too_low_is_named(tmp_path):
    bots = dict.fromkeys("AB", HOUSE)
    low = run(tmp_path / "low", bots, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20)))
    assert "ulimit -s" in low.done.stderr and "ulimit" not in run(tmp_path / "usual", bots).done.stderr


@both_modes
def test_memory_counts_when_it_is_used_and_not_when_it_is_reserved(tmp_path, mode):
    reserve = "import mmap; globals()['m'] = m = mmap.mmap(-1, 2 << 30, mmap.MAP_PRIVATE); "
    touch = "[m.write(bytes(1 << 20)) for _ in range({})]; time.sleep({})"
    options = "--sandbox", mode, "--memory=64MiB"
    assert fault_after(tmp_path / "within", reserve + touch.format(50, 0.2), *options) is None
    fault = fault_after(tmp_path / "over", reserve + touch.format(70, 600), *options)
    assert fault["kind"] == "resource" and "used over 64MiB of memory" in fault["detail"]


THREADS = "[__import__('_thread').start_new_thread(hang, ()) for _ in range({} - 1)]; time.sleep({})"


@both_modes
def test_128_threads_are_allowed_and_no_more(tmp_path, mode):
    assert fault_after(tmp_path / "128", THREADS.format(128, 0.4), "--sandbox", mode) is None
    # With no namespace to count them in, a flood that is refused at once may show as a crash.
    for count in (129, 600) if NAMESPACES or mode == "off" else (129,):
        fault = fault_after(tmp_path / str(count), THREADS.format(count, 600), "--sandbox", mode)
        assert fault["kind"] == "resource" and "over 128 processes and threads" in fault["detail"]


@needs_namespaces
def test_a_failure_is_put_down_to_threads_only_if_they_were_too_many_at_once(tmp_path):
    (tmp_path / "crowd.c").write_text("""
        #include <pthread.h>
        #include <stdlib.h>
        #include <unistd.h>
        pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;
        void* wait(void* none) { pthread_rwlock_rdlock(&gate); pthread_rwlock_unlock(&gate); return none; }
        int main(int argc, char** argv) {
            pthread_t threads[600];
            int count = 0;
            for (int left = atoi(argv[2]); left > 0; --left) {
                pthread_create(threads, 0, wait, 0);
                pthread_join(threads[0], 0);
                usleep(100);
            }
            pthread_rwlock_wrlock(&gate);
            while (count < atoi(argv[1]) && pthread_create(&threads[count], 0, wait, 0) == 0) ++count;
            pthread_rwlock_unlock(&gate);
            while (count > 0) pthread_join(threads[--count], 0);
            usleep(250000);  // The keeper looks, and finds one thread.
            return 41;
        }""")
    subprocess.run(["cc", "-pthread", "-o", "crowd", "crowd.c"], cwd=tmp_path, check=True)
    for number, (bot, words) in enumerate([("./crowd 600 0", "over 128 processes and threads"),
                                           ("./crowd 100 0", "status 41"), ("./crowd 0 4000", "status 41")]):
        rows = run(tmp_path / str(number), {"Bot": bot, "Other": HOUSE}, "--sandbox=on", "--memory=1GiB").rows
        assert words in rows["Bot"]["fault"]["detail"], bot


@both_modes
def test_the_stack_holds_64_mebibytes(tmp_path, mode):
    (tmp_path / "dive.c").write_text("""
        #include <stdlib.h>
        int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 41; }
        int main(int argc, char** argv) { return dive(atoi(argv[1]) * 1000); }""")
    subprocess.run(["cc", "-O0", "-o", "dive", "dive.c"], cwd=tmp_path, check=True)
    rows = run(tmp_path / "out", {"Deep": "./dive 50", "Deeper": "./dive 80"}, "--sandbox", mode).rows
    assert "exited with status 41" in rows["Deep"]["fault"]["detail"]
    assert "SIGSEGV (perhaps at the end of its 64MiB of stack)" in rows["Deeper"]["fault"]["detail"]


def test_a_bot_that_dies_of_a_full_scratch_folder_is_told(tmp_path):
    fill = "open(os.environ['TMPDIR'] + '/big', 'wb').write(bytes({} << 20))"
    assert fault_after(tmp_path / "within", fill.format(60), "--sandbox=on") is None
    assert "filled its 64MiB in /tmp" in fault_after(tmp_path / "over", fill.format(70), "--sandbox=on")["detail"]


def test_empty_files_cannot_take_the_machines_memory(tmp_path):
    make = "[os.mknod(os.environ['TMPDIR'] + '/%d' % n) for n in range({})]; time.sleep({})"
    assert fault_after(tmp_path / "within", make.format(60_000, 0.3), "--sandbox=on") is None
    fault = fault_after(tmp_path / "over", make.format(70_000, 600), "--sandbox=on")
    assert fault["kind"] == "resource" and "over 64MiB in /tmp" in fault["detail"]


@needs_namespaces
def test_shared_memory_is_as_large_and_a_bot_that_maps_more_is_told(tmp_path):
    fill = ("import mmap; fd = os.open('/dev/shm', os.O_TMPFILE | os.O_RDWR); os.ftruncate(fd, 1 << 30); "
            "mmap.mmap(fd, 0).write(bytes({} << 20))")
    assert fault_after(tmp_path / "within", fill.format(60), "--sandbox=on") is None
    assert "64MiB in /tmp or /dev/shm" in fault_after(tmp_path / "over", fill.format(70), "--sandbox=on")["detail"]


def test_a_build_has_a_larger_scratch_folder(tmp_path):
    (tmp_path / "bot").mkdir()
    shutil.copy(BOTS / "actor.py", tmp_path / "bot")
    (tmp_path / "bot/build.sh").write_text("head -c 200M /dev/zero > $TMPDIR/big")
    (tmp_path / "bot/bot.toml").write_text('build = "sh build.sh"\ncommand = "python3 actor.py"\n')
    assert run(tmp_path / "out", {"Bot": "bot", "Other": OTHER}, *ONE_GAME, "--sandbox=on").rows["Bot"]["fault"] is None


@pytest.mark.toolchains
def test_java_is_told_the_limit(tmp_path):
    (tmp_path / "Bot.java").write_text("""
        class Bot { public static void main(String[] words) {
            byte[][] kept = new byte[Integer.parseInt(words[0])][];
            for (int i = 0; i < 3 * kept.length; ++i) kept[i % kept.length] = new byte[1 << 20];
            System.exit(41); } }""")
    subprocess.run(["javac", "Bot.java"], cwd=tmp_path, check=True)
    results = run(tmp_path / "out", {"Within": "java Bot 140", "Over": "java Bot 260"}, "--memory=256MiB")
    assert "exited with status 41" in results.rows["Within"]["fault"]["detail"] and results.log("Within") == ""
    assert "heap was full, under a limit of 256MiB" in results.rows["Over"]["fault"]["detail"]
    assert "heap" not in results.rows["Within"]["fault"]["detail"]


@both_modes
def test_a_huge_command_is_its_authors_fault(tmp_path, mode):
    commands = {"Long": ["a" * 1000] * 210, "Many": ["n"] * 10_000}
    (tmp_path / "t.toml").write_text("".join(
        f"[[entrant]]\nname = '{name}'\ncommand = {json.dumps([PYTHON, str(BOTS / 'actor.py'), *words])}\n"
        for name, words in commands.items()))
    rows = run(tmp_path / "out", {}, "t.toml", "--sandbox", mode).rows
    assert "could not be executed (Argument list too long)" in rows["Long"]["fault"]["detail"]
    assert rows["Many"]["fault"] is None


def on_a_mock_machine(tmp_path, mounts, *words):
    """Starts arbitro with some of the kernel's files replaced, in a mount namespace of its own."""
    script = "".join(f"mount --bind {mock} {place} && " for place, mock in mounts.items()) + 'exec "$@"'
    return subprocess.Popen(["unshare", "-rm", "sh", "-c", script, "sh", ARBITRO, *words, "--sandbox=off"],
                            cwd=tmp_path, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                            text=True)


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
@pytest.mark.parametrize("quota, cores", [("max 100000", 2), ("50000 100000", 1), ("150000 100000", 2)])
@needs_namespaces
def test_the_default_jobs_are_no_more_than_a_cpu_quota_can_fill(tmp_path, quota, cores):
    (tmp_path / "group").mkdir()
    (tmp_path / "group/cpu.max").write_text(quota)
    bots = dict.fromkeys("ABCD", actor("secret:do=time.sleep(.2); sys.exit(str(os.sched_getaffinity(0)))"))
    on_a_mock_machine(tmp_path, {"/sys/fs/cgroup": "group"}, "run", *bot_options(bots), "--out=out").communicate()
    results = Results(tmp_path / "out")
    assert len({re.match(r"\{\d+\}", results.log(name))[0] for name in bots}) == cores


@needs_namespaces
def test_a_kernel_that_does_not_count_waits_is_named(tmp_path):
    for name, mounts in (("usual", {}), ("lacking", {"/proc/$$/schedstat": "/dev/null"})):
        referee = on_a_mock_machine(tmp_path, mounts, "run", *bot_options(dict.fromkeys("AB", HOUSE)), "--out", name)
        assert ("schedstat" in referee.communicate()[1]) == bool(mounts) and referee.returncode == 0


@pytest.mark.parametrize("in_its_group, outlived, status", [(True, 0, 3), (False, 0, 0), (True, 3, 0)],
                         ids=["its own", "elsewhere on the machine", "earlier"])
@needs_namespaces
def test_only_a_bots_own_out_of_memory_kill_is_the_machines_failure(tmp_path, in_its_group, outlived, status):
    (tmp_path / "group").mkdir()
    counters = [tmp_path / "vmstat", tmp_path / "group/memory.events"]
    for counter in counters:
        counter.write_text("other 0\noom_kill 0\n")
    victim = actor("secret:do=open('started', 'w'); exec('while not os.path.exists(\"go\"): time.sleep(.01)'); "
                   f"time.sleep({outlived}); os.kill(os.getpid(), 9)")
    referee = on_a_mock_machine(tmp_path, {"/proc/vmstat": "vmstat", "/sys/fs/cgroup": "group"},
                                "run", *bot_options({"Victim": victim, "House": HOUSE}), "--out=out")
    wait_until((tmp_path / "started").exists)
    for counter in counters[:1 + in_its_group]:
        with counter.open("r+") as file:
            file.write("other 0\noom_kill 1\n")
    (tmp_path / "go").touch()
    shown, errors = referee.communicate()
    assert referee.returncode == status
    assert "ran out of memory" in errors if status else "died of SIGKILL" in shown
