"""A session from its ballot to its end, when the players left are placed by their stacks and the best go on."""

from collections import defaultdict
from itertools import islice

from floorcall.room.durations import MINUTE_MS
from floorcall.rulebooks import Refusal, how_many
from floorcall.tournaments import ballot, bracket, eliminations, entries, levels, play_offs
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.chips import require_full_count
from floorcall.tournaments.entrant import Finish
from floorcall.tournaments.occasion import Occasion, reason
from floorcall.tournaments.ranking import break_ties, cutting, highest_first
from floorcall.tournaments.tournament import Tournament


def too_few(tournament: Tournament) -> Refusal | None:
    least = max(2, tournament.conditions.entry.least_entrants)
    if tournament.session_number > 1 or tournament.rounds:
        return None
    if tournament.left < least:
        return Refusal("too-few", f"The tournament needs {least} entrants, and has {tournament.left}.")
    unpaid, paid = tournament.rules.unpaid_eliminated, sum(not each.owes.total for each in tournament.waiting.values())
    if tournament.conditions.bracket and unpaid.value and paid < 2:
        return Refusal("unpaid", "Fewer than two entrants have paid.", unpaid.clause)
    return None


def draw_seats(at: Occasion, command: c.DrawSeats | None = None) -> None:
    at.require_stage("entries")
    tournament, conditions = at.tournament, at.tournament.conditions
    if refusal := too_few(tournament):
        raise refusal
    if conditions.bracket:
        entries.drop_unpaid(at)  # now, since a bracket has no room for a gap
        bracket.draw_round(at)
        what = f"Drew round {len(tournament.rounds)}"
    else:
        field = list(islice(tournament.waiting.values(), conditions.tables * conditions.seats or None))
        for entrant in field:
            ballot.stake(tournament, entrant)
        tournament.record(e.SeatsDrawn(ballot.draw(at, field)))
        what = f"Drew {how_many(len(field), 'seat')} at {how_many(len(tournament.seats.tables), 'table')}"
    tournament.record(e.StageReached("drawn"))
    at.note(what, tournament.rules.seat_ballot.clause)


def start(at: Occasion, command: c.Start | None = None) -> None:
    tournament = at.tournament
    if tournament.stage == "entries":
        draw_seats(at)
    at.require_stage("drawn")
    entries.drop_unpaid(at)
    tournament.record(e.StartSet(None))
    tournament.record(e.StageReached("playing"))
    at.note(f"Started {tournament.session.name}" if tournament.conditions.sessions else "Started play")
    levels.start_clock(at)


def play_left_ms(tournament: Tournament, played_ms: int) -> int | None:
    minutes = 0 if tournament.conditions.bracket else tournament.session.minutes
    return max(0, minutes * MINUTE_MS - played_ms) if minutes else None


def call_last_hand(at: Occasion) -> None:
    at.tournament.record(e.LastHandCalled())
    at.note("The session ends when the hands in play have finished", at.tournament.rules.winners_by_table.clause)


def is_decided(tournament: Tournament) -> bool:
    """Whether only those who advance are left, or every online table has played its last hand."""
    seats = tournament.seats
    if tournament.online and (tournament.closing or seats.done) and not seats.dealing and not seats.stopped:
        return True
    if tournament.by_table and seats.tables:
        return len(seats.largest().players) <= seats.fewest
    return seats.seated + len(tournament.waiting) <= (1 if tournament.in_final else max(1, tournament.session.advance))


def end_session(at: Occasion, command: c.EndSession) -> None:
    at.require_stage("playing")
    tournament, seats = at.tournament, at.tournament.seats
    if tournament.conditions.bracket:
        raise Refusal("bracket", "A round of a bracket ends when its matches do.")
    if tournament.held_busts:
        raise Refusal("hand-for-hand", "Finish the hand-for-hand deal first.")
    due = tournament.closing or (seats.done and not seats.dealing)
    why = command.why if due else reason(command.why, "the reason for ending the session before its time")
    if not tournament.online:
        require_full_count(at, command.stacks)
    at.note("Ended the session", None if due else tournament.rules.session_cut_short.clause, why)
    if tournament.online:
        call_last_hand(at)
    else:
        play_offs.record_results(at, command.play_off)
        close(at, command.cuts, command.play_off)


def close(at: Occasion, cuts: c.Cuts, play_off: c.Amounts | None = None) -> None:
    tournament = at.tournament
    eliminations.lapse_offers(at, every=True)
    for entrant in list(tournament.waiting.values()):
        if entries.has_yet_to_play(tournament, entrant):
            entries.take_back_entry(tournament, entrant, entrant.last_entry)
            tournament.record(e.Noted(f"{entrant.name} never had a seat, and is refunded"))
    _place_survivors(at, cuts, play_off)
    was_final = tournament.in_final
    if not was_final:
        _send_on_qualifiers(at, cuts)
    tournament.record(e.SessionEnded())
    tournament.record(e.StageReached("finished" if was_final else "entries"))
    if tournament.session.kind == "repechage" and not entries.price_of(tournament, tournament.session_number).total:
        for entrant in tournament.entrants.values():
            if entrant.status == "out" and entrant.finish and not entrant.finish.forfeited:
                tournament.record(e.Booked(entrant.number, tournament.session_number))


def _place_survivors(at: Occasion, cuts: c.Cuts, play_off: c.Amounts | None) -> None:
    tournament, tie = at.tournament, at.tournament.rules.closing_tie
    tiers = highest_first({each.number: each.stack for each in tournament.in_session()})
    if tie.value == "high-card":
        tiers = break_ties(tiers, cutting(at, cuts, tie.clause))
    elif play_off:
        tiers = break_ties(tiers, play_offs.by_result(play_off))
    moment = max(tournament.moments, len(tournament.rounds)) + 1
    for rank, tier in enumerate(tiers):
        for entrant in map(tournament.entrant, tier):
            finish = Finish(tournament.session_number, moment, rank, entrant.seat, entrant.stack)
            tournament.record(e.Eliminated(entrant.number, finish))


def _send_on_qualifiers(at: Occasion, cuts: c.Cuts) -> None:
    """By finishing order, so that a place which no survivor fills goes to the last player out."""
    tournament, advance = at.tournament, max(1, at.tournament.session.advance)
    groups: defaultdict[int, dict[int, Finish]] = defaultdict(dict)
    for number, entrant in tournament.entrants.items():
        finish = entrant.finish
        if entrant.status == "out" and finish and finish.session == tournament.session_number and not finish.forfeited:
            groups[finish.seat.table if finish.seat and tournament.by_table else 0][number] = finish
    cut = cutting(at, cuts, tournament.rules.closing_tie.clause)
    for finishes in groups.values():
        through: list[int] = []
        for order in sorted({finish.order for finish in finishes.values()})[:advance]:
            tied = [number for number, finish in finishes.items() if finish.order == order]
            too_many = len(through) < advance < len(through) + len(tied)
            through += [number for (number,) in cut(tied)] if too_many else tied
        for number in through[:advance]:
            tournament.record(e.Booked(number, len(tournament.sessions)))
            what = f"{tournament.entrants[number].name} goes through to {tournament.sessions[-1].name}"
            tournament.record(e.Noted(what, tournament.rules.winners_by_table.clause))
