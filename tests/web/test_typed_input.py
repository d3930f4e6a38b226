"""Fields that must go through the shared readers, and the browser's own reader of amounts."""

from collections import defaultdict
from itertools import product
from random import Random

import pytest

from floorcall.inputs import BadInput, parse_amount, to_chips
from floorcall.room.house import HouseSettings
from floorcall.rulebooks import Refusal
from floorcall.web.plain_forms import whole_number
from floorcall.web.tournaments.commands import command_for
from tests.support.junk import JUNK
from tests.support.pages import words


def test_the_browser_reads_amounts_as_the_room_does(people):
    def in_the_room(text, decimals):
        try:
            return to_chips(parse_amount(text), decimals)
        except BadInput:
            return None

    random, pieces = Random(8), ["1", "12", "50", "250", "000", "0", ",", ",", ".", ".", " ", "'", "k", "M", "$", "NZ$"]
    texts = {"".join(random.choices(pieces, k=random.randint(1, 5))) for _ in range(5000)}
    texts |= {*filter(str.isprintable, JUNK), "1\N{NO-BREAK SPACE}000", "1.000,50 €", "1000000m", "1000001m"}
    cases = list(product(sorted(text for text in texts if not text.strip().endswith(".")), (0, 2)))
    read = "cases => import('/static/js/amounts.js').then(({ parseChips }) => cases.map((it) => parseChips(...it)))"
    page = people.open("/")
    found = dict(zip(cases, page.evaluate(read, list(map(list, cases))), strict=True))
    assert {case: chips for case, chips in found.items() if chips != in_the_room(*case)} == {}
    assert sum(map(bool, found.values())) > 500
    assert page.evaluate(read, [["12.", 2], ["1.250", 3]]) == [1200, 1250]


def test_blinds_with_only_a_comma_between_them_open_no_table(ann):
    assert "For two, write 5/10" in words(ann.http.post("/host", data={"blinds": "5,10"}))


def test_a_time_with_a_point_keeps_its_minutes():
    house = HouseSettings()
    assert house.when(house.instant("2027-03-31 19.30")) == "31 Mar 2027 19:30"
    assert house.instant("31 Mar 2027 19:30") == house.instant("2027-03-31T19:30")


def test_a_whole_number_may_have_thousands_but_not_cents():
    assert whole_number("#1,250", "A hand") == 1250
    with pytest.raises(Refusal, match="whole number"):
        whole_number("12,50", "A hand")


def test_cards_cut_for_a_tie_are_read_like_any_others():
    typed = defaultdict(str, {"do": "knock-out", "began-1": "1k", "cut-1": "a♠10H"})
    assert list(command_for(typed, HouseSettings()).cuts[1]) == ["As", "Th"]
