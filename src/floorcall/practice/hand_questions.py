"""Reading hands. Random showdowns are mostly easy, so cards are dealt again until one holds a trap."""

from collections.abc import Callable, Sequence
from random import Random

from floorcall.cards import HAND_SIZE, JOKER, RANKS, SUITS, Card, NamedHand
from floorcall.practice.questions import Part, Question, Row, seat_name, seat_names
from floorcall.practice.steps import step
from floorcall.rulebooks import Sign, Terms, games, rules_for, terms_of, usual_sign

_DEALS = 150  # the most to try for one trap, before settling for a close hand

Cards = tuple[Card, ...]


class _Showdown:
    def __init__(self, terms: Terms, holes: Sequence[Cards], board: Cards) -> None:
        self.terms, self.holes, self.board = terms, holes, board
        self.ranking, self.used = terms.halves[0].ranking, terms.game.hole_cards_used

    def winners(self, used: int | None) -> list[int]:
        values = [self.ranking.best(hole, self.board, used) for hole in self.holes]
        return [player for player, value in enumerate(values) if value == max(values)]

    def hands(self) -> list[NamedHand]:
        return [hand for hole in self.holes if (hand := self.ranking.name(hole, self.board, self.used))]

    def best_first(self) -> list[NamedHand]:
        return sorted(self.hands(), key=lambda hand: self.ranking.value(hand.cards), reverse=True)

    def turns_on_hole_cards(self) -> bool:
        """Somebody else would win if any five cards could play."""
        return self.winners(self.used) != self.winners(None)

    def turns_on_order(self) -> bool:
        """The best two are hands that change places from deck to deck."""
        return {hand.kind for hand in self.best_first()[:2]} in (
            {"flush", "full-house"},
            {"straight", "three-of-a-kind"},
        )

    def is_close(self) -> bool:
        first, second, *_ = self.best_first()
        return first.name == second.name and (first.kind != "high-card" or self.terms.sign.award == "low")


def who_wins(sign: Sign, holes: Sequence[Cards], board: Cards = ()) -> Question:
    terms, book = terms_of(sign), sign.rulebook
    showdown, half = _Showdown(terms, holes, board), terms.halves[0]
    hands, winners = showdown.hands(), showdown.winners(showdown.used)
    seats = tuple(map(seat_name, range(len(holes))))

    rule = "Each player makes their best hand from any of their cards" + " and the board" * bool(board)
    if showdown.used:
        rule = f"Each hand is exactly {showdown.used} hole cards with {HAND_SIZE - showdown.used} from the board"
    has_cards_to_spare = len(holes[0]) + len(board) > HAND_SIZE
    working = [step(book, f"{rule}.", terms.rules.best_hand.clause)] if has_cards_to_spare else []
    working += [
        step(book, f"{seat}: {hand.name}, {' '.join(hand.cards)}.") for seat, hand in zip(seats, hands, strict=True)
    ]
    best, *others = showdown.best_first()
    if winners[1:]:
        verdict = f"{seat_names(winners)} have equal hands, and share the pot."
    elif best.name == others[0].name:
        verdict = (
            f"{seat_names(winners)} wins on the other cards: {' '.join(best.cards)} beats {' '.join(others[0].cards)}."
        )
    else:
        deck = f"with {sign.deck} cards, " if showdown.turns_on_order() else ""
        verdict = f"{seat_names(winners)} wins: {deck}{best.name} beats {others[0].name}."
    return Question(
        setting=f"{terms.game.title}, {sign.deck} cards{' and the joker' * sign.joker}",
        story=(),
        board=board,
        hands=tuple(Row(seats[at], holes[at], hand.name, hand.cards, at in winners) for at, hand in enumerate(hands)),
        parts=(Part("Who wins? If the pot is shared, pick each winner.", "some", frozenset(winners), seats),),
        working=(*working, step(book, verdict, half.clause)),
    )


def random_showdown(book: str, dice: Random) -> Question:
    game = dice.choice(rules_for(book).games.value)
    decks = rules_for(book, game).decks.value
    deck = dice.choice((decks[0], min(decks), dice.choice(decks)))
    rules = rules_for(book, game, deck=deck)
    sign = usual_sign(book, game, rules.limits.value[0], deck=deck, joker=rules.joker.value and dice.random() < 0.15)

    traps: list[Callable[[_Showdown], bool]] = [_Showdown.is_close]
    if sign.award != "low":
        traps.append(_Showdown.turns_on_order)
    if games()[game].hole_cards_used:
        traps += [_Showdown.turns_on_hole_cards] * 2
    players = dice.choice((2, 2, 3))
    for trap in [dice.choice(traps)] * _DEALS + [_Showdown.is_close] * _DEALS:
        showdown = _deal(terms_of(sign), players, dice, rich=trap is _Showdown.turns_on_order)
        if trap(showdown):
            break
    return who_wins(sign, showdown.holes, showdown.board)


def _deal(terms: Terms, players: int, dice: Random, *, rich: bool) -> _Showdown:
    """A `rich` deal is from one suit and a few ranks, so that flushes and full houses meet."""
    game, cards = terms.game, list(terms.cards)
    dice.shuffle(cards)
    if rich:
        suit, ranks = dice.choice(SUITS), dice.sample(RANKS[-terms.sign.deck // len(SUITS) :], 3)
        wanted = players * game.kept_count + game.board_count
        cards = sorted(cards, key=lambda card: card[1] != suit and card[0] not in ranks and card != JOKER)
        cards = dice.sample(cards[: max(wanted, terms.sign.deck // len(SUITS) + 3 * len(ranks))], wanted)
    holes = [tuple(cards.pop() for _ in range(game.kept_count)) for _ in range(players)]
    return _Showdown(terms, holes, tuple(cards[: game.board_count]))
