"""Audit hand files from elsewhere. Nothing is stored: the browser keeps the files, and sends them when needed."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from floorcall.histories import Format
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.web.guards import MOST_UPLOAD_BYTES
from floorcall.web.hands.audit import MOST_UPLOADED_HANDS, Report, Upload, converted, replay_in, report_on
from floorcall.web.hands.table_pages import for_replayer
from floorcall.web.limits import address_of
from floorcall.web.plain_forms import whole_number
from floorcall.web.problems import Problem, problem_of
from floorcall.web.rendering import attachment, page
from floorcall.web.serving import Room

MOST_FILES = 500
MOST_AT_ONCE = 2

_LONGEST_NAME = 120
_FILE_NAMES = {Format.PHH: "hands.phhs", Format.POKERSTARS: "hands.txt"}
_TOO_MUCH = f"Send at most {MOST_UPLOAD_BYTES // 2**20} MB in {MOST_FILES} files. A zip file holds far more hands."

router = APIRouter(prefix="/audit")
_being_served: set[str] = set()  # addresses; like the processor time that it guards, it belongs to the process


class _Sent:
    def __init__(self, room: Service) -> None:
        self.books = room.rulebooks
        self.typed: defaultdict[str, str] = defaultdict(str)
        self.uploads: list[Upload] = []

    async def read(self, request: Request) -> None:
        try:
            async with request.form(max_files=MOST_FILES, max_fields=10, max_part_size=MOST_UPLOAD_BYTES) as form:
                for name, value in form.multi_items():
                    if isinstance(value, str):
                        self.typed[name] = value
                    elif value.filename:
                        self.uploads.append(Upload(value.filename[-_LONGEST_NAME:], await value.read()))
        except Refusal:
            raise Refusal("too-large", f"That is too large. {_TOO_MUCH}") from None
        except HTTPException:
            raise Refusal("malformed", f"The form cannot be read. {_TOO_MUCH}") from None
        if self.typed["text"].strip():
            self.uploads.append(Upload("Pasted text", self.typed["text"].encode(errors="replace")))
        if not self.uploads:
            raise Refusal("malformed", "Choose a file, or paste a hand.")

    @property
    def book(self) -> str | None:
        return self.books.offered(self.typed["rulebook"]).id if self.typed["rulebook"] else None

    def page(self, report: Report | None = None, problem: Problem | None = None) -> Response:
        limits = {"most_bytes": MOST_UPLOAD_BYTES, "most_files": MOST_FILES, "most_hands": MOST_UPLOADED_HANDS}
        context: dict[str, Any] = {"books": self.books.on_offer, "typed": self.typed, "too_much": _TOO_MUCH, **limits}
        chosen = self.books.offered(self.typed["rulebook"]) if report and self.book else None
        status = problem.status if problem else 200
        return page("hand_audit/page.html", status, report=report, problem=problem, book=chosen, **context)


@router.get("")
async def audit_page(room: Room) -> Response:
    blank = _Sent(room)
    blank.typed["rulebook"] = (await room.house.settings()).rulebook.partition("@")[0]
    return blank.page()


@router.post("")
async def audit_files(request: Request, room: Room) -> Response:
    return await _on_a_thread(request, room, lambda sent: sent.page(report_on(sent.uploads, sent.book)))


@router.post("/hand")
async def step_through(request: Request, room: Room) -> Response:
    return await _on_a_thread(request, room, _replayer)


@router.post("/converted")
async def convert_files(request: Request, room: Room) -> Response:
    return await _on_a_thread(request, room, _download)


async def _on_a_thread(request: Request, room: Service, answer: Callable[[_Sent], Response]) -> Response:
    sent, address = _Sent(room), address_of(request.scope)
    try:
        await sent.read(request)  # first, so that a slow upload keeps nobody else waiting
        if address in _being_served or len(_being_served) >= MOST_AT_ONCE:
            raise Refusal("busy", "The room is reading other hands just now. Try again in a few seconds.")
        _being_served.add(address)
        try:
            return await run_in_threadpool(answer, sent)
        finally:
            _being_served.remove(address)
    except Refusal as refusal:
        return sent.page(problem=problem_of(refusal))


def _replayer(sent: _Sent) -> Response:
    member, index = whole_number(sent.typed["member"], "A file"), whole_number(sent.typed["index"], "A hand")
    replay, by_the_book = replay_in(sent.uploads[0], member, index, sent.book)
    return page("hand_audit/hand.html", replay=for_replayer(replay), by_the_book=by_the_book)


def _download(sent: _Sent) -> Response:
    if sent.typed["format"] not in _FILE_NAMES:
        raise Refusal("malformed", "Choose PHH or PokerStars text.")
    format = Format(sent.typed["format"])
    written, left_out = converted(sent.uploads, format)
    if not written:
        raise Refusal("inexpressible", f"No hand can be written in that format. {left_out[0]}")
    name, kind, content = _FILE_NAMES[format], "text/plain", "".join(written).encode(errors="replace")
    if left_out:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, content)
            archive.writestr("left-out.txt", "\n".join([*left_out, ""]).encode(errors="replace"))
        name, kind, content = "hands.zip", "application/zip", packed.getvalue()
    return Response(content, media_type=kind, headers=attachment(name))
