"""What `floorcall replay` reports, as data: each hand's verdict, what a rulebook would have changed, and the sums."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from floorcall.engine import State
from floorcall.engine.facts import Charged
from floorcall.histories.formats import read_hands
from floorcall.histories.recorded import RecordedHand, UnreadableHand
from floorcall.histories.replay import ReplayedHand, replay
from floorcall.inputs import BadInput, TextFile, from_chips

Verdict = Literal["agrees", "complete", "void", "in-play", "disagrees", "illegal", "unreadable"]
Kind = Literal["refused", "commission", "payout"]


class Finding(Struct, frozen=True):
    kind: Kind
    clause: str | None
    message: str
    line: int  # of the file


class AuditedHand(Struct, frozen=True):
    file: str
    index: int  # in the file, from 1
    outcome: ReplayedHand | UnreadableHand
    findings: list[Finding] = field(default_factory=list)
    taken: Decimal = Decimal(0)  # commission, as the hand was played
    allowed: Decimal = Decimal(0)  # and under the rulebook; both are 0 unless it completes the hand

    @property
    def line(self) -> int:
        return self.outcome.source if isinstance(self.outcome, UnreadableHand) else self.outcome.hand.source

    @property
    def verdict(self) -> Verdict:
        outcome = self.outcome
        if isinstance(outcome, UnreadableHand):
            return outcome.status
        if outcome.agrees is False:
            return "disagrees"
        return "agrees" if outcome.agrees and outcome.status == "complete" else outcome.status


class UnreadableFile(Struct, frozen=True):
    file: str
    error: str  # which names the file


class Totals(Struct):
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    clauses: Counter[tuple[Kind, str | None]] = field(default_factory=Counter)  # how many hands each one touches
    examples: dict[tuple[Kind, str | None], str] = field(default_factory=dict)  # the first message under each
    refused: int = 0
    paid_differently: int = 0
    taken: dict[str, Decimal] = field(default_factory=dict)  # by currency, which is "" where no file names it
    allowed: dict[str, Decimal] = field(default_factory=dict)

    def add(self, hand: AuditedHand) -> None:
        self.verdicts[hand.verdict] += 1
        self.clauses.update({(finding.kind, finding.clause) for finding in hand.findings})
        for finding in hand.findings:
            self.examples.setdefault((finding.kind, finding.clause), finding.message)
        self.refused += hand.verdict == "illegal"
        self.paid_differently += hand.verdict != "illegal" and bool(hand.findings)
        if isinstance(hand.outcome, ReplayedHand) and (hand.taken or hand.allowed):
            currency = hand.outcome.hand.occasion.currency
            self.taken[currency] = self.taken.get(currency, 0) + hand.taken
            self.allowed[currency] = self.allowed.get(currency, 0) + hand.allowed


def audit(files: Iterable[TextFile], book: str | None = None) -> Iterator[AuditedHand | UnreadableFile]:
    """A hand at a time, under the rulebook whose id is `book`, or else each hand's own."""
    for file in files:
        try:
            for index, hand in enumerate(read_hands(file.lines), start=1):
                if isinstance(hand, UnreadableHand):
                    yield AuditedHand(file.name, index, hand)
                else:
                    yield _audited(file.name, index, hand, book, file.folder)
        except BadInput as error:
            named = str(error).startswith((f"{file.name} ", f"{file.name},"))
            yield UnreadableFile(file.name, str(error) if named else f"{file.name}: {error}")


def _audited(file: str, index: int, hand: RecordedHand, book: str | None, folder: Path | None) -> AuditedHand:
    outcome = replay(hand, book, folder)
    if illegal := outcome.illegal:
        line = hand.lines[illegal.action].source if illegal.action is not None else 0
        refusal = Finding("refused", illegal.clause, _with_names(illegal.message, hand), line or hand.source)
        return AuditedHand(file, index, outcome, [refusal])
    played = outcome if book in (None, hand.sign["rulebook"]) else replay(hand, None, folder)
    if not (outcome.state and played.state and outcome.status == played.status == "complete"):
        return AuditedHand(file, index, outcome)
    taken, allowed = (from_chips(_commission(state), state.sign.decimals) for state in (played.state, outcome.state))
    findings = [] if played is outcome else list(_differences(hand, played.state, outcome.state, outcome))
    return AuditedHand(file, index, outcome, findings, taken, allowed)


def _differences(hand: RecordedHand, played: State, ruled: State, outcome: ReplayedHand) -> Iterator[Finding]:
    """Both are the engine's results, so that a fault in the file is never laid at a clause's door."""
    if played.holdings() == ruled.holdings():
        return
    text, rules = ruled.sign.text, ruled.rules
    changes = zip(hand.players, played.holdings(), ruled.holdings(), strict=True)
    effect = ", ".join(
        f"{name} gets {text(abs(new - old))} {'more' if new > old else 'less'}"
        for name, old, new in changes
        if new != old
    )
    taken, allowed = _commission(played), _commission(ruled)
    if taken != allowed:
        on_commission = (rules.commission, rules.free_forced_bets, rules.free_tie, rules.free_losing_winner)
        on_amount = (rules.percent_range, rules.percent_rates, rules.commission_rounding, rules.commission_base)
        clauses = {rule.clause for rule in (*on_commission, *on_amount)}
        why = next((ruling for ruling in outcome.rulings if ruling.clause in clauses), None)
        message = f"{why.message} " if why else ""
        message += f"The house takes {text(allowed)}, not {text(taken)}: {effect}."
        yield Finding("commission", why.clause if why else rules.commission_base.clause, message, hand.source)
    before, after = ({(won.pot, won.board, won.half, won.player) for won in s.awards} for s in (played, ruled))
    if before != after:
        new = (won.clause for won in ruled.awards if (won.pot, won.board, won.half, won.player) not in before)
        clause = next(filter(None, new), ruled.terms.halves[-1].clause)
        yield Finding("payout", clause, f"The winners are not the same: {effect}.", hand.source)
    elif taken == allowed:
        same_charges = [f for f in played.facts if isinstance(f, Charged)] == [
            f for f in ruled.facts if isinstance(f, Charged)
        ]
        rule = rules.odd_chips if same_charges else rules.commission_base
        yield Finding("payout", rule.clause, f"The chips are shared differently: {effect}.", hand.source)


def _commission(state: State) -> int:
    return sum(state.starting) - sum(state.holdings())


def _with_names(message: str, hand: RecordedHand) -> str:
    names = {f"p{number}": name for number, name in enumerate(hand.players, start=1)}
    return re.sub(r"\bp[0-9]+\b", lambda found: names.get(found[0], found[0]), message)
