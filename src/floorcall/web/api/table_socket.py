"""An online table's socket."""

from fastapi import APIRouter, WebSocket
from msgspec.structs import asdict

from floorcall.room.deal_check.proof import Prover
from floorcall.room.online.chat import ChatLine
from floorcall.rulebooks import Refusal
from floorcall.service import Snapshot
from floorcall.web.serving import Room
from floorcall.web.sockets import converse
from floorcall.web.wire import Order, decode

router = APIRouter(prefix="/api/v1")


class _WithChat(Snapshot):
    chat: list[ChatLine] | None = None  # None: as this socket last had it


@router.websocket("/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, room: Room, table_id: str) -> None:
    player: str | None = socket.state.player
    prover = Prover()
    sent: list[ChatLine] | None = None

    async def snapshot() -> _WithChat:
        nonlocal sent
        view, lines = await room.online.view(table_id, player, prover), await room.talk.lines(table_id, player)
        fresh, sent = lines != sent, lines
        return _WithChat(**asdict(view), chat=lines if fresh else None)

    async def carry_out(message: str | bytes) -> None:
        if player is None:
            raise Refusal("no-cookie", "A seat needs a cookie. Allow cookies for this site, then reload the page.")
        order = decode(message, Order)
        await room.online.run(table_id, player, order.command, order.id)

    await converse(socket, room.online.attend(table_id, player), snapshot, carry_out)
