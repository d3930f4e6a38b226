"""Translate PHH into recorded hands. Nothing here judges a hand."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import msgspec
from msgspec.structs import replace

from floorcall.engine import StatedCommission
from floorcall.histories.phh.actions import parse_action
from floorcall.histories.phh.fields import AMOUNTS, CHARGED_AMOUNTS, SWITCHES, Details, Fields
from floorcall.histories.phh.sections import Section, sections
from floorcall.histories.phh.variants import VARIANTS
from floorcall.histories.recorded import LONGEST_HAND, UNKNOWN_STACK, Line, Occasion, RecordedHand, UnreadableHand
from floorcall.inputs import LARGEST_AMOUNT, BadInput, check_undamaged, parse_amount, to_chips
from floorcall.rulebooks import either, games

_A_FIELD = re.compile(r"^\s*(variant|actions|starting_stacks)\s*=", re.MULTILINE)
# The TOML parser takes quadratic time over a key such as a.a.a.a...
_DEEP_KEY = re.compile(r"""^[\[ \t]*(?:(?:[\w-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*')[ \t]*\.[ \t]*){20}""", re.MULTILINE)
_NUMBER_IN_QUOTES = re.compile(r"inf|-[0-9.]+", re.IGNORECASE)  # PHH's own: an unknown stack, a post out of turn
_PASTED = re.compile("[\xa0\u2018\u2019\u201c\u201d]")  # what web pages and word processors make of spaces and quotes


def read_phh(lines: Iterable[str]) -> Iterator[RecordedHand | UnreadableHand]:
    """Each hand in turn. Raises `BadInput` if the text holds no hand at all."""
    found = False
    for section in sections(lines):
        if section.key is None and not _A_FIELD.search("".join(section.lines)):
            continue
        found, number = True, None
        try:
            table = _parse(section)
            number = _number(table)
            hand = _translate(_fields(table))
            yield replace(hand, occasion=_occasion(table, number, len(hand.players)), source=section.first_line)
        except BadInput as error:
            yield UnreadableHand(f"The hand at line {section.first_line}: {error}", number, section.first_line)
    if not found:
        raise BadInput("It holds no PHH hand: there is no `variant = ...` line.")


def _parse(section: Section) -> dict[str, Any]:
    if section.size > LONGEST_HAND:
        raise BadInput(f"It is longer than {LONGEST_HAND:,} characters.")
    text = "".join(section.lines)
    check_undamaged(text)
    if _DEEP_KEY.search(text):
        raise BadInput("Its keys are nested too deeply.")
    try:
        table = tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise BadInput("Its lists are nested too deeply.") from None
    except (ValueError, ArithmeticError) as error:
        if _A_FIELD.findall(text).count("variant") > 1:
            raise BadInput("It has more than one `variant`. Put [1], [2] and so on above each hand.") from None
        in_file = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + section.first_line - 1), str(error))
        pasted = _PASTED.search(text)
        hint = f" It has a {unicodedata.name(pasted[0]).lower()}, where a plain one may be meant." if pasted else ""
        raise BadInput(f"It is not valid TOML: {in_file}.{hint}") from None
    if section.key is None:
        return table
    hand: dict[str, Any] = table.pop(next(iter(table)))
    return hand | table


def _number(table: dict[str, Any]) -> str | None:
    try:
        return str(table["hand"]) if "hand" in table else None
    except ValueError:
        raise BadInput("Its `hand` number has too many digits.") from None


def _occasion(table: dict[str, Any], number: str | None, players: int) -> Occasion:
    occasion = Occasion(number=number)
    with suppress(msgspec.ValidationError, ValueError, OverflowError):
        details = msgspec.convert(table, Details)
        occasion.table, occasion.seat_count, occasion.currency = (
            str(details.table),
            details.seat_count,
            details.currency,
        )
        occasion.seats = details.seats if len(set(details.seats)) == len(details.seats) == players else []
        occasion.began = datetime.combine(date(details.year, details.month, details.day), details.time)
        zone = details.time_zone_abbreviation or details.time_zone
        occasion.zone = zone if re.fullmatch("[A-Z]{2,5}", zone) else ""
    return occasion


def _fields(table: dict[str, Any]) -> Fields:
    try:
        fields = msgspec.convert(table | {name: _typed(name, table[name]) for name in AMOUNTS if name in table}, Fields)
    except msgspec.ValidationError as error:
        raise BadInput(f"{str(error).replace('$.', '')}.") from None
    count = len(fields.starting_stacks)
    for name in ("antes", "blinds_or_straddles", "players", "finishing_stacks", "winnings", "dead_blinds"):
        values = getattr(fields, name)
        if values is not None and len(values) != count:
            raise BadInput(f"`{name}` has {len(values)} entries for {count} starting stacks.")
    for amount in (*(fields.finishing_stacks or ()), *(fields.winnings or ()), fields.commission.percent):
        if not _unknown(amount):
            _check_size(amount)
    return fields


def _typed(name: str, value: object) -> object:
    """TOML has no number such as $1,000 or 1k, so people put those in quotes."""
    if isinstance(value, list):
        return [item if isinstance(item, list) else _typed(name, item) for item in value]
    if not isinstance(value, str) or _NUMBER_IN_QUOTES.fullmatch(value):
        return value
    try:
        return parse_amount(value)
    except BadInput as error:
        raise BadInput(f"`{name}`: {error}") from None


def _translate(fields: Fields) -> RecordedHand:
    """Amounts are read twice: first to learn how finely the file counts, then as chips of that size."""
    amounts: list[Decimal] = []

    def note(amount: Decimal) -> int:
        amounts.append(_check_size(amount))
        return int(amount)

    hand = _in_chips(fields, note, 0)
    places = max(-int(amount.normalize().as_tuple().exponent) for amount in amounts)
    if places <= 0:
        return hand
    decimals = 2 if places <= 2 else 4
    return _in_chips(fields, lambda amount: to_chips(amount, decimals), decimals)


def _in_chips(fields: Fields, chips: Callable[[Decimal], int], decimals: int) -> RecordedHand:
    count = len(fields.starting_stacks)
    blinds = [chips(amount) for amount in fields.blinds_or_straddles or ()] or [0] * count
    posted = sum(amount > 0 for amount in fields.blinds_or_straddles or ())
    if (fields.straddles or 0) > posted:
        raise BadInput(f"`_straddles` is {fields.straddles}, but only {posted} blinds are posted.")
    if any(amount < 0 for amount in fields.antes or () if not amount.is_nan()):
        raise BadInput("An ante cannot be negative.")
    antes = [chips(amount) for amount in fields.antes or ()] or [0] * count
    dead = [chips(amount) for amount in fields.dead_blinds or ()] or [0] * count
    cap, rake, *pots = map(chips, (fields.cap, fields.rake or Decimal(0), *fields.pots))
    if min(cap, rake, *pots, *dead) < 0 or any(part > whole for part, whole in zip(dead, antes, strict=True)):
        raise BadInput("`_cap`, `_rake`, `_pots` and `_dead_blinds` cannot be negative, nor the last exceed `antes`.")
    return RecordedHand(
        sign=_sign(fields, chips) | {"decimals": decimals},
        house_rules=fields.house_rules,
        players=fields.players or [f"p{seat + 1}" for seat in range(count)],
        stacks=[UNKNOWN_STACK if _unknown(stack) else chips(stack) for stack in fields.starting_stacks],
        antes=[whole - part for whole, part in zip(antes, dead, strict=True)],
        dead_blinds=dead,
        cap=cap,
        blinds=blinds,
        straddles=max(0, posted - 2) if fields.straddles is None else fields.straddles,
        antes_are_dead=not fields.ante_trimming_status,
        lines=[_line(index, text, count, chips) for index, text in enumerate(fields.actions)],
        commission=None if fields.rake is None else StatedCommission(rake, tuple(pots)),
        finishing_stacks=fields.finishing_stacks,
        winnings=fields.winnings if any(fields.winnings or ()) else None,  # all zero means "not recorded"
    )


def _sign(fields: Fields, chips: Callable[[Decimal], int]) -> dict[str, Any]:
    variant = VARIANTS.get(fields.variant.upper())
    if variant is None and fields.variant not in games():
        raise BadInput(f"There is no variant {fields.variant[:40]!r}. Use {either([*VARIANTS, *games()])}.")
    limit = fields.limit or (variant.limit if variant else None)
    if limit is None:
        raise BadInput(f"The variant {fields.variant!r} needs a `_limit`.")
    for name in ("small_bet", "big_bet") if limit == "fixed-limit" else ("min_bet",):
        if not getattr(fields, name):
            raise BadInput(f"A {limit} hand needs `{name}`.")
    charges = {name: chips(getattr(fields.commission, name)) for name in CHARGED_AMOUNTS}
    return {name: getattr(fields, name) for name in SWITCHES} | {
        "game": variant.game if variant else fields.variant,
        "limit": limit,
        "deck": fields.deck or (variant.deck if variant else 52),
        "award": fields.award or (variant.award if variant else None),
        "bring_in": chips(fields.bring_in),
        "min_bet": chips(fields.small_bet if limit == "fixed-limit" else fields.min_bet),
        "big_bet": chips(fields.big_bet) if limit == "fixed-limit" else 0,
        "max_bet": chips(fields.max_bet),
        "chip": 1 if fields.chip is None else chips(fields.chip),
        "commission": charges | {"percent": float(fields.commission.percent)},
    }


def _line(index: int, text: str, players: int, chips: Callable[[Decimal], int]) -> Line:
    try:
        return parse_action(text, players, chips)
    except BadInput as error:
        raise BadInput(f"Action {index} ({text[:60]!r}): {error}") from None


def _unknown(stack: Decimal) -> bool:
    return stack.is_infinite() and stack > 0


def _check_size(amount: Decimal) -> Decimal:
    if not amount.is_finite() or amount.copy_abs() > LARGEST_AMOUNT or (amount and amount.adjusted() < -20):
        raise BadInput(f"{str(amount)[:30]} is not an amount up to {LARGEST_AMOUNT:,}.")
    return amount
