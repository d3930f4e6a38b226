"""Amounts as people type them, and their conversion to and from whole chips."""

import re
from decimal import Decimal

from floorcall.inputs.errors import BadInput

LARGEST_AMOUNT = 10**12
_MAX_LENGTH = 40
_MAX_CHIP_DIGITS = 18  # what a database's 64-bit integer holds

_AMOUNT = re.compile(r"(?:(?:a|au|nz|us)?\$|[€£¥])? ?(?P<number>[0-9.,][0-9.,' ]*?) ?(?P<scale>[km]?) ?[$€£¥]?")
_EXPONENTS = {"": 0, "k": 3, "m": 6}
_WHOLE = r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?P<gap>[%s' ])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
_WITH_POINT = re.compile(_WHOLE % "," + r"(?:\.(?P<part>[0-9]+))?")
# A decimal comma takes one or two digits, so that it is never mistaken for one between thousands.
_WITH_COMMA = re.compile(_WHOLE % "." + r"(?:,(?P<part>[0-9]{1,2}))?")
_POINT_OR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_BETWEEN_AMOUNTS = re.compile(r"/|;|(?<=[0-9km])\s*[-\N{EN DASH}]|, ", re.IGNORECASE)
_ONE_OR_TWO = re.compile(r"\$?([1-9][0-9]{0,2})[, ]([1-9][0-9]{0,2})")


def parse_amount(text: str) -> Decimal:
    """Read an amount such as "1000", "$1,000", "2.5k", "12.50" or "12,50"."""
    typed = " ".join(text.split())
    if not typed:
        raise BadInput("The amount is missing.")
    if len(typed) > _MAX_LENGTH:
        raise BadInput(f"An amount can be at most {_MAX_LENGTH} characters long.")
    if typed.lstrip("$€£¥ ").startswith(("-", "\N{MINUS SIGN}")):
        raise BadInput(f"{typed!r} is negative: an amount must be zero or more.")

    spelt = _AMOUNT.fullmatch(typed.lower())
    number = spelt and (_WITH_POINT.fullmatch(spelt["number"]) or _WITH_COMMA.fullmatch(spelt["number"]))
    if not spelt or not number:
        raise BadInput(f"{typed!r} is not an amount: write it like 1000, 1,000, 12.50 or 2.5k.")
    if not spelt["scale"] and _POINT_OR_THOUSANDS.fullmatch(number[0]):
        raise BadInput(f"{typed!r} is ambiguous: the point could mark decimals or thousands.")

    whole = "".join(filter(str.isdigit, number["whole"]))
    scaled = Decimal(f"{whole}.{number['part'] or ''}e{_EXPONENTS[spelt['scale']]}")
    if scaled > LARGEST_AMOUNT:
        raise BadInput(f"{typed!r} is too large: the most is {LARGEST_AMOUNT:,}.")
    return Decimal(f"{scaled:f}")  # 2500, where `scaled` would print as 2.5E+3


def parse_count(text: str) -> int:
    """Read a whole number such as "12", "1,000" or "10k". Not "5m", which where things are counted may be minutes."""
    count, left_over = divmod(parse_amount(text), 1)
    if left_over or "m" in text.lower():
        raise BadInput(f"{text.strip()!r} is not a whole number.")
    return int(count)


def split_amounts(text: str) -> list[str]:
    """Part a list such as "1/2", "5-10" or "25, 100, 500"."""
    parts = _BETWEEN_AMOUNTS.split(text)
    # Where a list is asked for, "5,10" and "100 200" are likelier to be two amounts. "1,500" and "2,50" are not.
    if (pair := _ONE_OR_TWO.fullmatch(text.strip())) and int(pair[2]) <= 10 * int(pair[1]):
        raise BadInput(f"{pair[0]!r} could be one amount or two. For two, write {pair[1]}/{pair[2]}.")
    return parts


def to_chips(amount: Decimal | int, decimals: int) -> int:
    """The amount in whole units of 10**-decimals. Nothing is ever rounded."""
    amount = Decimal(amount)
    if not amount.is_finite():
        raise BadInput(f"{amount} is not an amount.")
    if not amount:
        return 0
    # Sizing by the exponent first keeps 1e999999999 and 1e-999999999 from being written out in full.
    digits = amount.adjusted() + 1 + decimals
    if digits > _MAX_CHIP_DIGITS:
        raise BadInput(f"{amount:.6g} is too large: chips are counted to {_MAX_CHIP_DIGITS} digits.")
    if digits > 0:
        numerator, denominator = amount.as_integer_ratio()
        chips, left_over = divmod(numerator * 10**decimals, denominator)
        if not left_over:
            return int(chips)
    raise BadInput(f"{amount} is finer than the smallest chip, which is {format_chips(1, decimals)}.")


def from_chips(chips: int, decimals: int) -> Decimal:
    return Decimal(f"{chips}e{-decimals}")


def format_chips(chips: int, decimals: int = 0) -> str:
    """Write chips for reading: "1,250" or "12.50"."""
    return f"{from_chips(chips, decimals):,f}"
