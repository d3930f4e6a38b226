"""What happens at a table. These are stored, so a field may be added only with a default."""

from msgspec import Struct

from floorcall.engine import Fact, Step
from floorcall.engine.facts import Posted, Shown
from floorcall.room.deal_check.seals import SealEvent
from floorcall.room.online.layout import Layout, Note, Notice, Request, Seat
from floorcall.room.staff import StaffAct
from floorcall.room.tables.orders import Orders, Ticket
from floorcall.room.tables.seats import Closing
from floorcall.rulebooks import Sign


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Opened(_Event, frozen=True):
    layout: Layout


class Sat(_Event, frozen=True):
    seat: int
    occupant: Seat


class Bought(_Event, frozen=True):
    seat: int
    amount: int  # less than nothing where an event or the host takes chips back


class SeatChanged(_Event, frozen=True):
    """A player's standing wishes. None leaves one as it was."""

    seat: int
    away: bool | None = None
    straddles: bool | None = None
    top_up: int | None = None
    leaving: bool | None = None
    posts: bool | None = None
    ticket: Ticket | None = None
    straddles_once: bool | None = None
    shows: bool | None = None
    take_off: int | None = None
    heir: str | None = None


class Left(_Event, frozen=True):
    seat: int
    stack: int


class Ordered(_Event, frozen=True):
    """By the event that runs the table. It opens one that had closed."""

    orders: Orders


class HandStarted(_Event, frozen=True):
    """It holds the whole layout, so that a table is loaded from its latest hand and needs nothing before it."""

    layout: Layout
    seats: tuple[int, ...]  # those dealt in, from the button's left
    posts: tuple[Posted, ...]  # the forced bets as owed
    rules: str  # the digest of the rules in force
    facts: tuple[Fact, ...]


class Stepped(_Event, frozen=True):
    step: Step
    facts: tuple[Fact, ...]


class HandVoided(_Event, frozen=True):
    """Every wager goes back."""

    reason: str


class ClosingChanged(_Event, frozen=True):
    closing: Closing | None


class Closed(_Event, frozen=True):
    pass


class BankDrawn(_Event, frozen=True):
    seat: int
    seconds: int
    token: str


class ShownAfter(_Event, frozen=True):
    """By choice, once the hand was over."""

    cards: Shown


class Asked(_Event, frozen=True):
    request: Request


class Answered(_Event, frozen=True):
    number: int
    declined: bool = False


class DeviceLinked(_Event, frozen=True):
    browser: str
    player: str


class RoleChanged(_Event, frozen=True):
    player: str
    co_host: bool | None = None
    muted: bool | None = None


class TableChanged(_Event, frozen=True):
    """None leaves a setting as it was."""

    approval: bool | None = None
    paused: bool | None = None
    seats: int | None = None  # never fewer than before
    exhibition: bool | None = None


class Noted(_Event, frozen=True):
    note: Note


class NoticeChanged(_Event, frozen=True):
    notice: Notice | None


class GameChanged(_Event, frozen=True):
    sign: Sign
    rotation: tuple[Sign, ...] = ()


class LastHandCalled(_Event, frozen=True):
    number: int | None  # None: play goes on after all


class NightEnded(_Event, frozen=True):
    pass


HostingEvent = (
    Asked
    | Answered
    | DeviceLinked
    | RoleChanged
    | TableChanged
    | Noted
    | NoticeChanged
    | GameChanged
    | LastHandCalled
    | NightEnded
)
HandEvent = HandStarted | Stepped | HandVoided
Event = (
    Opened
    | Sat
    | Bought
    | SeatChanged
    | Left
    | Ordered
    | HandEvent
    | ClosingChanged
    | Closed
    | StaffAct
    | BankDrawn
    | ShownAfter
    | HostingEvent
    | SealEvent
)
