"""A table's hand, in play or finished, as its stored events tell it."""

from floorcall.cards import Card
from floorcall.engine import Fact, Shuffle, State, Step, apply, start
from floorcall.engine.facts import Ended, Shown, substance
from floorcall.room.deal_check.seals import HandSeal
from floorcall.room.online.events import HandStarted, Stepped
from floorcall.rulebooks import Refusal, terms_of


class DealtHand:
    def __init__(self, started: HandStarted) -> None:
        layout = started.layout
        self.started = started
        self.number = layout.hands
        self.terms = terms_of(layout.sign)
        self.players = [layout.seat(seat).player for seat in started.seats]
        self.names = [layout.seat(seat).name for seat in started.seats]
        self.stacks = [layout.seat(seat).stack for seat in started.seats]
        self.steps: list[Step] = []
        self.facts: list[Fact] = list(started.facts)
        self.faces: list[Card] = []  # by position
        self.shown_after: list[Shown] = []
        self.seal: HandSeal | None = None  # None among computer players alone
        self.result: Ended | None = None
        self.voided: str | None = None  # the reason

    @property
    def in_play(self) -> bool:
        return self.result is None and self.voided is None

    @property
    def token(self) -> str:
        """Names the decision now on the table, so that a move meant for an earlier one is not taken for it."""
        return f"{self.number}.{len(self.steps)}"

    def add(self, event: Stepped) -> None:
        self.steps.append(event.step)
        self.facts += event.facts
        if isinstance(event.step, Shuffle):
            self.faces += event.step.faces
        if event.facts and isinstance(event.facts[-1], Ended):
            self.result = event.facts[-1]

    def rebuild(self) -> State | None:
        """Run the steps again. None if today's rules would make something else of them, or if the deck is lost."""
        if any(isinstance(step, Shuffle) and not step.faces for step in self.steps):
            return None
        try:
            state = start(self.terms, self.stacks, posts=self.started.posts)
            for step in self.steps:
                apply(state, step)
        except (Refusal, LookupError, ValueError):
            return None
        return state if substance(state.facts) == substance(self.facts) else None
