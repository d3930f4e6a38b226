"""The jackpots' pages: the public meters, and the staff's management of each pool."""

import asyncio
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.room.jackpots.managing import earliest_change
from floorcall.room.money import typed_cents
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.web.jackpots.form import OfferForm, answers_for
from floorcall.web.plain_forms import Typed, command_id, form_page, whole_number
from floorcall.web.serving import Room
from floorcall.web.staff.access import Dealer, Inspector, Manager, Supervisor, on_duty

HISTORY_SHOWN = 50

router = APIRouter()


@router.get("/wall/jackpots")
async def wall(room: Room, pool: str = "") -> Response:
    return await _meters(room, "wall", pool)


@router.get("/wall/jackpots/meters")
async def meters(room: Room, pool: str = "") -> Response:
    return await _meters(room, "meters", pool)


@router.get("/wall/jackpots/tables/{table_id}")
async def at_table(room: Room, table_id: str, brief: bool = False) -> Response:
    """For a table's sign or console: the meter of whichever pool it is now linked to."""
    return await _page(room, "at_table", meter=await room.jackpots.meter_at(table_id), brief=brief)


@router.get("/staff/jackpots")
async def pools(room: Room, member: Inspector) -> Response:
    return await _page(room, "pools", member=member, pools=await room.jackpots.managed(closed_too=True))


@router.get("/staff/jackpots/brief", dependencies=[on_duty("inspect")])
async def pools_in_brief(room: Room) -> Response:
    return await _page(room, "brief", pools=await room.jackpots.managed(closed_too=False))


@router.get("/staff/jackpots/claims", dependencies=[on_duty("rule")])
async def waiting_claims(room: Room) -> Response:
    return await _page(room, "claims", pools=await room.jackpots.managed(closed_too=False))


@router.get("/staff/jackpots/new")
async def opening_page(request: Request, room: Room, member: Manager) -> Response:
    return await _page(room, "open", member=member, form=await _form(room, request.query_params))


@router.get("/staff/jackpots/new/fields", dependencies=[on_duty("manage-room")])
async def offer_fields(request: Request, room: Room, pool: str = "") -> Response:
    return await _page(room, "fields", form=await _form(room, request.query_params, pool))


@router.post("/staff/jackpots/new")
async def open_pool(room: Room, member: Manager, typed: Typed) -> Response:
    once, form = command_id(typed), await _form(room, typed)
    try:
        form.check()
        pool_id = await room.jackpots.open(member, form.name, form.offer, form.opening, once)
    except Refusal as refusal:
        return await _page(room, "open", refusal, member=member, form=form)
    return _to_pool(pool_id)


@router.get("/staff/jackpots/{pool_id}")
async def pool_page(room: Room, member: Inspector, pool_id: str) -> Response:
    return await _pool_page(room, member, pool_id, {})


@router.get("/staff/jackpots/{pool_id}/now")
async def pool_now(room: Room, member: Inspector, pool_id: str) -> Response:
    return await _page(room, "now", member=member, pool=await room.jackpots.management(pool_id), typed={})


@router.post("/staff/jackpots/{pool_id}")
async def manage_pool(room: Room, member: Supervisor, pool_id: str, typed: Typed) -> Response:
    jackpots, once, why = room.jackpots, command_id(typed), typed["why"]
    try:
        match typed["do"]:
            case "link":
                await jackpots.link(pool_id, member, typed["table"], once)
            case "unlink":
                await jackpots.unlink(pool_id, member, typed["table"], why, once)
            case "confirm":
                await jackpots.confirm(pool_id, member, whole_number(typed["claim"], "A claim"))
            case "refuse":
                await jackpots.refuse(pool_id, member, whole_number(typed["claim"], "A claim"), why)
            case "reverse":
                await jackpots.reverse_payment(pool_id, member, whole_number(typed["claim"], "A claim"), why, once)
            case "missed":
                await jackpots.add_missed(
                    pool_id, member, whole_number(typed["hands"], "The number of hands"), why, once
                )
            case "adjust":
                await jackpots.adjust(pool_id, member, _signed_cents(typed["amount"]), why, once)
            case "report-fault":
                await jackpots.report_fault(pool_id, member, why, bool(typed["notified"]), once)
            case "clear-fault":
                await jackpots.clear_fault(pool_id, member, why, once)
            case "withdraw-notice":
                await jackpots.withdraw_notice(pool_id, member, why, once)
            case "make-change":
                await jackpots.make_change(pool_id, member, once)
            case _:
                raise Refusal("malformed", "The form does not say what to do.")
    except Refusal as refusal:
        return await _pool_page(room, member, pool_id, typed, refusal)
    return _to_pool(pool_id)


