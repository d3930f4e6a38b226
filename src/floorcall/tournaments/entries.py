"""Entering, paying, withdrawing, and handing an entry on."""

from floorcall.room.durations import MINUTE_MS
from floorcall.room.money import dollars
from floorcall.room.typed import checked_name
from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.chips import set_stack
from floorcall.tournaments.conditions.terms import MOST_ENTRANTS
from floorcall.tournaments.entrant import Entrant, Price, Seat
from floorcall.tournaments.occasion import Occasion, reason
from floorcall.tournaments.purchases import buy_back_bar
from floorcall.tournaments.tournament import Tournament, identity

NAME_LENGTH = 60


def price_of(tournament: Tournament, session: int) -> Price:
    entry, own = tournament.conditions.entry, tournament.sessions[session - 1]
    priced = own.buy_in_cents or own.fee_cents or not tournament.is_opening(session)
    return Price(own.buy_in_cents, own.fee_cents) if priced else Price(entry.buy_in_cents, entry.fee_cents)


def open_sessions(tournament: Tournament) -> list[int]:
    """Those that can be entered now."""
    if tournament.over or tournament.entries_closed or tournament.rounds:
        return []
    current = tournament.session_number
    later = [number for number in range(current + 1, len(tournament.sessions) + 1) if tournament.is_opening(number)]
    in_time = tournament.stage != "playing" or (
        tournament.clock.selling_level <= tournament.conditions.entry.late_until_level
        and not (tournament.closing or tournament.seats.done)
    )
    for_sale = tournament.is_opening(current) or price_of(tournament, current).total > 0
    return [current, *later] if in_time and for_sale else later


def session_to_enter(tournament: Tournament, entrant: Entrant | None, wanted: int = 0) -> int | Refusal:
    """The session that a newcomer (None) or an earlier entrant would join, or why there is none."""
    terms, sessions = tournament.conditions.entry, open_sessions(tournament)
    if not sessions:
        closed = f"level {terms.late_until_level}" if terms.late_until_level else "the start"
        return Refusal("entries-closed", f"Entries have closed. The conditions take none after {closed}.")
    if entrant and entrant.status != "withdrawn":
        if bar := _re_entry_bar(tournament, entrant, sessions[0]):
            return bar
        if tournament.session.kind == "heat":
            sessions = [number for number in sessions if number != entrant.session]
    elif tournament.field_size >= (terms.most_entrants or MOST_ENTRANTS):
        return Refusal("full", f"The field is limited to {terms.most_entrants or MOST_ENTRANTS:,}.")
    else:
        sessions = [number for number in sessions if tournament.sessions[number - 1].kind != "repechage"]
    sessions = [number for number in sessions if wanted in (0, number)]
    if not sessions:
        return Refusal("session", "That session is not open to this entry." if wanted else "No session is open to it.")
    session = min(sessions, key=lambda number: _booked(tournament, number))
    capacity = tournament.conditions.tables * tournament.conditions.seats
    if not terms.reserves and 0 < capacity <= _booked(tournament, session):
        return Refusal("full", f"All {capacity} seats are taken, and the conditions allow no reserves.")
    return session


def _booked(tournament: Tournament, session: int) -> int:
    return len(tournament.booked[session]) + (tournament.seats.seated if session == tournament.session_number else 0)


def _re_entry_bar(tournament: Tournament, entrant: Entrant, session: int) -> Refusal | None:
    single, most = tournament.rules.single_entry, tournament.conditions.entry.re_entries
    if entrant.playing:
        return Refusal("entered", f"{entrant.name} is already entered.", single.clause if single.value else None)
    if single.value:
        return Refusal("single-entry", f"{entrant.name} has had the one entry allowed.", single.clause)
    if entrant.finish and entrant.finish.forfeited:
        return Refusal("disqualified", f"{entrant.name} was disqualified.", tournament.rules.disqualification.clause)
    if bar := buy_back_bar(tournament, entrant):
        return bar
    if tournament.is_opening(session) and entrant.entries > most:
        allowed = {0: "no re-entry", 1: "one re-entry"}.get(most, f"{most} re-entries")
        return Refusal(
            "re-entries", f"{entrant.name} cannot enter again: the conditions allow {allowed}.", single.clause
        )
    return None


def enter(at: Occasion, command: c.Enter) -> None:
    tournament, name = at.tournament, checked_name(command.name, NAME_LENGTH)
    rules, terms = tournament.rules, tournament.conditions.entry
    known = tournament.known.get(identity(command.player, name))
    session = session_to_enter(tournament, known, command.session)
    if isinstance(session, Refusal):
        raise session
    price, again = price_of(tournament, session), bool(known and known.entries)
    paid = {"all": price, "fee": Price(fee=price.fee), "nothing": Price()}[command.paid]
    late = tournament.stage == "playing" and session == tournament.session_number
    if terms.signed and not command.signed and not again:
        raise Refusal("unsigned", f"{name} must first agree to the conditions in writing.", rules.entry_signed.clause)
    if terms.members_only and not command.member and not again:
        raise Refusal("members-only", "This tournament is for members only.", rules.entry_members.clause)
    if late and paid != price and rules.unpaid_eliminated.value:
        raise Refusal("unpaid", f"Play has begun, so {name} must pay to enter.", rules.unpaid_eliminated.clause)
    number = known.number if known else len(tournament.entrants) + 1
    _check_reservation(tournament, number, command.reserved)

    if not known:
        tournament.record(e.Registered(number, command.player, name))
    early = not late and not again and not rules.equal_stacks.value
    tournament.record(e.Entered(number, session, price, terms.early_chips * early, command.signed))
    if paid.total:
        tournament.record(e.Paid(number, paid, "entry"))
    if command.reserved:
        tournament.record(e.SeatReserved(number, command.reserved))
    owing = f", with {dollars((price - paid).total)} to pay" if paid != price else ""
    at.note(f"{'Re-entered' if again else 'Entered'} {name}{owing}", rules.single_entry.clause if again else None)


