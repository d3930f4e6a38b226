"""`floorcall shuffles`"""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from floorcall.cards import DECK_SIZES, Card, deck, entropy
from floorcall.cards.shuffle_report import FEWEST_SHUFFLES, ShuffleReport, Tally, biased_decks, dealt_decks, judge
from floorcall.cli.common import fail, open_store, print_json, progress_bar
from floorcall.cli.layout import columns, heading, say
from floorcall.cli.options import DatabaseOption, DataOption, counted, refuse_options

_FOR_NEW_SHUFFLES = ("--deck", "--joker", "--count", "--seed", "--biased")


def shuffles(
    context: typer.Context,
    sizes: Annotated[
        list[int] | None, typer.Option("--deck", metavar="N", help="A deck size; may be repeated.", show_default="all")
    ] = None,
    joker: Annotated[bool, typer.Option("--joker", help="Add the joker to each deck.")] = False,
    count: Annotated[
        int, typer.Option(metavar="N", parser=counted(FEWEST_SHUFFLES, 10**9), help="Shuffles of each deck.")
    ] = 1_000_000,
    seed: Annotated[int | None, typer.Option(metavar="S", help="In place of the system's randomness.")] = None,
    biased: Annotated[bool, typer.Option("--biased", help="Test a faulty shuffle, to see it fail.")] = False,
    stored: Annotated[bool, typer.Option("--stored", help="Test the decks of a room's finished online hands.")] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Put the shuffle through statistical tests, judged together at 99% confidence. Exits 1 if it fails."""
    if stored or data or database:
        refuse_options(context, _FOR_NEW_SHUFFLES, "a room's stored decks, which are tested as they were dealt")
        tallies = _tally_stored(data, database)
    else:
        try:
            decks = [deck(size, joker) for size in dict.fromkeys(sizes or DECK_SIZES)]
        except ValueError as error:
            fail(error)
        tallies = _tally_new(decks, count, seed, biased=biased)
    report = judge(tallies)
    if not report.tests:
        most = max((each.shuffles for each in report.decks), default=0)
        fail(f"The tests need {FEWEST_SHUFFLES} finished hands with one deck, and this room has {most}.")
    if as_json:
        print_json(report)
    else:
        _say(report)
    raise typer.Exit(0 if report.passed else 1)


def _tally_new(decks: list[tuple[Card, ...]], count: int, seed: int | None, *, biased: bool) -> list[Tally]:
    tallies, source = [Tally(cards) for cards in decks], entropy(seed)
    with progress_bar() as progress:
        for cards, tally in zip(decks, tallies, strict=True):
            made = islice((biased_decks if biased else dealt_decks)(cards, source), count)
            for faces in progress.track(made, count, description=f"{len(cards)} cards"):
                tally.add(faces)
    return tallies


def _tally_stored(data: Path | None, database: str | None) -> list[Tally]:
    from floorcall.service import finished_hands

    tallies: dict[int, Tally] = {}
    with open_store(data, database, create=False) as store, progress_bar() as progress:
        for hand, _ in progress.track(finished_hands(store), description="Reading"):
            cards = hand.terms.cards
            faces = hand.faces[: len(cards)]  # any after those are a reshuffle's
            if sorted(faces) != sorted(cards):
                fail(f"The stored deck of hand {hand.number} at {hand.started.layout.name} is not a whole deck.")
            if len(cards) not in tallies:
                tallies[len(cards)] = Tally(cards)
            tallies[len(cards)].add(faces)
    return [tallies[size] for size in sorted(tallies, reverse=True)]


def _say(report: ShuffleReport) -> None:
    for each in report.decks:
        heading(f"{each.cards} cards, {each.shuffles:,} shuffles")
        if not each.findings:
            say(f"  Too few to judge: the tests need {FEWEST_SHUFFLES}.")
            continue
        rows = [
            (it.test, f"{it.statistic:>12,.1f}{it.freedom:>9,.0f}{it.p:>10.2g}  {'pass' if it.passed else 'FAIL'}")
            for it in each.findings
        ]
        columns([("", f"{'chi-square':>12}{'freedom':>9}{'p':>10}"), *rows])
    verdict = "Passed" if report.passed else "FAILED"
    terms = f"{report.tests} tests together at {report.confidence:.0%} confidence"
    heading(f"{verdict}: {terms}, so each needs p of at least {report.least_p:.2g}.")
