"""What can be wrong with a file of house rules. Each fault gives the key at fault and the nearest valid choice."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any, get_args

import msgspec
from msgspec import inspect

from floorcall.cards import Kind
from floorcall.rulebooks.book import Rulebook, Situation, in_full, listed
from floorcall.rulebooks.game import games
from floorcall.rulebooks.schema import (
    as_toml,
    choices,
    conditions,
    may_be_empty,
    nearest,
    setting_types,
    type_in_words,
    varies_by_round,
)
from floorcall.rulebooks.settings import Rules
from floorcall.rulebooks.toml_lines import Key
from floorcall.rulebooks.words import either

Fault = tuple[Key, str]

MOST_BLOCKS, MOST_NUMBER, MOST_ITEMS = 100, 10_000, 50
_LONGEST = {"id": 40, "name": 60, "title": 200, "extends": 500, "gist": 500}
_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_CLAUSE = re.compile(r"[A-Za-z0-9][A-Za-z0-9.()-]{0,39}")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WILD_HAND = "five-of-a-kind"


def faults_in(data: Mapping[str, Any]) -> Iterator[Fault]:
    """Those that the file shows by itself."""
    for name, value in data.items():
        if name == "rules" and isinstance(value, dict):
            yield from _settings(("rules",), value)
        elif name == "where" and isinstance(value, list) and all(isinstance(block, dict) for block in value):
            yield from _blocks(value)
        elif name in ("rules", "where"):
            yield (name,), f"Write it as {'[rules]' if name == 'rules' else '[[where]]'}, with its settings beneath."
        elif name in ("id", "name", "title", "extends"):
            yield from _text((name,), value)
        elif name in setting_types():
            yield (name,), f"{name} is a setting, so it belongs beneath [rules]."
        else:
            yield (name,), _unknown("table or key", name, ("rules", "where", "id", "name", "title", "extends"))
    if "extends" not in data and nearest("extends", data, cutoff=0.7) is None:
        yield (), 'Say which rulebook these rules extend, above [rules]: for instance, extends = "standard".'
    if isinstance(data.get("id"), str) and not _ID.fullmatch(data["id"]):
        yield ("id",), 'An id is lower-case letters, digits and hyphens, starting with a letter, like "river-room".'


def clashes_in(book: Rulebook) -> Iterator[Fault]:
    """At each game and deck that the rules allow. A clash under some narrower condition is refused with its sign."""
    for game, deck in product(games(), conditions()["deck"]):
        situation = Situation(game, deck)
        rules = book.rules(situation)
        if game in rules.games.value and deck in rules.decks.value:
            for settings, message in clashes(game, rules):
                yield _last_to_set(book, situation, *settings), message


def clashes(game: str, rules: Rules) -> Iterator[tuple[tuple[str, ...], str]]:
    """Settings that are sound alone, but with which the game cannot be dealt."""
    if rules.joker.value and _WILD_HAND not in rules.hand_order.value:
        yield ("hand_order", "joker"), f'With a joker, hand_order needs a place for "{_WILD_HAND}".'
    dealt, packets = "".join(games()[game].streets[0].hole), "".join(rules.hole_packets.value)
    if packets and sorted(packets) != sorted(dealt):
        yield ("hole_packets",), f'{games()[game].title} first deals "{dealt}", but hole_packets deals "{packets}".'
    if rules.most_players.value < 2:
        yield ("most_players",), "most_players must be at least 2."


def _last_to_set(book: Rulebook, situation: Situation, *settings: str) -> Key:
    key: Key = ()
    for index, layer in enumerate(book.own_layers):
        for name in settings:
            if name in layer.settings and layer.fits(situation):
                key = ("where", index - 1, name) if index else ("rules", name)
    return key


def _blocks(blocks: list[dict[str, Any]]) -> Iterator[Fault]:
    if len(blocks) > MOST_BLOCKS:
        yield ("where", MOST_BLOCKS), f"There can be at most {MOST_BLOCKS} [[where]] blocks."
    for index, block in enumerate(blocks[:MOST_BLOCKS]):
        key, settings = ("where", index), dict(block)
        when = settings.pop("when", None)
        if not when or not isinstance(when, dict):
            yield (*key, "when"), "A [[where]] block needs a condition, like when.tournament = false."
            continue
        for name, values in when.items():
            yield from (((*key, "when", name), message) for message in _condition(name, listed(values)))
        yield from _settings(key, settings)
        for name in settings:
            if "round" in when and setting_types().get(name) and not varies_by_round(name):
                yield (*key, name), f"{name} holds for the whole hand, so it cannot depend on when.round."


def _condition(name: str, values: list[Any]) -> Iterator[str]:
    known = conditions().get(name)
    if known is None:
        yield _unknown("condition", name, conditions())
    elif not values:
        yield f"when.{name} is an empty list, which no table fits."
    else:
        for value in values[:MOST_ITEMS]:
            if not any(type(value) is type(each) and value == each for each in known):
                yield f"when.{name} cannot be {_shown(value)}.{_suggestion(value, known)}"


def _settings(table: Key, settings: Mapping[str, Any]) -> Iterator[Fault]:
    for name, written in settings.items():
        key, entry = (*table, name), in_full(written)
        if name == "when":
            yield key, "[rules] holds at every table. Put a condition in a [[where]] block."
        elif name in ("id", "name", "title", "extends"):
            yield key, f"{name} belongs at the top of the file, above [rules]."
        elif name not in setting_types():
            yield key, _unknown("setting", name, setting_types())
        else:
            yield from _entry(key, name, entry)


def _entry(key: Key, name: str, entry: Mapping[str, Any]) -> Iterator[Fault]:
    if strays := [part for part in entry if part not in ("value", "clause", "gist")]:
        yield (*key, strays[0]), _unknown(f"part of {name} called", strays[0], ("value", "clause", "gist"))
        return
    if "gist" in entry:
        yield from _text((*key, "gist"), entry["gist"])
    number = entry.get("clause", 1)
    if type(number) not in (str, int) or not _CLAUSE.fullmatch(str(number)):
        yield (*key, "clause"), 'A clause is its number in quotes, with no spaces, like "4.2" or "7(b)".'
    kind = setting_types()[name]
    if kind is None:
        if "value" in entry:
            yield key, f"{name} is the same in every rulebook and takes no value, only a clause and a gist."
    elif "value" not in entry:
        yield key, f"{name} needs a value: {type_in_words(inspect.type_info(kind))}."
    elif message := _misfit(name, kind, entry["value"]) or _impossible(name, kind, entry["value"]):
        yield (*key, "value"), message


def _misfit(name: str, kind: Any, value: Any) -> str | None:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        info = inspect.type_info(kind)
        place = re.search(r"`\$\[(\d+)\]`$", str(error))
        if place and isinstance(info, inspect.VarTupleType):
            item = value[int(place[1])]
            advice = _suggestion(item, choices(info.item_type)) or f" It takes {type_in_words(info)}."
            return f"{name} cannot include {_shown(item)}.{advice}"
        return f"{name} cannot be {_shown(value)}.{_mended(value, kind)} It takes {type_in_words(info)}."
    return None


def _mended(value: Any, kind: Any) -> str:
    """Suggest the same value without its quotes or in a list, if that would do, or else the nearest choice."""
    for guess in (value, [value]):
        try:
            return f" Did you mean {as_toml(msgspec.convert(guess, kind, strict=False))}?"
        except msgspec.ValidationError:
            continue
    return _suggestion(value, choices(inspect.type_info(kind))) if isinstance(value, str | int) else ""


def _impossible(name: str, kind: Any, value: Any) -> str | None:
    items = listed(value)
    if len(items) > MOST_ITEMS or any(isinstance(item, int) and item > MOST_NUMBER for item in items):
        return f"{name} is too large: numbers run up to {MOST_NUMBER:,}, and lists to {MOST_ITEMS} items."
    if not items and not may_be_empty(name):
        return f"{name} needs at least one item."
    if isinstance(inspect.type_info(kind), inspect.TupleType) and items != sorted(items):
        return f"{name} gives the least and then the most. Did you mean {as_toml(sorted(items))}?"
    if name == "games" and (unknown := [game for game in items if game not in games()]):
        return _unknown("game", unknown[0], games())
    if kind == tuple[Kind, ...]:
        if missing := [hand for hand in get_args(Kind) if hand not in (*items, _WILD_HAND)]:
            return f"{name} leaves out {either(map(as_toml, missing), 'and')}."
        if twice := [hand for hand in items if items.count(hand) > 1]:
            return f"{name} has {as_toml(twice[0])} twice."
    return None


def _text(key: Key, value: Any) -> Iterator[Fault]:
    longest = _LONGEST[str(key[-1])]
    if not isinstance(value, str) or not 0 < len(value.strip()) <= longest or _UNPRINTABLE.search(value):
        yield key, f"{key[-1]} is printable text in quotes, of 1 to {longest} characters."


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    return f"There is no {what} {_shown(name)}.{_suggestion(name, known)}"


def _suggestion(typed: Any, known: Iterable[Any]) -> str:
    choice = nearest(typed, known)
    return "" if choice is None else f" Did you mean {as_toml(choice)}?"


def _shown(value: Any) -> str:
    text = as_toml(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
