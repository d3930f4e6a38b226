"""The options that several commands take, and the checks on them."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer

from floorcall.cli.common import DEFAULT_DATA, fail
from floorcall.inputs import BadInput, parse_count
from floorcall.rulebooks import either, find_rulebook


def rulebook_id(name: str | None) -> str | None:
    """The callback of every `--rulebook`: it takes an id or a file of house rules, and gives an id."""
    return None if name is None else find_rulebook(name).id


RulebookOption = Annotated[
    str, typer.Option(metavar="ID", callback=rulebook_id, help="The rulebook, or a file of house rules.")
]
BooksOption = Annotated[
    list[str] | None,
    typer.Option("--rulebook", metavar="ID", help="Only this rulebook or file of house rules. May be repeated."),
]
DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="The room's folder.", show_default=f"./{DEFAULT_DATA}")
]
DatabaseOption = Annotated[
    str | None, typer.Option("--database", metavar="URL", help="A database in place of the folder: postgresql://...")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DeckOption = Annotated[int | None, typer.Option(metavar="N", help="Cards in the deck.", show_default="the usual")]
AwardOption = Annotated[str | None, typer.Option(help="high, low, high-low or high-low-8.", show_default=False)]


def counted(least: int, most: int) -> Callable[[str], int]:
    """The parser of an option that may run to thousands, which people write as "10,000" or "10k"."""

    def count(typed: str) -> int:
        try:
            number = parse_count(str(typed))  # the default comes as a number
        except BadInput as error:
            raise typer.BadParameter(str(error)) from None
        if not least <= number <= most:
            raise typer.BadParameter(f"{number:,} is not in the range {least:,} to {most:,}.")
        return number

    return count


def check_choice(name: str, value: str | None, known: tuple[str, ...]) -> None:
    if value is not None and value not in known:
        fail(f"There is no {name} {value[:40]!r}. Choose {either(known)}.")


def refuse_options(context: typer.Context, flags: Iterable[str], why: str) -> None:
    """Even one that is typed with its usual value."""
    names = {option.opts[0]: option.name or "" for option in context.command.params}
    for flag in flags:
        if (source := context.get_parameter_source(names[flag])) and source.name == "COMMANDLINE":
            fail(f"{flag} does not go with {why}.")
