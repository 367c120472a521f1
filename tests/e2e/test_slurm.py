"""--executor slurm, against a real one-node Slurm that scripts/local-slurm starts."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from harness import HOUSE, ROOT, Results, actor, arbitro, bot_options, run, start, wait_until
from machine import with_only_landlock

pytestmark = [pytest.mark.slurm, pytest.mark.xdist_group("slurm"),
              pytest.mark.skipif(not shutil.which("sbatch"), reason="Slurm is missing: scripts/setup slurm")]

LEAGUE = ("--format", "league", "--games-per-pairing", "4")
SETTINGS = ["MaxArraySize=3", "PreemptType=preempt/partition_prio", "PreemptMode=REQUEUE",
            "PartitionName=spare Nodes=node", "PartitionName=urgent Nodes=node PriorityTier=2"]

# At the gate a bot takes a name that the test can see. It leaves politely on SIGTERM, as many programs do.
GATE = """
import ctypes, signal
signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
options["games"] = options.get("games", 0) + 1
if options["games"] <= %d:
    time.sleep(1.1 * os.path.exists(options["mark"]))
else:
    while os.path.exists(options["mark"]):
        ctypes.CDLL(None).prctl(15, b"at the gate")  # PR_SET_NAME
        time.sleep(0.02)
"""


def command(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, timeout=120).stdout


class Cluster:
    def __init__(self, unshared):
        self.unshared = unshared  # A folder that the node sees as empty, or None.
        self.earlier = set()

    def tasks(self, states="all", shown="%i"):
        """Those of the present test."""
        rows = command("squeue", "-h", "-r", "-t", states, "-o", f"%j %i {shown}").splitlines()
        return [row.split(" ", 2)[2] for row in rows
                if row.startswith("arbitro-") and row.split()[1] not in self.earlier]

    def alive(self):
        return self.tasks("pending,running,completing")


@pytest.fixture(scope="module")
def slurm():
    folder = Path(tempfile.mkdtemp(prefix="slurm-", dir="/tmp"))
    unshared, apart = None, []
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode == 0:
        unshared = folder / "unshared"
        unshared.mkdir()
        apart = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', unshared]
    script = ROOT / "scripts" / "local-slurm"
    try:
        exported = command(*apart, script, "start", folder / "cluster", *SETTINGS)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(*exported.split()[1].split("="))
            yield Cluster(unshared)
    finally:
        command(script, "stop", folder / "cluster")
        shutil.rmtree(folder)
    assert processes_naming(str(folder / "cluster")) == []


@pytest.fixture
def cluster(slurm):
    slurm.earlier |= set(slurm.tasks())
    yield slurm
    command("scancel", f"--user={os.getuid()}")


@pytest.fixture
def unshared(cluster):
    if cluster.unshared is None:
        pytest.skip("hiding a folder from the node takes a mount namespace")
    return Path(tempfile.mkdtemp(dir=cluster.unshared))


def processes_naming(text):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if text.encode() in path.read_bytes():
                found.append(int(path.parent.name))
        except OSError:
            pass
    return found


class Play:
    """A tournament on the cluster whose entrant Slow waits at a gate, and the same one played locally to compare."""

    def __init__(self, folder):
        self.folder = folder
        self.gate = folder / "door" / "gate"
        self.gate.parent.mkdir()
        self.out = folder / "on 100%a slurm"
        self.referee = None

    def begin(self, others, *options, on_slurm=(), slow_games=0):
        """Returns the Slow processes that are at the gate, which each reaches after its `slow_games`."""
        slow = actor("persistent", "echo", f"mark={self.gate}", f"secret:do={GATE % slow_games}", self.gate.parent)
        bots = {"Slow": slow, **others}
        self.local = run(self.folder / "local", bots, *options)
        self.gate.touch()
        self.referee = start("run", *bot_options(bots), "--out", self.out, "--seed", "test", *options,
                             "--executor", "slurm", *on_slurm, cwd=self.folder)
        return wait_until(self.at_gate)

    def at_gate(self):
        assert self.referee.poll() is None, self.referee.communicate()
        try:
            return [pid for pid in processes_naming(f"mark={self.gate}")
                    if Path(f"/proc/{pid}/comm").read_text() == "at the gate\n"]
        except OSError:
            return []

    def end(self, status=0):
        errors = self.referee.communicate(timeout=120)[1]
        assert self.referee.returncode == status, errors
        return errors

    def assert_as_local(self):
        results = Results(self.out)
        assert results.text == self.local.text
        assert [{**game, "ms": 0} for game in results.games] == [{**game, "ms": 0} for game in self.local.games]
        assert not list(self.out.glob("slurm/arbitro-*"))
        return results


@pytest.fixture
def play(tmp_path, cluster):
    play = Play(tmp_path)
    yield play
    if play.referee:
        play.referee.kill()
        play.referee.communicate()


def test_a_contest_with_a_task_killed_ends_as_a_local_one(cluster, play):
    play.begin({"Ñandú": HOUSE, "Other": HOUSE, "Broken": actor("question:do=os._exit(7)")}, on_slurm=["--jobs", "1"])
    assert (play.out / "slurm").stat().st_mode & 0o077 == 0
    command("scancel", "--full", "--signal=KILL", *cluster.tasks("running"))
    wait_until(lambda: len(cluster.tasks()) > 1)
    play.gate.unlink()
    assert "submitting again" in play.end()
    results = play.assert_as_local()
    assert results.rows["Broken"]["fault"]["kind"] == "crash"
    assert results.rows["Slow"]["fault"] is None


def test_an_exam_under_pseudonyms_gives_the_marks_of_a_local_one(cluster, tmp_path):
    def marks(out, *options):
        results = run(tmp_path / out, {"House": HOUSE, "Vain": "echo By Ana Ocultez"}, "--format=exam",
                      "--exam-games=4", "--pseudonyms", *options)
        assert "Ocultez" not in results.text
        rows = json.loads(re.sub(r" +[\d.]+ ms ", "", arbitro("marks", results.folder, "--json").stdout))["marks"]
        return [(row["name"], row["score"], row["mark"], row["fault"]) for row in rows]

    local = marks("local")
    assert marks("far", "--executor", "slurm") == local and "Ocultez" in local[1][3]["detail"]


def test_a_league_with_a_task_cancelled_ends_as_a_local_one(cluster, play):
    options = ["--jobs", "4", "--slurm-partition", "spare", "--slurm-account", "club", "--slurm-time", "2h",
               "--sbatch=--comment='a b' --nice=5"]
    play.begin({"A": HOUSE, "B": HOUSE, "C": HOUSE}, "--format=league", "--games-per-pairing=24", on_slurm=options)
    # Twelve units in four tasks, and the cluster allows three in an array.
    wait_until(lambda: len(cluster.tasks()) >= 4)
    assert sorted(cluster.tasks(shown="%K")) == ["0", "0", "1", "2"]
    assert set(cluster.tasks(shown="%P|%a|%l|%k|%y")) == {"spare|club|2:00:00|a b|5"}
    command("scancel", *cluster.tasks("running"))
    play.gate.unlink()
    assert "ended as CANCELLED" in play.end()
    results = play.assert_as_local()
    assert len(results.games) == 6 * 24
    assert "heard S" in results.log("Slow")
    wait_until(lambda: cluster.alive() == [], 10)


def test_a_bot_that_is_signalled_before_its_worker_is_not_blamed(cluster, play):
    [bot] = play.begin({"A": HOUSE}, *LEAGUE)
    [task] = cluster.tasks("running")
    os.kill(bot, signal.SIGTERM)
    time.sleep(0.3)
    command("scancel", task)
    play.gate.unlink()
    play.end()
    play.assert_as_local()


def test_a_preempted_task_carries_on_from_its_last_game(cluster, play):
    play.begin({"A": HOUSE}, *LEAGUE, slow_games=1)
    command("sbatch", "--partition=urgent", "--exclusive", "--output=/dev/null", "--wrap=true")
    wait_until(lambda: len(cluster.tasks()) > 1)
    play.gate.unlink()
    assert "ended as PREEMPTED" in play.end()
    log = play.assert_as_local().log("Slow")
    assert log.count("heard S\n") + log.count("heard N\n") == 3


def test_ctrl_c_cancels_the_jobs_and_a_local_resume_carries_on(cluster, play):
    play.begin({"A": HOUSE, "B": HOUSE}, *LEAGUE, on_slurm=["--jobs", "3"])
    play.referee.send_signal(signal.SIGINT)
    assert "arbitro resume" in play.end(130)
    assert cluster.tasks("pending,running") == []
    submitted = len(cluster.tasks())
    play.gate.unlink()
    arbitro("resume", play.out, "--executor", "local")
    play.assert_as_local()
    assert len(cluster.tasks()) <= submitted
    assert not (play.out / "slurm").exists()


def test_resume_finds_the_jobs_of_a_killed_referee(cluster, play):
    play.begin({"A": HOUSE, "B": HOUSE}, *LEAGUE, on_slurm=["--jobs", "3"])
    play.referee.kill()
    play.end(-signal.SIGKILL)
    submitted = sorted(cluster.tasks())
    play.referee = start("resume", play.out, env={**os.environ, "SQUEUE_PARTITION": "urgent"})
    assert "tasks in Slurm's queue" in play.referee.stderr.readline()
    play.gate.unlink()
    play.end()
    play.assert_as_local()
    assert sorted(cluster.tasks()) == submitted


def test_results_from_before_a_ruling_are_not_taken_up(cluster, play):
    play.begin({"A": HOUSE}, *LEAGUE)
    play.referee.kill()
    play.end(-signal.SIGKILL)
    play.gate.unlink()
    wait_until(lambda: list(play.out.glob("slurm/*/inbox/*.json")))
    arbitro("amend", play.out, "--replace", f"Slow={actor('secret=54321')}", "--reason", "a fix", "--no-check",
            cwd=play.folder)
    arbitro("resume", play.out)
    games = Results(play.out).games
    assert [game["secrets"][game["players"].index("Slow")] for game in games] == ["54321"] * 4


def on_slurm(out, bots, *options, **keywords):
    return arbitro("run", *bot_options(bots), "--out", out, "--executor", "slurm", *LEAGUE, *options, **keywords)


def test_an_unshared_folder_is_named_after_a_bounded_number_of_attempts(cluster, unshared):
    errors = on_slurm(unshared / "out", {"A": HOUSE, "B": HOUSE}, status=3).stderr
    assert f"no trace in {unshared / 'out'}, which must be a folder that every node shares" in errors
    assert "4 times in vain" in errors
    assert len(cluster.tasks()) == 4
    assert Results(unshared / "out").games == []


def test_a_bot_whose_interpreter_the_node_lacks_is_not_blamed(cluster, unshared, tmp_path):
    shutil.copy("/bin/sh", unshared / "sh")
    (tmp_path / "bot").write_text(f"#!{unshared}/sh\n")
    (tmp_path / "bot").chmod(0o755)
    errors = on_slurm(tmp_path / "out", {"A": HOUSE, "B": tmp_path / "bot"}, status=3).stderr
    assert f"this node cannot see {unshared}/sh" in errors
    assert Results(tmp_path / "out").rows["B"]["fault"] is None


def test_a_refused_submission_is_put_right_by_resume(cluster, tmp_path):
    errors = on_slurm(tmp_path / "out", {"A": HOUSE, "B": HOUSE}, "--slurm-partition", "nowhere", status=3).stderr
    assert "Slurm refused the submission" in errors and "invalid partition specified: nowhere" in errors
    arbitro("resume", tmp_path / "out", "--slurm-partition", "spare")
    assert cluster.tasks(shown="%P") == ["spare"]
    assert Results(tmp_path / "out").standings["status"] == "finished"


def with_stand_ins(folder, **scripts):
    """An environment in which these commands of Slurm's note their calls, and run a script before the real one."""
    (folder / "path").mkdir()
    for name, script in scripts.items():
        (folder / "path" / name).write_text(
            f'#!/bin/sh\ncd "{folder}"\necho >> {name}.calls\ncall=$(wc -l < {name}.calls)\n'
            f'real() {{ {shutil.which(name)} "$@"; }}\n{script}\nreal "$@"\n')
        (folder / "path" / name).chmod(0o755)
    return {**os.environ, "PATH": f"{folder / 'path'}:{os.environ['PATH']}"}


