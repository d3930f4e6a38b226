"""Output, failure and opening a room. The store is imported only when it is wanted, so most commands start quickly."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress

if TYPE_CHECKING:
    from floorcall.store import Store

DEFAULT_DATA = Path("floorcall-data")


def complain(message: object) -> None:
    print(f"floorcall: {printable(str(message))}", file=sys.stderr)


def fail(message: object) -> NoReturn:
    complain(message)
    raise typer.Exit(2)


def printable(text: str) -> str:
    """Names come from files, and must not be able to steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def print_json(value: object) -> None:
    print(msgspec.json.Encoder(decimal_format="number").encode(value).decode())


@contextmanager
def open_store(data: Path | None, database: str | None, *, create: bool) -> Iterator["Store"]:
    from floorcall.store import Store

    if data and database:
        fail("Give --data or --database, not both.")
    with failing_on_store_errors(), Store.open(database or data or DEFAULT_DATA, create=create) as store:
        yield store


@contextmanager
def failing_on_store_errors() -> Iterator[None]:
    from floorcall.store import StoreError

    try:
        yield
    except StoreError as error:
        fail(error)


def progress_bar() -> Progress:
    """On standard error, and only for a person watching. Output to the same terminal scrolls above it."""
    console = Console(stderr=True, soft_wrap=True)
    return Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=sys.stdout.isatty()
    )
