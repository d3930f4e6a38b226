"""The staff's home page, and the record of what they did."""

import asyncio
from itertools import islice
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from floorcall.room.house import HouseSettings
from floorcall.service.acts import recorded_acts
from floorcall.web.paging import linked_place, place_in_link
from floorcall.web.plain_forms import check_search
from floorcall.web.rendering import page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Anybody, Inspector

ACTS_A_PAGE = 50

router = APIRouter(prefix="/staff")


@router.get("")
async def staff_home(room: Room, member: Anybody) -> Response:
    floor = await room.live.floor()
    unset = await room.house.settings() == HouseSettings()
    return page("staff/home.html", tables=floor.tables, member=member, unset=unset)


@router.get("/record")
async def record_page(room: Room, member: Inspector, who: str = "", text: str = "", before: str = "") -> Response:
    check_search(text)
    matching = recorded_acts(room.store, who, text, linked_place(before))
    found = await asyncio.to_thread(lambda: list(islice(matching, ACTS_A_PAGE + 1)))
    search = f"/staff/record?{urlencode({'who': who, 'text': text})}"
    house, older = await room.house.settings(), None
    if len(found) > ACTS_A_PAGE:
        last = found[ACTS_A_PAGE - 1].place
        older = f"{search}&{urlencode({'before': place_in_link(last)})}"
    return page(
        "staff/record.html",
        member=member,
        people=[account.member for account in await room.staff.accounts()],
        who=who,
        text=text,
        acts=[(house.local(each.place.at_ms), each.place.stream, each.act) for each in found[:ACTS_A_PAGE]],
        newest=search if before else None,
        older=older,
    )
