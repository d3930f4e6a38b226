"""`floorcall verify` and `floorcall record`"""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from floorcall.cli.common import (
    DEFAULT_DATA,
    fail,
    failing_on_store_errors,
    open_store,
    print_json,
    printable,
    progress_bar,
)
from floorcall.cli.options import DatabaseOption, DataOption
from floorcall.rulebooks import Refusal

if TYPE_CHECKING:
    from floorcall.service.audit.exporting import ExportCheck
    from floorcall.service.audit.verifying import Verdict


def verify(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="An export of the record, to check in place of a room.")
    ] = None,
    digest: Annotated[
        list[str] | None, typer.Option(metavar="HEX", help="A digest that you hold, such as a closed night's.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Check a room's records, ledger and chips, or an export. Exits with 1 on a fault. The room may be running."""
    held = ["".join(each.lower().split()) for each in digest or ()]
    if not all(re.fullmatch("[0-9a-f]{64}", each) for each in held):
        fail("A digest has 64 characters, each 0 to 9 or a to f.")
    if sum(map(bool, (file, data, database))) > 1:
        fail("Give only one of FILE, --data and --database.")
    found: ExportCheck | Verdict
    if file:
        found = _check_file(file, held)
        lines = _export_in_words(found)
    else:
        found = _check_room(database or data or DEFAULT_DATA, held)
        lines = _room_in_words(found)
    if as_json:
        print_json(found)
    else:
        print(*map(printable, lines), sep="\n")
    if not found.ok:
        raise typer.Exit(1)


def record(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new CSV file.")],
    first: Annotated[str, typer.Option("--from", metavar="DATE", help="Such as 2027-03-01.", show_default=False)] = "",
    last: Annotated[str, typer.Option("--to", metavar="DATE", help="The last day.", show_default="today")] = "",
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Export every void, ruling, reversal and change for an inspector. `floorcall verify FILE` checks it anywhere."""
    import asyncio

    from floorcall.service import Service
    from floorcall.service.audit.exporting import export_record

    try:
        with open_store(data, database, create=False) as store:
            exported = asyncio.run(export_record(Service(store), first, last))
        with open(file, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as output:
            output.write(exported.content)
    except OSError as error:
        fail(f"Cannot write {file}: {error.strerror}.")
    print(f"Wrote {exported.rows:,} rows to {printable(str(file))}. The file's digest:\n{exported.digest}")
    if exported.night:
        print(f"Check it against that, or against the digest printed on the report of night {exported.night}.")
    else:
        print("No closed night covers these days yet, so keep that digest apart from the file.")


def _check_room(location: Path | str, held: list[str]) -> "Verdict":
    from floorcall.service.audit.verifying import verify_room
    from floorcall.store.survey import Survey

    with failing_on_store_errors(), Survey.open(location) as survey, progress_bar() as bar:
        task = bar.add_task("Checking", total=survey.store.count_events(""))
        return verify_room(survey, held, lambda done: bar.update(task, completed=done))


def _check_file(file: Path, held: list[str]) -> "ExportCheck":
    from floorcall.service.audit.export_file import MOST_BYTES
    from floorcall.service.audit.exporting import check_export

    if os.path.isdir(file):  # noqa: PTH112, for Path would raise on a name that is too long
        fail(f"{file} is a folder. To check the room in it, give --data {file}.")
    try:
        with file.open("rb") as source:
            return check_export(source.read(MOST_BYTES + 1), held)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except Refusal as refusal:
        fail(f"{file}: {refusal.message}")


def _room_in_words(verdict: "Verdict") -> list[str]:
    lines = [f"Night {number}: {digest}" for number, digest in verdict.nights.items()]
    for fault in verdict.faults:
        where = ", version ".join(str(part) for part in (fault.stream, fault.version) if part is not None)
        lines.append(f"FAULT {where}: {fault.message}" if where else f"FAULT {fault.message}")
    count = len(verdict.faults) + verdict.faults_not_listed
    lines.append(
        f"{'Sound' if verdict.ok else f'NOT SOUND, with {count:,} faults' if count > 1 else 'NOT SOUND'}. "
        f"Hands: {verdict.hands:,}. Streams: {verdict.streams:,}. Events: {verdict.events:,}. "
        f"Ledger entries: {verdict.transfers:,}."
    )
    return lines


def _export_in_words(check: "ExportCheck") -> list[str]:
    if not check.ok:
        return [*(f"FAULT {fault}" for fault in check.faults), "NOT SOUND."]
    lines = [f"The file's digest:  {check.digest}"]
    if check.since_ms is not None and check.sealed_ms is not None:
        span = f"from {_utc(check.since_ms) if check.since_ms else 'the start'} to {_utc(check.sealed_ms)}"
        lines += [f"The night's digest: {check.night_digest}", f"The sealed rows are the whole record {span}."]
    lines.append(f"Sound. Rows: {check.rows:,}. Sealed by a closed night: {check.sealed_rows:,}.")
    if check.rows and not check.vouched_rows:
        lines.append("A forger could make a file that agrees with itself. Add --digest with one that you hold.")
    elif rest := check.rows - check.vouched_rows:
        lines.append(f"Your digest vouches for the sealed rows, but not for those that came later: {rest:,}.")
    elif check.rows:
        lines.append("Your digest vouches for every row.")
    return lines


def _utc(at_ms: int) -> str:
    return f"{datetime.fromtimestamp(at_ms // 1000, UTC):%Y-%m-%d %H:%M} UTC"
