"""A dealer taps whatever the console offers, sensible or not, at every kind of table."""

import random
from contextlib import suppress

import msgspec
import pytest

from floorcall.engine import Act, Muck
from floorcall.room.live import LiveEvent, LiveTable, console_view, decide, open_live_table
from floorcall.room.live import commands as c
from floorcall.room.staff import Role, StaffMember
from floorcall.rulebooks import Refusal, Sign, rulebook_ids, rules_for, usual_sign
from floorcall.rulings import Awards, Mishap, Pushes, Says
from tests.support.live import seat_guest

pytestmark = pytest.mark.slow

SUPERVISOR = StaffMember("s", "Sue", Role.SUPERVISOR)
TABLES = [(book, game) for book in rulebook_ids() for game in rules_for(book).games.value]
TAPS = 120


def a_tap(view, chance):
    hand, token = view.hand, view.token

    def cards(count):
        return tuple(chance.sample([face for face in view.deck.faces if face not in hand.seen], count))

    if view.next_hand and view.next_hand.blocked_by == "count-deck":
        return c.CountDeck(len(view.deck.faces))
    if view.next_hand and view.next_hand.blocked_by == "players":
        return c.SetStack(chance.randrange(len(view.seats)), 60)
    if hand is None or (hand.over and chance.random() < 0.7):
        return c.StartHand(token)
    player, luck = chance.randrange(len(hand.names)), chance.random()
    if luck < 0.06:
        return c.Undo(token)
    if luck < 0.14 and hand.mishaps:
        kind = chance.choice(hand.mishaps)
        players = tuple(chance.sample(kind.among, min(len(kind.among), kind.players[0])))
        choices = list(kind.choices_by_player[players[0]] if players else kind.choices)
        return c.Enter(token, Mishap(kind.kind, players, cards(kind.cards[0]), chance.choice(choices or [""])))
    if luck < 0.2:
        gesture = Says(player, chance.choice(["call", "raise", "fold"])), Pushes(player, ((5, 1),))
        return chance.choice([c.TellStack(token, player, 9, all_in=True), *(c.Enter(token, each) for each in gesture)])
    if luck < 0.21:
        return c.EnterPot(token, 30, (player,))
    if turn := hand.turn:
        move = chance.choice([move for move in turn.can if move != "fold"] or turn.can)
        amount = turn.least if move in ("raise", "run") else 0
        return c.Draw(token, turn.most) if move == "discard" else c.Enter(token, Act(turn.player, move, amount))
    if hand.dealing:
        return c.DealCards(token, () if hand.dealing.may_skip and luck < 0.6 else cards(len(hand.dealing.up)))
    if luck < 0.4 or not hand.to_show:
        return c.Enter(token, chance.choice([Awards((player,)), Muck(player)]))
    if hand.skipped:
        return c.NameCards(token, dict(zip(hand.skipped, cards(len(hand.skipped)), strict=True)))
    return c.ShowHand(token, hand.to_show[0][0], cards(hand.to_show[0][1]))


@pytest.mark.parametrize(("book", "game"), TABLES)
def test_the_table_always_loads_as_it_was_left_and_loses_no_chip(book, game):
    chance = random.Random(f"{book} {game}")
    sign = usual_sign(book, game, chance.choice(rules_for(book, game).limits.value))
    sign = msgspec.convert(msgspec.to_builtins(sign), Sign)  # as it is loaded, so that the views can be equal
    table, stored = open_live_table("t", SUPERVISOR, "Table", sign, 3, practice=True), []
    for command in (
        seat_guest(0, "Ann", 60),
        seat_guest(1, "Bo"),
        seat_guest(2, "Cy", 35),
        c.BringDeck("red", checked=True),
    ):
        decide(table, SUPERVISOR, command, 0)
    stored += table.take_changes()[0]
    for _ in range(TAPS):
        with suppress(Refusal):
            decide(table, SUPERVISOR, a_tap(console_view(table, SUPERVISOR, 0), chance), 0)
            events = msgspec.json.decode(msgspec.json.encode(table.take_changes()[0]), type=list[LiveEvent])
            stored += events
        start = max((index for index, event in enumerate(stored) if hasattr(event, "layout")), default=0)
        loaded = LiveTable("t", stored[start:])
        if table.take_changes()[0]:  # refused part of the way through, so the keeper would load it again
            table = loaded
        view = console_view(table, SUPERVISOR, 0)
        assert console_view(loaded, SUPERVISOR, 0) == view
        if table.hand and (result := table.hand.result):
            taken = view.hand.cards.commission
            assert sum(result.stacks) + taken == sum(table.hand.stacks)
    assert table.layout.hands > 0
