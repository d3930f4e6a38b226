"""The rulebooks' pages, to which every citation links. None needs a sign-in."""

from fastapi import APIRouter, Response

from floorcall import rulebooks as r
from floorcall.service import Service
from floorcall.web.rendering import page
from floorcall.web.serving import Room

MOST_RESULTS = 100

router = APIRouter(prefix="/rules")


@router.get("")
async def rulebooks_page(room: Room, q: str = "") -> Response:
    books = _on_offer(room)
    found = r.search(q, books)
    return _page(
        "rulebooks", books=books, words=q.strip(), found=found[:MOST_RESULTS], count=len(found), most=r.LONGEST_SEARCH
    )


@router.get("/{id}")
async def rulebook_page(id: str) -> Response:
    book = r.cited_books(id)[0]
    games = [r.games()[game].title for game in r.rules_for(book.id).games.value]
    return _page("rulebook", book=book, games=games, areas=r.clauses_by_area(book))


@router.get("/{id}/{number}")
async def clause_page(room: Room, id: str, number: str) -> Response:
    entry = r.clause(f"{id} {number}")
    editions = [(book, found) for book in r.cited_books(id) if (found := r.clause_in(book, number))]
    book = editions[0][0]
    books = [book, *(other for other in _on_offer(room) if other.short_id != book.short_id)]
    return _page(
        "clause",
        book=book,
        entry=entry,
        asked=number,
        within=r.clauses_within(book, entry),
        earlier=_earlier_wordings(editions),
        comparisons=[r.compare(setting, books) for setting in entry.settings],
    )


def _earlier_wordings(editions: list[tuple[r.Rulebook, r.Clause]]) -> list[str]:
    """A table keeps the house rules that it opened with, so its citation may mean any of these."""
    latest, *earlier = (
        " ".join(
            r.stated(setting, layer)
            for layer in book.own_layers
            for setting in layer.settings
            if setting in entry.settings
        )
        for book, entry in editions
    )
    return [wording for wording in dict.fromkeys(earlier) if wording != latest]


def _on_offer(room: Service) -> list[r.Rulebook]:
    return list(room.rulebooks.on_offer.values())


def _page(name: str, **context: object) -> Response:
    words = {"setting_in_words": r.setting_in_words, "value_in_words": r.value_in_words}
    return page(f"rules/{name}.html", 200, about=r.ABOUT_THE_CATALOGUE, **words, **context)
