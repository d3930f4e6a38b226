"""A live table's part in a jackpot: its link, each hand's increment, and a hand that qualifies.

A hand that qualifies holds the table up until it has been recorded on the pool. From then on it cannot be changed,
unless a supervisor refuses the claim.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from floorcall.cards import Card, cards_in_words
from floorcall.engine import Remark
from floorcall.engine.facts import Voided
from floorcall.room.jackpots import claims
from floorcall.room.jackpots.link import Entry, Flop, Link
from floorcall.room.jackpots.offers import FLOP_CARDS, has_flop, why_not_linked
from floorcall.room.jackpots.pool import Claim, Pool
from floorcall.room.jackpots.qualifying import Win, could_flop_a_prize, flop_prizes, wins_in, wins_of
from floorcall.room.live import commands as c
from floorcall.room.live.entries import show_hand
from floorcall.room.live.events import JackpotChanged, JackpotFunded
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record
from floorcall.room.money import worth
from floorcall.room.staff import StaffMember, require
from floorcall.room.typed import reason
from floorcall.rulebooks import Refusal


class JackpotView(Struct):
    pool: str
    name: str
    prompts: list[Remark]
    needs_count: bool  # of the deck, before the hand is recorded
    may_record: bool
    recorded: bool
    to_table: list[str]  # what each card is that an uncontested winner's request would have the dealer enter


def why_not_link(pool: Pool, table: LiveTable) -> Refusal | None:
    layout = table.layout
    if layout.practice:
        return Refusal("practice", "A practice table is never linked to a jackpot.")
    if layout.closed or pool.closed:
        return Refusal("closed", f"{layout.name if layout.closed else pool.name} has closed.")
    if layout.jackpot:
        return Refusal("linked", f"{layout.name} is already linked to {layout.jackpot.name}.")
    return why_not_linked(pool.offer, layout.sign)


def link(pool: Pool, table: LiveTable, member: StaffMember) -> None:
    """From the next hand on."""
    require(member, "rule")
    if objection := why_not_link(pool, table):
        raise objection
    table.record(JackpotChanged(Link(pool.id, pool.name, pool.offer)))
    clause = pool.offer.rules.jackpot_one_game.clause
    pool.put_on_record(member, f"linked {table.layout.name}", before="Not linked", after="Linked", clause=clause)


def unlink(pool: Pool, table: LiveTable, member: StaffMember, why: str) -> None:
    require(member, "rule")
    name, why = table.layout.name, reason(why)
    if not is_linked(table, pool.id):
        raise Refusal("not-linked", f"{name} is not linked to {pool.name}.")
    if table.in_play and _entry(table):
        raise Refusal("in-hand", f"The hand at {name} was dealt for the jackpot. Wait until it is over.")
    end_hand(table)
    table.record(JackpotChanged(None))
    pool.put_on_record(member, f"unlinked {name}", why, "Linked", "Not linked")


def is_linked(table: LiveTable, pool_id: str) -> bool:
    return table.layout.jackpot is not None and table.layout.jackpot.pool == pool_id


def follow_change(pool: Pool, table: LiveTable) -> None:
    """A hand that has been dealt keeps the offer under which it was."""
    if (linked := table.layout.jackpot) and linked.pool == pool.id:
        if pool.closed:
            raise Refusal("linked", f"Unlink {table.layout.name} first.")
        table.record(JackpotChanged(replace(linked, offer=pool.offer)))


def end_hand(table: LiveTable) -> None:
    """As the latest hand becomes final."""
    if objection := objection_to_going_on(table):
        raise objection
    linked = table.layout.jackpot
    if linked and linked.entry and _was_void(table) and table.terms.rules.void_increment.value == "reversed":
        table.record(JackpotFunded(linked.pool, -linked.entry.offer.increment, table.layout.hands))


def begin_hand(table: LiveTable, member: StaffMember, now_ms: int) -> None:
    """Just before the deal, once any new sign is up."""
    if (linked := table.layout.jackpot) is None:
        return
    if objection := why_not_linked(linked.offer, table.layout.sign):
        table.record(JackpotChanged(None))
        put_on_record(table, member, f"left {linked.name}", objection.message, "Linked", "Not linked", objection.clause)
        return
    covered = linked.entry and _was_void(table) and table.terms.rules.void_increment.value == "covers-redeal"
    entry = None if linked.offer.has_ended(now_ms) else Entry(linked.offer)
    if entry != linked.entry:
        table.record(JackpotChanged(replace(linked, entry=entry)))
    if entry and not covered:
        table.record(JackpotFunded(linked.pool, linked.offer.increment, table.layout.hands + 1))


def flagged(table: LiveTable) -> list[Win]:
    """What the latest hand wins, until that has been recorded."""
    entry, hand = _entry(table), table.hand
    if not entry or not hand or entry.claims or entry.judged == table.token or not hand.result or hand.summary:
        return []
    if entry.flop and entry.flop.token == table.token and (player := _uncontested(table)) is not None:
        hole = _hole(table, player)
        return list(wins_of(flop_prizes(entry.offer), hand.terms, hand.names[player], hole, entry.flop.cards))
    return wins_in(entry.offer, hand.terms, hand.facts, hand.names)


def objection_to_going_on(table: LiveTable) -> Refusal | None:
    if not flagged(table):
        return None
    message = "This hand qualifies for the jackpot. Leave the cards as they lie until it has been recorded."
    return Refusal("jackpot", message, table.terms.rules.jackpot_claim.clause)


def admit(table: LiveTable, command: c.LiveCommand) -> None:
    entry = _entry(table)
    if entry and entry.claims and isinstance(command, c.OnHand) and not isinstance(command, c.StartHand | c.EnterPot):
        message = "This hand has been recorded for the jackpot. To correct it, a supervisor first refuses the claim."
        raise Refusal("jackpot", message, table.terms.rules.jackpot_confirmed.clause)
    if isinstance(command, c.BringDeck) and (objection := objection_to_going_on(table)):
        raise objection


def table_hand(table: LiveTable, member: StaffMember, faces: Sequence[Card]) -> None:
    """An uncontested winner turns up their cards, and is dealt the flop if it had not come."""
    entry, player, clause = _entry(table), _uncontested(table), table.terms.rules.jackpot_flop.clause
    if entry is None or player is None:
        raise Refusal("no-jackpot", "That is for a player left alone in a hand dealt for a jackpot.", clause)
    hand, referee = table.following()
    if not _awaits_flop(table):
        show_hand(table, member, player, faces)
        return
    if entry.flop and not member.may("rule"):
        raise Refusal("needs-floor", "The flop has been dealt, so only a supervisor can correct it.", clause)
    if player not in referee.state.tabled:
        show_hand(table, member, player, faces[:-FLOP_CARDS])
    elif len(faces) != FLOP_CARDS:
        raise Refusal("wrong-count", "Name the three cards of the flop.", clause)
    hole, flop = _hole(table, player), tuple(faces[-FLOP_CARDS:])
    if not could_flop_a_prize(entry.offer, hand.terms, hole):
        raise Refusal("no-jackpot", f"No flop wins the jackpot for {cards_in_words(hole)}, so none is dealt.", clause)
    if len(set(flop) & set(hand.terms.cards) - set(hand.faces.values())) < FLOP_CARDS:
        raise Refusal("duplicate", "The flop is three cards of this deck that have not been seen.", clause)
    _change_entry(table, replace(entry, flop=Flop(table.token, flop), judged=""))
    why = f"{hand.names[player]} tabled {cards_in_words(hole)}."
    before = cards_in_words(entry.flop.cards) if entry.flop else "No flop"
    put_on_record(
        table, member, f"dealt a jackpot flop in hand {hand.number}", why, before, cards_in_words(flop), clause
    )


def record_hand(pool: Pool, table: LiveTable, member: StaffMember, token: str, now_ms: int) -> None:
    require(member, "deal")
    layout, rules, entry, wins = table.layout, table.terms.rules, _entry(table), flagged(table)
    if not _may_record(table, member):
        raise Refusal("needs-floor", "A supervisor records a jackpot hand.", rules.jackpot_recorded_by.clause)
    if not entry or not wins or not is_linked(table, pool.id):
        raise Refusal("no-jackpot", "No hand there is waiting to be recorded.", rules.jackpot_claim.clause)
    if token != table.token:
        raise Refusal("stale", "The hand has changed since you looked at it. Nothing was done.")
    if _needs_count(table):
        raise Refusal("count-deck", "Sort the deck into suits and count it first.", rules.jackpot_deck_counted.clause)
    chip = max(1, worth(layout.sign, layout.sign.chip))
    faulty = bool(layout.decks.in_play and layout.decks.in_play.faulty)
    count = claims.lodge(pool, member, Claim(0, table.id, layout.name, layout.hands, tuple(wins), chip, faulty), now_ms)
    _change_entry(table, replace(entry, judged=token, claims=count))


def refuse_claim(pool: Pool, table: LiveTable, member: StaffMember, number: int, why: str) -> None:
    """If the table has not moved on, the hand can then be corrected, and is judged afresh."""
    claim, entry = claims.waiting(pool, number), _entry(table)
    claims.refuse(pool, member, number, why)
    if entry and entry.claims and claim.hand == table.layout.hands:
        _change_entry(table, replace(entry, claims=entry.claims - 1))


def jackpot_view(table: LiveTable, member: StaffMember) -> JackpotView | None:
    if (linked := table.layout.jackpot) is None:
        return None
    entry, rules, wins = linked.entry, table.terms.rules, flagged(table)
    prompts = [Remark(f"{win}: {win.prize.title}, for {win.prize.worth}.", rules.jackpot_claim.clause) for win in wins]
    if needs_count := bool(wins) and _needs_count(table):
        prompts.append(Remark("Sort the deck into suits and count it.", rules.jackpot_deck_counted.clause))
    if wins and not _may_record(table, member):
        prompts.append(Remark("Call the floor to record it.", rules.jackpot_recorded_by.clause))
    if recorded := bool(entry and entry.claims):
        # Only the pool knows whether it has been paid, so this must be true either way.
        words = "This hand has been recorded, and play can go on. Its prize is a matter for a supervisor."
        prompts.append(Remark(words, rules.jackpot_confirmed.clause))
    elif entry and entry.flop and entry.flop.token == table.token:
        prompts.append(Remark(f"The flop was {cards_in_words(entry.flop.cards)}.", rules.jackpot_flop.clause))
    may_record = bool(wins) and _may_record(table, member) and not needs_count
    return JackpotView(
        linked.pool, linked.name, prompts, needs_count, may_record, recorded, _cards_to_table(table, member)
    )


def _cards_to_table(table: LiveTable, member: StaffMember) -> list[str]:
    entry, player = _entry(table), _uncontested(table)
    if not entry or entry.claims or player is None or not member.may("rule" if entry.flop else "deal"):
        return []
    hand, referee = table.following()
    unseen = len(referee.state.hole[player]) - len(_hole(table, player))
    return [hand.names[player]] * unseen + ["Flop"] * FLOP_CARDS * _awaits_flop(table)


def _entry(table: LiveTable) -> Entry | None:
    return table.layout.jackpot.entry if table.layout.jackpot else None


def _change_entry(table: LiveTable, entry: Entry) -> None:
    if linked := table.layout.jackpot:
        table.record(JackpotChanged(replace(linked, entry=entry)))


def _was_void(table: LiveTable) -> bool:
    return table.hand is not None and isinstance(table.hand.result, Voided)


def _uncontested(table: LiveTable) -> int | None:
    if not table.hand or not table.referee or not table.hand.result or _was_void(table):
        return None
    live = table.referee.state.live
    return live[0] if len(live) == 1 else None


def _awaits_flop(table: LiveTable) -> bool:
    return has_flop(table.layout.sign.game) and not table.following()[1].state.boards[0]


def _hole(table: LiveTable, player: int) -> list[Card]:
    state = table.following()[1].state
    return state.pack.known(state.hole[player])


def _may_record(table: LiveTable, member: StaffMember) -> bool:
    return member.may("deal" if table.terms.rules.jackpot_recorded_by.value == "dealer" else "rule")


def _needs_count(table: LiveTable) -> bool:
    return table.terms.rules.jackpot_deck_counted.value and table.layout.decks.counted_after < table.layout.hands
