"""`floorcall replay`"""

import json
from typing import Annotated

import typer
from msgspec.structs import asdict

from floorcall.cli.common import complain, printable, progress_bar
from floorcall.cli.hand_files import FilesArgument, opened
from floorcall.cli.options import rulebook_id
from floorcall.cli.replay_report import describe, summary
from floorcall.histories import Totals, UnreadableFile, answer, audit


def replay(
    files: FilesArgument,
    rulebook: Annotated[
        str | None,
        typer.Option(metavar="ID", callback=rulebook_id, help="Audit by this rulebook or file, not each hand's own."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each hand.")] = False,
    steps: Annotated[bool, typer.Option("--steps", help="Tell each hand action by action.")] = False,
    faults: Annotated[bool, typer.Option("--faults", help="Leave out the hands with nothing wrong.")] = False,
) -> None:
    """Play recorded hands through the engine and check them.

    Exit status: 0 all are legal and agree, 1 some hand is illegal, unreadable or disagrees, 2 a file cannot be read.
    """
    totals, status = Totals(), 0
    with progress_bar() as progress:
        for hand in audit(opened(files, progress, "Replaying"), rulebook):
            if isinstance(hand, UnreadableFile):
                status = 2
                complain(hand.error)
                continue
            totals.add(hand)
            wrong = hand.verdict in ("illegal", "unreadable", "disagrees")
            status = max(status, int(wrong))
            if faults and not (wrong or hand.findings):
                continue
            if as_json:
                where = {"file": hand.file, "index": hand.index, "line": hand.line}
                print(json.dumps(where | answer(hand.outcome) | {"findings": list(map(asdict, hand.findings))}))
            else:
                print(*map(printable, describe(hand, steps=steps)), sep="\n")
    if not as_json and totals.verdicts:
        print("", *map(printable, summary(totals, rulebook)), sep="\n")
    raise typer.Exit(status)
