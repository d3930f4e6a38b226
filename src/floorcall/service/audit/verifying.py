"""Checking a whole room: every stream is followed from its first event, and the ledger is held against what it causes.

No fault repeats an error's own words or a stored body, since either might name a card.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from floorcall.room.books.night import Closed
from floorcall.room.ledger import Movement
from floorcall.room.live.events import HandStarted as LiveHandStarted
from floorcall.room.online.events import HandStarted
from floorcall.room.subject import Subject
from floorcall.service.audit import conservation
from floorcall.service.bindings import is_bound
from floorcall.service.event_streams import EventStreams
from floorcall.service.keeper import Kind
from floorcall.service.ledger_reading import NIGHTS, heads_in, seal_of
from floorcall.service.rulebooks import recall_house_rules
from floorcall.service.service import Service
from floorcall.service.staff_streams import Rosters, SignIns
from floorcall.service.throttle import GUESSES
from floorcall.store import Head, StoredEvent, digest
from floorcall.store.errors import Unavailable
from floorcall.store.hashes import CHAIN_START, link
from floorcall.store.survey import LedgerRow, Survey

MOST_FAULTS = 200  # that are listed

_HOUSE_RULES = "house-rules/"


class Fault(Struct, frozen=True):
    check: str
    stream: str | None
    version: int | None
    message: str


class Verdict(Struct, kw_only=True):
    ok: bool = True
    hands: int = 0
    streams: int = 0
    events: int = 0
    transfers: int = 0
    documents: int = 0
    nights: dict[int, str] = {}  # the digest of each that is closed
    faults: list[Fault] = []
    faults_not_listed: int = 0

    def fault(self, check: str, stream: str | None, version: int | None, message: str) -> None:
        self.ok = False
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(Fault(check, stream, version, message))
        else:
            self.faults_not_listed += 1


def verify_room(
    survey: Survey, held: Sequence[str] = (), progress: Callable[[int], None] = lambda done: None
) -> Verdict:
    """`held` are nights' digests from paper. `progress` is told how many events have been read."""
    return _Audit(survey).run(held, progress)


