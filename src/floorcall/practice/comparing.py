"""One situation, or one hand, as each rulebook sees it. Everything here is found by replaying the hand."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from floorcall.engine import State, facts, outcome, why_not
from floorcall.histories import RecordedHand, ReplayedHand, read_phh, replay
from floorcall.inputs import BadInput
from floorcall.practice.outcomes import clock_length, hand_outcome, incident_outcome
from floorcall.practice.situations import SEATS, SUBJECT, Case
from floorcall.practice.steps import Step, step
from floorcall.rulebooks import Rulebook, either, games, how_many, rules_for

LONGEST_PASTE = 5000  # characters


class Verdict(Struct, frozen=True):
    rulebook: str
    name: str
    outcome: str
    game: str = ""  # none: the rulebook deals no game in which this could happen
    steps: tuple[Step, ...] = ()
    refused: bool = False  # the hand breaks the rulebook

    @property
    def silent(self) -> bool:
        return bool(self.steps) and all(step.silent for step in self.steps)


def rule_on_case(case: Case, book: Rulebook) -> Verdict:
    game = game_for(case, book)
    if game is None:
        return _not_dealt(book, case.games[0], case.needs)
    return play_case(case, book, game, case.situation.actions)


def game_for(case: Case, book: Rulebook) -> str | None:
    return next((game for game in case.games if game in rules_for(book.id).games.value), None)


def play_case(case: Case, book: Rulebook, game: str, actions: str) -> Verdict:
    reads = case.situation.reads
    before, after = (replay(case.hand(book.id, game, lines), book.id) for lines in ("", actions))
    steps = list(_rulings(book, after, since=len(before.hand.lines)))
    if reads != "cards":  # where it is plain whom each step concerns
        steps = [replace(each, text=each.text.removeprefix(f"{SEATS[SUBJECT]}: ")) for each in steps]
    state = after.state
    # One rulebook may void the hand before the rest of the story can happen.
    if before.state is None or state is None or (after.illegal and not isinstance(outcome(state.facts), facts.Voided)):
        return _refused(book, after, steps, "")
    if reads == "clock":
        steps.insert(0, step(book.id, f"{clock_length(state)}.", state.rules.called_clock_seconds.clause))
    line = incident_outcome(reads, before.state, state, after.hand)
    return Verdict(book.short_id, book.name, line, game, tuple(steps or _limits_on_raising(state)))


def rule_on_hand(hand: RecordedHand, book: Rulebook) -> Verdict:
    """The rulebook that the hand itself names is never looked at, so no file is read."""
    game = hand.sign["game"]
    if game not in rules_for(book.id).games.value:
        return _not_dealt(book, game, "")
    played = replay(hand, book.id)
    steps = list(_rulings(book, played, since=0))
    if played.illegal or played.state is None:
        action = played.illegal.action if played.illegal else None
        return _refused(book, played, steps, "" if not action else f", after {how_many(action, 'legal action')}")
    return Verdict(book.short_id, book.name, hand_outcome(played, played.state), game, tuple(steps))


def read_pasted(text: str) -> RecordedHand:
    """Raises `BadInput` unless the text is one readable hand."""
    lines = [f"{line}\n" for line in text.strip().removeprefix("\N{BYTE ORDER MARK}").splitlines()]
    if not lines:
        raise BadInput("Paste a hand first.")
    if (length := sum(map(len, lines)) - 1) > LONGEST_PASTE:
        raise BadInput(f"That is {length:,} characters, and a pasted hand can have at most {LONGEST_PASTE:,}.")
    hand, *others = read_phh(lines)
    if others:
        raise BadInput(f"That is {len(others) + 1} hands. Paste one at a time.")
    if not isinstance(hand, RecordedHand):
        raise BadInput(hand.error)
    return hand


def _rulings(book: Rulebook, played: ReplayedHand, since: int) -> Iterator[Step]:
    for ruling in played.rulings:
        if (ruling.action or 0) >= since:
            # A step has its own mark for silence, so the referee's sentence about it would only be repeated.
            yield step(book.id, ruling.message.partition(f" {book.name} is silent on this")[0], ruling.clause)


def _limits_on_raising(state: State) -> Iterator[Step]:
    """Where nobody did anything wrong there is no ruling, and the matter is what the next player may do."""
    if options := state.options:
        too_little = (options.min_to or 0) - state.sign.chip
        yield step(state.sign.rulebook, *why_not(state, options, "raise", too_little))


def _refused(book: Rulebook, played: ReplayedHand, steps: list[Step], where: str) -> Verdict:
    if played.illegal:
        steps.append(step(book.id, played.illegal.message, played.illegal.clause))
    line = f"The hand breaks the rules{where}." if played.state else "The table could not be set up this way."
    return Verdict(book.short_id, book.name, line, played.hand.sign["game"], tuple(steps), refused=True)


def _not_dealt(book: Rulebook, game: str, needs: str) -> Verdict:
    dealt = rules_for(book.id).games
    titles = either((games()[name].title for name in dealt.value), "and")
    line = f"{book.name} does not deal {games()[game].title}."
    lack = f", which has no {needs}" if needs and not dealt.value[1:] else ""
    return Verdict(
        book.short_id, book.name, line, steps=(step(book.id, f"It deals only {titles}{lack}.", dealt.clause),)
    )
