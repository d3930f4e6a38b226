import pytest

from floorcall import tournaments
from floorcall.rulebooks import IllegalSign, Refusal
from floorcall.tournaments import commands as c
from tests.support.tournament_model import STACK, Event, clauses

REBUY = {"chips": STACK, "until_level": 2, "price_cents": 50_00}
ADD_ON = {"chips": 2000, "level": 2, "price_cents": 50_00}


@pytest.mark.parametrize(
    "book",
    [
        pytest.param("nsw", marks=clauses("nsw 28.3.1", "nsw 28.9.7")),
        pytest.param("canberra", marks=clauses("canberra 20.20")),
        pytest.param("adelaide", marks=clauses("adelaide 90")),
    ],
)
def test_an_entry_is_split_between_the_pool_and_the_house_and_touches_no_other_account(book):
    event = Event(book, 2, start=False)
    assert {account: cents for (_, account), cents in event.ledger.items()} == {
        "cage/p1": -110_00,
        "cage/p2": -110_00,
        "tournament/t/pool": 200_00,
        "house/fees/t": 20_00,
    }


@pytest.mark.clause("nsw 28.7.1")
@pytest.mark.clause("nsw 28.7.2")
def test_everybody_starts_with_the_same_chips_which_are_the_tournaments_own():
    event = Event("nsw", 3, entry={"early_chips": 500, "late_until_level": 1})
    event.enter(4)
    assert [each.stack for each in event.orders().seats.values()] == [STACK] * 4
    assert event.ledger["chips/t", "tournament/t/in-play"] == 4 * STACK


@pytest.mark.clause("adelaide 95")
def test_an_early_entrant_may_have_more_chips():
    event = Event("adelaide", 2, entry={"early_chips": 500, "late_until_level": 1})
    event.enter(3)
    assert [each.stack for each in event.view.entrants.values()] == [1500, 1500, 1000]


@pytest.mark.clause("canberra 20.6")
def test_a_single_entry_outranks_the_conditions():
    event = Event("canberra", 4, entry={"late_until_level": 3, "re_entries": 2})
    event.refuses(c.Enter("P1", "p1"), "entered", "canberra 20.6")
    event.knock_out(1)
    event.refuses(c.Enter("Another name", "p1"), "single-entry", "canberra 20.6")


def test_guests_are_known_by_name_and_players_by_id():
    event = Event()
    event.do(c.Enter("Sam"), c.Enter("Sam", "a"), c.Enter("Sam", "b"))
    event.refuses(c.Enter(" sam "), "entered")
    event.refuses(c.Enter(" "), "name")
    assert event.wall.entries == 3


@pytest.mark.parametrize(
    ("book", "term", "told"),
    [
        pytest.param("nsw", "signed", "signed", marks=clauses("nsw 28.4.3")),
        pytest.param("adelaide", "signed", "signed", marks=clauses("adelaide 100b")),
        pytest.param("adelaide", "members_only", "member", marks=clauses("adelaide 100a")),
    ],
)
def test_an_entry_may_need_a_signature_or_membership(book, term, told):
    event = Event(book, entry={term: True})
    with pytest.raises(Refusal, match=book):
        event.enter(1)
    event.enter(1, **{told: True})
    assert event.wall.entries == 1


@pytest.mark.clause("adelaide 89")
def test_the_field_is_limited_as_the_conditions_say():
    Event("adelaide", 3, start=False, entry={"most_entrants": 3}).refuses(c.Enter("More"), "full")
    Event("adelaide", 4, start=False, seats=2, tables=2, entry={"reserves": False}).refuses(c.Enter("More"), "full")
    Event("adelaide", 3, start=False, entry={"least_entrants": 4}).refuses(c.Start(), "too-few")


@pytest.mark.clause("nsw 28.7.3")
def test_whoever_has_not_paid_the_buy_in_at_the_start_is_out_and_the_fee_is_kept():
    event = Event("nsw", 3, start=False)
    event.enter(4, paid="fee")
    event.do(c.Start())
    assert (event.wall.left, event.wall.pool_cents, event.cents("house/fees/t")) == (3, 300_00, 40_00)
    assert event.chips == 3 * STACK


@pytest.mark.parametrize(
    ("book", "minutes", "cost"),
    [
        pytest.param("nsw", 0, 0, marks=clauses("nsw 28.3.2")),
        pytest.param("nsw", None, 110_00, marks=clauses("nsw 28.3.2")),
        pytest.param("canberra", 0, 110_00, marks=clauses("canberra 20.21")),
    ],
)
def test_a_withdrawal_is_refunded_only_if_rulebook_and_conditions_allow(book, minutes, cost):
    event = Event(book, 3, start=False, entry={"withdrawal_minutes": minutes})
    event.do(c.Withdraw(1))
    assert (event.cents("cage/p1"), event.wall.left) == (-cost, 2)


