"""What one player knows of a hand that the rail does not: their own cards, and what those make.

Most moves are bets, which change neither. So the engine is asked only when a card has moved, and only about the facts
that bear on that player's cards.
"""

from msgspec.structs import replace

from floorcall.engine import PlayerView, State, View, history_of, view_of
from floorcall.engine import facts as f
from floorcall.room.online.dealt_hand import DealtHand

_EVERYBODYS = frozenset({f.Started, f.BoardDealt, f.RunsChosen, f.Turned, f.TakenBack})
_ONE_PLAYERS = (f.Dealt, f.Discarded, f.Shown)


class OwnCards:
    def __init__(self, hand: DealtHand, index: int) -> None:
        self._hand, self._index = hand, index
        self._read = 0  # of the hand's facts
        self._facts: list[f.Fact] = []
        self._seen: PlayerView | None = None

    def added_to(self, public: View, state: State | None) -> View:
        """`public` is a spectator's view of the hand as it now stands. It is not changed."""
        index, own, players = self._index, self._look(), list(public.players)
        seat = players[index]
        shown = any(each.player == index for each in self._hand.shown_after)
        holdings = own.holdings if seat.status in ("live", "all-in") else []
        players[index] = replace(seat, cards=seat.cards if shown else own.cards, holdings=holdings)
        view = replace(public, viewer=index, players=players)
        if state and state.options and state.options.player == index:
            view.options, view.history = state.options, history_of(state, index)
        return view

    def _look(self) -> PlayerView:
        hand, index = self._hand, self._index
        for fact in hand.facts[self._read :]:
            if type(fact) in _EVERYBODYS or (isinstance(fact, _ONE_PLAYERS) and fact.player == index):
                self._facts.append(fact)
                self._seen = None
        self._read = len(hand.facts)
        if self._seen is None:
            self._seen = view_of(hand.terms, self._facts, hand.faces, index, None).players[index]
        return self._seen
