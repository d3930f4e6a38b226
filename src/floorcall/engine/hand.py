"""The public face of the engine: one hand, dealt by the software."""

from collections.abc import Iterable, Sequence
from copy import copy

from floorcall.cards import Card, Entropy, entropy, parse_cards
from floorcall.engine.betting import play
from floorcall.engine.dealer import deal_in, dealer_step, show_down
from floorcall.engine.dealing import deal
from floorcall.engine.facts import Fact
from floorcall.engine.flow import advance
from floorcall.engine.objections import refuse
from floorcall.engine.sampling import sample
from floorcall.engine.showdown import locate
from floorcall.engine.state import Move, Options, State
from floorcall.engine.steps import act
from floorcall.engine.view import View, view_with_history
from floorcall.rulebooks import TableSign, terms_of

_NOBODY = Options(-1, ())


class Hand:
    """One hand of poker. It shuffles, deals and settles itself, and stops whenever a player must decide.

    `stacks` are in seat order from the button's left, so the last player holds the button. `straddles` is how many of
    the sign's straddles are posted. Without a `seed` the shuffle uses the operating system's randomness.

    A move that the rules forbid raises `IllegalAction` and changes nothing.
    """

    __slots__ = ("_entropy", "_state", "options", "over")

    options: Options
    """Whose turn it is and what they may do. Once the hand is over, `can` is empty."""

    over: bool
    _state: State
    _entropy: Entropy

    def __init__(self, sign: TableSign, stacks: Sequence[int], seed: int | None = None, *, straddles: int = 0) -> None:
        source = entropy(seed)
        self._take_up(deal_in(terms_of(sign), stacks, straddles, source), source)

    @classmethod
    def from_view(cls, view: View, seed: int | None = None) -> "Hand":
        """A hand to play on from where the view stands, in which the cards that its viewer has not seen are random."""
        if view.over or view.history is None:
            raise ValueError("The hand is over." if view.over else "A table sends the history only on your turn.")
        hand, source = object.__new__(cls), entropy(seed)
        hand._take_up(sample(terms_of(view.sign), view.history, source), source)
        return hand

    def __copy__(self) -> "Hand":
        """A branch with the same cards to come. Without a seed, that holds only as far as any reshuffle."""
        hand = object.__new__(type(self))
        hand._take_up(self._state.copy(), copy(self._entropy))
        return hand

    @property
    def stacks(self) -> list[int]:
        """The chips behind each player."""
        return self._state.holdings()

    @property
    def events(self) -> tuple[Fact, ...]:
        """Everything that has happened. It names no card that the whole table has not seen."""
        return tuple(self._state.facts)

    def view(self, player: int | None = None) -> View:
        """The hand as one player knows it, or as a spectator does."""
        state = self._state
        if player is not None and not 0 <= player < len(state.stacks):
            raise IndexError(f"The players are numbered 0 to {len(state.stacks) - 1}, not {player}.")
        return view_with_history(state, player)

    def fold(self) -> None:
        options = self.options
        if "fold" not in options.can:
            raise refuse(self._state, options.player, "fold")
        self.options = play(self._state, "fold", options.call) or self._deal_on()

    def check_or_call(self) -> None:
        """Stay in for the least: check, call, post the bring-in, or decline to run the board again."""
        options = self.options
        move: Move = "call" if options.call else "check"
        if move in options.can:
            self.options = play(self._state, move, options.call) or self._deal_on()
            return
        for other in ("call", "bring-in", "run"):
            move = other if other in options.can else move
        act(self._state, options.player, move, 1, ())
        self.options = self._state.options or self._deal_on()

    def raise_to(self, total: int) -> None:
        """Bet or raise, so that the player has `total` in front of them in this round."""
        act(self._state, self.options.player, "raise", total, ())
        self.options = self._state.options or self._deal_on()

    def discard(self, cards: str | Iterable[Card] = ()) -> None:
        """Throw away cards, as "AsKd" or ["As", "Kd"]. None is to stand pat."""
        state, player = self._state, self.options.player
        if "discard" not in self.options.can:
            raise refuse(state, player, "discard")
        faces = parse_cards(cards if isinstance(cards, str) else " ".join(cards))
        act(state, player, "discard", 0, locate(state, player, faces))
        self.options = state.options or self._deal_on()

    def run(self, boards: int) -> None:
        """Agree to run the rest of the board up to this many times, where the sign offers it."""
        state = self._state
        act(state, self.options.player, "run", boards, ())
        self.options = state.options or self._deal_on()

    def _take_up(self, state: State, source: Entropy) -> None:
        self._state, self._entropy, self.over = state, source, False
        self.options = state.options or self._deal_on()

    def _deal_on(self) -> Options:
        """Do the dealer's work, and return the next player's options."""
        state = self._state
        advance(state, True)
        while state.options is None:
            if state.phase == "over":
                self.over = True
                return _NOBODY
            if not state.due and state.phase == "showdown":
                show_down(state)
            elif state.due and not state.closed and state.to_shuffle is None:
                deal(state)
            elif step := dealer_step(state, self._entropy):
                step.take(state)
            advance(state, True)
        return state.options
