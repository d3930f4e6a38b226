"""The inspector's export of the record."""

from fastapi import APIRouter, Response

from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.service.audit.exporting import export_record
from floorcall.web.plain_forms import form_page
from floorcall.web.rendering import attachment
from floorcall.web.serving import Room
from floorcall.web.staff.access import Inspector

router = APIRouter(prefix="/staff/audit")


@router.get("")
async def export_page(room: Room, member: Inspector) -> Response:
    today = (await room.house.settings()).local(room.clock()).date()
    return await _page(room, member, today.replace(day=1).isoformat(), today.isoformat())


@router.get("/record.csv")
async def download(room: Room, member: Inspector, first: str = "", last: str = "") -> Response:
    try:
        exported = await export_record(room, first, last)
    except Refusal as refusal:
        return await _page(room, member, first, last, refusal)
    return Response(exported.content, media_type="text/csv", headers=attachment(f"record-{exported.digest[:12]}.csv"))


async def _page(room: Service, member: StaffMember, first: str, last: str, refusal: Refusal | None = None) -> Response:
    closed = await room.books.closed_nights(await room.books.tonight(), 1)
    return form_page("staff/audit.html", refusal, member=member, first=first, last=last, closed=closed)
