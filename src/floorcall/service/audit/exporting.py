"""Making the inspector's export, and checking one where there is no room."""

import asyncio
from collections import defaultdict
from datetime import date, timedelta

import msgspec
from msgspec import Struct

from floorcall.inputs import BadInput, parse_day
from floorcall.room.books.report import Report
from floorcall.room.house import HouseSettings
from floorcall.rulebooks import Refusal
from floorcall.service.audit.export_file import Export, Proof, Unreadable, read_export, write_export
from floorcall.service.audit.record import RECORD, Batch, Line, digest_of, lines_since
from floorcall.service.ledger_reading import heads_in
from floorcall.service.service import Service
from floorcall.store import Head, Store, StoredEvent, digest
from floorcall.store.hashes import CHAIN_START, link

_IN_FLIGHT_MS = 60_000  # an act may be timed so long before a batch, and yet be committed after it


class Exported(Struct):
    content: bytes
    digest: str
    rows: int
    night: int | None  # whose digest vouches for it


class ExportCheck(Struct, kw_only=True):
    ok: bool = False
    rows: int = 0
    sealed_rows: int = 0
    vouched_rows: int = 0  # by the digests that were given
    digest: str | None = None
    night_digest: str | None = None
    since_ms: int | None = None
    sealed_ms: int | None = None  # from `since_ms` to this, the sealed rows are all that there were
    faults: list[str] = []


async def export_record(room: Service, first_day: str, last_day: str) -> Exported:
    """Of those days in the room's time zone, widened to whole nights. With no first day, from the start."""
    house = await room.house.settings()
    last = _day(last_day) if last_day.strip() else house.local(room.clock()).date()
    since_ms = house.instant(_day(first_day).isoformat()) if first_day.strip() else 0
    until_ms = house.instant((last + timedelta(days=1)).isoformat())
    if since_ms >= until_ms:
        raise Refusal("time", f"The first day, {first_day.strip()}, comes after the last, {last}.")
    tonight = await room.books.tonight()
    nights = (await room.books.closed_nights(tonight, tonight))[::-1]
    return await asyncio.to_thread(_export, room.store, house, nights, since_ms, until_ms)


def _day(typed: str) -> date:
    try:
        return parse_day(typed)
    except BadInput as error:
        raise Refusal("time", str(error)) from None


def _export(store: Store, house: HouseSettings, nights: list[Report], since_ms: int, until_ms: int) -> Exported:
    night, seal, through = _covering(store, nights, since_ms, until_ms)
    stored = [event for event in store.history(RECORD) if event.version <= through]
    batches = [_batch(event) for event in stored]
    skipped = next((index for index, batch in enumerate(batches) if batch.last_ms >= since_ms), len(batches))
    marks = {stream: version for batch in batches[:skipped] for stream, version in batch.marks.items()}
    wanted = list(enumerate(batches, 1))[skipped:]
    sealed_in = defaultdict[str, list[tuple[int, int]]](list)
    for number, batch in wanted:
        for stream, version in batch.marks.items():
            sealed_in[stream].append((version, number))

    lines = []
    for line in sorted(lines_since(store, min([since_ms, *(batch.first_ms for _, batch in wanted)]), marks)):
        its_batch = next((number for version, number in sealed_in[line.stream] if line.version <= version), None)
        if its_batch or since_ms <= line.at_ms < until_ms:
            lines.append((its_batch, line))
    proof = Proof(_follow(CHAIN_START, stored[:skipped]), stored[skipped:], seal) if wanted else None
    night = night if proof else None
    return Exported(*write_export(Export(since_ms, until_ms, lines, proof), house, night), len(lines), night)


def _covering(store: Store, nights: list[Report], since_ms: int, until_ms: int) -> tuple[int | None, bytes, int]:
    """The first night to close after the span, or else the last: its number, its seal and its latest batch."""
    if not nights or (nights[-1].closed_ms or 0) < since_ms:
        return None, b"", 0
    night = next((each for each in nights if (each.closed_ms or 0) >= until_ms), nights[-1])
    seal = store.document(night.digest)
    if seal is None or digest(seal) != night.digest:
        raise Refusal("damaged", f"What the digest of night {night.night} names is damaged. Run floorcall verify.")
    return night.night, seal, next((head.version for head in heads_in(seal) if head.stream == RECORD), 0)


def check_export(content: bytes, held: list[str]) -> ExportCheck:
    """`held` are digests that the inspector has from elsewhere: a closed night's, or the file's own."""
    try:
        export, own, stated = read_export(content)
        check = ExportCheck(rows=len(export.lines), digest=own)
        if own != stated:
            check.faults.append("The file has been changed: its rows do not give the digest on its last line.")
        _check_batches(export, check)
    except (Unreadable, msgspec.DecodeError, OverflowError):
        return ExportCheck(faults=["The file has been changed, cut short or saved again by a spreadsheet."])
    check.faults += (
        f"The file does not lead to the digest {each}." for each in held if each not in (own, check.night_digest)
    )
    check.ok = not check.faults
    if check.ok and held:
        check.vouched_rows = check.rows if own in held else check.sealed_rows
    return check


def _check_batches(export: Export, check: ExportCheck) -> None:
    by_batch = defaultdict[int | None, list[Line]](list)
    for number, line in export.lines:
        by_batch[number].append(line)
    unsealed = by_batch.pop(None, [])
    if (proof := export.proof) and proof.batches:
        for event in proof.batches:
            batch, lines = _batch(event), by_batch.pop(event.version, [])
            if len(lines) != batch.lines:
                check.faults.append(f"Batch {event.version} has {len(lines)} rows, but {batch.lines} were sealed.")
            elif digest_of(lines) != batch.digest:
                check.faults.append(f"A row of batch {event.version} is not as it was sealed.")
            check.sealed_rows += len(lines)
        last = proof.batches[-1]
        if Head(RECORD, last.version, _follow(proof.previous, proof.batches)) not in heads_in(proof.seal):
            check.faults.append("The batches are not those that the night was closed with.")
        if _batch(proof.batches[0]).earlier_ms >= export.since_ms:
            check.faults.append("A batch is missing from the start of the days that were asked for.")
        if any(line.at_ms < last.at_ms - _IN_FLIGHT_MS for line in unsealed):
            check.faults.append("A row that is in no batch is dated before the last batch was sealed.")
        check.night_digest, check.since_ms, check.sealed_ms = digest(proof.seal), export.since_ms, last.at_ms
    check.faults += (f"Rows name batch {number}, of which the file has no proof." for number in by_batch)


def _batch(event: StoredEvent) -> Batch:
    return msgspec.json.decode(event.body, type=Batch)


def _follow(previous: bytes, events: list[StoredEvent]) -> bytes:
    for event in events:
        previous = link(RECORD, event.version, event.kind, event.at_ms, event.body, previous)
    return previous
