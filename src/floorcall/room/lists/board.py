"""The board: every waiting list, every request for a change of seat, the reserved tables and the room's hours.

It is one subject, because a name goes on several lists at once and a seat is owed by all of them together. It has one
timer, which runs for the page that ends soonest.
"""

from collections.abc import Iterable
from copy import deepcopy
from datetime import time

from msgspec import Struct

from floorcall.room.ledger import Movement
from floorcall.room.lists.games import Game
from floorcall.room.live.layout import UNPAID, Paid
from floorcall.room.players import Who
from floorcall.room.staff import StaffAct
from floorcall.room.subject import Subject, Wait
from floorcall.room.tables.seats import Debt

EVENTS_BETWEEN_COPIES = 100
_LATEST_TIMER_MS = 10_000  # a page that is overdue by more ran out while the room was down


class Page(Struct, frozen=True):
    at_ms: int
    until_ms: int
    clause: str


class Entry(Struct, omit_defaults=True):
    who: Who
    since_ms: int
    page: Page | None = None
    answered: bool = False
    skips: int = 0
    brings: int | None = None  # in cents: the stack that they had when their game broke
    paid: Paid = UNPAID  # at that game


class WaitingList(Struct):
    game: Game
    standing: bool  # opened on purpose, so that it stays up while it is empty
    entries: list[Entry] = []

    def entry(self, player: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.who.id == player), None)


class Box(Struct, frozen=True):
    """A player as they stood when somebody began to play over them."""

    cents: int
    paid: Paid
    owes: Debt | None
    big_blind: int | None  # the table's, with the button's travel, to tell whether it has passed the seat since
    button_travel: int


class SeatRequest(Struct, omit_defaults=True):
    who: Who
    from_table: str | None  # None for somebody on the list, before the table's first hand
    table: str
    seat: int | None  # None: any
    won: int | None = None  # the seat for which they drew the highest card
    draw: str = ""  # the cards of that draw
    boxed: Box | None = None  # for a player whose seat is held


class Hours(Struct, frozen=True):
    """By the room's own clock. They may run past midnight."""

    opens: time
    closes: time

    def __str__(self) -> str:
        return f"{self.opens:%H:%M} to {self.closes:%H:%M}"

    def include(self, now: time) -> bool:
        if self.opens < self.closes:
            return self.opens <= now < self.closes
        return not self.closes <= now < self.opens


class _Event(Struct, frozen=True, tag=True):
    at_ms: int


class Copied(_Event, frozen=True):
    """The whole board, so that loading it does not cost its past."""

    lists: list[WaitingList]
    requests: list[SeatRequest]
    reserved: dict[str, str]
    hours: Hours | None


class ListOpened(_Event, frozen=True):
    game: Game


class ListClosed(_Event, frozen=True):
    game: Game


class Joined(_Event, frozen=True):
    game: Game
    who: Who
    at_top: bool = False
    brings: int | None = None
    paid: Paid = UNPAID


class _AboutEntry(_Event, frozen=True):
    game: Game
    player: str


class Paged(_AboutEntry, frozen=True):
    page: Page


class Answered(_AboutEntry, frozen=True):
    pass


class Skipped(_AboutEntry, frozen=True):
    pass


class Left(_AboutEntry, frozen=True):
    pass


class Renamed(_Event, frozen=True):
    who: Who


class SeatAsked(_Event, frozen=True):
    request: SeatRequest


class DrawWon(_Event, frozen=True):
    player: str
    seat: int
    cards: str


class RequestEnded(_Event, frozen=True):
    player: str


class Reserved(_Event, frozen=True):
    table: str
    group: str  # blank: for anybody again


class HoursSet(_Event, frozen=True):
    hours: Hours | None


class GameBroke(_Event, frozen=True):
    table: str
    name: str
    sent: list[tuple[str, str]]  # each player, and where they went
    draw: str


_ListEvent = ListOpened | ListClosed | Joined | Paged | Answered | Skipped | Left
_SeatEvent = SeatAsked | DrawWon | RequestEnded | GameBroke
BoardEvent = Copied | _ListEvent | _SeatEvent | Renamed | Reserved | HoursSet | StaffAct


