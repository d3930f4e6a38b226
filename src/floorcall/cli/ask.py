"""`floorcall rules ask`"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from floorcall import practice
from floorcall.cli.common import complain, fail, print_json
from floorcall.cli.layout import paragraph
from floorcall.cli.options import BooksOption, JsonOption
from floorcall.histories import RecordedHand, read_phh
from floorcall.inputs import read_lines
from floorcall.rulebooks import Rulebook, either, find_rulebook, games, rulebook_ids


def ask(
    what: Annotated[str | None, typer.Argument(metavar="[SITUATION | FILE]", help="Leave out to list them.")] = None,
    blanks: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="Such as bet=50.")] = None,
    rulebook: BooksOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show how every rulebook rules on a situation, or on each hand of a PHH file."""
    if what is None:
        _list_situations(as_json)
        return
    books = [find_rulebook(name) for name in rulebook or rulebook_ids()]
    if what in practice.situations() or not ("." in what or "/" in what):
        case = _case(practice.situation(what), blanks or [])
        _report(case.story, [practice.rule_on_case(case, book) for book in books], as_json)
    elif blanks:
        fail("A hand file has no blanks to fill in.")
    else:
        _compare_file(Path(what), books, as_json)


def say_steps(steps: Iterable[practice.Step], book: str) -> None:
    for number, step in enumerate(steps, start=1):
        silence = f"; {book} is silent" if step.silent else ""
        paragraph(f"{step.text} [{step.clause}{silence}]" if step.clause else step.text, f"  {number}. ")


def _list_situations(as_json: bool) -> None:
    for name, situation in practice.situations().items():
        blanks = {key: "|".join(blank.options) or blank.usual for key, blank in situation.blanks.items()}
        if as_json:
            print_json({"situation": name, "title": situation.title, "blanks": blanks})
        else:
            paragraph(situation.title, f"{name:<19}")
            paragraph("  ".join(f"{key}={usual.replace(' ', '+')}" for key, usual in blanks.items()), " " * 21)


def _case(situation: practice.Situation, blanks: list[str]) -> practice.Case:
    typed = {}
    for blank in blanks:
        name, equals, typed[name] = blank.partition("=")
        if not equals or name not in situation.blanks:
            fail(f"{blank[:40]!r} fills no blank. Write NAME=VALUE, for {either(situation.blanks)}.")
    return practice.Case(situation, typed)


def _compare_file(path: Path, books: list[Rulebook], as_json: bool) -> None:
    unreadable = False
    for index, hand in enumerate(read_phh(read_lines(path)), start=1):
        if isinstance(hand, RecordedHand):
            _report(f"Hand {hand.number or index}", [practice.rule_on_hand(hand, book) for book in books], as_json)
        else:
            complain(f"{path}: {hand.error}")
            unreadable = True
    if unreadable:
        raise typer.Exit(1)


def _report(story: str, verdicts: list[practice.Verdict], as_json: bool) -> None:
    if as_json:
        print_json({"story": story, "verdicts": verdicts})
        return
    paragraph(story)
    for verdict in verdicts:
        game = f" ({games()[verdict.game].title})" if verdict.game else ""
        print()
        paragraph(f"{verdict.name}{game}: {verdict.outcome}")
        say_steps(verdict.steps, verdict.name)
    print()
