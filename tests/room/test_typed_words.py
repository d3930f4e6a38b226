import pytest

from floorcall.room.promotions.occasion import given
from floorcall.room.typed import note, reason
from floorcall.rulebooks import Refusal


@pytest.mark.parametrize("check", [note, reason, lambda text: given(text, "the reason")])
def test_words_for_the_record_are_tidied_and_hold_nothing_unprintable(check):
    assert check(" Keyed \u202e twice\n") == "Keyed twice"
    with pytest.raises(Refusal, match=r"U\+001B"):
        check("Keyed \x1b[2J twice")


def test_a_note_may_be_blank_and_a_reason_may_not():
    assert note(" ") == ""
    with pytest.raises(Refusal, match="A reason cannot be empty"):
        reason(" ")