SILENCE = 'echo "Unable to contact slurm controller" >&2; exit 1'


@pytest.mark.parametrize("sbatch, squeue", [
    (f'[ "$call" -gt 1 ] || {{ {SILENCE}; }}', ""),
    (f'[ "$call" -gt 1 ] || {{ real "$@"; {SILENCE}; }}', ""),
    (f'[ "$call" -gt 3 ] || {{ {SILENCE}; }}', f'[ "$call" -gt 1 ] || {{ {SILENCE}; }}'),
], ids=["lost", "got through", "controller down"])
def test_a_failed_sbatch_is_waited_out_and_its_work_is_submitted_once(cluster, tmp_path, sbatch, squeue):
    bots = {"A": HOUSE, "B": HOUSE}
    on_slurm(tmp_path / "out", bots, "--seed=test", env=with_stand_ins(tmp_path, sbatch=sbatch, squeue=squeue))
    assert len(cluster.tasks()) == 1
    assert Results(tmp_path / "out").text == run(tmp_path / "local", bots, *LEAGUE).text


def test_squeue_is_asked_at_most_once_in_two_seconds(cluster, tmp_path):
    began = time.monotonic()
    on_slurm(tmp_path / "out", {"A": HOUSE, "B": actor("persistent", "secret:do=time.sleep(0.7)")},
             env=with_stand_ins(tmp_path, squeue=""))
    assert 1 <= len((tmp_path / "squeue.calls").read_text()) <= 1 + (time.monotonic() - began) / 2


