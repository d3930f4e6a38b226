"""One hand's data. The modules beside this one change it, and `flow` takes it from phase to phase."""

from bisect import bisect_left
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from operator import add
from typing import Literal

from msgspec import Struct

from floorcall.engine.facts import Awarded, Fact, Positions, Posted, Ruled, SetAside, Started, StreetBegan
from floorcall.engine.pack import Pack
from floorcall.rulebooks import Street, Terms

Move = Literal["fold", "check", "call", "raise", "bring-in", "discard", "run"]
Phase = Literal["discard", "run", "deal", "bet", "showdown", "over"]


class Options(Struct, frozen=True, gc=False):
    """What the player whose turn it is may do.

    `call` is the amount that calling, or bringing in, adds. `min_to` and `max_to` bound a raise, as totals for the
    round; for "discard" they bound the number of cards, and for "run" the number of boards.
    """

    player: int
    can: tuple[Move, ...]
    call: int = 0
    min_to: int | None = None
    max_to: int | None = None


class Due(Struct, frozen=True, gc=False):
    """Cards that the dealer owes: `packets` to each of `players`, or to a board if there are none."""

    packets: tuple[str, ...]
    players: tuple[int, ...] = ()
    burn: bool = False
    board: int = 0

    @property
    def each(self) -> int:
        return len("".join(self.packets))

    @property
    def in_all(self) -> int:
        return self.each * (len(self.players) or 1)


class Pot(Struct, frozen=True, gc=False):
    amount: int
    players: tuple[int, ...]  # who can win it


class StatedCommission(Struct, frozen=True):
    """What another room's file says that its house took, in place of a rate on the sign."""

    total: int
    pots_left: tuple[int, ...] = ()  # each pot after it, where the file tells


class Amendment(Struct):
    """How a repair changes the deal of one street."""

    burnt: bool = False  # its burn card is already down
    reshuffle: list[int] | None = None  # cards held aside until then, and shuffled into the stub


class Stage(Struct, frozen=True):
    """A street as one table plays it."""

    street: Street
    last: bool
    began: StreetBegan
    board_only: tuple[Due, ...]  # what is due, if nobody discards and only the board gets cards
    one_each: bool  # nobody discards, and each player gets one more card
    by_position: bool  # the round opens left of the button, whatever was posted or dealt
    pair_doubles: bool  # a pair showing allows the big bet
    free_moves: tuple[Move, ...]  # what a player who owes nothing may do, besides bet
    free_moves_or_bet: tuple[Move, ...]
    least_bet: int
    greatest_bet: int  # in fixed and spread limit


@dataclass(slots=True)  # whose fields are quicker to set than a Struct's
class Round:
    """The latest round of betting. Amounts are totals for the round."""

    waiting: list[int]  # still to act, in order
    acted_at: list[int]  # the level at which each player last acted, or -1
    step: int = 0  # the least that a full bet or raise adds
    greatest_step: int = 0  # the most that it adds, in fixed and spread limit
    level: int = 0  # the amount to match
    full_level: int = 0  # the level of the last full bet or raise; a short all-in lifts only `level`
    least_to: int = 0
    most_to: int = 0  # in fixed and spread limit
    wagers: int = 0  # the opening bet and each full raise
    capped: bool = False
    unopened: bool = False  # waiting for a first player whose choices differ from the others'
    cover: int = 0  # a total for which every player is sure to have the chips
    ordinary: bool = False  # two or more can bet, and nothing can stop any of them from calling or raising in full

    def copy(self) -> "Round":
        return Round(
            self.waiting.copy(), self.acted_at.copy(), self.step, self.greatest_step, self.level, self.full_level,
            self.least_to, self.most_to, self.wagers, self.capped, self.unopened, self.cover, self.ordinary,
        )  # fmt: skip

    def take_care(self) -> None:
        """Count on nothing being ordinary for the rest of the hand."""
        self.cover, self.ordinary = 0, False


