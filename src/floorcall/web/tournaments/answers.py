"""What is typed into the form for conditions: filled in from an event, and changed a row at a time."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from floorcall.rulebooks import Refusal
from floorcall.rulebooks.toml_lines import Key
from floorcall.tournaments.conditions.data import to_data
from floorcall.tournaments.conditions.terms import MOST_ENTRANTS, MOST_LEVELS, Conditions

Answers = dict[str, str]

UNASKED = ("do", "id", "file", "checked")  # what the page sends besides its answers
FIRST_SESSIONS = {
    "count.sessions": "3",
    "sessions.0.name": "Heat 1",
    "sessions.0.kind": "heat",
    "sessions.0.advance": "4",
    "sessions.1.name": "Heat 2",
    "sessions.1.kind": "heat",
    "sessions.1.advance": "4",
    "sessions.2.name": "Final",
}

_MOST_ROWS = {
    "levels": MOST_LEVELS,
    "sessions": 50,
    "special_rounds": MOST_LEVELS,
    "prizes.percents": MOST_ENTRANTS,
    "prizes.in_kind": 100,
}


def name_of(key: Key) -> str:
    return ".".join(map(str, key))


def count_name(name: str) -> str:
    return f"count.{name}"


def row_count(typed: Mapping[str, str], name: str) -> int:
    count = typed.get(count_name(name), "")
    return min(int(count), _MOST_ROWS[name]) if count.isdecimal() and len(count) < 9 else 0


def answers_for(conditions: Conditions, time_zone: str) -> Answers:
    """What to fill the form with so that it shows these conditions."""
    answers = dict(_flat((), to_data(conditions), ZoneInfo(time_zone)))
    # A blank choice follows the room and the rulebook, which may lead elsewhere than a file's silence does.
    answers["rulebook"] = conditions.rulebook.partition("@")[0]
    answers["plan.format"] = "bracket" if conditions.bracket else "sessions" if conditions.sessions else ""
    answers |= {"rebuy.on": "on" * bool(conditions.rebuy), "add_on.on": "on" * bool(conditions.add_on)}
    return answers | _columns_for(answers)


def with_rows(typed: Mapping[str, str], name: str, rows: Sequence[Any]) -> Answers:
    """With these in place of all of a list's rows."""
    answers = {field: text for field, text in typed.items() if not field.startswith(f"{name}.")}
    answers |= _flat(tuple(name.split(".")), list(rows), ZoneInfo("UTC"))
    return answers | _columns_for(answers) if name == "levels" else answers


def with_row_added(typed: Mapping[str, str], name: str, index: int) -> Answers:
    """Before the row at `index`. A level starts out as long as the one before it."""
    count = _checked_count(typed, name, index)
    if count == _MOST_ROWS[name]:
        raise Refusal("rows", f"That list can have at most {count:,} rows.")
    answers = _renumbered(typed, name, {row: row + (row >= index) for row in range(count)}, count + 1)
    for length in ("minutes", "hands") if name == "levels" else ():
        answers[f"levels.{index}.{length}"] = typed.get(f"levels.{index - 1}.{length}", "")
    return answers


def with_row_removed(typed: Mapping[str, str], name: str, index: int) -> Answers:
    count = _checked_count(typed, name, index)
    kept = {row: row - (row > index) for row in range(count) if row != index}
    return _renumbered(typed, name, kept, len(kept))


def _checked_count(typed: Mapping[str, str], name: str, index: int) -> int:
    if name not in _MOST_ROWS or index > row_count(typed, name):
        raise Refusal("rows", "There is no such row.")
    return row_count(typed, name)


def _renumbered(typed: Mapping[str, str], name: str, moves: Mapping[int, int], count: int) -> Answers:
    numbers = {str(old): new for old, new in moves.items()}
    answers = {}
    for field, text in typed.items():
        row, dot, rest = field.removeprefix(f"{name}.").partition(".")
        if not field.startswith(f"{name}."):
            answers[field] = text
        elif row in numbers:
            answers[f"{name}.{numbers[row]}{dot}{rest}"] = text
    return answers | {count_name(name): str(count)}


def _columns_for(answers: Answers) -> Answers:
    filled = {name.rpartition(".")[2] for name in answers if name.startswith("levels.")}

    def which(*columns: str) -> str:
        used = filled.intersection(columns)
        return "both" if len(used) > 1 else "".join(used)

    return {"plan.antes": which("ante", "big_blind_ante"), "plan.measure": which("minutes", "hands")}


def _flat(key: Key, value: Any, zone: ZoneInfo) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _flat((*key, name), each, zone)
    elif isinstance(value, list) and key[-1] != "blinds":
        yield count_name(name_of(key)), str(len(value))
        for row, each in enumerate(value):
            yield from _flat((*key, row), each, zone)
    elif key == ("play", "balancing"):  # a choice of three, since it may be left to the rulebook
        yield name_of(key), str(value).lower()
    else:
        yield name_of(key), _brief(value) if key[0] == "levels" and key[-1] != "blinds" else _typed(value, zone)


def _brief(number: int) -> str:
    """So that a level fits across a phone."""
    return f"{number // 1000}k" if number >= 10_000 and number % 1000 == 0 else str(number)


def _typed(value: Any, zone: ZoneInfo) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case list():
            return "/".join(map(_brief, value))
        case datetime():
            return f"{value.astimezone(zone) if value.tzinfo else value:%Y-%m-%dT%H:%M}"
        case Decimal():
            return f"{value:f}".removesuffix(".00")
        case float():
            return f"{Decimal(repr(value)):f}".removesuffix(".0")
    return str(value)
