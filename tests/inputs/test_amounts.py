from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from floorcall.inputs import BadInput, format_chips, from_chips, parse_amount, to_chips


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("0", "0"),
        ("1000", "1000"),
        ("$1,000", "1000"),
        ("NZ$ 1,000.25", "1000.25"),
        ("1k", "1000"),
        ("2.5K", "2500"),
        ("1.125k", "1125"),
        ("2,5k", "2500"),
        ("1.5m", "1500000"),
        ("12.50", "12.50"),
        ("12,50", "12.50"),
        ("12,50 €", "12.50"),
        (".5", "0.5"),
        ("0.125", "0.125"),
        (" 1 000 ", "1000"),
        ("1\N{NO-BREAK SPACE}000,5", "1000.5"),
        ("1'000", "1000"),
        ("1.000,50", "1000.50"),
        ("1.000.000", "1000000"),
        ("1,000,000,000,000", "1000000000000"),
    ],
)
def test_amounts_are_read_as_people_type_them(text, amount):
    assert str(parse_amount(text)) == amount


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "missing"),
        ("-5", "negative"),
        ("$-5", "negative"),
        ("1.000", "ambiguous"),
        ("$12.500", "ambiguous"),
        ("1,000,000,000,001", "too large"),
        ("2000000m", "too large"),
        ("9" * 5000, "at most 40 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refused_amount_is_told_why(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_amount(text)


@pytest.mark.parametrize(
    "text",
    ["nan", "inf", "1e3", "1_000", "2²", "k", "$", ".", ",", "5 10", "1/2", "1,2345", "0,500", "1,00,000", "1,000 000"],
)
def test_other_text_is_never_guessed_at(text):
    with pytest.raises(BadInput, match="not an amount"):
        parse_amount(text)


@settings(max_examples=300)
@given(st.text("019.,' $km-", max_size=12))
def test_any_text_gives_an_amount_in_range_or_a_refusal(text):
    try:
        amount = parse_amount(text)
    except BadInput:
        return
    assert 0 <= amount <= 10**12


@pytest.mark.parametrize(
    ("amount", "decimals", "chips"),
    [(Decimal("12.50"), 2, 1250), (Decimal("12.00"), 0, 12), (7, 2, 700), (Decimal("-0.01"), 2, -1), (0, 2, 0)],
)
def test_amounts_convert_to_whole_chips_and_back(amount, decimals, chips):
    assert to_chips(amount, decimals) == chips
    assert from_chips(chips, decimals) == amount


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        ("0.005", "smallest chip, which is 0.01"),
        ("1.005", "smallest chip"),
        ("1." + "0" * 30 + "1", "smallest chip"),
        ("1e-999999999", "smallest chip"),
        ("1e999999999", "too large"),
        ("inf", "not an amount"),
        ("nan", "not an amount"),
    ],
)
def test_chips_are_never_rounded(amount, cause):
    with pytest.raises(BadInput, match=cause):
        to_chips(Decimal(amount), 2)


@pytest.mark.parametrize(
    ("chips", "decimals", "text"),
    [(1250, 0, "1,250"), (1250, 2, "12.50"), (5, 2, "0.05"), (0, 2, "0.00"), (-123456, 2, "-1,234.56")],
)
def test_chips_are_written_for_reading(chips, decimals, text):
    assert format_chips(chips, decimals) == text


@given(st.integers(0, 10**12), st.integers(0, 2))
def test_written_chips_read_back_the_same(chips, decimals):
    assert to_chips(parse_amount(format_chips(chips, decimals)), decimals) == chips
