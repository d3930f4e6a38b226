"""What each kind of viewer is shown. Only the director's view names a player's id or what anybody owes."""

from typing import Literal

from msgspec import Struct

from floorcall.room.staff import StaffAct
from floorcall.rulebooks import Refusal
from floorcall.tournaments import events as e
from floorcall.tournaments import prizes
from floorcall.tournaments.balancing import next_to_break
from floorcall.tournaments.bracket import AREAS_TO_A_TABLE
from floorcall.tournaments.button import Positions, clockwise
from floorcall.tournaments.clock import Clock
from floorcall.tournaments.conditions.terms import Level
from floorcall.tournaments.entrant import Entrant, Seat, Status
from floorcall.tournaments.entries import open_sessions, session_to_enter
from floorcall.tournaments.hand_for_hand import on_the_bubble
from floorcall.tournaments.places import places_from
from floorcall.tournaments.purchases import add_on_bar, rebuy_bar, rebuys_open
from floorcall.tournaments.results import Result, results_view
from floorcall.tournaments.seats import Table
from floorcall.tournaments.sessions import play_left_ms
from floorcall.tournaments.special_rounds import due_at, round_in_words
from floorcall.tournaments.tables.links import is_divided, table_name
from floorcall.tournaments.tournament import Tournament


class ClockView(Struct, frozen=True, kw_only=True):
    """For the wall. A screen counts down from `clock`, read at `clock.at_ms`, for as long as `ticking`."""

    name: str
    stage: e.Stage
    session: str  # or the round of a bracket; empty if there is only one
    starts_ms: int | None
    clock: Clock
    ticking: bool
    stakes: Level  # during a break, those that follow it
    next_stakes: Level | None
    until_break_ms: int | None
    session_left_ms: int | None
    last_hand: bool
    entries_open: bool
    rebuys_open: bool
    entries: int
    left: int
    chips_in_play: int
    average_stack: int
    pool_cents: int
    pool_known: bool
    prizes: list[int]


class EntrantView(Struct, frozen=True, kw_only=True):
    number: int
    name: str
    status: Status
    session: str
    seat: Seat | None
    reserved: Seat | None
    stack: int
    substitute: str
    away: bool
    penalty_hands: int
    penalty_ms: int
    entries: int
    rebuys: int
    added_on: bool
    owes_cents: int
    offered_rebuy: bool  # has no chips, and is out unless they rebuy
    may_rebuy: bool  # with their stack as last told
    may_add_on: bool
    may_enter: bool  # again
    result: Result | None


class TableView(Struct, frozen=True, kw_only=True):
    number: int
    name: str
    players: dict[int, int]  # entrants, by seat
    free: list[int]
    positions: Positions | None  # in the latest hand told
    coming: Positions | None  # in the next
    dealer: int | None  # the seat that deals it, where the players take turns
    deck: str  # its colour, where two playing areas share a table
    hands: int
    state: Literal["playing", "waiting", "done"]
    special: str


class MoveView(Struct, frozen=True):
    entrant: int
    name: str
    was: Seat | None
    to: Seat


class ProposalView(Struct, frozen=True):
    number: int
    kind: e.ProposalKind
    tables: tuple[int, ...]
    moves: list[MoveView]
    clause: str


class Compared(Struct, frozen=True):
    name: str
    place: int
    prize_cents: int
    usual_place: int  # under `standard`
    usual_cents: int


class RankingView(Struct, frozen=True):
    """Players who went out together, where the rulebook prevails over usual practice and it matters."""

    players: list[Compared]
    clause: str


class DirectorView(Struct, frozen=True, kw_only=True):
    clock: ClockView
    entrants: dict[int, EntrantView]
    player_ids: dict[int, str]
    tables: list[TableView]
    waiting: list[int]  # for a seat, in order
    proposal: ProposalView | None
    next_to_break: int | None
    on_the_bubble: bool
    out_this_deal: list[int]  # hand for hand
    rankings: list[RankingView]
    deal: dict[int, int]  # cents, by entrant
    deal_agreed: list[int]
    dispute: str
    fees_cents: int
    house_cents: int
    prizes_published: bool
    missing_chips: dict[int, dict[int, int]]  # by session, then by value
    log: list[StaffAct | e.Noted]  # latest first


