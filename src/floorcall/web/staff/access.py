"""Which member of staff is asking.

    async def console(room: Room, member: Dealer) -> Response: ...

A socket outlives that check, so it calls `staff_member` again before each command and each view.
"""

from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import Depends, Request, Response, WebSocket, WebSocketException
from fastapi.responses import RedirectResponse
from starlette.requests import HTTPConnection

from floorcall.room.roster import NotSignedIn
from floorcall.room.staff import Duty, StaffMember, require
from floorcall.rulebooks import Refusal
from floorcall.web.problems import respond
from floorcall.web.serving import service_of

STAFF_COOKIE = "floorcall_staff"
NOT_SIGNED_IN, NOT_ALLOWED = 4401, 4403  # closing codes


async def staff_member(connection: HTTPConnection, duty: Duty | None = None) -> StaffMember:
    """Raises a `Refusal`: "not-signed-in" or "not-allowed"."""
    if STAFF_COOKIE not in connection.cookies:
        raise NotSignedIn
    member = await (await service_of(connection)).staff.signed_in(connection.cookies[STAFF_COOKIE])
    if duty:
        require(member, duty)
    return member


def on_duty(duty: Duty | None = None) -> Any:
    """The dependency that gives a route or a socket its `StaffMember`. With no duty, any role will do."""

    async def dependency(connection: HTTPConnection) -> StaffMember:
        try:
            return await staff_member(connection, duty)
        except Refusal as refusal:
            if not isinstance(connection, WebSocket):
                raise
            await connection.accept()  # a browser tells its page the closing code, but not why a handshake failed
            code = NOT_SIGNED_IN if isinstance(refusal, NotSignedIn) else NOT_ALLOWED
            raise WebSocketException(code, refusal.code) from None

    return Depends(dependency)


# Each stands for a duty, and so admits every role that has it.
Anybody = Annotated[StaffMember, on_duty()]
Onlooker = Annotated[StaffMember, on_duty("read-consoles")]
Inspector = Annotated[StaffMember, on_duty("inspect")]
Dealer = Annotated[StaffMember, on_duty("deal")]
Opener = Annotated[StaffMember, on_duty("open-tables")]
Supervisor = Annotated[StaffMember, on_duty("rule")]
Manager = Annotated[StaffMember, on_duty("manage-room")]
Employer = Annotated[StaffMember, on_duty("manage-staff")]


def send_to_sign_in(request: Request, error: Exception) -> Response:
    """Answers `NotSignedIn`. A form cannot be sent again by a redirect, so the way back is then to the staff's home."""
    path, query = request.scope["path"], request.url.query
    if path.startswith("/api/"):
        return respond(request, error)
    back = quote(path) + (query and f"?{query}") if request.method == "GET" else "/staff"
    return RedirectResponse(f"/staff/sign-in?{urlencode({'next': back})}", 303)
