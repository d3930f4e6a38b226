"""Whatever follows of itself from a command or from the passing of time, and when to look again."""

from floorcall.room.subject import Wait
from floorcall.tournaments import balancing, ballot, bracket, eliminations, hand_for_hand, levels, prizes, sessions
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.entries import price_of
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.tournament import Tournament


def waiting(tournament: Tournament) -> Wait | None:
    alarm = tournament.alarm
    return None if alarm.at_ms is None else Wait(f"until {alarm.at_ms}", alarm.in_ms)


def catch_up(at: Occasion) -> None:
    """Do what the time calls for, so that a command never depends on whether a timer has fired yet."""
    tournament = at.tournament
    if tournament.stage == "playing":
        levels.catch_up(at)
        if not tournament.closing and sessions.play_left_ms(tournament, at.clock.played_ms) == 0:
            sessions.call_last_hand(at)


def start_if_due(at: Occasion) -> None:
    tournament, starts_ms = at.tournament, _starts_itself(at.tournament)
    if starts_ms is None or at.now_ms < starts_ms:
        return
    if refusal := sessions.too_few(tournament):
        tournament.record(e.StartSet(None))
        at.note(f"{refusal.message} It waits for the director to start or cancel it")
    else:
        sessions.start(at)


def carry_on(at: Occasion, between_hands: int | None = None) -> None:
    """`between_hands` is a table that has just reported."""
    tournament = at.tournament
    while tournament.stage in ("drawn", "playing"):
        if tournament.conditions.bracket:
            _carry_on_bracket(at)
        else:
            _carry_on_tables(at, between_hands)
        if not _next_starts_at_once(tournament):
            break
        sessions.start(at)
        between_hands = None
    if tournament.online and tournament.stage == "finished" and _can_pay(tournament):
        prizes.pay_prizes(at)
    due_ms = _next_due_ms(at)
    if due_ms != tournament.alarm.at_ms:
        tournament.record(e.AlarmSet(due_ms, max(0, due_ms - at.now_ms) if due_ms is not None else 0))


def _carry_on_tables(at: Occasion, between_hands: int | None) -> None:
    tournament = at.tournament
    eliminations.lapse_offers(at)
    deal_over = tournament.mid_deal and not tournament.seats.dealing
    if deal_over:
        hand_for_hand.end_deal(at, {})
        catch_up(at)
    elif tournament.mid_deal:
        return
    if not tournament.closing and not tournament.seats.done:
        ballot.seat_waiting(at)
    if tournament.stage == "playing" and sessions.is_decided(tournament):
        sessions.close(at, {})
        return
    balancing.review(at, between_hands)
    if deal_over:
        tournament.record(e.TablesReleased())
    if tournament.stage != "playing":
        return
    if tournament.clock.by_hand and len(tournament.seats.tables) < 2:
        hand_for_hand.switch(at, c.HandForHand(on=False))
    elif tournament.online and not tournament.proposal and hand_for_hand.on_the_bubble(tournament):
        hand_for_hand.switch(at, c.HandForHand(on=True))


def _carry_on_bracket(at: Occasion) -> None:
    tournament = at.tournament
    bracket.seat_pairings(tournament)
    if tournament.stage == "drawn" or tournament.seats.tables:
        return
    if tournament.left < 2:
        sessions.close(at, {})
    else:
        tournament.record(e.SessionEnded())
        tournament.record(e.StageReached("entries"))


def _next_starts_at_once(tournament: Tournament) -> bool:
    """Online, unless players must be given time to buy into the session, or it has a time of its own."""
    if tournament.stage != "entries":
        return False
    session = tournament.session
    for_sale = (
        session.kind != "heat" and not tournament.rounds and price_of(tournament, tournament.session_number).total
    )
    return tournament.online and not for_sale and (session.starts is None or bool(tournament.rounds))


def _can_pay(tournament: Tournament) -> bool:
    all_paid = not any(entrant.owes.total for entrant in tournament.entrants.values())
    return all_paid and sum(prizes.prize_list(tournament)) == prizes.pool(tournament)


def _starts_itself(tournament: Tournament) -> int | None:
    return tournament.starts_ms if tournament.online and tournament.stage in ("entries", "drawn") else None


def _next_due_ms(at: Occasion) -> int | None:
    tournament, clock = at.tournament, at.clock
    if tournament.stage != "playing" or not clock.ticking:
        return _starts_itself(tournament)
    if clock.break_ms:
        return at.now_ms + clock.break_ms
    offer = next(iter(tournament.offers.values()), None)
    spans = (
        clock.left_ms,
        None if tournament.closing else sessions.play_left_ms(tournament, clock.played_ms),
        offer.lapses_ms - clock.played_ms if offer and offer.lapses_ms else None,
    )
    return min((at.now_ms + ms for ms in spans if ms is not None), default=None)
