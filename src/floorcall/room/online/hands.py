"""Dealing hand after hand at an online table, and what the table does when it has waited long enough."""

from copy import deepcopy
from hashlib import sha256
from itertools import takewhile

from msgspec import Struct

from floorcall import bots
from floorcall.cards import Entropy
from floorcall.engine import Act, Deal, Kill, Muck, Options, Show, State, dealer_step, start, view_of
from floorcall.engine.facts import Posted
from floorcall.room.deal_check.dealing import sealed_shuffle, use_seal
from floorcall.room.online import game_changes, night
from floorcall.room.online.closing import close_if_due
from floorcall.room.online.events import BankDrawn, HandStarted, HandVoided, SeatChanged
from floorcall.room.online.layout import Layout, Seat
from floorcall.room.online.seating import after_hand, ready_seats
from floorcall.room.online.table import Table
from floorcall.room.subject import Wait
from floorcall.room.tables.blinds import begin_hand, line_up, posts_for
from floorcall.room.tables.ordered_hands import begin_ordered_hand, dead_after_deal, ends_first_deal, ordered_posts
from floorcall.rulebooks import Terms, rules_in_force, terms_of


class Pace(Struct, frozen=True):
    computer_ms: int
    all_in_street_ms: int
    between_hands_ms: int
    after_showdown_ms: int


WITH_PEOPLE = Pace(900, 1300, 3500, 6000)
COMPUTERS_ALONE = Pace(120, 300, 1000, 1500)
HELD_MS = 5000  # after which a table that its event has held asks again
BANK_SLICE_SECONDS = 10  # a bank is drawn a slice at a time, so that no gap in the room's running can drain it
BANK_REFILL_SECONDS = 1  # for each hand played


def waiting(table: Table) -> Wait | None:
    hand, state, layout = table.hand, table.state, table.layout
    pace = WITH_PEOPLE if any(not seat.computer for seat in layout.occupied().values()) else COMPUTERS_ALONE
    if hand and hand.in_play:
        if state is None:
            return Wait("void", 0)
        if state.options is None:
            return Wait(hand.token, pace.all_in_street_ms)
        seat = layout.seat(hand.started.seats[state.options.player])
        if seat.computer or seat.away or seat.leaving:
            return Wait(hand.token, pace.computer_ms)
        if layout.paused:
            return None
        return Wait(hand.token, 1000 * (BANK_SLICE_SECONDS if layout.on_bank == hand.token else layout.turn_seconds))
    if (orders := layout.orders) and not (orders.coming or orders.unsettled):
        return None if layout.closed else Wait("held", HELD_MS)
    if not orders and not _night_is_over(table) and (layout.paused or not _can_deal(table)):
        return Wait("closing", until_ms=layout.closing.at_ms) if layout.closing and not layout.closed else None
    showdown = hand is not None and (hand.shown_after or any(isinstance(step, Show) for step in hand.steps))
    return Wait(f"{layout.hands} dealt", pace.after_showdown_ms if showdown else pace.between_hands_ms)


def time_up(table: Table, source: Entropy, now_ms: int = 0) -> None:
    hand, state = table.hand_in_play, table.state
    if hand is None and table.layout.orders:
        return  # its event starts each hand
    if hand is None:
        close_if_due(table, now_ms, game_has_broken=not _can_deal(table))
        if _night_is_over(table):
            night.end_night(table)
        elif _can_deal(table) and not table.layout.paused:
            game_changes.change_if_due(table, now_ms)
            game_changes.rotate_if_due(table)
            _start_own_hand(table, source)
    elif state is None:
        table.record(HandVoided("It could not be resumed as it began."))
        after_hand(table)
    elif state.options is None:
        deal_on(table, state, source)
    else:
        number = hand.started.seats[state.options.player]
        seat = table.layout.seat(number)
        if not (seat.computer or seat.away or seat.leaving) and bank_left(table.layout, seat):
            table.record(BankDrawn(number, BANK_SLICE_SECONDS, hand.token))
            return
        act: Act | Kill
        if _forfeits_turn(table, hand.started.layout.seat(number), seat) and state.phase == "bet":
            player = state.options.player
            act = Act(player, "fold") if "fold" in state.options.can else Kill(player)
        elif seat.computer:
            view = view_of(state.terms, state.facts, state.pack.faces, state.options.player, state.options)
            act = bots.choose(view, source)
        else:
            act = _least_action(state, state.options)
        if not (seat.computer or seat.away or seat.leaving):
            table.record(SeatChanged(number, away=True))
            table.announce(f"{seat.name} runs out of time, and sits out.")
        table.step(state, act)
        deal_on(table, state, source)


def bank_left(layout: Layout, seat: Seat) -> int:
    """In seconds, counting only whole slices."""
    return (layout.bank_seconds - seat.bank_spent) // BANK_SLICE_SECONDS * BANK_SLICE_SECONDS


