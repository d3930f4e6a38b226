"""A table as one viewer may know it. Like the engine's view, it is built by adding, so a new field starts hidden."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from floorcall.engine import CardView, Onlooker, Remark, View, commentary
from floorcall.room.online import door, night
from floorcall.room.online.dealt_hand import DealtHand
from floorcall.room.online.devices import browsers_of
from floorcall.room.online.hands import BANK_SLICE_SECONDS, bank_left, straddle_on_offer
from floorcall.room.online.hosting_view import GameView, NoticeView, RequestView, game_view, notice_view, request_views
from floorcall.room.online.layout import Layout, Note
from floorcall.room.online.own_cards import OwnCards
from floorcall.room.online.table import Table
from floorcall.room.tables.blinds import clause_for, debt_in_words
from floorcall.room.tables.buy_ins import buy_in_range, stack_to_play, usual_buy_in
from floorcall.room.tables.seats import Closing
from floorcall.rulebooks import Sign


class Waits(Struct):
    """A player who is not yet dealt in, because of the blinds."""

    price: str  # of coming in sooner, in words; empty if there is none
    posts: bool
    clause: str


class SeatView(Struct):
    name: str
    stack: int
    computer: bool
    away: bool
    needs_chips: bool
    straddles: bool
    top_up: int
    leaving: bool
    in_hand: int | None  # this seat's index in the hand's `players`
    waits: Waits | None
    bank_seconds: int
    role: Literal["host", "co-host"] | None
    muted: bool


class You(Struct):
    """What is the viewer's own business."""

    must_ask: bool  # for a seat or for chips
    declined: bool  # their latest request was turned away
    inherits: bool  # a seat is handed to this browser after the hand
    may_chat: bool
    owns_table: bool
    devices: int
    shows: bool
    straddle_offer: int  # for the next hand
    straddles_once: bool


class HandView(Struct):
    number: int
    token: str
    cards: View
    remarks: list[Remark]
    results: list[Remark]  # one for each award
    on_bank: int  # the seconds that the player to act last drew from their time bank, in this turn


class BuyIn(Struct):
    least: int
    usual: int
    most: int


class TableView(Struct):
    id: str
    name: str
    sign: Sign
    seats: list[SeatView | None]
    button: int | None
    your_seat: int | None
    you_host: bool
    buy_in: BuyIn
    turn_seconds: int
    hand: HandView | None  # the latest, which stays on show until the next
    notice: str | None
    hands: int
    closing: Closing | None
    closed: bool
    hold: str  # why an event's table is not dealing
    special: str  # what an event has made of the hand in play
    game: GameView
    you: You
    approval: bool
    paused: bool
    requests: list[RequestView]
    proposal: NoticeView | None
    last_hand: int | None
    notes: list[Note]
    standings: list[night.Result]
    summary: list[night.Result]  # of the last night, until the next begins


class _Followed:
    """One hand, kept up with move by move, so that a view costs its latest facts and not all of them."""

    def __init__(self, hand: DealtHand) -> None:
        self.hand = hand
        self.own = {player: OwnCards(hand, index) for index, player in enumerate(hand.players)}
        self._onlooker = Onlooker(hand.terms, hand.facts)
        self._remarks: list[Remark] = []
        self._remarked = 0  # of the facts

    def view(self, table: Table) -> HandView:
        hand, told = self.hand, self._remarks
        cards = self._onlooker.view(table.state.options if table.state else None)
        for shown in hand.shown_after:
            cards.players[shown.player].cards = [
                CardView(*card, up=True) for card in zip(shown.at, shown.faces, strict=True)
            ]
        told += commentary(hand.terms, hand.facts, hand.names, self._remarked)
        self._remarked = len(hand.facts)
        remarks = [*told, *commentary(hand.terms, hand.shown_after, hand.names)]
        on_bank = BANK_SLICE_SECONDS if table.layout.on_bank == hand.token else 0
        return HandView(hand.number, hand.token, cards, remarks, told[len(told) - len(cards.awards) :], on_bank)


