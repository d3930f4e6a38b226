"""A deal among the last players, by the independent chip model. It needs every one of them to agree."""

from floorcall.room.money import dollars
from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments import levels, sessions
from floorcall.tournaments.chips import require_full_count
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.prizes import pool_known, prize_list
from floorcall.tournaments.shares import icm, share_out
from floorcall.tournaments.tournament import Tournament

MOST_IN_A_DEAL = 11  # one table; the work doubles with each player


def within_reach(tournament: Tournament) -> bool:
    return tournament.conditions.prizes.deals and tournament.in_final and tournament.left <= MOST_IN_A_DEAL


def propose(at: Occasion, command: c.ProposeDeal) -> None:
    at.require_stage("playing")
    tournament, clause = at.tournament, at.tournament.rules.prize_deal.clause
    terms, prizes = tournament.conditions.prizes, prize_list(tournament)[: tournament.left]
    if not terms.deals:
        raise Refusal("no-deals", "The conditions allow no deals.", clause)
    if not within_reach(tournament) or tournament.waiting:
        raise Refusal("deal", f"A deal is for the last {MOST_IN_A_DEAL} players or fewer, all at the tables.", clause)
    if not pool_known(tournament) or not any(prizes):
        raise Refusal("deal", "Close the entries and publish the prize list before a deal.", clause)
    stacks = {each.number: command.stacks.get(each.number, each.stack) for each in tournament.all_seated()}
    if not all(stacks.values()) or tournament.held_busts:
        raise Refusal("deal", "Put out those who have no chips before a deal.", clause)
    require_full_count(at, command.stacks)
    players = sorted(stacks, key=stacks.__getitem__, reverse=True)
    shares = share_out(sum(prizes), icm([stacks[number] for number in players], prizes), terms.unit_cents)
    levels.pause(at, c.Pause("A deal is being considered"))
    tournament.record(e.DealProposed(dict(zip(players, shares, strict=True))))
    at.note("Proposed a deal", clause, after=", ".join(map(dollars, shares)))


def answer(at: Occasion, command: c.AnswerDeal) -> None:
    tournament, entrant = at.tournament, at.tournament.entrant(command.entrant)
    deal, clause = tournament.deal, tournament.rules.prize_deal.clause
    if entrant.number not in deal:
        raise Refusal("no-deal", f"No deal is before {entrant.name}. One lapses if the stacks change.")
    tournament.record(e.DealAnswered(entrant.number, command.agrees))
    at.note(f"{entrant.name} {'agreed to' if command.agrees else 'declined'} the deal", clause)
    if not command.agrees and not tournament.dispute:
        levels.resume(at, c.Resume())
    elif command.agrees and tournament.deal_agreed == deal.keys():
        tournament.record(e.PrizesPublished((*deal.values(), *prize_list(tournament)[len(deal) :])))
        sessions.close(at, {})
