"""`floorcall drill`"""

import time
from typing import Annotated

import typer

from floorcall import practice
from floorcall.cli.ask import say_steps
from floorcall.cli.layout import paragraph
from floorcall.cli.options import RulebookOption
from floorcall.inputs import BadInput
from floorcall.rulebooks import clause, either, find_rulebook


def drill(
    rulebook: RulebookOption = "standard",
    topic: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"{either(practice.TOPICS)}. May be repeated.", show_default="all"),
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="Questions to ask.")] = practice.USUAL_COUNT,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Gives the same questions each time.")] = None,
) -> None:
    """Practise dealing: side pots, pot limits, commission, reading hands and rulings. Nothing is recorded."""
    topics = tuple(topic or practice.topics_of(rulebook))
    chosen = practice.Drill(rulebook, topics, count, practice.new_seed() if seed is None else seed)
    name, marks = find_rulebook(rulebook).name, []
    paragraph(f"Practice only: {name} drill, seed {chosen.seed}. Answer q to stop.")
    try:
        for index in range(count):
            print()
            paragraph(f"Question {index + 1} of {count}: {chosen.topic(index).title}")
            marks.append(_put(chosen.question(index), name))
    except (EOFError, KeyboardInterrupt):
        print()
    _print_result(chosen, marks)


def _put(question: practice.Question, book: str) -> practice.Mark:
    paragraph(question.setting)
    board = [f"Board: {' '.join(question.board)}"] if question.board else []
    for line in (*question.story, *board, *(f"{hand.label}: {' '.join(hand.cards)}" for hand in question.hands)):
        paragraph(line, "  ")
    began = time.monotonic()
    answers = [_answer(part) for part in question.parts]
    mark = practice.Mark(question.is_right(answers), round(time.monotonic() - began))
    paragraph("Right." if mark.right else "Not right.")
    if not mark.right:
        for part, answer in zip(question.parts, answers, strict=True):
            if answer != part.right:
                paragraph(f"{part.label}{':' * part.label[-1].isalnum()} {part.in_words(part.right)}", "  ")
        say_steps(question.working, book)
    return mark


def _answer(part: practice.Part) -> practice.Answer:
    paragraph(f"{part.label} Give their numbers, as in 1 3." if part.kind == "some" else part.label)
    if part.kind == "one":
        for number, choice in enumerate(part.choices, start=1):
            paragraph(choice, f"  {number}) ")
    while (typed := input("> ").strip()).lower() != "q":
        try:
            return part.read(typed)
        except BadInput as error:
            paragraph(str(error))
    raise EOFError


def _print_result(chosen: practice.Drill, marks: list[practice.Mark]) -> None:
    result = practice.result(chosen, marks)
    print()
    for title, score in (*result.by_topic.items(), ("In all", result.total)):
        print(f"{title:<14}{score.right:>4} of {score.asked:<4}{score.percent:>4}%{score.time:>8}")
    if result.missed:
        print("\nMissed clauses")
    for citation, times in result.missed.items():
        paragraph(f"{citation}{f' ({times} times)' if times > 1 else ''}: {clause(citation).gist}", "  ")
