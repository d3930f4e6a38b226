import pytest

from floorcall.tournaments import commands as c
from floorcall.tournaments.shares import icm, share_out
from tests.support.tournament_model import Event, clauses

PERCENTS = {"percents": [50, 30, 20]}


def finish(event):
    event.play_down_to(0)
    event.do(c.PayPrizes())
    return event


@pytest.mark.parametrize(
    "clause", [pytest.param(each, marks=clauses(each)) for each in ("canberra 20.18", "adelaide 107")]
)
def test_the_whole_pool_is_paid_out(clause):
    event = Event(clause.split()[0], 7, entry={"buy_in_cents": 33_33}, prizes={})
    event.play_down_to(0)
    event.refuses(c.PayPrizes(), "prizes")
    event.refuses(c.PublishPrizes((200_00, 33_00)), "prizes", clause)
    event.refuses(c.PublishPrizes((33_31, 200_00)), "prizes")
    event.do(c.PublishPrizes((200_00, 33_31)), c.PayPrizes())
    assert (event.cents("tournament/t/pool"), event.cents("cage/p1")) == (0, 200_00 - 43_33)


def test_a_published_list_lapses_when_the_pool_grows():
    event = Event(field=2, prizes={}, entry={"late_until_level": 1})
    event.do(c.PublishPrizes((200_00,)))
    event.enter(3)
    assert (event.wall.prizes, event.view.prizes_published) == ([], False)


def test_a_field_smaller_than_the_prize_list_still_takes_the_whole_pool():
    assert finish(Event(field=2)).won == {1: 125, 2: 75}


@pytest.mark.clause("nsw 28.3.4")
@pytest.mark.parametrize(("field", "funded"), [(3, 0), (4, 200_00), (7, 0)])
def test_a_guarantee_is_made_up_once_it_has_its_entries(field, funded):
    event = finish(Event("nsw", field, prizes=PERCENTS | {"guarantee_cents": 600_00, "guarantee_entries": 4}))
    assert (event.cents("house/funding"), event.results.pool_cents) == (-funded, field * 100_00 + funded)


@pytest.mark.parametrize(
    "book",
    [pytest.param("nsw", marks=clauses("nsw 28.3.3")), pytest.param("adelaide", marks=clauses("adelaide 108"))],
)
def test_what_the_house_adds_comes_on_top_of_the_pool(book):
    goods = [{"place": 1, "what": "A trophy", "value_cents": 90_00}]
    event = finish(Event(book, 3, prizes=PERCENTS | {"added_cents": 100_00, "in_kind": goods}))
    assert event.won == {1: 200, 2: 120, 3: 80}
    assert [[each.what for each in result.in_kind] for result in event.results.results] == [["A trophy"], [], []]


def test_a_freeroll_is_paid_for_by_the_house():
    event = finish(Event(field=5, entry={"buy_in_cents": 0, "fee_cents": 0}, prizes=PERCENTS | {"added_cents": 50_00}))
    assert (event.cents("house/funding"), event.cents("cage/p1"), event.cents("cage/p5")) == (-50_00, 25_00, 0)


def test_a_deal_that_all_agree_ends_the_event_and_leaves_lower_prizes_alone():
    Event(field=2).refuses(c.ProposeDeal(), "no-deals")
    event = Event(field=4, prizes=PERCENTS | {"deals": True})
    event.knock_out(4, 3)
    event.refuses(c.ProposeDeal({1: 1000, 2: 2000}), "count")
    event.do(c.ProposeDeal({1: 1000, 2: 3000}), c.AnswerDeal(1, True), c.AnswerDeal(2, True), c.PayPrizes())
    assert event.won == {2: 180, 1: 140, 3: 80}


def test_a_deal_lapses_if_the_stacks_change():
    event = Event(field=2, prizes=PERCENTS | {"deals": True})
    event.do(c.ProposeDeal(), c.CountChips({1: 1, 2: 1999}))
    event.refuses(c.AnswerDeal(1, True), "no-deal")


def test_icm_agrees_with_a_case_worked_by_hand():
    assert icm([50, 30, 20], [70, 30]) == pytest.approx([45.1786, 32.25, 22.5714], abs=1e-4)


def test_shares_are_whole_units_that_add_up():
    assert share_out(100_07, [1, 1, 1], 100) == [34_07, 33_00, 33_00]


@pytest.mark.parametrize("seed", range(5))
def test_a_drawn_chip_race_gives_nobody_two_chips(seed):
    levels = [{"blinds": [25, 50], "minutes": 1, "colour_up": 100}, {"blinds": [100, 200]}]
    event, odd = Event(field=4, seed=seed, chip=25, levels=levels), {1: 75, 2: 75, 3: 75, 4: 25}
    event.refuses(c.RaceChips(1, odd), "race")
    event.wait(minutes=1)
    event.do(c.RaceChips(1, odd))
    won = sorted(each.stack + odd[number] - 1000 for number, each in event.view.entrants.items())
    assert (won, event.chips) == ([0, 100, 100, 100], 4050)


def test_the_house_funds_only_the_prizes_that_people_win():
    free, prizes = {"buy_in_cents": 0, "fee_cents": 0}, {"percents": [70, 30], "added_cents": 100_00}
    event = Event(dealing="online", entry=free, prizes=prizes)
    event.do(c.Enter("Computer", "computer-1"), c.Enter("P2", "p2"), c.Start())
    event.report(1, stacks={1: 2000, 2: 0})
    assert (event.won, event.cents("house/funding")) == ({1: 70, 2: 30}, -30_00)
    event.do(c.RuleIneligible(1, "Only a computer"))
    assert (event.cents("house/funding"), event.cents("tournament/t/pool")) == (-100_00, 0)


@pytest.mark.clause("canberra 20.18")
def test_a_prize_that_nobody_is_left_to_win_goes_to_the_others():
    event = Event("canberra", 3)
    event.do(c.Disqualify(1, "Abuse"))
    event.knock_out(2)
    event.do(c.PayPrizes())
    assert (event.cents("tournament/t/pool"), sum(event.won.values())) == (0, 300)
