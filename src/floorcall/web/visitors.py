"""Who is asking. A player is a random secret in a cookie. The room keeps only its hash, which signs nobody in."""

import re
import secrets
from hashlib import sha256

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

PLAYER_COOKIE, TABLES_COOKIE = "floorcall_player", "floorcall_tables"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
MOST_REMEMBERED = 20

_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_TABLE_ID = re.compile(r"[a-z0-9-]{1,40}")


class Visitors:
    """Sets `state.player`, and gives or renews the cookie. A socket that brings none can only watch."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith(("/static/", "/healthz")):
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        secret = connection.cookies.get(PLAYER_COOKIE, "")
        if not _SECRET.fullmatch(secret):
            secret = secrets.token_urlsafe(32) if scope["type"] == "http" else ""
        connection.state.player = sha256(secret.encode()).hexdigest()[:32] if secret else None

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Set-Cookie", _cookie(connection, PLAYER_COOKIE, secret))
            await send(message)

        return await self._app(scope, receive, with_cookie if scope["type"] == "http" else send)


def remembered_tables(connection: HTTPConnection) -> list[str]:
    """The tables that this browser has hosted or sat at, latest first."""
    return _TABLE_ID.findall(connection.cookies.get(TABLES_COOKIE, ""))[:MOST_REMEMBERED]


def remember_table(connection: HTTPConnection, table_id: str) -> dict[str, str]:
    """The header that adds one."""
    tables = list(dict.fromkeys([table_id, *remembered_tables(connection)]))[:MOST_REMEMBERED]
    return {"Set-Cookie": _cookie(connection, TABLES_COOKIE, ".".join(tables))}


def _cookie(connection: HTTPConnection, name: str, value: str) -> str:
    secure = "; Secure" if connection.scope["scheme"] == "https" else ""
    return f"{name}={value}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
