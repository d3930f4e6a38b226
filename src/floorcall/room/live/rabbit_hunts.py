"""Turning up the board cards that would have come, once a hand is over. They are no part of it, and win nothing."""

from collections.abc import Sequence

from floorcall.cards import Card, cards_in_words
from floorcall.engine.facts import Ended
from floorcall.room.live import jackpots
from floorcall.room.live.entries import seen_cards
from floorcall.room.live.events import RabbitHunted
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record
from floorcall.room.staff import StaffMember, require
from floorcall.rulebooks import Refusal


def cards_to_hunt(table: LiveTable) -> int:
    """The most that a supervisor could now allow."""
    hand, referee = table.hand, table.referee
    if not (hand and referee and isinstance(hand.result, Ended)) or hand.terms.rules.rabbit_hunt.value == "never":
        return 0
    return hand.terms.game.board_count - len(referee.state.boards[0])


def hunt(table: LiveTable, member: StaffMember, faces: Sequence[Card]) -> None:
    """A second entry corrects the first."""
    require(member, "rule")
    rule, most = table.terms.rules.rabbit_hunt, cards_to_hunt(table)
    if rule.value == "never":
        raise Refusal("no-rabbit-hunt", "No more cards are dealt once a hand is over.", rule.clause)
    if not most:
        raise Refusal("no-rabbit-hunt", "That is for a hand that was won before its board was complete.", rule.clause)
    if objection := jackpots.objection_to_going_on(table):
        raise objection
    hand, referee = table.following()
    unseen = set(hand.terms.cards) - set(seen_cards(referee.state))
    if not 0 < len(faces) <= most or len(unseen.intersection(faces)) < len(faces):
        raise Refusal("wrong-cards", f"Name up to {most} of this deck's cards that have not been seen.", rule.clause)
    what, before = f"allowed a rabbit hunt in hand {hand.number}", cards_in_words(hand.rabbit_hunt)
    table.record(RabbitHunted(tuple(faces)))
    put_on_record(table, member, what, "", before, cards_in_words(faces), rule.clause)
