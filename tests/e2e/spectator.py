"""What the tests of the site, the server and the calendar share."""

import contextlib
import http.client
import json
import signal
import urllib.parse

from harness import HOUSE, Results, actor, arbitro, start

HOSTILE = ["<script>alert(1)</script>", '"><img src=x onerror=a()>', "</text></svg>&amp; {0} $&", "a/b#c?d%20e\\,;",
           "__proto__", 'x,"clues":[["0H 5M"]]', "Ñandú 🦤 שלום"]


def tournament_file(folder, bots, head="", name="Spring"):
    """`head` is TOML that comes before the entrants. Each is the author of itself."""
    def quoted(text):
        return json.dumps(text, ensure_ascii=False)

    entrants = "".join(f"[[entrant]]\nname = {quoted(entrant)}\nauthor = {quoted(entrant)}\ncommand = {quoted(bot)}\n"
                       for entrant, bot in bots.items())
    folder.mkdir(exist_ok=True)
    file = folder / "tournament.toml"
    file.write_text(f"name = {quoted(name)}\nseed = 'a seed to keep quiet'\n{head}\n{entrants}")
    return file


def found(folder, bots, head="", command="run", name="Spring", options=()):
    """Runs or schedules a tournament into folder/out."""
    file = tournament_file(folder, bots, head, name)
    arbitro(command, file, "--out", folder / "out", "--sandbox", "off", *options)
    return Results(folder / "out")


def published(*arguments, **options):
    results = found(*arguments, **options)
    assert arbitro("publish", results.folder).stdout == f"{results.folder}/site/index.html\n"
    return results


def house(count):
    return {f"Bot {number}": HOUSE for number in range(1, count + 1)}


def gated_match(folder, head="format = 'gauntlet'\ngames_per_pairing = 2"):
    """Schedules a match in which Ana hits at her second guess, and in a gauntlet starts. Bea waits at her second for
    the file folder/gate; or for folder/gateTrue if she started, and folder/gateFalse if not."""
    gate = str(folder / "gate")
    is_open = f"os.path.exists({gate!r}) or os.path.exists({gate!r} + str(as_starter))"
    wait = f"[time.sleep(0.02) for _ in iter(lambda: {is_open}, True)]"
    bots = {"Ana": actor("secret=24681", "guesses=98765,13579"),
            "Bea": actor("secret=13579", "guesses=12346,12347", f"guess2:do={wait}")}
    return found(folder, bots, head, "schedule", options=["--no-relabel"])


@contextlib.contextmanager
def running(*words):
    process = start(*words)
    try:
        yield process
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)


class Server:
    def __init__(self, url):
        self.url = url
        self.address = ("127.0.0.1", urllib.parse.urlsplit(url).port)

    def ask(self, path, method="GET", **options):
        with contextlib.closing(http.client.HTTPConnection(*self.address, timeout=60)) as connection:
            connection.request(method, path, **options)
            response = connection.getresponse()
            return response.status, response.read()

    def get(self, path):
        status, body = self.ask(path)
        assert status == 200, path
        return body.decode()

    def data(self, name):
        return data_in(self.get(f"/data/{name}.js"))

    def news(self, after=""):
        return json.loads(self.get(f"/live.json?after={after}"))


@contextlib.contextmanager
def serving(folder, *options, port=0):
    with running("serve", folder, "--port", port, *options) as process:
        url = process.stdout.readline().strip()
        assert url.startswith("http://127.0.0.1:"), process.stderr.read()
        yield Server(url)
    assert process.returncode == 128 + signal.SIGINT


def data_in(script):
    """The JSON of a data file."""
    return json.loads(script.partition(",")[2].removesuffix(");\n"))
