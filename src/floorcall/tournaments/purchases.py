"""Rebuys and add-ons."""

from floorcall.room.money import dollars
from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.chips import starting_stack, tell_stacks
from floorcall.tournaments.conditions.terms import AddOn, Rebuy
from floorcall.tournaments.entrant import Entrant, Price
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.tournament import Tournament


def on_sale_until(tournament: Tournament, level: int) -> bool:
    """Where there are heats, chips are sold in those alone."""
    selling = tournament.stage == "playing" and not tournament.closing and not tournament.entries_closed
    sold_here = tournament.is_opening(tournament.session_number) and not tournament.conditions.bracket
    return selling and sold_here and tournament.clock.selling_level <= level


def rebuys_open(tournament: Tournament) -> bool:
    terms = tournament.conditions.rebuy
    return terms is not None and on_sale_until(tournament, terms.until_level)


def buy_back_bar(tournament: Tournament, entrant: Entrant) -> Refusal | None:
    most = tournament.rules.most_buy_backs
    if most.value != "none" and entrant.buy_backs >= most.value:
        return Refusal("buy-backs", f"{entrant.name} has had the {most.value} buy-backs allowed.", most.clause)
    return None


def rebuy_bar(tournament: Tournament, entrant: Entrant, stack: int) -> Refusal | None:
    """Why the entrant may not rebuy with that stack, if they may not."""
    terms, when, start = tournament.conditions.rebuy, tournament.rules.rebuy_when, starting_stack(tournament)
    if terms is None or when.value == "never":
        return Refusal("no-rebuys", "This tournament has no rebuys.", when.clause)
    if not rebuys_open(tournament):
        return Refusal("rebuys-closed", f"Rebuys are sold from the start through level {terms.until_level}.")
    if bar := buy_back_bar(tournament, entrant):
        return bar
    if terms.most and entrant.rebuys >= terms.most:
        return Refusal("rebuys", f"{entrant.name} has had the {terms.most} rebuys that the conditions allow.")
    most, needed = {
        "up-to-start": (start, f"{start:,} or less"),
        "below-start": (start - 1, f"less than {start:,}"),
        "broke": (0, "no chips"),
    }[when.value]
    if stack > most:
        return Refusal(
            "rebuy-stack", f"A rebuy is for a player with {needed}; {entrant.name} has {stack:,}.", when.clause
        )
    return None


def add_on_bar(tournament: Tournament, entrant: Entrant) -> Refusal | None:
    terms, clause = tournament.conditions.add_on, tournament.rules.add_on.clause
    if terms is None:
        return Refusal("no-add-on", "This tournament has no add-on.")
    if not on_sale_until(tournament, terms.level) or tournament.clock.selling_level < terms.level:
        return Refusal("add-on-closed", f"The add-on is sold in level {terms.level} and any break after it.", clause)
    if entrant.added_on:
        return Refusal("add-on", f"{entrant.name} has already added on.", clause)
    if not entrant.stack:
        return Refusal("add-on", f"{entrant.name} has no chips, so must rebuy before adding on.", clause)
    return buy_back_bar(tournament, entrant)


def rebuy(at: Occasion, command: c.Rebuy) -> None:
    tournament = at.tournament
    entrant, _ = tournament.seated(command.entrant)
    if bar := rebuy_bar(tournament, entrant, entrant.stack if command.stack is None else command.stack):
        raise bar
    if command.stack is not None:
        tell_stacks(at, {entrant.number: command.stack})
    _sell(at, entrant, tournament.conditions.rebuy, tournament.rules.rebuy_when.clause)


def add_on(at: Occasion, command: c.AddOn) -> None:
    entrant, _ = at.tournament.seated(command.entrant)
    if bar := add_on_bar(at.tournament, entrant):
        raise bar
    _sell(at, entrant, at.tournament.conditions.add_on, at.tournament.rules.add_on.clause)


def _sell(at: Occasion, entrant: Entrant, terms: Rebuy | AddOn | None, clause: str) -> None:
    assert terms, "its bar refuses what the conditions do not offer"
    bought = e.Bought(
        entrant.number, "rebuy" if isinstance(terms, Rebuy) else "add-on", Price(terms.price_cents, terms.fee_cents)
    )
    at.tournament.record(bought)
    at.tournament.record(e.Paid(entrant.number, bought.price, bought.what))
    at.tournament.record(e.ChipsIssued(entrant.number, terms.chips, bought.what))
    at.note(f"Sold {entrant.name} {terms.chips:,} chips for {dollars(bought.price.total)} ({bought.what})", clause)
