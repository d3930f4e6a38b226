"""Absence, penalties, disqualification, and winners who turn out to be ineligible."""

from msgspec.structs import replace

from floorcall.room.durations import MINUTE_MS
from floorcall.rulebooks import Refusal, either, how_many
from floorcall.tournaments import bracket
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.chips import tell_stacks
from floorcall.tournaments.eliminations import remove
from floorcall.tournaments.entrant import Entrant, Ground, Price
from floorcall.tournaments.entries import take_back_entry
from floorcall.tournaments.occasion import Occasion, reason
from floorcall.tournaments.prizes import give_prizes, paid_places
from floorcall.tournaments.tournament import Tournament

GROUNDS: dict[Ground, str] = {
    "breach": "breaking the rules",
    "adding-chips": "adding to their chips improperly",
    "hiding-chips": "hiding chips",
    "refusing-to-post": "refusing to post",
    "no-show": "not taking their seat",
    "ejected": "being asked to leave the venue",
}


def mark_away(at: Occasion, command: c.MarkAway) -> None:
    entrant, _ = at.tournament.seated(command.entrant)
    if entrant.away != command.away:
        at.tournament.record(e.AwayMarked(entrant.number, command.away))


def penalise(at: Occasion, command: c.Penalise) -> None:
    """A further penalty is served after any of its kind that is still running."""
    at.require_stage("playing")
    tournament, rules, why = at.tournament, at.tournament.rules, reason(command.why)
    (entrant, seat), kind, length = tournament.seated(command.entrant), command.kind, command.length
    if kind == "warning":
        at.note(f"Warned {entrant.name}", rules.penalty_hands.clause, why)
        return
    if kind == "lifted":
        tournament.record(e.Penalised(entrant.number))
        at.note(f"Lifted the penalty on {entrant.name}", rules.penalty_hands.clause, why)
        return
    menu = {"minutes": rules.penalty_minutes, "hands": rules.penalty_hands, "rounds": rules.penalty_rounds}[kind]
    players, allowed = len(tournament.table(seat.table).players), menu.value
    if kind == "hands" and allowed:  # so many rounds are a number of hands too
        allowed = tuple(sorted({*allowed, *(rounds * players for rounds in rules.penalty_rounds.value)}))
    if not length or (allowed and length not in allowed):
        message = f"A penalty is of {either(allowed or ['one or more'])} {kind}, not {length}."
        raise Refusal("penalty", message, menu.clause)
    hands, until_ms = entrant.penalty_hands, entrant.penalty_until_ms
    if kind == "minutes":
        until_ms, what = max(until_ms, at.clock.played_ms) + length * MINUTE_MS, how_many(length, "minute")
    else:
        more = length * (players if kind == "rounds" else 1)
        hands, what = hands + more, how_many(more, "hand")
    tournament.record(e.Penalised(entrant.number, hands, until_ms))
    at.note(f"Gave {entrant.name} a penalty of {what}", menu.clause, why)


def hidden_chips(at: Occasion, command: c.HiddenChips) -> None:
    at.require_stage("playing")
    at.require_live("hold the chips")
    tournament, rule = at.tournament, at.tournament.rules.hidden_chips
    entrant, _ = tournament.seated(command.entrant)
    stack = entrant.stack if command.stack is None else command.stack
    if not 0 < command.chips <= stack:
        raise Refusal("count", f"{entrant.name} is counted at {stack:,}. Give their stack, with the hidden chips.")
    if rule.value == "disqualified":
        disqualify(at, c.Disqualify(entrant.number, f"Hid {command.chips:,} in chips", "hiding-chips", stack))
        return
    tell_stacks(at, {entrant.number: stack})
    at.note(f"Took {command.chips:,} hidden chips from {entrant.name}, and out of play", rule.clause)
    if command.chips < stack:
        tournament.record(e.ChipsIssued(entrant.number, -command.chips, "hidden"))
    else:
        _take_from_table(at, entrant, forfeited=False)


