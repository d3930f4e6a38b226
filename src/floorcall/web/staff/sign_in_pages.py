"""The ways in for staff: a password, or a one-time link with which to choose one."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.room.roster import NotSignedIn
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.service.passwords import SHORTEST_PASSWORD
from floorcall.service.staff import SIGN_IN_HOURS
from floorcall.web.limits import address_of
from floorcall.web.plain_forms import Typed, form_page
from floorcall.web.rendering import page
from floorcall.web.serving import Room
from floorcall.web.staff.access import STAFF_COOKIE, Anybody
from floorcall.web.visitors import COOKIE_SECONDS

MARKS_COOKIE = "floorcall_known"  # who has signed in with this browser, whom strangers' guesses then cannot keep out
MOST_MARKS = 40

# Browsers read "//" and "/\" as the start of another site's name, and skip tabs and line ends on the way there.
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]{0,2000}")

router = APIRouter(prefix="/staff")


@router.get("/sign-in")
async def sign_in_page(room: Room) -> Response:
    return await _sign_in_page(room)


@router.post("/sign-in")
async def sign_in(request: Request, room: Room, typed: Typed) -> Response:
    try:
        token = await room.staff.sign_in(typed["name"], typed["password"], address_of(request.scope), _marks(request))
    except Refusal as refusal:
        return await _sign_in_page(room, typed["name"], refusal)
    back = request.query_params.get("next", "")
    return await _let_in(request, room, token, back if _OWN_PAGE.fullmatch(back) else "/staff")


@router.post("/sign-out")
async def sign_out(request: Request, room: Room) -> Response:
    await _end_sign_in(request, room)
    response = RedirectResponse("/staff/sign-in", 303)
    response.delete_cookie(STAFF_COOKIE)
    return response


@router.get("/set-up/{link}")
async def set_up_page(room: Room, link: str) -> Response:
    await room.staff.check_setup(link)
    return page("staff/set_up.html", problem=None, name="", shortest=SHORTEST_PASSWORD)


@router.post("/set-up/{link}")
async def set_up(request: Request, room: Room, link: str, typed: Typed) -> Response:
    try:
        token = await room.staff.set_up(link, typed["name"], _new_password(typed))
    except Refusal as refusal:
        await room.staff.check_setup(link)  # a dead link gets no second form
        return form_page("staff/set_up.html", refusal, name=typed["name"], shortest=SHORTEST_PASSWORD)
    return await _let_in(request, room, token)


@router.get("/join/{link}")
async def join_page(room: Room, link: str) -> Response:
    return await _join_page(room, link)


@router.post("/join/{link}")
async def join(request: Request, room: Room, link: str, typed: Typed) -> Response:
    try:
        token = await room.staff.choose_password(link, _new_password(typed))
    except Refusal as refusal:
        return await _join_page(room, link, refusal)
    return await _let_in(request, room, token)


@router.get("/password")
async def password_page(request: Request, member: Anybody) -> Response:
    return _password_page(member, changed="changed" in request.query_params)


@router.post("/password")
async def change_password(request: Request, room: Room, member: Anybody, typed: Typed) -> Response:
    token, address = request.cookies[STAFF_COOKIE], address_of(request.scope)
    try:
        token = await room.staff.change_password(token, typed["old"], _new_password(typed), address)
    except NotSignedIn:
        raise
    except Refusal as refusal:
        return _password_page(member, refusal)
    return await _let_in(request, room, token, "/staff/password?changed")


async def _sign_in_page(room: Service, name: str = "", refusal: Refusal | None = None) -> Response:
    return form_page("staff/sign_in.html", refusal, name=name, has_manager=await room.staff.has_manager())


async def _join_page(room: Service, link: str, refusal: Refusal | None = None) -> Response:
    account = await room.staff.invited(link)
    return form_page("staff/join.html", refusal, invited=account.member, shortest=SHORTEST_PASSWORD)


def _password_page(member: StaffMember, refusal: Refusal | None = None, changed: bool = False) -> Response:
    return form_page("staff/password.html", refusal, member=member, changed=changed, shortest=SHORTEST_PASSWORD)


def _new_password(typed: Typed) -> str:
    if typed["password"] != typed["again"]:
        raise Refusal("password", "The two passwords differ. Type them again.")
    return typed["password"]


def _marks(request: Request) -> list[str]:
    return re.findall(r"[0-9a-f]{32}", request.cookies.get(MARKS_COOKIE, ""))[:MOST_MARKS]


async def _let_in(request: Request, room: Service, token: str, destination: str = "/staff") -> Response:
    await _end_sign_in(request, room)  # on a shared tablet, that of whoever used it last
    response = RedirectResponse(destination, 303)
    secure = request.scope["scheme"] == "https"
    response.set_cookie(STAFF_COOKIE, token, SIGN_IN_HOURS * 3600, httponly=True, samesite="lax", secure=secure)
    marks = ".".join(list(dict.fromkeys([await room.staff.mark(token), *_marks(request)]))[:MOST_MARKS])
    response.set_cookie(MARKS_COOKIE, marks, COOKIE_SECONDS, path="/staff", httponly=True, secure=secure)
    return response


async def _end_sign_in(request: Request, room: Service) -> None:
    if token := request.cookies.get(STAFF_COOKIE):
        await room.staff.sign_out(token)
