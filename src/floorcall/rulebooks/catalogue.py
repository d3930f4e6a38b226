"""The catalogue: what each clause says, in our own words, and how a faulty one is read.

A published rulebook's clauses are in `data/clauses/`. Standard practice and house rules have no text apart from their
settings, so their clauses are made from those. Numbers are compared part by part, so "15.2(a)" lies within "15.2", and
"7.10" does not lie within "7.1".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct

from floorcall.rulebooks.book import Layer, Rulebook, rulebook, rulebook_ids
from floorcall.rulebooks.files import has_data, read_data
from floorcall.rulebooks.house import editions
from floorcall.rulebooks.refusals import Refusal
from floorcall.rulebooks.schema import setting_in_words, value_in_words, when_in_words

SECTION = "section"  # the kind of an entry that only heads others
ABOUT_THE_CATALOGUE = (
    "Gists and areas are model-labelled summaries: the published text is what binds. "
    "The readings are floorcall's own, not rulings of any regulator."
)

Parts = tuple[str, ...]
Does = Literal["enforces", "records", "displays", "leaves"]

# A kind is what a clause asks of software. `[in_floorcall]` lists the clauses with which floorcall does otherwise.
_DOES: dict[str, Does] = {"enforce": "enforces", "record": "records", "display": "displays", "physical": "leaves"}


class Reading(Struct, frozen=True):
    fault: str
    adopted: str


class Clause(Struct, frozen=True):
    book: str
    number: str
    kind: str
    area: str
    gist: str
    published_as: str
    settings: tuple[str, ...] = ()  # those that cite it
    readings: tuple[Reading, ...] = ()
    does: Does | None = None  # only a published clause that states a rule has one
    left: str = ""  # the part that people must see to

    @property
    def citation(self) -> str:
        return f"{self.book} {self.number}"

    @property
    def in_floorcall(self) -> str:
        left = f" Left to people: {self.left}." if self.left else ""
        return f"{self.does.capitalize()} it.{left}" if self.does else ""


class UnknownClause(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("not-found", message)


def clause(citation: str) -> Clause:
    """The entry for a citation such as "nsw 3.3.1.2": its own, or that of the nearest clause that contains it."""
    id, _, number = citation.strip().partition(" ")
    for book in cited_books(id):
        if found := clause_in(book, number):
            return found
    raise UnknownClause(f"{cited_books(id)[0].name} has no clause {number.strip()[:60]!r}.")


def cited_books(id: str) -> list[Rulebook]:
    """What a citation's first word may mean: one rulebook, or each edition of some house rules, latest first."""
    id = id.lower()
    if books := [rulebook(id)] if id in rulebook_ids() else editions(id):
        return books
    raise UnknownClause(f"There is no rulebook {id[:60]!r}.")


def clause_in(book: Rulebook, number: str) -> Clause | None:
    entries, parts = _entries(book), _parts(number[:60])
    # All that a section holds is listed, so a number found only as far as its section does not exist.
    containing = (entries.get(parts[:length]) for length in range(len(parts) - 1, 0, -1))
    return entries.get(parts) or next((found for found in containing if found and found.kind != SECTION), None)


def clauses(book: Rulebook) -> list[Clause]:
    """In the text's order, without its headings."""
    return [entry for entry in _entries(book).values() if entry.kind != SECTION]


def clauses_by_area(book: Rulebook) -> dict[str, list[Clause]]:
    areas = defaultdict(list)
    for entry in clauses(book):
        areas[entry.area].append(entry)
    return dict(sorted(areas.items()))


def clauses_within(book: Rulebook, outer: Clause) -> list[Clause]:
    parts = _parts(outer.number)
    return [entry for entry in clauses(book) if entry != outer and _parts(entry.number)[: len(parts)] == parts]


def _parts(number: str) -> Parts:
    return tuple(re.findall(r"\d+|[^\W\d_]+", number.lower()))


@lru_cache(maxsize=64)
def _entries(book: Rulebook) -> dict[Parts, Clause]:
    return _published(book) if _has_text(book) else _from_settings(book)


def _has_text(book: Rulebook) -> bool:
    return not book.document and has_data(f"clauses/{book.id}")


def _citations(book: Rulebook) -> Iterator[tuple[str, str, Layer]]:
    """Each clause number that the rulebook's own settings give, with the setting and its layer."""
    for layer in book.own_layers:
        for setting, entry in layer.settings.items():
            yield entry["clause"].partition(" ")[2], setting, layer


def _published(book: Rulebook) -> dict[Parts, Clause]:
    data = read_data(f"clauses/{book.id}")
    rows = {
        _parts(number): {
            "number": number,
            "does": _DOES.get(row["kind"]),
            **row,
            **data["in_floorcall"].get(number, {}),
        }
        for number, row in data["clauses"].items()
    }
    for number, gist in data.get("sections", {}).items():
        rows[_parts(number)] = {"number": number, "kind": SECTION, "area": "", "gist": gist}

    def home(number: str) -> Parts:
        parts = _parts(number)
        while parts and parts not in rows:
            parts = parts[:-1]
        return parts

    settings, readings = defaultdict[Parts, list[str]](list), defaultdict[Parts, list[Reading]](list)
    for number, setting, _ in _citations(book):
        settings[home(number)].append(setting)
    for reading in data["readings"]:
        for parts in set(map(home, reading["on"])):
            readings[parts].append(Reading(reading["fault"], reading["adopted"]))
    return {
        parts: Clause(
            book.id,
            published_as=book.title,
            settings=tuple(dict.fromkeys(settings[parts])),
            readings=tuple(readings[parts]),
            **row,
        )
        for parts, row in rows.items()
    }


def _from_settings(book: Rulebook) -> dict[Parts, Clause]:
    cited = defaultdict(list)
    for number, setting, layer in _citations(book):
        cited[_parts(number)].append((number, setting, layer))
    entries = {}
    for parts, uses in cited.items():
        settings = tuple(dict.fromkeys(setting for _, setting, _ in uses))
        gists = [" ".join(layer.gists[setting].split()) for _, setting, layer in uses if setting in layer.gists]
        gist = " ".join(dict.fromkeys(gists or [stated(setting, layer) for _, setting, layer in uses]))
        area = _areas().get(settings[0], "other")
        entries[parts] = Clause(book.short_id, uses[0][0], "enforce", area, gist, book.title, settings)
    return entries


def stated(setting: str, layer: Layer) -> str:
    """What a layer sets, in words. It serves as the gist of a house rule that gives none."""
    entry = layer.settings[setting]
    value = f": {value_in_words(entry['value'])}" if "value" in entry else ""
    return f"{setting_in_words(setting)}{value}{f' ({when_in_words(layer.when)})' if layer.when else ''}."


@cache
def _areas() -> dict[str, str]:
    """A setting belongs where most of the published clauses that it cites do."""
    votes = defaultdict[str, Counter[str]](Counter)
    for book in filter(_has_text, map(rulebook, rulebook_ids())):
        for entry in clauses(book):
            for setting in entry.settings:
                votes[setting][entry.area] += 1
    return {setting: areas.most_common(1)[0][0] for setting, areas in votes.items()}
