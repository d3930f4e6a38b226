"""Ask the rulebook: a situation or a pasted hand, under every rulebook that the room offers. Nothing is stored.

The routes that replay hands are plain functions, so that they run on a thread and hold up no table.
"""

from collections.abc import Iterable
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams

from floorcall import practice
from floorcall.inputs import BadInput
from floorcall.rulebooks import Refusal, Rulebook, Sign, games
from floorcall.service import Service
from floorcall.web.forms import Field
from floorcall.web.problems import Problem, problem_of
from floorcall.web.rendering import page
from floorcall.web.serving import Room

LONGEST_LINK = 2000  # what every browser and chat program carries whole

router = APIRouter(prefix="/ask")


@router.get("")
async def situations_page() -> Response:
    groups: dict[str, dict[str, str]] = {}
    for name, situation in practice.situations().items():
        groups.setdefault(situation.group, {})[name] = situation.title
    return page("ask/situations.html", groups=groups)


@router.get("/hand")
def hand_page(request: Request, room: Room) -> Response:
    text = request.query_params.get("phh")
    return _paste_page("") if text is None else _ruled_hand_page(request, room, text)


@router.post("/hand")
async def paste_hand(request: Request, room: Room) -> Response:
    try:
        text = QueryParams(await request.body()).get("phh", "")
    except Refusal:
        message = f"That is too long: a pasted hand can have at most {practice.LONGEST_PASTE:,} characters."
        return _paste_page("", Problem("too-large", message))
    if len(link := _hand_link(text)) <= LONGEST_LINK:
        return RedirectResponse(link, 303)
    return await run_in_threadpool(_ruled_hand_page, request, room, text)


@router.get("/{name}")
def situation_page(request: Request, room: Room, name: str) -> Response:
    context = _situation_context(request, room, name)
    return page("ask/situation.html", 400 if context["problem"] else 200, **context)


@router.get("/{name}/rulings")
def situation_rulings(request: Request, room: Room, name: str) -> Response:
    return page("ask/rulings.html", 200, **_situation_context(request, room, name))


def _situation_context(request: Request, room: Service, name: str) -> dict[str, object]:
    situation, typed = practice.situation(name), request.query_params
    fields = [_field(key, blank, typed.get(key)) for key, blank in practice.blanks_in_use(situation, typed).items()]
    context: dict[str, object] = {"name": name, "situation": situation, "fields": fields}
    try:
        case = practice.Case(situation, typed)
    except practice.BadBlank as fault:
        return context | {"problem": problem_of(fault), "faulty": fault.name}
    query = urlencode({field.name: field.value for field in fields})
    return context | {
        "problem": None,
        "faulty": None,
        "story": case.story,
        "verdicts": [practice.rule_on_case(case, book) for book in _books(room)],
        "games": games(),
        "link": request.url.replace(path=f"/ask/{name}", query=query),
        "as_a_hand": _hand_link(case.hand_file(Sign().rulebook, case.games[0], situation.actions)),
    }


def _field(name: str, blank: practice.Blank, typed: str | None) -> Field:
    choices = {key: option["label"] for key, option in blank.options.items()}
    return Field(
        name=name,
        label=blank.label,
        section="",
        kind="choice" if choices else "amount" if blank.kind == "amount" else "text",
        value=typed or blank.default,
        usual=blank.default,
        choices=choices,
    )


def _ruled_hand_page(request: Request, room: Service, text: str) -> Response:
    try:
        hand = practice.read_pasted(text)
    except BadInput as error:
        return _paste_page(text, Problem("malformed", str(error)))
    link = request.url if request.method == "GET" else None
    return _paste_page(text, verdicts=[practice.rule_on_hand(hand, book) for book in _books(room)], link=link)


def _paste_page(
    text: str, problem: Problem | None = None, *, verdicts: Iterable[practice.Verdict] = (), link: object = None
) -> Response:
    context = {"text": text, "problem": problem, "verdicts": verdicts, "games": games(), "link": link}
    return page("ask/hand.html", problem.status if problem else 200, longest=practice.LONGEST_PASTE, **context)


def _hand_link(text: str) -> str:
    return f"/ask/hand?{urlencode({'phh': text})}"


def _books(room: Service) -> Iterable[Rulebook]:
    return room.rulebooks.on_offer.values()
