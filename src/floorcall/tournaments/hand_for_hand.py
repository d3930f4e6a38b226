"""Near the prizes, every table plays one hand and waits for the rest. Those out in one such deal go out together."""

from msgspec.structs import replace

from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.eliminations import place_held
from floorcall.tournaments.levels import set_clock
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.prizes import paid_places, pool_known
from floorcall.tournaments.purchases import rebuys_open
from floorcall.tournaments.tournament import Tournament


def on_the_bubble(tournament: Tournament) -> bool:
    """Whether the next player out is the last to win nothing, with more than one table in play."""
    several = len(tournament.seats.tables) > 1 and tournament.in_final and tournament.balancing
    return several and tournament.left == paid_places(tournament) + 1 and pool_known(tournament)


def switch(at: Occasion, command: c.HandForHand) -> None:
    at.require_stage("playing")
    tournament = at.tournament
    if command.on == tournament.clock.by_hand:
        return
    apart = tournament.conditions.bracket or tournament.by_table
    if command.on and (len(tournament.seats.tables) < 2 or apart or rebuys_open(tournament)):
        raise Refusal("hand-for-hand", "Hand for hand is for two or more tables of one field, once rebuys have closed.")
    place_held(at, {})
    set_clock(at, replace(at.clock, by_hand=command.on))
    at.note(f"{'Began' if command.on else 'Ended'} hand-for-hand play", tournament.rules.hand_for_hand_seconds.clause)
    tournament.record(e.TablesReleased())


def next_hand(at: Occasion, command: c.NextHand) -> None:
    at.require_live("keep in step")
    if not at.tournament.clock.by_hand:
        raise Refusal("hand-for-hand", "Play is not hand for hand.")
    end_deal(at, command.cuts)
    at.tournament.record(e.TablesReleased())


def end_deal(at: Occasion, cuts: c.Cuts) -> None:
    tournament = at.tournament
    place_held(at, cuts)
    set_clock(
        at, at.clock.after_play(tournament.rules.hand_for_hand_seconds.value * 1000, tournament.conditions.levels)
    )
    if tournament.left <= paid_places(tournament) < tournament.by_hand_from:
        set_clock(at, replace(at.clock, by_hand=False))
        tournament.record(e.Noted("Everybody left has won a prize, so hand-for-hand play is over"))
