"""`floorcall rules`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import asdict

from floorcall import rulebooks as r
from floorcall.cli.common import complain, fail, print_json
from floorcall.cli.layout import columns, heading, say
from floorcall.cli.options import BooksOption, DeckOption, JsonOption

rules_commands = typer.Typer(
    name="rules", no_args_is_help=True, help="Look up, search and compare the rulebooks, and check house rules."
)

Words = Annotated[list[str], typer.Argument(metavar="WORDS...", show_default=False)]


@rules_commands.command("list")
def list_(
    rulebook: Annotated[str | None, typer.Argument(metavar="[RULEBOOK]", help="An id, or house rules.")] = None,
    area: Annotated[str | None, typer.Option(help="Only this area, such as betting or misdeals.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the rulebooks, or one rulebook's clauses by area."""
    if rulebook is None:
        if area:
            fail("--area needs a rulebook, as in: floorcall rules list nsw --area betting")
        _list_rulebooks(as_json)
        return
    [book] = _books([rulebook])
    areas = r.clauses_by_area(book)
    if area is not None and area not in areas:
        fail(f"{book.name} has no area {area!r}. Choose {r.either(areas or ['another rulebook'])}.")
    areas = {name: entries for name, entries in areas.items() if area in (None, name)}
    if as_json:
        print_json([entry for entries in areas.values() for entry in entries])
        return
    say(book.title, "bold")
    for name, entries in areas.items():
        heading(name.capitalize())
        columns((entry.number + "*" * bool(entry.readings), entry.gist) for entry in entries)
    if any(entry.readings for entries in areas.values() for entry in entries):
        heading(f"* The text is faulty or unclear: `floorcall rules show {book.id} NUMBER` gives the reading.", "dim")


