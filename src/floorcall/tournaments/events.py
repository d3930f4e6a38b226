"""What a tournament's stream holds. Only a ballot names the whole field."""

from typing import Literal

from msgspec import Struct

from floorcall.room.staff import StaffAct
from floorcall.tournaments.button import Positions
from floorcall.tournaments.clock import Clock
from floorcall.tournaments.commands import Bust
from floorcall.tournaments.conditions.terms import Conditions, SpecialRound
from floorcall.tournaments.entrant import Finish, Ground, Price, Seat

Stage = Literal["entries", "drawn", "playing", "finished", "paid", "cancelled"]  # the first three recur each session
ProposalKind = Literal["balance", "break", "redraw", "chosen"]  # chosen: by the director, at online tables
Tiers = tuple[tuple[int, ...], ...]  # entrants, best first; those in one tier tie


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Noted(_Event, frozen=True):
    """Something that the rules did of themselves, in words."""

    what: str
    clause: str | None = None


# The event and its clock


class Schedule(_Event, frozen=True):
    pass


class ConditionsSet(Schedule, frozen=True):
    conditions: Conditions


class StartSet(Schedule, frozen=True):
    starts_ms: int | None


class TablesNamed(Schedule, frozen=True):
    names: tuple[str, ...]


class StageReached(Schedule, frozen=True):
    stage: Stage


class ClockSet(Schedule, frozen=True):
    clock: Clock


class DisputeMarked(Schedule, frozen=True):
    about: str  # empty once it is settled


class AlarmSet(Schedule, frozen=True):
    at_ms: int | None
    in_ms: int = 0


class EntriesClosed(Schedule, frozen=True):
    pass


class SpecialRoundAnnounced(Schedule, frozen=True):
    round: SpecialRound


class LastHandCalled(Schedule, frozen=True):
    pass


class SessionEnded(Schedule, frozen=True):
    """Everybody has left the tables, and the chips go back to the house."""


class CountedBack(Schedule, frozen=True):
    session: int
    missing: dict[int, int]  # by value; negative where more came back


# One entrant


class Registered(_Event, frozen=True):
    entrant: int
    player: str
    name: str


class OfEntrant(_Event, frozen=True):
    entrant: int


class Entered(OfEntrant, frozen=True):
    session: int
    price: Price
    early_chips: int = 0
    signed: bool = False


class Booked(OfEntrant, frozen=True):
    """For a session or a round, with nothing to pay."""

    session: int
    first: bool = False  # at the head of the queue


class Withdrawn(OfEntrant, frozen=True):
    """The latest entry is taken back."""


class Bought(OfEntrant, frozen=True):
    what: Literal["rebuy", "add-on"]
    price: Price


class Paid(OfEntrant, frozen=True):
    price: Price
    what: str


class Credited(OfEntrant, frozen=True):
    """So much is no longer charged. Whatever of it was paid goes back."""

    price: Price


class SeatReserved(OfEntrant, frozen=True):
    seat: Seat | None


class Substituted(OfEntrant, frozen=True):
    name: str


class AwayMarked(OfEntrant, frozen=True):
    away: bool


class ChipsIssued(OfEntrant, frozen=True):
    chips: int  # negative when they are taken out of play
    why: str


class Penalised(OfEntrant, frozen=True):
    hands: int = 0
    until_ms: int = 0  # of play


class DisqualifiedAfterHand(OfEntrant, frozen=True):
    ground: Ground


class RebuyOffered(OfEntrant, frozen=True):
    finish: Finish  # if it is not taken
    lapses_ms: int | None  # of play


class Eliminated(OfEntrant, frozen=True):
    """Or, for somebody who is already out, their finish is corrected."""

    finish: Finish


class PrizeForfeited(OfEntrant, frozen=True):
    pass


class PrizeGiven(OfEntrant, frozen=True):
    cents: int  # negative when it is taken back


# Seats and hands


class Move(Struct, frozen=True, array_like=True):
    entrant: int
    to: Seat


class Proposal(Struct, frozen=True):
    kind: ProposalKind
    moves: tuple[Move, ...]
    tables: tuple[int, ...]  # that give up players


class AtTables(_Event, frozen=True):
    pass


class SeatsDrawn(AtTables, frozen=True):
    """New tables take the place of any that are open."""

    moves: tuple[Move, ...]


class TableOpened(AtTables, frozen=True):
    table: int


class TableClosed(AtTables, frozen=True):
    table: int


class Seated(AtTables, frozen=True):
    move: Move


class MovesProposed(AtTables, frozen=True):
    proposal: Proposal | None


class ButtonTold(AtTables, frozen=True):
    table: int
    positions: Positions


class HandCounted(AtTables, frozen=True):
    table: int
    sat_out: tuple[int, ...] = ()
    special: bool = False


class StacksTold(AtTables, frozen=True):
    stacks: dict[int, int]


class TableStopped(AtTables, frozen=True):
    table: int
    for_good: bool = False


class TablesReleased(AtTables, frozen=True):
    pass


class BustsHeld(AtTables, frozen=True):
    """All who are out in this hand-for-hand deal so far, to be placed when every table has finished it."""

    busts: tuple[Bust, ...]


# Results


class Outcome(_Event, frozen=True):
    pass


class BustsRanked(Outcome, frozen=True):
    tiers: Tiers
    usual: Tiers  # as `standard` would have it
    clause: str


class RoundDrawn(Outcome, frozen=True):
    pairs: tuple[tuple[int, ...], ...]  # one alone has a bye


class PairingSeated(Outcome, frozen=True):
    pairing: int
    table: int


class MatchesScored(Outcome, frozen=True):
    pairing: int
    winners: tuple[int, ...]  # of each match so far
    decided: bool


class PrizesPublished(Outcome, frozen=True):
    cents: tuple[int, ...]


class DealProposed(Outcome, frozen=True):
    cents: dict[int, int]


class DealAnswered(Outcome, frozen=True):
    entrant: int
    agrees: bool


class PoolFunded(Outcome, frozen=True):
    cents: int  # negative when the house takes some back


TournamentEvent = (
    StaffAct | Noted | Registered
    | ConditionsSet | StartSet | TablesNamed | StageReached | ClockSet | DisputeMarked | AlarmSet | EntriesClosed
    | SpecialRoundAnnounced | LastHandCalled | SessionEnded | CountedBack
    | Entered | Booked | Withdrawn | Bought | Paid | Credited | SeatReserved | Substituted | AwayMarked | ChipsIssued
    | Penalised | DisqualifiedAfterHand | RebuyOffered | Eliminated | PrizeForfeited | PrizeGiven
    | SeatsDrawn | TableOpened | TableClosed | Seated | MovesProposed | ButtonTold | HandCounted | StacksTold
    | TableStopped | TablesReleased | BustsHeld
    | BustsRanked | RoundDrawn | PairingSeated | MatchesScored | PrizesPublished | DealProposed | DealAnswered
    | PoolFunded
)  # fmt: skip
