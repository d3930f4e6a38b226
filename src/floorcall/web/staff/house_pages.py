"""The room's settings."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from floorcall.room.house import HouseSettings, time_zones
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.web.plain_forms import Typed, form_page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Manager

router = APIRouter(prefix="/staff/room")


@router.get("")
async def room_settings(room: Room, member: Manager) -> Response:
    return _page(room, member, await room.house.settings())


@router.post("")
async def change_room_settings(room: Room, member: Manager, typed: Typed) -> Response:
    name, time_zone, rulebook = typed["name"], _zone(typed["time_zone"].strip()), typed["rulebook"]
    try:
        await room.house.change(member, name, time_zone, rulebook)
    except Refusal as refusal:
        return _page(room, member, HouseSettings(name, time_zone, rulebook), refusal)
    return RedirectResponse("/staff", 303)


def _zone(typed: str) -> str:
    """A city alone will do, if it is in only one zone's name."""
    city = typed.casefold().replace(" ", "_")
    zones = [zone for zone in time_zones() if city in (zone.casefold(), zone.casefold().rpartition("/")[2])]
    return zones[0] if len(zones) == 1 else typed


def _page(room: Service, member: StaffMember, settings: HouseSettings, refusal: Refusal | None = None) -> Response:
    books = room.rulebooks.on_offer.values()
    zones = sorted(time_zones())
    return form_page("staff/room.html", refusal, member=member, settings=settings, books=books, zones=zones)
