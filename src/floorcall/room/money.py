"""Sums of money, as staff type and read them. They are kept in cents."""

from floorcall.inputs import BadInput, format_chips, parse_amount, to_chips
from floorcall.rulebooks import Refusal, Sign

DECIMALS = 2
DOLLAR = 100


def dollars(cents: int) -> str:
    return f"{'-' * (cents < 0)}${in_dollars(abs(cents))}"


def in_dollars(*amounts: int) -> str:
    """As they would be typed into a field: "12.50", or "1/2"."""
    return "/".join(format_chips(cents, DECIMALS).removesuffix(".00") for cents in amounts)


def worth(sign: Sign, chips: int) -> int:
    return chips * DOLLAR // sign.dollar


def in_chips(sign: Sign, cents: int, table_name: str) -> int:
    chips, odd = divmod(cents * sign.dollar, DOLLAR)
    if odd:
        raise Refusal("amount", f"{table_name} has no chip smaller than {sign.text(sign.chip)}.")
    return chips


def to_cents(text: str) -> int:
    return to_chips(parse_amount(text), DECIMALS)


def typed_cents(label: str, text: str) -> int:
    try:
        return to_cents(text)
    except BadInput as error:
        raise Refusal("amount", f"{label}: {error}") from None


def optional_cents(label: str, text: str) -> int | None:
    return typed_cents(label, text) if text.strip() else None
