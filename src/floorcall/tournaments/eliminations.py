"""Players going out, alone or together, and putting right an elimination that was wrong."""

from collections.abc import Sequence

from msgspec.structs import replace

from floorcall.rulebooks import Refusal, rules_for
from floorcall.tournaments import bracket
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.button import clockwise
from floorcall.tournaments.chips import set_stack
from floorcall.tournaments.entrant import Entrant, Finish
from floorcall.tournaments.occasion import Occasion, reason
from floorcall.tournaments.purchases import rebuy_bar, rebuys_open
from floorcall.tournaments.ranking import AllIn, cutting, rank_busts
from floorcall.tournaments.tournament import Tournament

REBUY_OFFER_MS = 20_000  # online; at a live table the offer stands until staff hear the answer


def knock_out(at: Occasion, command: c.KnockOut) -> None:
    at.require_stage("playing")
    at.require_live("report who is out")
    check_busts(at.tournament, command.out)
    bust(at, command.out, command.cuts, offer_rebuy=False)


def check_busts(tournament: Tournament, busts: Sequence[c.Bust]) -> None:
    together = [*tournament.held_busts, *busts]
    numbers = {each.entrant for each in together}
    if len(numbers) < len(together):
        raise Refusal("twice", "A player can go out only once in a hand.")
    for each in busts:
        entrant, seat = tournament.seated(each.entrant)
        if numbers >= set(tournament.table(seat.table).players.values()):
            raise Refusal("no-winner", f"Somebody at table {seat.table} must have won the hand.")
        if not each.began and not tournament.conditions.bracket and (len(busts) > 1 or tournament.clock.by_hand):
            message = f"Say how many chips {entrant.name} began the hand with, since that may decide the places."
            raise Refusal("began", message, tournament.rules.bust_order.clause)


def bust(at: Occasion, busts: Sequence[c.Bust], cuts: c.Cuts, *, offer_rebuy: bool) -> None:
    tournament = at.tournament
    if tournament.conditions.bracket:
        for each in busts:
            loser, seat = tournament.seated(each.entrant)
            bracket.lose_match(at, loser, seat.table)
    elif busts and tournament.clock.by_hand:
        tournament.record(e.BustsHeld((*tournament.held_busts, *busts)))
    elif busts:
        place(at, busts, cuts, offer_rebuy=offer_rebuy)


def place(at: Occasion, busts: Sequence[c.Bust], cuts: c.Cuts, *, offer_rebuy: bool = False) -> None:
    """Put out players who lost their chips in one hand, or in one hand-for-hand deal."""
    tournament, moment = at.tournament, at.tournament.moments + 1
    began = {each.entrant: each.began for each in busts}
    for rank, tier in reversed(list(enumerate(_ranked(at, busts, cuts)))):
        for number in tier:
            entrant = tournament.entrants[number]
            finish = Finish(tournament.session_number, moment, rank, entrant.seat, began[number] or entrant.stack)
            if offer_rebuy and not rebuy_bar(tournament, entrant, 0):
                lapses_ms = at.clock.played_ms + REBUY_OFFER_MS if tournament.online else None
                tournament.record(e.RebuyOffered(number, finish, lapses_ms))
            else:
                offer = tournament.offers.get(number)
                tournament.record(e.Eliminated(number, offer.finish if offer else finish))
                if at.member:
                    at.note(f"Knocked out {entrant.name}", tournament.rules.elimination.clause)


def _ranked(at: Occasion, busts: Sequence[c.Bust], cuts: c.Cuts) -> e.Tiers:
    if len(busts) == 1:
        return ((busts[0].entrant,),)
    tournament, rules = at.tournament, at.tournament.rules
    all_ins = [_all_in(tournament, each) for each in busts]
    tiers = rank_busts(all_ins, rules, cutting(at, cuts, rules.bust_tie.clause))
    usual = rank_busts(all_ins, rules_for("standard", tournament=True), lambda tied: (tuple(tied),))
    across = len({each.table for each in all_ins}) > 1
    tournament.record(e.BustsRanked(tiers, usual, (rules.busts_across_tables if across else rules.bust_order).clause))
    return tiers


def _all_in(tournament: Tournament, bust: c.Bust) -> AllIn:
    _, seat = tournament.seated(bust.entrant)
    table = tournament.table(seat.table)
    from_button = clockwise(table.players, table.positions.button - 1 if table.positions else 0).index(seat.number)
    return AllIn(bust.entrant, bust.began, bust.put_in or bust.began, seat.table, from_button)


def place_held(at: Occasion, cuts: c.Cuts) -> None:
    if busts := at.tournament.held_busts:
        place(at, busts, cuts)
        at.tournament.record(e.BustsHeld(()))


