"""A live table between hands: its sign, who sits where, its decks, and anything that is waiting to happen."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from floorcall.room.jackpots.link import Link
from floorcall.room.tables.seats import Occupant, Seating
from floorcall.rulebooks import Sign
from floorcall.rulings import Mishap

Colour = Literal["red", "blue", "green", "black", "brown", "purple"]


class LiveSeat(Occupant):
    sat_after: int = 0  # that many hands had begun, which tells them from an earlier player in the same seat
    stack: int | None = None  # None: nobody is keeping count
    paid_to_ms: int | None = None  # under a charge for time
    checks: int = 0  # commission checks held
    declared: bool = False  # played on below the least buy-in, and may no longer add to it
    short: bool = False  # bought in for too little, and must make it up before the next hand


class Paid(Struct, frozen=True, omit_defaults=True):
    """What a player who leaves a seat to take another need not pay again."""

    time_to_ms: int = 0
    sitting: bool = False


UNPAID = Paid()


class Deck(Struct, frozen=True, omit_defaults=True):
    colour: Colour
    cards: int
    faulty: bool = False  # it was counted, and the count was wrong


class Decks(Struct, frozen=True, omit_defaults=True):
    """Every one of these has been checked."""

    in_play: Deck | None = None
    in_shuffler: Deck | None = None
    secured: tuple[Deck, ...] = ()
    counted_after: int = 0  # the hand after which the deck in play was last found complete


class Notice(Struct, frozen=True):
    """A new sign, which waits for both its hand and its time."""

    sign: Sign
    after_hand: int
    from_ms: int
    clause: str
    why: str


class FloorCall(Struct, frozen=True):
    reason: str
    by: str
    at_ms: int
    hand: int
    clause: str
    mishap: Mishap | None = None  # that a supervisor is to rule on


class FreezeOut(Struct, frozen=True):
    """As it began."""

    players: int
    sign: Sign


class ShotClock(Struct, frozen=True):
    turn: str
    extensions: int  # that this player had bought in the round when it was set
    until_ms: int


class LiveLayout(Seating[LiveSeat]):
    practice: bool = False
    seat_added: bool = False
    placed_button: int | None = None  # for the next hand, by a member of staff
    decks: Decks = Decks()
    notice: Notice | None = None
    call: FloorCall | None = None
    jackpot: Link | None = None
    hours_from_ms: int | None = None  # when the charge for time began
    freeze_out: FreezeOut | None = None
    shot_clock: ShotClock | None = None

    @property
    def sign_as_dealt(self) -> Sign:
        """Of the latest hand, which bears the jackpot fee only if it was dealt for a jackpot.

        The fee has to be on the sign before the table can be linked, and taking it off again needs notice.
        """
        if self.sign.commission.jackpot and not (self.jackpot and self.jackpot.entry):
            return replace(self.sign, commission=replace(self.sign.commission, jackpot=0))
        return self.sign
