"""A sign read against its rulebook: everything that a hand needs to know, worked out once for the table."""

from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from floorcall.cards import Card, LowStyle, Ranking, deck, high_ranking, low_ranking
from floorcall.rulebooks.book import rulebook
from floorcall.rulebooks.game import Game, games
from floorcall.rulebooks.settings import Rules
from floorcall.rulebooks.sign import Sign


class Half(Struct, frozen=True):
    """One way to win a pot, or half of it."""

    name: str  # "high" or "low"
    ranking: Ranking
    clause: str


class Terms(Struct, frozen=True, eq=False):
    sign: Sign
    rules: Rules
    game: Game  # as this rulebook deals it
    cards: tuple[Card, ...]
    halves: tuple[Half, ...]  # the first also decides who opens in stud
    most_players: int

    @property
    def low_style(self) -> LowStyle | None:
        return _low_style(self.sign, self.game, self.rules)

    def rules_in(self, betting_round: int) -> Rules:
        """A rulebook may rule differently in each round, or state the same rule afresh. The first round is 1."""
        return rulebook(self.sign.rulebook).rules(replace(self.sign.situation, round=betting_round))


@lru_cache(maxsize=1024)
def terms_of(sign: Sign) -> Terms:
    rules = rulebook(sign.rulebook).rules(sign.situation)
    return terms_under(sign, rules, _as_dealt(games()[sign.game], rules))


def terms_under(sign: Sign, rules: Rules, game: Game) -> Terms:
    """With the rules and the game given, as a past hand stored them."""
    cards = deck(sign.deck, sign.joker)
    second_board = sum(street.burn + street.board for street in game.streets if street.board) * sign.double_board
    most_players = min(rules.most_players.value, _hands_in(len(cards) - second_board, game, rules))
    return Terms(sign, rules, game, cards, _halves(sign, game, rules), most_players)


def rules_in_force(terms: Terms) -> bytes:
    """As a hand stores them, so that it is read under them whatever is corrected later."""
    return msgspec.json.encode({"rules": terms.rules, "game": terms.game})


def _as_dealt(game: Game, rules: Rules) -> Game:
    first, *later = game.streets
    first = replace(first, hole=rules.hole_packets.value or first.hole)
    later = [replace(street, burn=street.burn and rules.burns.value) for street in later]
    return replace(game, streets=(first, *later))


def _hands_in(cards: int, game: Game, rules: Rules) -> int:
    """How many players the deck can serve if nobody folds. A draw needs no more, since it reshuffles."""
    burns = sum(street.burn for street in game.streets if street.discard != "draw")
    if game.opener == "up-cards" and rules.shared_last_card.value != "never":
        # One shared card, with no burn before it, can stand in for everybody's last.
        return (cards - burns + game.streets[-1].burn - 1) // (game.hole_count - 1)
    return (cards - burns - game.board_count) // game.hole_count


def _halves(sign: Sign, game: Game, rules: Rules) -> tuple[Half, ...]:
    halves = []
    if sign.award != "low":
        ace_low = sign.ace_low_straights or rules.ace_low_straights.value == "always"
        ranking = high_ranking(sign.deck, rules.hand_order.value, ace_low, sign.joker)
        halves.append(Half("high", ranking, rules.hand_order.clause))
    if style := _low_style(sign, game, rules):
        ranking = low_ranking(style, sign.deck, sign.award == "high-low-8")
        halves.append(Half("low", ranking, rules.low_hands.clause))
    return tuple(halves)


def _low_style(sign: Sign, game: Game, rules: Rules) -> LowStyle | None:
    if sign.award == "high":
        return None
    return game.lowball or ("ace-to-five" if sign.ace_low else rules.low_hands.value)