class Board(Subject[BoardEvent]):
    def __init__(self, id: str, events: Iterable[BoardEvent] = ()) -> None:
        self.lists: dict[str, WaitingList] = {}  # by the game's key
        self.requests: dict[str, SeatRequest] = {}  # by player, oldest first
        self.reserved: dict[str, str] = {}  # table -> group
        self.hours: Hours | None = None
        self.wait: Wait | None = None
        self._uncopied = 0
        super().__init__(id, events)

    def entries_of(self, player: str) -> list[tuple[Game, Entry]]:
        return [(each.game, entry) for each in self.lists.values() if (entry := each.entry(player))]

    def held(self, table: str, seat: int | None) -> SeatRequest | None:
        """The claim of the player whose chips are boxed at that seat."""
        boxed = (each for each in self.requests.values() if each.boxed is not None)
        return next((each for each in boxed if (each.table, each.seat) == (table, seat)), None)

    def first_page(self) -> tuple[Game, Who, Page] | None:
        pages = ((each.game, one.who, one.page) for each in self.lists.values() for one in each.entries if one.page)
        return min(pages, key=lambda found: found[2].until_ms, default=None)

    def record(self, event: BoardEvent) -> None:
        super().record(event)
        if self._uncopied >= EVENTS_BETWEEN_COPIES and not isinstance(event, StaffAct):
            state = [*self.lists.values()], [*self.requests.values()], self.reserved, self.hours
            super().record(Copied(event.at_ms, *deepcopy(state)))

    def _evolve(self, event: BoardEvent) -> Iterable[Movement]:
        self._uncopied += 1
        match event:
            case StaffAct():
                return []
            case Copied(_, lists, requests, reserved, hours):
                self.lists = {each.game.key: deepcopy(each) for each in lists}
                self.requests = {each.who.id: deepcopy(each) for each in requests}
                self.reserved, self.hours, self._uncopied = dict(reserved), hours, 0
            case ListOpened(_, game):
                self.lists.setdefault(game.key, WaitingList(game, True)).standing = True
            case ListClosed(_, game):
                del self.lists[game.key]
            case Joined(at_ms, game, who, at_top, brings, paid):
                entries = self.lists.setdefault(game.key, WaitingList(game, False)).entries
                entries.insert(0 if at_top else len(entries), Entry(who, at_ms, brings=brings, paid=paid))
            case _AboutEntry():
                self._change_entry(event)
            case Renamed(_, who):
                for _, entry in self.entries_of(who.id):
                    entry.who = who
                if who.id in self.requests:
                    self.requests[who.id].who = who
            case SeatAsked(_, request):
                self.requests.pop(request.who.id, None)
                self.requests[request.who.id] = deepcopy(request)
            case DrawWon(_, player, seat, cards):
                self.requests[player].won, self.requests[player].draw = seat, cards
            case RequestEnded(_, player):
                del self.requests[player]
            case Reserved(_, table, group) if group:
                self.reserved[table] = group
            case Reserved(_, table):
                del self.reserved[table]
            case HoursSet(_, hours):
                self.hours = hours
        self._set_timer(event.at_ms)
        return []

    def _change_entry(self, event: _AboutEntry) -> None:
        waiting = self.lists[event.game.key]
        entry = waiting.entry(event.player)
        assert entry
        entry.page, entry.answered = event.page if isinstance(event, Paged) else None, isinstance(event, Answered)
        if isinstance(event, Skipped | Left):
            waiting.entries.remove(entry)
        if isinstance(event, Skipped):
            entry.skips += 1
            waiting.entries.append(entry)
        if not (waiting.entries or waiting.standing):
            del self.lists[event.game.key]

    def _set_timer(self, now_ms: int) -> None:
        if (first := self.first_page()) is None:
            self.wait = None
            return
        game, who, page = first
        about, left_ms = f"{game.key}/{who.id}/{page.at_ms}", page.until_ms - now_ms
        if self.wait is None or self.wait.about != about:
            self.wait = Wait(about, page.until_ms - page.at_ms if left_ms < -_LATEST_TIMER_MS else max(0, left_ms))
