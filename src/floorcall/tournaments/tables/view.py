"""What somebody at one of an event's online tables is shown of the event."""

from typing import Literal

from msgspec import Struct

from floorcall.room.money import dollars
from floorcall.tournaments.entrant import Entrant
from floorcall.tournaments.places import finishing_order, places_from
from floorcall.tournaments.prizes import prizes_won
from floorcall.tournaments.purchases import add_on_bar, rebuy_bar
from floorcall.tournaments.tables.links import table_id
from floorcall.tournaments.tournament import Tournament, identity


class Offer(Struct, frozen=True):
    what: Literal["rebuy", "add-on"]
    chips: int
    price: str  # empty if it is free


class Standing(Struct, frozen=True, kw_only=True):
    """The viewer's own."""

    table: str | None  # the id of theirs
    place: int | None  # once out
    prize: str
    barred: bool
    offers: list[Offer]
    must_rebuy: bool


class EventView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    level: int
    stakes: str
    left_ms: int | None  # of the level or the break
    on_break: bool
    ticking: bool
    playing: bool
    players: int
    you: Standing | None


def event_view(tournament: Tournament, viewer: str | None, now_ms: int) -> EventView:
    playing = tournament.stage == "playing"
    clock = tournament.clock_at(now_ms)
    entrant = tournament.known.get(identity(viewer, "")) if viewer else None
    level = tournament.conditions.levels[clock.level - 1]
    extras = (("ante", level.ante or level.big_blind_ante), ("bring-in", level.bring_in))
    stakes = ["/".join(f"{blind:,}" for blind in level.blinds), *(f"{what} {n:,}" for what, n in extras if n)]
    return EventView(
        id=tournament.id,
        name=tournament.conditions.name,
        level=clock.level,
        stakes=", ".join(filter(None, stakes)),
        left_ms=clock.break_ms or clock.left_ms,
        on_break=clock.break_ms > 0,
        ticking=playing and clock.ticking,
        playing=playing,
        players=tournament.left,
        you=_standing(tournament, entrant, clock.played_ms) if entrant and entrant.status != "withdrawn" else None,
    )


def _standing(tournament: Tournament, entrant: Entrant, played_ms: int) -> Standing:
    place, cents = None, 0
    if entrant.status == "out":
        order = finishing_order(tournament)
        place = places_from(tournament.left + 1, order).get(entrant.number)
        cents = prizes_won(tournament, order).get(entrant.number, 0)
    rebuy, add_on, offers = tournament.conditions.rebuy, tournament.conditions.add_on, []
    if entrant.seat and rebuy and not rebuy_bar(tournament, entrant, entrant.stack):
        offers.append(Offer("rebuy", rebuy.chips, _price(rebuy.price_cents + rebuy.fee_cents)))
    if entrant.seat and add_on and not add_on_bar(tournament, entrant):
        offers.append(Offer("add-on", add_on.chips, _price(add_on.price_cents + add_on.fee_cents)))
    return Standing(
        table=table_id(tournament.id, entrant.seat.table) if entrant.seat else None,
        place=place,
        prize=_price(cents),
        barred=entrant.is_barred(played_ms),
        offers=offers,
        must_rebuy=entrant.number in tournament.offers,
    )


def _price(cents: int) -> str:
    return dollars(cents) if cents else ""
