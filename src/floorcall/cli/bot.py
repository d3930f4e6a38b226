"""`floorcall bot`"""

from contextlib import suppress
from typing import Annotated

import typer

from floorcall.bots.authored import load_bot
from floorcall.cli.common import printable


def bot(
    link: Annotated[str, typer.Argument(metavar="URL", help="The table's link.")],
    named: Annotated[str, typer.Option("--bot", metavar="BOT", help="A file or module, then :function if not act.")],
    name: Annotated[str | None, typer.Option(help="What the table calls it.", show_default="the bot's")] = None,
    buy_in: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="In the table's smallest unit.", show_default="the usual")
    ] = None,
    hands: Annotated[int | None, typer.Option(metavar="N", min=1, help="Leave after so many hands.")] = None,
) -> None:
    """Seat your own bot at an online table. Ctrl-C gives up the seat."""
    from floorcall.bots.remote import RemoteSeat

    player = load_bot(named)
    seat = RemoteSeat(link, player, lambda words: print(printable(words), flush=True))
    with suppress(KeyboardInterrupt):
        seat.play(name or f"{player.name[:14]} (bot)", buy_in, hands)
