"""The small forms of a tournament's pages, each read into the command that its "do" names.

A form with a row for each player names its fields by column and entrant: "stack-12".
"""

import re
from collections import defaultdict
from collections.abc import Callable
from hashlib import sha256
from typing import Any, get_args

import msgspec

from floorcall.cards import BadCard, format_cards, parse_cards
from floorcall.inputs import BadInput, parse_amount, to_chips
from floorcall.room.house import HouseSettings
from floorcall.room.money import typed_cents
from floorcall.rulebooks import Refusal
from floorcall.tournaments import TournamentCommand
from floorcall.web.plain_forms import command_id, whole_number

_Typed = defaultdict[str, str]

_COMMANDS = {command.__struct_config__.tag: command for command in get_args(TournamentCommand)}
_MOST_CHIP_VALUES = 12


def command_for(typed: _Typed, house: HouseSettings) -> TournamentCommand:
    do = typed["do"]
    if do not in _COMMANDS or do == "amend":
        raise Refusal("malformed", "Choose what to do in this tournament.")
    fields = _own_fields(typed, house)
    for name in _COMMANDS[do].__struct_fields__:
        if name not in fields and name in _READERS:
            fields[name] = _READERS[name](typed, name)
    try:  # which holds each field to the limits that its command states
        command: TournamentCommand = msgspec.convert(fields, _COMMANDS[do])
    except msgspec.ValidationError as error:
        fault, _, field = str(error).partition(" - at `$.")
        label = re.split(r"\W", field)[0].replace("_", " ").capitalize() or "The form"
        raise Refusal("malformed", f"{label} is outside its limits: {fault.replace('`', '')}.") from None
    return command


def once(typed: _Typed) -> str | None:
    """A page's forms share its id, so what was sent is part of the command's."""
    return command_id(typed) and sha256(repr(sorted(each for each in typed.items() if each[1])).encode()).hexdigest()


def _own_fields(typed: _Typed, house: HouseSettings) -> dict[str, Any]:
    """Those whose meaning depends on the command."""
    match typed["do"]:
        case "set-start":
            return {"starts_ms": house.instant(typed["starts"])}
        case "name-tables":
            return {"names": [name for name in re.split(r"[,\n]", typed["names"]) if name.strip()]}
        case "enter":
            seat = _seat(typed, optional=True)
            return {"player": typed["player"], "paid": typed["paid"] or "all", "reserved": seat}
        case "reserve-seat" | "set-button":
            return {"seat": _seat(typed, optional=typed["do"] == "reserve-seat")}
        case "move-player":
            return {"to": _seat(typed)}
        case "adjust-clock":
            return {"seconds": _seconds(typed["by"])}
        case "knock-out":
            if not (out := _busts(typed)):
                raise Refusal("malformed", "Give the chips of each player who went out.")
            return {"out": out}
        case "hand-ended":
            return {"out": _busts(typed), "winners": _ticked(typed, "won")}
        case "race-chips":
            odd, winners = _column(typed, "odd", "Odd chips"), _ticked(typed, "won") or None
            return {"odd": odd, "last_chips": _ticked(typed, "last"), "winners": winners}
        case "count-back":
            return _counted_back(typed)
        case "reinstate":
            instead = whole_number(typed["instead"], "An entrant") if typed["instead"] else None
            return {"instead": instead, "stack": _chips(typed, "stack")}
        case "publish-prizes":
            lines = [line for line in typed["prizes"].splitlines() if line.strip()]
            return {"cents": [typed_cents(f"Prize {place}", line) for place, line in enumerate(lines, 1)]}
    return {}


def _text(typed: _Typed, name: str) -> str:
    return typed[name].strip()


def _tick(typed: _Typed, name: str) -> bool:
    return bool(typed[name])


def _number(typed: _Typed, name: str) -> int:
    return whole_number(typed[name], f"The {name}")


def _chips(typed: _Typed, name: str, label: str = "") -> int:
    """Blank is none."""
    try:
        return to_chips(parse_amount(typed[name]), 0) if typed[name].strip() else 0
    except BadInput as error:
        raise Refusal("amount", f"{label or name.capitalize()}: {error}") from None


def _filled(typed: _Typed, column: str) -> dict[int, str]:
    """The fields of one column that are not blank, by entrant."""
    found = (re.fullmatch(rf"{column}-([0-9]{{1,9}})", name) for name, text in typed.items() if text.strip())
    return {int(match[1]): match[0] for match in found if match}


def _ticked(typed: _Typed, column: str) -> list[int]:
    return list(_filled(typed, column))


def _column(typed: _Typed, column: str, label: str) -> dict[int, int]:
    return {entrant: _chips(typed, name, label) for entrant, name in _filled(typed, column).items()}


def _cuts(typed: _Typed, _: str) -> dict[int, list[str]]:
    try:
        drawn = {entrant: parse_cards(typed[name]) for entrant, name in _filled(typed, "cut").items()}
    except BadCard as error:
        raise Refusal("malformed", str(error)) from None
    return {entrant: [format_cards([card]) for card in cards] for entrant, cards in drawn.items()}


def _busts(typed: _Typed) -> list[dict[str, int]]:
    began, put_in = _column(typed, "began", "Began with"), _column(typed, "put", "Put in")
    order = _column(typed, "order", "Order of all-ins")
    out = sorted(_filled(typed, "out") | began, key=lambda entrant: (entrant not in order, order.get(entrant)))
    return [{"entrant": each, "began": began.get(each, 0), "put_in": put_in.get(each, 0)} for each in out]


def _seat(typed: _Typed, *, optional: bool = False) -> list[int] | None:
    if optional and not typed["table"].strip() and not typed["seat"].strip():
        return None
    return [_number(typed, "table"), _number(typed, "seat")]


def _seconds(text: str) -> int:
    if not (found := re.fullmatch(r"([-+]?) ?([0-9]{1,4})(?::([0-5][0-9]))?", text.strip())):
        raise Refusal("malformed", f"Write minutes such as 5, or -2:30 to take time off, not {text[:20]!r}.")
    return (int(found[2]) * 60 + int(found[3] or 0)) * (-1 if found[1] == "-" else 1)


def _counted_back(typed: _Typed) -> dict[str, dict[int, int]]:
    values = _column(typed, "value", "A chip's value")
    if not 0 < len(values) <= _MOST_CHIP_VALUES or len(set(values.values())) < len(values):
        raise Refusal("malformed", f"Give one row for each value of chip, and at most {_MOST_CHIP_VALUES}.")
    return {
        side: {value: _chips(typed, f"{side}-{row}", side.capitalize()) for row, value in values.items()}
        for side in ("issued", "returned")
    }


_READERS: dict[str, Callable[[_Typed, str], object]] = {
    **dict.fromkeys(("why", "notice", "ruling", "mistake", "name", "prize", "kind", "ground"), _text),
    **dict.fromkeys(("dispute", "on", "away", "agrees", "minor", "refund_fee", "signed", "member", "special"), _tick),
    **dict.fromkeys(("entrant", "table", "level", "minutes", "proposal"), _number),
    **dict.fromkeys(("chips", "length", "seconds", "session"), _chips),
    "stack": lambda typed, name: _chips(typed, name) if typed[name].strip() else None,
    "stacks": lambda typed, _: _column(typed, "stack", "A stack"),
    "cuts": _cuts,
    "play_off": lambda typed, _: _column(typed, "off", "A place in the play-off"),
}
