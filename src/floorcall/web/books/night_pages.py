"""The books: each night's report and journal, float counts, reversals, closing and exports."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.room.books import layout
from floorcall.room.books.report import Report
from floorcall.room.money import optional_cents, typed_cents
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service import Service, spreadsheets
from floorcall.web.books import takings_chart
from floorcall.web.plain_forms import Typed, check_search, command_id, form_page
from floorcall.web.problems import NoSuchPage
from floorcall.web.rendering import attachment
from floorcall.web.serving import Room
from floorcall.web.staff.access import Inspector, Manager, Supervisor, on_duty

NIGHTS_A_PAGE, ENTRIES_A_PAGE = 30, 100
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

router = APIRouter(prefix="/staff/books")


@router.get("")
async def nights_page(room: Room, member: Inspector, before: str = "") -> Response:
    books = room.books
    tonight = await books.report()
    nights = await books.closed_nights(_number(before) if before else tonight.night, NIGHTS_A_PAGE)
    return _page("nights", member=member, report=tonight, nights=nights)


@router.get("/tonight", dependencies=[on_duty("inspect")])
async def tonight_fragment(room: Room) -> Response:
    return _page("tonight", report=await room.books.report())


@router.get("/{night}")
async def report_page(room: Room, member: Inspector, night: str) -> Response:
    return _page("report", member=member, report=await room.books.report(_number(night)))


@router.get("/{night}/{export}.csv", dependencies=[on_duty("inspect")])
async def export_csv(room: Room, night: str, export: str) -> Response:
    report = await room.books.report(_number(night))
    if export == "report":
        content = spreadsheets.report_csv(report)
    elif export == "journal":
        content = spreadsheets.journal_csv(report, await room.books.journal(report.night))
    else:
        raise Refusal("not-found", "A night exports as report.csv, journal.csv or report.xlsx.")
    return _download(report, f"{export}.csv", content, "text/csv")


@router.get("/{night}/report.xlsx", dependencies=[on_duty("inspect")])
async def export_xlsx(room: Room, night: str) -> Response:
    report = await room.books.report(_number(night))
    content = await asyncio.to_thread(spreadsheets.workbook, report, await room.books.journal(report.night))
    return _download(report, "report.xlsx", content, _XLSX)


@router.get("/{night}/journal")
async def journal_page(room: Room, member: Inspector, night: str, text: str = "", before: str = "") -> Response:
    check_search(text)
    report = await room.books.report(_number(night))
    found = [entry for entry in reversed(await room.books.journal(report.night)) if entry.matches(text)]
    rest = [entry for entry in found if not before or entry.id < _number(before)]
    shown = {"entries": rest[:ENTRIES_A_PAGE], "older": len(rest) > ENTRIES_A_PAGE, "newer": bool(before)}
    return _page("journal", None, member=member, report=report, text=text, found=len(found), **shown)


@router.get("/{night}/journal/{entry}")
async def reversal_page(room: Room, member: Supervisor, night: str, entry: str) -> Response:
    return await _reversal_page(room, member, night, entry, defaultdict(str, stack="on"))


@router.post("/{night}/journal/{entry}")
async def reverse(room: Room, member: Supervisor, night: str, entry: str, typed: Typed) -> Response:
    try:
        right = optional_cents("The right amount", typed["right"]) or 0
        await room.books.reverse(
            _number(night), member, _number(entry), typed["why"], right, bool(typed["stack"]), command_id(typed)
        )
    except Refusal as refusal:
        return await _reversal_page(room, member, night, entry, typed, refusal)
    return RedirectResponse(f"/staff/books/{night}/journal", 303)


@router.post("/{night}/open")
async def open_night(room: Room, member: Supervisor, night: str) -> Response:
    await room.books.open(_number(night), member)
    return RedirectResponse(f"/staff/books/{night}", 303)


@router.get("/{night}/float")
async def float_page(request: Request, room: Room, member: Supervisor, night: str) -> Response:
    return await _float_page(room, member, night, defaultdict(str, request.query_params))


@router.post("/{night}/float")
async def count_float(room: Room, member: Supervisor, night: str, typed: Typed) -> Response:
    try:
        amounts = typed_cents("Should hold", typed["expected"]), typed_cents("Counted", typed["counted"])
        await room.books.count_float(_number(night), member, typed["name"], *amounts, typed["note"], command_id(typed))
    except Refusal as refusal:
        return await _float_page(room, member, night, typed, refusal)
    return RedirectResponse(f"/staff/books/{night}", 303)


@router.get("/{night}/close")
async def closing_page(room: Room, member: Manager, night: str) -> Response:
    return await _closing_page(room, member, night)


@router.post("/{night}/close")
async def close_night(room: Room, member: Manager, night: str, typed: Typed) -> Response:
    try:
        await room.books.close(_number(night), member, bool(typed["carry_over"]))
    except Refusal as refusal:
        return await _closing_page(room, member, night, refusal)
    return RedirectResponse(f"/staff/books/{night}", 303)


async def _reversal_page(
    room: Service, member: StaffMember, night: str, id: str, typed: Mapping[str, str], refusal: Refusal | None = None
) -> Response:
    books = room.books
    report, entry = await books.report(_number(night)), await books.entry(_number(night), _number(id))
    return _page(
        "reverse", refusal, member=member, report=report, entry=entry, stack=await books.stack_of(entry), typed=typed
    )


async def _float_page(
    room: Service, member: StaffMember, night: str, typed: Mapping[str, str], refusal: Refusal | None = None
) -> Response:
    report, known = await room.books.report(_number(night)), await room.books.known_floats()
    return _page("float", refusal, member=member, report=report, known=known, typed=typed)


async def _closing_page(room: Service, member: StaffMember, night: str, refusal: Refusal | None = None) -> Response:
    report, still_open = await room.books.report(_number(night)), await room.books.open_tables()
    return _page("close", refusal, member=member, report=report, still_open=still_open)


def _page(name: str, refusal: Refusal | None = None, **context: object) -> Response:
    return form_page(f"books/{name}.html", refusal, books=layout, chart=takings_chart, **context)


def _download(report: Report, name: str, content: bytes, media_type: str) -> Response:
    day = "" if report.opened_ms is None else f"{report.house.local(report.opened_ms):%Y-%m-%d}-"
    return Response(content, media_type=media_type, headers=attachment(f"{day}night-{report.night}-{name}"))


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise NoSuchPage
    return int(text)
