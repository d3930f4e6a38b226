"""The sockets of the dealer's console and the floor's screen. Each looks again at who is signed in, every time."""

from fastapi import APIRouter, WebSocket
from msgspec import Struct

from floorcall.room.live import LiveCommand
from floorcall.rulebooks import Refusal
from floorcall.service.live import Console, Floor
from floorcall.web.serving import Room
from floorcall.web.sockets import converse
from floorcall.web.staff.access import on_duty, staff_member
from floorcall.web.wire import CommandId, decode

router = APIRouter(prefix="/staff")


class _Order(Struct, forbid_unknown_fields=True):
    id: CommandId
    command: LiveCommand


@router.websocket("/live/{table_id}/socket", dependencies=[on_duty("read-consoles")])
async def console_socket(socket: WebSocket, room: Room, table_id: str) -> None:
    async def snapshot() -> Console:
        return await room.live.view(table_id, await staff_member(socket, "read-consoles"))

    async def carry_out(message: str | bytes) -> None:
        order = decode(message, _Order)
        await room.live.run(table_id, await staff_member(socket), order.command, order.id)

    await converse(socket, room.live.keeper.watch(table_id), snapshot, carry_out)


@router.websocket("/floor/socket", dependencies=[on_duty("rule")])
async def floor_socket(socket: WebSocket, room: Room) -> None:
    async def snapshot() -> Floor:
        await staff_member(socket, "rule")
        return await room.live.floor()

    async def carry_out(_message: str | bytes) -> None:
        raise Refusal("malformed", "A call is answered at its table's console.")

    await converse(socket, room.keepers.watch("live"), snapshot, carry_out)