def remove(tournament: Tournament, entrant: Entrant, why: str, *, forfeited: bool = False) -> None:
    """Put out a player who still has chips, which leave play with them."""
    finish = Finish(entrant.session, tournament.moments + 1, 0, entrant.seat, entrant.stack, True, forfeited)
    set_stack(tournament, entrant, 0, why)
    if tournament.is_held(entrant.number):
        tournament.record(e.BustsHeld(tuple(each for each in tournament.held_busts if each.entrant != entrant.number)))
    tournament.record(e.Eliminated(entrant.number, finish))


def decline_rebuy(at: Occasion, command: c.DeclineRebuy) -> None:
    entrant = at.tournament.entrant(command.entrant)
    if entrant.number not in at.tournament.offers:
        raise Refusal("no-offer", f"{entrant.name} is not being offered a rebuy.")
    at.tournament.record(e.Eliminated(entrant.number, at.tournament.offers[entrant.number].finish))
    at.note(f"{entrant.name} did not rebuy, and is out", at.tournament.rules.elimination.clause)


def lapse_offers(at: Occasion, *, every: bool = False) -> None:
    tournament = at.tournament
    while tournament.offers:
        offer = next(iter(tournament.offers.values()))
        in_time = offer.lapses_ms is None or at.clock.played_ms < offer.lapses_ms
        if in_time and rebuys_open(tournament) and not every:
            return
        tournament.record(e.Eliminated(offer.entrant, offer.finish))


def reinstate(at: Occasion, command: c.Reinstate) -> None:
    at.require_stage("playing", "finished")
    at.require_live("report who is out")
    tournament, wrong, why = at.tournament, at.tournament.entrant(command.entrant), reason(command.why)
    right = None if command.instead is None else tournament.entrant(command.instead)
    if tournament.conditions.bracket:
        raise Refusal("bracket", "In a bracket, take back the match.")
    if tournament.is_held(wrong.number):
        _correct_held(tournament, wrong, right)
    else:
        _correct_finish(at, wrong, right, command.stack)
    what = f"Corrected the elimination of {wrong.name}" + (f", which was that of {right.name}" if right else "")
    at.note(what, tournament.rules.places_recorded.clause, why)


def _correct_held(tournament: Tournament, wrong: Entrant, right: Entrant | None) -> None:
    began = next(each.began for each in tournament.held_busts if each.entrant == wrong.number)
    busts = [each for each in tournament.held_busts if right or each.entrant != wrong.number]
    if right:
        if tournament.seated(right.number)[1].table != tournament.seated(wrong.number)[1].table:
            raise Refusal("instead", f"Reinstate {wrong.name} alone, and then knock out {right.name}.")
        check_busts(tournament, [c.Bust(right.number, began)])
        busts = [replace(each, entrant=right.number) if each.entrant == wrong.number else each for each in busts]
    tournament.record(e.BustsHeld(tuple(busts)))
    tournament.record(e.StacksTold({wrong.number: began} | ({right.number: 0} if right else {})))


def _correct_finish(at: Occasion, wrong: Entrant, right: Entrant | None, stack: int) -> None:
    tournament, finish = at.tournament, _finish_in_session(at.tournament, wrong)
    if right and right.status != "seated":  # both are out, in the wrong order
        tournament.record(e.Eliminated(wrong.number, _finish_in_session(tournament, right)))
        tournament.record(e.Eliminated(right.number, finish))
        return
    if tournament.over:
        raise Refusal("stage", f"Play is over, so name the player with whom {wrong.name} changes places.")
    if right:
        if finish.chips_taken or tournament.is_held(right.number):
            raise Refusal("instead", f"Reinstate {wrong.name} alone, and then deal with {right.name}.")
        tournament.record(e.Eliminated(right.number, replace(finish, seat=right.seat, stack=right.stack)))
    stack = stack or finish.stack or 1
    tournament.record(e.Booked(wrong.number, finish.session, first=True))
    if finish.chips_taken:
        set_stack(tournament, wrong, stack, "reinstated")
    else:
        tournament.record(e.StacksTold({wrong.number: stack}))
    if finish.seat and tournament.seats.is_free(finish.seat):
        tournament.record(e.Seated(e.Move(wrong.number, finish.seat)))


def _finish_in_session(tournament: Tournament, entrant: Entrant) -> Finish:
    if entrant.status != "out" or not entrant.finish or entrant.finish.session != tournament.session_number:
        raise Refusal("not-out", f"{entrant.name} is not among those who are out of this session.")
    return entrant.finish
