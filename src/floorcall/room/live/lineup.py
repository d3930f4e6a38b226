"""Who the next live hand would deal in, and what the dealer must collect or tell them first."""

from collections.abc import Iterator
from copy import deepcopy

from floorcall.engine import Remark
from floorcall.engine import facts as f
from floorcall.room.live import freeze_out, ordered, stacks
from floorcall.room.live.hand import LiveHand
from floorcall.room.live.layout import LiveLayout
from floorcall.room.live.table import LiveTable
from floorcall.room.tables.blinds import Lineup, clause_for, debt_in_words, line_up
from floorcall.room.tables.buy_ins import buy_in_range, stack_to_play
from floorcall.rulebooks import Terms, either
from floorcall.rulings import Mishap
from floorcall.rulings.latecomers import UNPOSTED

CONFIRM = "Confirm the result, and the tournament will act on it. It cannot be undone after that."


def is_redeal(table: LiveTable) -> bool:
    return table.hand is not None and isinstance(table.hand.result, f.Voided)


def next_lineup(table: LiveTable, terms: Terms) -> Lineup | None:
    if orders := table.layout.orders:
        return Lineup(orders.coming.button, list(orders.coming.dealt_in)) if orders.coming else None
    layout = with_debts_unpaid(table)
    least, bought_in = (chips * layout.sign.dollar for chips in (stack_to_play(terms), buy_in_range(terms)[0]))
    ready = [
        seat
        for seat, each in layout.occupied().items()
        if not each.away
        if each.stack is None or each.stack * terms.sign.dollar >= (bought_in if each.short else least)
    ]
    held = layout.button if is_redeal(table) else None
    return line_up(layout, terms, ready, held if layout.placed_button is None else layout.placed_button)


def with_debts_unpaid(table: LiveTable) -> LiveLayout:
    """A copy in which whoever was to post in the latest hand, and has the chips after all, posts in the next."""
    layout, hand = deepcopy(table.layout), table.hand
    for seat, debt in hand.started.debts.items() if hand else ():
        if hand and (player := table.player_in(seat)) is not None and (is_redeal(table) or _never_posted(hand, player)):
            layout.seat(seat).owes, layout.seat(seat).posts = debt, True
    return layout


def _never_posted(hand: LiveHand, player: int) -> bool:
    too_late = False
    for each in hand.reports:
        if too_late and isinstance(each.report, Mishap) and each.report == Mishap(UNPOSTED, (player,)):
            return hand.terms.rules.unposted_hand.value == "dead-after-action"
        too_late = too_late or any(isinstance(fact, f.Folded | f.Checked | f.Called | f.Raised) for fact in each.facts)
    return False


def before_dealing(table: LiveTable, terms: Terms, lineup: Lineup | None) -> Iterator[Remark]:
    if orders := table.layout.orders:
        yield from ordered.before_dealing(table, terms, orders.coming) if orders.coming else ()
        return
    layout, rules, text = with_debts_unpaid(table), terms.rules, terms.sign.text
    if won := freeze_out.winner(table):
        yield Remark(f"{won} wins the freeze-out.", rules.freeze_out.clause)
    elif layout.freeze_out and terms.sign.blinds != layout.sign.blinds:
        yield Remark(f"The blinds rise to {'/'.join(map(text, terms.sign.blinds))}.", rules.freeze_out.clause)
    dealt_in, short_of = lineup.seats if lineup else [], stacks.to_be_declared(table)
    payers = {dealt_in[post.player] for post in lineup.posts} if lineup else set()
    least = buy_in_range(terms)[0]
    waiting: dict[tuple[str, str], list[str]] = {}  # by what they wait for, since a broken game sends several at once
    for seat, each in layout.occupied().items():
        if each.owes and seat in payers:
            yield Remark(f"{each.name} posts {debt_in_words(terms, each.owes)}.", clause_for(terms, each.owes))
        elif each.owes and lineup and seat not in dealt_in and not each.away:
            wait = "the button to pass" if each.posts or each.owes == "nothing" else "the big blind, or may post"
            waiting.setdefault((wait, clause_for(terms, each.owes)), []).append(each.name)
        if each.short and each.stack is not None and each.stack < least:
            yield Remark(f"{each.name} needs {text(least)} to be dealt in again.", rules.stake_corrected.clause)
        elif each.declared and each.stack is not None and each.stack < stack_to_play(terms):
            yield Remark(f"{each.name} was declared, and must leave the table.", rules.declared_players.clause)
        elif seat in short_of and seat in dealt_in:
            words = f"{each.name} tops up to {text(layout.sign.min_buy_in)} now, or becomes a declared player."
            yield Remark(words, rules.declared_players.clause)
    for (wait, clause), names in waiting.items():
        yield Remark(f"{either(names, 'and')} {'wait' if names[1:] else 'waits'} for {wait}.", clause)
    if lineup and lineup.button not in dealt_in:
        yield Remark(f"{layout.seat(lineup.button).name} has the button, and is dealt out.", rules.extra_player.clause)
