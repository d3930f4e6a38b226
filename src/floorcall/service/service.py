"""The room's parts, put together over one store and one clock."""

import time
from collections.abc import Iterable

from argon2 import PasswordHasher

from floorcall.cards import Entropy, entropy
from floorcall.rulebooks import Rulebook
from floorcall.service.audit.record import SealedBooks
from floorcall.service.event_streams import Keepers
from floorcall.service.house import HouseOffice
from floorcall.service.incidents import Incidents
from floorcall.service.jackpots import Jackpots
from floorcall.service.keeper import Clock
from floorcall.service.lists import Lists
from floorcall.service.live import LiveTables
from floorcall.service.online import OnlineTables
from floorcall.service.online_streams import OnlineStreams
from floorcall.service.past_hands import PastHands
from floorcall.service.players import Players
from floorcall.service.promotions import Promotions
from floorcall.service.reopening import Reopening
from floorcall.service.rulebooks import Rulebooks
from floorcall.service.seats import Seats
from floorcall.service.staff import Staff
from floorcall.service.table_talk import TableTalk
from floorcall.service.tournament_tables import TournamentTables
from floorcall.service.tournaments import Tournaments
from floorcall.store import Store


def system_clock() -> int:
    return time.time_ns() // 1_000_000


class Service:
    def __init__(
        self,
        store: Store,
        clock: Clock = system_clock,
        source: Entropy | None = None,
        hasher: PasswordHasher | None = None,
        house_rules: Iterable[Rulebook] = (),
    ) -> None:
        self.store = store
        self.clock = clock
        source = source or entropy()
        self.keepers = Keepers(store, clock)
        self.staff = Staff(store, clock, hasher)
        self.rulebooks = Rulebooks(store, clock, house_rules)
        self.house = HouseOffice(self.keepers, self.rulebooks)
        self.tables = self.keepers.keep(OnlineStreams(source))
        self.talk = TableTalk(self.keepers, self.tables)
        self.live = LiveTables(self.keepers, self.rulebooks)
        self.hands = PastHands(self.keepers)
        self.players = Players(self.keepers, self.house)
        self.lists = Lists(self.keepers, self.players, self.live.keeper, self.house, source)
        self.seats = Seats(self.keepers, self.players, self.lists, self.live.keeper, source)
        self.jackpots = Jackpots(self.keepers, self.rulebooks, self.house, self.live.keeper)
        self.reopening = Reopening(self.keepers, self.lists, self.live, self.jackpots)
        self.incidents = Incidents(self.keepers, self.house, self.live, self.players)
        self.books = SealedBooks(self.keepers, self.house, self.live.keeper)
        self.promotions = Promotions(self.keepers, self.rulebooks, self.house, source)
        self.tournaments = Tournaments(self.keepers, self.rulebooks, self.house, self.players, source)
        self.tournament_tables = TournamentTables(self.keepers, self.tournaments, self.tables, self.live, source)
        self.online = OnlineTables(
            self.tables, self.rulebooks, self.talk, self.tournaments, self.tournament_tables, source
        )
