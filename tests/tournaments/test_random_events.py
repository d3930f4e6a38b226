"""Whatever the format, and whatever staff and players try, an event ends with its chips, seats and money in order."""

import os
from contextlib import suppress
from random import Random

import pytest

from floorcall import tournaments
from floorcall.rulebooks import Refusal, rulebook_ids
from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import Seat
from tests.support.tournament_model import Event

SEEDS = 60 * int(os.environ.get("FLOORCALL_SEEDS", "1"))


def random_terms(luck):
    length = luck.choice([{"minutes": 10}, {"hands": 6}])
    heat = {"kind": "heat", "advance": luck.randint(1, 3), "per_table": luck.random() < 0.5}
    heat |= luck.choice([{}, {"minutes": 30}, {"hands": 5}])
    repechage = {"name": "Again", "kind": "repechage", "buy_in_cents": luck.choice([0, 20_00])}
    heats = [{"name": "A", **heat}, {"name": "B", **heat}, *[repechage] * luck.randint(0, 1), {"name": "Final"}]
    return {
        "dealing": luck.choice(["online", "console", "unfollowed"]),
        "seats": luck.choice([2, 3, 6, 9]),
        "tables": luck.choice([0, 0, 2, 4]),
        "entry": {"late_until_level": luck.randint(0, 3), "re_entries": luck.randint(0, 2), "withdrawal_minutes": 0},
        "levels": [{"blinds": [n, 2 * n], "break_minutes": 5 * (n == 2), **length} for n in range(1, 9)],
        "rebuy": luck.choice([None, {"chips": 1000, "until_level": 2, "price_cents": 50_00, "most": 2}]),
        "add_on": luck.choice([None, {"chips": 500, "level": 2, "price_cents": 25_01}]),
        "prizes": {"percents": [40, 30, 20, 10], "guarantee_cents": luck.choice([0, 3000_00]), "deals": True},
        "play": {"final_table": luck.choice([0, 5]), "transfers": True},
        "special_rounds": luck.choice([[], [{"kind": "bonus", "level": 1, "chips": 99}]]),
    } | luck.choice(
        [{}, {}, {}, {"sessions": heats}, {"sessions": [{"name": "Timed", "minutes": 45}]}, {"bracket": {}}]
    )


def random_command(event, luck):
    t = event.t
    who, other = (luck.randint(1, len(t.entrants)) for _ in range(2))
    seat, newcomer = Seat(luck.randint(1, 4), luck.randint(1, 6)), len(t.entrants) + 1
    return luck.choice(
        [
            c.Enter(f"P{newcomer}", f"p{newcomer}", paid=luck.choice(["all", "fee", "nothing"])),
            c.Enter(f"P{who}", f"p{who}"),
            c.Withdraw(who),
            c.Transfer(who, 2),
            c.ReserveSeat(who, seat),
            c.Rebuy(who),
            c.AddOn(who),
            c.MovePlayer(who, seat, "why"),
            c.BreakTable(seat.table, "why"),
            c.SetButton(seat),
            c.Penalise(who, "hands", "why", 3),
            c.HandForHand(luck.random() < 0.5),
            c.AnnounceRound(luck.choice(["bonus", "elimination"]), 50),
            c.Disqualify(who, "why", luck.choice(["breach", "ejected", "no-show"])) if t.left > 4 else c.Resume(),
            c.RuleIneligible(who, "why", minor=True),
            c.Reinstate(who, "why", luck.choice([None, other])),
            c.TakeBackMatch(who, "why"),
            c.AdjustClock(luck.randint(-600, 60)),
            c.CallBreak(1),
        ]
    )


