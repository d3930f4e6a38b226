"""Hand files that a visitor sends: the report on them, their conversion, and one hand for the replayer."""

import io
import time
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct, field

from floorcall import histories, replays
from floorcall.engine import Remark
from floorcall.histories import AuditedHand, Format, Inexpressible, RecordedHand, Totals, UnreadableFile, UnreadableHand
from floorcall.inputs import BadInput, TextFile, files_in
from floorcall.odds.all_in import AllInEquity
from floorcall.rulebooks import Refusal

MOST_UPLOADED_HANDS = 2000
MOST_UPLOADED_BYTES = 32 * 2**20  # once unzipped
MOST_SECONDS = 30
MOST_STEPPED_ACTIONS = 300  # the work of a replay grows with the square of its length


class Upload(Struct, frozen=True):
    name: str
    content: bytes

    def files(self) -> Iterator[TextFile]:
        return files_in(io.BytesIO(self.content), self.name, MOST_UPLOADED_BYTES)


class Row(Struct, frozen=True):
    upload: int
    member: int  # of a zip file, from 0; names there need not differ
    hand: AuditedHand

    @property
    def differs(self) -> bool:
        return bool(self.hand.findings) or self.hand.verdict in ("unreadable", "disagrees")


class Report(Struct):
    rows: list[Row] = field(default_factory=list)
    unreadable: list[UnreadableFile] = field(default_factory=list)
    totals: Totals = field(default_factory=Totals)
    cut_short: str = ""  # why


def report_on(uploads: Sequence[Upload], book: str | None) -> Report:
    report = Report()
    try:
        for found in _limited(uploads, book):
            if isinstance(found, UnreadableFile):
                report.unreadable.append(found)
            else:
                report.rows.append(found)
                report.totals.add(found.hand)
    except _CutShort as why:
        report.cut_short = str(why)
    return report


def converted(uploads: Sequence[Upload], format: Format) -> tuple[list[str], list[str]]:
    """The hands that were written, and a sentence on each thing that was left out."""
    written: list[str] = []
    left_out = []
    try:
        for found in _limited(uploads, None):
            if isinstance(found, UnreadableFile):
                left_out.append(found.error)
                continue
            hand = found.hand
            try:
                if isinstance(hand.outcome, UnreadableHand):
                    raise Inexpressible(hand.outcome.error)
                written.append(histories.convert(hand.outcome, format, len(written) + 1))
            except Inexpressible as why:
                reasons = " ".join([str(why), *(finding.message for finding in hand.findings)])
                left_out.append(f"{hand.file}, line {hand.line}: hand {hand.index} is left out. {reasons}")
    except _CutShort as why:
        left_out.append(str(why))
    return written, left_out


def replay_in(upload: Upload, member: int, index: int, book: str | None) -> tuple[replays.Replay, bool]:
    """With whether it is by `book`. A hand that it would not have dealt at all is shown as it was played."""
    hand = _recorded(upload, member, index)
    if len(hand.lines) > MOST_STEPPED_ACTIONS:
        raise Refusal("too-large", f"A hand can be stepped through if it has at most {MOST_STEPPED_ACTIONS} actions.")
    ruled = histories.replay(hand, book)
    shown = ruled if ruled.state else histories.replay(hand)
    if not (state := shown.state):
        raise Refusal("not-dealt", "This hand is refused before the deal, so it has no steps.")
    ending = []
    if shown.illegal:
        ending = [Remark("The next action in the file is refused, so the hand stops here.", shown.illegal.clause)]
    elif shown.status == "in-play":
        ending = [Remark("The file stops here, before the hand is over.")]
    everybody, hero = range(len(hand.players)), hand.occasion.hero
    equity = AllInEquity(state.terms, state.facts)
    replay = replays.replay_of(
        state.terms, hand.players, state.facts, state.pack.faces, hero, opened=everybody, ending=ending, equity=equity
    )
    return replay, shown is ruled


class _CutShort(Exception):
    pass


def _limited(uploads: Sequence[Upload], book: str | None) -> Iterator[Row | UnreadableFile]:
    deadline, rest = time.monotonic() + MOST_SECONDS, "Send the rest separately, or use the floorcall command."
    for count, found in enumerate(_audited(uploads, book)):
        if count == MOST_UPLOADED_HANDS:
            raise _CutShort(f"Only the first {count:,} hands were read, which is the limit. {rest}")
        if count and time.monotonic() >= deadline:
            raise _CutShort(f"The limit of {MOST_SECONDS} seconds was reached after hand {count:,}. {rest}")
        yield found
        time.sleep(0)  # hands Python's lock to the tables, which would otherwise wait 5 ms for it at every turn


def _audited(uploads: Sequence[Upload], book: str | None) -> Iterator[Row | UnreadableFile]:
    for number, upload in enumerate(uploads):
        for member, file in enumerate(upload.files()):
            for found in histories.audit([file], book):
                yield found if isinstance(found, UnreadableFile) else Row(number, member, found)


def _recorded(upload: Upload, member: int, index: int) -> RecordedHand:
    if member <= MOST_UPLOADED_HANDS and 0 < index <= MOST_UPLOADED_HANDS:
        try:
            for file in islice(upload.files(), member, member + 1):
                for hand in islice(histories.read_hands(file.lines), index - 1, index):
                    if isinstance(hand, RecordedHand):
                        return hand
        except BadInput as error:
            raise Refusal("malformed", str(error)) from None
    raise Refusal("not-found", f"{upload.name} has no such hand. Audit it again.")
