"""Who sits where. Seats are numbered clockwise from the dealer's left."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from floorcall.room.tables.orders import Orders, Ticket
from floorcall.rulebooks import Refusal, Sign, Terms

MOST_SEATS = 11
NAME_LENGTH, TABLE_NAME_LENGTH = 24, 60

# Why a player is not yet dealt in. One who owes "nothing" waits only for the button to pass.
Debt = Literal["nothing", "entry", "seat change", "small blind", "blinds"]


class Occupant(Struct, omit_defaults=True):
    player: str  # an id, never shown, for two players may share a name; empty for a guest at a live table
    name: str
    away: bool = False
    owes: Debt | None = None
    posts: bool = False  # pays what is owed, sooner than wait for the big blind
    missed_big_blinds: int = 0  # in a row
    missed_hands: int = 0
    missed_travel: int = 0  # seats that the button has passed meanwhile
    ticket: Ticket | None = None  # at an event's table


class Closing(Struct, frozen=True, omit_defaults=True):
    """Notice that a table closes, at a time or after a hand."""

    at_ms: int = 0
    after_hand: int = 0


Who = TypeVar("Who", bound=Occupant)


class Seating(Struct, Generic[Who], omit_defaults=True):
    name: str
    sign: Sign
    seats: list[Who | None]
    button: int | None = None
    hands: int = 0
    big_blind: int | None = None  # the seat that posted the last blind of the latest hand
    button_travel: int = 0  # seats passed since the first hand
    closing: Closing | None = None
    closed: bool = False
    orders: Orders | None = None  # from the event that runs the table, if one does

    def occupied(self) -> dict[int, Who]:
        return {number: occupant for number, occupant in enumerate(self.seats) if occupant}

    def free(self) -> list[int]:
        return [number for number, occupant in enumerate(self.seats) if occupant is None]

    def seat_of(self, player: str) -> int | None:
        for number, each in enumerate(self.seats):
            if each and player and each.player == player:
                return number
        return None

    def seat(self, number: int) -> Who:
        if not (0 <= number < len(self.seats) and (occupant := self.seats[number])):
            raise Refusal("seat-empty", "Nobody is in that seat.")
        return occupant


def most_seats(terms: Terms) -> int:
    return min(MOST_SEATS, terms.most_players + terms.rules.extra_player.value)


def check_seats(terms: Terms, seats: int) -> None:
    if not 2 <= seats <= most_seats(terms):
        message = f"{terms.game.title} with {len(terms.cards)} cards seats 2 to {most_seats(terms)}, not {seats}."
        raise Refusal("seats", message, terms.rules.most_players.clause)
