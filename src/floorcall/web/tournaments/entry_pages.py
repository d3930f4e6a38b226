"""Taking a tournament's entries: one at a time, or from a spreadsheet after a preview."""

import asyncio
from collections import defaultdict
from typing import Annotated
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Meta
from msgspec.structs import replace
from starlette.datastructures import UploadFile

from floorcall.inputs.sheets import MOST_BYTES
from floorcall.room.players import Profile, namesakes
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.service.tournaments import EntryRefused
from floorcall.tournaments import commands as c
from floorcall.tournaments.conditions.terms import MOST_ENTRANTS
from floorcall.tournaments.entrant_sheets import BadEntrants, EntrantRow, read_entrants
from floorcall.web.plain_forms import Typed, whole_number
from floorcall.web.serving import Room
from floorcall.web.staff.access import Supervisor
from floorcall.web.tournaments.commands import command_for, once
from floorcall.web.tournaments.console import console_page
from floorcall.web.wire import decode

router = APIRouter(prefix="/staff/tournaments/{id}")

_GUEST = "new"  # among the register's matches for a name
_PHONE_DIGITS = 8  # the last of them, which are the same with or without a country's code
_Entries = Annotated[list[c.Enter], Meta(max_length=MOST_ENTRANTS)]


@router.post("/enter")
async def enter(room: Room, member: Supervisor, id: str, typed: Typed) -> Response:
    found = await room.players.search(typed["name"]) if typed["name"].strip() else []
    same = namesakes(found, typed["name"])
    try:
        entry = command_for(defaultdict(str, typed, do="enter"), await room.house.settings())
        assert isinstance(entry, c.Enter)
        if same and not entry.player:
            raise Refusal("namesake", "That name is in the register. Choose who it is.")
        if entry.player == _GUEST:
            entry = replace(entry, player="")
        if entry.player and typed["age"] and (await room.players.profile(entry.player)).age is None:
            await room.players.check_age(member, entry.player, whole_number(typed["age"], "An age"))
        await room.tournaments.run(id, member, entry, once(typed))
    except Refusal as refusal:
        matches = {"found": found, "same": same, "chosen": typed["player"]}
        return await console_page(room, member, id, "entries", typed, refusal, only="", matches=matches)
    return _to_entries(id)


@router.post("/import")
async def preview(request: Request, room: Room, member: Supervisor, id: str) -> Response:
    async with request.form(max_files=1, max_fields=10) as sent:
        try:
            rows = await _uploaded(room, id, sent.get("file"))
        except Refusal as refusal:
            faults = refusal.faults[1:] if isinstance(refusal, BadEntrants) else ()
            return await console_page(room, member, id, "import", refusal=refusal, faults=faults, rows=[])
        all_paid, signed = bool(sent.get("paid")), bool(sent.get("signed"))
    entries = [
        c.Enter(
            row.name, player, "all" if row.paid or all_paid else "nothing", 0, row.reserved, signed, bool(row.member)
        )
        for row, player in zip(rows, _players(rows, await room.players.everybody()), strict=True)
    ]
    refusals = await room.tournaments.rehearse(id, member, entries)
    taken = [entry for entry, refusal in zip(entries, refusals, strict=True) if not refusal]
    return await console_page(
        room,
        member,
        id,
        "import",
        faults=(),
        rows=list(zip(rows, entries, refusals, strict=True)),
        count=len(taken),
        entries=msgspec.json.encode(taken).decode(),
    )


@router.post("/import/confirm")
async def take_entries(room: Room, member: Supervisor, id: str, typed: Typed) -> Response:
    entries = decode(typed["entries"], _Entries)
    try:
        await room.tournaments.enter(id, member, entries, once(typed))
    except EntryRefused as refused:
        message = f"Nobody was entered, because of a change since the preview. {entries[refused.index].name}: "
        refusal = Refusal(refused.code, message + refused.message, refused.clause)
        return await console_page(room, member, id, "import", refusal=refusal, faults=(), rows=[])
    return _to_entries(id)


def _to_entries(id: str) -> Response:
    return RedirectResponse(f"/staff/tournaments/{quote(id)}/entries", 303)


async def _uploaded(room: Service, id: str, file: UploadFile | str | None) -> list[EntrantRow]:
    if not isinstance(file, UploadFile) or not file.filename:
        raise Refusal("file", "Choose a CSV or xlsx file first.")
    terms = (await room.tournaments.conditions(id)).entry
    content = await file.read(MOST_BYTES + 1)
    return await asyncio.to_thread(read_entrants, content, file.filename[-60:], terms.buy_in_cents + terms.fee_cents)


def _players(rows: list[EntrantRow], register: list[Profile]) -> list[str]:
    """Each row's number in the register, or nothing for a guest."""
    by_name = defaultdict[str, list[Profile]](list)
    for profile in register:
        by_name[profile.details.name.casefold()].append(profile)
    return [_player(row, by_name[row.name.casefold()]) for row in rows]


def _player(row: EntrantRow, same_name: list[Profile]) -> str:
    """The one of that name whom the row's numbers point to, or else the only one whom they do not rule out."""
    phone = _digits(row.phone)
    sure = [each for each in same_name if each.id == row.member or (phone and phone == _digits(each.details.phone))]
    possible = sure or [each for each in same_name if not (phone and each.details.phone)]
    return possible[0].id if len(possible) == 1 else ""


def _digits(phone: str) -> str:
    return "".join(filter(str.isdigit, phone))[-_PHONE_DIGITS:]
