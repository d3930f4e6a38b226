"""What every page of the director's console is drawn from."""

from collections import defaultdict

from fastapi import Response
from msgspec import Struct

from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, Rules
from floorcall.service import Service
from floorcall.tournaments import Conditions, Tournament, director_view, prizes, results_view
from floorcall.tournaments.deals import within_reach
from floorcall.tournaments.entrant import Price
from floorcall.tournaments.entries import open_sessions, price_of
from floorcall.tournaments.purchases import rebuys_open
from floorcall.tournaments.results import ResultsView
from floorcall.tournaments.views import DirectorView
from floorcall.web.plain_forms import form_page
from floorcall.web.tournaments.words import WORDS, called

SEATINGS_SHOWN = 6


class Console(Struct, frozen=True, kw_only=True):
    """Of one moment, so that no two parts of a page disagree."""

    conditions: Conditions
    rules: Rules
    view: DirectorView
    results: ResultsView
    found: list[int]  # by the search
    just_seated: list[int]
    on_sale: dict[int, tuple[str, Price]]  # sessions, by number
    table_names: tuple[str, ...]
    session_number: int
    live: bool
    balancing: bool
    may_deal: bool  # share the prizes, that is
    may_go_hand_for_hand: bool
    chips_to_race: tuple[int, int] | None  # those last taken off, and the smallest now


async def console_page(
    room: Service,
    member: StaffMember,
    id: str,
    name: str,
    typed: defaultdict[str, str] | None = None,
    refusal: Refusal | None = None,
    q: str = "",
    **context: object,
) -> Response:
    console = await room.tournaments.view(id, lambda tournament, now_ms: _console(tournament, now_ms, q))
    return form_page(
        f"director/{name}.html",
        refusal,
        **WORDS,
        **context,
        id=id,
        home=f"/staff/tournaments/{id}",
        member=member,
        house=await room.house.settings(),
        typed=typed or defaultdict(str),
        q=q,
        it=console,
        view=console.view,
        wall=console.view.clock,
        rules=console.rules,
        conditions=console.conditions,
    )


def _console(tournament: Tournament, now_ms: int, query: str) -> Console:
    conditions, view = tournament.conditions, director_view(tournament, now_ms)
    smallest = sorted({conditions.smallest_chip(level) for level in range(1, view.clock.clock.level + 1)})
    one_field = len(view.tables) > 1 and not (conditions.bracket or tournament.by_table)
    return Console(
        conditions=conditions,
        rules=tournament.rules,
        view=view,
        results=results_view(tournament),
        found=called(tournament.entrants.values(), query),
        just_seated=[n for n in tournament.just_seated[-SEATINGS_SHOWN:] if tournament.entrants[n].seat],
        on_sale={n: (tournament.sessions[n - 1].name, price_of(tournament, n)) for n in open_sessions(tournament)},
        table_names=tournament.table_names,
        session_number=tournament.session_number,
        live=not tournament.online,
        balancing=tournament.balancing,
        may_deal=within_reach(tournament) and prizes.pool_known(tournament),
        may_go_hand_for_hand=one_field and not rebuys_open(tournament),
        chips_to_race=(smallest[-2], smallest[-1]) if smallest[1:] and not tournament.online else None,
    )
