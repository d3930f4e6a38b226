"""Who is dealt in, where the button goes, and what those who come back or come late owe to the blinds.

The button moves from one player in good standing to the next. Anybody with a debt stays out of it and of the smaller
blinds, since they would otherwise skip the biggest. They come in when that one reaches them, which clears the debt, or
sooner, behind it, by posting.
"""

from collections.abc import Collection
from typing import Any, Literal

from msgspec import Struct

from floorcall.engine import forced_bets
from floorcall.engine.facts import Posted
from floorcall.room.tables.seats import Debt, Occupant, Seating
from floorcall.rulebooks import Terms


class Lineup(Struct, frozen=True):
    button: int
    seats: list[int]  # those dealt in, from the button's left
    posts: tuple[Posted, ...] = ()  # what they pay to come in


def line_up(layout: Seating[Any], terms: Terms, ready: Collection[int], button_on: int | None = None) -> Lineup | None:
    """`ready` are the seats whose players are there with chips. `button_on` holds the button, or places it."""
    if len(ready) < 2:
        return None
    blinds = len(terms.sign.blinds)
    regulars = [seat for seat in sorted(ready) if layout.seat(seat).owes is None]
    if not blinds or len(regulars) < max(2, blinds):  # too few to keep a game going, so it starts afresh
        regulars = sorted(ready)
    button = _next_button(layout, terms, regulars, button_on)
    seats: list[int] = []
    owed: list[Posted] = []
    for seat in _after(layout, button, ready):
        occupant = layout.seat(seat)
        if seat in regulars or len(seats) == blinds - 1:
            seats.append(seat)
        elif len(seats) >= blinds and (occupant.posts or occupant.owes == "nothing"):
            owed += [Posted(len(seats), kind, chips) for kind, chips in price(terms, occupant.owes) if chips]
            seats.append(seat)
    if len(seats) > terms.most_players:  # the extra player makes the button sit out
        seats.pop()
    return Lineup(button, seats, tuple(owed))


def posts_for(terms: Terms, lineup: Lineup, straddles: int) -> tuple[Posted, ...]:
    """A straddle stands for a live blind that its player owes."""
    forced = forced_bets(terms, len(lineup.seats), straddles)
    straddlers = {post.player for post in forced if post.kind == "straddle"}
    return forced + tuple(post for post in lineup.posts if post.kind == "dead" or post.player not in straddlers)


def begin_hand(layout: Seating[Any], terms: Terms, lineup: Lineup, posts: tuple[Posted, ...]) -> None:
    """Move the button, clear the debts of those dealt in, and mark those whom the blinds have passed."""
    blinds = [lineup.seats[post.player] for post in posts if post.kind == "blind"]
    last_big, big = layout.big_blind, blinds[-1] if blinds else None
    travel = 0 if layout.button is None else (lineup.button - layout.button) % len(layout.seats)
    for seat, occupant in layout.occupied().items():
        occupant.missed_hands += 1
        occupant.missed_travel += travel
        if seat in lineup.seats or seat == lineup.button:
            occupant.owes, occupant.posts = None, False
            occupant.missed_big_blinds = occupant.missed_hands = occupant.missed_travel = 0
        elif big is not None and last_big is not None and _between(layout, last_big, seat, big):
            occupant.missed_big_blinds += 1
            occupant.owes = None if terms.rules.missed_blinds.value == "forgiven" else "blinds"
        elif big is not None and occupant.owes is None and _between(layout, lineup.button, seat, big):
            occupant.owes = None if terms.rules.missed_blinds.value == "forgiven" else "small blind"
    layout.button_travel += travel
    layout.button, layout.big_blind, layout.hands = lineup.button, big, layout.hands + 1


