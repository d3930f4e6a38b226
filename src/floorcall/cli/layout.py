"""Headings, paragraphs and columns, for a terminal. Into a pipe, each entry stays on one line, for grep."""

import shutil
import sys
import textwrap
from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from floorcall.cli.common import printable


def say(words: str, style: str = "") -> None:
    _console().print(Text(printable(words), style))


def heading(words: str, style: str = "bold") -> None:
    print()
    say(words, style)


def paragraph(text: str, lead: str = "") -> None:
    """Wrapped for a terminal, and indented to clear the `lead`."""
    width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else sys.maxsize
    print(textwrap.fill(printable(text), width, initial_indent=lead, subsequent_indent=" " * len(lead)))


def columns(rows: Iterable[tuple[str, ...]], indent: int = 2) -> None:
    """The last column wraps. Cells are `Text`, so that nothing in a file is taken for markup."""
    table = Table.grid(padding=(0, 2))
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    for column in table.columns:
        column.overflow, column.no_wrap = "fold", column is not table.columns[-1]
    console = _console()
    with console.capture() as drawn:
        console.print(Padding.indent(table, indent))
    for line in drawn.get().splitlines():
        print(line.rstrip())


def _console() -> Console:
    return Console() if Console().is_terminal else Console(width=2000)
