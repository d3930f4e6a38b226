"""How often a jackpot's prizes will be won, what they will pay, and what that costs the house."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from floorcall.cards import HAND_SIZE, NamedHand
from floorcall.odds.rare import Board, Chance, Hole, chance_of
from floorcall.odds.variations import variation
from floorcall.room.jackpots.offers import FLOP_CARDS, Offer, Prize, check_prize, why_no_jackpot
from floorcall.room.jackpots.qualifying import best_value, from_hole, meets, wins_of
from floorcall.room.money import DOLLAR, dollars
from floorcall.rulebooks import Refusal, Terms

QUICK_EFFORT = 800_000  # cards and five-card hands looked at for each prize: about a second
MOST_TABLES = MOST_HANDS_AN_HOUR = 1000

_USUAL_PLAYERS = 9
_FAR_OFF = 1e18  # cents


class Play(Struct, frozen=True, kw_only=True):
    tables: int = 1
    players: int | None = None  # dealt in at each; None: nine, or as many as the game seats
    hands_an_hour: int = 30  # at each


class PrizeForecast(Struct, frozen=True):
    prize: Prize
    chance: float  # that one hand at one table has a winner or, for a high hand, a contender
    error: float  # the half-width of a 95% confidence interval
    hours: float | None  # of play between payments; None if no sample won
    pays: int  # on average, to all the winners of one hand

    @property
    def odds(self) -> str:
        if not self.chance:
            return f"Rarer than 1 hand in {_figure(1 / self.error)}" if self.error else "It cannot be made"
        if not self.error:
            return f"1 hand in {round(1 / self.chance):,}"
        return f"About 1 hand in {_figure(1 / self.chance)} (± {max(0.01, self.error / self.chance):.0%})"

    @property
    def wait(self) -> str:
        if self.hours is None:
            return ""
        return f"{_figure(self.hours * 60)} minutes" if self.hours < 2 else f"{_figure(self.hours)} hours"

    def __str__(self) -> str:
        paid = f" Paid about every {self.wait} of play, at {_about(self.pays)}." if self.wait else ""
        return f"{self.odds}.{paid}"


class Forecast(Struct, frozen=True):
    prizes: list[PrizeForecast]
    pool: int | None  # its average total; None if the prizes never catch up with what is added
    cost_a_hand: float  # cents: the increment, and bringing the pool back up to its seed
    cost_an_hour: float  # at all of the tables
    assumptions: list[str]

    @property
    def cost(self) -> str:
        pool = "The pool keeps growing." if self.pool is None else f"The pool averages {_about(self.pool)}."
        a_hand = dollars(round(self.cost_a_hand))
        return f"{a_hand} a hand with reseeding, or {_about(self.cost_an_hour)} an hour. {pool}"


def most_players(book: str, game: str, deck: int) -> int:
    """That can all be dealt to the end."""
    terms = variation(book, game, deck)
    return min(terms.most_players, (deck - terms.game.board_count) // terms.game.hole_count)


def usual_players(book: str, game: str, deck: int) -> int:
    return min(_USUAL_PLAYERS, most_players(book, game, deck))


def forecast(
    offer: Offer, play: Play, effort: int = QUICK_EFFORT, on_progress: Callable[[float], object] = float
) -> Forecast:
    """`on_progress` is told of each further part of the work, as a fraction of the most that one prize can take."""
    if objection := why_no_jackpot(offer.rulebook, offer.game, offer.deck):
        raise objection
    for prize in offer.prizes:
        check_prize(prize, offer)
    players = usual_players(offer.rulebook, offer.game, offer.deck) if play.players is None else play.players
    _check_play(offer, play, players)
    terms, hands_an_hour = variation(offer.rulebook, offer.game, offer.deck), play.tables * play.hands_an_hour
    chances = [_chance(_PrizeHand.of(terms, prize, offer), players, effort, on_progress) for prize in offer.prizes]
    rates = [_rate(prize, each.chance, hands_an_hour) for prize, each in zip(offer.prizes, chances, strict=True)]

    def payments(pool: float) -> list[float]:
        return [_payment(prize, each.winners, pool) for prize, each in zip(offer.prizes, chances, strict=True)]

    def falls_by(pool: float) -> float:  # a hand, on average; it is never left below its seed
        return sum(rate * min(paid, pool - offer.seed) for rate, paid in zip(rates, payments(pool), strict=True))

    pool = _where_it_reaches(falls_by, offer.increment, offer.seed)
    paid = payments(offer.seed if pool is None else pool)
    cost = max(offer.increment, sum(rate * cents for rate, cents in zip(rates, paid, strict=True)))
    prizes = [
        PrizeForecast(prize, each.chance, each.error, 1 / (rate * hands_an_hour) if rate else None, round(cents))
        for prize, each, rate, cents in zip(offer.prizes, chances, rates, paid, strict=True)
    ]
    average = None if pool is None else round(pool)
    return Forecast(prizes, average, cost, cost * hands_an_hour, _assumptions(terms, play, players))


def _check_play(offer: Offer, play: Play, players: int) -> None:
    for what, number, least, most in (
        ("players", players, 2, most_players(offer.rulebook, offer.game, offer.deck)),
        ("tables", play.tables, 1, MOST_TABLES),
        ("hands an hour", play.hands_an_hour, 1, MOST_HANDS_AN_HOUR),
    ):
        if not least <= number <= most:
            raise Refusal("forecast", f"Give {least} to {most:,} {what}, not {number:,}.")


class _PrizeHand(Struct, frozen=True):
    """A `RareHand`, judged by the code that judges real hands."""

    terms: Terms
    prize: Prize
    alike: tuple[Prize, ...]  # of which a player wins only the hardest; none says what it pays

    @classmethod
    def of(cls, terms: Terms, prize: Prize, offer: Offer) -> "_PrizeHand":
        unpaid = {each: replace(each, percent=0, fixed=0, minutes=0) for each in offer.prizes}
        return cls(terms, unpaid[prize], tuple(each for each in unpaid.values() if each.event == prize.event))

    @property
    def board_size(self) -> int:
        return FLOP_CARDS if self.prize.on_flop else self.terms.game.board_count

    @property
    def from_hole(self) -> list[int]:
        return [count for count in from_hole(self.terms) if count >= self.prize.hole_cards]

    def qualifies(self, five: NamedHand) -> bool:
        return meets(self.terms, five, self.prize)

    def values(self, holes: Iterable[Hole], board: Board) -> list[int]:
        game = self.terms.game
        if any(street.discard == "one" for street in game.streets):
            return [best_value(self.terms, hole, board) for hole in holes]
        best = self.terms.halves[0].ranking.best
        return [best(hole, board, game.hole_cards_used) for hole in holes]

    def wins(self, hole: Hole, board: Board, beaten: bool) -> bool:
        return any(win.prize == self.prize for win in wins_of(self.alike, self.terms, "", hole, board, beaten))


@lru_cache(maxsize=256)
def _chance(hand: _PrizeHand, players: int, effort: int, on_progress: Callable[[float], object]) -> Chance:
    game = hand.terms.game
    choosing = game.hole_cards_used or game.kept_count < game.hole_count
    holdings = comb(game.hole_count + hand.board_size, HAND_SIZE) if choosing else 0
    samples = effort // (players * (game.hole_count + holdings // 8))
    return chance_of(hand.terms, hand, players, samples, lambda done: on_progress(done / samples))


def _rate(prize: Prize, chance: float, hands_an_hour: int) -> float:
    """Payments a hand. A high hand is paid once for each period that has a contender."""
    if prize.event != "high-hand":
        return chance
    hands = hands_an_hour * prize.minutes / 60
    return min(chance, float(1 - (1 - chance) ** hands) / hands)


def _payment(prize: Prize, winners: float, pool: float) -> float:
    winners = 1 if prize.event == "high-hand" else max(1, winners)
    return prize.fixed * winners or pool * float(1 - (1 - prize.percent / 100) ** winners)


def _where_it_reaches(rising: Callable[[float], float], wanted: float, low: float) -> float | None:
    high = _FAR_OFF
    if rising(high) < wanted:
        return None
    for _ in range(100):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < wanted else (low, middle)
    return high


def _assumptions(terms: Terms, play: Play, players: int) -> list[str]:
    tables = "One table deals" if play.tables == 1 else f"Each of {play.tables:,} tables deals"
    said = [
        f"{tables} {play.hands_an_hour:,} hands an hour to {players} players.",
        "Nobody folds and every hand is tabled. Players do fold, so real prizes are rarer and larger.",
    ]
    discards = {street.discard for street in terms.game.streets}
    if "one" in discards:
        said.append("Nobody throws away a card that would have won.")
    if "draw" in discards:
        said.append("Hands are as dealt. The draw makes prizes more common.")
    return [*said, "Times and sums are long-run averages: one wait in twenty is three times as long."]


def _figure(number: float) -> str:
    """To three significant figures."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def _about(cents: float) -> str:
    return dollars(round(cents / DOLLAR) * DOLLAR if cents >= 10 * DOLLAR else round(cents))
