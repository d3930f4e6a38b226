"""One step of a ruling or of a working, and the clause that it rests on."""

from msgspec import Struct

from floorcall.rulebooks import Sign

_FALLBACK = Sign().rulebook


class Step(Struct, frozen=True):
    text: str
    clause: str | None = None
    silent: bool = False  # the rulebook says nothing, so the clause is standard practice's


def step(book: str, text: str, clause: str | None = None) -> Step:
    cited = (clause or "").partition(" ")[0]
    return Step(text, clause, silent=cited == _FALLBACK and book != _FALLBACK)
