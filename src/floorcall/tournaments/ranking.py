"""Putting in order players who go out together, or who are still in when a session ends."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, zip_longest

from msgspec import Struct

from floorcall.cards import RANKS, deck
from floorcall.rulebooks import Refusal, Rules
from floorcall.tournaments.commands import Cuts
from floorcall.tournaments.events import Noted, Tiers
from floorcall.tournaments.occasion import Occasion

TieBreak = Callable[[Sequence[int]], Tiers]


class AllIn(Struct, frozen=True):
    entrant: int
    began: int
    put_in: int
    table: int
    from_button: int  # players clockwise; the button itself is nearest


def highest_first(scores: Mapping[int, int]) -> Tiers:
    score = scores.__getitem__
    return tuple(tuple(tier) for _, tier in groupby(sorted(scores, key=score, reverse=True), score))


def break_ties(tiers: Tiers, tie_break: TieBreak) -> Tiers:
    return tuple(part for tier in tiers for part in (tie_break(tier) if len(tier) > 1 else (tier,)))


def rank_busts(all_ins: Sequence[AllIn], rules: Rules, cut: TieBreak) -> Tiers:
    """`all_ins` are in the order in which they were made at each table."""
    tables = {all_in.table: [each for each in all_ins if each.table == all_in.table] for all_in in all_ins}
    if len(tables) > 1 and rules.busts_across_tables.value == "shared":
        each_table = (rank_busts(together, rules, cut) for together in tables.values())
        return tuple(sum(abreast, ()) for abreast in zip_longest(*each_table, fillvalue=()))

    by_stack = rules.bust_order.value == "starting-stack"
    tiers = highest_first({each.entrant: each.began if by_stack else each.put_in for each in all_ins})
    match rules.bust_tie.value:
        case "high-card":
            return break_ties(tiers, cut)
        case "first-all-in":
            tiers = break_ties(tiers, lambda tied: _first_all_in([each for each in all_ins if each.entrant in tied]))
            return break_ties(tiers, cut)  # as near as each other to their buttons
    return tiers


def _first_all_in(tied: Sequence[AllIn]) -> Tiers:
    """Between tables the nearest to a button is best; within one, its places go to the first all in."""
    nearness: dict[int, int] = {}
    for table in {each.table for each in tied}:
        together = [each for each in tied if each.table == table]
        distances = sorted(each.from_button for each in together)
        nearness |= {each.entrant: -distance for each, distance in zip(together, distances, strict=True)}
    return highest_first(nearness)


def cutting(at: Occasion, cuts: Cuts, clause: str) -> TieBreak:
    """High card, ace high, with equals drawing again. Cards that were not drawn at the table are drawn here."""
    tournament = at.tournament
    cards = deck(tournament.sign(1).deck)
    for card in {card for drawn in cuts.values() for card in drawn} - set(cards):
        raise Refusal("card", f"{card[:10]!r} is not a card in this deck. Write cards like Ah or Td.")
    real = {entrant: iter(drawn) for entrant, drawn in cuts.items()}

    def cut(tied: Sequence[int]) -> Tiers:
        drawn = {entrant: next(real.get(entrant, iter(())), None) or at.shuffled(cards)[0] for entrant in tied}
        shown = ", ".join(f"{tournament.entrants[entrant].name} {card}" for entrant, card in drawn.items())
        tournament.record(Noted(f"Cards were drawn for a tie: {shown}", clause))
        return break_ties(highest_first({entrant: RANKS.index(card[0]) for entrant, card in drawn.items()}), cut)

    return cut
