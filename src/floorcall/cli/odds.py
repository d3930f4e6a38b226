"""`floorcall odds`"""

from collections.abc import Iterable
from typing import Annotated, Any, get_args

import typer
from msgspec.structs import replace

from floorcall.cards import JOKER, RANKS, Kind, cards_in_words
from floorcall.cli.common import fail, print_json, progress_bar
from floorcall.cli.layout import columns, heading, say
from floorcall.cli.options import AwardOption, DeckOption, JsonOption, RulebookOption, check_choice, counted
from floorcall.inputs import BadInput, parse_amount
from floorcall.odds.deal import Deal, lay_out
from floorcall.odds.fives import hand_counts
from floorcall.odds.plain import Tally
from floorcall.odds.questions import read_cards
from floorcall.odds.shares import MOST_SAMPLES, QUICK, Equity, Method, after_discards, exact_effort, shares
from floorcall.odds.variations import in_words, variation
from floorcall.room.jackpots.forecast import QUICK_EFFORT, Forecast, Play, forecast
from floorcall.room.jackpots.offers import Event, Offer, Prize
from floorcall.room.money import DOLLAR, typed_cents
from floorcall.rulebooks import Award, how_many

odds_commands = typer.Typer(name="odds", no_args_is_help=True, help="Equity, counts of hands, and a jackpot's odds.")

GameOption = Annotated[
    str | None, typer.Option(metavar="G", help="The game.", show_default="holdem, if it uses the deck")
]
JokerOption = Annotated[bool, typer.Option("--joker", help="Add the joker to the deck.")]
WheelOption = Annotated[bool, typer.Option("--ace-low-straights", help="Where the rulebook leaves that to the table.")]

_PATIENCE = 5  # a command may take this many times longer than a page


