"""The pages of promotions: the public's, which show the terms, and the staff's, which write and run them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.room.promotions import claims, lodging
from floorcall.room.promotions.checks import BadTerms
from floorcall.room.promotions.printed import COMPLAINT_ADVICE, printed_terms
from floorcall.room.promotions.promotion import STAGES, Promotion
from floorcall.room.promotions.reminders import reminders
from floorcall.room.promotions.terms import exceeds
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, rulebook
from floorcall.service import Service
from floorcall.web.plain_forms import Typed, command_id, form_page
from floorcall.web.promotions.form import PromotionForm, answers_for, answers_for_copy
from floorcall.web.promotions.steps import step_for
from floorcall.web.serving import Room
from floorcall.web.staff.access import Inspector, Manager, Supervisor, on_duty

router = APIRouter()

_WORDING = {
    "stages": STAGES,
    "contacts": claims.CONTACTS,
    "tenders": claims.TENDERS,
    "advice": COMPLAINT_ADVICE,
    "exceeds": exceeds,
    "payment_in_words": claims.payment_in_words,
    "printed_terms": printed_terms,
    "reminders": reminders,
    "rulebook": rulebook,
}


@router.get("/promotions")
async def public_list(room: Room) -> Response:
    offered = [promotion for promotion in await room.promotions.all() if promotion.cleared]
    return await _page(room, "public_list", promotions=offered)


@router.get("/promotions/{id}")
async def terms_page(request: Request, room: Room, id: str) -> Response:
    """Open before lodging too, to whoever has its address: this is the page that the regulator is sent."""
    promotion = await room.promotions.get(id)
    return await _page(room, "terms", promotion=promotion, url=request.url_for("terms_page", id=id))


@router.get("/staff/promotions")
async def staff_list(room: Room, member: Inspector) -> Response:
    return await _page(room, "list", member=member, promotions=await room.promotions.all())


@router.get("/staff/promotions/brief", dependencies=[on_duty("inspect")])
async def promotions_in_brief(room: Room) -> Response:
    promotions = await room.promotions.all()
    current = [each for each in promotions if each.stage(room.clock()) not in ("finished", "cancelled")]
    return await _page(room, "brief", promotions=promotions, current=current)


@router.get("/staff/promotions/new")
async def new_terms_page(room: Room, member: Manager, copy: str = "") -> Response:
    answers = answers_for_copy((await room.promotions.get(copy)).terms, await room.house.settings()) if copy else {}
    return await _form_page(room, member, None, answers)


@router.get("/staff/promotions/new/fields", dependencies=[on_duty("manage-room")])
async def new_terms_fields(request: Request, room: Room) -> Response:
    return await _page(room, "fields", form=await _form(room, None, request.query_params), at_fault=[])


@router.post("/staff/promotions/new")
async def write_terms(room: Room, member: Manager, typed: Typed) -> Response:
    try:
        terms = (await _form(room, None, typed)).checked_terms()
        id = await room.promotions.write(member, terms, command_id(typed))
    except Refusal as refusal:
        return await _form_page(room, member, None, typed, refusal)
    return RedirectResponse(f"/staff/promotions/{id}", 303)


@router.get("/staff/promotions/{id}")
async def promotion_page(request: Request, room: Room, member: Inspector, id: str) -> Response:
    return await _promotion_page(request, room, member, id, defaultdict(str))


@router.post("/staff/promotions/{id}")
async def take_step(request: Request, room: Room, member: Supervisor, id: str, typed: Typed) -> Response:
    try:
        step = step_for(typed, await room.house.settings(), room.promotions.source)
        await room.promotions.run(id, member, step, command_id(typed))
    except Refusal as refusal:
        return await _promotion_page(request, room, member, id, typed, refusal)
    return RedirectResponse(f"/staff/promotions/{id}", 303)


@router.get("/staff/promotions/{id}/terms")
async def change_terms_page(room: Room, member: Manager, id: str) -> Response:
    promotion = await room.promotions.get(id)
    return await _form_page(room, member, promotion, answers_for(promotion.terms, await room.house.settings()))


@router.get("/staff/promotions/{id}/terms/fields", dependencies=[on_duty("manage-room")])
async def change_terms_fields(request: Request, room: Room, id: str) -> Response:
    form = await _form(room, await room.promotions.get(id), request.query_params)
    return await _page(room, "fields", form=form, at_fault=[])


@router.post("/staff/promotions/{id}/terms")
async def change_terms(room: Room, member: Manager, id: str, typed: Typed) -> Response:
    promotions = room.promotions
    promotion = await promotions.get(id)
    try:
        terms = (await _form(room, promotion, typed)).checked_terms()
        step = partial(lodging.change, terms=terms, approval=typed["approval"], why=typed["why"])
        await promotions.run(id, member, step, command_id(typed))
    except Refusal as refusal:
        return await _form_page(room, member, promotion, typed, refusal)
    return RedirectResponse(f"/staff/promotions/{id}", 303)


async def _form(room: Service, promotion: Promotion | None, typed: Mapping[str, str]) -> PromotionForm:
    book = rulebook(promotion.terms.rulebook) if promotion else None
    books = {book.short_id: book} if book else room.rulebooks.on_offer
    return PromotionForm(typed, books, await room.house.settings())


async def _form_page(
    room: Service,
    member: StaffMember,
    promotion: Promotion | None,
    typed: Mapping[str, str],
    refusal: Refusal | None = None,
) -> Response:
    form = await _form(room, promotion, typed)
    faults = refusal.faults if isinstance(refusal, BadTerms) else []
    by_field = [(form.field_of(fault), fault) for fault in faults]
    context = {"form": form, "faults": by_field, "at_fault": [name for name, _ in by_field], "typed": typed}
    return await _page(room, "write", refusal, member=member, promotion=promotion, **context)


async def _promotion_page(
    request: Request, room: Service, member: StaffMember, id: str, typed: Typed, refusal: Refusal | None = None
) -> Response:
    promotion, url = await room.promotions.get(id), request.url_for("terms_page", id=id)
    return await _page(room, "promotion", refusal, member=member, promotion=promotion, typed=typed, url=url)


async def _page(room: Service, name: str, refusal: Refusal | None = None, **context: object) -> Response:
    shared = {"house": await room.house.settings(), "now_ms": room.clock()}
    return form_page(f"promotions/{name}.html", refusal, **_WORDING, **shared, **context)