class PlayerView(Struct, frozen=True, kw_only=True):
    clock: ClockView
    me: EntrantView
    table: str
    moving_to: Seat | None
    place_in_queue: int | None
    special: str
    deal_cents: int | None
    deal_agreed: bool


def clock_view(tournament: Tournament, now_ms: int) -> ClockView:
    levels, seated = tournament.conditions.levels, tournament.seats.seated
    playing = tournament.stage == "playing"
    clock = tournament.clock_at(now_ms) if playing else Clock(at_ms=now_ms, paused=True).starting(1, levels)
    session = tournament.session.name if tournament.conditions.sessions else ""
    return ClockView(
        name=tournament.conditions.name,
        stage=tournament.stage,
        session=f"Round {len(tournament.rounds)}" if tournament.rounds else session,
        starts_ms=tournament.starts_ms,
        clock=clock,
        ticking=clock.ticking,
        stakes=levels[clock.level - 1],
        next_stakes=levels[clock.level] if clock.level < len(levels) else None,
        until_break_ms=clock.until_break_ms(levels),
        session_left_ms=play_left_ms(tournament, clock.played_ms),
        last_hand=tournament.closing,
        entries_open=bool(open_sessions(tournament)),
        rebuys_open=rebuys_open(tournament),
        entries=tournament.entries,
        left=tournament.left,
        chips_in_play=tournament.chips_in_play,
        average_stack=tournament.chips_in_play // seated if seated else 0,
        pool_cents=prizes.pool(tournament),
        pool_known=prizes.pool_known(tournament),
        prizes=prizes.prize_list(tournament),
    )


def director_view(tournament: Tournament, now_ms: int) -> DirectorView:
    clock, seats = clock_view(tournament, now_ms), tournament.seats
    results = {result.entrant: result for result in results_view(tournament).results}
    return DirectorView(
        clock=clock,
        entrants={
            number: _entrant(tournament, entrant, clock.clock, results.get(number))
            for number, entrant in tournament.entrants.items()
        },
        player_ids={number: entrant.player for number, entrant in tournament.entrants.items()},
        tables=[_table(tournament, seats.tables[number]) for number in sorted(seats.tables)],
        waiting=list(tournament.waiting) if seats.tables and not tournament.rounds else [],
        proposal=_proposal(tournament),
        next_to_break=next_to_break(tournament).number if tournament.balancing and len(seats.tables) > 2 else None,
        on_the_bubble=on_the_bubble(tournament),
        out_this_deal=[bust.entrant for bust in tournament.held_busts],
        rankings=[view for each in tournament.rankings if (view := _ranking(each, results, clock.prizes))],
        deal=dict(tournament.deal),
        deal_agreed=sorted(tournament.deal_agreed & tournament.deal.keys()),
        dispute=tournament.dispute,
        fees_cents=tournament.takings.fee,
        house_cents=prizes.house_money(tournament),
        prizes_published=bool(tournament.published) and list(tournament.published) == clock.prizes,
        missing_chips=dict(tournament.missing_chips),
        log=list(reversed(tournament.log)),
    )


def player_view(tournament: Tournament, number: int, now_ms: int) -> PlayerView:
    clock, entrant, proposal = clock_view(tournament, now_ms), tournament.entrant(number), tournament.proposal
    results = results_view(tournament).results if entrant.status == "out" else []
    table = _table(tournament, tournament.table(entrant.seat.table)) if entrant.seat else None
    queueing = number in tournament.waiting and tournament.seats.tables and not tournament.rounds
    return PlayerView(
        clock=clock,
        me=_entrant(tournament, entrant, clock.clock, next((each for each in results if each.entrant == number), None)),
        table=table.name if table else "",
        moving_to=next((move.to for move in proposal.moves if move.entrant == number), None) if proposal else None,
        place_in_queue=list(tournament.waiting).index(number) + 1 if queueing else None,
        special=table.special if table else "",
        deal_cents=tournament.deal.get(number),
        deal_agreed=number in tournament.deal and number in tournament.deal_agreed,
    )


