"""Equal stacks at the end of a live session, where the rulebook has them played off. The director enters the result."""

from collections.abc import Iterator, Mapping

from floorcall.rulebooks import Refusal, either
from floorcall.tournaments.entrant import Entrant
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.prizes import paid_places
from floorcall.tournaments.ranking import TieBreak, highest_first
from floorcall.tournaments.tournament import Tournament


def record_results(at: Occasion, places: Mapping[int, int]) -> None:
    """Refuses unless `places` settles every tie that matters, and nothing else."""
    tournament, rule = at.tournament, at.tournament.rules.closing_tie
    ties = list(_ties_that_matter(tournament)) if rule.value == "play-off" else []
    for number in places.keys() - {entrant.number for tied in ties for entrant in tied}:
        raise Refusal("play-off", f"{tournament.entrant(number).name} has no tie to play off.", rule.clause)
    for tied in ties:
        if not all(places.get(entrant.number) for entrant in tied):
            names = either([entrant.name for entrant in tied], "and")
            message = f"{names} are tied on {tied[0].stack:,}. Hold a play-off, and give their places in it."
            raise Refusal("play-off", message, rule.clause)
        result = ", ".join(f"{entrant.name} {places[entrant.number]}" for entrant in tied)
        at.note("Entered the places in a play-off", rule.clause, after=result)


def by_result(places: Mapping[int, int]) -> TieBreak:
    return lambda tied: highest_first({number: -places.get(number, 0) for number in tied})


def _ties_that_matter(tournament: Tournament) -> Iterator[list[Entrant]]:
    """For a prize, or for fewer seats in the final than there are players."""
    tables = [tournament.players(table) for table in tournament.seats.tables.values()]
    prizes, advance = paid_places(tournament) or tournament.left, max(1, tournament.session.advance)
    for rivals in tables if tournament.by_table else [tournament.all_seated()]:
        ahead = 0
        for tier in highest_first({each.number: each.stack for each in rivals}):
            matters = ahead < prizes if tournament.in_final else ahead < advance < ahead + len(tier)
            if matters and len(tier) > 1:
                yield [tournament.entrants[number] for number in tier]
            ahead += len(tier)
