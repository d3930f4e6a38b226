"""What programs send to `/api/v1`. docs/api.md is the reference."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from floorcall.room.online.commands import Command
from floorcall.rulebooks import Refusal, Sign

T = TypeVar("T")

COMMAND_ID = r"\A[A-Za-z0-9_-]{1,64}\Z"
CommandId = Annotated[str, Meta(pattern=COMMAND_ID)]

TURN_SECONDS = 60


class NewTable(Struct, forbid_unknown_fields=True):
    name: str
    sign: Sign
    seats: int
    turn_seconds: int = TURN_SECONDS
    id: CommandId | None = None
    approval: bool = False
    bank_seconds: int = 0


class Order(Struct, forbid_unknown_fields=True):
    id: CommandId
    command: Command


class Opened(Struct):
    table: str
    link: str


class Done(Struct):
    id: CommandId


class Unreadable(Refusal):
    def __init__(self, why: object) -> None:
        super().__init__("malformed", f"The request cannot be read: {why}.")


def decode(message: bytes | str, kind: type[T]) -> T:
    """For all JSON that a client sends. Anywhere else, a `msgspec.DecodeError` is taken for a damaged record."""
    try:
        return msgspec.json.decode(message, type=kind)
    except msgspec.DecodeError as error:
        raise Unreadable(error) from None
    except (UnicodeError, RecursionError):
        raise Unreadable("it is not UTF-8, or is nested too deeply") from None
