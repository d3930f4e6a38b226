"""`floorcall tournament`"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from floorcall.cli.common import complain, fail, printable
from floorcall.cli.layout import columns, heading, say
from floorcall.cli.options import counted
from floorcall.inputs import read_bytes, read_text, sheets
from floorcall.inputs.examples import example_files
from floorcall.room.money import dollars, typed_cents
from floorcall.rulebooks import find_rulebook
from floorcall.tournaments.conditions.checks import BadConditions
from floorcall.tournaments.conditions.files import MOST_BYTES, parse_conditions, write_conditions, write_levels
from floorcall.tournaments.conditions.printed import ordinal, printed_conditions
from floorcall.tournaments.conditions.suggestions import (
    estimate,
    suggest_levels,
    suggest_percents,
    suggest_prizes,
    wanted_minutes,
)
from floorcall.tournaments.conditions.terms import MOST_ENTRANTS, Conditions
from floorcall.tournaments.entrant_sheets import BadEntrants, read_entrants

tournament_commands = typer.Typer(
    name="tournament", no_args_is_help=True, help="Write, check and print a tournament's conditions."
)
suggest_commands = typer.Typer(name="suggest", no_args_is_help=True, help="Suggest levels or prizes.")
tournament_commands.add_typer(suggest_commands)

File = Annotated[Path, typer.Argument(help="A TOML file of conditions, or an example's name.", show_default=False)]
_ENTRANTS = typer.Option(
    metavar="N", parser=counted(2, MOST_ENTRANTS), help="The size of the field.", show_default=False
)


def read_conditions(file: Path, *, checked: bool = True) -> Conditions:
    """Ends the command, with every fault, unless they are sound. House rules are looked for beside the file."""
    example = example_files("tournaments").get(str(file))
    path = example if example and not file.exists() else file
    with _listing_faults():
        text = read_text(path, MOST_BYTES)
        return parse_conditions(text, str(file), partial(find_rulebook, folder=path.parent), checked=checked)


@contextmanager
def _listing_faults() -> Iterator[None]:
    try:
        yield
    except (BadConditions, BadEntrants) as error:
        for fault in error.faults:
            complain(fault)
        raise typer.Exit(1) from None


@tournament_commands.command()
def example(name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="One to write out.")] = None) -> None:
    """List the examples, or write one to standard output as a start for your own."""
    examples = example_files("tournaments")
    if name is None:
        columns((name, printed_conditions(read_conditions(path)).summary) for name, path in examples.items())
    elif name in examples:
        print(write_conditions(read_conditions(examples[name])), end="")
    else:
        fail(f"There is no example {name!r}. Choose from {', '.join(examples)}.")


@tournament_commands.command()
def check(file: File, entrants: Annotated[int | None, _ENTRANTS] = None) -> None:
    """Check conditions against their rulebook, and say how long they take. Exit status 1 if they have a fault."""
    conditions = read_conditions(file)
    say(f"{conditions.name} is sound: {printed_conditions(conditions).summary}.")
    most = conditions.entry.most_entrants or MOST_ENTRANTS
    fields = [entrants] if entrants else sorted({min(field, most) for field in (10, 50, 200)})
    columns((f"{field:,} entrants", str(estimate(conditions, field))) for field in fields)


@tournament_commands.command("print")
def print_(file: File) -> None:
    """Print conditions in words, with their clauses."""
    printed = printed_conditions(read_conditions(file))
    say(printed.name, "bold")
    say(printed.summary)
    for title, lines in printed.sections.items():
        heading(title)
        columns((line.label, f"{line.text} ({line.clause})" if line.clause else line.text) for line in lines)
    heading("Levels")
    rows = [printed.level_headings, *(level.cells for level in printed.levels)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, afterwards in zip(rows, ["", *(level.afterwards for level in printed.levels)], strict=True):
        print("  " + "  ".join(map(str.rjust, row, widths)))
        if afterwards:
            print(" " * (widths[0] + 4) + afterwards)
    if printed.entry_form:
        heading("Entry form")
        say("  I apply to enter, and accept these conditions and the rules.")
        columns((blank, "_" * 40) for blank in printed.entry_form)


@tournament_commands.command()
def entrants(file: Annotated[Path, typer.Argument(help="A CSV or xlsx file.", show_default=False)]) -> None:
    """Show a list of entrants as the director's console would read it. Exit status 1 if it has a fault."""
    with _listing_faults():
        rows = read_entrants(read_bytes(file, sheets.MOST_BYTES), str(file))
    for row in rows:
        cells = (row.name, row.phone, row.member, "paid" if row.paid else "unpaid", str(row.reserved or ""))
        print("\t".join(map(printable, cells)).rstrip())


@suggest_commands.command()
def levels(
    file: File,
    entrants: Annotated[int, _ENTRANTS],
    length: Annotated[str, typer.Option(metavar="TIME", help="Such as 4h, 3:30 or 90m.", show_default=False)],
    level_minutes: Annotated[int, typer.Option(metavar="N", min=0, max=240, help="0: whatever suits.")] = 0,
    antes: Annotated[bool, typer.Option("--antes", help="With antes, where the rulebook allows them.")] = False,
) -> None:
    """Suggest levels for an event's game and stacks, written to be pasted into its file."""
    conditions = read_conditions(file, checked=False)
    with _listing_faults():
        suggested = suggest_levels(
            conditions, entrants, wanted_minutes(length), level_minutes, antes="big_blind_ante" if antes else None
        )
    print(f"# With {entrants:,} entrants: {estimate(replace(conditions, levels=suggested), entrants)}.")
    print(write_levels(suggested), end="")


@suggest_commands.command()
def prizes(
    entrants: Annotated[int, _ENTRANTS],
    pool: Annotated[str | None, typer.Option(metavar="DOLLARS", help="Without it, shares for a file.")] = None,
    places: Annotated[int, typer.Option(metavar="N", parser=counted(0, MOST_ENTRANTS), help="0: one in six.")] = 0,
) -> None:
    """Suggest a prize list for a field."""
    if pool is None:
        print(f"percents = [{', '.join(f'{each:g}' for each in suggest_percents(entrants, places))}]")
        return
    cents = typed_cents("--pool", pool)
    if not cents:
        fail("--pool must be above nothing.")
    suggested = suggest_prizes(entrants, cents, places=places)
    columns(
        [*((ordinal(place), dollars(prize)) for place, prize in enumerate(suggested, 1)), ("Total", dollars(cents))]
    )
