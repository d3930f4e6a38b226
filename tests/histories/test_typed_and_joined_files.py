import io

import pytest
from openpyxl import Workbook

from tests.histories.test_reading_pokerstars import STUD
from tests.support.hand_files import phh
from tests.support.logs import audit_file, audited, fault, nets, now_log, ohh, stars


@pytest.mark.parametrize("typed", ["1,000", "1k", "1K"])
def test_amounts_may_be_typed_in_any_format(typed):
    for text in (
        stars().replace("$1000", f"${typed}"),
        now_log().replace("(1000)", f"({typed})"),
        ohh().replace("1000", f'"${typed}"'),
        phh(starting_stacks=[f"${typed}"] * 3, min_bet="$10"),
    ):
        [hand] = audited(text)
        assert (hand.outcome.status, hand.outcome.hand.stacks) == ("complete", [1000] * 3)


def test_an_ambiguous_amount_is_named_with_its_field():
    assert "`starting_stacks`: '1.000' is ambiguous" in fault(phh(starting_stacks=["1.000"] * 3))[1]


def test_a_hand_may_be_copied_with_its_markdown_fence():
    assert nets(f"```toml\n{phh(winnings=[60, 0, 0])}```\n") == {"p1": 30, "p2": -30}


def test_older_words_for_the_limit_and_the_bring_in_are_read():
    usual = stars(STUD, "7 Card Stud Limit ($10/$20 USD)", button=None)
    assert nets(usual.replace("brings in for", "brings-in low for").replace("Limit", "Fixed Limit")) == nets(usual)


@pytest.mark.parametrize(("first", "second"), [(stars, now_log), (ohh, stars), (now_log, ohh), (stars, phh)])
def test_hands_joined_on_in_another_format_are_not_dropped_in_silence(first, second):
    report = audit_file((first() + second()).encode(), "joined")
    assert [hand.verdict for hand in report.hands] == ["agrees"]
    assert f"joined: Line {len(first().splitlines()) + 1} is in another format" in report.unreadable[0].error


def test_joined_phh_files_are_told_to_number_their_hands():
    assert "Put [1], [2]" in fault(phh() + phh())[1]


def test_a_workbook_gets_one_message():
    Workbook().save(saved := io.BytesIO())
    [workbook] = audit_file(saved.getvalue(), "log.xlsx").unreadable
    assert "Save it as CSV" in workbook.error
