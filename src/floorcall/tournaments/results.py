"""The results, which anybody may read. Until the event has finished they are those of the players who are out."""

from msgspec import Struct

from floorcall.tournaments import prizes
from floorcall.tournaments.conditions.terms import PrizeInKind
from floorcall.tournaments.events import Stage
from floorcall.tournaments.places import finishing_order, places_from
from floorcall.tournaments.tournament import Tournament


class Result(Struct, frozen=True, kw_only=True):
    entrant: int
    name: str
    place: int
    tied: bool
    prize_cents: int
    in_kind: tuple[PrizeInKind, ...]  # those who tie have it between them
    entries: int
    disqualified: bool  # or ineligible
    prize_forfeit: bool  # to the Crown

    @property
    def note(self) -> str:
        notes = {"Tied": self.tied, "Disqualified": self.disqualified, "Prize forfeited": self.prize_forfeit}
        return ". ".join(note for note, applies in notes.items() if applies)


class PairingView(Struct, frozen=True):
    names: tuple[str, ...]  # one alone has a bye
    matches_won: tuple[int, ...]
    table: int | None
    winner: str


class ResultsView(Struct, frozen=True, kw_only=True):
    name: str
    stage: Stage
    entrants: int
    entries: int
    paid_in_cents: int
    fees_cents: int
    added_cents: int
    pool_cents: int
    results: list[Result]  # best first
    bracket: list[list[PairingView]]


def results_view(tournament: Tournament) -> ResultsView:
    return ResultsView(
        name=tournament.conditions.name,
        stage=tournament.stage,
        entrants=tournament.field_size,
        entries=tournament.entries,
        paid_in_cents=tournament.takings.total,
        fees_cents=tournament.takings.fee,
        added_cents=prizes.house_money(tournament),
        pool_cents=prizes.pool(tournament),
        results=[] if tournament.stage == "cancelled" else _results(tournament),
        bracket=[
            [
                PairingView(
                    tuple(tournament.entrants[number].name for number in pairing.entrants),
                    tuple(pairing.winners.count(number) for number in pairing.entrants),
                    pairing.table,
                    tournament.entrants[pairing.winners[-1]].name if pairing.decided else "",
                )
                for pairing in round
            ]
            for round in tournament.rounds
        ],
    )


def _results(tournament: Tournament) -> list[Result]:
    order, goods = finishing_order(tournament), tournament.conditions.prizes.in_kind
    places, won = places_from(tournament.left + 1, order), prizes.prizes_won(tournament, order)
    return [
        Result(
            entrant=number,
            name=tournament.entrants[number].name,
            place=places[number],
            tied=len(tier) > 1,
            prize_cents=won.get(number, 0),
            in_kind=tuple(each for each in goods if number in won and 0 <= each.place - places[number] < len(tier)),
            entries=tournament.entrants[number].entries,
            disqualified=number not in won,
            prize_forfeit=tournament.entrants[number].prize_forfeit,
        )
        for tier in order
        for number in tier
    ]
