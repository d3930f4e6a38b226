"""Asking for a seat, for chips or for a seat on another device, and being answered."""

from msgspec.structs import replace

from floorcall.room.online import seating
from floorcall.room.online.devices import browsers_of, keep_only
from floorcall.room.online.events import Answered, Asked, DeviceLinked
from floorcall.room.online.layout import Layout, Request
from floorcall.room.online.table import Table
from floorcall.rulebooks import Refusal

MOST_REQUESTS = 20
MOST_DEVICES = 4  # for one seat
MOST_LINKS = 200  # ever made at one table


def must_ask(layout: Layout, player: str | None) -> bool:
    return layout.approval and not layout.hosted_by(player)


def may_answer(layout: Layout, player: str | None, request: Request) -> bool:
    return layout.hosted_by(player) or player == request.owner


def ask_for_seat(table: Table, player: str, name: str, buy_in: int, number: int | None) -> None:
    if must_ask(table.layout, player):
        _, name = seating.check_sitting(table, player, name, buy_in, number)
        _ask(table, Request(0, "seat", player, name, buy_in, number))
    else:
        seating.sit(table, player, name, buy_in, number)
        withdraw(table, player)


def ask_for_chips(table: Table, player: str, amount: int) -> None:
    number = seating.own_seat(table, player)
    if must_ask(table.layout, player):
        seating.check_buying(table, number, amount)
        _ask(table, Request(0, "chips", player, table.layout.seat(number).name, amount))
    else:
        seating.buy(table, number, amount)
        withdraw(table, player)


def ask_for_device(table: Table, browser: str, number: int) -> None:
    layout = table.layout
    seat = layout.seat(number)
    if layout.seat_of(layout.player_of(browser)) is not None:
        raise Refusal("seated", "You already have a seat at this table.")
    if layout.hosted_by(layout.player_of(browser)):
        raise Refusal("hosting", "This browser hosts the table, and would stop doing so. Take a seat of its own.")
    if seat.computer:
        raise Refusal("computer", "That seat is a computer player's.")
    if len(layout.devices) >= MOST_LINKS:
        raise Refusal("devices", "This table can take no more devices. Open a new one.")
    withdraw(table, layout.player_of(browser))
    _ask(table, Request(0, "device", browser, seat.name, owner=seat.player))


def withdraw(table: Table, *askers: str) -> None:
    for request in table.layout.requests:
        if request.player in askers:
            table.record(Answered(request.number))


def answer(table: Table, player: str, number: int, approve: bool) -> None:
    layout = table.layout
    request = next((each for each in layout.requests if each.number == number), None)
    if request is None:
        raise Refusal("answered", "That request has been answered or withdrawn.")
    if not may_answer(layout, player, request):
        raise Refusal("not-host", "Only the host or a co-host can do that.")
    if approve:
        _grant(table, player, request)
    table.record(Answered(number, declined=not approve))


def drop_devices(table: Table, browser: str) -> None:
    player = table.layout.player_of(browser)
    seat = table.layout.seat(seating.own_seat(table, player))
    if len(browsers_of(table.layout, player)) > 1:
        keep_only(table, player, browser)
        table.announce(f"{seat.name} is back to one device.")


def _ask(table: Table, request: Request) -> None:
    if sum(each.player != request.player for each in table.layout.requests) >= MOST_REQUESTS:
        raise Refusal("many-requests", "Too many are waiting for the host's answer. Ask again in a moment.")
    table.record(Asked(replace(request, number=table.layout.asked + 1)))


def _grant(table: Table, by: str, request: Request) -> None:
    layout = table.layout
    if request.kind == "seat":
        wanted = request.seat if request.seat in layout.free() else None
        seating.sit(table, request.player, request.name, request.amount, wanted)
        return
    number = layout.seat_of(request.owner or request.player)
    if number is None:
        raise Refusal("seat-empty", f"{request.name} has left the table.")
    if request.kind == "chips":
        seating.buy(table, number, request.amount)
    elif layout.seat_of(layout.player_of(request.player)) is not None:
        raise Refusal("seated", "That device has since taken a seat of its own.")
    elif by != request.owner:
        when = ", after this hand" if table.is_dealt_in(request.owner) else ""
        table.announce(f"{layout.name_of(by)} hands over {request.name}'s seat{when}.")
        seating.hand_over(table, number, request.player)
    elif len(browsers_of(layout, by)) >= MOST_DEVICES:
        raise Refusal("devices", f"A seat can be on {MOST_DEVICES} devices. Sign out your others first.")
    else:
        table.record(DeviceLinked(request.player, by))
        table.announce(f"{request.name} adds a device.")
