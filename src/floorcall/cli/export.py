"""`floorcall export`"""

from itertools import chain, starmap
from typing import Annotated

import typer

from floorcall.cli.common import complain, fail, open_store
from floorcall.cli.options import DatabaseOption, DataOption
from floorcall.histories import Format, Inexpressible


def export(
    data: DataOption = None,
    database: DatabaseOption = None,
    format: Annotated[Format, typer.Option(help="The format to write.")] = Format.PHH,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this player's hands, with only the cards that they saw.")
    ] = None,
) -> None:
    """Write a room's finished hands to standard output, with every player's cards. The room may be running.

    Exit status: 0 every hand was written, 1 the format cannot express some hand, which is named and left out.
    """
    from floorcall.room.hand_files import played, written
    from floorcall.service import finished_hands, finished_live_hands

    count = left_out = 0
    with open_store(data, database, create=False) as store:
        for hand in starmap(played, chain(finished_hands(store), finished_live_hands(store))):
            if player is not None:
                names = [name.casefold() for name in hand.names]
                if player.casefold() not in names:
                    continue
                hand = hand.seen_by(names.index(player.casefold()))
            try:
                print(written(hand, format, count + 1), end="")
                count += 1
            except Inexpressible as why:
                left_out += 1
                complain(f"{hand.occasion.table}, hand {hand.occasion.number} is left out. {why}")
    if player is not None and not count + left_out:
        fail(f"Nobody called {player!r} has finished a hand here.")
    raise typer.Exit(int(bool(left_out)))
