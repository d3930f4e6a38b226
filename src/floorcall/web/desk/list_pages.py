"""The waiting lists: the desk at which staff keep them, and reopening the room as on an earlier night."""

from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.inputs import BadInput, split_amounts
from floorcall.room.lists import waiting
from floorcall.room.lists.games import Game, stakes_in_words
from floorcall.room.money import to_cents
from floorcall.room.players import namesakes
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, games
from floorcall.service import Service
from floorcall.web.desk import forms
from floorcall.web.plain_forms import Typed, command_id, form_page
from floorcall.web.rendering import page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Dealer, Onlooker, Supervisor

MOST_BLINDS = 3

_STEPS = {"page": waiting.page, "answer": waiting.answer, "skip": waiting.skip, "remove": waiting.remove}

router = APIRouter()


@router.get("/staff/lists")
async def desk(request: Request, room: Room, member: Onlooker, seated: str = "", listed: str = "") -> Response:
    typed = defaultdict(str, _ticked(request.query_params), seated=seated, listed=listed)
    return await _desk_page(room, member, typed)


@router.get("/staff/lists/fragment")
async def desk_fragment(room: Room, member: Onlooker) -> Response:
    return page("lists/desk_queues.html", member=member, desk=await room.lists.desk(profiles=True))


@router.get("/staff/lists/summary")
async def summary_fragment(room: Room, member: Onlooker) -> Response:
    return page("lists/summary.html", member=member, desk=await room.lists.desk(profiles=True))


@router.get("/staff/reopen")
async def reopening_page(room: Room, member: Supervisor) -> Response:
    return await _reopening_page(room, member)


@router.post("/staff/reopen")
async def reopen(room: Room, member: Supervisor, typed: Typed) -> Response:
    chosen = [name.removeprefix("open:") for name in typed if name.startswith("open:")]
    try:
        await room.reopening.reopen(member, typed["day"], chosen, bool(typed["clear"]), command_id(typed))
    except Refusal as refusal:
        return await _reopening_page(room, member, refusal)
    return RedirectResponse("/staff/lists", 303)


@router.post("/staff/lists")
async def keep_lists(room: Room, member: Dealer, typed: Typed) -> Response:
    lists, do, once = room.lists, typed["do"], command_id(typed)
    try:
        match do:
            case "take":
                listed = {"listed": await _take_name(room, member, typed)}
                return RedirectResponse(f"/staff/lists?{urlencode(_ticked(typed) | listed)}", 303)
            case "open":
                await lists.open_list(member, await _wanted_game(room, typed), once)
            case "close":
                await lists.close_list(member, typed["list"], once)
            case "hours":
                await lists.set_hours(member, typed["opens"], typed["closes"])
            case "withdraw":
                await lists.withdraw_request(member, typed["player"], once)
            case _ if do in _STEPS:
                await lists.change_entry(member, _STEPS[do], typed["list"], typed["player"], once and f"{once}/{do}")
                # Back to that list: on a phone the top of the page is far away, and brings up the keyboard.
                return RedirectResponse(f"/staff/lists#{quote(typed['list'], safe='')}", 303)
            case _:
                raise Refusal("malformed", "Choose what to do with the lists.")
    except Refusal as refusal:
        return await _desk_page(room, member, typed, refusal)
    return RedirectResponse("/staff/lists", 303)


async def _reopening_page(room: Service, member: StaffMember, refusal: Refusal | None = None) -> Response:
    desk = await room.lists.desk()
    nights, stale = await room.reopening.nights(desk), room.reopening.stale_names(desk)
    return form_page("lists/reopen.html", refusal, member=member, desk=desk, nights=nights, stale=stale)


def _ticked(fields: Iterable[str]) -> dict[str, str]:
    """The games that were ticked stay so, since the next player probably wants the same."""
    return {name: "on" for name in fields if name.startswith("list:")}


async def _take_name(room: Service, member: StaffMember, typed: Typed) -> str:
    """Returns the player's id."""
    keys = [name.removeprefix("list:") for name in _ticked(typed)]
    player, name, once = typed["player"], typed["name"], command_id(typed)
    if player not in ("", "new"):
        await room.lists.take_name(member, player, keys, once)
        return player
    # Otherwise an excluded player would be registered afresh by a clerk who pressed Enter too soon.
    if not player and namesakes(await room.players.search(name), name) and not await room.lists.done(member, once):
        raise Refusal("which-player", "That name is in the register. Pick the player, or choose a new one.")
    return await room.lists.take_new_name(member, forms.details(typed), forms.age(typed), keys, once)


async def _wanted_game(room: Service, typed: Typed) -> Game:
    if typed["game"] not in (await room.house.settings()).rules.games.value:
        raise Refusal("not-offered", "The room's rulebook has no such game.")
    try:
        blinds = [amount for part in split_amounts(typed["stakes"]) if part.strip() and (amount := to_cents(part))]
    except BadInput as error:
        raise Refusal("amount", f"Stakes: {error}") from None
    if len(blinds) > MOST_BLINDS:
        raise Refusal("amount", f"Stakes: Give at most {MOST_BLINDS} blinds.")
    return Game(games()[typed["game"]].title, stakes_in_words(*blinds), group=waiting.group_name(typed["group"]))


async def _desk_page(room: Service, member: StaffMember, typed: Typed, refusal: Refusal | None = None) -> Response:
    desk = await room.lists.desk(profiles=True)
    found = await room.players.search(typed["name"]) if typed["name"].strip() else []
    titles = {id: games()[id].title for id in desk.house.rules.games.value}
    context = {"desk": desk, "typed": typed, "found": found, "same": namesakes(found, typed["name"]), "titles": titles}
    places = [
        (queue, place)
        for queue in desk.queues
        for place, entry in enumerate(queue.entries, 1)
        if entry.who.id == typed["listed"]
    ]
    return form_page("lists/desk.html", refusal, member=member, places=places, **context)
