"""One person in a tournament. However often they re-enter, they have one number and end with one place."""

from typing import Literal

from msgspec import Struct

Status = Literal["entered", "seated", "out", "withdrawn"]  # entered: waiting for a session, a round or a seat
Ground = Literal["breach", "adding-chips", "hiding-chips", "refusing-to-post", "no-show", "ejected"]

COMPUTER = "computer-"  # how the player id of a computer entrant begins


class Seat(Struct, frozen=True, order=True, array_like=True):
    """Tables and seats are numbered from 1."""

    table: int
    number: int

    def __str__(self) -> str:
        return f"table {self.table}, seat {self.number}"


class Price(Struct, frozen=True, array_like=True):
    """In cents."""

    pool: int = 0
    fee: int = 0

    @property
    def total(self) -> int:
        return self.pool + self.fee

    def __add__(self, other: "Price") -> "Price":
        return Price(self.pool + other.pool, self.fee + other.fee)

    def __sub__(self, other: "Price") -> "Price":
        """Neither part falls below nothing."""
        return Price(max(0, self.pool - other.pool), max(0, self.fee - other.fee))


class Finish(Struct, frozen=True, omit_defaults=True):
    """When a player went out. Places are worked out from these, so correcting one renumbers the rest."""

    session: int
    moment: int  # later is better; players out together share it
    rank: int = 0  # among those; lower is better, and equals tie
    seat: Seat | None = None
    stack: int = 0  # before the last hand
    chips_taken: bool = False  # out of play, and not won by anybody
    forfeited: bool = False  # no prize, and a place behind everybody else

    @property
    def order(self) -> tuple[bool, int, int]:
        """Best first, within a session."""
        return self.forfeited, -self.moment, self.rank


class Entrant(Struct):
    number: int
    player: str  # an id, never shown; empty for a guest
    name: str
    status: Status = "entered"
    session: int = 1
    seat: Seat | None = None
    reserved: Seat | None = None
    substitute: str = ""
    away: bool = False

    stack: int = 0  # as last told, which is exact only where a table reports it
    issued: int = 0  # all the chips that the house has given, less those that it has taken
    early_chips: int = 0

    entries: int = 0
    rebuys: int = 0
    added_on: bool = False
    last_entry: Price = Price()
    charged: Price = Price()
    paid: Price = Price()

    penalty_hands: int = 0
    penalty_until_ms: int = 0  # of play, as the clock counts it
    leaving: Ground | None = None  # disqualified online, once the hand in play has ended

    finish: Finish | None = None
    prize_forfeit: bool = False  # keeps the place, and the prize goes to the Crown
    prize_cents: int = 0  # given so far

    @property
    def playing(self) -> bool:
        return self.status in ("entered", "seated")

    @property
    def computer(self) -> bool:
        return self.player.startswith(COMPUTER)

    @property
    def owes(self) -> Price:
        return self.charged - self.paid

    @property
    def buy_backs(self) -> int:
        return max(0, self.entries - 1) + self.rebuys + self.added_on

    def is_barred(self, played_ms: int) -> bool:
        """Serving a penalty, or disqualified."""
        return bool(self.leaving or self.penalty_hands or self.penalty_until_ms > played_ms)
