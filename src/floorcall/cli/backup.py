"""`floorcall backup` and `floorcall restore`"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from floorcall.cli.common import complain, failing_on_store_errors, open_store, printable
from floorcall.cli.options import DatabaseOption, DataOption


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Copy the whole room to one file. The room may be running."""
    with open_store(data, database, create=False) as store:
        counts = store.back_up(file)
    print(f"Backed up {_in_words(counts)} to {printable(str(file))}.")
    print("It holds live cards, players' details and the hashes of passwords. Keep it as safe as the room.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `floorcall backup` wrote.")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Make a room from a backup, in a new folder or an empty database."""
    from floorcall.store import check_backup

    with failing_on_store_errors():
        counts = check_backup(file)  # first, so that a wrong file leaves no empty room behind
    with open_store(data, database, create=True) as store:
        store.restore(file)
        altered = [stream for stream in store.streams("") if store.broken_links(stream)]
    print(f"Restored {_in_words(counts)}.")
    # Restored all the same: the file is a true copy, and may be the only one.
    for stream in altered:
        complain(f"{stream} fails its hash chain: it had been altered before the backup was made.")
    if altered:
        raise typer.Exit(1)
    print("The checksum and every stream's hash chain are sound.")


def _in_words(counts: Counter[str]) -> str:
    return f"{counts['events']:,} events in {counts['streams']:,} streams and {counts['transfers']:,} ledger entries"