class Views:
    """Makes the views of one table. They share their public parts, so change none of them."""

    def __init__(self) -> None:
        self._public: TableView | None = None
        self._recorded = 0  # the table's count of events when that was made
        self._followed: _Followed | None = None

    def of(self, table: Table, browser: str | None) -> TableView:
        if self._public is None or self._recorded != table.recorded:
            if table.hand and not (self._followed and self._followed.hand is table.hand):
                self._followed = _Followed(table.hand)
            self._public, self._recorded = _from_the_rail(table, self._followed), table.recorded
        if not browser:
            return self._public
        layout, shown = table.layout, self._public.hand
        viewer = layout.player_of(browser)
        if shown and self._followed and (own := self._followed.own.get(viewer)):
            shown = replace(shown, cards=own.added_to(shown.cards, table.state))
        number = layout.seat_of(viewer)
        return replace(
            self._public,
            hand=shown,
            your_seat=number,
            you_host=layout.hosted_by(viewer),
            you=_you(table, browser, viewer, number),
            requests=request_views(layout, browser, viewer) if layout.requests else [],
            proposal=notice_view(layout, viewer),
        )


def _from_the_rail(table: Table, followed: _Followed | None) -> TableView:
    layout, terms, orders = table.layout, table.terms, table.layout.orders
    hand = table.hand if table.hand and not table.hand.voided else None
    if hand and hand.in_play and table.state is None:  # it cannot resume, and is about to be voided
        hand = None
    if hand and not orders and hand.number <= layout.game_began:  # of another game, or of another night
        hand = None
    shown = followed.view(table) if hand and followed else None
    seats: list[SeatView | None] = [None] * len(layout.seats)
    for number, seat in layout.occupied().items():
        index = hand.players.index(seat.player) if hand and seat.player in hand.players else None
        playing = shown is not None and index is not None and not shown.cards.over
        stack = shown.cards.players[index].stack if shown and playing and index is not None else seat.stack
        needs_chips = not playing and stack < (1 if orders else stack_to_play(terms))
        wishes = seat.straddles, seat.top_up, seat.leaving
        waits = Waits(debt_in_words(terms, seat.owes), seat.posts, clause_for(terms, seat.owes)) if seat.owes else None
        standing = bank_left(layout, seat), _role(layout, seat.player), seat.player in layout.muted
        seats[number] = SeatView(
            seat.name, stack, seat.computer, seat.away, needs_chips, *wishes, index, waits, *standing
        )
    least, most = buy_in_range(terms)
    voided = table.hand.voided if table.hand else None
    return TableView(
        table.id,
        layout.name,
        layout.sign,
        seats,
        layout.button,
        None,
        False,
        BuyIn(least, usual_buy_in(terms), most),
        layout.turn_seconds,
        shown,
        f"Hand {layout.hands} is void and every wager has gone back. {voided}" if voided else None,
        layout.hands,
        layout.closing,
        layout.closed,
        orders.hold if orders and not orders.unsettled else "",
        orders.latest.special if orders and orders.latest and table.hand_in_play else "",
        game_view(table),
        _you(table, "", "", None),
        layout.approval,
        layout.paused,
        request_views(layout, None, None),
        notice_view(layout, None),
        layout.last_hand,
        list(layout.notes),
        night.results(layout),
        night.results(layout, settled=True),
    )


def _role(layout: Layout, player: str) -> Literal["host", "co-host"] | None:
    return "host" if player == layout.host else "co-host" if player in layout.co_hosts else None


def _you(table: Table, browser: str, player: str, number: int | None) -> You:
    layout = table.layout
    seat = None if number is None else layout.seat(number)
    return You(
        must_ask=door.must_ask(layout, player),
        declined=player in layout.declined or browser in layout.declined,
        inherits=bool(browser) and browser in [each.heir for each in layout.seats if each],
        may_chat=bool(seat or (player and layout.name_of(player))) and player not in layout.muted,
        owns_table=bool(player) and player == layout.host,
        devices=len(browsers_of(layout, player)),
        shows=bool(seat and seat.shows),
        straddle_offer=0 if number is None else straddle_on_offer(table, number),
        straddles_once=bool(seat and seat.straddles_once),
    )