@router.get("/staff/live/{table_id}/jackpot")
async def hand_page(room: Room, member: Dealer, table_id: str) -> Response:
    return await _hand_page(room, member, table_id)


@router.post("/staff/live/{table_id}/jackpot")
async def record_hand(room: Room, member: Dealer, table_id: str, typed: Typed) -> Response:
    try:
        await room.jackpots.record(typed["pool"], member, table_id, typed["token"], command_id(typed))
    except Refusal as refusal:
        return await _hand_page(room, member, table_id, refusal)
    return _to_pool(typed["pool"]) if member.may("rule") else RedirectResponse(f"/staff/live/{table_id}", 303)


@router.get("/staff/jackpots/{pool_id}/change")
async def change_page(room: Room, member: Manager, pool_id: str) -> Response:
    answers = answers_for((await room.jackpots.meter(pool_id)).offer, await room.house.settings())
    return await _change_page(room, member, pool_id, await _form(room, answers, pool_id), {})


@router.post("/staff/jackpots/{pool_id}/change")
async def announce_change(room: Room, member: Manager, pool_id: str, typed: Typed) -> Response:
    once = command_id(typed)
    said = {name: typed.pop(name, "") for name in ("pool", "from", "why", "close")}
    form = await _form(room, typed, pool_id)
    try:
        form.check()
        from_ms = (await room.house.settings()).instant(said["from"]) if said["from"] else None
        offer = None if said["close"] else form.offer
        await room.jackpots.announce(pool_id, member, offer, from_ms, said["why"], once)
    except Refusal as refusal:
        return await _change_page(room, member, pool_id, form, said, refusal)
    return _to_pool(pool_id)


def _to_pool(pool_id: str) -> Response:
    return RedirectResponse(f"/staff/jackpots/{pool_id}", 303)


def _signed_cents(text: str) -> int:
    text = text.strip()
    cents = typed_cents("The amount", text[text.startswith(("+", "-")) :])
    return -cents if text.startswith("-") else cents


async def _form(room: Service, typed: Mapping[str, str], pool_id: str = "") -> OfferForm:
    current = (await room.jackpots.meter(pool_id)).offer if pool_id else None
    return OfferForm(typed, room.rulebooks.on_offer, await room.house.settings(), current)


async def _page(room: Service, name: str, refusal: Refusal | None = None, **context: object) -> Response:
    if isinstance(form := context.get("form"), OfferForm):
        await asyncio.to_thread(form.look_ahead)
    return form_page(f"jackpots/{name}.html", refusal, house=await room.house.settings(), **context)


async def _meters(room: Service, name: str, pool_id: str) -> Response:
    jackpots = room.jackpots
    shown = [await jackpots.meter(pool_id)] if pool_id else await jackpots.meters()
    return await _page(room, name, pool_id=pool_id, meters=[meter for meter in shown if not meter.closed])


async def _pool_page(
    room: Service, member: StaffMember, pool_id: str, typed: Mapping[str, str], refusal: Refusal | None = None
) -> Response:
    jackpots = room.jackpots
    pool, linkable = await jackpots.management(pool_id), await jackpots.linkable(pool_id)
    history = (await jackpots.history(pool_id))[:HISTORY_SHOWN]
    return await _page(room, "pool", refusal, member=member, pool=pool, linkable=linkable, history=history, typed=typed)


async def _hand_page(room: Service, member: StaffMember, table_id: str, refusal: Refusal | None = None) -> Response:
    console = await room.live.view(table_id, member)
    return await _page(room, "record", refusal, member=member, table=console.table)


async def _change_page(
    room: Service,
    member: StaffMember,
    pool_id: str,
    form: OfferForm,
    said: Mapping[str, str],
    refusal: Refusal | None = None,
) -> Response:
    meter = await room.jackpots.meter(pool_id)
    earliest = earliest_change(meter.offer, await room.house.settings(), room.clock())
    return await _page(room, "change", refusal, member=member, meter=meter, form=form, said=said, earliest=earliest)
