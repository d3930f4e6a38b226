"""What can be asked of a tournament. On the wire each is an object whose "do" names it: {"do": "rebuy", ...}.

An `entrant` is a number, given in order of entry. Tables, seats, levels and sessions are numbered from 1.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from floorcall.cards import Card
from floorcall.room.command import BaseCommand
from floorcall.tournaments.button import Positions
from floorcall.tournaments.conditions.terms import MOST_ENTRANTS, Conditions, Count, Minutes
from floorcall.tournaments.entrant import Ground, Seat

Amount = Annotated[int, Meta(ge=0, le=10**15)]
WHY_LENGTH = 500

Why = Annotated[str, Meta(max_length=WHY_LENGTH)]
Amounts = Annotated[dict[int, Amount], Meta(max_length=MOST_ENTRANTS)]
Entrants = Annotated[tuple[int, ...], Meta(max_length=11)]
Cuts = dict[int, Annotated[tuple[Card, ...], Meta(max_length=20)]]  # real cards drawn for a tie, by entrant, in order


class Bust(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A player who has lost every chip. Several are listed in the order in which they went all in."""

    entrant: int
    began: Amount = 0  # the hand, with so many chips; needed when several go out together
    put_in: Amount = 0  # 0: all of those


# Before play, and entries


class Amend(BaseCommand, frozen=True):
    conditions: Conditions


class SetStart(BaseCommand, frozen=True):
    starts_ms: Amount
    notice: Why  # how the players were told


class NameTables(BaseCommand, frozen=True):
    """The room's tables that are given over to the event, from table 1 on."""

    names: Annotated[tuple[str, ...], Meta(max_length=MOST_ENTRANTS)]


class Enter(BaseCommand, frozen=True):
    """A first entry or a re-entry. A guest has no `player` id, and is known by name."""

    name: str
    player: str = ""
    paid: Literal["all", "fee", "nothing"] = "all"
    session: Count = 0  # 0: the emptiest that is open
    reserved: Seat | None = None
    signed: bool = False
    member: bool = False


class Pay(BaseCommand, frozen=True):
    entrant: int


class Withdraw(BaseCommand, frozen=True):
    entrant: int
    mistake: Why = ""  # why the entry should never have been taken, which refunds it whatever the conditions say


class ReserveSeat(BaseCommand, frozen=True):
    entrant: int
    seat: Seat | None


class Transfer(BaseCommand, frozen=True):
    entrant: int
    session: int


class Substitute(BaseCommand, frozen=True):
    entrant: int
    name: str  # empty when the entrant is back


class CloseEntries(BaseCommand, frozen=True):
    """And rebuys and add-ons, ahead of time."""

    why: Why


class Rebuy(BaseCommand, frozen=True):
    entrant: int
    stack: Amount | None = None  # None: as last told


class AddOn(BaseCommand, frozen=True):
    entrant: int


class DeclineRebuy(BaseCommand, frozen=True):
    entrant: int


# Sessions and the clock


class DrawSeats(BaseCommand, frozen=True):
    """For the coming session, or the coming round of a bracket."""


class Start(BaseCommand, frozen=True):
    pass


class Pause(BaseCommand, frozen=True):
    why: Why = ""
    dispute: bool = False


class Resume(BaseCommand, frozen=True):
    ruling: Why = ""  # needed after a dispute


class CallBreak(BaseCommand, frozen=True):
    minutes: Minutes  # 0 ends a break


class AdjustClock(BaseCommand, frozen=True):
    """Add time to the level or break, or take it off."""

    seconds: Annotated[int, Meta(ge=-86_400, le=86_400)]
    why: Why = ""


class SetLevel(BaseCommand, frozen=True):
    level: int
    why: Why


class SetPace(BaseCommand, frozen=True):
    seconds: Count  # for a turn; 0: no limit
    notice: Why


class HandForHand(BaseCommand, frozen=True):
    on: bool


class NextHand(BaseCommand, frozen=True):
    """Every table has finished this hand-for-hand deal."""

    cuts: Cuts = field(default_factory=dict)


class AnnounceRound(BaseCommand, frozen=True):
    kind: Literal["bonus", "elimination"]
    chips: Amount = 0
    prize: Why = ""


class EndSession(BaseCommand, frozen=True):
    stacks: Amounts = field(default_factory=dict)
    cuts: Cuts = field(default_factory=dict)
    why: Why = ""  # needed before its time
    play_off: Amounts = field(default_factory=dict)  # the places in it of those whose stacks are equal


# Tables