class State:
    __slots__ = (
        "able", "amendments", "aside", "awards", "bets", "boards", "closed", "dead", "discards", "due", "facts",
        "fees", "hole", "last_bet", "leader", "live", "mucked", "narrowed", "options", "pack", "paid", "phase",
        "posts", "pots", "round", "rules", "runs", "sign", "stacks", "stage", "stages", "starting", "stated_commission",
        "street", "street_number", "tabled", "terms", "to_shuffle", "undecided", "up", "values",
    )  # fmt: skip

    stage: Stage
    street: Street

    def __init__(self, terms: Terms, stages: Sequence[Stage], stacks: Sequence[int], posts: Sequence[Posted]) -> None:
        count = len(stacks)
        self.terms, self.sign, self.rules = terms, terms.sign, terms.rules
        self.stages = stages
        self.starting = tuple(stacks)
        self.posts = posts  # the forced bets as owed, whatever the players could pay
        self.facts: list[Fact] = [Started(self.starting)]

        # Progress
        self.phase: Phase = "deal"
        self.street_number = -1
        self.options: Options | None = None  # None while the dealer is next
        self.live: list[int] = [*range(count)]  # who still holds cards
        self.able: list[int] = self.live.copy()  # those of them who have chips to bet
        self.undecided: list[int] = []  # who has yet to discard, or to choose the boards
        self.round = Round([], [])
        self.closed = False  # no more betting is possible in this hand

        # Chips
        self.stacks = [*stacks]  # in play
        self.aside = [0] * count  # with the player, but out of play
        self.bets: list[int] = [0] * count  # in this round
        self.paid = [0] * count  # in the whole hand, `bets` included; decides who can win which pot
        self.dead = [0] * count
        self.fees = 0
        self.stated_commission: StatedCommission | None = None
        self.pots: list[Pot] = []  # made once the betting has closed
        self.last_bet = 0

        # Cards
        self.pack = Pack(terms)
        self.to_shuffle: list[int] | None = []  # the positions to gather; empty for the new deck
        self.due: list[Due] = []
        self.hole: list[Positions] = [()] * count
        self.up: set[int] = set()
        self.discards: dict[int, list[int]] = {}  # of this draw, kept from the muck until replaced
        self.boards: list[list[int]] = [[], []] if terms.sign.double_board else [[]]
        self.runs: dict[int, int] = {}  # how many boards each player will accept

        # Showdown
        self.leader = 0  # who shows first
        self.tabled: list[int] = []
        self.mucked: list[int] = []  # in order, once the betting had closed
        self.values: dict[int, list[int]] = {}
        self.awards: list[Awarded] = []

        # Repairs
        self.amendments: dict[int, Amendment] = {}  # by street
        self.narrowed: tuple[Options, Ruled] | None = None  # options that a ruling has cut down, and that ruling

    def copy(self) -> "State":
        """A state that goes on by itself. Only what is changed in place needs a copy of its own."""
        twin = object.__new__(State)
        twin.terms, twin.sign, twin.rules = self.terms, self.sign, self.rules
        twin.stages, twin.starting, twin.posts = self.stages, self.starting, self.posts
        twin.stage, twin.street, twin.street_number = self.stage, self.street, self.street_number
        twin.phase, twin.options, twin.closed = self.phase, self.options, self.closed
        twin.fees, twin.last_bet, twin.leader = self.fees, self.last_bet, self.leader
        twin.pots, twin.awards, twin.to_shuffle = self.pots, self.awards, self.to_shuffle
        twin.up, twin.narrowed, twin.stated_commission = self.up.copy(), self.narrowed, self.stated_commission

        twin.facts, twin.pack, twin.due = self.facts.copy(), self.pack.copy(), self.due.copy()
        twin.live, twin.able, twin.undecided = self.live.copy(), self.able.copy(), self.undecided.copy()
        twin.stacks, twin.bets, twin.paid = self.stacks.copy(), self.bets.copy(), self.paid.copy()
        twin.aside, twin.dead, twin.runs = self.aside.copy(), self.dead.copy(), self.runs.copy()
        twin.tabled, twin.mucked, twin.round = self.tabled.copy(), self.mucked.copy(), self.round.copy()
        twin.hole, twin.boards = self.hole.copy(), [*map(list.copy, self.boards)]
        twin.discards = deepcopy(self.discards) if self.discards else {}
        twin.values = deepcopy(self.values) if self.values else {}
        twin.amendments = deepcopy(self.amendments) if self.amendments else {}
        return twin

    @property
    def on_last_street(self) -> bool:
        return self.stage.last

    @property
    def pot(self) -> int:
        """Everything wagered so far."""
        return sum(self.paid) + sum(self.dead)

    def pay(self, player: int, amount: int) -> None:
        """Move chips from a player's stack to their bet."""
        self.bets[player] += amount
        self.paid[player] += amount
        self.stacks[player] = left = self.stacks[player] - amount
        if not left and player in self.able:
            self.able.remove(player)

    def set_aside(self, player: int, amount: int) -> None:
        self.facts.append(SetAside(player, amount))
        self.round.take_care()
        self.aside[player] += amount
        self.stacks[player] -= amount
        if not self.stacks[player] and player in self.able:
            self.able.remove(player)

    def rule(self, clause: str, message: str, player: int | None = None) -> None:
        self.facts.append(Ruled(clause, message, player))

    def holdings(self) -> list[int]:
        """Each player's chips behind, in play or not."""
        return list(map(add, self.stacks, self.aside)) if any(self.aside) else self.stacks.copy()


def clockwise(players: list[int], first: int) -> list[int]:
    """`players`, who are in seat order, in turn, starting at `first` or the next of them after that."""
    index = bisect_left(players, first)
    return players[index:] + players[:index]