@rules_commands.command()
def show(
    rulebook: Annotated[str, typer.Argument(help="An id, a file of house rules, or a whole citation in quotes.")],
    number: Annotated[str | None, typer.Argument(metavar="[CLAUSE]", help="Such as 7.9 or least-raise.")] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="The game.", show_default="its first")] = None,
    limit: Annotated[str | None, typer.Option(metavar="L", help="The limit.", show_default="its first")] = None,
    deck: DeckOption = None,
    tournament: Annotated[bool, typer.Option("--tournament", help="In a tournament.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Show a clause, or a rulebook's settings for a game and limit."""
    if number is None and not rulebook.lower().endswith(".toml"):
        rulebook, _, number = rulebook.strip().lower().partition(" ")
    [book] = _books([rulebook])
    if not number:
        _show_settings(book, game, limit, deck, tournament, as_json)
        return
    entry = r.clause(f"{book.short_id} {number}")
    if as_json:
        print_json(entry)
    else:
        _show_clause(book, entry)


@rules_commands.command()
def search(words: Words, rulebook: BooksOption = None, as_json: JsonOption = False) -> None:
    """Find the clauses that have all these words. Exit status 1 if there is none."""
    found = r.search(" ".join(words), _books(rulebook))
    if as_json:
        print_json(found)
    elif found:
        columns(((entry.citation, entry.gist) for entry in found), indent=0)
    else:
        complain("No clause has all those words. Try fewer.")
    raise typer.Exit(not found)


@rules_commands.command()
def compare(words: Words, rulebook: BooksOption = None, as_json: JsonOption = False) -> None:
    """Set the rulebooks side by side on one setting, such as raise_cap, or on a topic, such as straddle."""
    topic, books = " ".join(words), _books(rulebook)
    settings = r.settings_about(topic)
    named = r.setting_named(topic)
    found = {} if named else {book.short_id: r.search(topic, [book]) for book in books}
    if not settings and not any(found.values()):
        fail(f"No setting or clause is about {topic!r}. The nearest setting is {r.nearest(topic, r.setting_types())}.")
    comparisons = [r.compare(setting, books) for setting in settings]
    if as_json:
        print_json({"settings": comparisons, "clauses": found})
        return
    for comparison in comparisons:
        heading(comparison.setting)
        say(f"Standard practice: {comparison.practice}", "dim")
        columns(row for position in comparison.positions for row in _position_rows(position))
    if found:
        heading("Clauses with these words")
        rows = {book.name: [f"{entry.gist} ({entry.citation})" for entry in found[book.short_id]] for book in books}
        columns(row for name, lines in rows.items() for row in _labelled(name, lines or ["None"]))


@rules_commands.command()
def check(file: Annotated[Path, typer.Argument(help="A TOML file of house rules.")]) -> None:
    """Check a file of house rules, and say what it sets. Exit status 1 if it has a fault."""
    try:
        book = r.read_house_rules(file)
        r.check_dealable(book)
    except r.BadHouseRules as error:
        for fault in error.faults:
            complain(fault)
        raise typer.Exit(1) from None
    say(f"{book.name} is sound. Its id is {book.id}, and it extends {book.lineage[1].name}.")
    columns(
        (entry["clause"], r.stated(setting, layer))
        for layer in book.own_layers
        for setting, entry in layer.settings.items()
    )


def _list_rulebooks(as_json: bool) -> None:
    books = _books(None)
    if as_json:
        print_json([{"id": book.id, "name": book.name, "title": book.title} for book in books])
    else:
        columns(((book.id, f"{book.title} ({len(r.clauses(book))} clauses)") for book in books), indent=0)


def _show_clause(book: r.Rulebook, entry: r.Clause) -> None:
    say(f"{entry.citation}: {entry.gist}", "bold")
    rows = [("Published as", entry.published_as), ("Area", entry.area), ("Settings", ", ".join(entry.settings))]
    rows.append(("floorcall", entry.in_floorcall))
    rows += [(inner.number, inner.gist) for inner in r.clauses_within(book, entry)]
    columns(row for row in rows if row[1])
    for reading in entry.readings:
        print()
        columns([("In the text", reading.fault), ("Reading", reading.adopted)])
    if book.parent and not book.document:
        heading(r.ABOUT_THE_CATALOGUE, "dim")


def _show_settings(
    book: r.Rulebook, game: str | None, limit: str | None, deck: int | None, tournament: bool, as_json: bool
) -> None:
    table: dict[str, Any] = {"tournament": tournament}
    for name, asked, setting in (("game", game, "games"), ("deck", deck, "decks"), ("limit", limit, "limits")):
        allowed = getattr(r.rules_for(book.id, **table), setting)
        table[name] = allowed.value[0] if asked is None else asked
        if table[name] not in allowed.value:
            fail(f"{book.name} has no {name} {asked!r} here. Choose {r.either(allowed.value)} ({allowed.clause}).")
    table["blinds"] = r.rules_for(book.id, **table).blind_count.value[1] > 0
    rules = r.rules_for(book.id, **table)
    if as_json:
        print_json({"rulebook": book.id, **table, "settings": rules})
        return
    say(f"{book.name}: {r.games()[table['game']].title}, {table['deck']} cards, {table['limit']}", "bold")
    rows = []
    for setting, rule in asdict(rules).items():
        words = r.value_in_words(rule.value) if hasattr(rule, "value") else r.clause(rule.clause).gist
        rows.append((setting, f"{words} ({rule.clause})"))
    columns(rows)
    if book.parent:
        heading(f"Where a setting cites standard, {book.name} is silent.", "dim")


def _position_rows(position: r.Position) -> Iterator[tuple[str, str]]:
    lines = [
        f"{each.when + ': ' if each.when else ''}{each.gist if each.value is None else r.value_in_words(each.value)}"
        f" ({each.clause})"
        for each in position.provisions
    ]
    if position.silent:
        lines.append("otherwise silent" if lines else "silent")
    return _labelled(position.name, lines)


def _labelled(label: str, lines: list[str]) -> Iterator[tuple[str, str]]:
    return (("" if index else label, line) for index, line in enumerate(lines))


def _books(names: list[str] | None) -> list[r.Rulebook]:
    return [r.find_rulebook(name) for name in names or r.rulebook_ids()]
