"""A table from a spreadsheet or a CSV file, however it was saved.

The content says which it is, whatever the file is called. The row of headings settles the rest: the worksheet or the
separator is whichever shows the most headings that the caller knows, and anything above that row is a title.
"""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from msgspec import Struct

from floorcall.inputs.errors import BadInput
from floorcall.inputs.files import decode_text

MOST_BYTES = 2 * 1024 * 1024

_MOST_UNPACKED_BYTES = 20 * 1024 * 1024
_MOST_TITLE_ROWS, _MOST_COLUMNS, _MOST_SHEETS = 30, 100, 20
_LAST_EXCEL_ROW = 1_048_576
_SEPARATORS = "\t;,|"  # the tab is first so that a single column keeps its commas
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_END = "\uffff"  # a last line of our own, which an unclosed quotation takes in with all the others
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_Rows = Iterator[tuple[int, list[str]]]


class Row(Struct, frozen=True):
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]  # by the caller's names, for the columns that the table has


class _Table(Struct):
    columns: list[str | None]  # the caller's name for each
    headings: list[str]
    number: int
    rows: _Rows  # those below the headings

    @property
    def likeness(self) -> tuple[int, int]:
        return sum(map(bool, self.columns)), len(self.columns)


def read_sheet(content: bytes, name: str, headings: Mapping[str, str], most_rows: int) -> list[Row]:
    """The rows that are not blank. `headings` has, for each column wanted, a pattern that its heading matches.

    A heading is matched in lower case, with only its letters and digits: "First name:" is "firstname".
    """
    if len(content) > MOST_BYTES:
        raise BadInput(f"{name} is too large: the limit is {MOST_BYTES:,} bytes.")
    if content.startswith(_OLD_OFFICE):
        raise BadInput(f"{name} is an old Excel file, or has a password. Save it as .xlsx or CSV, with none.")
    readings = _worksheets(content, name) if content.startswith(_ZIP) else _separated(content, name)
    tables = [table for rows in readings if (table := _table(rows, headings))]
    if not tables:
        wanted = next(iter(headings)).capitalize()
        raise BadInput(f'{name} has no row of headings. Put one above the list, with a column called "{wanted}".')
    table = max(tables, key=lambda table: table.likeness)
    for index, column in enumerate(table.columns):
        if column and (first := table.columns.index(column)) < index:
            both = f"{table.headings[first][:40]!r} and {table.headings[index][:40]!r}"
            raise BadInput(f"{name}, row {table.number}: {both} mean the same. Rename or remove one.")
    rows = list(islice(_body(table, name), most_rows + 1))
    if len(rows) > most_rows:
        raise BadInput(f"{name} has over {most_rows:,} rows, which is the limit.")
    return rows


def _table(rows: _Rows, headings: Mapping[str, str]) -> _Table | None:
    def column(heading: str) -> str | None:
        plain = re.sub(r"\(.*?\)|[\W_]", "", heading[:100].casefold())
        return next((name for name, pattern in headings.items() if re.fullmatch(pattern, plain)), None)

    top = list(islice(rows, _MOST_TITLE_ROWS))
    found = [[column(cell) for cell in cells[:_MOST_COLUMNS]] for _, cells in top]
    # A title may hold a heading's word, as in "Name: Friday night", so the row with the most is taken.
    best = max(range(len(top)), key=lambda index: len(set(found[index]) - {None}), default=None)
    if best is None or not any(found[best]):
        return None
    number, cells = top[best]
    return _Table(found[best], cells, number, chain(top[best + 1 :], rows))


def _body(table: _Table, name: str) -> Iterator[Row]:
    for number, cells in table.rows:
        if cells[-1].endswith(_END):
            raise BadInput(f"{name}, row {number}: A quotation mark is never closed.")
        if any(cells[len(table.headings) :]):
            message = "It has more cells than there are headings. Put quotes round a cell that holds a comma."
            raise BadInput(f"{name}, row {number}: {message}")
        if cells != table.headings:  # repeated where lists were joined, or on each printed page
            padded = [*cells, *[""] * len(table.columns)]
            yield Row(number, {column: cell for column, cell in zip(table.columns, padded, strict=False) if column})


def _separated(content: bytes, name: str) -> list[_Rows]:
    text = decode_text(content, name)
    if not text.strip():
        raise BadInput(f"{name} is empty.")
    if declared := _DECLARED_SEPARATOR.match(text):
        return [_csv_rows(text[declared.end() :], declared[1], name)]
    return [_csv_rows(text, separator, name) for separator in _SEPARATORS]


def _csv_rows(text: str, separator: str, name: str) -> _Rows:
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True), 1
        ):
            tidied = [_unguarded(cell.strip()) for cell in cells]
            if any(tidied) and cells != [_END]:
                yield number, tidied
    except (csv.Error, ValueError):
        raise BadInput(f"{name}, row {number + 1}: A cell is far too long. A quotation mark may be unclosed.") from None


def _unguarded(cell: str) -> str:
    """Exports write ="0412" or '0412, so that a spreadsheet keeps the zero."""
    guarded = re.fullmatch(r'="(.*)"|\'([-+=@\d].*)', cell)
    return "".join(guarded.groups("")) if guarded else cell


def _worksheets(content: bytes, name: str) -> list[_Rows]:
    from openpyxl import load_workbook  # slow to import, and most commands never need it

    unreadable = BadInput(f"{name} is damaged, or is not an Excel workbook. Save it as .xlsx or CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:  # which never gives more than an entry declares
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise unreadable from None
    if unpacked > _MOST_UNPACKED_BYTES:
        raise BadInput(f"{name} is too large: unpacked, the limit is {_MOST_UNPACKED_BYTES:,} bytes.")

    sheets = []
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that are not needed
            workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            for sheet in [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"][:_MOST_SHEETS]:
                sheet.reset_dimensions()  # some programs declare them wrongly
                rows = enumerate(islice(sheet.iter_rows(values_only=True), _LAST_EXCEL_ROW), start=1)
                sheets.append([(number, _texts(values)) for number, values in rows if any(values[:_MOST_COLUMNS])])
    except Exception:  # openpyxl lets through whatever its parsers raise
        raise unreadable from None
    return [iter([row for row in rows if any(row[1])]) for rows in sheets]


def _texts(values: tuple[object, ...]) -> list[str]:
    """Of one width, since a note beside a worksheet's table is not a cell that has slipped."""
    whole = (
        int(value) if isinstance(value, float) and value.is_integer() else value for value in values[:_MOST_COLUMNS]
    )
    texts = ["" if value is None else str(value).strip() for value in whole]
    return texts + [""] * (_MOST_COLUMNS - len(texts))
