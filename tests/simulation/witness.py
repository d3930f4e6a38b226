"""Sees each commit that the store takes, and holds every answer and view against them. It trusts no process."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import sha256

import msgspec

from floorcall.engine import Shuffle
from floorcall.engine.facts import BoardDealt, Dealt, Ended, Shown
from floorcall.room.online.events import HandStarted, HandVoided, Stepped
from floorcall.rulebooks import Refusal
from floorcall.service.event_streams import POLL_MS
from floorcall.service.online_streams import TABLES, unpack

_SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))


def cards_in(encoded):
    """Whether as data, "Th", or in words, 10♥."""
    text = encoded.decode()
    in_words = re.findall(r"(10|[2-9JQKA])([♣♦♥♠])", text)
    return {
        *re.findall(r'"([2-9TJQKA][cdhs])"', text),
        *(rank.replace("10", "T") + _SUITS[suit] for rank, suit in in_words),
    }


@dataclass
class _Hand:
    """Of hold'em, in which nothing but the board and the showdown is public."""

    players: list
    deck: list = field(default_factory=list)
    holes: dict = field(default_factory=lambda: defaultdict(set))
    public: list = field(default_factory=lambda: [set()])  # after each number of steps


class Witness:
    STALE_MS = 3 * POLL_MS  # a poll, the wait for a tick, and a busy store

    def __init__(self):
        self.done = Counter()  # by request
        self.finished = Counter()  # hands, by table
        self.voided = Counter()
        self.views = 0
        self._events, self._transfers = defaultdict(list), Counter()
        self._hands = {}  # by table and number
        self._moments = defaultdict(list)  # by table: when it reached each hand and step
        self._trace = sha256()

    @property
    def trace(self):
        return self._trace.hexdigest()

    def stored(self, commit, now):
        self._trace.update(msgspec.json.encode(commit))
        if commit.command_id:
            request = commit.command_id.rpartition("/")[2]
            self.done[request] += 1
            assert self.done[request] == 1, f"{request} was done twice"
        for append in commit.appends:
            assert append.after == len(self._events[append.stream]), f"{append.stream} has forked"
            self._events[append.stream] += [(each.kind, each.body, each.secret) for each in append.events]
            for each in append.transfers:
                self._transfers[each.unit, each.source] -= each.amount
                self._transfers[each.unit, each.target] += each.amount
            for each in append.events if append.stream.startswith(TABLES) else ():
                self._follow(append.stream.removeprefix(TABLES), each, now)

    def _follow(self, table, stored, now):
        event, (number, steps) = unpack(stored), self.reached(table)
        if isinstance(event, HandStarted):
            assert event.layout.hands == number + 1, f"{table} went from hand {number} to {event.layout.hands}"
            number, steps = number + 1, 0
            self._hands[table, number] = _Hand([event.layout.seat(seat).player for seat in event.seats])
        elif isinstance(event, Stepped):
            hand, steps = self._hands[table, number], steps + 1
            hand.deck += event.step.faces if isinstance(event.step, Shuffle) else ()
            hand.public.append(set(hand.public[-1]))
            for fact in event.facts:
                if isinstance(fact, Dealt):
                    hand.holes[hand.players[fact.player]] |= {hand.deck[at] for at in fact.at}
                elif isinstance(fact, BoardDealt | Shown):
                    hand.public[-1] |= {hand.deck[at] for at in fact.at}
                self.finished[table] += isinstance(fact, Ended)
        self.voided[table] += isinstance(event, HandVoided)
        public = self._hands[table, number].public[-1] if number else set()
        assert cards_in(stored.body) <= public, f"an event of {table} names a hidden card"
        self._moments[table].append((now, (number, steps)))

    def reached(self, table, by_ms=None):
        moments = reversed(self._moments[table])
        return next((moment for at, moment in moments if by_ms is None or at <= by_ms), (0, 0))

    def check_answer(self, request, outcome):
        if not isinstance(outcome, Refusal):
            assert self.done[request.id] == 1, f"{request.id} was acknowledged, but is not stored"
        elif request.attempts == 1:  # or else a copy may have been taken since
            assert not self.done[request.id], f"{request.id} was refused, but is stored"

    def check_view(self, view, viewer, at_least=(0, 0)):
        self.views += 1
        number, steps = _moment(view)
        assert (number, steps) <= self.reached(view.id), f"a view of {view.id} shows what is not stored"
        allowed = set()
        if view.hand:
            assert (number, steps) >= at_least, f"a view of {view.id} is older than its request"
            hand = self._hands[view.id, number]
            allowed = hand.public[steps] | hand.holes.get(viewer, set())
            if viewer in hand.players:
                own = {card.face for card in view.hand.cards.players[hand.players.index(viewer)].cards}
                assert own == hand.holes[viewer], f"{viewer} has other cards than were dealt"
        assert cards_in(msgspec.json.encode(view)) <= allowed, f"{viewer} can see a hidden card at {view.id}"

    def check_watchers(self, seen, now):
        for table, view in seen.items():
            assert _moment(view) >= self.reached(table, now - self.STALE_MS), f"a watcher of {table} was left behind"

    def check_store(self, store):
        """It holds all that it took, and nothing of what it did not."""
        assert sorted(store.streams("")) == sorted(self._events)
        for stream, events in self._events.items():
            assert [(each.kind, each.body, each.secret) for each in store.history(stream)] == events
            assert store.broken_links(stream) == []
        for unit in {unit for unit, _ in self._transfers}:
            assert store.balances(unit) == {name: n for (of, name), n in self._transfers.items() if of == unit}


def _moment(view):
    return tuple(map(int, view.hand.token.split("."))) if view.hand else (view.hands, 0)
