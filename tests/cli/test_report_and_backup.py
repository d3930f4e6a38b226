import csv
import io

import pytest
from openpyxl import load_workbook

from floorcall.room.live import commands as c
from tests.support.books import cash_out
from tests.support.command_line import floorcall
from tests.support.databases import direct_connection
from tests.support.live import seat_guest

NAMES = ["=1+1", "+61 2", "-Al", "@Bo", "x;=2", "#N/A", "Zoë"]


@pytest.fixture
def run(room):
    return lambda *arguments: floorcall(*arguments, "--data", room.folder)


@pytest.fixture
def table(office):
    table = office.table()
    table.quick_hand(80)
    office.count("=Cage", 5000, 4975)
    return table


def seat_awkward_names(table):
    for name in NAMES:
        table.do(c.Unseat(0, 100))
        table.do(seat_guest(0, name, 100))


def test_the_report_is_read_while_the_room_runs(run, table):
    cash_out(table, 142, 200, 200)
    lines = [" ".join(line.split()) for line in run("report").stdout.splitlines()]
    assert lines[0] == "Night 1, Friday 26 Mar 2027"
    assert {"Commission $8.00", "Total $550.00 $550.00", "=Cage counted short -$25.00"} <= set(lines)


def test_names_stay_text_in_csv_and_figures_stay_figures(run, table):
    seat_awkward_names(table)
    text = run("report", "--journal", "--format", "csv").stdout_bytes.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    names = [row["Who"] for row in rows if row["What"] == "Buy-in"][3:]
    assert names == ["'=1+1", "'+61 2", "'-Al", "'@Bo", "x;'=2", "#N/A", "Zoë"]
    assert "'=Cage counted short,-25.00" in run("report", "--format", "csv").stdout


def test_names_stay_text_in_a_workbook(run, table, tmp_path):
    seat_awkward_names(table)
    assert run("report", "-o", tmp_path / "night.xlsx").exit_code == 0
    book = load_workbook(tmp_path / "night.xlsx")
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert {cell.value for cell in cells if cell.data_type == "s"} >= {*NAMES, "=Cage"}
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert ("=Cage counted short", -25) in [row[:2] for row in book["Report"].values]


def test_a_night_is_closed_listed_and_checked(run, table, office):
    refused = run("report", "--close")
    assert (refused.exit_code, "--carry-over" in refused.stderr) == (2, True)
    closed = run("report", "--close", "--carry-over").stdout
    digest = office.report(1).digest
    assert len(digest) == 64
    assert digest in closed
    assert run("report").stdout == closed
    assert run("report", "--list").stdout.splitlines()[0] == "Night 2: not begun, takings $0"
    assert run("verify", "--digest", digest).exit_code == 0
    with direct_connection(office.room.folder) as connection:
        connection.exec_driver_sql("DELETE FROM transfers WHERE id = 2")
    assert run("verify", "--digest", digest).exit_code == 1


def test_a_restored_room_has_the_same_books(run, table, tmp_path):
    file, new = tmp_path / "friday.backup", tmp_path / "new"
    assert "live cards" in run("backup", file).stdout
    assert "sound" in floorcall("restore", file, "--data", new).stdout
    assert floorcall("report", "--journal", "--data", new).stdout == run("report", "--journal").stdout
    assert "already holds a room" in run("restore", file).stderr


def test_a_wrong_file_leaves_no_room_behind(tmp_path):
    result = floorcall("restore", __file__, "--data", tmp_path / "new")
    assert (result.exit_code, "is not a backup" in result.stderr) == (2, True)
    assert not (tmp_path / "new").exists()


def test_a_room_altered_before_its_backup_is_restored_with_a_warning(run, table, room, tmp_path):
    with direct_connection(room.folder) as connection:
        connection.exec_driver_sql("UPDATE events SET at_ms = 1 WHERE stream = 'night/1'")
    run("backup", tmp_path / "file")
    result = floorcall("restore", tmp_path / "file", "--data", tmp_path / "new")
    assert (result.exit_code, "night/1 fails its hash chain" in result.stderr) == (1, True)