class _Audit:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._store, self._verdict = survey, survey.store, Verdict()
        self._fault = self._verdict.fault
        # Whatever a room keeps, it has told its keepers of, so a new kind of subject is checked with no word here.
        kinds: list[Kind[Any]] = [*Service(self._store).keepers.kinds.values(), Rosters(), SignIns(), GUESSES]
        self._kinds = {kind.prefix: kind for kind in kinds}
        self._documents: set[str] = set()
        self._closings: dict[int, tuple[int, Closed]] = {}  # by night, each with its version

    def run(self, held: Sequence[str], progress: Callable[[int], None]) -> Verdict:
        self._check_documents()
        self._check_units()
        self._attempt(_HOUSE_RULES, None, "An edition of the house rules", recall_house_rules, self._store)
        for head in self._survey.heads.values():
            self._check_stream(head)
            progress(self._verdict.events)
        for table, stream, version in self._survey.strays(MOST_FAULTS):
            self._fault("stray", stream, version, f"A row of {table} lies outside the stream.")
        self._check_nights()
        for each in held:
            if each not in self._verdict.nights.values():
                self._fault("night", None, None, f"No closed night has the digest {each}.")
        return self._verdict

    def _attempt(self, stream: str, version: int | None, what: str, read: Callable[..., Any], *arguments: Any) -> Any:
        """What `read` gives, or None and a fault. Altered data can make it raise anything."""
        try:
            return read(*arguments)
        except Unavailable:
            raise
        except Exception as error:
            self._fault("load", stream, version, f"{what} cannot be read ({type(error).__name__}).")
            return None

    def _check_documents(self) -> None:
        for name, body in self._survey.documents():
            self._verdict.documents += 1
            self._documents.add(name)
            if digest(body) != name:
                self._fault("document", None, None, f"The document {name} has been altered.")

    def _check_units(self) -> None:
        units = set()
        for row in self._survey.ledger():
            self._verdict.transfers += 1
            units.add(row.unit)
        for unit in sorted(units, key=str):
            if total := sum(self._store.balances(str(unit)).values()):
                self._fault("ledger", None, None, f"The accounts in {unit} sum to {total}, and not to zero.")

    def _check_stream(self, head: Head) -> None:
        self._verdict.streams += 1
        name, _, id = head.stream.partition("/")
        kind, events = self._kinds.get(f"{name}/"), self._chained(head)
        ledger = _Reconciliation(head.stream, self._survey.ledger_of(head.stream), self._verdict)
        if kind is None and f"{name}/" != _HOUSE_RULES:
            self._fault("load", head.stream, 1, "This version of floorcall keeps no such kind of stream.")
        # As the room would load it, from its checkpoint.
        loaded: Any = kind and self._attempt(
            head.stream, head.version, "The stream", lambda: kind.load(id, self._store.load(head.stream).events)
        )
        if isinstance(kind, EventStreams):
            if loaded is not None and self._replay(head, kind, subject := type(loaded)(id), events, ledger):
                ledger.finish()
                for complaint in conservation.at_end(subject, ledger.balances):
                    self._fault("conservation", head.stream, head.version, complaint)
        else:
            if kind:
                for stored in events:
                    self._attempt(head.stream, stored.version, "The event", kind.load, id, [stored])
            ledger.finish()
        deque(events, maxlen=0)  # the chain is followed to its end, whatever else has failed

    def _chained(self, head: Head) -> Iterator[StoredEvent]:
        stream, reached, previous = head.stream, 0, CHAIN_START
        for event, stored in self._survey.events(head):
            self._verdict.events += 1
            if not (isinstance(event.version, int) and isinstance(event.at_ms, int) and isinstance(event.kind, str)):
                continue  # SQLite lets a column hold anything. It is reported as missing.
            if event.version != reached + 1:
                self._fault("chain", stream, reached + 1, "The event is missing.")
            elif stored != link(stream, event.version, event.kind, event.at_ms, event.body, previous):
                self._fault("chain", stream, event.version, "The event does not match its hash.")
            if not stream.startswith(Rosters.prefix) and not is_bound(event):
                self._fault(
                    "secret", stream, event.version, "The stored deck or key is not the one that the event names."
                )
            reached, previous = event.version, stored
            yield event
        if reached != head.version:
            self._fault("chain", stream, reached + 1, f"The stream ends before its head, version {head.version}.")
        elif previous != head.hash:
            self._fault("chain", stream, reached, "The stream's head does not match its last event.")

    def _replay(
        self,
        head: Head,
        kind: EventStreams[Any],
        subject: Subject[Any],
        events: Iterator[StoredEvent],
        ledger: "_Reconciliation",
    ) -> bool:
        """Whether it reached the end."""

        def take(stored: StoredEvent) -> bool:
            subject.record(event := kind.unpack(stored))
            ledger.expect(stored, subject.take_changes()[1])
            for complaint in conservation.after_event(subject, event):
                self._fault("conservation", head.stream, stored.version, complaint)
            if isinstance(event, HandStarted | LiveHandStarted):
                self._verdict.hands += 1
                if event.rules not in self._documents:
                    self._fault("document", head.stream, stored.version, "The rules of this hand are missing.")
            elif isinstance(event, Closed):
                self._closings[int(subject.id)] = stored.version, event
            return True

        return all(self._attempt(head.stream, stored.version, "The event", take, stored) for stored in events)

    def _check_nights(self) -> None:
        after, seen = 0, set[Head]()
        for number, (version, closed) in sorted(self._closings.items()):
            stream, sealed_as = f"{NIGHTS}{number}", closed.report.digest
            self._verdict.nights[number] = sealed_as
            seal = self._attempt(stream, version, "The list of heads", self._store.document, sealed_as)
            if not isinstance(seal, bytes) or digest(seal) != sealed_as:
                self._fault("night", stream, version, "The list of heads that the digest names is missing or altered.")
            else:
                heads = heads_in(seal)
                for head in heads:
                    if head not in seen and not self._survey.holds(head):
                        self._fault("night", head.stream, head.version, f"Not as it was when night {number} closed.")
                if seal_of(self._store, heads, after, closed.through) != seal:
                    self._fault("night", stream, version, "The night's ledger entries are not as they were at closing.")
                seen = set(heads)
            after = closed.through


class _Reconciliation:
    """One stream's ledger rows, against the movements of its events.

    A row bears the time of its commit and the version of that commit's last event. So it is taken up once the replay
    has reached that version, and by then its movement must be waiting.
    """

    def __init__(self, stream: str, rows: Iterator[LedgerRow], verdict: Verdict) -> None:
        self._stream, self._rows, self._fault = stream, rows, verdict.fault
        self._next = next(rows, None)
        self._waiting: list[tuple[int, Movement]] = []  # each with the version that caused it
        self._at_ms: int | None = None
        self.balances: conservation.Balances = Counter()

    def expect(self, event: StoredEvent, movements: Sequence[Movement]) -> None:
        if event.at_ms != self._at_ms:
            self._report_missing()
        self._at_ms = event.at_ms
        self._waiting += ((event.version, movement) for movement in movements)
        while self._next and self._next.version <= event.version:
            self._take(self._next)

    def finish(self) -> None:
        while self._next:
            self._take(self._next)
        self._report_missing()

    def _take(self, row: LedgerRow) -> None:
        self._next = next(self._rows, None)
        if isinstance(row.amount, int) and isinstance(row.source, str) and isinstance(row.target, str):
            self.balances[row.unit, row.source] -= row.amount
            self.balances[row.unit, row.target] += row.amount
        moved = Movement(row.source, row.target, row.amount, row.memo, row.unit)
        caused = next((each for each in self._waiting if each[1] == moved), None)
        if caused and row.at_ms == self._at_ms:
            self._waiting.remove(caused)
        else:
            self._fault("ledger", self._stream, row.version, f"No event causes entry {row.id}: {_in_words(moved)}.")

    def _report_missing(self) -> None:
        for version, movement in self._waiting:
            self._fault("ledger", self._stream, version, f"The ledger lacks this event's {_in_words(movement)}.")
        self._waiting.clear()


def _in_words(movement: Movement) -> str:
    return f"{movement.amount} {movement.unit} from {movement.source} to {movement.target}"
