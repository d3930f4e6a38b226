"""Equity for a replay, at each step after an all-in has ended the betting."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, takewhile

from floorcall.cards import Card
from floorcall.engine import Fact, View, view_of
from floorcall.engine.facts import Dealt, Shown
from floorcall.engine.pots import make_pots
from floorcall.odds.deal import Cards, lay_out
from floorcall.odds.shares import Equity, Method, shares
from floorcall.replays import Share
from floorcall.rulebooks import Refusal, Terms

_EFFORT_A_STEP = 600_000  # shared between its pots
MOST_POSITIONS = 10  # in one hand; a file could have its board dealt again and again


class AllInEquity:
    """For `replay_of`. It is never given the deck: every hand that is left must be in the view, or shown later on."""

    def __init__(self, terms: Terms, facts: Sequence[Fact]) -> None:
        self._terms = terms
        self._positions: list[object] = []
        shown = (zip(fact.at, fact.faces, strict=True) for fact in facts if isinstance(fact, Shown))
        self._faces = dict(chain(*shown))
        self._up_cards = [(fact.player, face) for fact in facts if isinstance(fact, Dealt) for face in fact.faces]
        boards = view_of(terms, facts, (), None, None).boards
        # Once it is run twice, one board no longer says who is ahead.
        self._longest_board = len(list(takewhile(lambda cards: len(set(cards)) == 1, zip(*boards, strict=False))))

    def __call__(self, view: View) -> dict[int, Share]:
        """Each player's expected share of all the chips that are contested, side pots included."""
        holes, board = self._holes(view), tuple(filter(None, view.boards[0]))
        if len(holes) < 2 or len(view.boards) > 1 or not len(board) == len(view.boards[0]) <= self._longest_board:
            return {}
        hands_are_full = min(map(len, holes.values())) >= self._terms.game.kept_count
        if hands_are_full and len(board) == self._terms.game.board_count:
            return {}
        if (holes, board) not in self._positions:
            if len(self._positions) == MOST_POSITIONS:
                return {}
            self._positions.append((holes, board))
        bets = make_pots([seat.bet for seat in view.players], 0, list(holes))
        pots = [pot for pot in (*view.pots, *bets) if pot.amount and len(pot.players) > 1]
        folded = [face for player, face in self._up_cards if face and player not in holes]
        equity, total, exact = dict.fromkeys(holes, 0.0), sum(pot.amount for pot in pots), True
        for pot in pots:
            players = [player for player in pot.players if player in holes]
            dead = (*folded, *chain(*(hole for player, hole in holes.items() if player not in players)))
            try:
                answer = _shares(self._terms, tuple(holes[player] for player in players), board, dead, len(pots))
            except Refusal:  # a misdeal, such as a card too many
                return {}
            exact &= answer.exact
            for player, part in zip(players, answer.equity, strict=True):
                equity[player] += part * pot.amount / total
        return {player: Share(part, exact) for player, part in equity.items()} if pots else {}

    def _holes(self, view: View) -> dict[int, Cards]:
        """Empty while anybody has something to decide, or if the viewer never sees one of the hands."""
        game = self._terms.game
        seats = {player: seat for player, seat in enumerate(view.players) if seat.status in ("live", "all-in")}
        owing = [
            max(other.bet for other in view.players) - seat.bet for seat in seats.values() if seat.status == "live"
        ]
        if view.over or owing not in ([], [0]) or any(street.discard == "draw" for street in game.streets):
            return {}
        holes, size = {}, game.kept_count
        for player, seat in seats.items():
            wanted = min(size, max(len(seat.cards), game.streets[0].hole_count))
            # What was shown comes first, so that everybody gets the same figures for a hand that throws a card away.
            known: list[Card] = [face for card in seat.cards if (face := self._faces.get(card.at))]
            if len(known) < wanted:
                known = [face for card in seat.cards if (face := card.face or self._faces.get(card.at))]
            if len(known) < wanted:
                return {}
            holes[player] = tuple(known)
        return holes


@lru_cache(maxsize=1024)
def _shares(terms: Terms, holes: tuple[Cards, ...], board: Cards, dead: Cards, pots: int) -> Equity:
    # A server never loads Numba, whose compiler would hold up every table for seconds.
    return shares(lay_out(terms, holes, board, dead), Method(compiled=False, quick=_EFFORT_A_STEP // pots))
