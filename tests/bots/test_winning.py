import pytest

from benchmarks.bots import FAMILIES, RIVALS, Family, duplicate_deals, interval
from floorcall.rulebooks import usual_sign

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("rival", RIVALS)
def test_a_computer_clearly_beats_a_simple_rival_over_a_mix_of_games(rival):
    # The fixed limit keeps a few huge pots from drowning so short a run.
    signs = [sign for family in FAMILIES.values() for sign in family.signs if sign.limit == "fixed-limit"]
    mean, margin = interval(list(duplicate_deals(Family(signs), RIVALS[rival], 2, 180, seed=1, seconds=[])))
    assert mean > margin


def test_standing_pat_on_anything_and_raising_does_not_beat_a_computer():
    single_draw = Family([usual_sign("standard", "deuce-to-seven-single-draw", "fixed-limit")])
    mean, margin = interval(list(duplicate_deals(single_draw, RIVALS["Always-raise"], 2, 200, seed=1, seconds=[])))
    assert mean > margin
