"""A night, or a tournament's results, as CSV or xlsx. Whatever somebody typed stays text, and figures stay figures."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from floorcall.inputs import from_chips
from floorcall.inputs.formulas import inert
from floorcall.room.books.journal import Entry
from floorcall.room.books.layout import Block, Cell, Row, blocks_of, hours_block, in_words, journal_block, particulars
from floorcall.room.books.report import Report
from floorcall.room.money import DECIMALS
from floorcall.tournaments.results import ResultsView

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDEST = 60  # characters to a column

_Rows = Iterator[tuple[Row, bool]]  # each with whether it is bold


def report_csv(report: Report) -> bytes:
    return _csv(_report_rows(report))


def journal_csv(report: Report, entries: Sequence[Entry]) -> bytes:
    return _csv(_block_rows(journal_block(entries, report.house)))


def results_csv(results: ResultsView) -> bytes:
    rows: list[Row] = [
        (
            each.place,
            each.name,
            from_chips(each.prize_cents, DECIMALS),
            " and ".join(goods.what for goods in each.in_kind),
            each.entries,
            each.note,
        )
        for each in results.results
    ]
    return _csv(_block_rows(Block(results.name, ("Place", "Name", "Prize", "In kind", "Entries", "Note"), rows)))


def workbook(report: Report, entries: Sequence[Entry]) -> bytes:
    from openpyxl import Workbook  # slow to import, and seldom wanted
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(), Font(bold=True)
    book.remove(book.worksheets[0])
    journal = _block_rows(journal_block(entries, report.house))
    for title, rows in (("Report", _report_rows(report)), ("Journal", journal)):
        sheet, widths = book.create_sheet(title), dict[int, int]()
        for number, (row, is_bold) in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                if value == "":
                    continue
                cell = sheet.cell(number, column, _NOT_XML.sub("", value) if isinstance(value, str) else value)
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"  # text now, and still text once somebody edits it
                elif isinstance(value, Decimal):
                    cell.number_format = '"$"#,##0.00'
                if is_bold:
                    cell.font = bold
                widths[column] = max(widths.get(column, 0), len(in_words(value)))
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(_WIDEST, width + 2)
    book["Journal"].freeze_panes = "A2"
    book["Journal"].auto_filter.ref = book["Journal"].dimensions
    book.save(file := io.BytesIO())
    return file.getvalue()


def _report_rows(report: Report) -> _Rows:
    yield (report.title,), True
    yield from ((row, False) for row in particulars(report))
    for block in (*blocks_of(report), hours_block(report)):
        if block.rows:
            yield from (((), False), ((block.title,), True), *_block_rows(block))


def _block_rows(block: Block) -> _Rows:
    yield block.headings, True
    yield from ((row, False) for row in block.rows)
    if block.total:
        yield block.total, True


def _csv(rows: _Rows) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    csv.writer(text := io.StringIO()).writerows(map(_inert, row) for row, _ in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    return inert(cell) if isinstance(cell, str) else cell
