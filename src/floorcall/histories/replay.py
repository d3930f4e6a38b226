"""Play a recorded hand through the engine. The file gives cards and actions; the engine decides everything else."""

from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from floorcall.engine import Fact, State, results
from floorcall.engine import outcome as how_it_ended
from floorcall.engine.facts import Ruled, Voided
from floorcall.histories.comparison import compare
from floorcall.histories.follower import Follower
from floorcall.histories.recorded import RecordedHand
from floorcall.histories.set_up import rulebook_of, set_up
from floorcall.rulebooks import Refusal, rulebook


class Ruling(Struct, frozen=True):
    action: int | None  # None: before the first
    clause: str | None
    message: str


class ReplayedHand(Struct):
    hand: RecordedHand
    state: State | None = None  # None where the set-up was illegal
    rulings: list[Ruling] = field(default_factory=list)
    illegal: Ruling | None = None
    agrees: bool | None = None  # None where the file states no result to compare
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> Literal["complete", "in-play", "void", "illegal"]:
        if self.illegal or self.state is None:
            return "illegal"
        if self.state.phase != "over":
            return "in-play"
        return "void" if isinstance(how_it_ended(self.state.facts), Voided) else "complete"


def replay(hand: RecordedHand, book: str | None = None, folder: Path | None = None) -> ReplayedHand:
    """Replay under the rulebook `book`, or else the hand's own. Given no `folder` to look in, it reads no file."""
    outcome, action = ReplayedHand(hand), None
    try:
        state = outcome.state = set_up(hand, rulebook(book) if book else rulebook_of(hand, folder))
        follower, noted = Follower(state, hand), _note(outcome, state.facts, None)
        for action, line in enumerate(hand.lines):
            follower.follow(line)
            noted += _note(outcome, state.facts[noted:], action)
        follower.finish()
        _note(outcome, state.facts[noted:], action)
    except Refusal as refusal:
        outcome.illegal = Ruling(action, refusal.clause, refusal.message)
        return outcome
    if state.tabled:
        remarks = results(state.terms, state.facts, hand.players)
        outcome.rulings += [Ruling(action, remark.clause, remark.text) for remark in remarks if remark.clause]
    outcome.agrees, differences = compare(hand, state)
    if outcome.status == "in-play" and outcome.agrees is False:
        differences = ["The file states a result, but its actions stop before the hand is over."]
    elif outcome.status == "in-play" and not differences:
        waiting = f"{hand.players[state.options.player]} has yet to act" if state.options else "cards are still due"
        differences = [f"The actions stop before the hand is over: {waiting}."]
    elif outcome.status == "complete" and not outcome.agrees and len(state.live) > 1:
        unknown = (hand.players[player] for player in state.live if not all(state.pack.read(state.hole[player])))
        differences += [f"{name}'s cards are unknown, and are taken to lose." for name in unknown]
    outcome.notes = differences + hand.notes
    return outcome


def _note(outcome: ReplayedHand, facts: list[Fact], action: int | None) -> int:
    for fact in facts:
        if isinstance(fact, Ruled):
            about = "" if fact.player is None else f"{outcome.hand.players[fact.player]}: "
            outcome.rulings.append(Ruling(action, fact.clause, about + fact.message))
    return len(facts)
