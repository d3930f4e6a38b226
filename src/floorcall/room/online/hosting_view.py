"""What a viewer may know of a table's hosting. Players' ids never leave the server."""

from functools import lru_cache

from msgspec import Struct

from floorcall.room.online import door, game_changes
from floorcall.room.online.layout import Layout, Request
from floorcall.room.online.table import Table
from floorcall.rulebooks import Sign, printed_sign, terms_of


class GameView(Struct):
    title: str
    stakes: str
    rulebook: str
    reminder: str
    hole_cards: int
    board_cards: int
    next: str | None  # in a rotation
    hands_left: int  # before that


class RequestView(Struct):
    number: int
    kind: str
    name: str
    amount: int
    yours: bool  # else it is the viewer's to answer
    for_your_seat: bool


class NoticeView(Struct):
    number: int
    words: str
    hands_left: int | None  # None: it needs everybody's agreement
    from_ms: int
    clause: str
    yet_to_agree: list[str]
    you_agree: bool


def game_view(table: Table) -> GameView:
    layout, game = table.layout, table.terms.game
    return GameView(
        *_described(layout.sign),
        game.hole_count,
        game.board_count,
        terms_of(layout.rotation[0]).game.title if layout.rotation else None,
        game_changes.hands_left_in_lap(table) if layout.rotation else 0,
    )


@lru_cache(maxsize=1024)
def _described(sign: Sign) -> tuple[str, str, str, str]:
    printed = printed_sign(sign)
    return printed.game, printed.stakes, printed.rulebook, game_changes.reminder(sign)


def request_views(layout: Layout, browser: str | None, player: str | None) -> list[RequestView]:
    def view(request: Request) -> RequestView:
        yours = request.player in (browser, player)
        return RequestView(request.number, request.kind, request.name, request.amount, yours, request.owner == player)

    views = ((view(request), door.may_answer(layout, player, request)) for request in layout.requests)
    return [each for each, may_answer in views if each.yours or may_answer]


def notice_view(layout: Layout, player: str | None) -> NoticeView | None:
    if (notice := layout.notice) is None:
        return None
    return NoticeView(
        notice.number,
        game_changes.in_words(notice.signs),
        None if notice.after_hand is None else max(0, notice.after_hand - layout.hands),
        notice.from_ms,
        notice.clause,
        game_changes.yet_to_agree(layout, notice),
        player in notice.agreed,
    )
