"""The prize pool, the prize list, and paying it out."""

from collections.abc import Sequence
from itertools import pairwise

from floorcall.room.money import dollars
from floorcall.rulebooks import Refusal, either, how_many
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.entries import open_sessions, price_of
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.places import finishing_order
from floorcall.tournaments.purchases import on_sale_until, rebuys_open
from floorcall.tournaments.shares import share_out
from floorcall.tournaments.tournament import Tournament


def house_money(tournament: Tournament) -> int:
    """What the house adds, and what it must find to meet its guarantee."""
    terms = tournament.conditions.prizes
    guaranteed = terms.guarantee_cents if tournament.entries >= terms.guarantee_entries else 0
    return 0 if tournament.stage == "cancelled" else max(terms.added_cents, guaranteed - tournament.takings.pool)


def pool(tournament: Tournament) -> int:
    return tournament.takings.pool + house_money(tournament)


def pool_known(tournament: Tournament) -> bool:
    if tournament.over or tournament.entries_closed:
        return True
    add_on, later = tournament.conditions.add_on, range(tournament.session_number + 1, len(tournament.sessions) + 1)
    selling = rebuys_open(tournament) or (add_on and on_sale_until(tournament, add_on.level))
    return not (selling or open_sessions(tournament) or any(price_of(tournament, each).total for each in later))


def paid_places(tournament: Tournament) -> int:
    return min(tournament.field_size, len(tournament.published or tournament.conditions.prizes.percents))


def prize_list(tournament: Tournament) -> list[int]:
    """As published, for as long as that totals the pool; otherwise by the conditions' percentages, if they have any."""
    terms, field = tournament.conditions.prizes, tournament.field_size
    if tournament.published and sum(tournament.published) == pool(tournament):
        return list(tournament.published)
    return share_out(pool(tournament), terms.percents[:field], terms.unit_cents) if terms.percents and field else []


def prizes_from(first: int, tiers: e.Tiers, prizes: Sequence[int]) -> dict[int, int]:
    """For players who fill the places from `first` down. Those who tie share their places' prizes."""
    won: dict[int, int] = {}
    for tier in tiers:
        start = first - 1 + len(won)
        each, odd = divmod(sum(prizes[start : start + len(tier)]), len(tier))
        won |= {entrant: each + (index < odd) for index, entrant in enumerate(tier)}
    return won


def prizes_won(tournament: Tournament, order: e.Tiers) -> dict[int, int]:
    """By those who are out. If too few are eligible for every prize, the others' prizes grow to use the pool."""
    eligible = tuple(tier for tier in order if not _forfeited(tournament, tier[0]))
    prizes, places = prize_list(tournament), tournament.left + sum(map(len, eligible))
    if places and any(prizes[places:]):
        prizes = share_out(sum(prizes), prizes[:places], tournament.conditions.prizes.unit_cents)
    return prizes_from(tournament.left + 1, eligible, prizes)


def _forfeited(tournament: Tournament, entrant: int) -> bool:
    finish = tournament.entrants[entrant].finish
    return finish is not None and finish.forfeited


def publish(at: Occasion, command: c.PublishPrizes) -> None:
    at.require_stage("entries", "drawn", "playing", "finished")
    tournament, cents = at.tournament, command.cents
    rules, field = tournament.rules, tournament.field_size
    if sum(cents) != pool(tournament):
        message = f"The prizes total {dollars(sum(cents))}, but the pool is {dollars(pool(tournament))}."
        raise Refusal("prizes", message, rules.prize_pool.clause)
    if len(cents) > field:
        message = f"There are {len(cents)} prizes, but only {how_many(field, 'entrant')}."
        raise Refusal("prizes", message, rules.prize_pool.clause)
    if not all(cents) or any(higher < lower for higher, lower in pairwise(cents)):
        raise Refusal("prizes", "Each prize must be above nothing, and no more than the one before it.")
    _check_goods(tournament, cents)
    at.note("Published the prize list", rules.prize_list.clause, after=", ".join(map(dollars, cents)))
    tournament.record(e.PrizesPublished(cents))


def _check_goods(tournament: Tournament, cents: Sequence[int]) -> None:
    for goods in tournament.conditions.prizes.in_kind:
        if goods.from_pool and sum(cents[goods.place - 1 : goods.place]) < goods.value_cents:
            message = f"The prize for place {goods.place} must cover {goods.what}, worth {dollars(goods.value_cents)}."
            raise Refusal("prizes", message, tournament.rules.prize_pool.clause)


def pay_prizes(at: Occasion, command: c.PayPrizes | None = None) -> None:
    at.require_stage("finished")
    tournament, rules = at.tournament, at.tournament.rules
    if owing := [entrant.name for entrant in tournament.entrants.values() if entrant.owes.total]:
        names = either([*owing[:5], *([f"{len(owing) - 5} more"] if owing[5:] else [])], "and")
        raise Refusal("unpaid", f"The pool is short: take payment from {names} first.", rules.prize_pool.clause)
    if sum(prize_list(tournament)) != pool(tournament):
        message = f"Publish a prize list that totals {dollars(pool(tournament))} first."
        raise Refusal("prizes", message, rules.prize_list.clause)
    give_prizes(tournament)
    if tournament.funded > 0:
        guaranteed = house_money(tournament) > tournament.conditions.prizes.added_cents
        rule = rules.guarantee if guaranteed else rules.added_prizes
        at.note(f"Added {dollars(tournament.funded)} of the house's money to the pool", rule.clause)
    tournament.record(e.StageReached("paid"))
    paid = sum(entrant.prize_cents for entrant in tournament.entrants.values())
    at.note(f"Paid {dollars(paid)} in prizes, and published the results", rules.prize_pool.clause)


def give_prizes(tournament: Tournament) -> None:
    """Bring what each has been given into line with their place, taking back before giving.

    A computer's prize is for show: the house never puts that money in.
    """
    won = prizes_won(tournament, finishing_order(tournament))
    for_show = sum(won.pop(number, 0) for number, each in tournament.entrants.items() if each.computer)
    if funds := house_money(tournament) - for_show - tournament.funded:
        tournament.record(e.PoolFunded(funds))
    changes = [(won.get(number, 0) - each.prize_cents, number) for number, each in tournament.entrants.items()]
    for cents, number in sorted(changes):
        if cents:
            tournament.record(e.PrizeGiven(number, cents))
