"""Conditions as people write them: the plain tables that a file and the form have in common.

They follow the structs of `terms`, field for field, except that money is in dollars and its keys have no
`_cents`. Any value may also be text, as in "$1,000", "20k", "100/200" or "yes".
"""

import unicodedata
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import Struct, inspect

from floorcall.inputs import BadInput, from_chips, parse_amount, parse_moment, split_amounts, to_chips
from floorcall.room.money import DECIMALS, dollars
from floorcall.rulebooks import either, nearest
from floorcall.rulebooks.toml_lines import Key
from floorcall.tournaments.conditions.checks import BadConditions, Fault
from floorcall.tournaments.conditions.terms import Conditions

MOST_FAULTS = 20  # told at once

_MONEY = "_cents"
_SHAPE = inspect.type_info(Conditions)
_SAID = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_YEARS = range(2000, 3000)


def in_words(key: Key) -> str:
    """("levels", 2, "ante") is "levels, row 3, ante"."""
    return ", ".join(f"row {part + 1}" if isinstance(part, int) else part[:40] for part in key)


def from_data(data: dict[str, Any], label: Callable[[Key], str] = in_words) -> Conditions:
    """Raises `BadConditions` for all that cannot be read. The rulebook is not yet asked."""
    reader = _Reader(label)
    plain = reader.read((), data, _SHAPE)
    if reader.faults:
        raise BadConditions(reader.faults)
    return msgspec.convert(plain, Conditions)


def to_data(part: Struct) -> dict[str, Any]:
    """Of the conditions or any part of them, without whatever is as usual."""
    data: dict[str, Any] = {}
    for field in msgspec.structs.fields(part):
        value = getattr(part, field.name)
        if value != field.default:
            is_money = field.name.endswith(_MONEY)
            data[field.name.removesuffix(_MONEY)] = from_chips(value, DECIMALS) if is_money else _plain(value)
    return data


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return to_data(value) if isinstance(value, Struct) else value


class _Reader:
    def __init__(self, label: Callable[[Key], str]) -> None:
        self._label = label
        self.faults: list[Fault] = []

    def read(self, key: Key, value: Any, shape: inspect.Type, *, is_money: bool = False) -> Any:
        try:
            match shape:
                case inspect.UnionType(types=(given, inspect.NoneType()) | (inspect.NoneType(), given)):
                    return self.read(key, value, given)
                case inspect.StructType():
                    return self._table(key, value, shape)
                case inspect.VarTupleType():
                    return self._rows(key, value, shape)
            return _whole(value, shape, is_money) if isinstance(shape, inspect.IntType) else _single(value, shape)
        except BadInput as error:
            self._refuse(key, str(error))
            return None

    def _refuse(self, key: Key, message: str) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(Fault(key, f"{self._label(key)}: {message}"))

    def _table(self, key: Key, table: Any, shape: inspect.StructType) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise BadInput("This should be a table of settings, each written as name = value.")
        fields = {field.name.removesuffix(_MONEY): field for field in shape.fields}
        plain, guessed = {}, set()
        for name, value in table.items():
            if field := fields.get(name):
                plain[field.name] = self.read((*key, name), value, field.type, is_money=field.name.endswith(_MONEY))
            elif len(self.faults) < MOST_FAULTS:
                guess = nearest(name[:40].removesuffix(_MONEY), fields, 0.6)
                guessed.add(guess)
                advice = f'Did you mean "{guess}"?' if guess else f"Choose from {either(fields, 'and')}."
                in_dollars = " Money is written in dollars." if name.endswith(_MONEY) else ""
                self._refuse((*key, name), f"There is no such setting. {advice}{in_dollars}")
        for name, field in fields.items():
            if field.required and name not in table and name not in guessed:
                self._refuse((*key, name), "This is needed.")
        return plain

    def _rows(self, key: Key, rows: Any, shape: inspect.VarTupleType) -> list[Any]:
        if isinstance(shape.item_type, inspect.StructType):
            rows = [rows] if isinstance(rows, dict) else rows  # [sessions] for [[sessions]]
        elif not isinstance(rows, list):
            rows = split_amounts(rows) if isinstance(rows, str) else [rows]
        if not isinstance(rows, list):
            raise BadInput("This should be a list of tables.")
        if len(rows) < (shape.min_length or 0):
            raise BadInput("At least one is needed.")
        if shape.max_length is not None and len(rows) > shape.max_length:
            raise BadInput(f"There can be at most {shape.max_length:,}, not {len(rows):,}.")
        return [self.read((*key, row), value, shape.item_type) for row, value in enumerate(rows)]


def _single(value: Any, shape: inspect.Type) -> Any:
    match shape:
        case inspect.BoolType():
            return _choice(value, _SAID, "true or false")
        case inspect.LiteralType():
            return _choice(value, {_spelling(each): each for each in shape.values}, either(shape.values))
        case inspect.FloatType():
            percent = _number(value.strip().removesuffix("%") if isinstance(value, str) else value)
            if not 0 < float(percent) <= 100:
                raise BadInput("A share is above 0% and at most 100%.")
            return float(percent)
        case inspect.StrType():
            return _text(value, shape)
        case inspect.DateTimeType():
            return _moment(value)
    raise TypeError(f"Conditions cannot hold a {shape}.")


def _spelling(value: Any) -> str:
    return "-".join(str(value).lower().replace("_", " ").split())


def _choice(value: Any, choices: dict[str, Any], offered: str) -> Any:
    if _spelling(value) not in choices:
        raise BadInput(f"Choose {offered}, not {str(value)[:40]!r}.")
    return choices[_spelling(value)]


def _number(value: Any) -> Decimal:
    if isinstance(value, str):
        return parse_amount(value)
    if type(value) not in (int, float, Decimal) or not (number := Decimal(str(value))).is_finite():
        raise BadInput("This should be a number.")
    return number


def _whole(value: Any, shape: inspect.IntType, is_money: bool) -> int:
    number, decimals = _number(value), DECIMALS if is_money else 0
    least, most = shape.ge or 0, shape.le or 10**12
    if not from_chips(least, decimals) <= number <= from_chips(most, decimals):
        shown = dollars if is_money else "{:,}".format
        raise BadInput(f"This runs from {shown(least)} to {shown(most)}.")
    try:
        return to_chips(number, decimals)
    except BadInput:
        raise BadInput(f"{number} is not a whole number{' of cents' if is_money else ''}.") from None


def _text(value: Any, shape: inspect.StrType) -> str:
    if type(value) not in (str, int):
        raise BadInput("This should be words, in quotes.")
    text = " ".join(str(value).split())
    longest = shape.max_length or 200
    if len(text) > longest:
        raise BadInput(f"This can be at most {longest:,} characters long.")
    if len(text) < (shape.min_length or 0):
        raise BadInput("This is needed.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise BadInput("This holds an unprintable character.")
    return text


def _moment(value: Any) -> datetime:
    moment = parse_moment(value, whole_day=None) if isinstance(value, str) else value
    if not isinstance(moment, datetime) or moment.year not in _YEARS:
        raise BadInput("This should be a date and a time, such as 2027-03-31 19:30:00.")
    return moment