def test_every_command_goes_to_the_cluster_that_has_the_jobs(cluster, tmp_path):
    script = 'echo "$SBATCH_CLUSTERS/$SLURM_CLUSTERS" >> clusters; unset SBATCH_CLUSTERS SLURM_CLUSTERS'
    commands = ["sbatch", "squeue", "scancel", "scontrol", "sinfo"]
    environment = with_stand_ins(tmp_path, **dict.fromkeys(commands, script))
    referee = start("run", *bot_options({"A": HOUSE, "B": actor("secret:do=hang()")}), "--out", tmp_path / "out",
                    "--executor=slurm", env={**environment, "SBATCH_CLUSTERS": "far", "SLURM_CLUSTERS": "near"})
    wait_until(cluster.alive)
    referee.kill()
    assert "SBATCH_CLUSTERS is ignored" in referee.communicate()[1]
    arbitro("amend", tmp_path / "out", "--replace", f"B={HOUSE}", "--reason=It hangs")
    arbitro("resume", tmp_path / "out", "--executor=local", env=environment)
    assert (tmp_path / "scancel.calls").exists() and cluster.tasks("pending") == []
    assert set((tmp_path / "clusters").read_text().split()) == {"/near"}


def test_a_node_with_no_sandbox_plays_no_stranger(cluster, tmp_path):
    errors = on_slurm(tmp_path / "out", {"A": HOUSE, "B": actor()}, env=with_only_landlock(0), status=3).stderr
    assert "no sandbox works" in errors and Results(tmp_path / "out").games == []
    arbitro("resume", tmp_path / "out", "--sandbox=off", env=with_only_landlock(0))


