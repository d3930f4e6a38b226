"""Amounts and cards, as every format writes them."""

import re
from decimal import Decimal

from floorcall.cards import BadCard, Card, parse_cards
from floorcall.inputs import BadInput, from_chips, parse_amount
from floorcall.rulebooks import Sign

Cards = tuple[Card | None, ...]

_PLAIN_NUMBER = re.compile(r"[0-9]{1,12}(\.[0-9]{1,8})?")


def read_amount(text: str) -> Decimal:
    # Programs write a full stop for the decimal point; only what a person or a spreadsheet wrote can be ambiguous.
    return Decimal(text) if _PLAIN_NUMBER.fullmatch(text) else parse_amount(text)


def read_cards(text: str) -> Cards:
    try:
        return tuple(parse_cards(text))
    except BadCard as error:
        raise BadInput(str(error)) from None


def written_amount(sign: Sign, chips: int) -> int | Decimal:
    return chips // sign.dollar if chips % sign.dollar == 0 else from_chips(chips, sign.decimals)
