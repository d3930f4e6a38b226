"""A hand as a row of pictures, each of which is the engine's view of the facts so far. Amounts are already text."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from floorcall.cards import Card
from floorcall.engine import CardView, Remark, View, outcome, view_of
from floorcall.engine import facts as f
from floorcall.histories import UNKNOWN_STACK
from floorcall.replays.beats import beats, stage_of
from floorcall.replays.verdict import Answer, Contest, Verdict, pot_name
from floorcall.rulebooks import Terms


class Share(Struct, frozen=True):
    part: float  # of the pot, from 0 to 1
    exact: bool


# Given a step as the viewer sees it: the share of each player who has one to show.
SharesAt = Callable[[View], dict[int, Share]]


class Place(Struct, omit_defaults=True):
    """One player at one step."""

    stack: str  # empty where nobody counted it
    status: str
    cards: list[CardView]
    bet: str = ""
    move: str = ""
    hand: str = ""
    won: str = ""
    equity: Share | None = None


class PotLine(Struct):
    name: str
    amount: str
    players: tuple[int, ...] = ()  # who can win it, where there are several


class Frame(Struct):
    stage: str  # the street, or else the start or the result
    said: list[Remark]
    actor: int | None
    places: list[Place]
    boards: list[list[Card | None]]
    pots: list[PotLine]
    over: bool


class Replay(Struct):
    names: list[str]
    viewer: int | None
    button: int | None
    board_size: int
    frames: list[Frame]
    contests: list[Contest]
    answers: list[Answer]


def replay_of(
    terms: Terms,
    names: Sequence[str],
    facts: Sequence[f.Fact],
    faces: Sequence[Card | None] = (),
    viewer: int | None = None,
    *,
    opened: Collection[int] = (),
    ending: Sequence[Remark] = (),
    equity: SharesAt | None = None,
) -> Replay:
    """The hand for `viewer`, or with None for a spectator.

    `faces` are by position in the deck. Only those dealt to the viewer, and to the players who are `opened`, are read.
    `ending` tells the result of a hand whose facts do not.
    """
    result = outcome(facts)
    settled = next((count for count, fact in enumerate(facts, 1) if fact is result), len(facts))

    def seen_after(count: int) -> View:
        view = view_of(terms, facts[:count], faces, viewer, None)
        for player in opened:
            view.players[player] = view_of(terms, facts[:count], faces, player, None).players[player]
        for fact in facts[settled:count]:  # a view has no cards for a hand that is out, though it may be shown later
            if isinstance(fact, f.Shown):
                view.players[fact.player].cards = [
                    CardView(*card, up=True) for card in zip(fact.at, fact.faces, strict=True)
                ]
        return view

    stacks = [seat.stack for seat in seen_after(1).players]
    frames = []
    for count, said in beats(terms, names, facts):
        view = seen_after(count)
        frames.append(_frame(terms, facts[:count], view, said, stacks, equity(view) if equity else {}))
    if ending and result:
        frames[-1].said += ending
    elif ending:
        frames.append(_untold_end(frames[-1], ending))

    verdict = Verdict(terms, names, facts, seen_after(settled))
    nets = [after - before for before, after in zip(stacks, result.stacks if result else stacks, strict=True)]
    button = len(names) - 1 if terms.game.opener == "position" else None
    contests, answers = list(verdict.contests()), list(verdict.answers(nets))
    return Replay(list(names), viewer, button, terms.game.board_count, frames, contests, answers)


def _frame(
    terms: Terms,
    facts: Sequence[f.Fact],
    view: View,
    said: list[Remark],
    stacks: Sequence[int],
    shares: dict[int, Share],
) -> Frame:
    def amount(chips: int) -> str:
        return terms.sign.text(chips) if chips else ""

    places = [
        Place(
            stack="" if stacks[player] == UNKNOWN_STACK else terms.sign.text(seat.stack),
            status=seat.status,
            cards=seat.cards,
            bet=amount(seat.bet),
            move="" if view.over else seat.last_move or "",
            hand=" / ".join(dict.fromkeys(holding.name for holding in seat.holdings)),
            won=amount(seat.won),
            equity=shares.get(player),
        )
        for player, seat in enumerate(view.players)
    ]
    last = facts[-1]
    actor = None if isinstance(last, f.Dealt | f.Posted) else getattr(last, "player", None)
    stage = "result" if view.over else stage_of(facts)
    return Frame(stage.capitalize(), said, actor, places, view.boards, list(_pots(terms, view)), view.over)


def _pots(terms: Terms, view: View) -> Iterator[PotLine]:
    text = terms.sign.text
    if len(view.pots) > 1:
        yield PotLine("In all", text(view.pot))
        for number, pot in enumerate(view.pots):
            yield PotLine(pot_name(number, several=True), text(pot.amount), pot.players)
    else:
        yield PotLine("Pot", text(view.pot))
    if view.commission:
        yield PotLine("Forfeited" if view.void else "Commission", text(view.commission))


def _untold_end(last: Frame, ending: Sequence[Remark]) -> Frame:
    """Nobody entered who put in what, so no stack is known."""
    places = [Place("", place.status, place.cards) for place in last.places]
    return replace(last, stage="Result", said=list(ending), actor=None, places=places, pots=[], over=True)
