"""arbitro in a real pseudo-terminal of 80 by 24, with a test in the person's place."""

import os
import re
import select
import subprocess
import termios
import time

from harness import command_line

CLEAR = "\x1b[H\x1b[J"
ENGLISH = {**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", "LANGUAGE": "", "NO_COLOR": ""}


def score(secret, guess):
    muertos = sum(a == b for a, b in zip(secret, guess))
    return f"{sum(min(secret.count(d), guess.count(d)) for d in set(guess)) - muertos}H {muertos}M"


def bare(text):
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z@]|\r", "", text)


class Terminal:
    def __init__(self, *words, cwd=None, **environment):
        self.master, slave = os.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        self.first_mode = termios.tcgetattr(self.master)
        self.process = subprocess.Popen(["setsid", "--ctty", *command_line(*words)], stdin=slave, stdout=slave,
                                        stderr=slave, cwd=cwd, env={**ENGLISH, **environment})
        os.close(slave)
        self.output = b""
        self.seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    @property
    def raw(self):
        return self.output.decode(errors="ignore")

    @property
    def text(self):
        return bare(self.raw)

    @property
    def screen(self):
        """What has been written since the screen was last cleared."""
        return bare(self.raw.rpartition(CLEAR)[2])

    def read(self, deadline):
        assert select.select([self.master], [], [], max(0, deadline - time.monotonic()))[0], self.text[-3000:]
        try:
            self.output += os.read(self.master, 65536)
        except OSError:
            return False
        return True

    def expect(self, pattern):
        """Waits for a match in what came after the last one."""
        deadline = time.monotonic() + 120
        while not (match := re.compile(pattern).search(self.text, self.seen)):
            assert self.read(deadline), f"it ended without {pattern!r}:\n{self.text[-3000:]}"
        self.seen = match.end()
        return match

    def press(self, keys):
        os.write(self.master, keys.encode())

    def answer(self, question, line):
        match = self.expect(question)
        self.press(line + "\r")
        return match

    def finish(self, status=0):
        deadline = time.monotonic() + 120
        while self.read(deadline):
            pass
        assert self.process.wait() == status, self.text[-3000:]
        assert termios.tcgetattr(self.master) == self.first_mode
        return self.screen
