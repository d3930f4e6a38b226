"""What the `Rules` struct and the shipped rulebooks tell of each setting and condition, and how to word them."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, get_args

from msgspec import inspect
from msgspec.structs import fields

from floorcall.rulebooks.book import Layer, rulebook, rulebook_ids
from floorcall.rulebooks.game import games
from floorcall.rulebooks.settings import DeckSize, Limit, Rules
from floorcall.rulebooks.words import either

_SWITCHES = {  # each condition that is true or false, and the words for both
    "blinds": ("with blinds", "without blinds"),
    "tournament": ("tournaments", "cash games"),
    "private": ("private games", "public games"),
    "recorded": ("recorded hands", "hands dealt here"),
}
_SAID = {True: ("yes", "on", "1"), False: ("no", "off", "0")}


@cache
def setting_types() -> dict[str, Any]:
    """The type of each setting's value. None for a rule that has only a clause."""
    return {field.name: next(iter(get_args(field.type)), None) for field in fields(Rules)}


@cache
def conditions() -> dict[str, Sequence[Any]]:
    """Every value that each field of a `Situation` can take."""
    rounds = range(1, max(len(game.streets) for game in games().values()) + 1)
    tables = {"game": list(games()), "deck": get_args(DeckSize), "limit": get_args(Limit), "round": list(rounds)}
    return tables | dict.fromkeys(_SWITCHES, (True, False))


@cache
def may_be_empty(setting: str) -> bool:
    layers = (layer for id in rulebook_ids() for layer in rulebook(id).own_layers)
    return any(value == [] for _, value in _values(layers, setting))


@cache
def varies_by_round(setting: str) -> bool:
    """Most settings are read once for the hand. The others are those that some rulebook changes for one round."""
    for id in rulebook_ids():
        usual = None
        for layer, value in _values(rulebook(id).layers, setting):
            if "round" not in layer.when:
                usual = value
            elif value != usual:
                return True
    return False


def _values(layers: Iterable[Layer], setting: str) -> Iterator[tuple[Layer, Any]]:
    return ((layer, layer.settings[setting].get("value")) for layer in layers if setting in layer.settings)


def choices(kind: inspect.Type) -> list[Any]:
    """The words and numbers that a type names one by one."""
    match kind:
        case inspect.LiteralType():
            return list(kind.values)
        case inspect.BoolType():
            return [True, False]
        case inspect.UnionType():
            return [choice for part in kind.types for choice in choices(part)]
    return []


def type_in_words(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            return number + (f" from {kind.ge}" if kind.ge is not None else "") + (f" to {kind.le}" if kind.le else "")
        case inspect.StrType():
            return f"text that matches {kind.pattern}" if kind.pattern else "text"
        case inspect.UnionType():
            return either(map(type_in_words, kind.types))
        case inspect.VarTupleType():
            return f"a list, each item {type_in_words(kind.item_type)}"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)}, each {type_in_words(kind.item_types[0])}"
    return either(map(as_toml, choices(kind)))


def as_toml(value: Any) -> str:
    return json.dumps(value, default=str)


def value_in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(value_in_words, value)) or "none"
    return f"{value:g}" if isinstance(value, float) else str(value)


def setting_in_words(setting: str) -> str:
    return setting.replace("_", " ").capitalize()


def when_in_words(when: Mapping[str, Sequence[Any]]) -> str:
    def words(name: str, values: Sequence[Any]) -> str:
        if name in _SWITCHES:
            return either(_SWITCHES[name][not value] for value in values)
        if name == "game":
            return either(games()[game].title for game in values)
        return {"deck": "{} cards", "round": "round {}"}.get(name, "{}").format(either(values))

    return "; ".join(words(name, values) for name, values in when.items())


def nearest(typed: Any, known: Iterable[Any], cutoff: float = 0) -> Any:
    """The known name or number most like what was typed. None if there is none, or none as like it as `cutoff`."""
    known = list(known)
    if type(typed) is int and (numbers := [each for each in known if type(each) is int]):
        return min(numbers, key=lambda number: abs(number - typed))
    spellings = {_plain(each): each for each in known}
    spellings |= {word: each for each in known if each is True or each is False for word in _SAID[each]}
    return next((spellings[match] for match in get_close_matches(_plain(typed), spellings, 1, cutoff)), None)


def _plain(name: Any) -> str:
    return unicodedata.normalize("NFKC", str(name)[:80]).lower().replace("_", "-").replace(" ", "-")