def price(terms: Terms, debt: Debt | None) -> tuple[tuple[Literal["dead", "post"], int], ...]:
    """Of coming in before the last blind arrives: what goes in dead, and what counts as the player's bet."""
    sign = terms.sign
    small, big = sum(sign.blinds[:-1]), sign.big_blind
    if debt == "blinds" or (debt == "small blind" and terms.rules.missed_blinds.value == "all"):
        return ("dead", small), ("post", big)
    return ("dead", small * (debt == "small blind")), ("post", big * (debt in ("entry", "seat change")))


def clause_for(terms: Terms, debt: Debt) -> str:
    rules = terms.rules
    if debt == "seat change":
        return rules.free_seat_change.clause
    return rules.new_player.clause if debt in ("entry", "nothing") else rules.missed_blinds.clause


def debt_in_words(terms: Terms, debt: Debt) -> str:
    """Such as "2, and 1 dead". Empty if nothing is to be paid."""
    (_, dead), (_, live) = price(terms, debt)
    text = terms.sign.text
    return ", and ".join(words for chips, words in ((live, text(live)), (dead, f"{text(dead)} dead")) if chips)


def debt_on_joining(layout: Seating[Any], terms: Terms, seat: int, *, ordered: bool = False) -> Debt | None:
    """`ordered`: the floor sent the player here, as from a game that broke."""
    rules, size = terms.rules, len(layout.seats)
    if layout.button is None or not terms.sign.blinds or rules.new_player.value == "dealt-in":
        return None
    first_lap, lap = layout.button_travel < size, rules.first_lap_free.value
    ahead = 0 < (seat - layout.button) % size < size - layout.button_travel
    free = (first_lap and lap == "always") or (ahead and lap == "ahead-of-button")
    return "nothing" if free or (ordered and rules.ordered_move_free.value) else "entry"


def debt_on_moving(layout: Seating[Any], terms: Terms, seat: int, to: int) -> Debt | None:
    """A move that puts off the player's next big blind by too many hands is paid for."""
    occupant: Occupant = layout.seat(seat)
    allowed = terms.rules.free_seat_change.value
    if layout.big_blind is None or allowed == "none" or occupant.owes not in (None, "nothing"):
        return occupant.owes
    playing = {number for number, each in layout.occupied().items() if not each.away and each.owes is None}
    order = _after(layout, layout.big_blind, playing | {seat, to})
    return "seat change" if order.index(to) - order.index(seat) - 1 > allowed else occupant.owes


def debt_on_returning(
    layout: Seating[Any], terms: Terms, seat: int, owed: Debt | None, big_blind: int | None, button_travel: int
) -> Debt | None:
    """To a seat that was held. The last three are as they stood when the player left it."""
    if big_blind is None or layout.big_blind is None:
        return debt_on_joining(layout, terms, seat)
    lapped = layout.button_travel - button_travel >= len(layout.seats)
    if lapped or layout.big_blind == seat != big_blind or _between(layout, big_blind, seat, layout.big_blind):
        return None if terms.rules.missed_blinds.value == "forgiven" else "blinds"
    return owed


def _next_button(layout: Seating[Any], terms: Terms, regulars: list[int], button_on: int | None) -> int:
    rules = terms.rules
    if button_on is not None:
        return _after(layout, button_on - 1, regulars)[0]
    if layout.button is None:
        return regulars[0] if rules.first_button.value == "dealer-left" else regulars[-1]
    if len(regulars) == 2 and len(terms.sign.blinds) > 1 and layout.big_blind in regulars:
        # Nobody posts the big blind twice running.
        return regulars[regulars.index(layout.big_blind) - (rules.heads_up.value == "as-usual")]
    return _after(layout, layout.button, regulars)[0]


def _after(layout: Seating[Any], start: int, seats: Collection[int]) -> list[int]:
    """Clockwise from the left of `start`, which comes last."""
    return sorted(seats, key=lambda seat: (seat - start - 1) % len(layout.seats))


def _between(layout: Seating[Any], start: int, seat: int, end: int) -> bool:
    size = len(layout.seats)
    return 0 < (seat - start) % size < (end - start) % size
