"""Keeping the tables even: who should move where, and moving them.

There is at most one proposal at a time. In a live event it stays until the director confirms it or does otherwise.
Online it is carried out as soon as the tables that give up players are between hands, and a move that the director
chooses goes first.
"""

from floorcall.rulebooks import Refusal
from floorcall.tournaments import ballot
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.button import clockwise
from floorcall.tournaments.entrant import Seat
from floorcall.tournaments.occasion import Occasion, reason
from floorcall.tournaments.seats import Table
from floorcall.tournaments.tournament import Tournament


def review(at: Occasion, between_hands: int | None) -> None:
    """`between_hands` is a table that has just reported."""
    tournament = at.tournament
    while True:
        proposal = _proposal(at, between_hands)
        if proposal and tournament.online and _can_move(tournament, proposal, between_hands):
            _carry_out(at, proposal)
            continue
        if proposal != tournament.proposal:
            tournament.record(e.MovesProposed(proposal))
        break
    if tournament.online and proposal and between_hands in proposal.tables:
        tournament.record(e.TableStopped(between_hands))
    elif tournament.seats.stopped and not tournament.clock.by_hand and not (proposal and proposal.kind == "redraw"):
        tournament.record(e.TablesReleased())


def next_to_break(tournament: Tournament) -> Table:
    """The last opened, sparing those with a reserved seat for as long as possible."""
    tables = tournament.seats.tables.values()
    unreserved = (each for each in reversed(tables) if not any(player.reserved for player in tournament.players(each)))
    return next(unreserved, next(reversed(tables)))


def _can_move(tournament: Tournament, proposal: e.Proposal, between_hands: int | None) -> bool:
    dealing = tournament.seats.dealing
    return tournament.stage == "drawn" or all(each == between_hands or each not in dealing for each in proposal.tables)


def _proposal(at: Occasion, between_hands: int | None) -> e.Proposal | None:
    tournament, seats, standing = at.tournament, at.tournament.seats, at.tournament.proposal
    tables = len(seats.tables)
    if standing and standing.kind == "chosen" and not tournament.closing and not seats.done:
        if _still_possible(tournament, standing):
            return standing
        name = tournament.entrants[standing.moves[0].entrant].name
        tournament.record(e.Noted(f"{name} was not moved, because the seats changed first"))
    if tables < 2 or tournament.by_table or tournament.closing or seats.done:
        return None
    if not tournament.balancing:  # each table plays down to its winner, and the winners draw again
        return _redraw(at) if len(seats.largest().players) < 2 else None
    if seats.seated <= min(seats.size, tournament.conditions.play.final_table or seats.size):
        return _redraw(at)
    if tables > 2 and seats.seated <= (tables - 1) * seats.size:
        if standing and standing.kind == "break":
            return _breaking(at, seats.tables[standing.tables[0]], standing.moves)
        return _breaking(at, next_to_break(tournament))
    source, target = seats.largest(), next(seats.smallest_first())
    if len(source.players) - len(target.players) < 2:
        return None
    preferred = between_hands if tournament.online else standing and standing.tables[0]
    if preferred in seats.tables and len(seats.tables[preferred].players) == len(source.players):
        source = seats.tables[preferred]
    move = e.Move(_next_big_blind(tournament, source), Seat(target.number, _worst_seat(tournament, target)))
    return e.Proposal("balance", (move,), (source.number,))


def _still_possible(tournament: Tournament, chosen: e.Proposal) -> bool:
    (move,) = chosen.moves
    seat = tournament.entrants[move.entrant].seat
    return seat is not None and seat.table in chosen.tables and tournament.seats.is_free(move.to)


def _redraw(at: Occasion) -> e.Proposal:
    tournament, standing = at.tournament, at.tournament.proposal
    field = tournament.all_seated()
    if standing and standing.kind == "redraw":
        kept = tuple(move for move in standing.moves if tournament.entrants[move.entrant].seat)
        if len(kept) == len(field):
            return e.Proposal("redraw", kept, standing.tables)
    return e.Proposal("redraw", ballot.draw(at, field), tuple(tournament.seats.tables))


def _breaking(at: Occasion, table: Table, promised: tuple[e.Move, ...] = ()) -> e.Proposal:
    return e.Proposal("break", ballot.draw_empty_seats(at, table, promised), (table.number,))


