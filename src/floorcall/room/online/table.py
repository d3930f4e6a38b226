"""An online table, as its events leave it."""

from collections.abc import Iterable
from copy import deepcopy

from floorcall.engine import State, Step, apply
from floorcall.room.deal_check.seals import Contributed, DeckSealed, HandSeal, NextDeck, SealUsed
from floorcall.room.ledger import BANK, PLAY_CHIPS, Movement, hand_movements, stack_account
from floorcall.room.online import events as e
from floorcall.room.online.dealt_hand import DealtHand
from floorcall.room.online.evolving import account_for, evolve_hosting
from floorcall.room.online.layout import Layout, Note
from floorcall.room.subject import Subject
from floorcall.rulebooks import Terms, terms_of

_WISHES = [name for name in e.SeatChanged.__struct_fields__ if name != "seat"]


class Table(Subject[e.Event]):
    layout: Layout

    def __init__(self, id: str, events: Iterable[e.Event] = ()) -> None:
        self.hand: DealtHand | None = None  # the latest, which stays on show until the next
        self.next_deck: NextDeck | None = None
        super().__init__(id, events)
        # None between hands, and for a hand that can no longer be played as it began.
        self.state: State | None = self.hand.rebuild() if self.hand and self.hand.in_play else None

    @property
    def terms(self) -> Terms:
        return terms_of(self.layout.sign)

    @property
    def hand_in_play(self) -> DealtHand | None:
        return self.hand if self.hand and self.hand.in_play else None

    def is_dealt_in(self, player: str) -> bool:
        return self.hand_in_play is not None and player in self.hand_in_play.players

    def step(self, state: State, step: Step) -> None:
        self.record(e.Stepped(step, tuple(apply(state, step))))

    def announce(self, text: str, clause: str | None = None) -> None:
        self.record(e.Noted(Note(self.layout.noted + 1, text, clause)))

    def _evolve(self, event: e.Event) -> Iterable[Movement]:
        match event:
            case e.Opened(layout):
                self.layout = deepcopy(layout)
            case e.Sat(number, occupant):
                self.layout.seats[number] = deepcopy(occupant)
            case e.Bought(number, amount):
                seat = self.layout.seat(number)
                seat.stack += amount
                account_for(self.layout, number).bought += amount
                return self._from_bank(seat.player, amount, "buy-in")
            case e.SeatChanged(number):
                for wish in _WISHES:
                    if (value := getattr(event, wish)) is not None:
                        setattr(self.layout.seat(number), wish, value)
            case e.Left(number, stack):
                player = self.layout.seat(number).player
                account_for(self.layout, number).cashed += stack
                self.layout.seats[number] = None
                return self._from_bank(player, -stack, "cash-out")
            case e.Ordered(orders):
                self.layout.orders, self.layout.closed = orders, False
            case e.ClosingChanged(closing):
                self.layout.closing = closing
            case e.Closed():
                self.layout.closed = True
            case e.HandStarted(layout):
                self.layout, self.hand = deepcopy(layout), DealtHand(event)
            case DeckSealed(_, key):
                self.next_deck = NextDeck(event) if key else None  # one whose key is lost is sealed again
            case Contributed(player, value) if self.next_deck:
                self.next_deck.contributions[player] = value
            case SealUsed(key=key) if self.hand:
                self.hand.seal, self.next_deck = HandSeal(event) if key else None, None
            case e.Stepped() if self.hand:
                self.hand.add(event)
                return self._settle(self.hand)
            case e.HandVoided(reason) if self.hand:
                self.hand.voided, self.state = reason, None
            case e.ShownAfter(cards) if self.hand:
                self.hand.shown_after.append(cards)
            case e.BankDrawn(number, seconds, token):
                self.layout.seat(number).bank_spent += seconds
                self.layout.on_bank = token
            case _ if isinstance(event, e.HostingEvent):
                evolve_hosting(self.layout, event)
        return []

    def _from_bank(self, player: str, chips: int, memo: str) -> list[Movement]:
        bank, stack = self.layout.orders.bank if self.layout.orders else BANK, stack_account(self.id, player)
        source, target = (bank, stack) if chips > 0 else (stack, bank)
        return [Movement(source, target, abs(chips), memo, self._unit)] if chips else []

    @property
    def _unit(self) -> str:
        return self.layout.orders.unit if self.layout.orders else PLAY_CHIPS

    def _settle(self, hand: DealtHand) -> Iterable[Movement]:
        """Stacks and ledger move only when a hand ends, so voiding one has nothing to undo."""
        if hand.result is None:
            return []
        self.state = None
        for number, stack in zip(hand.started.seats, hand.result.stacks, strict=True):
            self.layout.seat(number).stack = stack
        nets = [after - before for before, after in zip(hand.stacks, hand.result.stacks, strict=True)]
        results = list(zip(hand.players, nets, strict=True))
        return hand_movements(self.id, hand.number, results, hand.result.commission, self._unit)
