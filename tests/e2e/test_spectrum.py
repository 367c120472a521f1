"""Tapes as entrants, through the real referee and arbitro-zx. The operator's finer points are in tests/spectrum."""

import json
import re
import shutil
import struct
import subprocess
import zlib

import pytest

from harness import ARBITRO, BUILD, HOUSE, ROOT, Results, arbitro, run

BASIC = BUILD / "tapes" / "basic.tap"
Z80 = BUILD / "tapes" / "z80.tap"
OPENSE = "/usr/share/spectrum-roms/opense.rom"
OPENING = '10 PRINT "SECUENCIA GENERADA: 38172": INPUT "COMIENZO YO A JUGAR (S/N): ?";a$\n'

pytestmark = pytest.mark.skipif(not Z80.exists(), reason="built without the packages in scripts/packages/spectrum.txt")


def tape_of(folder, listing):
    tape = folder / "program.tap"
    subprocess.run(["zmakebas", "-a", "10", "-o", tape], input=listing, text=True, check=True)
    return tape


def run_with_keys(folder, tape, status=0, **keys):
    """A tape with entrant keys, against a house bot."""
    lines = "".join(f"{key} = {json.dumps(str(value))}\n" for key, value in keys.items())
    (folder / "t.toml").write_text(f'seed = "test"\n[rules]\nmax_stalled_phases = 1\n'
                                   f'[[entrant]]\nname = "House"\ncommand = "{HOUSE}"\n'
                                   f'[[entrant]]\nname = "Tape"\ncommand = "{tape}"\n{lines}')
    done = arbitro("run", folder / "t.toml", "--out", folder / "out", status=status)
    return Results(folder / "out") if status == 0 else done