@odds_commands.command()
def equity(
    hands: Annotated[list[str], typer.Argument(metavar="HAND...", help="Such as AsKd, '10h 10c', Ah or random.")],
    board: Annotated[str, typer.Option(metavar="CARDS", help="The board so far.", show_default=False)] = "",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards that cannot come.", show_default=False)] = "",
    game: GameOption = None,
    rulebook: RulebookOption = "standard",
    deck: DeckOption = None,
    joker: JokerOption = False,
    award: AwardOption = None,
    ace_low_straights: WheelOption = False,
    ace_low: Annotated[bool, typer.Option("--ace-low", help="In low hands, where the rulebook has it high.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="Count every deal, even if that is slow.")] = False,
    samples: Annotated[
        int | None, typer.Option(metavar="N", parser=counted(2, MOST_SAMPLES), help="Sample so many deals.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="For sampling.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Each hand's share of the pot at the showdown. Cards that are left out are dealt at random."""
    check_choice("award", award, get_args(Award))
    held, shared, gone = [read_cards(hand) for hand in hands], read_cards(board), read_cards(dead)
    joker = joker or any(JOKER in cards for cards in (*held, shared, gone))
    choices = {"joker": joker, "award": award, "ace_low_straights": ace_low_straights, "ace_low": ace_low}
    dealt = lay_out(variation(rulebook, game, deck, **choices), held, shared, gone)
    deal, method = after_discards(dealt), Method(exact=exact, samples=samples, seed=seed)
    if samples is None and exact_effort(deal) <= QUICK:  # done before the kernels would have loaded
        method = replace(method, compiled=False)
    with progress_bar() as progress:
        task = progress.add_task("Dealing", total=None)

        def track(tallies: Iterable[Tally], jobs: int) -> Iterable[Tally]:
            return progress.track(tallies, jobs, task_id=task)

        answer = shares(deal, method, track)
    if as_json:
        print_json(answer)
    else:
        _say_equity(dealt, deal, answer, seed)


@odds_commands.command()
def hands(
    rulebook: RulebookOption = "standard",
    deck: DeckOption = None,
    game: GameOption = None,
    joker: JokerOption = False,
    ace_low_straights: WheelOption = False,
    as_json: JsonOption = False,
) -> None:
    """Count the five-card hands of each kind, best first."""
    terms = variation(rulebook, game, deck, joker=joker, ace_low_straights=ace_low_straights)
    if terms.halves[0].name != "high":
        fail(f"{terms.game.title} is played for low, and these are counts of high hands. Choose another game.")
    counts = hand_counts(terms)
    if as_json:
        print_json(counts)
        return
    total = sum(counts.values())
    heading(f"{in_words(terms)} ({terms.halves[0].clause})")
    rows = [(kind.replace("-", " "), f"{count:>9,}  1 in {total / count:,.1f}") for kind, count in counts.items()]
    columns([*rows, ("in all", f"{total:>9,}")])


@odds_commands.command()
def jackpot(
    hand: Annotated[str, typer.Option(metavar="KIND", help="As `odds hands --json` names it.")] = "royal-flush",
    event: Annotated[str, typer.Option(help="hand, high-hand or bad-beat.")] = "hand",
    rank: Annotated[str, typer.Option(metavar="R", help="The least that may lead it: A for aces full.")] = "2",
    on_flop: Annotated[bool, typer.Option("--on-flop", help="It must be made on the flop.")] = False,
    hole_cards: Annotated[
        int | None, typer.Option(metavar="N", help="Hole cards that must play.", show_default="2, with a board")
    ] = None,
    minutes: Annotated[int, typer.Option(metavar="N", help="The period of a high hand.")] = 60,
    pays: Annotated[str, typer.Option(metavar="PRIZE", help="A share of the pool, or a sum in dollars.")] = "100%",
    restarts_at: Annotated[str, typer.Option(metavar="SUM", help="The pool's seed, in dollars.")] = "1000",
    increment: Annotated[str, typer.Option(metavar="SUM", help="What each hand adds, in dollars.")] = "1",
    tables: Annotated[int, typer.Option(metavar="N", help="Tables in play.")] = 1,
    players: Annotated[int | None, typer.Option(metavar="N", help="At each table.", show_default="up to 9")] = None,
    hands_an_hour: Annotated[int, typer.Option(metavar="N", help="At each table.")] = 30,
    game: GameOption = None,
    rulebook: RulebookOption = "standard",
    deck: DeckOption = None,
    as_json: JsonOption = False,
) -> None:
    """A jackpot prize's chance each hand, the time between hits, and what the pool costs the house."""
    check_choice("hand", hand, get_args(Kind))
    rank = rank.upper().replace("10", "T")
    check_choice("rank", rank, tuple(RANKS))
    check_choice("event", event, get_args(Event))
    terms = variation(rulebook, game, deck)
    if terms.sign.joker:
        fail("A game with a joker has no jackpot.")
    said: dict[str, Any] = {"event": event, "hand": hand, "rank": rank, **_worth(pays)}
    must_play = 2 * bool(terms.game.board_count) if hole_cards is None else hole_cards
    prize = Prize(on_flop=on_flop, hole_cards=must_play, minutes=minutes * (event == "high-hand"), **said)
    funds = {"seed": typed_cents("--restarts-at", restarts_at), "increment": typed_cents("--increment", increment)}
    offer = Offer(rulebook=rulebook, game=terms.sign.game, deck=terms.sign.deck, prizes=(prize,), **funds)
    play = Play(tables=tables, players=players, hands_an_hour=hands_an_hour)
    with progress_bar() as progress:
        task = progress.add_task("Dealing", total=1)
        ahead = forecast(offer, play, _PATIENCE * QUICK_EFFORT, lambda part: progress.advance(task, part))
    if as_json:
        print_json(_in_dollars(ahead))
        return
    heading(", ".join(filter(None, [prize.title, prize.condition.lower(), prize.worth])))
    rows = [("Game", in_words(terms)), ("Chance", str(ahead.prizes[0])), ("Cost", ahead.cost)]
    columns([*rows, *(("" if number else "Assuming", line) for number, line in enumerate(ahead.assumptions))])


def _worth(typed: str) -> dict[str, float]:
    if not typed.endswith("%"):
        return {"fixed": typed_cents("--pays", typed)}
    try:
        return {"percent": float(parse_amount(typed.removesuffix("%")))}
    except BadInput as error:
        fail(f"--pays: {error}")


def _in_dollars(ahead: Forecast) -> dict[str, object]:
    (prize,) = ahead.prizes
    cents = {
        "pays": prize.pays,
        "pool": ahead.pool,
        "cost_a_hand": ahead.cost_a_hand,
        "cost_an_hour": ahead.cost_an_hour,
    }
    money = {name: amount and round(amount / DOLLAR, 4) for name, amount in cents.items()}
    return {
        "chance": prize.chance,
        "error": prize.error,
        "hours": prize.hours,
        **money,
        "assumptions": ahead.assumptions,
    }


def _say_equity(dealt: Deal, deal: Deal, answer: Equity, seed: int) -> None:
    heading(in_words(deal.terms) + (f". Board: {cards_in_words(deal.board)}" if deal.board else ""))
    rows = []
    for player, hole in enumerate(deal.holes):
        thrown = cards_in_words(card for card in dealt.holes[player] if card not in hole)
        cards = cards_in_words([*hole, *[None] * deal.missing[player]]) + (thrown and f", throwing {thrown}")
        error = "" if answer.exact else f" ± {max(answer.error[player], 0.0001):.2%}"
        figures = f"{answer.equity[player]:7.2%}{error}", f"wins {answer.win[player]:7.2%}"
        rows.append((cards, *figures, f"splits {answer.tie[player]:7.2%}"))
    columns(rows)
    if answer.exact:
        say(f"Exact, over {how_many(answer.deals, 'deal')}.")
    else:
        say(f"Sampled from {answer.deals:,} deals with seed {seed}. The margins are 95% confidence intervals.")
    if any(street.discard == "draw" for street in deal.terms.game.streets):
        say("Each hand keeps the cards given, and draws once for any that are missing.")
