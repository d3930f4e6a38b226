"""Whatever goes wrong is answered in one shape: as JSON for a program, as a page for a person."""

import logging
from http import HTTPStatus

import msgspec
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from floorcall.rulebooks import Refusal
from floorcall.service.keeper import Damaged, log_damage
from floorcall.service.throttle import Throttled
from floorcall.store import InDoubt, StoreError
from floorcall.web.rendering import json_response, page
from floorcall.web.wire import Unreadable

EXPECTED = (Refusal, StoreError, msgspec.DecodeError, HTTPException, ClientDisconnect)

_STATUSES = {
    "malformed": 400,
    "not-signed-in": 401,
    "not-allowed": 403,
    "wrong-password": 403,
    "other-site": 403,
    "not-host": 403,
    "no-such-table": 404,
    "no-such-member": 404,
    "not-found": 404,
    "wrong-method": 405,
    "dead-link": 410,
    "too-large": 413,
    "unknown-host": 421,
    "throttled": 429,
    "fault": 500,
    "damaged": 500,
    "busy": 503,
    "unavailable": 503,
    "in-doubt": 503,
}

log = logging.getLogger(__name__)


class NoSuchPage(Refusal):
    def __init__(self) -> None:
        super().__init__("not-found", "There is nothing at this address.")


class Problem(Struct):
    code: str
    message: str
    clause: str | None = None

    @property
    def status(self) -> int:
        return _STATUSES.get(self.code, HTTPStatus.CONFLICT)


def problem_of(error: Exception) -> Problem:
    match error:
        case Refusal():
            return Problem(error.code, error.message, error.clause)
        case InDoubt():
            log.error("%s", error)
            return Problem("in-doubt", "The room lost touch with its records. Check whether that was done.")
        case StoreError():
            log.error("%s", error)
            return Problem("unavailable", "The room could not reach its records, so nothing was done. Try again.")
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return problem_of(NoSuchPage())
        case HTTPException(status_code=HTTPStatus.METHOD_NOT_ALLOWED):
            return Problem("wrong-method", "This address does not take that kind of request.")
        case HTTPException() | ClientDisconnect():
            return problem_of(Unreadable(error))
        case msgspec.DecodeError():
            log_damage("A stored record", error)
            return problem_of(Damaged())
    return Problem("fault", "Something went wrong in the room. The details are in its log.")


def respond(request: Request, error: Exception) -> Response:
    problem = problem_of(error)
    path = request.scope["path"]
    if path.startswith("/api/"):
        response = json_response(problem, problem.status)
    else:
        response = page("problem.html", problem.status, problem=problem, staff=path.startswith("/staff/"))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    if isinstance(error, Throttled):
        response.headers["Retry-After"] = str(error.wait_seconds)
    return response
