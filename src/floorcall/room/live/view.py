"""Everything that the dealer's console is drawn from, and a table's line on the floor's screens."""

from msgspec import Struct

from floorcall.cards import Card
from floorcall.engine import Remark
from floorcall.room.live import charges, clocks, closing, hands, prompts
from floorcall.room.live.decks import REASONS
from floorcall.room.live.hand_view import HandView, hand_view
from floorcall.room.live.jackpots import JackpotView, jackpot_view
from floorcall.room.live.layout import Decks, FloorCall
from floorcall.room.live.lineup import before_dealing, is_redeal, next_lineup
from floorcall.room.live.notices import coming_terms
from floorcall.room.live.seats import age_to_check, may_seat
from floorcall.room.live.summaries import waivers
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import sign_differences, sign_in_brief, standing
from floorcall.room.staff import StaffMember, needs_floor
from floorcall.room.tables.blinds import debt_in_words
from floorcall.rulebooks import Sign, Terms, rulebook


class SeatView(Struct):
    name: str
    stack: int | None  # behind; None if it is not being counted
    away: bool
    player: int | None  # in the latest hand
    owes: str  # to come in before the big blind, in words
    posts: bool
    missed_blinds: bool
    checks: int
    declared: bool
    on_sale: tuple[str, ...]  # by the tournament


class NextHand(Struct):
    button: int | None
    seats: list[int]  # from the button's left
    blocked_by: str | None  # the code of the refusal that starting it would get
    prompts: list[Remark]
    straddles: list[int]
    usual_straddles: int
    button_may_cut: bool


class DeckChange(Struct):
    words: str
    clause: str
    needs_floor: bool


class DeckCare(Struct):
    decks: Decks
    faces: tuple[Card, ...]  # of a complete deck
    needs_reason: bool
    reasons: dict[str, DeckChange]
    check_clause: str
    count_clause: str
    two_decks: bool
    old_counted: bool
    checked_at_close: bool


class NoticeView(Struct):
    words: str
    clause: str
    hands: int  # still to be played
    wait_ms: int


class ClosingView(Struct):
    clause: str
    least_minutes: int
    last_hands: int  # that may be called in place of a time
    needs_notice: bool  # if the table were closed now
    announced: bool
    hands: int  # still to be played
    wait_ms: int


class Options(Struct):
    """What this table's rules and sign let staff do."""

    checks: bool
    chips_removed: str
    freeze_out: bool
    start_time: bool
    next_charge_ms: int | None
    late_extension: bool
    may_seat: bool
    age_to_check: int


class Summary(Struct):
    """A table in a line or two."""

    id: str
    name: str
    practice: bool
    stakes: str
    players: int
    hand: str
    call: FloorCall | None


class ConsoleView(Struct):
    summary: Summary
    sign: Sign
    token: str
    closed: bool
    may_deal: bool
    may_rule: bool
    seats: list[SeatView | None]
    button: int | None
    board_cards: int
    hand: HandView | None
    next_hand: NextHand | None
    deck: DeckCare
    charges_pots: bool
    waivers: dict[str, Remark]
    notice: NoticeView | None
    complaint: Remark | None
    jackpot: JackpotView | None
    closing: ClosingView
    options: Options
    shot_clock_ms: int | None  # left on it
    event: str | None  # the id of the tournament that runs the table


def summary_of(table: LiveTable) -> Summary:
    layout = table.layout
    stakes = f"{sign_in_brief(layout.sign)} · {rulebook(layout.sign.rulebook).name}"
    hand = standing(table.hand) if table.hand else "No hand yet"
    return Summary(table.id, layout.name, layout.practice, stakes, len(layout.occupied()), hand, layout.call)


def console_view(table: LiveTable, member: StaffMember, now_ms: int) -> ConsoleView:
    layout = table.layout
    terms = table.terms if table.in_play else coming_terms(table, now_ms)
    hand = hand_view(table, table.hand) if table.hand else None
    if hand and needs_floor(member, terms.rules.clock_called_by):
        hand.clock_seconds = 0
    complaint = terms.rules.right_to_complain
    advice = Remark("Tell a player who is not satisfied of their right to complain to the regulator.", complaint.clause)
    return ConsoleView(
        summary=summary_of(table),
        sign=layout.sign,
        token=table.token,
        closed=layout.closed,
        may_deal=member.may("deal") and not layout.closed,
        may_rule=member.may("rule") and not layout.closed,
        seats=[_seat(table, seat, hand) for seat in range(len(layout.seats))],
        button=layout.button,
        board_cards=table.terms.game.board_count,
        hand=hand,
        next_hand=None if table.in_play or layout.closed else _next_hand(table, terms, now_ms),
        deck=_deck_care(table, terms),
        charges_pots=terms.sign.commission.percent > 0,
        waivers=waivers(terms),
        notice=_notice(table, now_ms),
        complaint=advice if complaint.value else None,
        jackpot=jackpot_view(table, member),
        closing=_closing(table, now_ms),
        options=_options(table, member, now_ms),
        shot_clock_ms=max(0, clock.until_ms - now_ms) if (clock := clocks.shot_clock(table)) else None,
        event=layout.orders.event if layout.orders else None,
    )


