"""The page on which a director writes an event's conditions, and those conditions in print and as a file."""

import asyncio
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace
from starlette.datastructures import UploadFile

from floorcall.inputs import BadInput, decode_text, parse_count, read_text
from floorcall.inputs.examples import example_files
from floorcall.room.house import HouseSettings
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, Rulebook
from floorcall.service import Service
from floorcall.tournaments.commands import Amend
from floorcall.tournaments.conditions.checks import BadConditions, faults_in
from floorcall.tournaments.conditions.data import to_data
from floorcall.tournaments.conditions.files import MOST_BYTES, parse_conditions, write_conditions
from floorcall.tournaments.conditions.printed import printed_conditions
from floorcall.tournaments.conditions.suggestions import (
    Antes,
    Estimate,
    estimate,
    suggest_levels,
    suggest_percents,
    wanted_minutes,
)
from floorcall.tournaments.conditions.terms import MOST_ENTRANTS, Conditions
from floorcall.web.plain_forms import Typed, command_id, form_page
from floorcall.web.rendering import attachment, page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Supervisor
from floorcall.web.tournaments.answers import Answers, answers_for, with_row_added, with_row_removed, with_rows
from floorcall.web.tournaments.form import ConditionsForm

router = APIRouter(prefix="/staff/tournaments/new")

_USUAL_ENTRANTS, _USUAL_LENGTH = 40, "4 h"
_FIRST_ANSWERS = {"entry.chips": "20000", "chip": "100"}
_ANTES: dict[str, Antes] = {"ante": "ante", "big_blind_ante": "big_blind_ante", "both": "big_blind_ante"}
_EARLIER_OFFERED = 5
_MOST_FIELDS = 15_000
_ROW_STEP = re.compile(r"(add|remove) (\S+) (\d{1,5})")


def conditions_page(conditions: Conditions, house: HouseSettings, id: str = "", *, draft: bool = False) -> Response:
    """Fit to print, and to show to anybody."""
    printed, way_back = printed_conditions(conditions), id and (f"/tournaments/{id}", "The tournament")
    return page("tournaments/conditions.html", printed=printed, house=house, draft=draft, way_back=way_back)


def conditions_file(conditions: Conditions) -> Response:
    name = "-".join(re.findall("[a-z0-9]+", conditions.name.lower())) or "tournament"
    headers = attachment(f"{name}.toml")
    return Response(write_conditions(conditions), media_type="application/toml", headers=headers)


@router.get("")
async def new_conditions(
    room: Room, member: Supervisor, example: str = "", copy: str = "", amend: str = ""
) -> Response:
    house = await room.house.settings()
    if amend:
        answers = answers_for(await room.tournaments.conditions(amend), house.time_zone) | {"amend": amend}
    elif copy:
        answers = _afresh(await room.tournaments.conditions(copy), house)
    elif example in _examples():
        answers = _afresh(replace(_examples()[example], director=""), house)
    elif example:
        raise Refusal("not-found", "There is no such example.")
    else:
        answers = _with_suggested_levels(await _form(room, _FIRST_ANSWERS))
    return await _form_page(room, member, answers)


@router.post("")
async def take_step(room: Room, member: Supervisor, typed: Typed) -> Response:
    """Each button sends the whole form, so that nothing is lost whichever is pressed."""
    form, step = await _form(room, typed), typed["do"]
    try:
        match step:
            case "create":
                return await _create(room, member, form)
            case "print":
                return _preview(form.conditions(), await room.house.settings())
            case "download":
                return conditions_file(form.conditions())
        return await _form_page(room, member, _edited(form, step))
    except Refusal as refusal:
        return await _form_page(room, member, typed, refusal, checked=step in ("create", "print", "download"))


@router.post("/file")
async def open_file(request: Request, room: Room, member: Supervisor) -> Response:
    async with request.form(max_files=1, max_fields=_MOST_FIELDS) as sent:
        typed = {name: text for name, text in sent.items() if isinstance(text, str)}
        try:
            conditions = await _uploaded(sent.get("file"), room)
        except Refusal as refusal:
            return await _form_page(room, member, typed, refusal)
    answers = answers_for(conditions, (await room.house.settings()).time_zone) | {"amend": typed.get("amend", "")}
    faults = faults_in(conditions)  # the file's own, since the form may have no place for what it refuses
    return await _form_page(room, member, answers, BadConditions(faults) if faults else None, checked=bool(faults))


