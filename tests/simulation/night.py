"""The people in the simulated room: two cash games, a live table with a jackpot, and an online tournament.

Each is a generator that yields requests. They keep their own count of the money, for the books to be held against.
"""

from floorcall.cards import parse_cards
from floorcall.engine import Act
from floorcall.room.jackpots.pool import account
from floorcall.room.ledger import BANK, MONEY, PLAY_CHIPS, cage_account, stack_account
from floorcall.room.live import commands as console
from floorcall.room.online import commands as c
from floorcall.room.staff import Role, StaffMember
from floorcall.rulebooks import Refusal, usual_sign
from floorcall.service.online_streams import TABLES, OnlineStreams
from floorcall.tournaments import accounts, clock_view, results_view
from floorcall.tournaments import commands as event
from tests.simulation.world import Request
from tests.support.director import DIRECTOR
from tests.support.jackpots import DOLLAR, offer
from tests.support.live import seat_guest
from tests.support.online_events import REQUIRED
from tests.support.tournament_model import conditions

DEALER, SUPERVISOR, MANAGER = (
    StaffMember(role, role.title(), Role(role)) for role in ("dealer", "supervisor", "manager")
)
ENTRANTS = [f"entrant{number}" for number in range(5)]
LEVELS = [{"blinds": [50 * 2**level, 100 * 2**level], "minutes": 1} for level in range(6)]
JACKPOT_OPENING, JACKPOT_SEED = 4000 * DOLLAR, 1000 * DOLLAR


def must(send):
    """A command that nobody else can spoil, so that no fault is an excuse for refusing it."""
    outcome = yield Request(send)
    assert not isinstance(outcome, Refusal), outcome.message
    return outcome


def look(send):
    return (yield Request(lambda service, _: send(service), command=False))


