"""`floorcall report`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.cells import cell_len

from floorcall.cli.common import fail, open_store, printable
from floorcall.cli.options import DatabaseOption, DataOption
from floorcall.rulebooks import Refusal

if TYPE_CHECKING:
    from floorcall.room.books.layout import Block
    from floorcall.room.books.report import Report
    from floorcall.service.books import Books


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    XLSX = "xlsx"


def report(
    night: Annotated[
        int | None, typer.Argument(min=1, help="Its number.", show_default="the latest that has begun")
    ] = None,
    journal: Annotated[bool, typer.Option("--journal", help="Every entry, in place of the report.")] = False,
    format: Annotated[
        Format | None, typer.Option(help="xlsx holds both.", show_default="by the ending of --output, else text")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")] = None,
    nights: Annotated[bool, typer.Option("--list", help="List the nights.")] = False,
    close: Annotated[bool, typer.Option("--close", help="Close the night first. This cannot be undone.")] = False,
    carry_over: Annotated[bool, typer.Option("--carry-over", help="Close it although tables are open.")] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Show, export or close a night's books. The room may be running."""
    import asyncio

    from floorcall.service import Service

    ending = output.suffix.lower().removeprefix(".") if output else ""
    chosen = format or next((each for each in Format if each == ending), Format.TEXT)
    if chosen is Format.XLSX and not output and sys.stdout.isatty():
        fail("A workbook is not for the terminal. Add --output FILE.")
    if carry_over and not close:
        fail("--carry-over goes with --close.")
    if close and nights:
        fail("Give --close or --list, not both.")

    async def run(books: "Books") -> None:
        if nights:
            return await _list(books)
        shown = await books.report(night)
        if night is None and shown.night > 1 and not close and shown.opened_ms is None:
            shown = await books.report(shown.night - 1)
        if close:
            shown = await books.close(shown.night, None, carry_over)
            if output:
                print(f"Closed night {shown.night}. Digest: {shown.digest}")
        return _write(await _export(books, shown, chosen, journal), output)

    with open_store(data, database, create=False) as store:
        try:
            asyncio.run(run(Service(store).books))
        except Refusal as refusal:
            fail(refusal.message + " To carry them over, add --carry-over." * (refusal.code == "tables-open"))


async def _list(books: "Books") -> None:
    from floorcall.room.money import dollars

    tonight = await books.report()
    for each in [tonight, *await books.closed_nights(tonight.night, tonight.night)]:
        standing = "closed" if each.closed_ms else "not begun" if each.opened_ms is None else "open"
        print(f"{each.title}: {standing}, takings {dollars(each.takings)}")


async def _export(books: "Books", report: "Report", format: Format, journal: bool) -> bytes:
    from floorcall.room.books import layout
    from floorcall.service import spreadsheets

    entries = await books.journal(report.night) if journal or format is Format.XLSX else []
    if format is Format.XLSX:
        return spreadsheets.workbook(report, entries)
    if format is Format.CSV:
        return spreadsheets.journal_csv(report, entries) if journal else spreadsheets.report_csv(report)
    blocks = [*layout.blocks_of(report), layout.hours_block(report)]
    lines = [report.title, *(f"{label + ':':<9}{printable(words)}" for label, words in layout.particulars(report))]
    for block in [layout.journal_block(entries, report.house)] if journal else blocks:
        lines += ["", block.title, *_columns(block)] if block.rows else []
    return "\n".join([*lines, ""]).encode()


def _columns(block: "Block") -> list[str]:
    from floorcall.room.books.layout import in_words

    rows = [[printable(in_words(cell)) for cell in row] for row in (block.headings, *block.rows, block.total) if row]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(text: str, width: int, figure: bool) -> str:
        gap = " " * (width - cell_len(text))
        return gap + text if figure else text + gap

    return ["  " + "  ".join(map(padded, row, widths, block.figures)).rstrip() for row in rows]


def _write(content: bytes, output: Path | None) -> None:
    if output is None:
        sys.stdout.buffer.write(content)
        return
    try:
        output.write_bytes(content)
    except OSError as error:
        fail(f"Cannot write {output}: {error.strerror}.")
