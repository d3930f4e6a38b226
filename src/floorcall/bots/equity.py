"""The share of the pot that a hand can expect against rivals who hold what their betting suggests."""

from collections.abc import Sequence
from random import Random

from floorcall.bots.discards import keep
from floorcall.bots.judge import Scores
from floorcall.bots.ranges import Field, deal, draw_out, drawing_field, starting_field
from floorcall.bots.spot import Rival, Spot
from floorcall.cards import HAND_SIZE, Card

WORK = 130  # hold'em hands to deal out for one decision, which is what bounds its time
FEWEST_DEALS = 12


def starting_standing(spot: Spot, rival: Rival) -> float:
    """The share of this rival's possible first cards, given any that are showing, that the player's are ahead of."""
    field = starting_field(spot.judge, rival.up, rival.hidden, spot.board)
    return field.standing(spot.judge.promise(spot.hole, spot.board))


def starting_equity(spot: Spot, rivals: Sequence[Rival]) -> float:
    """Equity from standing alone. With so many cards to come, a few deals would be mostly noise."""
    game = spot.judge.game
    # The best start beats the worst about four times in five, and more often if five cards are all that anyone gets.
    spread = 0.75 if game.hole_count + game.board_count <= HAND_SIZE and not spot.judge.draws else 0.58
    chances = [0.5 + spread * (rival.read.beaten_by(starting_standing(spot, rival)) - 0.5) for rival in rivals]
    return 1 / (1 + sum((1 - chance) / chance for chance in chances))


def equity(spot: Spot, hole: Sequence[Card], rivals: Sequence[Rival], rng: Random, work: int = WORK) -> float:
    """Equity from dealing the rest of the hand out, which counts draws, dead cards and split pots for what they are."""
    seen = {*spot.hole, *spot.board, *[card for rival in spot.rivals for card in rival.up]}
    unseen = [card for card in spot.judge.deck if card not in seen]
    deals = max(FEWEST_DEALS, work // (spot.judge.cost * (len(rivals) + 1)))
    showdowns = (_with_draws if spot.judge.draws else _with_cards_to_come)(spot, hole, rivals, unseen, deals, rng)
    return sum(map(_share, showdowns)) / len(showdowns)


def _with_draws(
    spot: Spot, hole: Sequence[Card], rivals: Sequence[Rival], unseen: list[Card], deals: int, rng: Random
) -> list[Sequence[Scores]]:
    judge, left, count = spot.judge, spot.draws_to_come, 3 * deals  # rivals' hands are ready made, so they come cheap
    kept = keep(judge, hole, left) if left else hole
    if len(kept) == len(hole):
        own = [judge.values(hole, ())] * count
    else:
        own = 3 * [judge.values(draw_out(judge, kept, left, unseen, rng), ()) for _ in range(deals)]
    theirs = []
    for rival in rivals:
        field = drawing_field(judge, judge.draws - left, rival.drew)
        theirs.append([field.at(standing) for standing in _standings(rival, count, rng)])
    return list(zip(own, *theirs, strict=True))


def _with_cards_to_come(
    spot: Spot, hole: Sequence[Card], rivals: Sequence[Rival], unseen: list[Card], deals: int, rng: Random
) -> list[Sequence[Scores]]:
    judge, board = spot.judge, spot.board
    complete = not spot.hole_to_come and not spot.board_to_come
    score = judge.values if complete else judge.promise
    # Rivals who look alike, as they all do around a board, share one field.
    looks = dict.fromkeys((rival.up, rival.hidden) for rival in rivals)
    if complete:
        deals = deals * (len(rivals) + 1) // len(looks)
    fields = {}
    for up, hidden in looks:
        hands = [[*up, *deal(unseen, hidden, rng)] for _ in range(deals)]
        fields[up, hidden] = Field([(scores := score(hand, board), (hand, scores)) for hand in hands])
    held = [[fields[rival.up, rival.hidden].at(at) for at in _standings(rival, deals, rng)] for rival in rivals]
    if complete:
        own = judge.values(hole, board)
        return [[own, *[scores for _, scores in theirs]] for theirs in zip(*held, strict=True)]

    showdowns: list[Sequence[Scores]] = []
    for theirs in zip(*held, strict=True):
        holes = [hole, *[hand for hand, _ in theirs]]
        if spot.board_to_come:
            full = [*board, *deal(unseen, spot.board_to_come, rng, [card for hand in holes for card in hand])]
            showdowns.append([judge.values(hand, full) for hand in holes])
        else:
            showdowns.append(
                [judge.values([*hand, *deal(unseen, spot.hole_to_come, rng, hand)], board) for hand in holes]
            )
    return showdowns


def _standings(rival: Rival, count: int, rng: Random) -> list[float]:
    standings = rival.read.standings(count)
    rng.shuffle(standings)
    return standings


def _share(hands: Sequence[Scores]) -> float:
    """What the first hand takes. A half for which nobody qualifies goes with the other."""
    won, halves = 0.0, 0
    for half in zip(*hands, strict=True):
        if best := max(half):
            halves += 1
            won += (half[0] == best) / half.count(best)
    return won / (halves or 1)
