"""The manager's pages: who is on the staff, and in what role."""

from collections import defaultdict

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.room.roster import AgeCheck
from floorcall.room.staff import Role, StaffMember
from floorcall.rulebooks import Refusal, Rules, either
from floorcall.service import Service
from floorcall.service.staff import LINK_HOURS
from floorcall.web.links import only_this_computer
from floorcall.web.plain_forms import Typed, form_page
from floorcall.web.rendering import page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Employer

router = APIRouter(prefix="/staff/members")


@router.get("")
async def members_page(room: Room, manager: Employer) -> Response:
    return await _members_page(room, manager, defaultdict(str))


@router.post("")
async def add_member(request: Request, room: Room, manager: Employer, typed: Typed) -> Response:
    age = AgeCheck((await _rules(room)).least_age, bool(typed["age"]))
    try:
        link = await room.staff.add(manager, typed["name"], _role(typed["role"]), typed["why"], age)
    except Refusal as refusal:
        return await _members_page(room, manager, typed, refusal)
    return await _link_page(request, room, manager, link)


@router.get("/{member_id}")
async def member_page(room: Room, member_id: str, manager: Employer) -> Response:
    return await _member_page(room, manager, member_id)


@router.post("/{member_id}")
async def change_member(request: Request, room: Room, member_id: str, manager: Employer, typed: Typed) -> Response:
    staff, why = room.staff, typed["why"]
    try:
        match typed["do"]:
            case "change-role":
                await staff.change_role(manager, member_id, _role(typed["role"]), why)
            case "disable" | "enable":
                await staff.set_disabled(manager, member_id, typed["do"] == "disable", why)
            case "reset":
                return await _link_page(request, room, manager, await staff.reset(manager, member_id, why))
            case _:
                raise Refusal("malformed", "Choose what to do with this account.")
    except Refusal as refusal:
        return await _member_page(room, manager, member_id, why, refusal)
    return RedirectResponse("/staff" if member_id == manager.id else "/staff/members", 303)


async def _members_page(room: Service, manager: StaffMember, typed: Typed, refusal: Refusal | None = None) -> Response:
    context = {"accounts": await room.staff.accounts(), "rules": await _rules(room), "typed": typed}
    return form_page("staff/members.html", refusal, member=manager, roles=Role, **context)


async def _member_page(
    room: Service, manager: StaffMember, member_id: str, why: str = "", refusal: Refusal | None = None
) -> Response:
    account = await room.staff.account(member_id)
    return form_page("staff/member.html", refusal, member=manager, account=account, roles=Role, why=why)


async def _link_page(request: Request, room: Service, manager: StaffMember, link: str) -> Response:
    """The answer to the form itself, since the link is kept nowhere for a later page to show."""
    return page(
        "staff/link.html",
        member=manager,
        invited=(await room.staff.invited(link)).member,
        url=request.url_for("join_page", link=link),
        link_is_local=only_this_computer(request),
        hours=LINK_HOURS,
    )


async def _rules(room: Service) -> Rules:
    return (await room.house.settings()).rules


def _role(text: str) -> Role:
    try:
        return Role(text)
    except ValueError:
        raise Refusal("malformed", f"A role is {either(Role)}.") from None