class HandEnded(BaseCommand, frozen=True):
    """A table's report. `TableOrders` says when one is needed."""

    table: int
    positions: Positions | None = None  # in that hand; None: one hand on from the last that was told
    stacks: Amounts = field(default_factory=dict)
    out: Annotated[tuple[Bust, ...], Meta(max_length=11)] = ()
    # Each entrant's `issued` that those stacks allow for; left out: the latest.
    issued: dict[int, int] = field(default_factory=dict)
    sat_out: Entrants | None = None  # who served a hand of a penalty; None: all who have one
    special: bool = False  # the hand was begun as the bonus or elimination round
    winners: Entrants = ()  # of a bonus round's main pot
    cuts: Cuts = field(default_factory=dict)
    played: bool = True  # false when the table is only saying that it is between hands


class SetButton(BaseCommand, frozen=True):
    """Where it is in the hand now being played."""

    seat: Seat


class ConfirmMoves(BaseCommand, frozen=True):
    proposal: int  # its number, so that nobody confirms what they have not seen


class MovePlayer(BaseCommand, frozen=True):
    entrant: int
    to: Seat
    why: Why


class BreakTable(BaseCommand, frozen=True):
    """Propose this table in place of the one that is next in order."""

    table: int
    why: Why


class MarkAway(BaseCommand, frozen=True):
    entrant: int
    away: bool = True


# Chips


class CountChips(BaseCommand, frozen=True):
    stacks: Amounts


class RaceChips(BaseCommand, frozen=True):
    table: int
    odd: Amounts  # the value of each entrant's chips that cannot be changed up
    last_chips: Entrants = ()  # who has no others
    winners: Entrants | None = None  # by real cards; None: drawn here


class CountBack(BaseCommand, frozen=True):
    """After a session: how many chips of each value went out, and how many came back."""

    issued: Amounts
    returned: Amounts


# Eliminations and discipline


class KnockOut(BaseCommand, frozen=True):
    """In one hand. In a bracket, the loser of one match."""

    out: Annotated[tuple[Bust, ...], Meta(min_length=1, max_length=100)]
    cuts: Cuts = field(default_factory=dict)


class Reinstate(BaseCommand, frozen=True):
    """Correct an elimination, however long ago in the session it was made."""

    entrant: int
    why: Why
    instead: int | None = None  # who really went out then
    stack: Amount = 0  # 0: as last told


class TakeBackMatch(BaseCommand, frozen=True):
    """Correct the latest result of this entrant's pairing."""

    entrant: int
    why: Why


class Penalise(BaseCommand, frozen=True):
    entrant: int
    kind: Literal["warning", "minutes", "hands", "rounds", "lifted"]
    why: Why
    length: Count = 0


class HiddenChips(BaseCommand, frozen=True):
    entrant: int
    chips: Amount
    stack: Amount | None = None  # with those


class Disqualify(BaseCommand, frozen=True):
    entrant: int
    why: Why
    ground: Ground = "breach"
    stack: Amount | None = None
    refund_fee: bool = False  # to a no-show, where the rulebook lets the director


class RuleIneligible(BaseCommand, frozen=True):
    entrant: int
    why: Why
    minor: bool = False


# Prizes


class PublishPrizes(BaseCommand, frozen=True):
    cents: Annotated[tuple[Amount, ...], Meta(max_length=MOST_ENTRANTS)]


class ProposeDeal(BaseCommand, frozen=True):
    stacks: Amounts = field(default_factory=dict)


class AnswerDeal(BaseCommand, frozen=True):
    entrant: int
    agrees: bool


class PayPrizes(BaseCommand, frozen=True):
    """And publish the results."""


class Cancel(BaseCommand, frozen=True):
    why: Why


TournamentCommand = (
    Amend | SetStart | NameTables | Enter | Pay | Withdraw | ReserveSeat | Transfer | Substitute | CloseEntries
    | Rebuy | AddOn | DeclineRebuy
    | DrawSeats | Start | Pause | Resume | CallBreak | AdjustClock | SetLevel | SetPace | HandForHand | NextHand
    | AnnounceRound | EndSession
    | HandEnded | SetButton | ConfirmMoves | MovePlayer | BreakTable | MarkAway
    | CountChips | RaceChips | CountBack
    | KnockOut | Reinstate | TakeBackMatch | Penalise | HiddenChips | Disqualify | RuleIneligible
    | PublishPrizes | ProposeDeal | AnswerDeal | PayPrizes | Cancel
)  # fmt: skip

PlayerCommand = Enter | Withdraw | Rebuy | AddOn | DeclineRebuy | MarkAway | AnswerDeal
