"""calendar.ics, read by an independent library."""

from datetime import datetime, timedelta, timezone

import icalendar
import pytest

from harness import Results, arbitro
from spectator import HOSTILE, data_in, found, house, tournament_file

START = "start = 2027-03-01T17:00:00+01:00"
OPENING = datetime(2027, 3, 1, 16, tzinfo=timezone.utc)


def events(folder):
    calendar = icalendar.Calendar.from_ical((folder / "calendar.ics").read_bytes())
    return {str(event["UID"]).partition("-")[2].removesuffix("@arbitro"): event for event in calendar.walk("VEVENT")}


@pytest.mark.sanitized
def test_schedule_publishes_the_draw_and_later_phases_join_it(tmp_path):
    out = found(tmp_path, house(8), f"[calendar]\nplace = 'Aula 3'\n{START}\nphase_interval = '7d'", "schedule").folder
    (first,) = events(out).values()
    assert (first.decoded("DTSTART"), first["LOCATION"]) == (OPENING, "Aula 3")
    for match in Results(out).standings["phases"][0]["matches"]:
        assert " – ".join(match["players"]) in first["DESCRIPTION"]
    phase = data_in((out / "site/data/tournament.js").read_text())["phases"][0]
    assert (phase["start"], phase["place"], phase["played"]) == (OPENING.timestamp(), "Aula 3", 0)

    arbitro("resume", out, "--phases", 1)
    for folder in out, out / "site":
        later = events(folder)
        assert list(later) == ["phase-1", "phase-2"]
        assert later["phase-1"]["UID"] == first["UID"]
        assert later["phase-2"].decoded("DTSTART") == OPENING + timedelta(days=7)
    assert data_in((out / "site/data/tournament.js").read_text())["phases"][0]["played"] == 4


def test_phases_and_matches_with_dates_of_their_own(tmp_path):
    out = found(tmp_path, house(4), f"""
        [calendar]
        place = "Aula 3"
        {START}
        match_interval = "10m"
        phase = [{{number = 90, start = 2027-06-01T10:00:00Z, place = "Salón"}}]
        match = [{{id = "1.1", place = "Patio"}}]
        """, "schedule").folder
    assert {key: (event.decoded("DTSTART"), event["LOCATION"], event["STATUS"])
            for key, event in events(out).items()} == {
        "phase-1": (OPENING, "Aula 3", "CONFIRMED"),
        "match-1.1": (OPENING, "Patio", "CONFIRMED"),
        "match-1.2": (OPENING + timedelta(minutes=10), "Aula 3", "CONFIRMED"),
        "phase-90": (datetime(2027, 6, 1, 10, tzinfo=timezone.utc), "Salón", "TENTATIVE"),
    }
    arbitro("resume", out)
    assert events(out)["phase-90"]["STATUS"] == "CANCELLED"


def test_a_subscriber_who_heeds_only_a_higher_sequence_follows_every_ruling(tmp_path):
    out = found(tmp_path, house(4), f"""
        format = "knockout"
        [calendar]
        {START}
        phase_interval = "7d"
        match_interval = "10m"
        phase = [{{number = 9, place = "Salón"}}]
        """, "schedule").folder
    diary = {}

    def statuses_after(*command):
        if command:
            arbitro(command[0], out, *command[1:], *["--reason", "Appeal"] * (command[0] == "amend"))
        feed = events(out)
        assert events(out / "site").keys() == feed.keys()
        for key, event in feed.items():
            assert key not in diary or event["SEQUENCE"] >= diary[key]["SEQUENCE"]
            if key not in diary or event["SEQUENCE"] > diary[key]["SEQUENCE"]:
                diary[key] = event
        for key, event in diary.items():
            assert all(event.get(field) == feed[key].get(field) for field in ["STATUS", "SUMMARY", "DESCRIPTION"]), key
        return [diary[key]["STATUS"] if key in diary else None for key in ["phase-2", "match-2.1", "phase-9"]]

    assert statuses_after() == [None, None, "TENTATIVE"]
    assert statuses_after("resume") == ["CONFIRMED", "CONFIRMED", "CANCELLED"]
    assert statuses_after("amend", "--rematch", "1.1") == ["TENTATIVE"] * 3
    assert statuses_after("amend", "--add", "Late=house:consistent") == ["TENTATIVE"] * 3
    assert statuses_after("resume", "--phases", 1) == ["CONFIRMED", "CONFIRMED", "TENTATIVE"]
    leaver = Results(out).standings["phases"][1]["matches"][0]["players"][0]
    assert statuses_after("amend", "--withdraw", leaver) == ["CONFIRMED", "CANCELLED", "TENTATIVE"]
    assert statuses_after("resume") == ["CONFIRMED", "CANCELLED", "CANCELLED"]


def test_text_stays_text(tmp_path):
    place = "Sala ñ; 1, 2\nEND:VEVENT\nBEGIN:VEVENT " + "🦤" * 40
    head = f"[calendar]\nplace = '''{place}'''\n{START}"
    out = found(tmp_path, dict.fromkeys(HOSTILE[:3] + HOSTILE[4:], "house:consistent"), head, "schedule").folder
    (event,) = events(out).values()
    assert event["LOCATION"] == place
    assert all(name in event["DESCRIPTION"] for name in HOSTILE[:3] + HOSTILE[4:])
    for line in (out / "calendar.ics").read_bytes().split(b"\r\n"):
        assert len(line) <= 75 and "\n" not in line.decode()


@pytest.mark.parametrize("calendar, complaint", [
    ("place = 'Aula 3'", "needs a start"),
    ("start = 2027-03-01T17:00:00", "start"),
    ("start = 1066-10-14T09:00:00Z", "from 1970"),
    (f"{START}\nphase_intervall = '7d'", 'did you mean "phase_interval"'),
    (f"{START}\nmatch_interval = '250ms'", "whole seconds"),
    (f"{START}\nphase = [{{place = 'x'}}]", "which phase"),
    (f"{START}\nphase = [{{number = 2}}, {{number = 2}}]", "listed twice"),
    (f"{START}\nphase = [{{number = 3, start = 2026-03-01T17:00:00Z}}]", "before the start of phase 1"),
    (f"{START}\nmatch = [{{id = 'final'}}]", "which match"),
])
def test_a_wrong_calendar_is_refused_before_anything_is_written(tmp_path, calendar, complaint):
    file = tournament_file(tmp_path, house(2), f"[calendar]\n{calendar}")
    error = arbitro("schedule", file, "--out", tmp_path / "out", status=2).stderr
    assert "tournament.toml:" in error and complaint in error
    assert not (tmp_path / "out" / "tournament.db").exists()
