"""A table's seats from the desk: the claims to a vacant one, filling it, emptying one, and breaking the game."""

from collections import defaultdict

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from floorcall.room.lists.breaking import Break
from floorcall.room.lists.leaving import Leaving
from floorcall.room.lists.seating import Sitting
from floorcall.room.money import in_dollars, optional_cents
from floorcall.room.staff import StaffMember
from floorcall.room.tables.seats import MOST_SEATS
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.service.lists import Desk
from floorcall.web.desk import forms
from floorcall.web.plain_forms import Typed, command_id, form_page
from floorcall.web.rendering import page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Dealer, Onlooker, Supervisor

router = APIRouter(prefix="/staff/lists")


@router.get("/tables/{table_id}")
async def seats_page(room: Room, member: Onlooker, table_id: str) -> Response:
    return await _seats_page(room, member, table_id, defaultdict(str))


@router.get("/tables/{table_id}/fragment")
async def seats_fragment(room: Room, member: Onlooker, table_id: str) -> Response:
    desk = await room.lists.desk(profiles=True)
    return page("lists/table_seats.html", member=member, desk=desk, table=desk.floor.tables.get(table_id))


@router.post("/tables/{table_id}")
async def arrange_seats(room: Room, member: Dealer, table_id: str, typed: Typed) -> Response:
    once = command_id(typed)
    try:
        match typed["do"]:
            case "ask":
                seat = forms.seat(typed["seat"]) if typed["seat"] else None
                await room.lists.ask_for_seat(member, typed["player"], table_id, seat, once)
            case "draw":
                await room.lists.draw(member, table_id, forms.seat(typed["seat"]), once)
            case "add-seat":
                await room.seats.add_seat(member, table_id, once)
            case "reserve":
                await room.lists.reserve(member, table_id, typed["group"])
            case _:
                raise Refusal("malformed", "Choose what to do at this table.")
    except Refusal as refusal:
        return await _seats_page(room, member, table_id, typed, refusal)
    return RedirectResponse(f"/staff/lists/tables/{table_id}", 303)


@router.get("/tables/{table_id}/seats/{number}")
async def sitter_page(room: Room, member: Onlooker, table_id: str, number: str) -> Response:
    return await _sitter_page(room, member, table_id, forms.seat(number), defaultdict(str))


@router.post("/tables/{table_id}/seats/{number}")
async def unseat(room: Room, member: Dealer, table_id: str, number: str, typed: Typed) -> Response:
    seat, once = forms.seat(number), command_id(typed)
    try:
        leaving = Leaving(seat, typed["name"], optional_cents("Stack", typed["counted"]))
        match typed["do"]:
            case "cash-out":
                await room.seats.cash_out(member, table_id, leaving, once)
            case "pick-up":
                await room.seats.pick_up(member, table_id, leaving, once)
            case "play-over":
                buy_in = optional_cents("Buy-in", typed["buy_in"])
                await room.seats.play_over(member, typed["player"], table_id, leaving, buy_in, once)
            case "come-back":
                await room.seats.come_back(member, typed["owner"], table_id, leaving.counted, once)
            case _:
                raise Refusal("malformed", "Choose what to do with this seat.")
    except Refusal as refusal:
        return await _sitter_page(room, member, table_id, seat, typed, refusal)
    return RedirectResponse(f"/staff/lists/tables/{table_id}", 303)


@router.get("/tables/{table_id}/break")
async def breaking_page(room: Room, member: Supervisor, table_id: str) -> Response:
    return await _breaking_page(room, member, table_id, defaultdict(str))


@router.post("/tables/{table_id}/break")
async def break_game(room: Room, member: Supervisor, table_id: str, typed: Typed) -> Response:
    try:
        playing_on, cashing_out = list[Leaving](), list[Leaving]()
        for seat in range(MOST_SEATS):
            if name := typed[f"name-{seat}"]:
                counted = optional_cents(f"The stack of {name[:40]}", typed[f"counted-{seat}"])
                (playing_on if typed[f"plays-{seat}"] else cashing_out).append(Leaving(seat, name, counted))
        await room.seats.break_game(member, table_id, Break(playing_on, cashing_out, bool(typed["deck"])))
    except Refusal as refusal:
        return await _breaking_page(room, member, table_id, typed, refusal)
    return RedirectResponse(f"/staff/lists/tables/{table_id}/break", 303)


