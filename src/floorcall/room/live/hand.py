"""A live hand, in play or finished, as its stored events tell it."""

from collections.abc import Sequence

from msgspec.structs import replace

from floorcall.cards import Card
from floorcall.engine import Fact, Identify, outcome, start
from floorcall.engine import facts as f
from floorcall.engine.facts import substance
from floorcall.histories import UNKNOWN_STACK
from floorcall.room.live import events as e
from floorcall.rulebooks import Refusal, terms_of
from floorcall.rulings import Knocks, Pushes, Referee, Report, Says, follow, hear


class LiveHand:
    def __init__(self, started: e.HandStarted) -> None:
        layout = started.layout
        players = [layout.occupied()[seat] for seat in started.seats]
        self.started = started
        self.number = layout.hands
        self.terms = terms_of(layout.sign_as_dealt)
        self.names = [player.name for player in players]
        self.stacks = [UNKNOWN_STACK if player.stack is None else player.stack for player in players]
        self.opening = started.facts
        self.reports: list[e.Reported] = []
        self.summary: e.Summarised | None = None
        self.clock: e.ClockCalled | None = None
        self.voided: str | None = None  # the reason, where it was not a ruling
        self.rabbit_hunt: tuple[Card, ...] = ()
        self.revision = 0  # counts undos too, so that no token comes round again

    @property
    def heard(self) -> list[Fact]:
        return [*self.opening, *(fact for each in self.reports for fact in each.facts)]

    @property
    def faces(self) -> dict[int, Card]:
        return {at: face for each in self.reports for at, face in each.faces.items()}

    @property
    def deck(self) -> list[Card | None]:
        """The face at every position, where it is known."""
        faces = self.faces
        sizes = (len(fact.gathered or self.terms.cards) for fact in self.heard if isinstance(fact, f.Shuffled))
        return [faces.get(at) for at in range(sum(sizes))]

    @property
    def facts(self) -> list[Fact]:
        """With the faces of up cards that were entered only later."""
        faces = self.faces
        return [with_faces(fact, faces) for fact in self.heard]

    @property
    def result(self) -> f.Ended | f.Voided | None:
        return f.Voided(tuple(self.stacks)) if self.voided else outcome(self.heard)

    @property
    def in_play(self) -> bool:
        return self.summary is None and self.result is None

    @property
    def taps(self) -> list[list[e.Reported]]:
        """The reports as they were entered. The first group came with the start of the hand, and may be empty."""
        taps: list[list[e.Reported]] = [[]]
        for each in self.reports:
            if not each.joined:
                taps.append([])
            taps[-1].append(each)
        return taps

    def is_counted(self, player: int) -> bool:
        return self.stacks[player] != UNKNOWN_STACK

    def net(self, player: int) -> int:
        result = self.result
        return result.stacks[player] - self.stacks[player] if result else 0

    def add(self, event: e.HandEvent) -> None:
        self.revision += 1
        clock, self.clock = self.clock, None
        match event:
            case e.Reported(report):
                self.reports.append(event)
                aside = isinstance(report, Says | Knocks | Pushes) and clock and report.player != clock.player
                self.clock = clock if aside or isinstance(report, Identify) else None
            case e.StackTold(player, stack, facts, reports):
                self.stacks[player], self.opening, self.reports, self.clock = stack, facts, list(reports), clock
            case e.Summarised():
                self.summary = event
            case e.Undone() if self.summary:
                self.summary = None
            case e.Undone():
                del self.reports[-len(self.taps[-1]) :]
                self.rabbit_hunt = ()
            case e.ClockCalled():
                self.clock = event
            case e.HandVoided(reason):
                self.voided = reason

    def run_again(self, stacks: Sequence[int]) -> tuple[Referee, tuple[Fact, ...], tuple[e.Reported, ...]]:
        referee = follow(start(self.terms, stacks, posts=self.started.posts))
        opening = tuple(referee.state.facts)
        return referee, opening, tuple(heard_by(referee, each.report, each.by, each.joined) for each in self.reports)

    def rebuild(self) -> Referee | None:
        """Hear the reports again. None if today's rules would make something else of them."""
        if self.voided:
            return None
        try:
            referee, _, _ = self.run_again(self.stacks)
        except Refusal:
            return None
        return referee if substance(referee.state.facts) == substance(self.heard) else None


def heard_by(referee: Referee, report: Report, by: str, joined: bool) -> e.Reported:
    pack = referee.state.pack
    known = {at for at, face in enumerate(pack.faces) if face}
    facts = tuple(hear(referee, report))
    return e.Reported(
        report, facts, by, {at: face for at, face in enumerate(pack.faces) if face and at not in known}, joined
    )


def with_faces(fact: Fact, faces: dict[int, Card]) -> Fact:
    match fact:
        case f.Dealt(up=at) | f.BoardDealt(at=at) | f.Shown(at=at) | f.Turned(at=at) if None in fact.faces:
            return replace(fact, faces=tuple(map(faces.get, at)))
    return fact
