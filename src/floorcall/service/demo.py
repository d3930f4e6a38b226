"""Tables of computer players, open to anyone, for seeing the room at work."""

from contextlib import suppress

from floorcall.room.online.events import TableChanged
from floorcall.room.online.seating import add_computer, open_table
from floorcall.room.online.table import Table
from floorcall.rulebooks import Limit, games, rulebook, usual_sign
from floorcall.service.keeper import Damaged
from floorcall.service.online_streams import NoSuchTable
from floorcall.service.service import Service
from floorcall.store import Conflict

SEATS, COMPUTERS = 6, 4

DEMO_TABLES: dict[str, tuple[str, str, Limit]] = {
    "demo-holdem": ("adelaide", "holdem", "no-limit"),
    "demo-manila": ("canberra", "two-card-manila", "pot-limit"),
    "demo-stud": ("nsw", "seven-card-stud", "fixed-limit"),
    "demo-draw": ("wa", "draw-ante", "spread-limit"),
}


async def set_demo(service: Service, on: bool) -> None:
    """Open the tables or set them going again. In a room started without the demo they finish their hands and rest."""

    def exhibit(table: Table) -> None:
        if table.layout.exhibition != on:
            table.record(TableChanged(exhibition=on))

    for id, (book, game, limit) in DEMO_TABLES.items():
        try:
            await service.tables.change(id, exhibit)
        except Damaged:
            continue
        except NoSuchTable:
            if on:
                name = f"{games()[game].title}, {rulebook(book).name} rules"
                table = open_table(id, "house", name, usual_sign(book, game, limit), SEATS, turn_seconds=30)
                for _ in range(COMPUTERS):
                    add_computer(table, None)
                exhibit(table)
                with suppress(Conflict):  # another process is starting too
                    await service.tables.add(id, table)
