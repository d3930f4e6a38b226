"""A program written against a release keeps working, and what a release stored keeps its shape."""

from tests.promises.interface import offered, promised


def test_nothing_promised_has_gone_or_changed_and_nothing_is_offered_unawares():
    now, before = offered(), promised()
    assert not sorted(before - now), "These were released, so they must stay as they are."
    assert not sorted(now - before), "To keep these for good, run `python -m tests.promises.interface`."
