"""Rewrites clauses.md from the catalogue: `python -m docs.write_clauses`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from floorcall.rulebooks import Clause, Rulebook, clauses, rulebook, rulebook_ids

PAGE = Path(__file__).parent / "clauses.md"
MEANINGS = {
    "enforces": "It carries the clause out, or refuses what the clause forbids.",
    "records": "People judge and act. It keeps the record with the clause, and applies what they decide.",
    "displays": "It shows a sign, a notice or a prompt to the dealer, and does not check that anybody follows it.",
    "leaves": "It does nothing: the clause is about furniture, equipment or where cards and chips lie.",
}
OPENING = """\
# What floorcall does with each clause

Each clause of the five [published rulebooks](rulebooks.md), apart from their definitions, has one of four words. Where
part of a clause is left to people, its row says which. The words, the kinds from which they start, and the gists are
model-labelled: the published text is what binds.

{meanings}

At a live table floorcall knows only what staff enter, so it enforces a clause on a gesture or a dealing error once the
dealer reports one. An online table has no gestures, dealing errors or called clocks, and no waiting lists, charges for
a seat, jackpots or incidents. Where a text is faulty, floorcall follows the reading that `floorcall rules show` gives.

{counts}

`python -m docs.write_clauses` writes this page from `src/floorcall/rulebooks/data/clauses/`.
"""


def page() -> str:
    books = {book: rules_of(book) for book in map(rulebook, rulebook_ids()) if book.parent}
    counts = [[f"[{book.name}](#{book.id})", *tally(entries)] for book, entries in books.items()]
    counts.append(["All", *tally([entry for entries in books.values() for entry in entries])])
    parts = [
        OPENING.format(
            meanings=table(["Word", "What floorcall does"], MEANINGS.items()),
            counts=table(["Rulebook", "Clauses", *map(str.capitalize, MEANINGS), "Partly left to people"], counts),
        )
    ]
    for book, entries in books.items():
        rows = [(entry.number, entry.gist, entry.in_floorcall) for entry in entries]
        parts.append(f"## {book.name}\n\n*{book.title}*\n\n{table(['Clause', 'Gist', 'What floorcall does'], rows)}\n")
    return "\n".join(parts)


def rules_of(book: Rulebook) -> list[Clause]:
    return [entry for entry in clauses(book) if entry.does]


def tally(entries: Sequence[Clause]) -> list[str]:
    words = Counter[str | None](entry.does for entry in entries)
    partly = sum(bool(entry.left) for entry in entries)
    return [str(count) for count in (len(entries), *(words[word] for word in MEANINGS), partly)]


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *others = (f"| {' | '.join(cells)} |" for cells in (headings, *rows))
    return "\n".join([first, "|" + "---|" * len(headings), *others])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
