"""What staff can ask of a live table. On the wire each is an object whose "do" names it: {"do": "undo", ...}.

A `seat` is a place at the table, and a `player` a position in the hand, counted from the button's left.
"""

from typing import Annotated, Literal

from msgspec import Meta

from floorcall.cards import Card
from floorcall.engine import Act, Muck
from floorcall.room.command import BaseCommand
from floorcall.room.live.layout import Colour
from floorcall.room.tables.buy_ins import MOST_STACK
from floorcall.rulebooks.settings import DeckReason
from floorcall.rulings import Awards, BuysTime, Knocks, Mishap, Pushes, Says, TimesOut

Chips = Annotated[int, Meta(ge=0, le=MOST_STACK // 10)]


class OnHand(BaseCommand, frozen=True):
    """`token` is that of the moment which the sender was looking at."""

    token: str


class StartHand(OnHand, frozen=True):
    straddles: int = 0
    button_cuts: bool = False


class Enter(OnHand, frozen=True):
    report: Act | Muck | Says | Knocks | Pushes | TimesOut | BuysTime | Mishap | Awards
    why: str = ""


class DealCards(OnHand, frozen=True):
    faces: tuple[Card, ...] = ()  # of the up cards, one player's after another's; none if they are skipped


class Draw(OnHand, frozen=True):
    count: int


class NameCards(OnHand, frozen=True):
    """Up cards that were skipped when they were dealt."""

    faces: dict[int, Card]


class ShowHand(OnHand, frozen=True):
    player: int
    faces: tuple[Card, ...]  # of the cards not yet known


class TableForJackpot(OnHand, frozen=True):
    faces: tuple[Card, ...]  # the uncontested winner's cards that are not yet known, then any flop still to come


class HuntRabbit(OnHand, frozen=True):
    faces: tuple[Card, ...]  # the board cards that would have come


class TellStack(OnHand, frozen=True):
    player: int
    behind: Chips
    all_in: bool = False  # and the player has said so


class CheckStake(OnHand, frozen=True):
    """A buy-in or top-up turns out to have left this player outside the sign's range as the hand began."""

    player: int
    stake: Chips


class EnterPot(OnHand, frozen=True):
    """Ends the hand in play, or else stands for the whole of the next."""

    pot: Chips
    seats: tuple[int, ...]
    uncalled: Chips = 0
    waiver: str = ""


class Undo(OnHand, frozen=True):
    why: str = ""


class Confirm(OnHand, frozen=True):
    """At an event's table: the hand is final, though the next has not begun."""


class CallClock(OnHand, frozen=True):
    seconds: int = 0  # only where the rulebook leaves it to the supervisor


class StopClock(OnHand, frozen=True):
    pass


class Seat(BaseCommand, frozen=True):
    seat: int
    name: str
    stack: Chips | None = None  # the buy-in
    age_checked: bool = False


class Buy(BaseCommand, frozen=True):
    seat: int
    amount: Chips


class BuyBack(BaseCommand, frozen=True):
    """At an event's table."""

    seat: int
    what: Literal["rebuy", "add-on"]


class SetStack(BaseCommand, frozen=True):
    """A count of what is there. No chips come or go."""

    seat: int
    stack: Chips | None


class SitOut(BaseCommand, frozen=True):
    seat: int
    away: bool


class Unseat(BaseCommand, frozen=True):
    seat: int
    cash_out: Chips | None = None  # None: the stack as it has been followed


class MoveSeat(BaseCommand, frozen=True):
    seat: int
    to: int


class Post(BaseCommand, frozen=True):
    """Whether a player who owes blinds pays them now, or waits for the big blind."""

    seat: int
    now: bool


class RemoveChips(BaseCommand, frozen=True):
    seat: int
    amount: Chips
    purchase: bool = True
    why: str = ""


class SellChecks(BaseCommand, frozen=True):
    seat: int
    count: int  # less than nothing to buy them back


class PlaceButton(BaseCommand, frozen=True):
    seat: int


class BringDeck(BaseCommand, frozen=True):
    colour: Colour
    to: Literal["play", "shuffler", "secure"] = "play"
    checked: bool = False  # just now; otherwise it must be one that was secured
    reason: DeckReason | None = None
    old_counted: bool = False


class StopShuffler(BaseCommand, frozen=True):
    pass


class CountDeck(BaseCommand, frozen=True):
    cards: Annotated[int, Meta(ge=0, le=999)]
    why: str = ""


class WithdrawNotice(BaseCommand, frozen=True):
    pass


class CallFloor(BaseCommand, frozen=True):
    reason: str = ""
    about: Literal["ruling", "clock", "deck", "seat", "rabbit-hunt"] = "ruling"
    mishap: Mishap | None = None  # one that the caller may not rule on


class CloseCall(BaseCommand, frozen=True):
    note: str


class StartTime(BaseCommand, frozen=True):
    """The game has begun, at a table that pays by the hour and whose hands may never be entered."""


class FreezeOut(BaseCommand, frozen=True):
    agreed: bool  # by every player


class AnnounceClosing(BaseCommand, frozen=True):
    minutes: int | None  # None: the last hands are called


class StayOpen(BaseCommand, frozen=True):
    pass


class Close(BaseCommand, frozen=True):
    deck_checked: bool = False
    agreed: bool = False  # by every player, in place of notice


HandCommand = (
    StartHand
    | Enter
    | DealCards
    | Draw
    | NameCards
    | ShowHand
    | TableForJackpot
    | HuntRabbit
    | TellStack
    | CheckStake
    | EnterPot
    | Undo
    | Confirm
    | CallClock
    | StopClock
)
SeatCommand = Seat | Buy | SetStack | SitOut | Unseat | MoveSeat | Post | RemoveChips | SellChecks | PlaceButton
DeckCommand = BringDeck | StopShuffler | CountDeck
TableCommand = WithdrawNotice | CallFloor | CloseCall | StartTime | FreezeOut | AnnounceClosing | StayOpen | Close
LiveCommand = HandCommand | SeatCommand | BuyBack | DeckCommand | TableCommand
