"""What happens at a live table. These are stored, so a field may be added only with a default."""

from typing import Literal

from msgspec import Struct

from floorcall.cards import Card
from floorcall.engine import Fact, Remark
from floorcall.engine.facts import Posted
from floorcall.room.jackpots.link import Link
from floorcall.room.live.layout import Decks, FloorCall, FreezeOut, LiveLayout, LiveSeat, Notice, ShotClock
from floorcall.room.staff import StaffAct
from floorcall.room.tables.orders import Orders
from floorcall.room.tables.seats import Closing, Debt
from floorcall.rulebooks import Sign
from floorcall.rulings import Report

Departure = Literal["cash-out", "table change", "picked up"]


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Opened(_Event, frozen=True):
    layout: LiveLayout


class SeatChanged(_Event, frozen=True):
    seat: int
    occupant: LiveSeat


class Bought(_Event, frozen=True):
    """Chips came to the table for the player in this seat."""

    seat: int
    amount: int
    memo: Literal["buy-in", "top-up", "table change"]


class Left(_Event, frozen=True):
    seat: int
    taken: int  # from the table; nothing if nobody counted
    memo: Departure
    player: str = ""


class Moved(_Event, frozen=True):
    seat: int
    to: int


class Removed(_Event, frozen=True):
    """Chips left a stack whose owner stayed."""

    seat: int
    amount: int
    purchase: bool  # from the house


class Charged(_Event, frozen=True):
    seat: int
    kind: Literal["time", "sitting"]
    amount: int
    in_cash: bool = False  # and not from the stack


class ChecksChanged(_Event, frozen=True):
    seat: int
    count: int  # sold; less than nothing where they are bought back


class TimeBegan(_Event, frozen=True):
    at_ms: int


class FreezeOutChanged(_Event, frozen=True):
    freeze_out: FreezeOut | None


class ClosingChanged(_Event, frozen=True):
    closing: Closing | None


class ShotClockSet(_Event, frozen=True):
    clock: ShotClock


class SeatAdded(_Event, frozen=True):
    """One more than the table opened with, on the dealer's right."""


class ButtonPlaced(_Event, frozen=True):
    seat: int


class DecksChanged(_Event, frozen=True):
    decks: Decks


class NoticeChanged(_Event, frozen=True):
    notice: Notice | None


class SignChanged(_Event, frozen=True):
    sign: Sign


class FloorCallChanged(_Event, frozen=True):
    call: FloorCall | None


class JackpotChanged(_Event, frozen=True):
    link: Link | None


class JackpotFunded(_Event, frozen=True):
    pool: str
    cents: int  # less than nothing where a void hand's increment is taken back
    hand: int


class Ordered(_Event, frozen=True):
    orders: Orders


class HandStarted(_Event, frozen=True):
    """The deck has been shuffled and cut. With the whole layout here, a table loads from its latest hand."""

    layout: LiveLayout
    seats: tuple[int, ...]  # those dealt in, from the button's left
    posts: tuple[Posted, ...]  # the forced bets as owed
    rules: str  # the digest of the rules in force
    facts: tuple[Fact, ...]
    dealer: str
    cut_by: str
    debts: dict[int, Debt] = {}  # by seat, of those who posted to come in


class Reported(_Event, frozen=True):
    report: Report
    facts: tuple[Fact, ...]
    by: str  # the id of the member of staff
    faces: dict[int, Card] = {}  # those that it made known, by position
    joined: bool = False  # to the report before it: one tap made both, and one undo takes back both


class StackTold(_Event, frozen=True):
    """A player's stack was counted during the hand, which was then run again from that start."""

    player: int
    stack: int
    facts: tuple[Fact, ...]
    reports: tuple[Reported, ...]


class Summarised(_Event, frozen=True):
    """The hand's result, in place of the rest of its play."""

    pot: int
    winners: tuple[int, ...]
    commission: int
    working: tuple[Remark, ...]
    by: str


class Undone(_Event, frozen=True):
    """Takes back the summary, or else the latest tap's reports."""


class ClockCalled(_Event, frozen=True):
    player: int
    seconds: int


class ClockStopped(_Event, frozen=True):
    pass


class HandVoided(_Event, frozen=True):
    reason: str


class RabbitHunted(_Event, frozen=True):
    faces: tuple[Card, ...]


class MadeFinal(_Event, frozen=True):
    commission: int
    forfeited: int


class Closed(_Event, frozen=True):
    pass


HandEvent = Reported | StackTold | Summarised | Undone | ClockCalled | ClockStopped | HandVoided
SeatEvent = SeatChanged | Bought | Left | Moved | Removed | Charged | ChecksChanged
LiveEvent = (
    Opened
    | SeatEvent
    | TimeBegan
    | FreezeOutChanged
    | ClosingChanged
    | ShotClockSet
    | SeatAdded
    | ButtonPlaced
    | DecksChanged
    | NoticeChanged
    | SignChanged
    | FloorCallChanged
    | JackpotChanged
    | JackpotFunded
    | Ordered
    | HandStarted
    | HandEvent
    | RabbitHunted
    | MadeFinal
    | Closed
    | StaffAct
)