async def _uploaded(file: UploadFile | str | None, room: Service) -> Conditions:
    if not isinstance(file, UploadFile) or not file.filename:
        raise Refusal("file", "Choose a file of conditions first.")
    name, content = file.filename[-60:], await file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise Refusal("too-large", f"{name} is too large: the limit is {MOST_BYTES:,} bytes.")

    def offered(id: str) -> Rulebook:
        return room.rulebooks.offered(id.rpartition("/")[2].lower().removesuffix(".toml"))

    try:
        return await asyncio.to_thread(parse_conditions, decode_text(content, name), name, offered, checked=False)
    except BadInput as error:
        raise Refusal("file", str(error)) from None


async def _create(room: Service, member: StaffMember, form: ConditionsForm) -> Response:
    conditions, once = form.conditions(), command_id(form.typed)
    room.rulebooks.offered(conditions.rulebook)
    if id := form.typed.get("amend"):
        await room.tournaments.run(id, member, Amend(conditions), once)
    else:
        id = await room.tournaments.create(member, conditions, once)
    return RedirectResponse(f"/staff/tournaments/{id}", 303)


def _preview(conditions: Conditions, house: HouseSettings) -> Response:
    """A regulator has to read the conditions before approving them, so that alone may be wanting."""
    faults = faults_in(conditions)
    if any(fault.key != ("approval",) for fault in faults):
        raise BadConditions(faults)
    return conditions_page(conditions, house, draft=bool(faults))


def _edited(form: ConditionsForm, step: str) -> Answers:
    if step == "suggest-levels":
        return _with_suggested_levels(form)
    if step == "suggest-prizes":
        return with_rows(form.typed, "prizes.percents", suggest_percents(_entrants(form)))
    if row := _ROW_STEP.fullmatch(step):
        return (with_row_added if row[1] == "add" else with_row_removed)(form.typed, row[2], int(row[3]))
    return form.typed


def _with_suggested_levels(form: ConditionsForm) -> Answers:
    minutes = wanted_minutes(form.typed.get("plan.length", _USUAL_LENGTH))
    each = _whole(form, "plan.level_minutes", "Minutes a level", range(241), 0)
    levels = suggest_levels(form.draft(with_levels=False), _entrants(form), minutes, each, antes=_ANTES.get(form.antes))
    return with_rows(form.typed, "levels", [to_data(level) for level in levels])


def _entrants(form: ConditionsForm) -> int:
    return _whole(form, "plan.entrants", "Expected entrants", range(2, MOST_ENTRANTS + 1), _USUAL_ENTRANTS)


def _whole(form: ConditionsForm, name: str, label: str, allowed: range, usual: int) -> int:
    with suppress(BadInput):
        if (number := parse_count(form.typed.get(name, str(usual)))) in allowed:
            return number
    raise Refusal("amount", f"{label}: Give a whole number from {allowed[0]} to {allowed[-1]:,}.")


def _estimate(form: ConditionsForm) -> tuple[int, Estimate] | None:
    with suppress(Refusal):  # it is told when the form is sent
        return _entrants(form), estimate(form.draft(), _entrants(form))
    return None


@cache
def _examples() -> dict[str, Conditions]:
    files = example_files("tournaments")
    return {name: parse_conditions(read_text(path, MOST_BYTES), name) for name, path in files.items()}


def _afresh(conditions: Conditions, house: HouseSettings) -> Answers:
    """Another event's dates and approval are not this one's."""
    answers = answers_for(conditions, house.time_zone)
    return {name: text for name, text in answers.items() if not name.endswith(("starts", "approval"))}


async def _form(room: Service, typed: Mapping[str, str]) -> ConditionsForm:
    return ConditionsForm(typed, room.rulebooks.on_offer, (await room.house.settings()).rulebook.partition("@")[0])


async def _form_page(
    room: Service,
    member: StaffMember,
    typed: Mapping[str, str],
    refusal: Refusal | None = None,
    *,
    checked: bool = False,
) -> Response:
    """Once the form has been refused it stays `checked`, and its faults are shown until each is put right."""
    form, checked = await _form(room, typed), checked or bool(typed.get("checked"))
    faults = refusal.faults if isinstance(refusal, BadConditions) else form.faults() if checked else []
    return form_page(
        "tournaments/conditions_form.html",
        refusal,
        member=member,
        form=form,
        checked=checked,
        faults=[(form.field_of(fault), fault) for fault in faults],
        estimate=_estimate(form),
        earlier=(await room.tournaments.all())[:_EARLIER_OFFERED],
        examples={name: (each.name, printed_conditions(each).summary) for name, each in _examples().items()},
        once=typed.get("id") or secrets.token_urlsafe(12),
    )
