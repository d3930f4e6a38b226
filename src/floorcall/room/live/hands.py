"""Starting each hand, which makes the one before it final."""

from hashlib import sha256

from floorcall.engine import Deal, start
from floorcall.engine.facts import Voided
from floorcall.histories import UNKNOWN_STACK
from floorcall.room.live import charges, decks, freeze_out, jackpots, notices, stacks
from floorcall.room.live.entries import up_cards, write_down
from floorcall.room.live.events import HandStarted, HandVoided, MadeFinal
from floorcall.room.live.layout import LiveLayout
from floorcall.room.live.lineup import CONFIRM, is_redeal, next_lineup, with_debts_unpaid
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import standing
from floorcall.room.staff import StaffMember, unattended_act
from floorcall.room.tables.blinds import begin_hand, posts_for
from floorcall.room.tables.closing import notice_has_run
from floorcall.room.tables.ordered_hands import begin_ordered_hand, ordered_posts
from floorcall.rulebooks import Refusal, Terms, rules_in_force, terms_of
from floorcall.rulings import follow


def objection_to_hand(table: LiveTable, terms: Terms, now_ms: int) -> Refusal | None:
    if table.in_play:
        return Refusal("in-hand", "Finish the hand in play first.")
    if objection := jackpots.objection_to_going_on(table):
        return objection
    if notice_has_run(table.layout, now_ms) and not is_redeal(table):
        message = "The notice of closing has run. Close the table, or have a supervisor keep it open."
        return Refusal("closing", message, terms.rules.closing_minutes.clause)
    if (orders := table.layout.orders) and not orders.coming:
        return Refusal("confirm" if orders.hold == CONFIRM else "held", orders.hold)
    if next_lineup(table, terms) is None:
        return Refusal("players", "Seat at least two players who have chips.")
    return decks.deck_objection(table, terms)


def start_hand(
    table: LiveTable, member: StaffMember, now_ms: int, straddles: int = 0, button_cuts: bool = False
) -> None:
    terms = notices.coming_terms(table, now_ms)
    if objection := objection_to_hand(table, terms, now_ms):
        raise objection
    if button_cuts and terms.rules.cut_by.value == "dealer":
        raise Refusal("cut", "Only the dealer cuts.", terms.rules.cut_by.clause)
    make_final(table)
    notices.change_sign_if_due(table, member, now_ms)
    freeze_out.before_hand(table)
    charges.start_charging_time(table, now_ms)
    jackpots.begin_hand(table, member, now_ms)

    lineup, layout = next_lineup(table, terms), with_debts_unpaid(table)
    assert lineup  # no charge takes the chips that a player needs to be dealt in
    payers = {lineup.seats[post.player] for post in lineup.posts}
    debts = {seat: debt for seat in payers if (debt := layout.seat(seat).owes)}
    if layout.orders:
        posts = ordered_posts(begin_ordered_hand(layout))
    else:
        posts = posts_for(terms, lineup, straddles)
        begin_hand(layout, terms, lineup, posts)
    layout.decks = decks.for_next_hand(layout.decks, after_a_hand=table.layout.hands > 0)
    layout.placed_button = None
    _deal_in(layout, lineup.seats, stacks.to_be_declared(table))
    players = [layout.seat(seat) for seat in lineup.seats]
    chips = [UNKNOWN_STACK if each.stack is None else each.stack for each in players]
    referee = follow(start(terms_of(layout.sign_as_dealt), chips, posts=posts))
    digest = sha256(rules_in_force(terms)).hexdigest()
    cut_by = layout.seat(lineup.seats[-1] if layout.orders else lineup.button).name if button_cuts else member.name
    facts = tuple(referee.state.facts)
    table.record(HandStarted(layout, tuple(lineup.seats), posts, digest, facts, member.name, cut_by, debts))
    table.referee = referee
    while referee.state.due and not up_cards(referee.state.due[0]) and not referee.state.street_number:
        write_down(table, member, Deal(), joined=True)


def _deal_in(layout: LiveLayout, seats: list[int], declared: list[int]) -> None:
    for seat in seats:
        occupant = layout.seat(seat)
        occupant.declared, occupant.short = occupant.declared or seat in declared, False
        if occupant.checks:  # one is changed for the fee, which the hand then takes like any other
            occupant.checks -= 1
            occupant.stack = None if occupant.stack is None else occupant.stack + layout.sign.commission.per_hand


def cannot_go_on(table: LiveTable) -> bool:
    return table.in_play and table.referee is None


def void_if_it_cannot_go_on(table: LiveTable) -> None:
    if table.hand and cannot_go_on(table):
        reason, before = "The rules have changed since this hand began.", standing(table.hand)
        table.record(HandVoided(reason))
        what, after = f"{table.layout.name}: voided a hand", standing(table.hand)
        table.record(unattended_act("floorcall", what, reason, before, after))


def make_final(table: LiveTable) -> None:
    if (hand := table.hand) is None:
        return
    jackpots.end_hand(table)
    result = hand.summary or hand.result
    commission = 0 if result is None or isinstance(result, Voided) else result.commission
    table.record(MadeFinal(commission, result.forfeited if isinstance(result, Voided) else 0))
