"""The pages of the incident book, the orders on a table's console, and the public's notices."""

from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.room.incidents import follow_up
from floorcall.room.incidents.incident import Person
from floorcall.room.incidents.notices import public_notices, table_notices
from floorcall.room.incidents.report import Decision
from floorcall.room.live.layout import LiveLayout
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, clauses, rulebook, rules_for, terms_of
from floorcall.service import Service
from floorcall.web.incidents.form import IncidentForm, player_numbers
from floorcall.web.plain_forms import Typed, check_search, command_id, form_page, whole_number
from floorcall.web.serving import Room
from floorcall.web.staff.access import Dealer, Inspector, Supervisor, on_duty

PAGE_INCIDENTS = 50


router = APIRouter()


@router.get("/notices")
async def notices_page(room: Room) -> Response:
    """For the room's own rulebook, and any other that a live table is playing by."""
    house, ids = await room.house.settings(), [table.id for table in (await room.live.floor()).tables]
    layouts = [await _layout(room, id) for id in ids]
    books = map(
        rulebook, dict.fromkeys([house.rulebook, *(each.sign.rulebook for each in layouts if not each.practice)])
    )
    sections = [
        (book, list(public_notices(rules_for(book.id), house.name)), clauses(book) if book.document else [])
        for book in books
    ]
    changes = [each for each in await room.incidents.book() if each.kind == "rule-change" and each.on_display]
    return await _page(room, "notices", sections=sections, changes=changes)


@router.get("/staff/incidents")
async def book_page(room: Room, member: Inspector, q: str = "", page: str = "1") -> Response:
    check_search(q)
    found, number = await room.incidents.book(q), max(1, whole_number(page, "A page"))
    shown, more = found[(number - 1) * PAGE_INCIDENTS :][:PAGE_INCIDENTS], len(found) > number * PAGE_INCIDENTS
    waiting = [] if q else [each for each in reversed(found) if each.outstanding]
    return await _page(room, "book", member=member, q=q, number=number, incidents=shown, more=more, outstanding=waiting)


@router.get("/staff/incidents/outstanding", dependencies=[on_duty("inspect")])
async def outstanding_fragment(room: Room) -> Response:
    return await _page(room, "outstanding", outstanding=await room.incidents.outstanding())


@router.get("/staff/incidents/tables/{table_id}", dependencies=[on_duty("read-consoles")])
async def orders_fragment(room: Room, table_id: str) -> Response:
    layout, book = await _layout(room, table_id), await room.incidents.book()
    notices = [] if layout.practice else table_notices(terms_of(layout.sign).rules, table_id, layout.name, book)
    return await _page(room, "orders", notices=list(notices))


@router.get("/staff/incidents/new")
async def write_up_page(request: Request, room: Room, member: Dealer) -> Response:
    return await _page(room, "new", member=member, form=await _form(room, member, request.query_params))


@router.get("/staff/incidents/new/fields")
async def form_fields(request: Request, room: Room, member: Dealer) -> Response:
    return await _page(room, "fields", form=await _form(room, member, request.query_params))


@router.post("/staff/incidents/new")
async def write_up(room: Room, member: Dealer, typed: Typed) -> Response:
    form, once = await _form(room, member, typed), command_id(typed)
    try:
        # A second tap would find the seat empty, so the form is read only if the first did not get through.
        id = await room.incidents.written_by(member, once) or await room.incidents.write_up(member, form.report(), once)
    except Refusal as refusal:
        if refusal.code == "final":
            form.hand = form.latest_hand
        return await _page(room, "new", refusal, member=member, form=form)
    if not member.may("inspect"):
        return RedirectResponse(f"/staff/incidents/sent?table={form.table_id}", 303)
    return RedirectResponse(f"/staff/incidents/{id}", 303)


@router.get("/staff/incidents/sent")
async def sent_page(room: Room, member: Dealer, table: str = "") -> Response:
    return await _page(room, "sent", member=member, table_id=table)


@router.get("/staff/incidents/{id}")
async def incident_page(room: Room, member: Inspector, id: str) -> Response:
    return await _incident_page(room, member, id, defaultdict(str))


@router.post("/staff/incidents/{id}")
async def take_step(room: Room, member: Supervisor, id: str, typed: Typed) -> Response:
    try:
        await room.incidents.follow_up(id, member, _step(typed), command_id(typed))
    except Refusal as refusal:
        return await _incident_page(room, member, id, typed, refusal)
    return RedirectResponse(f"/staff/incidents/{id}", 303)


def _step(typed: Typed) -> follow_up.Step:
    decision = Decision(typed["decision"], bool(typed["unsatisfied"]), bool(typed["told"]))
    steps: dict[str, follow_up.Step] = {
        "decide": partial(follow_up.decide, decision=decision),
        "tell": follow_up.tell_rights,
        "ask": partial(follow_up.ask_for_review, letter=typed["letter"]),
        "uphold": partial(follow_up.review, upheld=True, finding=typed["finding"]),
        "overturn": partial(follow_up.review, upheld=False, finding=typed["finding"]),
        "notify": partial(follow_up.notify, whom=typed["whom"]),
        "hand-over": partial(follow_up.hand_over, to=typed["to"]),
        "lift": follow_up.lift,
        "note": partial(follow_up.add_note, words=typed["note"]),
    }
    if typed["do"] not in steps:
        raise Refusal("malformed", "That is not something that can be done to an incident.")
    return steps[typed["do"]]


async def _layout(room: Service, table_id: str) -> LiveLayout:
    async with room.live.keeper.read(table_id) as (table, _):
        return deepcopy(table.layout)


async def _form(room: Service, member: StaffMember, typed: Mapping[str, str]) -> IncidentForm:
    tables = {each.id: each.name + " (practice)" * each.practice for each in (await room.live.floor()).tables}
    layout = await _layout(room, table_id) if (table_id := typed.get("table", "").strip()) in tables else None
    registered: list[Person] | Refusal
    try:
        profiles = await room.players.profiles(player_numbers(typed))
        registered = [Person(str(profile.who), number) for number, profile in profiles.items()]
    except Refusal as refusal:
        registered = refusal
    return IncidentForm(typed, member, tables, layout, registered, await room.house.settings(), room.clock())


async def _incident_page(
    room: Service, member: StaffMember, id: str, typed: Typed, refusal: Refusal | None = None
) -> Response:
    incident = await room.incidents.get(id)
    reviews = follow_up.may_review(member, incident.decided_by)
    return await _page(room, "incident", refusal, member=member, incident=incident, typed=typed, reviews=reviews)


async def _page(room: Service, name: str, refusal: Refusal | None = None, **context: object) -> Response:
    return form_page(f"incidents/{name}.html", refusal, house=await room.house.settings(), **context)
