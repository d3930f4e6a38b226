import tomllib

import pytest

from floorcall.histories import write_phh
from floorcall.practice.simulation import simulate
from floorcall.rulebooks import usual_sign
from tests.support.hand_files import answers


def written(sign, **details):
    state, _ = next(simulate(sign, 3, seed=1))
    return write_phh(1, state.terms, state.posts, state.facts, state.pack.faces, details)


@pytest.mark.parametrize(
    "name", ["a.b: c", 'Jo "Ace"', "O'Neil", "'''", '"""', "back\\slash", "# no", "[2]", "Zoë 李 🂡", "a\nb\x7f\u2028"]
)
def test_a_name_survives_a_round_trip(name):
    sign, names = usual_sign("standard", "holdem", "no-limit"), [name, "Bo", "Cy"]
    given = answers(written(sign, players=names) + written(sign))
    assert [hand["players"] for hand in given] == [names, ["p1", "p2", "p3"]]


def test_an_ordinary_hand_is_plain_phh():
    hand = tomllib.loads(written(usual_sign("standard", "holdem", "no-limit")))["1"]
    assert hand["variant"] == "NT"
    assert not [name for name in hand if name.startswith("_")]


def test_a_game_that_other_tools_would_misread_has_no_phh_code():
    hand = tomllib.loads(written(usual_sign("wa", "seven-card-stud", "fixed-limit")))["1"]
    assert (hand["variant"], hand["_limit"], hand["_rulebook"]) == ("seven-card-stud", "fixed-limit", "wa")
    assert not {"blinds_or_straddles", "bring_in"} & set(hand)
