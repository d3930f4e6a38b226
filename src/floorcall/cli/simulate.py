"""`floorcall simulate`"""

import os
import sys
from collections import Counter
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from msgspec.structs import asdict

from floorcall.cli.common import fail, print_json, printable, progress_bar
from floorcall.cli.layout import columns, heading
from floorcall.cli.options import AwardOption, DeckOption, RulebookOption, check_choice, counted, refuse_options
from floorcall.cli.tournament import read_conditions
from floorcall.practice.sessions import Run, sessions
from floorcall.practice.tournament_simulation import SimulatedEvent, simulate_tournament
from floorcall.room.money import DOLLAR, dollars
from floorcall.rulebooks import Award, Limit, rules_for, terms_of, usual_sign
from floorcall.tournaments.conditions.terms import MOST_ENTRANTS

USUAL_PLAYERS = 6
MOST_JOBS = 256
_FOR_HANDS = ("--rulebook", "--game", "--limit", "--deck", "--award", "--players", "--hands", "--jobs", "--bot")


def simulate(
    context: typer.Context,
    rulebook: RulebookOption = "standard",
    game: Annotated[str | None, typer.Option(metavar="NAME", help="The game.", show_default="its first")] = None,
    limit: Annotated[str, typer.Option(metavar="L", help="no-limit, pot-limit, fixed-limit and so on.")] = "no-limit",
    deck: DeckOption = None,
    award: AwardOption = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="Players.", show_default="up to 6")] = None,
    hands: Annotated[int, typer.Option(metavar="N", parser=counted(0, 10**9), help="Hands to play.")] = 100,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Gives the same hands each time.")] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MOST_JOBS, help="Processes.", show_default="one for each core")
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option("--bot", metavar="BOT", help="Seat your own: a file, or module:function.")
    ] = None,
    tournament: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play a whole event by these conditions, or an example's.")
    ] = None,
    entrants: Annotated[
        int | None, typer.Option(metavar="N", parser=counted(2, MOST_ENTRANTS), help="The size of its field.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print its results as JSON, in dollars.")] = False,
) -> None:
    """Have computer players play hands, which are written as PHH, or a whole tournament."""
    if tournament or entrants or as_json:
        if tournament is None or entrants is None:
            fail("A tournament needs both --tournament FILE and --entrants N. Only a tournament has --json.")
        refuse_options(context, _FOR_HANDS, "--tournament, whose conditions say what is played")
        _play_tournament(tournament, entrants, seed, as_json)
        return
    check_choice("limit", limit, get_args(Limit))
    check_choice("award", award, get_args(Award))
    choices: dict[str, Any] = {"limit": limit, "deck": deck or 0, "award": award}
    sign = usual_sign(rulebook, game or rules_for(rulebook).games.value[0], **choices)
    count = min(USUAL_PLAYERS, terms_of(sign).most_players) if players is None else players
    _play_hands(Run(sign, count, hands, seed, tuple(bot or ())), jobs or os.cpu_count() or 1)


def _play_hands(run: Run, jobs: int) -> None:
    won = Counter[str]()
    with progress_bar() as progress, closing(sessions(run, jobs)) as played:
        task = progress.add_task("Playing", total=run.hands)
        for session in played:
            print(session.phh, end="")
            won.update(session.won)
            progress.advance(task, session.hands)
    for name, chips in won.most_common() if run.bots else ():
        rate = 100 * chips / run.sign.min_bet / run.hands
        print(f"{printable(name)}: {chips:+,} chips, {rate:+,.1f} least bets per 100 hands", file=sys.stderr)


def _play_tournament(file: Path, entrants: int, seed: int | None, as_json: bool) -> None:
    conditions = read_conditions(file)
    with progress_bar() as progress:
        progress.add_task("Playing", total=None)
        event = simulate_tournament(conditions, entrants, seed)
    if as_json:
        print_json(_in_dollars(event))
    else:
        _say_results(conditions.name, event)


def _in_dollars(event: SimulatedEvent) -> dict[str, object]:
    """As the conditions are written, and exactly."""
    money = {name: Decimal(getattr(event, name)) / DOLLAR for name in ("paid_in", "fees", "added", "prize_pool")}
    results = [asdict(each) | {"prize": Decimal(each.prize) / DOLLAR} for each in event.results]
    return asdict(event) | money | {"results": results}


def _say_results(name: str, event: SimulatedEvent) -> None:
    heading(f"{name}: {len(event.results):,} entrants, {event.hands:,} hands")
    money = {"Paid in": event.paid_in, "Fees": event.fees, "Added": event.added, "Prize pool": event.prize_pool}
    columns([(what, dollars(cents)) for what, cents in money.items()])
    print()
    columns([(str(each.place), each.player + f", {dollars(each.prize)}" * bool(each.prize)) for each in event.results])
