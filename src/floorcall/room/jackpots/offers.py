"""What a jackpot offers, checked against its rulebook and put into words."""

from typing import Literal

from msgspec import Struct

from floorcall.cards import RANKS, Kind
from floorcall.room.durations import DAY_MS
from floorcall.room.money import dollars
from floorcall.rulebooks import Refusal, Rules, Sign, games, rulebook, rules_for

LONGEST_PERIOD_MINUTES = 24 * 60
FURTHEST_YEARS = 10
FLOP_CARDS = 3
RANK_NAMES = dict(zip(RANKS, [*"23456789", "10", "jack", "queen", "king", "ace"], strict=True))

Event = Literal["hand", "high-hand", "bad-beat"]


class Prize(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One way to win. A "hand" must be of just that kind; a high hand or a beaten hand may also be better."""

    event: Event = "hand"
    hand: Kind = "royal-flush"
    rank: str = RANKS[0]  # the least that may lead it: the ace of "aces full"
    on_flop: bool = False
    hole_cards: int = 2  # at least this many must play
    minutes: int = 0  # over which a high hand is the best
    percent: float = 0
    fixed: int = 0

    @property
    def is_royal(self) -> bool:
        return self.event == "hand" and self.hand == "royal-flush"

    @property
    def title(self) -> str:
        hand = self.hand.replace("-", " ") + (self.rank != RANKS[0]) * f" ({RANK_NAMES[self.rank]} or higher)"
        if self.event == "high-hand":
            return f"High hand of each {self.minutes} minutes: {hand} or better"
        if self.event == "bad-beat":
            return f"Bad beat: {hand} or better, beaten"
        return hand.capitalize() + self.on_flop * " on the flop"

    @property
    def condition(self) -> str:
        return ("", "A hole card must play", "Two hole cards must play")[self.hole_cards]

    @property
    def worth(self) -> str:
        return dollars(self.fixed) if self.fixed else f"{self.percent:g}%"


class Offer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rulebook: str
    game: str
    deck: int
    seed: int
    increment: int
    prizes: tuple[Prize, ...]
    ends_ms: int | None = None

    @property
    def rules(self) -> Rules:
        return rules_for(self.rulebook, self.game, deck=self.deck)

    @property
    def variation(self) -> str:
        return f"{games()[self.game].title}, {self.deck} cards, {rulebook(self.rulebook).name} rules"

    def has_ended(self, now_ms: int) -> bool:
        return self.ends_ms is not None and now_ms >= self.ends_ms

    def __str__(self) -> str:
        prizes = (", ".join(filter(None, [each.title, each.condition.lower(), each.worth])) for each in self.prizes)
        return "; ".join([*prizes, f"{dollars(self.increment)} a hand", f"restarts at {dollars(self.seed)}"])


def has_flop(game: str) -> bool:
    return next((street.board for street in games()[game].streets if street.board), 0) == FLOP_CARDS


def why_no_jackpot(book: str, game: str, deck: int) -> Refusal | None:
    rules = rules_for(book, game, deck=deck)
    if game not in rules.games.value or deck not in rules.decks.value:
        return Refusal("game", "These rules do not offer that game with that deck.", rules.games.clause)
    if "high" not in rules.awards.value or games()[game].lowball:
        return Refusal("game", "A jackpot is for high hands, and that game has none.", rules.awards.clause)
    if not rules.jackpots.value:
        return Refusal("game", f"{games()[game].title} with {deck} cards has no jackpot.", rules.jackpots.clause)
    return None


def why_not_linked(offer: Offer, sign: Sign) -> Refusal | None:
    rules = offer.rules
    if sign.tournament:
        return Refusal("game", "A jackpot is for cash games.", rules.jackpots.clause)
    same_book = rulebook(sign.rulebook).short_id == rulebook(offer.rulebook).short_id
    if not same_book or (sign.game, sign.deck) != (offer.game, offer.deck) or sign.joker or sign.award == "low":
        message = f"This jackpot is only for {offer.variation}, played for high with no joker."
        return Refusal("game", message, rules.jackpot_one_game.clause)
    if rules.jackpot_fee.value and sign.commission.percent and not sign.commission.jackpot:
        message = "A linked table takes a jackpot fee on top of its percentage. Put one on the sign."
        return Refusal("commission", message, rules.jackpot_fee.clause)
    return None


def check_not_too_far(at_ms: int, from_ms: int) -> None:
    if at_ms - from_ms > FURTHEST_YEARS * 366 * DAY_MS:
        raise Refusal("time", f"That time is more than {FURTHEST_YEARS} years away.")


def check_offer(offer: Offer, from_ms: int) -> None:
    if objection := why_no_jackpot(offer.rulebook, offer.game, offer.deck):
        raise objection
    rules, most = offer.rules, offer.rules.most_jackpot_prizes
    if offer.seed <= 0 or offer.increment <= 0:
        raise Refusal("amount", "A jackpot needs a seed and a sum for each hand.", rules.jackpot_increment.clause)
    if offer.has_ended(from_ms):
        raise Refusal("time", "The offer would end before it began.")
    check_not_too_far(offer.ends_ms or from_ms, from_ms)
    if not 1 <= len(offer.prizes) <= most.value:
        raise Refusal("prizes", f"A jackpot has 1 to {most.value} ways to win.", most.clause)
    for prize in offer.prizes:
        check_prize(prize, offer)
    distinct = {(each.hand, each.rank, each.on_flop) if each.event == "hand" else each.event for each in offer.prizes}
    if len(distinct) < len(offer.prizes):
        raise Refusal("prizes", "A jackpot offers each hand once, and at most one high hand and one bad beat.")
    _check_royals(offer)


def check_prize(prize: Prize, offer: Offer) -> None:
    game = games()[offer.game]
    if prize.hand == "five-of-a-kind" or prize.rank not in RANK_NAMES:
        raise Refusal("prizes", "That hand cannot be made with this deck.", offer.rules.hand_order.clause)
    if bool(prize.fixed) == bool(prize.percent) or prize.fixed < 0 or not 0 <= prize.percent <= 100:
        raise Refusal("prizes", f"{prize.title}: give either a share of up to 100% or a fixed sum.")
    if prize.on_flop and (prize.event != "hand" or not has_flop(offer.game)):
        raise Refusal("prizes", f"{prize.title}: only a named hand, in a game with a flop, can be won on the flop.")
    if prize.hole_cards not in ((0, 1, 2) if game.board_count else (0,)):
        raise Refusal("prizes", f"{prize.title}: up to two hole cards can be required, in a game with a board.")
    if prize.event == "high-hand" and not 1 <= prize.minutes <= LONGEST_PERIOD_MINUTES:
        raise Refusal("prizes", f"A high hand is the best of 1 to {LONGEST_PERIOD_MINUTES} minutes.")


def _check_royals(offer: Offer) -> None:
    rule = offer.rules.jackpot_hands
    if rule.value == "any":
        return
    royals = [prize for prize in offer.prizes if prize.is_royal]
    if not any(royal.on_flop and royal.percent == 100 for royal in royals):
        raise Refusal("prizes", "A royal flush on the flop must win the whole jackpot.", rule.clause)
    if rule.value == "flopped-royal-only" and len(offer.prizes) > 1:
        raise Refusal("prizes", "Only a royal flush on the flop wins this jackpot.", rule.clause)
    if any(royal.hole_cards != 2 or royal.fixed for royal in royals):
        raise Refusal("prizes", "A royal flush needs both hole cards, and wins a share of the jackpot.", rule.clause)
