"""Decide a person's command: record what it causes, or refuse it and change nothing."""

from contextlib import suppress

from floorcall.cards import Entropy
from floorcall.engine import Act, view_of
from floorcall.engine.facts import Shown
from floorcall.room.deal_check.dealing import contribute
from floorcall.room.online import commands as c
from floorcall.room.online import door, game_changes, hosting, seating
from floorcall.room.online.events import SeatChanged, ShownAfter
from floorcall.room.online.hands import deal_on, pass_own_turn
from floorcall.room.online.seating import own_seat
from floorcall.room.online.table import Table
from floorcall.rulebooks import Refusal


def decide(table: Table, browser: str, command: c.Command, source: Entropy, now_ms: int = 0) -> None:
    player = table.layout.player_of(browser)
    if table.layout.closed:
        raise Refusal("final", "This table has closed.")
    if table.layout.orders and not isinstance(
        command, c.Play | c.Contribute | c.SitOut | c.SitIn | c.Show | c.AlwaysShow
    ):
        raise Refusal("tournament", "The tournament seats the players at this table, and gives them their chips.")
    match command:
        case c.Play():
            _play(table, player, command, source)
        case c.Contribute(contribution):
            contribute(table, player, contribution)
        case c.Sit(name, buy_in, number):
            door.ask_for_seat(table, player, name, buy_in, number)
        case c.Buy(amount):
            door.ask_for_chips(table, player, amount)
        case c.SitOut():
            table.record(SeatChanged(own_seat(table, player), away=True))
            pass_own_turn(table, player, source)
        case c.SitIn():
            table.record(SeatChanged(own_seat(table, player), away=False))
        case c.Straddle(on, once):
            if not table.layout.sign.straddles:
                raise Refusal("straddle", "This table has no straddle.", table.terms.rules.most_straddles.clause)
            table.record(SeatChanged(own_seat(table, player), straddles=on and not once, straddles_once=on and once))
        case c.Post(now):
            table.record(SeatChanged(own_seat(table, player), posts=now))
        case c.Leave():
            seating.leave(table, own_seat(table, player))
            door.withdraw(table, player)
        case c.Show(number):
            _show(table, player, number)
        case c.AlwaysShow(on):
            table.record(SeatChanged(own_seat(table, player), shows=on))
        case c.AskForDevice(number):
            door.ask_for_device(table, browser, number)
        case c.DropDevices():
            door.drop_devices(table, browser)
        case c.Answer(number, approve):
            door.answer(table, player, number, approve)
        case c.Withdraw():
            door.withdraw(table, player, browser)
        case c.Agree(number):
            game_changes.agree(table, player, number, now_ms)
        case _ if isinstance(command, c.HostCommand):
            hosting.host(table, player, command, now_ms)


def _play(table: Table, player: str, command: c.Play, source: Entropy) -> None:
    hand, state = table.hand, table.state
    if hand is None or state is None or command.token != hand.token:
        raise Refusal("stale", "The hand has moved on since you chose that. Nothing was done.")
    if player not in hand.players:
        raise Refusal("not-dealt-in", "You are not in this hand.")
    table.step(state, Act(hand.players.index(player), command.move, command.amount, command.at))
    if command.contribution:
        with suppress(Refusal):  # which is no reason to refuse the move
            contribute(table, player, command.contribution)
    deal_on(table, state, source)


def _show(table: Table, player: str, number: int) -> None:
    hand = table.hand
    if hand is None or hand.number != number or hand.result is None:
        raise Refusal("stale", "Cards are shown once a hand is over, and before the next is dealt.")
    if player not in hand.players:
        raise Refusal("not-dealt-in", "You were not in this hand.")
    index = hand.players.index(player)
    cards = view_of(hand.terms, hand.facts, hand.faces, index, None).players[index].cards
    if not all(card.up for card in cards) and all(shown.player != index for shown in hand.shown_after):
        at = tuple(card.at for card in cards)
        table.record(ShownAfter(Shown(index, at, tuple(hand.faces[each] for each in at))))