def test_a_nodes_sandbox_hides_the_seed_though_the_login_node_has_none(cluster, tmp_path):
    spy = actor(f"secret:do=print('spool:', bool(__import__('glob').glob('{tmp_path}/out/slurm/*')), file=sys.stderr)")
    on_slurm(tmp_path / "out", {"A": HOUSE, "Spy": spy}, "--sandbox", "on",
             "--sbatch=--export=ALL,PATH=/usr/bin:/bin,LANDLOCK_VERSION=99", env=with_only_landlock(0), cwd=tmp_path)
    assert set(Results(tmp_path / "out").log("Spy").splitlines()) == {"spool: False"}


def test_a_sequential_test_cancels_the_games_that_it_does_not_need(cluster, tmp_path):
    done = arbitro("match", HOUSE, actor("persistent", "guesses=98765"), "--games", "640", "--sprt", "0,100", "--json",
                   "--out", tmp_path / "out", "--jobs", "1", "--executor", "slurm", cwd=tmp_path)
    assert 0 < json.loads(done.stdout)["games"] < 640
    assert len(cluster.tasks()) == 1 and cluster.tasks("pending,running") == []


@pytest.mark.parametrize("bot, options, path, status, message", [
    ("console", [], None, 2, '"B" is a console entrant'),
    (HOUSE, [], "/nonexistent", 3, "sbatch is not on the PATH"),
    (HOUSE, ["--sbatch=--array=1-5"], None, 2, "--array cannot be passed on"),
    (HOUSE, ["--sbatch=--clus=far"], None, 2, "--clus cannot be passed on"),
    (HOUSE, ["--sbatch", "qos=low"], None, 2, "is not an option of sbatch's"),
    (HOUSE, ["--slurm-time", "2x"], None, 2, "--slurm-time"),
])
def test_what_cannot_work_is_refused_before_anything_is_founded(cluster, tmp_path, bot, options, path, status, message):
    environment = {**os.environ, "PATH": path or os.environ["PATH"]}
    done = on_slurm(tmp_path / "out", {"A": HOUSE, "B": bot}, *options, status=status, env=environment)
    assert message in done.stderr
    assert not (tmp_path / "out").exists()