def _seat(table: LiveTable, seat: int, view: HandView | None) -> SeatView | None:
    if (occupant := table.layout.seats[seat]) is None:
        return None
    hand, player, stack = table.hand, table.player_in(seat), occupant.stack
    if hand and view and hand.in_play and player is not None:
        stack = view.cards.players[player].stack if hand.is_counted(player) else None
    owes, missed = debt_in_words(table.terms, occupant.owes) if occupant.owes else "", "blind" in (occupant.owes or "")
    return SeatView(
        occupant.name,
        stack,
        occupant.away,
        player,
        owes,
        occupant.posts,
        missed,
        occupant.checks,
        occupant.declared,
        occupant.ticket.on_sale if occupant.ticket else (),
    )


def _next_hand(table: LiveTable, terms: Terms, now_ms: int) -> NextHand:
    lineup, objection = next_lineup(table, terms), hands.objection_to_hand(table, terms, now_ms)
    order, sign = lineup.seats if lineup else [], terms.sign
    words = [Remark(objection.message, objection.clause)] if objection else []
    if not objection or objection.code != "closing":
        words += before_dealing(table, terms, lineup)
    words += prompts.jackpot_fee(table, terms, now_ms)
    if lineup and not objection:
        cutter = table.layout.seats[lineup.button] or table.layout.seat(order[-1])  # the button may be dead
        words += prompts.before_a_hand(table, terms, cutter.name)
    straddles = list(sign.straddles[: max(0, len(order) - len(sign.blinds))])
    posts = table.hand.started.posts if table.hand and is_redeal(table) else ()
    again = min(len(straddles), sum(post.kind == "straddle" for post in posts))
    offered = terms.rules.cut_by.value == "button-offered"
    return NextHand(
        lineup.button if lineup else None,
        order,
        objection.code if objection else None,
        words,
        straddles,
        again,
        offered,
    )


def _deck_care(table: LiveTable, terms: Terms) -> DeckCare:
    rules, decks = terms.rules, table.layout.decks
    rights = ((rules.floor_changes_deck, True), (rules.dealer_changes_deck, False))
    return DeckCare(
        decks=decks,
        faces=terms.cards,
        needs_reason=decks.in_play is not None and decks.in_play.cards == len(terms.cards),
        reasons={
            reason: DeckChange(REASONS[reason].capitalize(), rule.clause, by_floor)
            for rule, by_floor in rights
            for reason in rule.value
        },
        check_clause=rules.deck_checked.clause,
        count_clause=rules.deck_count.clause,
        two_decks=rules.two_decks.value,
        old_counted=rules.old_deck_counted.value,
        checked_at_close=rules.deck_checked_at_close.value,
    )


def _notice(table: LiveTable, now_ms: int) -> NoticeView | None:
    layout = table.layout
    if (notice := layout.notice) is None:
        return None
    _, after = sign_differences(layout.sign, notice.sign)
    words = after if after and notice.sign.game == layout.sign.game else sign_in_brief(notice.sign)
    return NoticeView(words, notice.clause, max(0, notice.after_hand - layout.hands), max(0, notice.from_ms - now_ms))


def _closing(table: LiveTable, now_ms: int) -> ClosingView:
    layout, rules = table.layout, table.terms.rules
    minutes, notice = rules.closing_minutes, layout.closing
    return ClosingView(
        clause=minutes.clause,
        least_minutes=0 if minutes.value == "none" else minutes.value,
        last_hands=rules.closing_hands.value,
        needs_notice=closing.needs_notice(table, now_ms),
        announced=notice is not None and not layout.closed,
        hands=max(0, notice.after_hand - layout.hands) if notice else 0,
        wait_ms=max(0, notice.at_ms - now_ms) if notice else 0,
    )


def _options(table: LiveTable, member: StaffMember, now_ms: int) -> Options:
    layout, rules = table.layout, table.terms.rules
    fees, running = layout.sign.commission, layout.hours_from_ms is not None
    return Options(
        checks=rules.commission_checks.value and fees.per_hand > 0,
        chips_removed=rules.chips_removed.value,
        freeze_out=rules.freeze_out.value
        and not layout.orders
        and member.may("manage-room")
        and layout.freeze_out is None,
        start_time=fees.per_hour > 0 and not running and bool(layout.occupied()),
        next_charge_ms=charges.next_hour(table, now_ms) - now_ms if running else None,
        late_extension=rules.late_extension.value,
        may_seat=may_seat(table, member),
        age_to_check=age_to_check(table),
    )
