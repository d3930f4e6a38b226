"""Every reader answers whatever it is given. FLOORCALL_SEEDS multiplies the cases."""

import codecs
import json
import os
import re
from contextlib import suppress
from random import Random

import pytest

from floorcall.cli.replay_report import describe
from floorcall.histories import Format, Inexpressible, ReplayedHand, answer, convert
from tests.histories.test_reading_pokerstars import STUD
from tests.support.hand_files import phh
from tests.support.logs import audit_file, audited, fault, nets, now_entries, now_log, ohh, stars

CASES = 150 * int(os.environ.get("FLOORCALL_SEEDS", "1"))
ODD_WORDS = (
    "0",
    "-1",
    "0.001",
    "9" * 30,
    "1e9",
    "1,5",
    "NaN",
    "null",
    "[]",
    "{}",
    '"',
    "??",
    "As",
    "Jk",
    "\n",
    "\\ud800",
)
SAMPLES = {
    "pokerstars": stars(),
    "stud": stars(STUD, "7 Card Stud Limit ($10/$20 USD)", button=None),
    "pokernow": now_log(),
    "ohh": ohh(indent=1),
    "phh": phh(_rake=3, _cap=500, _dead_blinds=[0, 0, 0], seats=[1, 3, 6], year=2024, month=3, day=9),
}


def damaged(text, rng):
    """Swap, drop or repeat a few words, numbers or lines."""
    for _ in range(rng.randint(1, 3)):
        parts = re.split(rng.choice((r"(\w+)", r"([0-9.]+)", r"([^\n]*\n)", r"(\W)")), text)
        if len(parts) > 1:
            here, there = (rng.randrange(1, len(parts), 2) for _ in range(2))
            parts[here] = rng.choice((rng.choice(ODD_WORDS), "", parts[there], parts[here] + parts[there]))
        text = "".join(parts)
    return text


def check_answered(text, rulebook):
    report = audit_file(text.encode(), "damaged", rulebook)
    assert report.hands or report.unreadable
    for hand in report.hands:
        assert json.dumps(answer(hand.outcome), allow_nan=False)
        assert list(describe(hand, steps=True))
        for format in Format if isinstance(hand.outcome, ReplayedHand) and not rulebook else ():
            with suppress(Inexpressible):
                assert convert(hand.outcome, format, 1).encode()


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.slow
def test_a_damaged_file_always_gets_an_answer(sample):
    rng = Random(sample)
    for _ in range(CASES):
        check_answered(damaged(SAMPLES[sample], rng), rng.choice((None, None, "nsw", "canberra")))


def three_hands(sample):
    if sample == "pokernow":
        return now_log([entry for number in (1, 2, 3) for entry in now_entries(number=number)])
    return "".join(f"[{number}]\n" * (sample == "phh") + SAMPLES[sample] for number in (1, 2, 3))


@pytest.mark.parametrize(
    ("mark", "damage"), [(b"", bytes(4096)), (b"", b"\x81"), (codecs.BOM_UTF8, b"\xe2\x99")], ids=range(3)
)
@pytest.mark.parametrize(
    ("sample", "word"), [("pokerstars", b"folds"), ("pokernow", b"folds"), ("ohh", b"Fold"), ("phh", b"cbr")]
)
def test_bytes_that_are_not_text_cost_only_their_own_hand(sample, word, mark, damage):
    first, second, third, last = three_hands(sample).encode().split(word)
    report = audit_file(mark + first + word + second + damage + third + word + last, "hands")
    before, spoilt, after = report.hands
    assert (report.unreadable, before.outcome.status, after.outcome.status) == ([], "complete", "complete")
    assert "The text is damaged" in spoilt.outcome.error


def test_damage_in_chat_or_between_hands_costs_nothing():
    chatty = stars().replace("Cy: folds", 'Cy said, "\0"\nCy: folds')
    assert [hand.verdict for hand in audited(chatty + "\0" * 4096 + stars())] == ["agrees", "agrees"]


def test_a_picture_is_refused_whole():
    [picture] = audit_file(b"\x89PNG\0" + Random(1).randbytes(5000), "table.png").unreadable
    assert picture.error == "table.png is not a text file: it holds binary data."


def test_a_file_is_named_even_if_its_name_is_a_word_of_the_message():
    assert audit_file(b"minutes", "hand").unreadable[0].error.startswith("hand: It holds no hand")


def test_a_draw_of_more_cards_than_were_discarded_is_named():
    play = (
        "Ann: posts small blind $5; Bo: posts big blind $10; *** DEALING HANDS ***; Dealt to Ann [2s 7s 5h 3c Qh]; "
        "Cy: folds; Ann: calls $5; Bo: checks; Ann: discards 1 card [Qh]; Dealt to Ann [2s 7s 5h 3c] [4d 9d]"
    )
    text = stars(play, "5 Card Draw No Limit ($5/$10 USD)")
    assert fault(text) == ("unreadable", "Line 14: Ann discards 1 and is dealt 2.")


def test_no_break_spaces_in_a_poker_now_log_are_spaces():
    assert nets(now_log().replace(" ", "\xa0")) == {"Ann": 30, "Bo": -30}


def test_a_nameless_player_goes_by_their_seat():
    assert nets(ohh().replace('"Ann"', '""')) == {"Seat 1": 27, "Bo": -30}
