"""Limits the guessing of passwords. Guesses are stored, so every process counts them and a restart forgets none.

The tight limit is on one name from one address. Looser ones stop an address that tries many names, many addresses that
try one, and a flood that would fill the disk. Strangers can keep those spent for as long as they like, so a browser in
which a member has signed in before is counted apart from them.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from hashlib import sha256

from msgspec import Struct

from floorcall.room.durations import MINUTE_MS
from floorcall.room.ledger import Movement
from floorcall.room.subject import Subject
from floorcall.rulebooks import Refusal, how_many
from floorcall.service.event_streams import EventStreams
from floorcall.service.keeper import Clock, Keeper
from floorcall.store import Store

WINDOW_MINUTES = 10
TRIES, TRIES_IN_ALL, TRIES_IN_THE_ROOM = 5, 50, 500

_WINDOW_MS = WINDOW_MINUTES * MINUTE_MS
_CHECKPOINT_EVENTS = 50
_STAFF = "staff"


class Throttled(Refusal):
    def __init__(self, why: str, wait_seconds: int) -> None:
        count, unit = (wait_seconds, "second") if wait_seconds < 60 else (-(-wait_seconds // 60), "minute")
        super().__init__("throttled", f"{why} Try again in {how_many(count, unit)}.")
        self.wait_seconds = wait_seconds


class _Guesser(Struct, frozen=True):
    name: str
    address: str
    known: bool


class Tried(Struct, frozen=True, tag=True):
    by: _Guesser
    at_ms: int


class Passed(Struct, frozen=True, tag=True):
    by: _Guesser


class Recapped(Struct, frozen=True, tag=True):
    failures: tuple[Tried, ...]


_Event = Tried | Passed | Recapped


class _Guesses(Subject[_Event]):
    def __init__(self, id: str, events: Iterable[_Event] = ()) -> None:
        self._failures: list[Tried] = []
        self._events_since_checkpoint = 0
        super().__init__(id, events)

    def begin(self, by: _Guesser, now_ms: int) -> None:
        recent = [each for each in self._failures if each.at_ms > now_ms - _WINDOW_MS]
        alike = [each for each in recent if each.by.known == by.known]
        limits = [
            (TRIES, [each for each in alike if each.by == by]),
            (TRIES_IN_ALL, [each for each in alike if each.by.name == by.name]),
        ]
        if not by.known:
            limits += [
                (TRIES_IN_ALL, [each for each in alike if each.by.address == by.address]),
                (TRIES_IN_THE_ROOM, alike),
            ]
        if spent := [failures[-most].at_ms for most, failures in limits if len(failures) >= most]:
            raise Throttled("Too many wrong passwords.", -((now_ms - max(spent) - _WINDOW_MS) // 1000))
        if self._events_since_checkpoint >= _CHECKPOINT_EVENTS + len(recent):
            self.record(Recapped(tuple(recent)))
        self.record(Tried(by, now_ms))

    def _evolve(self, event: _Event) -> Iterable[Movement]:
        self._events_since_checkpoint += 1
        match event:
            case Tried():
                self._failures.append(event)
            case Passed(by):
                self._failures = [each for each in self._failures if each.by != by]
            case Recapped(failures):
                self._failures, self._events_since_checkpoint = list(failures), 0
        return []


GUESSES = EventStreams("guesses/", "Guess", _Event, _Guesses, checkpoint=Recapped)


class Throttle:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._clock = clock
        self._keeper = Keeper(GUESSES, store, clock, asyncio.Event(), cached=1)

    @asynccontextmanager
    async def attempt(self, name: str, address: str, *, known: bool) -> AsyncIterator[None]:
        """An attempt counts as a failure until its block ends well, so sending many at once gains nothing."""
        by = _Guesser(_blurred(name), _blurred(address), known)
        await self._keeper.change(_STAFF, lambda guesses: guesses.begin(by, self._clock()))
        yield
        await self._keeper.change(_STAFF, lambda guesses: guesses.record(Passed(by)))


def _blurred(text: str) -> str:
    """Enough to tell guessers apart, and too little to give back a password that was typed as a name."""
    return sha256(text.encode(errors="replace")).hexdigest()[:6]
