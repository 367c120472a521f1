"""An arena that is really hosted, and its members' requests."""

import http.client
import json
import signal
import subprocess
from collections import namedtuple
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from harness import ARBITRO, BOTS, ROOT, arbitro, validate, wait_until
from machine import SANDBOX

STARTER = (ROOT / "bots" / "starters" / "python" / "bot.py").read_text()
# Few games and no house bots, so that a version has its place at once and the arena then rests.
BRIEF_LIMITS = {"first_games": 4, "most_games": 4, "challenge_games": 2, "uploads_per_hour": 100}


def pupil(slips="", before=""):
    """The source of bots/pupil.c, made patient, with its slips. `before` is code to run as it starts."""
    first = f"__attribute__((constructor)) static void first(void) {{ {before} }}"
    source = (BOTS / "pupil.c").read_text().replace("tries < 300", "tries < 100000")
    return f'#define SLIP "persistent {slips}"\n{source}\n{first}\n'


class Reply(namedtuple("Reply", "status headers body")):
    @property
    def json(self):
        return json.loads(self.body)

    def expect(self, status):
        assert self.status == status, self.body
        return self

    def error(self, status):
        assert self.expect(status).headers["Content-Type"] == "application/json"
        return self.json["error"]


class Visitor:
    """Somebody with a key, or with none."""

    def __init__(self, club, key=None, name=None, link=None):
        self.club, self.key, self.name, self.link = club, key, name, link

    def ask(self, method, path, body=None, **headers):
        if self.key:
            headers.setdefault("Authorization", f"Bearer {self.key}")
        connection = http.client.HTTPConnection(self.club.address, timeout=120)
        try:
            connection.request(method, "/" + path, body, {k.replace("_", "-"): v for k, v in headers.items()})
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.ask("GET", path, **headers)

    def json(self, path):
        return self.get(path).expect(200).json

    def post(self, path, **fields):
        return self.ask("POST", path, json.dumps(fields))

    def send(self, source, file="bot.py"):
        body = source.encode() if isinstance(source, str) else source
        return self.ask("POST", f"api/versions?file={quote(file)}", body)

    def upload(self, source, file="bot.py"):
        return self.send(source, file).expect(202).json["version"]

    def report(self, version):
        """Once it has been tested."""
        def tested():
            report = self.json(f"api/versions/{version}")
            return report["progress"] is None and report
        return wait_until(tested, 240)

    def submit(self, source, file="bot.py"):
        return self.report(self.upload(source, file))

    def enter(self, source, file="bot.py"):
        report = self.submit(source, file)
        assert (report["status"], report["active"]) == ("accepted", True), report
        return report

    def challenge(self, opponent):
        """Once it has been played."""
        number = self.post("api/challenges", opponent=opponent).expect(202).json["challenge"]
        wait_until(lambda: self.json(f"api/challenges/{number}")["status"] == "finished", 240)
        return self.json(f"api/challenges/{number}")


class Club:
    """`with Club(folder) as club`. `settings` is the top of arena.toml; None keeps whatever is there."""

    def __init__(self, folder, *options, settings="house = []", limits=(), program=(ARBITRO,), **process_options):
        if not SANDBOX:
            pytest.skip("an arena needs a sandbox, and none works on this machine")
        self.folder = Path(folder)
        self.command = [*program, "host", self.folder, "--port", "0", *map(str, options)]
        self.process_options = process_options
        self.notes = self.folder.with_name(self.folder.name + ".stderr")
        self.public = Visitor(self)
        if settings is not None:
            self.configure(settings, **dict(limits))

    def configure(self, settings, **limits):
        self.folder.mkdir(exist_ok=True)
        lines = [f"{key} = {json.dumps(value)}" for key, value in (BRIEF_LIMITS | limits).items()]
        (self.folder / "arena.toml").write_text("\n".join([settings, "[limits]", *lines, ""]))

    def start(self):
        with self.notes.open("a") as notes:
            self.process = subprocess.Popen(self.command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                            stderr=notes, text=True, **self.process_options)
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.notes.read_text()
        direct = self.url
        if "--url" in self.command:
            direct = wait_until(lambda: self.notes.read_text().partition("listening at ")[2]).split()[0]
        self.address = urlsplit(direct).netloc
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.communicate(timeout=60)
        assert self.process.returncode == (-how if how == signal.SIGKILL else 128 + how), self.notes.read_text()

    __enter__ = start

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()

    def invite(self, *names):
        """A Visitor for one name, or a list of them."""
        links = json.loads(arbitro("invite", self.folder, "--json", *names).stdout)
        visitors = [Visitor(self, name=name, **invitation) for name, invitation in links.items()]
        return visitors if len(visitors) > 1 else visitors[0]

    def organiser(self):
        return self.invite("--organiser")

    def ladder(self):
        """Its rows, by name."""
        return {row["name"]: row for row in validate(self.public.json("ladder.json"), "ladder")["standings"]}
