"""A live table, as its events leave it."""

from collections.abc import Iterable, Iterator
from copy import deepcopy

from floorcall.room.jackpots.pool import funding
from floorcall.room.ledger import Movement, cage_account, live_account
from floorcall.room.live import events as e
from floorcall.room.live.hand import LiveHand
from floorcall.room.live.layout import LiveLayout, LiveSeat
from floorcall.room.money import worth
from floorcall.room.staff import StaffAct
from floorcall.room.subject import Subject
from floorcall.rulebooks import Refusal, Sign, Terms, terms_of
from floorcall.rulings import Referee


class LiveTable(Subject[e.LiveEvent]):
    layout: LiveLayout

    def __init__(self, id: str, events: Iterable[e.LiveEvent] = ()) -> None:
        self.hand: LiveHand | None = None  # the latest, which can be undone or ruled on until the next
        super().__init__(id, events)
        # None for a hand that can no longer be heard as it was entered.
        self.referee: Referee | None = self.hand.rebuild() if self.hand else None

    @property
    def terms(self) -> Terms:
        return terms_of(self.layout.sign)

    @property
    def in_play(self) -> bool:
        return self.hand is not None and self.hand.in_play

    @property
    def token(self) -> str:
        """Names this moment of the hand, so that a tap meant for an earlier one is not taken for it."""
        return f"{self.layout.hands}.{self.hand.revision if self.hand else 0}"

    def following(self) -> tuple[LiveHand, Referee]:
        """The latest hand, for a report or a ruling."""
        if self.hand is None or self.referee is None:
            raise Refusal("no-hand", "There is no hand to enter that in. Start one first.")
        if self.hand.summary:
            raise Refusal("no-hand", "Only the pot and the winner of this hand were entered. Undo that first.")
        return self.hand, self.referee

    def player_in(self, seat: int) -> int | None:
        """The place in the latest hand of whoever sits there now."""
        hand, occupant = self.hand, self.layout.seats[seat]
        if hand and occupant and occupant.sat_after < hand.number and seat in hand.started.seats:
            return hand.started.seats.index(seat)
        return None

    def _evolve(self, event: e.LiveEvent) -> Iterable[Movement]:
        match event:
            case e.Opened(layout):
                self.layout = deepcopy(layout)
            case e.SeatChanged(seat, occupant):
                self.layout.seats[seat] = deepcopy(occupant)
            case e.Moved(seat, to):
                self.layout.seats[seat], self.layout.seats[to] = None, self.layout.seats[seat]
            case e.Bought() | e.Left() | e.Removed() | e.Charged() | e.ChecksChanged():
                return self._move_chips(event)
            case e.TimeBegan(at_ms):
                self.layout.hours_from_ms = at_ms
            case e.FreezeOutChanged(freeze_out):
                self.layout.freeze_out = freeze_out
            case e.ClosingChanged(closing):
                self.layout.closing = closing
            case e.ShotClockSet(clock):
                self.layout.shot_clock = clock
            case e.SeatAdded():
                self.layout.seats, self.layout.seat_added = [*self.layout.seats, None], True
            case e.ButtonPlaced(seat):
                self.layout.placed_button = seat
            case e.DecksChanged(decks):
                self.layout.decks = decks
            case e.NoticeChanged(notice):
                self.layout.notice = notice
            case e.SignChanged(sign):
                self._change_sign(sign)
            case e.FloorCallChanged(call):
                self.layout.call = call
            case e.JackpotChanged(link):
                self.layout.jackpot = link
            case e.JackpotFunded(pool, cents, hand):
                return funding(pool, cents, f"{self.layout.name}, hand {hand}")
            case e.Ordered(orders):
                self.layout.orders = orders
            case e.HandStarted(layout):
                self.layout, self.hand = deepcopy(layout), LiveHand(event)
            case e.RabbitHunted(faces):
                if self.hand:
                    self.hand.rabbit_hunt = faces
            case e.MadeFinal():
                return self._takings(event)
            case e.Closed():
                self.layout.closed = True
            case StaffAct():
                pass
            case _ if self.hand:
                self._follow(self.hand, event)
        return []

    def _move_chips(self, event: e.Bought | e.Left | e.Removed | e.Charged | e.ChecksChanged) -> list[Movement]:
        occupant = self.layout.seat(event.seat)
        cage, here, gained = cage_account(occupant.player), live_account(self.id), 0
        match event:
            case e.Bought(_, gained, memo):
                moved = self._money(cage, here, gained, memo)
            case e.Left(seat, taken, departure):
                self.layout.seats[seat] = None
                moved = self._money(here, cage, taken, departure)
            case e.Removed(_, amount, purchase):
                gained, target = -amount, f"house/purchases/{self.id}" if purchase else cage
                moved = self._money(here, target, amount, occupant.name if purchase else "from a stack")
            case e.Charged(_, kind, amount, in_cash):
                gained = 0 if in_cash else -amount
                moved = self._money(cage, here, amount * in_cash, "paid in cash")
                moved += self._money(here, f"house/{kind}/{self.id}", amount, occupant.name)
            case e.ChecksChanged(_, count):
                occupant.checks += count
                ends = (cage, here) if count > 0 else (here, cage)
                moved = self._money(*ends, abs(count) * self.layout.sign.commission.per_hand, "checks")
        if occupant.stack is not None:
            occupant.stack += gained
        return moved

    def _change_sign(self, sign: Sign) -> None:
        for occupant in self.layout.occupied().values():
            if occupant.stack is not None:  # one sign may count dollars and the other cents
                chips, odd = divmod(occupant.stack * sign.dollar, self.layout.sign.dollar)
                occupant.stack = None if odd else chips
        self.layout.sign, self.layout.notice = sign, None
        if not sign.commission.per_hour:
            self.layout.hours_from_ms = None

    def _follow(self, hand: LiveHand, event: e.HandEvent) -> None:
        """Stacks move by the change in the hand's result, so that an undo keeps a top-up made since."""
        players: dict[int, LiveSeat] = {
            player: occupant
            for seat, occupant in self.layout.occupied().items()
            if (player := self.player_in(seat)) is not None
        }
        before = {player: hand.stacks[player] + hand.net(player) for player in players}
        summarised = hand.summary is not None
        hand.add(event)
        for player, occupant in players.items():
            if hand.summary:  # nobody entered who put in what
                occupant.stack = None
            elif summarised:
                counted = hand.started.layout.occupied()[hand.started.seats[player]].stack is not None
                occupant.stack = hand.stacks[player] if counted else None
            elif occupant.stack is not None and hand.is_counted(player):
                occupant.stack = max(0, occupant.stack + hand.stacks[player] + hand.net(player) - before[player])

    def _takings(self, final: e.MadeFinal) -> Iterator[Movement]:
        for kind, chips in (("commission", final.commission), ("forfeits", final.forfeited)):
            yield from self._money(live_account(self.id), f"house/{kind}/{self.id}", chips, f"hand {self.layout.hands}")

    def _money(self, source: str, target: str, chips: int, memo: str) -> list[Movement]:
        cents = worth(self.layout.sign, chips)
        for_money = not (self.layout.practice or self.layout.orders)
        return [Movement(source, target, cents, memo)] if cents and for_money else []
