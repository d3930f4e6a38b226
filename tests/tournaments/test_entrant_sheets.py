import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from floorcall.tournaments.entrant import Seat
from floorcall.tournaments.entrant_sheets import BadEntrants, read_entrants

LIST = "Name,Phone,Member no.,Paid?,Seat\nZoë O'Neil,0412 345 678,1042,yes,T3 S5\nBob Li,,,no,\n"
WANTED = [("Zoë O'Neil", "0412 345 678", "1042", True, Seat(3, 5)), ("Bob Li", "", "", False, None)]


def read(content, price_cents=None):
    rows = read_entrants(content.encode() if isinstance(content, str) else content, "list.csv", price_cents)
    return [(row.name, row.phone, row.member, row.paid, row.reserved) for row in rows]


def faults(content, price_cents=None):
    with pytest.raises(BadEntrants) as refused:
        read(content, price_cents)
    return refused.value.faults


def workbook(*sheets):
    book, saved = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        LIST,
        LIST.encode("utf-8-sig"),
        LIST.replace("1042", '"1,042"'),
        LIST.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        LIST.replace(",", ";").encode("cp1252"),
        "sep=|\n" + LIST.replace(",", "|"),
        "Friday night, by entry\nPlayers,2\n\n" + LIST.replace("\n", "\n,,,,\n") + "Total,,,1,\n",
        LIST.replace("1042", "1042.0").replace("0412 345 678", '"=""0412 345 678"""'),
        "PAID, seat ,Table,Surname,First_Name,Mobile Number,Member #,Notes\n"
        "$120,5,3,O'Neil,Zoë,0412 345 678,1042,late\n0,-,,Li,Bob\n",
        "Name,Surname,Phone,Member,Paid,Reserved seat\nZoë,O'Neil,0412 345 678,1042,x,3-5\nBob Li,Li,N/A\n",
    ],
)
def test_a_list_is_the_same_however_it_was_saved(saved):
    assert read(saved) == WANTED


def test_a_workbook_is_known_by_its_content_and_its_list_by_its_headings():
    entrants = [
        ["Friday night"],
        [],
        [None, "Player", "Phone", "Member number", "Paid", "Table", "Seat"],
        [None, "Zoë O'Neil", "0412 345 678", 1042.0, True, 3, 5.0],
        [None, "Bob Li", None, None, False, None, None, None, "a note"],
    ]
    assert read(workbook([["Read me"]], entrants)) == WANTED


def test_a_single_column_keeps_its_commas():
    assert [name for name, *_ in read('Name\nLi, Bob\n"Ng, Al"\n')] == ["Li, Bob", "Ng, Al"]


def test_every_faulty_row_is_named():
    rows = [",0400,,,", "Al,4.12346E+08,,,", "Cy,,,maybe,", "Di,,,50,", "Ed,,,,7", "Flo,,,,3/5", "bob li,,,,"]
    told = ["name is missing", "loses digits", "'maybe'", "costs $120", "table and a seat", "Row 2 also", "in row 3"]
    for number, (fault, words) in enumerate(zip(faults(LIST + "\n".join(rows), 120_00), told, strict=True), start=4):
        assert fault.startswith(f"list.csv, row {number}: ")
        assert words in fault


def packed(size):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * size)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (lambda: "", "is empty"),
        (lambda: "Ann\nBob\n", 'a column called "Name"'),
        (lambda: "Phone,Paid\n1,yes\n", "no column of names"),
        (lambda: "Name,Paid\n", "lists nobody"),
        (lambda: "Name,Phone,Mobile\nAl,1,2\n", "'Phone' and 'Mobile' mean the same"),
        (lambda: "Name,Paid\nLi, Bob,yes\n", "row 2: It has more cells"),
        (lambda: 'Name,Paid\n"Al,yes\nBo,no\n', "row 2: A quotation mark is never closed"),
        (lambda: "Name\n" + "Al\n" * 10_001, "over 10,000 rows"),
        (lambda: b"x" * 3_000_000, "too large"),
        (lambda: packed(21 * 2**20), "unpacked, the limit"),
        (lambda: packed(1), "not an Excel workbook"),
        (lambda: workbook([["Name"]])[:-99], "is damaged"),
        (lambda: b"\xd0\xcf\x11\xe0", "old Excel file"),
        (lambda: workbook([["Name", "Seat"], ["Al", date(2027, 5, 3)]]), "row 2: '2027-05-03"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(content, told):
    assert told in faults(content())[0]
