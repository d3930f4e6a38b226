"""A rulebook is layers of settings laid over the rulebook that it extends.

Its `[rules]` hold at every table; each `[[where]]` block holds at the tables that its `when` describes. Later layers
win, so the rules in force are found by stacking, in order, the layers that fit.

An id always means the same rules, so anything may be cached by it. House rules can be edited, so each edition of them
has an id of its own, such as "riverside@3fa9c2d1e0b4".
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct

from floorcall.rulebooks.files import read_data
from floorcall.rulebooks.refusals import IllegalSign
from floorcall.rulebooks.settings import Rules
from floorcall.rulebooks.words import either


class Situation(Struct, frozen=True):
    """Everything about a table on which a rule may depend."""

    game: str
    deck: int = 52
    limit: str = "no-limit"
    blinds: bool = True
    tournament: bool = False
    private: bool = False
    recorded: bool = False
    round: int = 1  # of betting


class Layer(Struct, frozen=True):
    book: str  # the short id of the rulebook that wrote it
    when: dict[str, list[Any]]
    settings: dict[str, dict[str, Any]]
    gists: dict[str, str]

    def fits(self, situation: Situation) -> bool:
        return all(getattr(situation, name) in values for name, values in self.when.items())


class Rulebook(Struct, frozen=True, eq=False, weakref=True):
    id: str
    name: str
    title: str  # as published
    layers: tuple[Layer, ...]
    parent: "Rulebook | None" = None
    document: str = ""  # house rules in full, from which this edition can be built again anywhere

    @property
    def short_id(self) -> str:
        """As citations spell it, whatever the edition."""
        return self.id.partition("@")[0]

    @property
    def lineage(self) -> list["Rulebook"]:
        """This rulebook and each one beneath it."""
        return [self, *(self.parent.lineage if self.parent else ())]

    @property
    def own_layers(self) -> list[Layer]:
        return [layer for layer in self.layers if layer.book == self.short_id]

    def rules(self, situation: Situation) -> Rules:
        return _stack(self, situation)


class UnknownRulebook(IllegalSign):
    pass


# Weak, so that house rules that came in a pasted hand are forgotten with it.
EDITIONS: WeakValueDictionary[str, Rulebook] = WeakValueDictionary()


@cache
def rulebook_ids() -> tuple[str, ...]:
    """Of the rulebooks that ship with the package."""
    return tuple(read_data("index")["rulebooks"])


def rulebook(id: str) -> Rulebook:
    """The id may be anybody's text: it is never taken for a path."""
    if id in rulebook_ids():
        return _shipped(id)
    if edition := EDITIONS.get(id):
        return edition
    raise UnknownRulebook("unknown-rulebook", f"There is no rulebook {id[:80]!r}. Choose {either(rulebook_ids())}.")


def extend(parent: Rulebook | None, id: str, data: Mapping[str, Any], document: str = "") -> Rulebook:
    # Allowances for other rooms' files are not passed on: a published rulebook audits a file by its own standard.
    layers = [layer for layer in parent.layers if "recorded" not in layer.when] if parent else []
    layers += [_layer(id.partition("@")[0], block) for block in (data.get("rules", {}), *data.get("where", ()))]
    return Rulebook(id, data["name"], data["title"], tuple(layers), parent, document)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def in_full(entry: Any) -> dict[str, Any]:
    """A setting may be written as its bare value."""
    return dict(entry) if isinstance(entry, dict) else {"value": entry}


@cache
def _shipped(id: str) -> Rulebook:
    data = read_data(id)
    return extend(_shipped(data["extends"]) if "extends" in data else None, id, data)


def _layer(book: str, block: Mapping[str, Any]) -> Layer:
    when = {name: listed(value) for name, value in block.get("when", {}).items()}
    settings = {name: in_full(entry) for name, entry in block.items() if name != "when"}
    gists = {name: entry.pop("gist") for name, entry in settings.items() if "gist" in entry}
    for name, entry in settings.items():
        entry["clause"] = f"{book} {entry.get('clause', name.replace('_', '-'))}"
    return Layer(book, when, settings, gists)


@lru_cache(maxsize=1024)
def _stack(book: Rulebook, situation: Situation) -> Rules:
    settings: dict[str, Any] = {}
    for layer in book.layers:
        if layer.fits(situation):
            settings |= layer.settings
    return msgspec.convert(settings, Rules)
