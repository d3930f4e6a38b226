"""Changing the stakes, the game or the rulebook between hands, and playing several games a lap at a time."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from floorcall.room.durations import MINUTE_MS
from floorcall.room.online.events import GameChanged, NoticeChanged
from floorcall.room.online.layout import Layout, Notice
from floorcall.room.online.seating import check_playable, own_seat, ready_seats
from floorcall.room.online.table import Table
from floorcall.room.tables.notices import hands_of_notice, minutes_of_notice, needs_agreement
from floorcall.room.tables.seats import check_seats
from floorcall.rulebooks import Refusal, Sign, either, printed_sign, terms_of

MOST_GAMES = 8
_AWARDS = {
    "low": "The lowest hand wins.",
    "high-low": "The highest and the lowest hands split the pot.",
    "high-low-8": "The highest hand splits the pot with the lowest, if that is an eight or better.",
}


def propose(table: Table, player: str, signs: Sequence[Sign], now_ms: int) -> None:
    """The rules now in force say how much notice is owed. To propose is to agree."""
    layout, rules, old = table.layout, table.terms.rules, table.layout.sign
    _check(layout, signs)
    hands, clause = max(hands_of_notice(rules, old, sign, agreed=False) for sign in signs)
    after_hand: int | None = layout.hands + hands
    if minutes := max(minutes_of_notice(rules, old, sign) for sign in signs):
        clause = rules.higher_minimum_minutes.clause
    if any(needs_agreement(rules, old, sign) for sign in signs):
        after_hand, clause = None, rules.new_stakes_need_agreement.clause
    from_ms = now_ms + minutes * MINUTE_MS if minutes else 0
    table.announce(f"{layout.name_of(player)} proposes {in_words(signs)}.", clause)
    table.record(NoticeChanged(Notice(layout.noted, tuple(signs), after_hand, from_ms, clause, (player,))))
    change_if_due(table, now_ms)


def withdraw(table: Table, player: str) -> None:
    if table.layout.notice is None:
        raise Refusal("no-notice", "No change of game is waiting.")
    table.record(NoticeChanged(None))
    table.announce(f"{table.layout.name_of(player)} withdraws the change of game.")


def agree(table: Table, player: str, number: int, now_ms: int) -> None:
    own_seat(table, player)
    notice = table.layout.notice
    if notice is None or notice.number != number:
        raise Refusal("stale", "That change has been made, replaced or withdrawn.")
    if player not in notice.agreed:
        table.record(NoticeChanged(replace(notice, agreed=(*notice.agreed, player))))
        change_if_due(table, now_ms)


def yet_to_agree(layout: Layout, notice: Notice) -> list[str]:
    seats = layout.occupied().values()
    return [seat.name for seat in seats if not seat.computer and seat.player not in notice.agreed]


def change_if_due(table: Table, now_ms: int) -> None:
    notice = table.layout.notice
    if notice and not table.hand_in_play and now_ms >= notice.from_ms and _has_run(table, notice):
        table.record(NoticeChanged(None))
        _begin(table, notice.signs, notice.clause)


def rotate_if_due(table: Table) -> None:
    layout = table.layout
    if layout.rotation and not hands_left_in_lap(table):
        _begin(table, (*layout.rotation, layout.sign), None)


def hands_left_in_lap(table: Table) -> int:
    layout = table.layout
    return max(0, max(2, len(ready_seats(table))) - (layout.hands - layout.game_began))


def in_words(signs: Sequence[Sign]) -> str:
    first, *later = printed = [printed_sign(sign) for sign in signs]
    if not later:
        return f"{first.game} ({first.stakes.lower()}) under {first.rulebook} rules"
    games = [f"{each.game} ({each.stakes.lower()})" for each in printed]
    return f"a lap each of {either(games, 'and')}, under {first.rulebook} rules"


def reminder(sign: Sign) -> str:
    """How the game is played, and whatever this table does that the game's name would not lead one to expect."""
    terms = terms_of(sign)
    order, words = terms.rules.hand_order.value, [terms.game.summary]
    if sign.deck < 52:
        words.append(f"The deck has {sign.deck} cards.")
    if sign.joker:
        words.append("The joker is wild.")
    if sign.award in _AWARDS and not terms.game.lowball:
        words.append(_AWARDS[sign.award])
    if sign.award != "low":
        words += [
            f"{upset}."
            for better, worse, upset in (
                ("flush", "full-house", "A flush beats a full house"),
                ("three-of-a-kind", "straight", "Three of a kind beats a straight"),
            )
            if better in order and worse in order and order.index(better) < order.index(worse)
        ]
    return " ".join(words)


def _has_run(table: Table, notice: Notice) -> bool:
    """A rulebook may keep part of its notice even when all agree, as it may for a new charge."""
    layout, rules = table.layout, table.terms.rules
    if yet_to_agree(layout, notice):
        return notice.after_hand is not None and layout.hands >= notice.after_hand
    unwaived = any(hands_of_notice(rules, layout.sign, sign, agreed=True)[0] for sign in notice.signs)
    return not unwaived or notice.after_hand is None or layout.hands >= notice.after_hand


def _check(layout: Layout, signs: Sequence[Sign]) -> None:
    if len(signs) > MOST_GAMES:
        raise Refusal("games", f"A rotation has at most {MOST_GAMES} games.")
    if [asdict(sign) for sign in signs] == [asdict(sign) for sign in (layout.sign, *layout.rotation)]:
        raise Refusal("no-change", "That is what the table already plays.")
    for sign in signs:
        if sign.rulebook != signs[0].rulebook:
            raise Refusal("rulebook", "The games of a rotation share one rulebook.")
        if sign.decimals != layout.sign.decimals:
            unit = "cents" if layout.sign.decimals else "whole numbers"
            raise Refusal("chips", f"This table's chips count {unit}, and so must its stakes.")
        check_seats(terms_of(sign), max(2, len(layout.occupied())))
        check_playable(sign, layout.turn_seconds)


def _begin(table: Table, signs: Sequence[Sign], clause: str | None) -> None:
    table.record(GameChanged(signs[0], tuple(signs[1:])))
    table.announce(f"Now {in_words(signs[:1])}. {reminder(signs[0])}", clause)