def _night_is_over(table: Table) -> bool:
    """The last hands need not be played out by a game that has broken."""
    layout = table.layout
    return layout.last_hand is not None and (layout.hands >= layout.last_hand or not _can_deal(table))


def _forfeits_turn(table: Table, as_dealt: Seat, seat: Seat) -> bool:
    """In an event, whether a player who has not acted is folded even where they could check."""
    orders = table.layout.orders
    return orders is not None and ((as_dealt.away and seat.away) or (orders.clock_folds and not seat.computer))


def pass_own_turn(table: Table, player: str, source: Entropy) -> None:
    """Stepping away on your turn ends it, or coming straight back would win a fresh clock as often as you liked."""
    hand, state = table.hand, table.state
    if hand and state and state.options and hand.players[state.options.player] == player:
        time_up(table, source)


def deal_on(table: Table, state: State, source: Entropy) -> None:
    """Do the dealer's work until a player is next. An all-in is dealt a street at a time, for all to follow."""
    while step := sealed_shuffle(table, state) or dealer_step(state, source):
        if isinstance(step, Muck) and table.hand and table.layout.seat(table.hand.started.seats[step.player]).shows:
            step = Show(step.player)
        first_deal_ends = ends_first_deal(state, step)
        table.step(state, step)
        if first_deal_ends and table.layout.orders and table.hand:
            for player in dead_after_deal(state, table.layout, table.hand.started.seats):
                table.step(state, Kill(player))
        if isinstance(step, Deal) and state.closed and state.options is None and state.phase != "over":
            return
    if state.phase == "over":
        after_hand(table)


def _can_deal(table: Table) -> bool:
    layout, ready = table.layout, ready_seats(table)
    return len(ready) > 1 and (layout.exhibition or not all(layout.seat(number).computer for number in ready))


def start_ordered_hand(table: Table, turn_seconds: int, source: Entropy) -> None:
    layout = deepcopy(table.layout)
    layout.turn_seconds = turn_seconds
    hand = begin_ordered_hand(layout)
    _deal(table, layout, hand.dealt_in, ordered_posts(hand), source)


def _start_own_hand(table: Table, source: Entropy) -> None:
    terms, layout = table.terms, deepcopy(table.layout)
    if (lineup := line_up(layout, terms, ready_seats(table))) is None:
        return
    seats = [layout.seat(number) for number in lineup.seats]
    posts = posts_for(terms, lineup, _straddles(terms, seats))
    begin_hand(layout, terms, lineup, posts)
    layout.settled = {}
    for seat in layout.occupied().values():
        seat.straddles_once = False
    for seat in seats:
        seat.bank_spent = max(0, seat.bank_spent - BANK_REFILL_SECONDS)
    _deal(table, layout, tuple(lineup.seats), posts, source)


def _deal(table: Table, layout: Layout, seats: tuple[int, ...], posts: tuple[Posted, ...], source: Entropy) -> None:
    terms = terms_of(layout.sign)
    state = start(terms, [layout.seat(number).stack for number in seats], posts=posts)
    digest = sha256(rules_in_force(terms)).hexdigest()
    table.record(HandStarted(layout, seats, posts, digest, tuple(state.facts)))
    use_seal(table, source)
    table.state = state
    deal_on(table, state, source)


def _straddles(terms: Terms, seats: list[Seat]) -> int:
    """Straddles run on from the last blind for as long as each next player wants one and can pay for it."""
    sign = terms.sign
    offers = zip(seats[len(sign.blinds) :], sign.straddles, strict=False)
    before = sign.ante + sign.commission.per_hand
    willing = ((seat.straddles or seat.straddles_once) and seat.stack >= before + chips for seat, chips in offers)
    return len(list(takewhile(bool, willing)))


def straddle_on_offer(table: Table, number: int) -> int:
    """What this seat could straddle for in the next hand, if nobody comes or goes. Otherwise 0."""
    layout, terms, sign = table.layout, table.terms, table.layout.sign
    if not sign.straddles or layout.orders or (lineup := line_up(layout, terms, ready_seats(table))) is None:
        return 0
    taken = _straddles(terms, [layout.seat(each) for each in lineup.seats])
    offers = list(zip(lineup.seats[len(sign.blinds) :], sign.straddles, strict=False))[: taken + 1]
    return dict(offers).get(number, 0)


def _least_action(state: State, options: Options) -> Act:
    """For a player who is not there: stay in if that is free, else fold, else do the least that is compulsory."""
    player, can = options.player, options.can
    if "discard" in can:
        return Act(player, "discard", at=tuple(state.hole[player][: options.min_to]))
    free = "call" in can and not options.call and state.bets[player] == state.round.level
    move = next(move for move in ("check", "call" if free else "fold", "fold", *can) if move in can)
    return Act(player, move, options.min_to or 0 if move in ("raise", "run") else 0)