def colours_in(png):
    """The size of a picture with a 16-colour palette, its first pixel, and every colour in it."""
    chunks, at = {}, 8
    while at < len(png):
        size, name = struct.unpack(">I4s", png[at:at + 8])
        chunks[name] = chunks.get(name, b"") + png[at + 8:at + 8 + size]
        at += size + 12
    width, height = struct.unpack(">II", chunks[b"IHDR"][:8])
    rows = zlib.decompress(chunks[b"IDAT"])
    pixels = [nibble for i, byte in enumerate(rows) if i % (width // 2 + 1) for nibble in divmod(byte, 16)]
    colour = [chunks[b"PLTE"][3 * i:3 * i + 3].hex() for i in range(16)]
    return (width, height), colour[pixels[0]], {colour[pixel] for pixel in set(pixels)}


def test_tape_meets_tape_and_the_record_is_the_same_with_or_without_the_sandbox(tmp_path):
    options = ("--format", "league", "--games-per-pairing", 4)
    first = run(tmp_path / "a", {"Basic": BASIC, "Z80": Z80}, *options)
    again = run(tmp_path / "b", {"Basic": BASIC, "Z80": Z80}, *options, "--sandbox", "off", "--jobs", 1)
    assert len(first.games) == 4 and not any(game["faults"] for game in first.games)
    assert first.games == again.games  # The times too, since they are emulated.
    assert len({secret for game in first.games for secret in game["secrets"]}) == 8
    assert max(ms for game in first.games for side in game["ms"] for ms in side) > 1000
    assert sorted(path.name for path in (tmp_path / "a" / "screens").iterdir()) == ["1.1-1.png", "1.1-2.png"]
    arbitro("verify", tmp_path / "a")


@pytest.mark.sanitized
def test_an_error_report_is_a_crash_with_a_picture(tmp_path):
    tape = tape_of(tmp_path, OPENING + '20 BORDER 2: PRINT INK 4; BRIGHT 1;"ADIOS": PRINT nada\n')
    results = run(tmp_path / "out", {"Tape": tape, "House": HOUSE})
    assert results.rows["Tape"]["fault"] == {
        "kind": "crash", "match": "1.1",
        "detail": "it stopped with report 2 (Variable not found) at line 20, statement 3"}
    [picture] = (tmp_path / "out" / "screens").iterdir()
    size, border, colours = colours_in(picture.read_bytes())
    assert (size, border) == ((320, 240), "d70000") and "00ff00" in colours
    assert "< ADIOS" in arbitro("replay", tmp_path / "out", "1.1", "--raw").stdout


def test_four_emulated_minutes_are_a_timeout(tmp_path):
    tape = tape_of(tmp_path, OPENING + "20 PAUSE 100: GO TO 20\n")
    fault = run(tmp_path / "out", {"Tape": tape, "House": HOUSE}).rows["Tape"]["fault"]
    assert fault["kind"] == "timeout" and "within 4m of the Spectrum's time" in fault["detail"]


def test_a_truncated_tape_is_its_entrants_fault_unless_the_backup_loads(tmp_path):
    cut = tmp_path / "cut.tap"
    cut.write_bytes(Z80.read_bytes()[:-200])
    fault = run(tmp_path / "alone", {"Tape": cut, "House": HOUSE}).rows["Tape"]["fault"]
    assert fault["kind"] == "crash" and "the tape does not load" in fault["detail"]

    results = run_with_keys(tmp_path, cut, backup=Z80)
    assert results.rows["Tape"]["fault"] is None
    assert "turning to its backup" in results.log("Tape")


@pytest.mark.parametrize("image, complaint", [
    (b"ZXTape!\x1a\x01\x14\x23\x00\x00", "never ends"),
    (b"ZXTape!\x1a\x01\x14\x19\xff\xff\xff\x7f" + bytes(range(256)), "damaged"),
    (b"\xff" * 5_000_000, "larger than 4MiB"),
], ids=["endless", "absurd", "huge"])
@pytest.mark.sanitized
def test_a_hostile_image_is_no_failure_of_the_machine(tmp_path, image, complaint):
    (tmp_path / "bad.tzx").write_bytes(image)
    fault = run(tmp_path / "out", {"Tape": tmp_path / "bad.tzx", "House": HOUSE}).rows["Tape"]["fault"]
    assert fault["kind"] == "crash" and complaint in fault["detail"]


def test_an_image_larger_than_a_pipe_loads_with_the_organisers_rom(tmp_path):
    (tmp_path / "long.tap").write_bytes(Z80.read_bytes() * 100)
    shutil.copy(OPENSE, tmp_path / "my.rom")
    assert run_with_keys(tmp_path, "long.tap", rom="my.rom").rows["Tape"]["fault"] is None


@pytest.mark.parametrize("keys, complaint", [
    ({"rom": "missing.rom"}, "missing.rom"),
    ({"rom": Z80}, "is not a 48K Spectrum's ROM"),
    ({"clue_style": "long"}, '"h-then-m"'),
    ({"start_keys": "ñ"}, "start_keys"),
])
def test_a_wrong_key_is_refused_before_play(tmp_path, keys, complaint):
    done = run_with_keys(tmp_path, Z80, status=2, **keys)
    assert complaint in done.stderr and "t.toml:" in done.stderr
    assert not (tmp_path / "out" / "games.jsonl").exists()


def test_a_rom_that_does_not_start_is_nobodys_fault(tmp_path):
    (tmp_path / "blank.rom").write_bytes(bytes(16384))
    assert "the ROM does not start BASIC" in run_with_keys(tmp_path, Z80, status=3, rom="blank.rom").stderr
    assert Results(tmp_path / "out").rows["Tape"]["fault"] is None


def test_without_the_emulator_a_tape_is_refused(tmp_path):
    alone = shutil.copy(ARBITRO, tmp_path)
    done = subprocess.run([alone, "run", "--bot", f"A={Z80}", "--bot", f"B={BASIC}", "--out", tmp_path / "out"],
                          capture_output=True, text=True)
    assert done.returncode == 2 and "tapes need arbitro-zx" in done.stderr and "scripts/add-spectrum" in done.stderr


def checks_of(bot, status=1):
    report = json.loads(arbitro("check", bot, "--json", status=status).stdout)
    return {check["name"]: check for check in report["checks"]}


@pytest.mark.parametrize("saved", [
    str.encode,
    lambda text: ("\n" + text).replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: re.sub(r"(?m)^\d+ ", "", text).encode(),
], ids=["numbered", "from-windows", "unnumbered"])
def test_a_listing_builds_with_or_without_line_numbers(tmp_path, saved):
    (tmp_path / "MIO.BAS").write_bytes(saved(OPENING + "20 STOP\n"))
    checks = checks_of(tmp_path / "MIO.BAS")
    assert checks["build"]["ok"] and "SECUENCIA GENERADA: 38172" in json.dumps(checks)


@pytest.mark.parametrize("extension", ["z80", "SNA", "szx"])
def test_a_snapshot_goes_to_the_emulator_which_says_what_is_wrong(tmp_path, extension):
    (tmp_path / f"mio.{extension}").write_bytes(bytes(range(7)))
    fault = run(tmp_path / "out", {"Tape": tmp_path / f"mio.{extension}", "House": HOUSE}).rows["Tape"]["fault"]
    assert fault["kind"] == "crash" and f"no .{extension.lower()} snapshot" in fault["detail"]


def test_check_finds_a_clue_style_and_says_where_it_goes(tmp_path):
    arbitro("new-bot", "basic", tmp_path / "mio")
    listing = tmp_path / "mio" / "bot.bas"
    listing.write_text(listing.read_text().replace(
        'INPUT "DAME LA PISTA: "; LINE a$',
        '@again: INPUT "PISTA (EJ. 1H2M): "; LINE a$: IF LEN a$<>4 THEN GO TO @again'))
    found = checks_of(tmp_path / "mio")["clue_style"]
    assert found["fault"] == "protocol" and str(tmp_path / "mio" / "bot.toml") in found["detail"]
    line = found["detail"].rpartition("; ")[2]
    assert line == 'clue_style = "{h}H{m}M"'

    with open(tmp_path / "mio" / "bot.toml", "a") as keys:
        keys.write(line + "\n")
    results = run(tmp_path / "out", {"Tape": tmp_path / "mio", "House": HOUSE}, "--format", "league",
                  "--games-per-pairing", 2)
    assert results.rows["Tape"]["fault"] is None


def test_check_match_and_evaluate_take_tapes():
    assert json.loads(arbitro("check", Z80, "--json").stdout)["ok"]
    assert json.loads(arbitro("match", Z80, HOUSE, "--games", 4, "--json").stdout)["games"] == 4
    assert json.loads(arbitro("evaluate", Z80, "--sample", 5, "--json").stdout)["secrets"] == 5


def test_the_basic_starter_keeps_the_rules(tmp_path):
    arbitro("new-bot", "basic", tmp_path / "mio")
    assert json.loads(arbitro("check", tmp_path / "mio", "--json").stdout)["ok"]


def test_the_1984_example(tmp_path):
    arbitro("run", ROOT / "examples" / "1984" / "tournament.toml", "--out", tmp_path / "out", "--seed", "test",
            "--format", "league", "--games-per-pairing", 2)
    results = Results(tmp_path / "out")
    assert {name: row["fault"] for name, row in results.rows.items()} == dict.fromkeys(
        ["BASIC", "Z80", "Tablero", "Knuth"])
    assert len(results.games) == 12
