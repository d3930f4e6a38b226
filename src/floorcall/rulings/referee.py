"""One hand at a live table: the engine's state, and what rulings have to remember beside it."""

from collections import Counter
from typing import Protocol

from msgspec import Struct

from floorcall.engine import Act, Move, Options, State, advance, apply, hand_repairs
from floorcall.engine.facts import Ruled
from floorcall.rulebooks import Rules, Sign, rulebook
from floorcall.rulings.reports import Awards, Gesture

_FALLBACK = Sign().rulebook  # the rulebook that answers wherever the others are silent


class Cited(Protocol):
    @property
    def clause(self) -> str: ...


class Hold(Struct, frozen=True):
    """What a ruling has left a player free to do on their turn."""

    moves: tuple[Move, ...]
    ruling: Ruled
    exactly: int = 0  # the only total that they may raise to
    forward: int = 0  # chips already put out
    forfeit: bool = False  # a fold leaves those chips in the pot
    whole_round: bool = False  # and not just the one turn


class Early(Struct, frozen=True):
    """An action out of turn, held until the turn comes."""

    gesture: Gesture
    total: int | None  # the wager that it amounted to; None for a check
    level: int  # the amount to match at the time
    since: int  # the number of facts at the time


class Referee:
    def __init__(self, state: State) -> None:
        self.state = state
        self.exposed: list[tuple[int, int]] = []  # (player, card) for each hole card that the dealer exposed
        self.replacements: dict[int, int] = {}  # the card that each player got in place of an exposed one
        self.to_be_shown: list[tuple[int, tuple[int, ...]]] = []  # (player, cards), once the hand is over
        self.said_fold: set[int] = set()  # at the showdown
        self.awards: list[Awards] = []  # winners named without their cards, best first
        self.last_actor: int | None = None
        self.round_number = -1
        self.told_of_silence = False  # in ruling on the present report
        # These last for one round of betting.
        self.holds: dict[int, Hold] = {}
        self.early: dict[int, Early] = {}
        self.early_folds: list[int] = []
        self.ceiling: tuple[int, Ruled] | None = None
        self.extensions: Counter[int] = Counter()

    @property
    def rules(self) -> Rules:
        return self.state.terms.rules_in(self.state.street_number + 1)

    def text(self, chips: int) -> str:
        return self.state.sign.text(chips)

    def is_silent(self, rule: Cited) -> bool:
        return self.state.sign.rulebook != _FALLBACK == rule.clause.partition(" ")[0]

    def rule(self, rule: Cited, message: str, player: int | None = None) -> Ruled:
        if self.is_silent(rule) and not self.told_of_silence:
            self.told_of_silence = True
            name = rulebook(self.state.sign.rulebook).name
            message += f" {name} is silent on this, so it is a house decision."
        ruling = Ruled(rule.clause, message, player)
        self.state.facts.append(ruling)
        return ruling

    def substantial_action(self, since: int = 0) -> bool:
        actors = hand_repairs.actors(self.state, since)
        if self.rules.substantial_action.value == "any":
            actors |= {*self.early, *self.early_folds}
        return len(actors) > 1

    def misdeal_is_in_time(self) -> bool:
        state = self.state
        if self.rules.misdeal_until.value == "first-round":
            return state.street_number == 0 and state.phase != "over"
        return not self.substantial_action()

    def misdeal(self, rule: Cited, reason: str) -> None:
        self.rule(rule, f"Misdeal: {reason}")
        self.rule(self.rules.misdeal_refund, "Return every ante, blind and bet.")
        self.rule(self.rules.redeal, "Shuffle, cut and deal again, with the same button and blinds.")
        hand_repairs.void(self.state)

    def hold(self, player: int, hold: Hold) -> None:
        self.holds[player] = hold
        self.narrow()

    def narrow(self) -> None:
        """Cut the options on offer down to what rulings have left. A player is never left with only a fold."""
        state = self.state
        if state.phase != "bet" or state.options is None:
            return
        if self.ceiling:
            ceiling, ruling = self.ceiling
            usual = state.options
            if "raise" in usual.can and (usual.min_to or 0) <= ceiling:
                self._offer(usual.can, ruling, usual.min_to, min(ceiling, usual.max_to or 0))
            elif "raise" in usual.can:
                self._offer(("fold", "check", "call"), ruling, None, None)
        if hold := self.holds.get(state.options.player):
            usual = state.options
            self._offer(hold.moves, hold.ruling, hold.exactly or usual.min_to, hold.exactly or usual.max_to)

    def _offer(self, moves: tuple[Move, ...], ruling: Ruled, least: int | None, most: int | None) -> None:
        usual = self.state.options
        can = tuple(move for move in usual.can if move in moves) if usual else ()
        if usual and set(can) - {"fold"}:
            span = (least, most) if "raise" in can else (None, None)
            hand_repairs.narrow(self.state, Options(usual.player, can, usual.call, *span), ruling)

    def act(self, act: Act) -> None:
        """Take a player's action, and with it whatever a ruling made it cost."""
        state, hold = self.state, self.holds.get(act.player)
        options = state.options
        folds = options and options.player == act.player and act.move == "fold" and "fold" in options.can
        if options and folds and hold and hold.forward:
            fate = "stays in the pot" if hold.forfeit else "goes back"
            state.rule(hold.ruling.clause, f"The {self.text(hold.forward)} put out {fate}.", act.player)
            if hold.forfeit:
                opening_call = options.call if state.round.unopened and state.sign.opening == "A" else 0
                hand_repairs.forfeit(state, act.player, min(hold.forward, state.stacks[act.player] - opening_call))
        apply(state, act)
        if hold and not hold.whole_round:
            del self.holds[act.player]
        self.last_actor = act.player

    def collect_bring_in(self, player: int) -> None:
        """From a player who gives up their hand while they owe it, or it would fall on their neighbour."""
        options = self.state.options
        if options and options.player == player and "bring-in" in options.can:
            self.rule(self.rules.bring_in, "The bring-in is compulsory, so it still goes in.", player)
            self.act(Act(player, "bring-in"))

    def kill(self, player: int, *, folded: bool = False) -> None:
        self.holds.pop(player, None)
        self.early.pop(player, None)
        hand_repairs.kill(self.state, player, folded)
        advance(self.state)

    def forget_round(self) -> None:
        self.holds, self.early, self.early_folds, self.ceiling = {}, {}, [], None
        self.extensions.clear()
