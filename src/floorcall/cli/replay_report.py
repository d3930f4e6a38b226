"""Replays in words."""

from collections.abc import Iterator

from floorcall.engine import State, choices, commentary
from floorcall.histories import AuditedHand, RecordedHand, Totals, UnreadableHand, Verdict
from floorcall.rulebooks import how_many, rulebook

_KINDS = {"refused": "refused", "commission": "charged differently", "payout": "paid differently"}
_SUMMARY: dict[Verdict, str] = {
    "agrees": "complete and agreeing with the file",
    "complete": "complete with no stated result",
    "void": "void",
    "in-play": "still in play",
    "disagrees": "DISAGREEING with the file",
    "illegal": "ILLEGAL",
    "unreadable": "UNREADABLE",
}


def summary(totals: Totals, book: str | None) -> Iterator[str]:
    if book:
        yield from _audit_summary(totals, rulebook(book).name)
    parts = ", ".join(f"{totals.verdicts[name]:,} {words}" for name, words in _SUMMARY.items() if totals.verdicts[name])
    yield f"{how_many(totals.verdicts.total(), 'hand')}: {parts}."


def _audit_summary(totals: Totals, book: str) -> Iterator[str]:
    refused = how_many(totals.refused, "hand")
    yield f"{book} would have refused {refused} and paid {totals.paid_differently:,} differently."
    for (kind, clause), count in totals.clauses.most_common():
        first = totals.examples[kind, clause]
        yield f"    {clause or 'No clause'}: {how_many(count, 'hand')} {_KINDS[kind]}. The first: {first}"
    for currency, taken in totals.taken.items():
        unit = f" {currency}".rstrip()
        yield f"Commission on the hands that stand: {taken:,}{unit} taken, {totals.allowed[currency]:,}{unit} allowed."


def describe(hand: AuditedHand, *, steps: bool) -> Iterator[str]:
    outcome = hand.outcome
    number = outcome.number if isinstance(outcome, UnreadableHand) else outcome.hand.number
    label = f"{hand.file}:{hand.line} [{hand.index}]{f' hand {number}' if number else ''}:"
    if isinstance(outcome, UnreadableHand):
        yield f"{label} {hand.verdict}"
        yield f"    {outcome.error}"
        return
    state, names = outcome.state, outcome.hand.players
    game = f" {state.terms.game.title}, {state.sign.limit}, {rulebook(state.sign.rulebook).name}:" if state else ""
    yield f"{label}{game} {hand.verdict}"

    if steps and state:
        yield from (_cited(remark.text, remark.clause) for remark in commentary(state.terms, state.facts, names))
    else:
        yield from (_cited(ruling.message, ruling.clause) for ruling in outcome.rulings)
    if state and not outcome.illegal:
        yield f"    {_standing(state, names)}"
    for finding in hand.findings:
        lead = f"{_place(outcome.hand, outcome.illegal.action)} is refused" if outcome.illegal else "Paid differently"
        yield _cited(f"{lead}: {finding.message}", finding.clause)
    yield from (f"    {note}" for note in outcome.notes)


def _place(hand: RecordedHand, action: int | None) -> str:
    """In the terms by which its own file can be searched for it."""
    if action is None:
        return "The set-up"
    line = hand.lines[action]
    if line.source != hand.source:
        return f"Line {line.source}" if line.source else f"Action {action}"
    return "The deal" if line.verb in ("hole", "board") else f"{hand.players[line.player]}'s {line.verb}"


def _standing(state: State, names: list[str]) -> str:
    if state.options:
        return f"{names[state.options.player]} is next, to {choices(state, state.options)}."
    if state.phase != "over":
        return "The dealer is next."
    nets = zip(names, state.starting, state.holdings(), strict=True)
    text = state.sign.text
    changes = [f"{name} {'+' if now > was else '-'}{text(abs(now - was))}" for name, was, now in nets if now != was]
    return ", ".join(changes) or "Everyone gets their chips back."


def _cited(message: str, clause: str | None) -> str:
    return f"    {message} ({clause})" if clause else f"    {message}"
