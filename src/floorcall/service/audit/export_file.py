"""The inspector's export as a CSV file: a row for each act, then a few about the file, its proof and its digest."""

import base64
import csv
import io
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct

from floorcall.inputs.formulas import as_typed, inert
from floorcall.room.house import HouseSettings
from floorcall.rulebooks import Refusal
from floorcall.service.audit.record import Line
from floorcall.store import StoredEvent, digest

MOST_BYTES = 256 * 2**20  # of a file, and of its proof once unpacked

_HEADINGS = ["When", "Who", "Role", "What", "Why", "Before", "After", "Clause", "Stream", "Version", "Batch"]
_ROOM, _FROM, _UNTIL, _PROOF, _DIGEST = "Room", "Asked from", "Asked until", "Proof", "Digest of this file"
_CELL = 8000  # characters of the proof, after a letter that keeps a leading + from being taken for a formula
_EPOCH, _MS = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)


class Proof(Struct):
    """The way from the batches' lines to a night's digest."""

    previous: bytes  # the hash before the first batch
    batches: list[StoredEvent]
    seal: bytes  # what the night's digest is the SHA-256 of


class Export(Struct):
    since_ms: int
    until_ms: int
    lines: list[tuple[int | None, Line]]  # each with its batch, if it has been sealed
    proof: Proof | None


class Unreadable(Exception):
    """It is an export, but has been changed so that it no longer reads as one."""


def write_export(export: Export, house: HouseSettings, night: int | None) -> tuple[bytes, str]:
    """The file, and its digest."""

    def when(at_ms: int) -> str:
        return (_EPOCH + at_ms * _MS).astimezone(ZoneInfo(house.time_zone)).isoformat(" ", "milliseconds")

    rows = [_HEADINGS]
    for batch, line in export.lines:
        said = line.who, line.role, line.what, line.why, line.before, line.after, line.clause, line.stream
        rows.append([when(line.at_ms), *map(inert, said), f"{line.version}", f"{batch or ''}"])
    rows += [
        [],
        [_ROOM, inert(house.name)],
        [_FROM, when(export.since_ms)],
        [_UNTIL, when(export.until_ms)],
    ]
    if export.proof:
        rows.append(["Check against", f"The digest printed on the report of night {night}"])
        packed = base64.b64encode(zlib.compress(msgspec.msgpack.encode(export.proof))).decode()
        rows += ([_PROOF, "P" + packed[start : start + _CELL]] for start in range(0, len(packed), _CELL))
    own = _digest(rows)
    csv.writer(text := io.StringIO()).writerows([*rows, [_DIGEST, own]])
    return text.getvalue().encode("utf-8-sig"), own


def read_export(content: bytes) -> tuple[Export, str, str]:
    """With the digest that it has and the one that it states. Raises `Unreadable`, or refuses any other file."""
    if len(content) > MOST_BYTES:
        raise Refusal("too-large", f"An export can be at most {MOST_BYTES // 2**20} MB.")
    text = content.decode("utf-8-sig", "replace")
    if not text.startswith(",".join(_HEADINGS)) and _DIGEST not in text:
        raise Refusal("not-export", "That is not an export of a room's record, as `floorcall record` writes one.")
    try:
        *rows, (label, stated) = csv.reader(io.StringIO(text, newline=""))
        if label != _DIGEST or rows[0] != _HEADINGS:
            raise Unreadable
        end = rows.index([])
        about = dict(rows[end + 1 :])
        packed = "".join(value[1:] for name, value in rows[end + 1 :] if name == _PROOF)
        lines = [_line(row) for row in rows[1:end]]
        return Export(_ms(about[_FROM]), _ms(about[_UNTIL]), lines, _proof(packed)), _digest(rows), stated
    except (ValueError, LookupError, TypeError, csv.Error, zlib.error, msgspec.DecodeError):
        raise Unreadable from None


def _line(row: list[str]) -> tuple[int | None, Line]:
    when, *said, version, batch = row
    *words, stream = map(as_typed, said)
    return int(batch) if batch else None, Line(_ms(when), stream, int(version), *words)


def _proof(packed: str) -> Proof | None:
    if not packed:
        return None
    unpacked = zlib.decompressobj().decompress(base64.b64decode(packed), MOST_BYTES)
    return msgspec.msgpack.decode(unpacked, type=Proof)


def _ms(when: str) -> int:
    return (datetime.fromisoformat(when) - _EPOCH) // _MS


def _digest(rows: Sequence[Sequence[str]]) -> str:
    return digest(msgspec.json.encode(rows))
