"""A tournament as its events leave it. The modules beside this one decide what happens; this only keeps the result."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable

from msgspec import Struct

from floorcall.room.ledger import FUNDING, Movement, cage_account
from floorcall.room.staff import StaffAct
from floorcall.room.subject import Subject
from floorcall.rulebooks import Refusal, Rules, TableSign
from floorcall.tournaments import accounts
from floorcall.tournaments import events as e
from floorcall.tournaments.button import Positions, clockwise, next_positions
from floorcall.tournaments.clock import Clock
from floorcall.tournaments.commands import Bust
from floorcall.tournaments.conditions.terms import Conditions, Session, SpecialRound, level_sign
from floorcall.tournaments.entrant import Entrant, Price, Seat, Status
from floorcall.tournaments.seats import Seats, Table

LOG_LINES = 50


class Pairing(Struct):
    entrants: tuple[int, ...]  # one alone has a bye
    table: int | None = None
    winners: tuple[int, ...] = ()  # of each match; once decided, the last goes through
    decided: bool = False


class Tournament(Subject[e.TournamentEvent]):
    conditions: Conditions
    rules: Rules

    def __init__(self, id: str, stored: Iterable[e.TournamentEvent] = ()) -> None:
        self.stage: e.Stage = "entries"
        self.starts_ms: int | None = None
        self.table_names: tuple[str, ...] = ()
        self.entries_closed = False
        self.dispute = ""
        self.alarm = e.AlarmSet(None)
        self.log: deque[StaffAct | e.Noted] = deque(maxlen=LOG_LINES)
        self.just_seated: list[int] = []  # from among those waiting, since the staff last did anything
        self.missing_chips: dict[int, dict[int, int]] = {}  # by session, then by value

        self.entrants: dict[int, Entrant] = {}
        self.known: dict[str, Entrant] = {}  # by `identity`
        self.reservations: dict[Seat, int] = {}
        self.counts = Counter[Status]()
        self.booked: defaultdict[int, OrderedDict[int, Entrant]] = defaultdict(OrderedDict)  # unseated, by session
        self.entries = 0
        self.takings = Price()  # paid or owed

        self.session_number = 1
        self.seats = Seats(0)
        self.openings = 0
        self.proposals = 0
        self.last_chosen: int | None = None  # to move by the director, and so not to be balanced straight back
        self.chips_in_play = 0
        self.moments = 0  # the latest of any `Finish`
        self._reset_session()

        self.rounds: list[list[Pairing]] = []
        self.pairing_at: dict[int, int] = {}  # by table
        self.unseated_pairings: deque[int] = deque()
        self.rankings: deque[e.BustsRanked] = deque(maxlen=LOG_LINES)
        self.funded = 0  # cents of the house's that have gone into the pool
        self.published: tuple[int, ...] = ()
        self.deal: dict[int, int] = {}
        self.deal_agreed: set[int] = set()
        self._signs: dict[int, TableSign] = {}
        super().__init__(id, stored)

    def _reset_session(self) -> None:
        self.clock = Clock(paused=True)
        self.level_reached = 0
        self.by_hand_from = 0  # how many were left when play went hand for hand
        self.closing = False
        self.specials: list[SpecialRound] = []
        self.proposal: e.Proposal | None = None
        self.held_busts: tuple[Bust, ...] = ()
        self.offers: OrderedDict[int, e.RebuyOffered] = OrderedDict()

    @property
    def online(self) -> bool:
        return self.conditions.dealing == "online"

    @property
    def over(self) -> bool:
        return self.stage in ("finished", "paid", "cancelled")

    @property
    def sessions(self) -> tuple[Session, ...]:
        return self.conditions.all_sessions

    @property
    def session(self) -> Session:
        return self.sessions[self.session_number - 1]

    @property
    def in_final(self) -> bool:
        return self.session_number == len(self.sessions)

    @property
    def by_table(self) -> bool:
        """Whether each table of this session has its own qualifiers."""
        return not self.in_final and (self.session.per_table or self.rules.winners_by_table.value)

    @property
    def balancing(self) -> bool:
        return self.conditions.balancing and not self.by_table and not self.conditions.bracket

    @property
    def mid_deal(self) -> bool:
        """Whether some tables have finished a hand-for-hand deal and others have not. Nobody changes seat then."""
        return self.clock.by_hand and bool(self.seats.stopped or self.held_busts)

    @property
    def field_size(self) -> int:
        return len(self.entrants) - self.counts["withdrawn"]

    @property
    def left(self) -> int:
        return self.counts["entered"] + self.counts["seated"]

    @property
    def waiting(self) -> OrderedDict[int, Entrant]:
        """For a seat in this session, in order."""
        return self.booked[self.session_number]

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise Refusal("no-entrant", f"There is no entrant {number}.")
        return self.entrants[number]

    def seated(self, number: int) -> tuple[Entrant, Seat]:
        entrant = self.entrant(number)
        if entrant.seat is None:
            raise Refusal("not-seated", f"{entrant.name} is not at a table.")
        return entrant, entrant.seat

    def table(self, number: int) -> Table:
        if number not in self.seats.tables:
            raise Refusal("no-table", f"Table {number} is not in play.")
        return self.seats.tables[number]

    def players(self, table: Table) -> list[Entrant]:
        return [self.entrants[table.players[seat]] for seat in sorted(table.players)]

    def all_seated(self) -> list[Entrant]:
        return [entrant for table in self.seats.tables.values() for entrant in self.players(table)]

    def in_session(self) -> list[Entrant]:
        """Seated, or waiting for a seat."""
        return [*self.all_seated(), *self.waiting.values()]

    def is_held(self, entrant: int) -> bool:
        """Out in this hand-for-hand deal, and so still seated until it ends."""
        return any(bust.entrant == entrant for bust in self.held_busts)

    def is_opening(self, session: int) -> bool:
        """Whether it is a heat or the only session, and so needs no qualifying for."""
        return len(self.sessions) == 1 or self.sessions[session - 1].kind == "heat"

    def clock_at(self, now_ms: int) -> Clock:
        return self.clock.at(now_ms, self.conditions.levels)

    def sign(self, level: int) -> TableSign:
        return self._signs.get(level) or self._signs.setdefault(level, level_sign(self.conditions, level))

    def positions_after(self, last: Positions | None, occupied: Iterable[int]) -> Positions:
        blinds = len(self.conditions.levels[self.clock.level - 1].blinds)
        return next_positions(last, set(occupied), blinds, self.conditions.button, self.rules)

    def _evolve(self, event: e.TournamentEvent) -> Iterable[Movement]:
        match event:
            case e.AtTables():
                self._at_tables(event)
            case e.OfEntrant():
                return self._of_entrant(self.entrants[event.entrant], event)
            case e.Schedule():
                return self._schedule(event)
            case e.Outcome():
                return self._outcome(event)
            case e.Registered(number, player, name):
                self.entrants[number] = self.known[identity(player, name)] = Entrant(number, player, name)
                self.counts["entered"] += 1
            case _:
                self.log.append(event)
                if isinstance(event, StaffAct):
                    self.just_seated = []
        return ()

    def _schedule(self, event: e.Schedule) -> Iterable[Movement]:
        match event:
            case e.ConditionsSet(conditions):
                self.conditions, self.rules, self._signs = conditions, conditions.rules, {}
            case e.StartSet(starts_ms):
                self.starts_ms = starts_ms
            case e.TablesNamed(names):
                self.table_names = names
            case e.StageReached(stage):
                self.stage = stage
            case e.ClockSet(clock):
                if clock.by_hand and not self.clock.by_hand:
                    self.by_hand_from = self.left
                self.clock, self.level_reached = clock, max(self.level_reached, clock.level)
            case e.DisputeMarked(about):
                self.dispute = about
            case e.AlarmSet():
                self.alarm = event
            case e.EntriesClosed():
                self.entries_closed = True
            case e.SpecialRoundAnnounced(round):
                self.specials.append(round)
            case e.LastHandCalled():
                self.closing = True
            case e.CountedBack(session, missing):
                self.missing_chips[session] = missing
            case e.SessionEnded():
                returned, self.chips_in_play = self.chips_in_play, 0
                self.session_number += not self.in_final
                self.seats = Seats(0)
                self._reset_session()
                return accounts.chips_issued(self.id, -returned, "returned")
        return ()

    def _of_entrant(self, entrant: Entrant, event: e.OfEntrant) -> Iterable[Movement]:
        match event:
            case e.Entered(_, session, price, early_chips):
                entrant.entries, self.entries = entrant.entries + 1, self.entries + 1
                entrant.last_entry, entrant.early_chips = price, early_chips
                self._charge(entrant, price)
                self._book(entrant, session)
            case e.Booked(_, session, first):
                self._book(entrant, session)
                self.booked[session].move_to_end(entrant.number, last=not first)
            case e.Withdrawn():
                entrant.entries, self.entries = entrant.entries - 1, self.entries - 1
                self._leave(entrant, "out" if entrant.finish else "withdrawn")
            case e.Bought(_, what, price):
                entrant.rebuys += what == "rebuy"
                entrant.added_on |= what == "add-on"
                self.offers.pop(entrant.number, None)
                self._charge(entrant, price)
            case e.Paid(_, price, what):
                entrant.paid += price
                return accounts.payment(self.id, entrant.player, price, f"{what}: {entrant.name}")
            case e.Credited(_, price):
                entrant.charged, self.takings = entrant.charged - price, self.takings - price
                refund = entrant.paid - entrant.charged
                entrant.paid -= refund
                return accounts.payment(self.id, entrant.player, refund, f"refund: {entrant.name}", refund=True)
            case e.SeatReserved(_, seat):
                if entrant.reserved:
                    del self.reservations[entrant.reserved]
                if seat:
                    self.reservations[seat] = entrant.number
                entrant.reserved = seat
            case e.Substituted(_, name):
                entrant.substitute = name
            case e.AwayMarked(_, away):
                entrant.away = away
            case e.ChipsIssued(_, chips, why):
                entrant.stack, entrant.issued = max(0, entrant.stack + chips), entrant.issued + chips
                self.chips_in_play, self.deal = self.chips_in_play + chips, {}
                return accounts.chips_issued(self.id, chips, f"{why}: {entrant.name}")
            case e.Penalised(_, hands, until_ms):
                entrant.penalty_hands, entrant.penalty_until_ms = hands, until_ms
            case e.DisqualifiedAfterHand(_, ground):
                entrant.leaving = ground
            case e.RebuyOffered(_, finish):
                self.offers[entrant.number], self.moments = event, max(self.moments, finish.moment)
                entrant.stack = 0
            case e.Eliminated(_, finish):
                self._leave(entrant, "out")
                entrant.finish, self.moments = finish, max(self.moments, finish.moment)
            case e.PrizeForfeited():
                entrant.prize_forfeit = True
            case e.PrizeGiven(_, cents):
                entrant.prize_cents += cents
                payee = accounts.CROWN if entrant.prize_forfeit else cage_account(entrant.player)
                return accounts.moved(accounts.pool_account(self.id), payee, cents, f"prize: {entrant.name}")
        return ()

    def _at_tables(self, event: e.AtTables) -> None:
        match event:
            case e.SeatsDrawn(moves):
                for entrant in self.all_seated():
                    entrant.seat = None
                self._clear_tables()
                for number in sorted({move.to.table for move in moves}):
                    self._open(number)
                for move in moves:
                    self._sit(move)
            case e.TableOpened(number):
                if not self.seats.tables:
                    self._clear_tables()
                self._open(number)
            case e.TableClosed(number):
                self.seats.close(number)
                self.pairing_at.pop(number, None)
            case e.Seated(move):
                if self.entrants[move.entrant].seat is None:
                    self.just_seated.append(move.entrant)
                self._sit(move)
                if move.entrant != self.last_chosen:
                    self.last_chosen = None
            case e.MovesProposed(proposal):
                self.proposal, self.proposals = proposal, self.proposals + 1
                if proposal and proposal.kind == "chosen":
                    self.last_chosen = proposal.moves[0].entrant
            case e.ButtonTold(number, positions):
                self.seats.tables[number].positions = positions
            case e.HandCounted(number, sat_out, special):
                table, level = self.seats.tables[number], self.clock.level
                table.hands += 1
                table.level, table.level_hands = level, table.level_hands + 1 if table.level == level else 1
                table.specials_played += special
                table.dealer = clockwise(table.players, table.dealer)[0]
                for entrant_number in sat_out:
                    self.entrants[entrant_number].penalty_hands -= 1
            case e.StacksTold(stacks):
                self.deal = {}
                for entrant_number, chips in stacks.items():
                    self.entrants[entrant_number].stack = chips
            case e.TableStopped(number, for_good):
                self.seats.stop(number, for_good)
            case e.TablesReleased():
                self.seats.release()
            case e.BustsHeld(busts):
                self.held_busts = busts

    def _outcome(self, event: e.Outcome) -> Iterable[Movement]:
        match event:
            case e.BustsRanked():
                self.rankings.append(event)
            case e.RoundDrawn(pairs):
                self.rounds.append([Pairing(pair) for pair in pairs])
                self.unseated_pairings = deque(range(len(pairs)))
            case e.PairingSeated(index, table):
                self.rounds[-1][index].table, self.pairing_at[table] = table, index
                self.unseated_pairings.remove(index)
            case e.MatchesScored(index, winners, decided):
                pairing = self.rounds[-1][index]
                if pairing.decided and not decided:
                    self.unseated_pairings.appendleft(index)
                elif pairing.table is None:
                    self.unseated_pairings.remove(index)
                pairing.winners, pairing.decided = winners, decided
                pairing.table = None if decided else pairing.table
            case e.PrizesPublished(cents):
                self.published, self.deal = cents, {}
            case e.DealProposed(shares):
                self.deal, self.deal_agreed = shares, set()
            case e.DealAnswered(number, agrees):
                self.deal_agreed.add(number)
                self.deal = self.deal if agrees else {}
            case e.PoolFunded(funds):
                self.funded += funds
                return accounts.moved(FUNDING, accounts.pool_account(self.id), funds, "added to the pool")
        return ()

    def _charge(self, entrant: Entrant, price: Price) -> None:
        entrant.charged, self.takings = entrant.charged + price, self.takings + price

    def _clear_tables(self) -> None:
        self.seats = Seats(self.conditions.table_size, max(1, self.session.advance) if self.by_table else 1)

    def _open(self, number: int) -> None:
        self.openings += 1
        self.seats.open(Table(number, self.openings, len(self.specials)))

    def _sit(self, move: e.Move) -> None:
        entrant = self.entrants[move.entrant]
        self._set_status(entrant, "seated")
        self.seats.sit(entrant.number, move.to)
        entrant.seat, entrant.finish, entrant.early_chips = move.to, None, 0

    def _book(self, entrant: Entrant, session: int) -> None:
        self._set_status(entrant, "entered")
        entrant.session, self.booked[session][entrant.number] = session, entrant

    def _leave(self, entrant: Entrant, status: Status) -> None:
        self._set_status(entrant, status)
        self.offers.pop(entrant.number, None)
        entrant.issued -= entrant.stack  # so that a table which sees them again starts them from nothing
        entrant.stack = entrant.penalty_hands = entrant.penalty_until_ms = 0
        entrant.leaving, self.deal = None, {}

    def _set_status(self, entrant: Entrant, status: Status) -> None:
        """Also takes them from the seat or the queue that they had."""
        if entrant.seat:
            self.seats.stand(entrant.seat)
        self.booked[entrant.session].pop(entrant.number, None)
        self.counts[entrant.status] -= 1
        self.counts[status] += 1
        entrant.status, entrant.seat = status, None


def identity(player: str, name: str) -> str:
    """A guest has no id, and is known by name."""
    return f"id:{player}" if player else f"name:{name.casefold()}"
