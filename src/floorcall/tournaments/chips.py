"""Tournament chips outside a hand: issuing, counting, the chip race, and the count of those returned."""

from collections.abc import Mapping

from floorcall.rulebooks import Refusal, how_many
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.entrant import Entrant
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.tournament import Tournament

MOST_RACED = 10_000  # odd chips at one table


def starting_stack(tournament: Tournament) -> int:
    return tournament.session.chips or tournament.conditions.entry.chips


def set_stack(tournament: Tournament, entrant: Entrant, chips: int, why: str) -> None:
    """By issuing chips, or taking them out of play."""
    if chips != entrant.stack:
        tournament.record(e.ChipsIssued(entrant.number, chips - entrant.stack, why))


def tell_stacks(at: Occasion, stacks: Mapping[int, int]) -> None:
    """What staff have counted."""
    tournament = at.tournament
    if not stacks:
        return
    at.require_live("count the chips")
    for number, chips in stacks.items():
        entrant, _ = tournament.seated(number)
        if chips > tournament.chips_in_play:
            message = f"{entrant.name} cannot have {chips:,}: only {tournament.chips_in_play:,} chips are in play."
            raise Refusal("count", message, tournament.rules.chips_counted.clause)
    tournament.record(e.StacksTold(dict(stacks)))


def require_full_count(at: Occasion, stacks: Mapping[int, int]) -> None:
    """Before places or money are decided by the stacks."""
    tournament = at.tournament
    counted = sum(stacks.get(entrant.number, entrant.stack) for entrant in tournament.in_session())
    if counted != tournament.chips_in_play:
        message = f"The stacks come to {counted:,}, but {tournament.chips_in_play:,} chips are in play. Count again."
        raise Refusal("count", message, tournament.rules.chips_counted.clause)
    tell_stacks(at, stacks)


def count_chips(at: Occasion, command: c.CountChips) -> None:
    at.require_stage("playing")
    tell_stacks(at, command.stacks)
    counted = f"Counted {how_many(len(command.stacks), 'stack')}, holding {sum(command.stacks.values()):,}"
    at.note(counted, at.tournament.rules.chips_counted.clause)


def race(at: Occasion, command: c.RaceChips) -> None:
    at.require_stage("playing")
    at.require_live("keep the odd chips")
    tournament, clause = at.tournament, at.tournament.rules.chip_race.clause
    old, new = _colour_up(tournament)
    odd = {number: chips for number, chips in command.odd.items() if chips}
    at_table = tournament.table(command.table).players.values()
    for number, chips in odd.items():
        name = tournament.entrant(number).name
        if number not in at_table:
            raise Refusal("race", f"{name} is not at table {command.table}.", clause)
        if chips >= new or chips % old:
            raise Refusal("race", f"{name}'s odd chips must be {old:,}s worth less than {new:,}.", clause)
    if not odd.keys() >= set(command.last_chips) or sum(odd.values()) // old > MOST_RACED:
        raise Refusal("race", f"Only odd chips are raced for, and at most {MOST_RACED:,} of them.", clause)

    prizes = (2 * sum(odd.values()) + new) // (2 * new)  # half a chip or more counts as one
    winners = command.winners
    if winners is None:
        cards = at.shuffled([number for number, chips in odd.items() for _ in range(chips // old)])
        winners = tuple(dict.fromkeys(cards))[:prizes]
    elif len(winners) != prizes or len(odd.keys() & set(winners)) != prizes:
        raise Refusal("race", f"Name {prizes} different winners, from those who have odd chips.", clause)

    before = tournament.chips_in_play
    tell_stacks(at, {number: odd[number] for number in command.last_chips})
    saved = [number for number in command.last_chips if number not in winners]
    for number, chips in odd.items():
        tournament.record(e.ChipsIssued(number, new * (number in winners or number in saved) - chips, "chip race"))
    names = tournament.entrants
    what = f"Raced off the {old:,}s at table {command.table}. A {new:,} went to: "
    what += ", ".join(names[number].name for number in winners) or "nobody"
    why = " ".join(f"{names[number].name} cannot be raced out, so keeps one {new:,}." for number in saved)
    at.note(what, clause, why, f"{before:,} in play", f"{tournament.chips_in_play:,} in play")


def _colour_up(tournament: Tournament) -> tuple[int, int]:
    """The chip that was last taken off, and the smallest now."""
    conditions = tournament.conditions
    chips = sorted({conditions.smallest_chip(level) for level in range(1, tournament.clock.level + 1)})
    if len(chips) < 2:
        raise Refusal("race", "No chips are due to be coloured up yet.", tournament.rules.chip_race.clause)
    return chips[-2], chips[-1]


def count_back(at: Occasion, command: c.CountBack) -> None:
    at.require_live("count the chips")
    tournament = at.tournament
    session = tournament.session_number - (not tournament.over)
    if not session:
        raise Refusal("stage", "Chips are counted back once a session has ended.")
    values = sorted(command.issued.keys() | command.returned.keys())
    missing = {value: command.issued.get(value, 0) - command.returned.get(value, 0) for value in values}
    missing = {value: count for value, count in missing.items() if count}
    tournament.record(e.CountedBack(session, missing))
    found = ", ".join(f"{abs(n):,} of {value:,} {'missing' if n > 0 else 'over'}" for value, n in missing.items())
    what = f"Counted back the chips of {tournament.sessions[session - 1].name}: {found or 'all returned'}"
    at.note(what, tournament.rules.chips_returned.clause)