def seat_list(tournament: Tournament) -> list[tuple[str, Seat]]:
    """For the wall and for seat slips, by name."""
    seats = [(entrant.name, entrant.seat) for entrant in tournament.all_seated() if entrant.seat]
    return sorted(seats, key=lambda each: each[0].casefold())


def _entrant(tournament: Tournament, entrant: Entrant, clock: Clock, result: Result | None) -> EntrantView:
    seated = entrant.seat is not None
    return EntrantView(
        number=entrant.number,
        name=entrant.name,
        status=entrant.status,
        session=tournament.sessions[entrant.session - 1].name if tournament.conditions.sessions else "",
        seat=entrant.seat,
        reserved=entrant.reserved,
        stack=entrant.stack,
        substitute=entrant.substitute,
        away=entrant.away,
        penalty_hands=entrant.penalty_hands,
        penalty_ms=max(0, entrant.penalty_until_ms - clock.played_ms),
        entries=entrant.entries,
        rebuys=entrant.rebuys,
        added_on=entrant.added_on,
        owes_cents=entrant.owes.total,
        offered_rebuy=entrant.number in tournament.offers,
        may_rebuy=seated and not rebuy_bar(tournament, entrant, entrant.stack),
        may_add_on=seated and not add_on_bar(tournament, entrant),
        may_enter=not entrant.playing and not isinstance(session_to_enter(tournament, entrant), Refusal),
        result=result,
    )


def _table(tournament: Tournament, table: Table) -> TableView:
    seats, number, special = tournament.seats, table.number, due_at(tournament, table)
    divided, side = is_divided(tournament), (number - 1) % AREAS_TO_A_TABLE
    playable, rotating = len(table.players) > 1, tournament.conditions.play.rotating_deal
    return TableView(
        number=number,
        name=table_name(tournament, number),
        players=dict(sorted(table.players.items())),
        free=seats.free(table),
        positions=table.positions,
        coming=tournament.positions_after(table.positions, table.players) if playable else None,
        dealer=clockwise(table.players, table.dealer)[0] if playable and rotating else None,
        deck=("red", "blue")[side] if divided else "",
        hands=table.hands,
        state="playing" if number in seats.dealing else "done" if number in seats.done else "waiting",
        special=round_in_words(special) if special else "",
    )


def _proposal(tournament: Tournament) -> ProposalView | None:
    proposal, entrants = tournament.proposal, tournament.entrants
    if proposal is None:
        return None
    moves = [MoveView(m.entrant, entrants[m.entrant].name, entrants[m.entrant].seat, m.to) for m in proposal.moves]
    rule = tournament.rules.seat_ballot if proposal.kind == "redraw" else tournament.rules.seats_fixed
    return ProposalView(tournament.proposals, proposal.kind, proposal.tables, moves, rule.clause)


def _ranking(ranked: e.BustsRanked, results: dict[int, Result], prize_list: list[int]) -> RankingView | None:
    numbers = [number for tier in ranked.tiers for number in tier]
    if not all(number in results for number in numbers):
        return None
    first = min(results[number].place for number in numbers)
    if any(results[number].place != place for number, place in places_from(first, ranked.tiers).items()):
        return None  # a correction or a re-entry has overtaken it
    places, cents = places_from(first, ranked.usual), prizes.prizes_from(first, ranked.usual, prize_list)
    players = [
        Compared(results[n].name, results[n].place, results[n].prize_cents, places[n], cents[n]) for n in numbers
    ]
    return (
        RankingView(players, ranked.clause) if any(each.prize_cents != each.usual_cents for each in players) else None
    )
