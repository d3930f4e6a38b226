"""A night: the ledger from where the last night was ruled off, with its float counts, reversals and closing."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from floorcall.room.books.report import FloatCount, Report
from floorcall.room.ledger import Movement
from floorcall.room.money import dollars
from floorcall.room.staff import StaffAct, StaffMember, require, unattended_act
from floorcall.room.subject import Subject
from floorcall.room.typed import checked_name, note
from floorcall.rulebooks import Refusal

FLOAT_NAME_LENGTH = 60
MOST_COUNTS = 200
REVERSES, REPLACES = "reverses", "replaces"  # each, with an entry's id, is the memo of a correction


class Opened(Struct, frozen=True, tag=True):
    at_ms: int


class Reversed(Struct, frozen=True, tag=True):
    entry: int
    source: str
    target: str
    amount: int
    right_amount: int  # entered in its place, unless it is nothing
    why: str
    by: str


class Closed(Struct, frozen=True, tag=True):
    through: int  # the id of its last entry
    report: Report


NightEvent = Opened | FloatCount | Reversed | Closed | StaffAct


class Night(Subject[NightEvent]):
    def __init__(self, id: str, events: Iterable[NightEvent] = ()) -> None:
        self.opened_ms: int | None = None  # by hand; its first money may have come sooner
        self.counts: list[FloatCount] = []
        self.reversals: dict[int, Reversed] = {}
        self.closed: Closed | None = None
        self.seal = b""  # what the digest is of, while it waits to be stored
        super().__init__(id, events)

    def require_open(self) -> None:
        if self.closed:
            raise Refusal("night-closed", f"Night {self.id} has been closed, and its books no longer change.")

    def _evolve(self, event: NightEvent) -> Iterable[Movement]:
        match event:
            case Opened(at_ms):
                self.opened_ms = at_ms
            case FloatCount():
                return self._count(event)
            case Reversed(entry, source, target, amount, right_amount):
                self.reversals[entry] = event
                again = [Movement(source, target, right_amount, f"{REPLACES} {entry}")] if right_amount else []
                return [Movement(target, source, amount, f"{REVERSES} {entry}"), *again]
            case Closed():
                self.closed = event
        return []

    def _count(self, count: FloatCount) -> list[Movement]:
        """A second count posts only its difference from the first."""
        name = count.name.casefold()
        over = count.variance - next((each.variance for each in self.counts[::-1] if each.name.casefold() == name), 0)
        self.counts.append(count)
        source, target = ("variance/floats", f"float/{name}")[:: 1 if over > 0 else -1]
        return [Movement(source, target, abs(over), f"{count.name}, counted by {count.by}")] if over else []


def open_night(night: Night, member: StaffMember, now_ms: int) -> None:
    require(member, "rule")
    night.require_open()
    if night.opened_ms is None:
        night.record(Opened(now_ms))
        night.record(member.act(f"opened night {night.id}"))


def count_float(
    night: Night, member: StaffMember, name: str, expected: int, counted: int, remark: str, now_ms: int
) -> None:
    require(member, "rule")
    night.require_open()
    if len(night.counts) >= MOST_COUNTS:
        raise Refusal("too-many", f"A night holds at most {MOST_COUNTS} float counts.")
    count = FloatCount(checked_name(name, FLOAT_NAME_LENGTH), expected, counted, note(remark), member.name, now_ms)
    night.record(count)
    before, after = f"Should hold {dollars(expected)}", f"Counted {dollars(counted)}"
    night.record(member.act(f"counted the float {count.name}", count.note, before, after))


def close_night(
    night: Night, member: StaffMember | None, report: Report, through: int, carried: Sequence[str], now_ms: int
) -> None:
    """`member` is None for whoever runs the command line. `carried` names the tables that stay open."""
    if report.opened_ms is None:
        raise Refusal("not-open", f"Night {night.id} has not begun: no money has moved, and nobody has opened it.")
    who = member.name if member else "the command line"
    night.record(Closed(through, replace(report, closed_ms=now_ms, closed_by=who)))
    what, why = f"closed night {night.id}", f"Still open: {', '.join(carried)}" if carried else ""
    after = f"Takings {dollars(report.takings)}, digest {report.digest}"
    night.record(member.act(what, why, after=after) if member else unattended_act(who, what, why, after=after))
