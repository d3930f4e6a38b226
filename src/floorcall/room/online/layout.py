"""An online table between hands: its sign, and who sits where with how many chips."""

from typing import Literal

from msgspec import Struct, field

from floorcall.room.tables.seats import Occupant, Seating
from floorcall.rulebooks import Sign


class Seat(Occupant):
    stack: int = 0  # as the hand in play began
    computer: bool = False
    straddles: bool = False  # whenever this seat may
    straddles_once: bool = False  # in the next hand
    shows: bool = False  # at a showdown, even when beaten
    top_up: int = 0  # asked for during a hand, and bought after it
    take_off: int = 0  # by the host, once the hand is over
    heir: str = ""  # the browser to which the host hands the seat, once the hand is over
    leaving: bool = False  # once the hand is over
    bank_spent: int = 0  # seconds


class Request(Struct, frozen=True, omit_defaults=True):
    """It waits for a host's answer."""

    number: int
    kind: Literal["seat", "chips", "device"]
    player: str  # who asks; for a device, its browser
    name: str
    amount: int = 0
    seat: int | None = None
    owner: str = ""  # the player whom a device would act for


class Account(Struct, omit_defaults=True):
    """One player's line in the night's ledger, however often they leave and whatever device they use."""

    name: str
    bought: int = 0
    cashed: int = 0


class Note(Struct, frozen=True, omit_defaults=True):
    """Something said to the whole table that is no part of a hand."""

    number: int
    text: str
    clause: str | None = None


class Notice(Struct, frozen=True, omit_defaults=True):
    """Of a new sign, or of several that take a lap each."""

    number: int
    signs: tuple[Sign, ...]
    after_hand: int | None  # unless all agree sooner; None if they must agree
    from_ms: int
    clause: str
    agreed: tuple[str, ...] = ()


class Layout(Seating[Seat], kw_only=True):
    host: str
    turn_seconds: int
    exhibition: bool = False  # computer players go on with nobody else at the table
    approval: bool = False  # seats and chips need a host's word
    bank_seconds: int = 0  # each player's time bank
    on_bank: str = ""  # the token of the latest decision that drew on one
    paused: bool = False
    co_hosts: set[str] = field(default_factory=set)
    muted: set[str] = field(default_factory=set)
    devices: dict[str, str] = field(default_factory=dict)  # browser -> player, where the two differ
    asked: int = 0  # requests so far
    requests: list[Request] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)  # those whose latest request was turned away
    notes: list[Note] = field(default_factory=list)  # the latest few
    notice: Notice | None = None
    rotation: tuple[Sign, ...] = ()  # the games that follow this one
    game_began: int = 0  # the hands dealt before this game
    last_hand: int | None = None  # of the night, once it has been called
    accounts: dict[str, Account] = field(default_factory=dict)  # tonight's, by player
    settled: dict[str, Account] = field(default_factory=dict)  # the last night's, until the next begins

    def signs_to_come(self) -> tuple[Sign, ...]:
        """The game in play, the rest of its rotation, and any of which notice has been given."""
        return (self.sign, *self.rotation, *(self.notice.signs if self.notice else ()))

    def player_of(self, browser: str) -> str:
        return self.devices.get(browser, browser)

    def hosted_by(self, player: str | None) -> bool:
        return player == self.host or player in self.co_hosts

    def name_of(self, player: str) -> str | None:
        """None for somebody who has only watched."""
        if (number := self.seat_of(player)) is not None:
            return self.seat(number).name
        if account := self.accounts.get(player) or self.settled.get(player):
            return account.name
        return "The host" if player == self.host else "A co-host" if player in self.co_hosts else None

    @property
    def noted(self) -> int:
        return self.notes[-1].number if self.notes else 0
