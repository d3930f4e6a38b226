"""An event's conditions, as written and not yet judged. `files` reads them, and `checks` judges.

Money is in cents. Levels and sessions are numbered from 1. Zero means "none" or "no limit", as the field says.
"""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from floorcall.rulebooks import Award, Limit, Opening, Rules, TableSign, rules_for

MOST_ENTRANTS = 10_000
MOST_LEVELS = 200

Cents = Annotated[int, Meta(ge=0, le=10**11)]
Chips = Annotated[int, Meta(ge=0, le=10**10)]
Count = Annotated[int, Meta(ge=0, le=MOST_ENTRANTS)]
Minutes = Annotated[int, Meta(ge=0, le=24 * 60)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Text = Annotated[str, Meta(max_length=2000)]

Dealing = Literal["online", "console", "unfollowed"]  # unfollowed: only entries, moves and eliminations are keyed in
Button = Literal["dead", "moving"]


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Level(_Part, frozen=True, kw_only=True):
    """It lasts `minutes`, or until some table has played `hands`. The last level lasts to the end."""

    blinds: Annotated[tuple[Chips, ...], Meta(max_length=3)] = ()
    ante: Chips = 0
    big_blind_ante: Chips = 0
    bring_in: Chips = 0
    min_bet: Chips = 0  # 0: the last blind
    big_bet: Chips = 0  # fixed limit; 0: twice the small bet
    max_bet: Chips = 0  # spread limit
    minutes: Minutes = 0
    hands: Count = 0
    break_minutes: Minutes = 0  # after the level
    colour_up: Chips = 0  # the smallest chip from the end of the level on


class Entry(_Part, frozen=True, kw_only=True):
    """With no buy-in and no fee, the event is a freeroll."""

    chips: Chips
    buy_in_cents: Cents = 0  # to the prize pool
    fee_cents: Cents = 0  # to the house
    early_chips: Chips = 0  # more for whoever enters before the start
    least_entrants: Count = 2
    most_entrants: Count = 0
    late_until_level: Count = 0  # late entry and re-entry close when this level and its break end
    re_entries: Count = 0  # for each player; where there are heats, each is to another heat
    reserves: bool = True  # whether entrants may wait in order for a seat
    withdrawal_minutes: Minutes | None = None  # refunded until so long before the start; None: never
    signed: bool = False  # each entrant agrees to the conditions in writing
    members_only: bool = False
    may_refuse: bool = True  # the house reserves the right to refuse any application
    criteria: Text = ""


class Rebuy(_Part, frozen=True, kw_only=True):
    chips: Chips
    until_level: Count  # and through the break after it
    price_cents: Cents = 0
    fee_cents: Cents = 0
    most: Count = 0  # for each player


class AddOn(_Part, frozen=True, kw_only=True):
    """Once for each player."""

    chips: Chips
    level: Count  # sold during this level and the break after it
    price_cents: Cents = 0
    fee_cents: Cents = 0


class PrizeInKind(_Part, frozen=True, kw_only=True):
    place: Count
    what: Annotated[str, Meta(min_length=1, max_length=200)]
    value_cents: Cents = 0
    from_pool: bool = False  # its value is part of that place's prize; otherwise the house gives it on top


class Prizes(_Part, frozen=True, kw_only=True):
    """With no `percents`, the director publishes a list once the pool is known."""

    percents: Annotated[tuple[Annotated[float, Meta(gt=0, le=100)], ...], Meta(max_length=MOST_ENTRANTS)] = ()
    unit_cents: Annotated[int, Meta(ge=1, le=10**6)] = 100  # prizes and deals are rounded to this
    added_cents: Cents = 0
    guarantee_cents: Cents = 0
    guarantee_entries: Count = 0  # the guarantee holds from this many entries
    in_kind: Annotated[tuple[PrizeInKind, ...], Meta(max_length=100)] = ()
    deals: bool = False  # whether the last players may agree to share what is left
    payment: Text = ""  # how prizes are paid


class Session(_Part, frozen=True, kw_only=True):
    """Sessions are played in order, each from level 1 with fresh stacks: heats, a repechage, and last the final.

    Entrants are shared among the heats. A repechage is for those who did not qualify from one. A session ends after
    `minutes` of play, after `hands` at each table, or when only those who advance are left.
    """

    name: Name
    kind: Literal["heat", "repechage", "final"] = "final"
    starts: datetime | None = None
    minutes: Minutes = 0
    hands: Count = 0
    advance: Count = 1  # to the final
    per_table: bool = False  # so many advance from each table, and nobody changes table
    chips: Chips = 0  # 0: those of the entry
    buy_in_cents: Cents = 0  # a repechage that costs nothing takes everyone; a final with a price can be bought into
    fee_cents: Cents = 0


class Bracket(_Part, frozen=True, kw_only=True):
    """Heads-up, in knock-out rounds. The first round has byes enough to leave a power of two."""

    best_of: Literal[1, 3, 5, 7] = 3


class SpecialRound(_Part, frozen=True, kw_only=True):
    """The first hand of a level at each table: with a bonus for its winner, or after which the lowest stack is out."""

    kind: Literal["bonus", "elimination"]
    level: Count
    chips: Chips = 0  # that the house adds to a bonus round's pot
    prize: Annotated[str, Meta(max_length=200)] = ""


class Play(_Part, frozen=True, kw_only=True):
    button: Button | None = None  # None: the rulebook's usual one
    balancing: bool | None = None  # players change table within a session; None: unless the rulebook fixes seats
    final_table: Count = 0  # the last so many players redraw their seats; 0: a full table
    rotating_deal: bool = False  # the players take turns to deal, unpaid
    substitutes: bool = False
    transfers: bool = False  # of an entry to another heat
    shot_clock: Count = 0  # seconds for a turn
    clock_folds: bool = False  # a hand is folded when its time is up, even if it could check
    other: Text = ""


_ONLY_SESSION = (Session(name="Final"),)


class Conditions(_Part, frozen=True, kw_only=True):
    name: Name
    rulebook: str = "standard"
    game: str = "holdem"
    limit: Limit = "no-limit"
    deck: int = 0  # 0: the first that the rulebook lists for the game
    award: Award | None = None
    opening: Opening = "B"
    dealing: Dealing = "unfollowed"
    starts: datetime | None = None  # in the room's own time, unless it has an offset
    director: Annotated[str, Meta(max_length=60)] = ""
    approval: Annotated[str, Meta(max_length=200)] = ""  # the regulator's reference
    seats: Annotated[int, Meta(ge=2, le=11)] = 9  # at a table
    tables: Count = 0  # 0: as many as it takes
    chip: Annotated[int, Meta(ge=1, le=10**10)] = 1  # the smallest at the start

    entry: Entry
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=MOST_LEVELS)]
    rebuy: Rebuy | None = None
    add_on: AddOn | None = None
    prizes: Prizes = Prizes()
    sessions: Annotated[tuple[Session, ...], Meta(max_length=50)] = ()  # none: one, played to a winner
    bracket: Bracket | None = None
    special_rounds: Annotated[tuple[SpecialRound, ...], Meta(max_length=MOST_LEVELS)] = ()
    play: Play = Play()

    @property
    def rules(self) -> Rules:
        return rules_for(self.rulebook, self.game, limit=self.limit, tournament=True)

    @property
    def button(self) -> Button:
        return self.play.button or self.rules.tournament_buttons.value[0]

    @property
    def balancing(self) -> bool:
        return not self.rules.seats_fixed.value if self.play.balancing is None else self.play.balancing

    @property
    def all_sessions(self) -> tuple[Session, ...]:
        return self.sessions or _ONLY_SESSION

    @property
    def heats(self) -> int:
        return sum(session.kind == "heat" for session in self.sessions)

    @property
    def table_size(self) -> int:
        return 2 if self.bracket else self.seats

    def smallest_chip(self, level: int) -> int:
        return max([self.chip, *(each.colour_up for each in self.levels[: level - 1])])


def level_sign(conditions: Conditions, level: int) -> TableSign:
    """What every table displays during a level. Raises `IllegalSign` if the rulebook does not allow it."""
    stakes = conditions.levels[level - 1]
    return TableSign(
        rulebook=conditions.rulebook,
        game=conditions.game,
        limit=conditions.limit,
        deck=conditions.deck,
        award=conditions.award,
        opening=conditions.opening,
        blinds=stakes.blinds,
        ante=stakes.ante,
        big_blind_ante=stakes.big_blind_ante,
        bring_in=stakes.bring_in,
        min_bet=stakes.min_bet,
        big_bet=stakes.big_bet,
        max_bet=stakes.max_bet,
        shot_clock=conditions.play.shot_clock,
        chip=conditions.smallest_chip(level),
        tournament=True,
    )