class Night:
    def __init__(self, world):
        self.world, self.random = world, world.random
        self.cash_tables, self.tournament, self.results = [], None, None
        self.pool, self.live_hands = None, 0
        self.jackpot, self.jackpots_paid, self.bought = JACKPOT_OPENING, 0, 0  # in cents
        self.last_hand = self.dealer_gone = False
        for script in (self._host("ann", "bo", "cy"), self._host("di", "ed"), self._dealer(), self._director()):
            world.add(script)

    def _host(self, *players):
        sign = usual_sign("standard", "holdem", "no-limit")
        table = yield from must(lambda service, id: service.online.open_table(players[0], "Kitchen", sign, 6, 10, id))
        yield from must(lambda service, id: service.online.run(table, players[0], c.AddComputer(), id))
        self.cash_tables.append(table)
        self.world.watch(table, self.random.choice((players[0], None)))
        for player in players:
            self.world.add(self._cash_player(table, player))

    def _view(self, table, player):
        async def view(service):
            at_least = self.world.witness.reached(table)
            snapshot = await service.online.view(table, player)
            self.world.witness.check_view(snapshot.table, player, at_least)
            return snapshot.table

        return (yield from look(view))

    def _do(self, table, player, command):
        yield Request(lambda service, id: service.online.run(table, player, command, id))

    def _play(self, view, player, boldness):
        if view.your_seat is not None and view.seats[view.your_seat].away:
            yield from self._do(view.id, player, c.SitIn())
        elif options := view.hand and view.hand.cards.options:
            move = self.random.choice([*options.can, *(move for move in options.can if move != "fold")])
            amount = options.max_to if self.random.random() < boldness else options.min_to
            yield from self._do(view.id, player, c.Play(view.hand.token, move, amount if move == "raise" else 0))

    def _cash_player(self, table, player):
        while True:
            yield self.random.randint(200, 1500) if self.random.random() < 0.99 else 15_000
            view, whim = (yield from self._view(table, player)), self.random.random()
            if view.your_seat is None:
                yield from self._do(table, player, c.Sit(player, view.buy_in.usual))
            elif view.seats[view.your_seat].needs_chips or whim < 0.03:
                yield from self._do(table, player, c.Buy(view.buy_in.least))
            elif whim > 0.99:
                yield from self._do(table, player, c.Leave())
            else:
                yield from self._play(view, player, boldness=0.1)

    def _director(self):
        terms = conditions(dealing="online", seats=3, levels=LEVELS, **REQUIRED)
        self.tournament = id = yield from must(lambda service, once: service.tournaments.create(DIRECTOR, terms, once))
        for name in ENTRANTS:
            yield from must(
                lambda service, once, name=name: service.tournaments.run_for_player(id, name, event.Enter(name), once)
            )
        yield from must(lambda service, once: service.tournaments.run(id, DIRECTOR, event.Start(), once))
        for name in ENTRANTS:
            self.world.add(self._entrant(name))
        while (wall := (yield from look(lambda service: service.tournaments.view(id, clock_view)))).stage == "playing":
            if wall.clock.paused or self.random.random() < 0.03:
                order = event.Resume() if wall.clock.paused else event.Pause()
                yield Request(lambda service, once, order=order: service.tournaments.run(id, DIRECTOR, order, once))
            yield 2000
        self.results = yield from look(lambda service: service.tournaments.view(id, lambda each, _: results_view(each)))

    def _entrant(self, name):
        def own(service):
            return service.tournament_tables.view(self.tournament, name)

        while self.results is None and (table := (yield from look(own)).you.table):
            for _ in range(4):
                yield self.random.randint(200, 1500)
                if not isinstance(view := (yield from self._view(table, name)), Refusal):
                    yield from self._play(view, name, boldness=0.5)

    def _dealer(self):
        sign, terms = usual_sign("nsw", "holdem", "no-limit"), offer("nsw", seed=JACKPOT_SEED)
        self.table = yield from must(lambda service, id: service.live.open(DEALER, "Table 1", sign, 3, False, id))
        self.pool = yield from must(
            lambda service, id: service.jackpots.open(MANAGER, "Royal", terms, self.jackpot, id)
        )
        yield from must(lambda service, id: service.jackpots.link(self.pool, SUPERVISOR, self.table, id))
        for seat, name in enumerate(("Flo", "Gus", "Hal")):
            yield from self._enter(seat_guest(seat, name))
        yield from self._enter(console.BringDeck("red", checked=True))
        claims = 0
        while not self.last_hand:
            yield self.random.randint(500, 4000)
            whim, dollars = self.random.random(), self.random.randint(100, 200)
            if whim < 0.25:
                yield from self._enter(console.Buy(self.random.randrange(3), dollars))
                self.bought += dollars * DOLLAR
            elif whim < 0.35:
                yield from self._jackpot("adjust", dollars * DOLLAR, "A recount")
                self.jackpot += dollars * DOLLAR
            elif whim < 0.5:
                yield from self._royal()
                yield from self._jackpot("record", self.table, (yield from self._console()).token)
                yield from self._jackpot("confirm", claims := claims + 1)
                self.jackpots_paid, self.jackpot = self.jackpots_paid + self.jackpot + DOLLAR, JACKPOT_SEED
            else:
                yield from self._enter(console.EnterPot((yield from self._console()).token, 10, (0,)))
                self.jackpot, self.live_hands = self.jackpot + DOLLAR, self.live_hands + 1
        self.dealer_gone = True

    def _royal(self):
        streets, hands = ["QhJhTh", "2c", "7d"], ["AhKh", "9c9d", "8c8d"]
        yield from self._enter(console.StartHand((yield from self._console()).token))
        while hands:
            view = yield from self._console()
            if turn := view.hand.turn:
                command = console.Enter(view.token, Act(turn.player, "check" if "check" in turn.can else "call"))
            elif streets:
                command = console.DealCards(view.token, tuple(parse_cards(streets.pop(0))))
            else:
                command = console.ShowHand(view.token, 3 - len(hands), tuple(parse_cards(hands.pop(0))))
            yield from self._enter(command)

    def _console(self):
        return (yield from look(lambda service: service.live.view(self.table, DEALER))).table

    def _enter(self, command):
        yield from must(lambda service, id: service.live.run(self.table, DEALER, command, id))

    def _jackpot(self, name, *arguments):
        yield from must(
            lambda service, id: getattr(service.jackpots, name)(self.pool, MANAGER, *arguments, command_id=id)
        )

    def check_chips(self):
        """At any moment, the ledger agrees with what is in front of each player."""
        store, seated = self.world.store, {}
        for stream in store.streams(TABLES):
            table = OnlineStreams(None).load(stream.removeprefix(TABLES), store.load(stream).events)
            stacks = {stack_account(table.id, seat.player): seat.stack for seat in table.layout.occupied().values()}
            unit = accounts.chips_unit(self.tournament) if table.layout.orders else PLAY_CHIPS
            assert _standing(store.balances(unit, f"{stream}/")) == _standing(stacks), f"the chips at {stream} are out"
            seated |= stacks if unit == PLAY_CHIPS else {}
        assert -store.balances(PLAY_CHIPS).get(BANK, 0) == sum(seated.values())

    def check_money(self):
        """At the end of the night."""
        store, field = self.world.store, len(ENTRANTS)
        money = store.balances(MONEY)
        assert money[account(self.pool)] == self.jackpot
        assert money.get(f"prizes/jackpot/{self.pool}", 0) == self.jackpots_paid
        bought = (each for each in store.transfers(MONEY, 0, store.last_transfer()) if each.stream.startswith("live/"))
        assert sum(each.amount for each in bought if each.source == cage_account("")) == self.bought
        assert sorted(each.place for each in self.results.results)[0] == 1
        assert (len(self.results.results), sum(each.prize_cents for each in self.results.results)) == (
            field,
            field * 100_00,
        )
        assert _standing(store.balances(accounts.chips_unit(self.tournament))) == {}


def _standing(balances):
    return {name: amount for name, amount in balances.items() if amount}
