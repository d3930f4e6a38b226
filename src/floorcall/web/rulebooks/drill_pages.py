"""Drills. The address holds the drill and the trainee's marks so far, so nothing is stored and a reload loses nothing.

The routes that make questions are plain functions, so that they run on a thread and hold up no table.
"""

import re
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall import practice
from floorcall.inputs import BadInput
from floorcall.practice import Drill, Mark
from floorcall.rulebooks import Refusal, clause, rulebook
from floorcall.service import Service
from floorcall.web.forms import Form
from floorcall.web.links import only_this_computer
from floorcall.web.problems import Problem, problem_of
from floorcall.web.rendering import page
from floorcall.web.serving import Room

COUNTS = (5, 10, practice.USUAL_COUNT, 30, 50, practice.MOST_QUESTIONS)
MOST_SECONDS = 3600  # counted for one question

_MARK = re.compile(r"([rw])([0-9]{1,4})")  # right or wrong, and the seconds taken
_DAMAGED = "This link is damaged. Ask your trainer for it again."

router = APIRouter()


class _Sitting:
    """One trainee's way through a drill, as the address tells it."""

    def __init__(self, request: Request) -> None:
        query = request.query_params
        book, topics = query.get("rulebook", ""), tuple(query.get("topics", "").split())
        self.drill = Drill(book, topics, _number(query.get("count", "")), _number(query.get("seed", "")))
        done = query.get("done", "")
        self.marks = [Mark(right == "r", int(seconds)) for right, seconds in _MARK.findall(done)]
        if _MARK.sub("", done) or len(self.marks) > self.drill.count:
            raise Refusal("malformed", _DAMAGED)
        self.book = rulebook(book)

    @property
    def finished(self) -> bool:
        return len(self.marks) == self.drill.count

    @property
    def query(self) -> dict[str, object]:
        done = "".join(f"{'r' if mark.right else 'w'}{mark.seconds}" for mark in self.marks)
        return _query(self.drill) | {"done": done}

    @property
    def next_page(self) -> str:
        return f"/drill/{'result' if self.finished else 'question'}?{urlencode(self.query)}"


@router.get("/drills")
async def set_page(request: Request, room: Room) -> Response:
    return _set_page(_ask_trainer(request, room)[0])


@router.get("/drills/new")
def set_drill(request: Request, room: Room) -> Response:
    form, book, topics, count = _ask_trainer(request, room)
    try:
        form.check()
        drill = Drill(book, topics, count, practice.new_seed())
    except Refusal as refusal:
        return _set_page(form, problem_of(refusal))
    return RedirectResponse(f"/drill?{urlencode(_query(drill))}", 303)


@router.get("/drill")
def start_page(request: Request) -> Response:
    sitting = _Sitting(request)
    return page(
        "drills/start.html",
        sitting=sitting,
        topics=[topic for name, topic in practice.TOPICS.items() if name in sitting.drill.topics],
        link=request.url.replace(query=urlencode(_query(sitting.drill))),
        link_is_local=only_this_computer(request),
    )


@router.get("/drill/question")
def question_page(request: Request, room: Room) -> Response:
    """Asks the next question or, given the time at which it was `asked`, marks the answer."""
    sitting, query = _Sitting(request), request.query_params
    if sitting.finished:
        return RedirectResponse(sitting.next_page, 303)
    index, now = len(sitting.marks), room.clock() // 1000
    question, asked = sitting.drill.question(index), _number(query.get("asked", str(now)))
    typed = [query.getlist(f"a{number}") for number in range(len(question.parts))]
    context = {"sitting": sitting, "index": index, "question": question}
    answers, faults = _read(question, typed) if "asked" in query else ([], {})
    if faults or not answers:
        status = 400 if faults else 200
        return page("drills/question.html", status, typed=typed, faults=faults, asked=asked, **context)
    sitting.marks.append(Mark(question.is_right(answers), min(max(now - asked, 0), MOST_SECONDS)))
    return page("drills/answer.html", 200, answers=answers, right=sitting.marks[-1].right, **context)


@router.get("/drill/result")
def result_page(request: Request) -> Response:
    sitting = _Sitting(request)
    result = practice.result(sitting.drill, sitting.marks)
    gists = {citation: clause(citation).gist for citation in result.missed}
    return page("drills/result.html", sitting=sitting, result=result, gists=gists)


def _ask_trainer(request: Request, room: Service) -> tuple[Form, str, tuple[str, ...], int]:
    form, books = Form(request.query_params), room.rulebooks.on_offer
    book = form.choice("rulebook", "Rulebook", {id: book.name for id, book in books.items()})
    count = form.choice("count", "Questions", {count: str(count) for count in COUNTS}, usual=practice.USUAL_COUNT)
    topics = practice.TOPICS.items()
    chosen = tuple(name for name, topic in topics if form.switch(name, topic.title, usual=True, hint=topic.summary))
    return form, books[book].id, chosen, count


def _set_page(form: Form, problem: Problem | None = None) -> Response:
    return page("drills/set.html", problem.status if problem else 200, form=form, problem=problem)


def _read(question: practice.Question, typed: list[list[str]]) -> tuple[list[practice.Answer], dict[int, str]]:
    answers, faults = [], {}
    for number, part in enumerate(question.parts):
        try:
            answers.append(part.read(" ".join(typed[number])))
        except BadInput as error:
            faults[number] = str(error)
    return answers, faults


def _query(drill: Drill) -> dict[str, object]:
    return {"rulebook": drill.rulebook, "topics": " ".join(drill.topics), "count": drill.count, "seed": drill.seed}


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,12}", text):
        raise Refusal("malformed", _DAMAGED)
    return int(text)
