"""A live table in a room on a real store, dealt in the words that a dealer would use."""

import pytest

from floorcall.cards import parse_cards
from floorcall.engine import Act
from floorcall.room.ledger import MONEY
from floorcall.room.live import commands as c
from floorcall.rulebooks import Commission, Refusal, usual_sign
from floorcall.rulings import Awards, Mishap
from floorcall.service.acts import recorded_acts
from tests.support.staff import signed_in

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida")


def seat_guest(seat, name, stack=None):
    return c.Seat(seat, name, stack, age_checked=True)


class Live:
    """Commands come from the dealer unless `by` names another role. `room` is that of `tests.support.rooms`."""

    def __init__(self, room):
        self.room, self.id, self._staff = room, None, room.staff

    def member(self, role):
        if role not in self._staff:
            self._staff[role] = self.room.call(signed_in(self.room.service, role)).member
        return self._staff[role]

    def open(self, book="nsw", game=None, limit="no-limit", *, stacks=(None,) * 3, practice=False, deck="red", **sign):
        game = game or ("two-card-manila" if book == "canberra" else "holdem")
        if book == "canberra" and not practice:
            sign.setdefault("commission", Commission(percent=5, cap=10))  # it has no free games
        self.id = self.room.call(
            self.room.service.live.open(
                self.member("dealer"), "Table 1", usual_sign(book, game, limit, **sign), len(stacks), practice
            )
        )
        seater = "dealer" if self.view().options.may_seat else "supervisor"
        for seat, stack in enumerate(stacks):
            self.do(seat_guest(seat, NAMES[seat], stack), seater)
        if deck:
            self.do(c.BringDeck(deck, checked=True))
        return self

    def do(self, command, by="dealer", id=None):
        self.room.call(self.room.service.live.run(self.id, self.member(by), command, id))

    def tap(self, kind, *fields, by="dealer", **named):
        """A command about the hand as it now stands."""
        token = self.room.call(self.room.service.live.keeper.look(self.id, lambda table, _: table.token))
        self.do(kind(token, *fields, **named), by)

    def change_sign(self, sign, by="supervisor", **options):
        self.room.call(self.room.service.live.change_sign(self.id, self.member(by), sign, **options))

    def console(self, by="dealer"):
        return self.room.call(self.room.service.live.view(self.id, self.member(by)))

    def view(self, by="dealer"):
        return self.console(by).table

    @property
    def hand(self):
        return self.view().hand

    def player(self, name):
        return self.hand.names.index(name)

    def start(self, **options):
        self.tap(c.StartHand, **options)

    def enter(self, report, by="dealer", why=""):
        self.tap(c.Enter, report, why, by=by)

    def mishap(self, kind, who=None, cards="", choice="", **options):
        self.enter(Mishap(kind, (self.player(who),) if who else (), tuple(parse_cards(cards)), choice), **options)

    def play(self, *moves):
        """Each is a move's name, or the total of a raise."""
        for move in moves:
            player = self.hand.turn.player
            self.enter(Act(player, "raise", move) if isinstance(move, int) else Act(player, move))

    def call_round(self):
        while (turn := self.hand.turn) and "discard" not in turn.can:
            self.enter(Act(turn.player, next(move for move in ("check", "call", "bring-in") if move in turn.can)))

    def deal(self, cards=""):
        self.tap(c.DealCards, tuple(parse_cards(cards)))

    def show(self, name, cards):
        self.tap(c.ShowHand, self.player(name), tuple(parse_cards(cards)))

    def to_showdown(self, *streets):
        """Everybody stays in. Streets that are not given are dealt without their cards being entered."""
        streets = list(streets)
        self.call_round()
        while self.hand.dealing:
            self.deal(streets.pop(0) if streets else "")
            self.call_round()

    def award(self, name):
        self.enter(Awards((self.player(name),)))

    def quick_hand(self, pot=10):
        self.tap(c.EnterPot, pot, (0,))

    def stacks(self):
        return [seat and seat.stack for seat in self.view().seats]

    def prompts(self):
        view = self.view()
        remarks = [*(view.hand.prompts if view.hand else ()), *(view.next_hand.prompts if view.next_hand else ())]
        return {remark.text: remark.clause for remark in remarks}

    def ledger(self):
        """In cents, and named without the table's id."""
        return {name.removesuffix(f"/{self.id}"): cents for name, cents in self.room.store.balances(MONEY).items()}

    def last_act(self):
        return next(each.act for each in recorded_acts(self.room.store) if each.place.stream == f"live/{self.id}")


def refusal(action, *arguments, **options):
    """The code and the clause with which it is refused."""
    with pytest.raises(Refusal) as refused:
        action(*arguments, **options)
    return refused.value.code, refused.value.clause


@pytest.fixture
def live(room):
    return Live(room)