def pay(at: Occasion, command: c.Pay) -> None:
    entrant = at.tournament.entrant(command.entrant)
    owed = entrant.owes
    if not owed.total:
        raise Refusal("paid", f"{entrant.name} owes nothing.")
    at.tournament.record(e.Paid(entrant.number, owed, "entry"))
    at.note(f"Took {dollars(owed.total)} from {entrant.name}")


def take_back_entry(tournament: Tournament, entrant: Entrant, credit: Price) -> None:
    set_stack(tournament, entrant, 0, "entry withdrawn")
    tournament.record(e.Credited(entrant.number, credit))
    tournament.record(e.Withdrawn(entrant.number))
    if entrant.reserved:
        tournament.record(e.SeatReserved(entrant.number, None))


def has_yet_to_play(tournament: Tournament, entrant: Entrant) -> bool:
    """On their latest entry."""
    if tournament.rounds or not entrant.playing or not tournament.is_opening(entrant.session):
        return False
    return tournament.stage == "drawn" if entrant.seat else not entrant.stack


def withdraw(at: Occasion, command: c.Withdraw) -> None:
    at.require_stage("entries", "drawn", "playing")
    tournament, entrant = at.tournament, at.tournament.entrant(command.entrant)
    rule, minutes = tournament.rules.withdrawal_refunded, tournament.conditions.entry.withdrawal_minutes
    if not has_yet_to_play(tournament, entrant):
        raise Refusal("played", f"{entrant.name} has no entry that has yet to be played.", rule.clause)
    starts_ms = tournament.starts_ms
    in_time = minutes is not None and (starts_ms is None or at.now_ms <= starts_ms - minutes * MINUTE_MS)
    reserve = tournament.stage != "entries" and entrant.number in tournament.waiting
    refunded = bool(command.mistake.strip()) or reserve or (rule.value and in_time)
    take_back_entry(tournament, entrant, entrant.last_entry if refunded else entrant.owes)
    at.note(f"Withdrew {entrant.name}, {'with' if refunded else 'without'} a refund", rule.clause, command.mistake)


def drop_unpaid(at: Occasion) -> None:
    """As play starts, where the rulebook lets nobody start on credit."""
    tournament, rule = at.tournament, at.tournament.rules.unpaid_eliminated
    if rule.value and not tournament.rounds:
        for entrant in tournament.in_session():
            if entrant.owes.total:
                take_back_entry(tournament, entrant, entrant.owes)
                at.note(f"Eliminated {entrant.name}, who had not paid; any fee is kept", rule.clause)


def reserve_seat(at: Occasion, command: c.ReserveSeat) -> None:
    entrant = at.tournament.entrant(command.entrant)
    _check_reservation(at.tournament, entrant.number, command.seat)
    at.tournament.record(e.SeatReserved(entrant.number, command.seat))
    at.note(f"Reserved {command.seat or 'no seat'} for {entrant.name}", at.tournament.rules.seat_ballot.clause)


def _check_reservation(tournament: Tournament, entrant: int, seat: Seat | None) -> None:
    if seat is None:
        return
    conditions = tournament.conditions
    if not (1 <= seat.number <= conditions.seats and 1 <= seat.table <= (conditions.tables or MOST_ENTRANTS)):
        raise Refusal("no-seat", f"This tournament has no {seat}.")
    if (holder := tournament.reservations.get(seat, entrant)) != entrant:
        raise Refusal("seat-taken", f"That seat is reserved for {tournament.entrants[holder].name}.")


def transfer(at: Occasion, command: c.Transfer) -> None:
    tournament, entrant = at.tournament, at.tournament.entrant(command.entrant)
    clause = tournament.rules.substitutes.clause
    if not tournament.conditions.play.transfers:
        raise Refusal("no-transfers", "The conditions do not let an entry be moved to another session.", clause)
    if not has_yet_to_play(tournament, entrant):
        raise Refusal("played", f"{entrant.name} has no entry that has yet to be played.", clause)
    if command.session not in open_sessions(tournament) or not tournament.is_opening(command.session):
        raise Refusal("session", "That session is not open to this entry.", clause)
    before, after = (tournament.sessions[number - 1].name for number in (entrant.session, command.session))
    set_stack(tournament, entrant, 0, "entry transferred")
    tournament.record(e.Booked(entrant.number, command.session))
    at.note(f"Transferred {entrant.name}", clause, before=before, after=after)


def substitute(at: Occasion, command: c.Substitute) -> None:
    tournament, entrant = at.tournament, at.tournament.entrant(command.entrant)
    clause = tournament.rules.substitutes.clause
    at.require_live("are played by the entrants")
    if not tournament.conditions.play.substitutes:
        raise Refusal("no-substitutes", "The conditions allow no substitutes.", clause)
    if not entrant.playing:
        raise Refusal("out", f"{entrant.name} is no longer in the tournament.")
    name = checked_name(command.name, NAME_LENGTH) if command.name.strip() else ""
    tournament.record(e.Substituted(entrant.number, name))
    at.note(f"Let {name} play for {entrant.name}" if name else f"{entrant.name} took their own seat again", clause)


def close_entries(at: Occasion, command: c.CloseEntries) -> None:
    at.require_stage("drawn", "playing")
    at.note("Closed entries, rebuys and add-ons", why=reason(command.why))
    at.tournament.record(e.EntriesClosed())
