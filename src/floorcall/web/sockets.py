"""What every socket does: views go out, commands come in, and each command is answered.

Nothing is queued for a slow reader. Sending waits until the connection can take more, and the view is built only then,
so a reader who falls behind skips to the present. One who stops altogether is dropped (slow_readers.py).
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress

import msgspec
from fastapi import WebSocket, WebSocketDisconnect, status
from msgspec import Struct
from msgspec.structs import asdict
from starlette.websockets import WebSocketState

from floorcall.room.roster import NotSignedIn
from floorcall.rulebooks import Refusal
from floorcall.service import Damaged, NoSuchTable
from floorcall.service.throttle import Throttled
from floorcall.store import InDoubt, StoreError
from floorcall.web.limits import Allowance
from floorcall.web.problems import EXPECTED, Problem, problem_of
from floorcall.web.staff.access import NOT_ALLOWED, NOT_SIGNED_IN
from floorcall.web.wire import CommandId, decode

NO_SUCH_TABLE = 4404  # a closing code
PING = "ping"  # browsers cannot send the protocol's own, nor see the server's
_REST_SECONDS = 0.05  # before a message that is over the limit is answered, so that a flood waits at its sender

Watch = AbstractContextManager[asyncio.Event]
Snapshot = Callable[[], Awaitable[Struct]]
CarryOut = Callable[[str | bytes], Awaitable[None]]

log = logging.getLogger(__name__)


class _Identified(Struct):
    """Read first, so that even a malformed command is answered by its id."""

    id: CommandId


async def converse(socket: WebSocket, watch: Watch, snapshot: Snapshot, carry_out: CarryOut) -> None:
    """Until either end hangs up."""
    await socket.accept()
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_send_views(socket, watch, snapshot))
            tasks.create_task(_answer_commands(socket, carry_out))
    except* WebSocketDisconnect:
        pass
    except* NoSuchTable:
        await _close(socket, NO_SUCH_TABLE)
    except* NotSignedIn:
        await _close(socket, NOT_SIGNED_IN)
    except* Damaged:
        await _close(socket, status.WS_1011_INTERNAL_ERROR)
    except* Refusal:
        await _close(socket, NOT_ALLOWED)
    except* StoreError as errors:
        log.error("%s", errors.exceptions[0])
        await _close(socket, status.WS_1013_TRY_AGAIN_LATER)


async def _send_views(socket: WebSocket, watch: Watch, snapshot: Snapshot) -> None:
    with watch as changed:
        while True:
            changed.clear()
            await _send(socket, type="snapshot", **asdict(await snapshot()))
            await changed.wait()


async def _answer_commands(socket: WebSocket, carry_out: CarryOut) -> None:
    allowance = socket.app.state.usage.commands()
    while (received := await socket.receive())["type"] != "websocket.disconnect":
        message = received.get("text") or received.get("bytes") or ""
        excess = await _over(allowance)
        if message == PING:
            await _send(socket, type="pong")
            continue
        command_id: str | None = None
        refusal: Problem | None = None
        try:
            command_id = decode(message, _Identified).id
            if excess:
                raise excess
            await carry_out(message)
        except InDoubt:  # unanswered, it is sent again under the same id, which settles the doubt
            raise
        except EXPECTED as error:
            refusal = problem_of(error)
        except Exception as error:  # left unanswered, the command would be sent again for ever
            log.exception("A command failed")
            refusal = problem_of(error)
        await _send(socket, type="answer", id=command_id, refusal=refusal)
    raise WebSocketDisconnect


async def _over(allowance: Allowance) -> Throttled | None:
    try:
        allowance.spend()
    except Throttled as refusal:
        await asyncio.sleep(_REST_SECONDS)
        return refusal
    return None


async def _send(socket: WebSocket, **message: object) -> None:
    if WebSocketState.DISCONNECTED in (socket.client_state, socket.application_state):
        raise WebSocketDisconnect
    await socket.send_text(msgspec.json.encode(message).decode())


async def _close(socket: WebSocket, code: int) -> None:
    with suppress(WebSocketDisconnect):
        await socket.close(code)
