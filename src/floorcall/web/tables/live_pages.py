"""The pages of live tables: opening one, its console, a new sign, and the floor's screen."""

from collections.abc import Mapping
from itertools import chain, count

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.room.house import HouseSettings
from floorcall.room.live import ConsoleView
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, rulebook
from floorcall.service import Service
from floorcall.tournaments.tables.links import event_of
from floorcall.web.plain_forms import Typed, command_id, form_page
from floorcall.web.rendering import page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Onlooker, Opener, Supervisor, on_duty
from floorcall.web.tables.host_form import answers_for
from floorcall.web.tables.live_form import LiveForm

router = APIRouter(prefix="/staff")


@router.get("/floor")
async def floor_page(member: Supervisor) -> Response:
    return page("live/floor.html", member=member)


@router.get("/live/new")
async def opening_page(request: Request, room: Room, member: Opener, like: str = "") -> Response:
    """`like` is a table whose sign to start from."""
    answers, house = {}, await room.house.settings()
    if like:
        table = await _view(room, member, like)
        book = rulebook(table.sign.rulebook).short_id
        answers = answers_for(table.sign) | {"rulebook": book, "seats": str(len(table.seats))}
    elif house != HouseSettings():
        answers = {"rulebook": rulebook(house.rulebook).short_id}
    return await _opening_page(room, member, _opening_form(room, answers | dict(request.query_params)))


@router.get("/live/new/fields", dependencies=[on_duty("open-tables")])
async def opening_fields(request: Request, room: Room) -> Response:
    return page("host_fields.html", form=_opening_form(room, request.query_params), submitted=False)


@router.post("/live/new")
async def open_table(room: Room, member: Opener, typed: Typed) -> Response:
    once, practice = command_id(typed), bool(typed.pop("practice", ""))
    form = _opening_form(room, typed)
    try:
        new = form.new_table()
        name = new.name if typed["name"].strip() else await _unused_name(room, new.name)
        table_id = await room.live.open(member, name, form.checked_sign(), new.seats, practice, once)
    except Refusal as refusal:
        return await _opening_page(room, member, form, practice, refusal)
    return RedirectResponse(f"/staff/live/{table_id}", 303)


@router.get("/live/{table_id}")
async def console_page(room: Room, member: Onlooker, table_id: str) -> Response:
    table, house = await _view(room, member, table_id), await room.house.settings()
    return page("live/console.html", member=member, table=table, house=house, now_ms=room.clock())


@router.get("/live/{table_id}/sign")
async def sign_page(room: Room, member: Onlooker, table_id: str) -> Response:
    return page("live/sign.html", member=member, table=await _view(room, member, table_id))


@router.get("/live/{table_id}/new-sign")
async def new_sign_page(room: Room, member: Supervisor, table_id: str) -> Response:
    table = await _view(room, member, table_id)
    return _new_sign_page(member, table, _sign_form(table, answers_for(table.sign)))


@router.get("/live/{table_id}/new-sign/fields")
async def new_sign_fields(request: Request, room: Room, member: Supervisor, table_id: str) -> Response:
    form = _sign_form(await _view(room, member, table_id), request.query_params)
    return page("host_fields.html", form=form, submitted=False)


@router.post("/live/{table_id}/new-sign")
async def post_new_sign(room: Room, member: Supervisor, table_id: str, typed: Typed) -> Response:
    table, agreed, why = await _view(room, member, table_id), bool(typed.pop("agreed", "")), typed.pop("why", "")
    form = _sign_form(table, typed)
    try:
        await room.live.change_sign(table_id, member, form.checked_sign(), agreed, why)
    except Refusal as refusal:
        return _new_sign_page(member, table, form, agreed, why, refusal)
    return RedirectResponse(f"/staff/live/{table_id}", 303)


async def _view(room: Service, member: StaffMember, table_id: str) -> ConsoleView:
    return (await room.live.view(table_id, member)).table


def _opening_form(room: Service, typed: Mapping[str, str]) -> LiveForm:
    return LiveForm(typed, room.rulebooks.on_offer, opening=True)


def _sign_form(table: ConsoleView, typed: Mapping[str, str]) -> LiveForm:
    book = rulebook(table.sign.rulebook)
    return LiveForm(typed, {book.short_id: book}, opening=False)


async def _unused_name(room: Service, usual: str) -> str:
    """Calls for the floor and wall signs go by a table's name, so two that were given none must not share one."""
    taken = {table.name for table in (await room.live.floor()).tables}
    return next(name for name in chain([usual], (f"{usual} {number}" for number in count(2))) if name not in taken)


async def _opening_page(
    room: Service, member: StaffMember, form: LiveForm, practice: bool = False, refusal: Refusal | None = None
) -> Response:
    models = [table for table in (await room.live.floor()).tables if not event_of(table.id)]
    return form_page("live/open.html", refusal, member=member, form=form, practice=practice, models=models)


def _new_sign_page(
    member: StaffMember,
    table: ConsoleView,
    form: LiveForm,
    agreed: bool = False,
    why: str = "",
    refusal: Refusal | None = None,
) -> Response:
    return form_page("live/new_sign.html", refusal, member=member, table=table, form=form, agreed=agreed, why=why)
