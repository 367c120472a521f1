"""A correct one-shot bot with the habits and slips named by its arguments.

It knows five of 1-9 only, and tries codes from a fixed script, so a test decides how each game goes:
secret=CODE (default 12345) and guesses=A,B,… (the last repeats; default 98765,12345).
A slip is WHEN:WHAT, where WHEN is secret, question, clue1, guess1, clue2… or end.
"""

import os
import sys
import time

options = dict(word.partition("=")[::2] for word in sys.argv[1:] if ":" not in word.partition("=")[0])
slips = dict(word.split(":", 1) for word in sys.argv[1:] if ":" in word.partition("=")[0])
secret = options.get("secret", "12345")
guesses = options.get("guesses", "98765,12345").split(",")


def write(data):
    if "bytewise" not in options:
        return os.write(1, data)
    for byte in data:
        os.write(1, bytes([byte]))
        time.sleep(0.001)


def burn(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass


def hang():
    while True:
        time.sleep(600)


def daemon():
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            hang()
        os._exit(0)
    os.wait()


def flood(fd, data):
    while True:
        os.write(fd, data)


def slip(when):
    """True if the slip takes the place of the message."""
    what, _, value = slips.get(when, slips.get(when.rstrip("0123456789") + "*", "")).partition("=")
    if what == "say":
        return write(value.encode().decode("unicode_escape").encode("latin-1"))
    if what == "do":
        exec(value)
    return False


def say(when, text, end="\n"):
    if slip(when):
        return
    if "lower" in options:
        text = text.lower()
    if "spaces" in options:
        text = " \t" + text.replace(" ", " \t ") + "\t "
    if "remarks" in options:
        text = "\n# thinking\n\n" + text
    write((text + end).replace("\n", "\r\n" if "crlf" in options else "\n").encode())


def hear():
    line = sys.stdin.readline().strip()
    if "echo" in options:
        print("heard", line, file=sys.stderr)
    if not line or line.startswith("over"):
        raise EOFError
    return line


def clue_for(guess):
    muertos = sum(a == b for a, b in zip(secret, guess))
    heridos = len(set(secret) & set(guess)) - muertos
    if "short" in options:
        return (f"{muertos}m" if muertos else "") + (f"{heridos} h" if heridos else "") or "0"
    return f"{muertos}H {heridos}M" if "swapped" in options else f"{heridos}H {muertos}M"


def play():
    global as_starter
    say("secret", "SECUENCIA GENERADA: " + secret)
    say("question", "¿" * ("prompt" in options) + "COMIENZO YO A JUGAR (S/N): ?", "" if "prompt" in options else "\n")
    as_starter = hear() == "S"
    for turn in range(1, 1000):
        if not as_starter:
            say(f"clue{turn}", clue_for(hear()))
        say(f"guess{turn}", guesses[min(turn, len(guesses)) - 1])
        hear()
        if as_starter:
            say(f"clue{turn}", clue_for(hear()))


if "bom" in options:
    write(b"\xef\xbb\xbf")
if "persistent" in options:
    write(b"protocol 1 persistent\n")
    print("started", file=sys.stderr)
while "persistent" not in options or sys.stdin.readline().startswith("game"):
    try:
        play()
    except EOFError:
        slip("end")
    if "persistent" not in options:
        break