@pytest.mark.parametrize(
    "clause", [pytest.param(each, marks=clauses(each)) for each in ("nsw 28.3.5", "canberra 20.21", "adelaide 89")]
)
def test_cancelling_refunds_everybody_in_full(clause):
    event = Event(clause.split()[0], 5)
    event.knock_out(2)
    event.do(c.Cancel("Power cut"))
    assert (set(event.ledger.values()), event.last_act.clause) == ({0}, clause)
    event.refuses(c.Enter("Late"), "entries-closed")


@pytest.mark.parametrize(
    "clause", [pytest.param(each, marks=clauses(each)) for each in ("nsw 28.5.5", "canberra 20.12")]
)
def test_a_substitute_plays_the_entrants_seat_if_the_conditions_allow(clause):
    book = clause.split()[0]
    Event(book, 3).refuses(c.Substitute(1, "Sub"), "no-substitutes", clause)
    event = Event(book, 3, play={"substitutes": True})
    event.do(c.Substitute(1, "Sub"))
    assert event.orders().seats[event.seat(1).number].name == "Sub"


@pytest.mark.parametrize(
    ("book", "most"),
    [
        pytest.param("christchurch", STACK, marks=clauses("christchurch 29")),
        pytest.param("nsw", 999, marks=clauses("nsw 28.1.1")),
        pytest.param("adelaide", 999, marks=clauses("adelaide 95")),
        pytest.param("wa", 0, marks=clauses("wa 8.8")),
    ],
)
def test_each_rulebook_has_its_greatest_stack_for_a_rebuy(book, most):
    event = Event(book, 3, rebuy=REBUY)
    event.refuses(c.Rebuy(1, most + 1), "rebuy-stack")
    event.do(c.Rebuy(1, most))
    assert (event.view.entrants[1].stack, event.chips) == (most + STACK, 4 * STACK)


@pytest.mark.clause("canberra 20.14")
def test_canberra_has_no_rebuys():
    Event("canberra", 3, rebuy=REBUY).refuses(c.Rebuy(1, 0), "no-rebuys", "canberra 20.14")


@pytest.mark.clause("christchurch 29")
def test_a_player_with_no_chips_rebuys_before_adding_on():
    event = Event("christchurch", 3, rebuy=REBUY, add_on=ADD_ON)
    event.refuses(c.AddOn(1), "add-on-closed")
    event.wait(minutes=25)
    event.report(1, stacks={1: 0, 2: 2000})
    event.refuses(c.AddOn(1), "add-on", "christchurch 29")
    event.do(c.Rebuy(1), c.AddOn(1))
    event.refuses(c.AddOn(1), "add-on")
    assert event.view.entrants[1].stack == 3000


@pytest.mark.clause("nsw 28.3.2")
def test_rebuys_and_add_ons_go_to_the_pool_until_they_close():
    event = Event("nsw", 3, rebuy=REBUY, add_on=ADD_ON)
    event.wait(minutes=39)
    event.do(c.Rebuy(1, 0), c.AddOn(2))
    assert (event.cents("tournament/t/pool"), event.wall.pool_known) == (400_00, False)
    event.wait(minutes=1)
    event.refuses(c.Rebuy(1, 0), "rebuys-closed")
    assert event.wall.pool_known


@pytest.mark.clause("wa 8.8")
@pytest.mark.clause("wa 4.1")
def test_a_pub_league_allows_three_buy_backs_and_no_commission():
    event = Event("wa", 24, seats=8, rebuy=REBUY, play={"rotating_deal": True})
    event.do(*[c.Rebuy(1, 0)] * 3, c.Rebuy(2, 0))
    event.refuses(c.Rebuy(1, 0), "buy-backs", "wa 8.8")
    sign = event.orders().sign
    with pytest.raises(IllegalSign, match=r"wa 4\.1"):
        type(sign)(rulebook="wa", blinds=sign.blinds, tournament=sign.tournament, commission={"percent": 5})


def test_an_online_player_acts_only_for_themselves():
    event = Event(field=2, start=False, dealing="online")

    def ask(player, command):
        event.change(lambda t: tournaments.decide_for_player(t, player, command, event.now, event.source))

    ask("me", c.Enter("Me", "p1", paid="nothing"))
    with pytest.raises(Refusal, match="not yours"):
        ask("me", c.Withdraw(1))
    ask("me", c.Withdraw(3, mistake="I would like my money back"))
    assert event.cents("cage/me") == -110_00
