"""An invented class, as messy as a real one, and its download from each learning platform."""

import io
import json
import struct
import tarfile
import zipfile
from collections import namedtuple

from authors import PUPIL_SOURCE, pupil, write_files
from harness import ROOT, Results, arbitro, validate

SMALL = ["--length", "3", "--digits", "1-6"]
STARTER = (ROOT / "bots" / "starters" / "python" / "bot.py").read_text()
PDF = b"%PDF-1.4\n\xe2\xe3\xcf\xd3\n"
MAC_LITTER = {"__MACOSX/._bot.py": b"\0\5\26\7", ".DS_Store": b"\0\0\0\1Bud1"}

Student = namedtuple("Student", "name id files fault late")


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files, *links):
    """A link is (name, type, target)."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for name, kind, target in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, str(target)
            archive.addfile(member)
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def with_password(files):
    """A zip of one file, flagged as encrypted in both its headers."""
    packed = bytearray(zipped(files))
    for at in (6, packed.rindex(b"PK\1\2") + 8):
        struct.pack_into("<H", packed, at, 1)
    return bytes(packed)


def strategy(body):
    """The starter, with another choose_guess."""
    changed = STARTER.replace("    return random.choice(candidates)\n", f"    {body}\n")
    assert changed != STARTER
    return changed


ORIGINAL = strategy("""sample = random.sample(candidates, min(len(candidates), 12))
    spread = {guess: len({score(secret, guess) for secret in sample}) for guess in sample}
    best = [guess for guess in sample if spread[guess] == max(spread.values())]
    return best[len(history) % len(best)]""")


def own_bot(number):
    """It plays as well as the starter, and like nobody else."""
    return strategy(f"return random.Random(random.random() + {number}).choice(candidates)")


def module(number):
    return own_bot(number).replace('if __name__ == "__main__":\n    main()\n', "")


WASTEFUL = strategy("return random.choice(candidates if len(history) > 3 else list(MASKS))")
SHAKY = strategy("return random.choice(candidates) if len(history) != 1 or random.random() < 0.8 else history[9]")
C_PROJECT = {"main.c": '#include "play.h"\nint main(int n, char** words) { return start(n, words); }\n',
             "play.h": "int start(int, char**);\n", "play.c": PUPIL_SOURCE.replace("int main(", "int start(")}


def messy_class():
    """40 students. `fault` is the kind of their first one."""
    handed_in = [
        ("Ana Ejemplo", {"bot.py": own_bot(1)}, None),
        ("Ana Ejemplo", {"mastermind.py": own_bot(2)}, None),
        ("Íñigo Muñoz Ficticio", {"práctica 1 (final).py": own_bot(3), "memoria.pdf": PDF}, None),
        ("Begoña O'Prueba", {"BOT.PY": "\ufeff" + own_bot(4).replace("\n", "\r\n")}, None),
        ("=1+1 <b>Fórmula", {"bot.py": own_bot(5)}, None),
        ("Mac Muestra", {"bot.zip": zipped({"bot/bot.py": own_bot(6), **MAC_LITTER})}, None),
        ("Zoe Doble Zip", {"a.zip": zipped({"b.zip": zipped({"src/bot.py": own_bot(7)})})}, None),
        ("Tarek Tarball", {"entrega.tar.gz": tarred({"p1/bot.py": own_bot(8), "p1/README": "hola"})}, None),
        ("Mo Modules", {"main.py": "import logic\nlogic.main()\n", "logic.py": module(9),
                        "test_logic.py": "import logic\nassert False\n"}, None),
        ("Dana Data", {"bot.py": "open('words.txt').read()\n" + own_bot(10), "words.txt": "12345"}, None),
        ("Tom Toml", {"bot.toml": 'command = "python3 b.py"\n', "a.py": "1 / 0", "b.py": own_bot(11)}, None),
        ("Cee Headers", C_PROJECT, None),
        ("Bin Ary", {"a.out": pupil().read_bytes()}, None),
        ("Stella Starter", {"bot.py": STARTER}, None),
        ("Orin Original", {"bot.py": ORIGINAL}, None),
        ("Coco Copia", {"mine.py": ORIGINAL.replace("candidates", "posibles")}, None),
        ("Walt Wasteful", {"bot.py": WASTEFUL}, None),
        ("Sasha Shaky", {"bot.py": SHAKY}, "crash"),
        ("Cindy Syntax", {"bot.py": "def choose(:\n"}, "crash"),
        ("Imogen Import", {"bot.py": "import not_handed_in\n"}, "crash"),
        ("Gus Greeting", {"bot.py": "print('<script>alert(1)</script>')\n" + own_bot(21)}, "protocol"),
        ("Lia Liar", {"bot.py": STARTER.replace("{}H {}M", "{1}H {0}M")}, "wrong_clue"),
        ("Shay Short", {"bot.py": strategy("return '12'")}, "illegal_guess"),
        ("Flo Flushless", {"bot.py": STARTER.replace("flush=True", "flush=line.startswith(('S', 'p'))")}, "timeout"),
        ("Tycho Typo", {"bot.c": "int main( {\n"}, "build"),
        ("Pedro Pdf", {"memoria.pdf": PDF}, "build"),
        ("Dami Damaged", {"bot.zip": zipped({"bot.py": STARTER})[:-40]}, "build"),
        ("Paz Password", {"bot.zip": with_password({"bot.py": STARTER})}, "build"),
        ("Ambi Guous", {"one.py": own_bot(29), "other.py": own_bot(30)}, "build"),
        ("Emma Empty", {"bot.zip": b""}, "build"),
    ]
    handed_in += [(f"Pupil Invented {letter}", {"bot.py": own_bot(letter_at + 31)}, None)
                  for letter_at, letter in enumerate("ABCDEFGHIJ")]
    return [Student(name, str(4401 + at), files, fault, at % 10 == 2)
            for at, (name, files, fault) in enumerate(handed_in)]


def login(student):
    return "".join(filter(str.isalpha, student.name.lower()))


def moodle(students):
    return {f"{one.name}_{one.id}_assignsubmission_file{'_' * (int(one.id) % 2)}/{name}": content
            for one in students for name, content in one.files.items()}


def flat_moodle(students):
    return {f"{one.name}_{one.id}_assignsubmission_file_{name}": content
            for one in students for name, content in one.files.items()}


def canvas(students):
    """Every third student has sent their files before."""
    def sent(one, name):
        stem, dot, extension = name.rpartition(".")
        return f"{stem}-1.{extension}" if dot and int(one.id) % 3 == 0 else name

    return {f"{login(one)}_{'LATE_' * one.late}{one.id}_9{one.id}{at}_{sent(one, name)}": content
            for one in students for at, (name, content) in enumerate(one.files.items())}


def blackboard(students):
    """Each student's first attempt was a broken one."""
    files = {}
    for one in students:
        for day, handed_in in [(1, {"old.py": "1 / 0"}), (2, one.files)]:
            attempt = f"Task_1_u_{one.id}_attempt_2027-03-0{day}-17-00-00"
            files[attempt + ".txt"] = f"Name: {one.name} (u_{one.id})\nAssignment: Task_1\n"
            files.update({f"{attempt}_{name}": content for name, content in handed_in.items()})
    return files


def sit_exam(folder, download, *options):
    write_files(folder, {"download.zip": zipped(download)})
    arbitro("run", "download.zip", "--format", "exam", "--seed", "test", "--out", "out", *SMALL, *options, cwd=folder)
    return Results(folder / "out")


def marks_of(folder, *options, lang="en", **keywords):
    """{name: row}"""
    done = arbitro("marks", folder, "--json", *(["--lang", lang] if lang else []), *options, **keywords)
    return {row["name"]: row for row in validate(json.loads(done.stdout), "marks")["marks"]}