@router.get("/seat/{player_id}")
async def seating_page(room: Room, member: Dealer, player_id: str, place: str = "", game: str = "") -> Response:
    return await _seating_page(room, member, player_id, defaultdict(str, place=place, game=game))


@router.post("/seat/{player_id}")
async def seat_player(room: Room, member: Dealer, player_id: str, typed: Typed) -> Response:
    table_id, _, seat = typed["place"].partition("/")
    try:
        if not seat:
            raise Refusal("malformed", "Choose a seat.")
        buy_in, counted = optional_cents("Buy-in", typed["buy_in"]), optional_cents("Stack", typed["counted"])
        if (age := forms.age(typed)) is not None and (await room.players.profile(player_id)).age is None:
            await room.players.check_age(member, player_id, age)
        sitting = Sitting(forms.seat(seat), buy_in, counted, typed["why"], bool(typed["ordered"]))
        await room.seats.seat(member, player_id, table_id, sitting, command_id(typed))
    except Refusal as refusal:
        return await _seating_page(room, member, player_id, typed, refusal)
    return RedirectResponse(f"/staff/lists?seated={player_id}", 303)


async def _seats_page(
    room: Service, member: StaffMember, table_id: str, typed: Typed, refusal: Refusal | None = None
) -> Response:
    desk = await room.lists.desk(profiles=True)
    return form_page("lists/table.html", refusal, member=member, desk=desk, table=desk.table(table_id), typed=typed)


async def _sitter_page(
    room: Service, member: StaffMember, table_id: str, seat: int, typed: Typed, refusal: Refusal | None = None
) -> Response:
    desk = await room.lists.desk(profiles=True)
    table = desk.table(table_id)
    if seat not in table.layout.occupied():
        return await _seats_page(room, member, table_id, defaultdict(str), refusal)
    return form_page("lists/sitter.html", refusal, member=member, desk=desk, table=table, seat=seat, typed=typed)


async def _breaking_page(
    room: Service, member: StaffMember, table_id: str, typed: Typed, refusal: Refusal | None = None
) -> Response:
    if broke := await room.seats.how_it_broke(table_id):
        return page("lists/broke.html", member=member, broke=broke)
    desk = await room.lists.desk()
    return form_page("lists/break.html", refusal, member=member, desk=desk, table=desk.table(table_id), typed=typed)


async def _seating_page(
    room: Service, member: StaffMember, player_id: str, typed: Typed, refusal: Refusal | None = None
) -> Response:
    """The seat that is theirs to have, and any stake that they owe there, are filled in."""
    player, desk = await room.players.profile(player_id), await room.lists.desk(profiles=True)
    stakes = await room.lists.stakes(player.who, desk)
    needs_place = not typed["place"] or _is_taken(desk, typed["place"])
    if needs_place and (opening := desk.opening(player.who, typed["game"])):
        typed["place"] = f"{opening[0].id}/{opening[1] + 1}"
    chosen = typed["place"].partition("/")[0]
    if chosen in stakes and not refusal and not desk.floor.table_of(player.who):
        typed["buy_in"] = in_dollars(stakes[chosen].cents)
    tables = sorted((each for each in desk.floor.tables.values() if each.vacant), key=lambda each: each.id != chosen)
    context = {"player": player, "desk": desk, "tables": tables, "stakes": stakes, "typed": typed}
    return form_page("lists/seat.html", refusal, member=member, **context)


def _is_taken(desk: Desk, place: str) -> bool:
    table_id, _, seat = place.partition("/")
    table = desk.floor.tables.get(table_id)
    return table is not None and seat not in [str(each + 1) for each in table.vacant]
