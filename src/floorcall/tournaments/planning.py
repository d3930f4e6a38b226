"""The event as a whole: announcing it, changing its arrangements, and calling it off."""

from floorcall.room.money import dollars
from floorcall.room.tables.seats import TABLE_NAME_LENGTH
from floorcall.room.typed import checked_name
from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.conditions.terms import Conditions, level_sign
from floorcall.tournaments.occasion import Occasion, reason


def set_conditions(at: Occasion, conditions: Conditions) -> None:
    for level in range(1, len(conditions.levels) + 1):
        level_sign(conditions, level)  # refuses stakes that the rulebook does not allow
    at.tournament.record(e.ConditionsSet(conditions))


def amend(at: Occasion, command: c.Amend) -> None:
    tournament, old, new = at.tournament, at.tournament.conditions, command.conditions
    if tournament.stage != "entries" or tournament.session_number > 1 or tournament.rounds:
        message = "The conditions cannot change once the seats are drawn."
        raise Refusal("conditions-fixed", message, tournament.rules.tournament_limits.clause)
    if tournament.entrants and _bargain(old) != _bargain(new):
        message = "Entries have been taken, so the rulebook, dealing, price, seats and sessions must stay as they are."
        raise Refusal("conditions-fixed", message)
    set_conditions(at, new)
    at.note("Amended the conditions", tournament.rules.conditions_shown.clause)


def _bargain(conditions: Conditions) -> object:
    entry, kinds = conditions.entry, [session.kind for session in conditions.sessions]
    return conditions.rulebook, conditions.dealing, conditions.seats, entry.buy_in_cents, entry.fee_cents, kinds


def set_start(at: Occasion, command: c.SetStart) -> None:
    at.require_stage("entries", "drawn")
    notice = reason(command.notice, "the notice that the players had")
    at.tournament.record(e.StartSet(command.starts_ms))
    at.note("Changed the starting time", at.tournament.rules.start_altered.clause, notice)


def name_tables(at: Occasion, command: c.NameTables) -> None:
    names = tuple(checked_name(name, TABLE_NAME_LENGTH) for name in command.names)
    at.tournament.record(e.TablesNamed(names))
    at.note("Set tables aside for the tournament", at.tournament.rules.tournament_tables.clause, after=", ".join(names))


def cancel(at: Occasion, command: c.Cancel) -> None:
    at.require_stage("entries", "drawn", "playing", "finished")
    tournament, why = at.tournament, reason(command.why)
    refunds = sum(entrant.paid.total for entrant in tournament.entrants.values())
    for entrant in tournament.entrants.values():
        if entrant.charged.total:
            tournament.record(e.Credited(entrant.number, entrant.charged))
        if entrant.playing:
            tournament.record(e.Withdrawn(entrant.number))
    tournament.record(e.SessionEnded())
    tournament.record(e.StageReached("cancelled"))
    at.note(f"Cancelled the tournament, and refunded {dollars(refunds)}", tournament.rules.cancellation.clause, why)
