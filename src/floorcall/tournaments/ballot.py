"""Drawing seats by lot: for the whole field, for a latecomer, and for the players of a broken table."""

from collections.abc import Sequence
from heapq import heapify, heapreplace
from itertools import count, islice

from floorcall.tournaments import events as e
from floorcall.tournaments.chips import starting_stack
from floorcall.tournaments.entrant import Entrant, Seat
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.seats import Table
from floorcall.tournaments.tournament import Tournament


def draw(at: Occasion, field: Sequence[Entrant]) -> tuple[e.Move, ...]:
    """On as few tables as will hold them, evenly. A reserved seat goes to its holder while its table is needed."""
    size = at.tournament.conditions.seats
    wanted = sorted({entrant.reserved.table for entrant in field if entrant.reserved})
    numbers = [*wanted, *(number for number in range(1, len(field) + 1) if number not in wanted)]
    taken: dict[int, set[int]] = {number: set() for number in numbers[: -(-len(field) // size)]}
    moves, others = [], []
    for entrant in field:
        if entrant.reserved and entrant.reserved.table in taken:
            moves.append(e.Move(entrant.number, entrant.reserved))
            taken[entrant.reserved.table].add(entrant.reserved.number)
        else:
            others.append(entrant.number)
    return (*moves, *_share_out(at, others, taken))


def draw_empty_seats(at: Occasion, table: Table, promised: Sequence[e.Move]) -> tuple[e.Move, ...]:
    """Seats at other tables for this one's players. What was `promised` stands while it can."""
    seats, players = at.tournament.seats, table.players.values()
    kept = [move for move in promised if move.entrant in players and seats.is_free(move.to)]
    emptiest = islice((each for each in seats.smallest_first() if each is not table), len(players))
    taken = {each.number: set(each.players) for each in emptiest}
    for move in kept:
        taken.setdefault(move.to.table, set(seats.tables[move.to.table].players)).add(move.to.number)
    settled = {move.entrant for move in kept}
    return (*kept, *_share_out(at, [entrant for entrant in players if entrant not in settled], taken))


def _share_out(at: Occasion, entrants: Sequence[int], taken: dict[int, set[int]]) -> list[e.Move]:
    """Each in random order takes a random seat at whichever table has fewest."""
    everywhere = range(1, at.tournament.conditions.seats + 1)
    free = {table: at.shuffled([seat for seat in everywhere if seat not in seats]) for table, seats in taken.items()}
    sizes = [(len(seats), table) for table, seats in taken.items()]
    heapify(sizes)
    moves = []
    for entrant in at.shuffled(entrants):
        size, table = sizes[0]
        heapreplace(sizes, (size + 1, table))
        moves.append(e.Move(entrant, Seat(table, free[table].pop())))
    return moves


def stake(tournament: Tournament, entrant: Entrant) -> None:
    """A full stack, unless they are coming back to chips of their own."""
    if not entrant.stack:
        tournament.record(e.ChipsIssued(entrant.number, starting_stack(tournament) + entrant.early_chips, "stack"))


def seat_waiting(at: Occasion) -> None:
    """In order, for as long as there are seats."""
    tournament = at.tournament
    while tournament.waiting:
        entrant = next(iter(tournament.waiting.values()))
        seat = _seat_for(at, entrant)
        if seat is None:
            return
        stake(tournament, entrant)
        tournament.record(e.Seated(e.Move(entrant.number, seat)))


def _seat_for(at: Occasion, entrant: Entrant) -> Seat | None:
    """Opens a table if need be, provided that others can then be moved to it."""
    tournament, seats = at.tournament, at.tournament.seats
    if entrant.reserved and seats.is_free(entrant.reserved):
        return entrant.reserved
    table = next(seats.smallest_first(), None)
    if table is None or len(table.players) == seats.size:
        if table and (not tournament.balancing or len(seats.tables) == tournament.conditions.tables):
            return None
        number = next(number for number in count(1) if number not in seats.tables)
        tournament.record(e.TableOpened(number))
        table = tournament.table(number)
    return Seat(table.number, at.shuffled(tournament.seats.free(table))[0])
