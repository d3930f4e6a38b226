"""`floorcall staff`. It needs no password: whoever can write to the room's records holds the room already."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from rich.cells import cell_len, set_cell_size

from floorcall.cli.common import open_store, printable
from floorcall.cli.options import DatabaseOption, DataOption
from floorcall.room.staff import Role
from floorcall.rulebooks import Refusal

if TYPE_CHECKING:
    from floorcall.service.staff import Staff

T = TypeVar("T")

Name = Annotated[str, typer.Argument(help="The name with which they sign in.")]
Why = Annotated[str, typer.Option(help="The reason, for the record.", show_default=False)]
Address = Annotated[str, typer.Option(metavar="URL", help="Where the room is served, for the link.")]

USUAL_ADDRESS = "http://127.0.0.1:8000"

staff_commands = typer.Typer(name="staff", no_args_is_help=True, help="List and add staff, or reset a lost password.")


@staff_commands.command("list")
def list_staff(data: DataOption = None, database: DatabaseOption = None) -> None:
    """Show every account, with its role and standing."""
    accounts = _in_room(data, database, lambda staff: staff.accounts())
    if not accounts:
        print("The room has no staff. `floorcall serve` prints a link that creates the manager.")
        return
    rows = [(printable(account.member.name), account.member.role, account.standing) for account in accounts]
    width = max(cell_len(name) for name, _, _ in rows)
    for name, role, standing in rows:
        print(f"{set_cell_size(name, width)}  {role:<10}  {standing}")


@staff_commands.command()
def add(
    name: Name,
    role: Annotated[Role, typer.Option(case_sensitive=False, help="What they may do.")],
    why: Why = "",
    address: Address = USUAL_ADDRESS,
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Add a member of staff, and print the one-time link with which they choose a password."""
    link = _in_room(data, database, lambda staff: staff.add(None, name, role, why))
    _print_link(f"Added {printable(name)} as {role.label}.", address, link)


@staff_commands.command()
def reset(
    name: Name,
    why: Why = "",
    address: Address = USUAL_ADDRESS,
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """End a member's password and sign-ins, and print the one-time link with which they choose another."""

    async def reset_named(staff: "Staff") -> str:
        if account := await staff.named(name):
            return await staff.reset(None, account.member.id, why)
        raise Refusal("no-such-member", f"Nobody on the staff is named {name!r}. `floorcall staff list` shows who is.")

    link = _in_room(data, database, reset_named)
    _print_link(f"{printable(name)} is signed out, and the old password no longer works.", address, link)


def _in_room(data: Path | None, database: str | None, work: Callable[["Staff"], Coroutine[object, object, T]]) -> T:
    import asyncio

    from floorcall.service import Service

    with open_store(data, database, create=False) as store:
        return asyncio.run(work(Service(store).staff))


def _print_link(news: str, address: str, link: str) -> None:
    from floorcall.service.staff import LINK_HOURS

    print(f"{news} They choose a password at this link, once, within {LINK_HOURS} hours:")
    print(f"{address.rstrip('/')}/staff/join/{link}")
    if address == USUAL_ADDRESS:
        print("If the room is at another address, put that in place of the first part.")