def play_a_hand(event, luck):
    """One player takes some chips, or all, from up to two others."""
    t = event.t
    number = luck.choice(list(t.seats.tables))
    orders = event.orders(number)
    if orders.awaited:
        event.report(number, played=False)
    if not orders.deal:
        return
    stacks = {each.entrant: each.stack for each in orders.seats.values() if each.stack}
    winner, *losers = luck.sample(list(stacks), min(len(stacks), luck.randint(2, 3)))
    for loser in losers:
        lost = stacks[loser] if luck.random() < 0.4 else stacks[loser] // 2
        stacks[loser], stacks[winner] = stacks[loser] - lost, stacks[winner] + lost
    event.report(number, stacks=stacks, special=bool(orders.special), winners=(winner,))


def direct(event, luck):
    """What a director must do for a live event to go on."""
    t = event.t
    if t.stage in ("entries", "drawn"):
        if t.session_number == 1 and not t.rounds and t.left < 2:
            event.enter(len(t.entrants) + 1)
        else:
            event.do(c.Start())
    elif t.online:
        return
    elif t.proposal and not t.mid_deal:
        event.do(c.ConfirmMoves(t.proposals))
    elif t.offers:
        event.do(c.DeclineRebuy(next(iter(t.offers))))
    elif (t.closing or t.seats.done) and not t.seats.dealing:
        event.do(c.HandForHand(False))
        if t.stage == "playing":
            event.do(c.EndSession(why="why"))


def recount(event):
    """A correction moves no chips in the model, so the table's next count says where they are."""
    t = event.t
    players = [entrant for entrant in t.all_seated() if entrant.stack]
    gap = t.chips_in_play - sum(entrant.stack for entrant in t.entrants.values())
    stacks = {}
    for entrant in players:
        stacks[entrant.number] = max(1, entrant.stack + gap)
        gap -= stacks[entrant.number] - entrant.stack
    if t.stage == "playing":
        event.do(c.CountChips(stacks))


def check(event):
    t = event.t
    sitting = [
        (entrant, Seat(n, seat)) for n, table in t.seats.tables.items() for seat, entrant in table.players.items()
    ]
    assert sorted(sitting) == [(n, each.seat) for n, each in t.entrants.items() if each.status == "seated"]
    assert event.chips == t.chips_in_play == sum(entrant.stack for entrant in t.entrants.values())
    assert t.left == sum(entrant.playing for entrant in t.entrants.values())
    assert all(size <= t.seats.size for size in event.sizes)
    if t.balancing and t.seats.tables and not (t.proposal or t.clock.by_hand or t.closing or t.seats.done):
        assert max(event.sizes) - min(event.sizes) <= 1
        assert len(event.sizes) <= max(2, -(-len(sitting) // t.seats.size))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_chips_seats_places_and_money_add_up(seed):
    luck = Random(seed)
    event = Event(luck.choice(rulebook_ids()), luck.randint(6, 30), start=False, seed=seed, **random_terms(luck))
    for step in range(5000):
        if event.t.over:
            break
        if step < 150 and luck.random() < 0.4:
            with suppress(Refusal):
                event.do(command := random_command(event, luck))
                if isinstance(command, c.Reinstate):
                    recount(event)
        elif luck.random() < 0.4 or event.t.stage != "playing":
            direct(event, luck)
        else:
            play_a_hand(event, luck)
        event.wait(seconds=20)
        check(event)

    event.do(*(c.Pay(number) for number, entrant in event.t.entrants.items() if entrant.owes.total))
    if event.t.stage != "paid":
        event.do(c.PayPrizes())
    results = event.results
    entrants = [number for number, entrant in event.t.entrants.items() if entrant.status != "withdrawn"]
    assert sorted(each.entrant for each in results.results) == entrants
    places = [each.place for each in results.results]
    assert places == [places.index(place) + 1 for place in places]
    assert sum(each.prize_cents for each in results.results) == results.pool_cents
    assert results.paid_in_cents + results.added_cents == results.pool_cents + results.fees_cents
    assert (event.cents("tournament/t/pool"), event.cents("house/fees/t"), event.chips) == (0, results.fees_cents, 0)

    view = event.view
    event.reload()
    assert event.view == view
    assert tournaments.waiting(event.t) is None