def disqualify(at: Occasion, command: c.Disqualify) -> None:
    at.require_stage("entries", "drawn", "playing")
    tournament, entrant, why = at.tournament, at.tournament.entrant(command.entrant), reason(command.why)
    rules, ground = tournament.rules, command.ground
    if not entrant.playing:
        raise Refusal("out", f"{entrant.name} is no longer in the tournament.")
    if command.refund_fee and (ground, rules.no_show_refund.value) != ("no-show", "fee-if-approved"):
        raise Refusal("no-refund", "A disqualified player is not refunded.", rules.disqualification.clause)
    if ground == "no-show" and _gives_way_to_reserve(tournament, entrant):
        take_back_entry(tournament, entrant, entrant.last_entry)
        at.note(f"Gave the seat of {entrant.name} to a reserve, with a refund", rules.no_show_refund.clause, why)
        return
    grace = rules.no_show_levels
    if ground == "no-show" and (tournament.stage != "playing" or tournament.clock.level <= grace.value):
        until = f"level {grace.value} ends" if grace.value else "play starts"
        raise Refusal("too-soon", f"{entrant.name} has until {until} to take their seat.", grace.clause)

    if command.stack is not None:
        tell_stacks(at, {entrant.number: command.stack})
    if command.refund_fee:
        tournament.record(e.Credited(entrant.number, Price(fee=entrant.last_entry.fee)))
    clause = {
        "no-show": grace.clause,
        "hiding-chips": rules.hidden_chips.clause,
        "ejected": rules.ejected_keeps_prize.clause,
    }.get(ground, rules.disqualification.clause)
    at.note(f"Disqualified {entrant.name} for {GROUNDS[ground]}", clause, why)
    in_a_hand = tournament.stage == "playing" and entrant.seat and entrant.seat.table in tournament.seats.dealing
    if tournament.online and in_a_hand:
        tournament.record(e.DisqualifiedAfterHand(entrant.number, ground))
    else:
        put_out(at, entrant, ground)


def _gives_way_to_reserve(tournament: Tournament, entrant: Entrant) -> bool:
    before_first = tournament.stage == "drawn" and tournament.session_number == 1 and not tournament.rounds
    allowed = tournament.rules.no_show_refund.value == "if-replaced"
    return allowed and before_first and entrant.seat is not None and bool(tournament.waiting)


def put_out(at: Occasion, entrant: Entrant, ground: Ground) -> None:
    tournament = at.tournament
    in_the_money = tournament.left <= paid_places(tournament)
    keeps_prize = ground == "ejected" and tournament.rules.ejected_keeps_prize.value and in_the_money
    _take_from_table(at, entrant, forfeited=not keeps_prize)


def _take_from_table(at: Occasion, entrant: Entrant, *, forfeited: bool) -> None:
    tournament = at.tournament
    if not tournament.conditions.bracket:
        remove(tournament, entrant, "removed from play", forfeited=forfeited)
        return
    if entrant.seat:
        bracket.lose_match(at, entrant, entrant.seat.table, forfeit=True)
    tournament.record(e.Eliminated(entrant.number, replace(bracket.round_finish(tournament), forfeited=forfeited)))


def rule_ineligible(at: Occasion, command: c.RuleIneligible) -> None:
    at.require_stage("entries", "playing", "finished", "paid")
    tournament, entrant, why = at.tournament, at.tournament.entrant(command.entrant), reason(command.why)
    rule = tournament.rules.minor_forfeits_prize
    if entrant.status != "out" or not entrant.finish:
        raise Refusal("not-out", f"{entrant.name} has no place yet. A player who is still in is disqualified instead.")
    if entrant.finish.forfeited or entrant.prize_forfeit:
        raise Refusal("forfeited", f"{entrant.name} has already forfeited any prize.")
    if entrant.prize_cents:
        tournament.record(e.PrizeGiven(entrant.number, -entrant.prize_cents))
    if command.minor and rule.value:
        tournament.record(e.PrizeForfeited(entrant.number))
        at.note(f"Ruled {entrant.name} under age: any prize is forfeit to the Crown", rule.clause, why)
    else:
        tournament.record(e.Eliminated(entrant.number, replace(entrant.finish, forfeited=True)))
        at.note(f"Ruled {entrant.name} ineligible: those behind move up a place", rule.clause, why)
    if tournament.stage == "paid":
        give_prizes(tournament)
