"""The inspector's export, and what somebody might do to it on its way to another computer."""

import base64
import csv
import io
import json
import zlib

import msgspec
import pytest

from floorcall.room.online.commands import Sit
from floorcall.room.players.player import Details
from floorcall.store import digest
from tests.support.command_line import floorcall
from tests.support.databases import direct_connection

REMARKS = ["=1+1", "'=1+1", "x;=2", "-5", '"@a", b', "Zoë's"]


@pytest.fixture
def nights(office):
    """The digests of Friday, Saturday and Sunday. On Monday a float is counted, and the night stays open."""
    digests = []
    for day in (26, 27, 28, 29):
        office.at(f"2027-03-{day}T20:00+11:00")
        office.count("Cage", 5000, 4900 + day)
        office.at(f"2027-03-{day}T23:00+11:00")
        digests += [office.close().digest] if day < 29 else []
    return digests


@pytest.fixture
def export(room, tmp_path):
    def export(*options):
        (file := tmp_path / "record.csv").unlink(missing_ok=True)
        assert floorcall("record", file, "--data", room.folder, *(options or ("--to", "2027-12-31"))).exit_code == 0
        return list(csv.reader(io.StringIO(file.read_bytes().decode("utf-8-sig"), newline="")))

    return export


@pytest.fixture
def check(tmp_path):
    def check(rows, *held, forged=False):
        """A forger also puts the last line right."""
        if forged:
            rows = [*rows[:-1], [rows[-1][0], digest(msgspec.json.encode(rows[:-1]))]]
        with (file := tmp_path / "copy.csv").open("w", encoding="utf-8", newline="") as output:
            csv.writer(output).writerows(rows)
        result = floorcall("verify", file, "--json", *(f"--digest={each}" for each in held))
        found = json.loads(result.stdout)
        assert result.exit_code == (0 if found["ok"] else 1)
        return found

    return check


def counts(rows):
    return [row[6] for row in rows if row[3:4] == ["counted the float Cage"]]


def test_a_span_of_days_leads_to_the_digest_of_the_night_that_closed_after_it(nights, export, check):
    rows = export("--from", "2027-03-27", "--to", "2027-03-27")
    assert counts(rows) == ["Counted $4,927", "Counted $4,928"]
    assert ["Check against", "The digest printed on the report of night 3"] in rows
    found = check(rows, nights[2])
    assert (found["ok"], found["vouched_rows"]) == (True, found["rows"])
    assert not check(rows, nights[1])["ok"]


def test_rows_since_the_last_closing_are_vouched_for_only_by_the_files_own_digest(nights, export, check):
    rows = export()
    found = check(rows, nights[2])
    assert (found["ok"], found["rows"] - found["vouched_rows"]) == (True, 2)
    assert check(rows, rows[-1][1])["vouched_rows"] == found["rows"]
    altered = [[cell.replace("$4,929", "$5,000") for cell in row] for row in rows]
    assert not check(altered)["ok"]
    assert not check(altered, rows[-1][1], forged=True)["ok"]


def test_days_that_no_night_has_closed_have_no_proof(nights, export, check):
    rows = export("--from", "2027-03-29", "--to", "2027-03-29")
    assert counts(rows) == ["Counted $4,929"]
    assert check(rows)["night_digest"] is None
    assert not check(rows, nights[2])["ok"]


def test_no_change_to_a_sealed_row_gets_past_the_nights_digest(nights, export, check):
    rows = export()
    at = next(index for index, row in enumerate(rows) if "Counted $4,927" in row)
    head, row, tail = rows[:at], rows[at], rows[at + 1 :]
    forgeries = [[*head, [*row[:n], row[n] + "1", *row[n + 1 :]], *tail] for n in range(len(row))]
    forgeries += [
        [*head, *tail],
        [*head, row, row, *tail],
        [*head, row, [*row[:-1], ""], *tail],
        [*head, row, [*row[:-1], "9"], *tail],
        [each for each in rows if each[:1] != ["Proof"]],
    ]
    assert [check(each, nights[2], forged=True)["ok"] for each in forgeries] == [False] * len(forgeries)


def test_an_export_of_later_days_cannot_pass_for_one_of_all(nights, export, check):
    rows = export("--from", "2027-03-28", "--to", "2027-03-28")
    widened = [["Asked from", "2027-03-26 00:00:00.000+11:00"] if row[:1] == ["Asked from"] else row for row in rows]
    assert "missing from the start" in check(widened, nights[2], forged=True)["faults"][0]


def test_typed_text_stays_text_and_still_checks(office, export, check):
    for remark in REMARKS:
        office.count("Cage", 1, 1, note=remark)
    night = office.close()
    rows = export()
    shown = [row[4] for row in rows if row[3:4] == ["counted the float Cage"]]
    assert shown == ["'=1+1", "''=1+1", "x;'=2", "'-5", '\'"@a", b', "Zoë's"]
    assert check(rows, night.digest)["ok"]


def test_it_carries_no_secret_even_in_its_proof(room, office, export):
    room.call(room.service.players.register(office.member("manager"), Details("Ann", phone="0412345678")))
    room.open()
    room.play_hand()
    office.count("Cage", 1, 1)
    office.close()
    rows = export()
    proof = zlib.decompress(base64.b64decode("".join(row[1][1:] for row in rows if row[:1] == ["Proof"])))
    content = str(rows).encode() + proof
    with direct_connection(room.folder) as connection:
        secrets = connection.exec_driver_sql("SELECT secret FROM secrets WHERE stream LIKE 'table/%'").scalars().all()
    assert b"registered Ann" in content
    assert secrets
    assert [each for each in (b"0412345678", b"argon2", *(each[:8] for each in secrets)) if each in content] == []


def test_an_online_hand_that_was_voided_is_listed(room, export):
    room.open()
    room.wait_for_table()
    with direct_connection(room.folder) as connection:
        connection.exec_driver_sql("DELETE FROM secrets")
    room.restart()
    room.do("di", Sit("di", 200))
    room.wait_for_table()
    assert [row[1:5] for row in export()[1:2]] == [
        ["floorcall", "", "voided an online hand", "It could not be resumed as it began."]
    ]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--from", "Friday"), "'Friday' is not a date"),
        (("--to", "9999-12-31"), "is not a date"),
        (("--from", "2027-03-02", "--to", "2027-03-01"), "comes after the last"),
    ],
)
def test_bad_dates_are_refused_and_leave_no_file(room, tmp_path, options, said):
    result = floorcall("record", tmp_path / "record.csv", "--data", room.folder, *options)
    assert (result.exit_code, said in result.stderr, (tmp_path / "record.csv").exists()) == (2, True, False)


def test_a_file_cut_short_is_a_fault_and_another_kind_of_file_is_refused(nights, export, check, tmp_path):
    assert not check(export()[:-1])["ok"]
    (other := tmp_path / "other.csv").write_bytes(b"\xff\x00Name,Prize\n")
    result = floorcall("verify", other)
    assert (result.exit_code, "not an export" in result.stderr) == (2, True)