def _next_big_blind(tournament: Tournament, table: Table) -> int:
    """Or the first player after them whose seat was neither reserved nor just chosen by the director."""
    coming = tournament.positions_after(table.positions, table.players)
    seat = coming.blinds[-1] if coming.blinds else coming.dealt_in[0]
    in_turn = [table.players[each] for each in clockwise(table.players, seat - 1)]
    free = (each for each in in_turn if each != tournament.last_chosen and not tournament.entrants[each].reserved)
    return next(free, in_turn[0])


def _worst_seat(tournament: Tournament, table: Table) -> int:
    """The free seat that the big blind reaches soonest, but not one that would post a small blind first."""

    def hands_to_big_blind(seat: int) -> int:
        positions, occupied = table.positions, {*table.players, seat}
        for hands in range(len(occupied)):
            positions = tournament.positions_after(positions, occupied)
            if seat in positions.blinds:
                return hands if seat == positions.blinds[-1] else tournament.seats.size + 1
        return len(occupied)

    free = tournament.seats.free(table)
    return min(free, key=hands_to_big_blind) if table.players else free[0]


def _carry_out(at: Occasion, proposal: e.Proposal) -> None:
    tournament = at.tournament
    if proposal.kind == "redraw":
        tournament.record(e.SeatsDrawn(proposal.moves))
        at.note(f"Redrew the seats of the last {len(proposal.moves)}", tournament.rules.seat_ballot.clause)
    else:
        for move in proposal.moves:
            _move(at, move)
        if proposal.kind == "break":
            tournament.record(e.TableClosed(proposal.tables[0]))
            at.note(f"Broke table {proposal.tables[0]}", tournament.rules.seats_fixed.clause)
    if tournament.proposal:
        tournament.record(e.MovesProposed(None))


def _move(at: Occasion, move: e.Move, why: str = "") -> None:
    entrant, seat = at.tournament.seated(move.entrant)
    at.tournament.record(e.Seated(move))
    if at.member:
        at.note(f"Moved {entrant.name}", at.tournament.rules.seats_fixed.clause, why, str(seat), str(move.to))


def confirm_moves(at: Occasion, command: c.ConfirmMoves) -> None:
    at.require_live("move the players")
    _require_deal_over(at.tournament)
    if at.tournament.proposal is None or command.proposal != at.tournament.proposals:
        raise Refusal("stale", "The moves have changed since you looked. Nothing was done.")
    _carry_out(at, at.tournament.proposal)


def move_player(at: Occasion, command: c.MovePlayer) -> None:
    tournament, move = at.tournament, e.Move(command.entrant, command.to)
    _require_moves(tournament)
    if not tournament.seats.is_free(move.to):
        raise Refusal("seat-taken", f"There is no empty seat at {move.to}.")
    if not tournament.online:
        _move(at, move, reason(command.why))
        return
    (entrant, seat), clause = tournament.seated(move.entrant), tournament.rules.seats_fixed.clause
    if (standing := tournament.proposal) and standing.kind == "chosen" and standing.moves[0].entrant != move.entrant:
        name = tournament.entrants[standing.moves[0].entrant].name
        raise Refusal("move-waiting", f"{name} moves when their hand ends. Choose the next move after that.")
    at.note(f"Chose to move {entrant.name}", clause, reason(command.why), str(seat), str(move.to))
    tournament.record(e.MovesProposed(e.Proposal("chosen", (move,), (seat.table,))))


def break_table(at: Occasion, command: c.BreakTable) -> None:
    tournament, table = at.tournament, at.tournament.table(command.table)
    _require_moves(tournament)
    if not tournament.proposal or tournament.proposal.kind != "break":
        raise Refusal("no-break", "No table is due to break.")
    before, clause = f"table {tournament.proposal.tables[0]}", tournament.rules.seats_fixed.clause
    at.note("Chose another table to break", clause, reason(command.why), before, f"table {table.number}")
    tournament.record(e.MovesProposed(_breaking(at, table)))


def _require_deal_over(tournament: Tournament) -> None:
    if tournament.mid_deal:
        raise Refusal("hand-for-hand", "Move nobody until every table has finished this hand.")


def _require_moves(tournament: Tournament) -> None:
    _require_deal_over(tournament)
    if not tournament.balancing:
        raise Refusal("seats-fixed", "Players keep their seats for this session.", tournament.rules.seats_fixed.clause)
