"""What a table and its tournament tell each other. Most hands are the table's own affair, and are never reported.

Before each hand a table reads its `TableOrders`. It keeps its own stacks and button: it starts a newcomer from `stack`,
and adds to a player it already has whatever `issued` has grown by since it last looked. After a hand it sends
`HandEnded` if somebody has no chips, or if its orders then say `report`. Whenever it is between hands and they say
`awaited`, it sends one at once with `played` false.
"""

from msgspec import Struct

from floorcall.rulebooks import Refusal, TableSign
from floorcall.tournaments import commands as c
from floorcall.tournaments import discipline, eliminations, levels, special_rounds
from floorcall.tournaments import events as e
from floorcall.tournaments.button import Positions, positions_at
from floorcall.tournaments.conditions.terms import SpecialRound
from floorcall.tournaments.deals import within_reach
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.purchases import rebuys_open
from floorcall.tournaments.seats import Table
from floorcall.tournaments.tournament import Tournament


class SeatOrders(Struct, frozen=True):
    entrant: int
    player: str
    name: str
    stack: int
    issued: int
    away: bool  # dealt in and posts; `rules.absent_hand` says when the hand dies
    barred: bool  # dealt in and posts, and the hand is dead


class TableOrders(Struct, frozen=True):
    opening: int  # when this changes, the table starts afresh
    sign: TableSign
    seats: dict[int, SeatOrders]
    positions: Positions | None  # as last told
    deal: bool  # whether a hand may begin
    special: SpecialRound | None  # what a hand that begins now is
    report: bool
    awaited: bool


def table_orders(tournament: Tournament, number: int, now_ms: int) -> TableOrders | None:
    """None if the table is not in play."""
    table = tournament.seats.tables.get(number)
    if table is None:
        return None
    clock, players, proposal = tournament.clock_at(now_ms), tournament.players(table), tournament.proposal
    seats = {
        each.seat.number: SeatOrders(
            each.number,
            each.player,
            each.substitute or each.name,
            each.stack,
            each.issued,
            each.away,
            each.is_barred(clock.played_ms),
        )
        for each in players
        if each.seat
    }
    dealing = tournament.stage == "playing" and number in tournament.seats.dealing
    giving_up = tournament.online and not clock.by_hand and proposal is not None and number in proposal.tables
    awaited = dealing and (tournament.closing or giving_up or any(each.leaving for each in players))
    special = special_rounds.due_at(tournament, table)
    counting = clock.by_hand or tournament.session.hands or tournament.conditions.levels[clock.level - 1].hands
    stacks_matter = special or rebuys_open(tournament) or within_reach(tournament)
    watched = stacks_matter or clock.paused or any(each.penalty_hands for each in players)
    contested = sum(each.stack > 0 for each in players) > 1
    return TableOrders(
        opening=table.opening,
        sign=tournament.sign(clock.level),
        seats=seats,
        positions=table.positions,
        deal=dealing and contested and not (awaited or clock.paused or clock.break_ms),
        special=special,
        report=bool(awaited or counting or watched),
        awaited=awaited,
    )


def set_button(at: Occasion, command: c.SetButton) -> None:
    at.require_live("move the button")
    tournament, table = at.tournament, at.tournament.table(command.seat.table)
    if not 1 <= command.seat.number <= tournament.seats.size:
        raise Refusal("no-seat", f"This tournament has no {command.seat}.")
    blinds = len(tournament.sign(tournament.clock.level).blinds)
    positions = positions_at(command.seat.number, table.players, blinds, tournament.rules)
    tournament.record(e.ButtonTold(table.number, positions))


def hand_ended(at: Occasion, report: c.HandEnded) -> None:
    at.require_stage("playing")
    tournament, table = at.tournament, at.tournament.table(report.table)
    stacks, busts = _checked(tournament, table, report)
    special = special_rounds.check_report(tournament, table, report) if report.special else None

    if positions := report.positions or (report.played and tournament.positions_after(table.positions, table.players)):
        tournament.record(e.ButtonTold(table.number, positions))
    if stacks:
        tournament.record(e.StacksTold(stacks))
    if report.played:
        _count_hand(at, table, report)
    if tournament.closing or 0 < tournament.session.hands <= table.hands:
        if not tournament.conditions.bracket:
            tournament.record(e.TableStopped(table.number, for_good=True))
    elif tournament.clock.by_hand and report.played:
        tournament.record(e.TableStopped(table.number))

    leaving = [(entrant, entrant.leaving) for entrant in tournament.players(table) if entrant.leaving]
    eliminations.bust(at, busts, report.cuts, offer_rebuy=True)
    if special:
        special_rounds.settle(at, table, special, report)
    for entrant, ground in leaving:
        discipline.put_out(at, entrant, ground)


def _checked(tournament: Tournament, table: Table, report: c.HandEnded) -> tuple[dict[int, int], list[c.Bust]]:
    """The stacks, with any chips that were bought during the hand, and who really has none."""
    players = {entrant.number: entrant for entrant in tournament.players(table)}
    out = {each.entrant: each for each in report.out}
    for number in (report.stacks.keys() | out.keys()) - players.keys():
        raise Refusal("not-at-table", f"{tournament.entrant(number).name} is not at table {table.number}.")
    if report.played and len(players) < 2:
        raise Refusal("no-hand", f"Table {table.number} has too few players for a hand.")
    told = report.positions
    if told and not all(1 <= seat <= tournament.seats.size for seat in (told.button, *told.blinds, *told.dealt_in)):
        raise Refusal("no-seat", f"The seats are numbered from 1 to {tournament.seats.size}.")

    stacks = {
        number: chips + players[number].issued - report.issued.get(number, players[number].issued)
        for number, chips in (report.stacks | dict.fromkeys(out, 0)).items()
    }
    gained = sum(chips - players[number].stack for number, chips in stacks.items())
    if tournament.online and gained:
        message = f"Table {table.number} reports {gained:+,} chips that no hand can account for."
        raise Refusal("count", message, tournament.rules.chips_counted.clause)
    already_out = tournament.offers.keys() & stacks.keys() | {each.entrant for each in tournament.held_busts}
    busts = [
        out[number] if number in out and out[number].began else c.Bust(number, players[number].stack)
        for number in out | stacks
        if not stacks[number] and number not in already_out
    ]
    eliminations.check_busts(tournament, busts)
    return stacks, busts


def _count_hand(at: Occasion, table: Table, report: c.HandEnded) -> None:
    tournament = at.tournament
    serving = [entrant.number for entrant in tournament.players(table) if entrant.penalty_hands]
    sat_out = tuple(number for number in serving if report.sat_out is None or number in report.sat_out)
    tournament.record(e.HandCounted(table.number, sat_out, report.special))
    schedule, level = tournament.conditions.levels, tournament.clock.level
    if level < len(schedule) and 0 < schedule[level - 1].hands <= table.level_hands:
        levels.set_clock(at, at.clock.after_level(schedule))
