"""The plain forms of the staff's pages: reading one, and showing it again with the reason for a refusal."""

import re
import secrets
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import Depends, Request, Response

from floorcall.inputs import BadInput, parse_count
from floorcall.rulebooks import Refusal
from floorcall.web.problems import problem_of
from floorcall.web.rendering import page
from floorcall.web.wire import COMMAND_ID

LONGEST_SEARCH = 200


async def _typed(request: Request) -> defaultdict[str, str]:
    return defaultdict(str, parse_qsl((await request.body()).decode(errors="replace")))


Typed = Annotated[defaultdict[str, str], Depends(_typed)]  # a field that was not sent is blank


def form_page(template: str, error: Exception | None = None, **context: object) -> Response:
    """A form sends the page's `command_id` back in its field `id`, so that a double click does one thing."""
    problem = problem_of(error) if error else None
    status = problem.status if problem else 200
    return page(template, status, problem=problem, command_id=secrets.token_urlsafe(12), **context)


def command_id(typed: Mapping[str, str]) -> str | None:
    return typed["id"] if re.match(COMMAND_ID, typed.get("id", "")) else None


def whole_number(text: str, label: str) -> int:
    with suppress(BadInput):
        if (number := parse_count(text.strip().removeprefix("#"))) < 10**9:
            return number
    raise Refusal("malformed", f"{label} is a whole number, not {text[:20]!r}.")


def check_search(text: str) -> None:
    if len(text) > LONGEST_SEARCH:
        raise Refusal("malformed", f"A search can be at most {LONGEST_SEARCH} characters long.")
