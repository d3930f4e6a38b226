"""The OpenAPI document for `/api/v1`. Its schemas come from the types that the routes read and write."""

import json
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from fastapi import APIRouter, Response

from floorcall.service import Snapshot
from floorcall.web.problems import Problem
from floorcall.web.rendering import json_response
from floorcall.web.visitors import PLAYER_COOKIE
from floorcall.web.wire import Done, NewTable, Opened, Order

_Json = dict[str, Any]

_ABOUT = (
    "Amounts are whole numbers of a table's smallest unit, and seats count from 0. Answers may gain fields. "
    f"Each answer sets the cookie `{PLAYER_COOKIE}`: send it back to be the same player. The WebSocket at "
    "`/api/v1/tables/{table_id}/socket` takes the same `Order` and sends the same `Snapshot`."
)
_ALWAYS = {
    400: "The request cannot be read",
    421: "The room does not answer to that host name",
    500: "An unexpected fault, or damaged records",
    503: "The room is busy or its database failed: send the request again, under the same id",
}
_WRITING = {
    403: "It is for the host alone, or came from another site",
    409: "The rules or the table refuse it",
    413: "The body is too large",
    429: "Too many requests: wait for the seconds in any `Retry-After`",
}
_AT_A_TABLE = {404: "There is no such table"}
_TABLE = {"name": "table_id", "in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}

_NEW_TABLE = {"name": "Friday", "seats": 6, "sign": {"rulebook": "nsw", "game": "holdem", "blinds": [1, 2]}}
_ORDER = {"id": "7f3a", "command": {"do": "sit", "name": "Ann", "buy_in": 200}}

router = APIRouter(prefix="/api/v1")


@router.get("/openapi.json")
def openapi() -> Response:
    return json_response(_document())


@cache
def _document() -> _Json:
    (new_table, opened, snapshot, order, done, problem), schemas = msgspec.json.schema_components(
        (NewTable, Opened, Snapshot, Order, Done, Problem), ref_template="#/components/schemas/{name}"
    )

    def refusals(meanings: dict[int, str]) -> _Json:
        return {str(status): _answer(meaning, problem) for status, meaning in sorted((meanings | _ALWAYS).items())}

    links = {
        operation: {"operationId": operation, "parameters": {"table_id": "$response.body#/table"}}
        for operation in ("view_table", "run_command")
    }
    opening = {
        "operationId": "open_table",
        "summary": "Open a table, and be its host",
        "requestBody": _body(new_table, _NEW_TABLE),
        "responses": {"201": _answer("The table is open", opened) | {"links": links}, **refusals(_WRITING)},
    }
    viewing = {
        "operationId": "view_table",
        "summary": "The table as you may see it",
        "parameters": [_TABLE],
        "responses": {"200": _answer("The table as it stands", snapshot), **refusals(_AT_A_TABLE)},
    }
    commanding = {
        "operationId": "run_command",
        "summary": "Give a command",
        "parameters": [_TABLE],
        "requestBody": _body(order, _ORDER),
        "responses": {"200": _answer("The command is stored", done), **refusals(_WRITING | _AT_A_TABLE)},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "floorcall", "version": version("floorcall"), "description": _ABOUT},
        "security": [{}, {"player": []}],
        "paths": {
            "/api/v1/tables": {"post": opening},
            "/api/v1/tables/{table_id}": {"get": viewing},
            "/api/v1/tables/{table_id}/commands": {"post": commanding},
        },
        "components": {
            "schemas": json.loads(msgspec.json.encode(schemas), object_hook=_portable),
            "securitySchemes": {"player": {"type": "apiKey", "in": "cookie", "name": PLAYER_COOKIE}},
        },
    }


def _body(schema: _Json, example: _Json) -> _Json:
    return {"required": True, "content": {"application/json": {"schema": schema, "example": example}}}


def _answer(meaning: str, schema: _Json) -> _Json:
    return {"description": meaning, "content": {"application/json": {"schema": schema}}}


def _portable(schema: _Json) -> _Json:
    """JSON Schema's patterns are JavaScript's, which has other names for the ends of a text."""
    if isinstance(pattern := schema.get("pattern"), str):
        schema["pattern"] = pattern.replace(r"\A", "^").replace(r"\Z", "$")
    return schema
