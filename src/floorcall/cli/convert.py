"""`floorcall convert`"""

from typing import Annotated

import typer

from floorcall import histories
from floorcall.cli.common import complain, progress_bar
from floorcall.cli.hand_files import FilesArgument, opened
from floorcall.histories import AuditedHand, Format, Inexpressible, UnreadableFile, UnreadableHand


def convert(
    files: FilesArgument,
    format: Annotated[Format, typer.Option(help="The format to write.")] = Format.PHH,
) -> None:
    """Write hand files in another format, to standard output. A hand that it cannot express is reported and left out.

    Exit status: 0 every hand was written, 1 some hand was left out, 2 a file cannot be read.
    """
    written = status = 0
    with progress_bar() as progress:
        for hand in histories.audit(opened(files, progress, "Converting")):
            if isinstance(hand, UnreadableFile):
                status = 2
                complain(hand.error)
                continue
            try:
                print(_converted(hand, format, written + 1), end="")
                written += 1
            except Inexpressible as why:
                status = max(status, 1)
                complain(f"{hand.file}, line {hand.line}: hand {hand.index} is left out. {why}")
    raise typer.Exit(status)


def _converted(hand: AuditedHand, format: Format, key: int) -> str:
    if isinstance(hand.outcome, UnreadableHand):
        raise Inexpressible(hand.outcome.error)
    if hand.verdict == "illegal":
        [refusal] = hand.findings
        raise Inexpressible(f"Line {refusal.line} is illegal: {refusal.message}")
    return histories.convert(hand.outcome, format, key)
