"""Bonus and elimination rounds. Each is the next hand to begin at every table."""

from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.conditions.terms import SpecialRound
from floorcall.tournaments.eliminations import remove
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.ranking import cutting, highest_first
from floorcall.tournaments.seats import Table
from floorcall.tournaments.shares import share_out
from floorcall.tournaments.tournament import Tournament


def announce_round(at: Occasion, command: c.AnnounceRound) -> None:
    at.require_stage("playing")
    if at.tournament.conditions.bracket:
        raise Refusal("bracket", "A bracket has no bonus or elimination rounds.")
    if command.kind == "bonus" and not command.chips and not command.prize.strip():
        raise Refusal("bonus", "A bonus round needs chips or a prize.", at.tournament.rules.bonus_round.clause)
    if command.chips > at.tournament.chips_in_play or len(command.prize) > 200:
        raise Refusal("bonus", "A bonus is at most the chips in play, and a prize is named in 200 characters.")
    announce(at, SpecialRound(kind=command.kind, level=at.clock.level, chips=command.chips, prize=command.prize))


def announce(at: Occasion, round: SpecialRound) -> None:
    at.tournament.record(e.SpecialRoundAnnounced(round))
    at.note(f"Announced that the next hand at each table is {round_in_words(round)}", _clause(at.tournament, round))


def round_in_words(round: SpecialRound) -> str:
    if round.kind == "elimination":
        return "an elimination round, after which the lowest stack is out"
    chips = f"{round.chips:,} chips" if round.chips else ""
    return f"a bonus round, for {' and '.join(filter(None, [chips, round.prize]))}"


def due_at(tournament: Tournament, table: Table) -> SpecialRound | None:
    waiting = not tournament.conditions.bracket and table.specials_played < len(tournament.specials)
    return tournament.specials[table.specials_played] if waiting else None


def check_report(tournament: Tournament, table: Table, report: c.HandEnded) -> SpecialRound:
    round = due_at(tournament, table)
    if round is None:
        message = "No bonus or elimination round was announced before that hand."
        raise Refusal("unannounced", message, tournament.rules.bonus_round.clause)
    players, out = set(table.players.values()), {each.entrant for each in report.out}
    if round.kind == "bonus" and not (report.winners and set(report.winners) <= players - out):
        raise Refusal("winners", "Say who at this table won the bonus round.", _clause(tournament, round))
    if round.kind == "elimination" and not report.stacks:
        raise Refusal("count", "Count the stacks, to find the lowest.", _clause(tournament, round))
    return round


def settle(at: Occasion, table: Table, round: SpecialRound, report: c.HandEnded) -> None:
    tournament, clause = at.tournament, _clause(at.tournament, round)
    if round.kind == "bonus":
        winners = [tournament.entrants[number] for number in dict.fromkeys(report.winners)]
        chip = tournament.sign(tournament.clock.level).chip
        for winner, chips in zip(winners, share_out(round.chips, [1] * len(winners), chip), strict=True):
            tournament.record(e.ChipsIssued(winner.number, chips, "bonus"))
        at.note(f"{' and '.join(winner.name for winner in winners)} won {round_in_words(round)}", clause)
        return
    out = {each.entrant for each in report.out}
    stacks = {each.number: each.stack for each in tournament.players(table) if each.stack and each.number not in out}
    if len(stacks) > tournament.seats.fewest:
        lowest = highest_first(stacks)[-1]
        loser = tournament.entrants[(cutting(at, report.cuts, clause)(lowest)[-1] if lowest[1:] else lowest)[0]]
        at.note(f"{loser.name} had the lowest stack in the elimination round, and is out", clause)
        remove(tournament, loser, "elimination round")


def _clause(tournament: Tournament, round: SpecialRound) -> str:
    return (tournament.rules.bonus_round if round.kind == "bonus" else tournament.rules.elimination_round).clause
