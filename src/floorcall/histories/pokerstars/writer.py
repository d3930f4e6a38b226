"""Write a finished hand as PokerStars text."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from string import capwords

from floorcall.engine import Fact, outcome
from floorcall.engine import facts as f
from floorcall.histories.notation import written_amount
from floorcall.histories.played import PlayedHand
from floorcall.histories.pokerstars.heading import GAMES, LIMITS, SYMBOLS
from floorcall.histories.recorded import UNKNOWN_STACK, Inexpressible
from floorcall.rulebooks import Terms, how_many

_ORDINALS = ("FIRST", "SECOND", "THIRD")
_STUD_STREETS = ("3rd STREET", "4th STREET", "5th STREET", "6th STREET", "RIVER")
_BOARD_STREETS = {1: "PRE-FLOP", 3: "FLOP", 4: "TURN", 5: "RIVER"}
_REPAIRS = (f.Turned, f.TakenBack, f.Revived, f.Refunded, f.Reopened)
_POSTS = {"ante": "the ante", "straddle": "straddle", "post": "big blind"}


def write_pokerstars(hand: PlayedHand, cap: int) -> str:
    """Raises `Inexpressible` for what the format has no words for. Only `occasion.hero`, if any, is "Dealt to"."""
    _check(hand.terms, hand.facts, hand.names, cap)
    return "\n".join(_Writer(hand, cap).lines()) + "\n\n\n\n"


def _check(terms: Terms, facts: Sequence[Fact], names: Sequence[str], cap: int) -> None:
    sign, ended = terms.sign, outcome(facts)
    kinds = {fact.kind for fact in facts if isinstance(fact, f.Posted)}
    lacking = {
        "a hand with no result": not isinstance(ended, f.Ended),
        f"{terms.game.title} with {sign.deck} cards, played for {sign.award}": not _game_name(terms),
        f"{sign.limit} betting": sign.limit not in LIMITS.values(),
        "a joker": sign.joker,
        "a bomb pot": sign.bomb_pot,
        "more than two blinds": len(sign.blinds) > 2,
        "more than three boards": any(isinstance(fact, f.BoardDealt) and fact.board > 2 for fact in facts),
        "a fee or forfeit paid by a player": kinds & {"fee", "forfeit", "time"},
        "a fold that costs chips": any(isinstance(fact, f.Folded) and fact.paid for fact in facts),
        "chips that are out of play": not cap and any(isinstance(fact, f.SetAside) for fact in facts),
        "the repair of a dealing error": any(isinstance(fact, _REPAIRS) for fact in facts),
        "an unknown stack": any(isinstance(fact, f.Started) and UNKNOWN_STACK in fact.stacks for fact in facts),
        "these players' names": len(set(names)) < len(names) or any(_unwritable(name) for name in names),
    }
    for what, applies in lacking.items():
        if applies:
            raise Inexpressible(f"PokerStars text cannot express {what}.")


def _unwritable(text: str) -> bool:
    return text.splitlines() != [text.strip()]


def _game_name(terms: Terms) -> str | None:
    sign = terms.sign
    name = next((name for name, known in GAMES.items() if known == (sign.game, sign.award, sign.deck)), None)
    return name and "Split " * sign.double_board + name


class _Writer:
    def __init__(self, hand: PlayedHand, cap: int) -> None:
        terms, facts, names, occasion = hand.terms, hand.facts, hand.names, hand.occasion
        self.terms, self.sign, self.facts, self.faces, self.names = terms, terms.sign, facts, hand.faces, names
        self.occasion, self.cap = occasion, cap
        self.seats = occasion.seats or list(range(1, len(names) + 1))
        self.stud = terms.game.opener == "up-cards"
        self.symbol = "" if self.sign.tournament else SYMBOLS.get(occasion.currency, "$" * bool(self.sign.decimals))
        self.starting = next(fact.stacks for fact in facts if isinstance(fact, f.Started))
        self.blinds = [post.player for post in hand.posts if post.kind == "blind"]
        self.several_boards = any(isinstance(fact, f.BoardDealt) and fact.board for fact in facts)
        self.awards = [fact for fact in facts if isinstance(fact, f.Awarded)]

        self.stacks, self.bets = list(self.starting), [0] * len(names)
        self.hole: list[list[int]] = [[] for _ in names]
        self.up: set[int] = set()
        self.boards: list[list[int]] = [[]]
        self.shared: list[int] | None = [] if self.sign.double_board else None
        self.street = -1
        self.folded_on: dict[int, str] = {}
        self.shown: dict[int, None] = {}  # in order
        self.mucked: list[int] = []

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        first = next(index for index, fact in enumerate(self.facts) if isinstance(fact, f.StreetBegan))
        yield from self._forced_bets([fact for fact in self.facts[:first] if isinstance(fact, f.Posted)])
        # A reshuffle may come in the middle of one player's cards, which are still written on one line.
        told = (fact for fact in self.facts[first:] if not isinstance(fact, f.Burnt | f.Shuffled | f.Ruled))
        for dealing, group in groupby(told, key=lambda fact: isinstance(fact, f.Dealt)):
            if dealing:
                yield from self._dealt([fact for fact in group if isinstance(fact, f.Dealt)])
            else:
                yield from filter(None, map(self._tell, group))
        yield from self._showdown()
        yield from self._summary()

    def _heading(self) -> Iterator[str]:
        sign, occasion, money = self.sign, self.occasion, self._money
        game = f"{_game_name(self.terms)} {next(name for name, limit in LIMITS.items() if limit == sign.limit)}"
        small = sign.blinds[0] if len(sign.blinds) == 2 else sign.min_bet // 2
        low, high = (sign.min_bet, sign.big_bet) if sign.big_bet else (small, sign.big_blind or sign.min_bet)
        stakes = f"{money(low)}/{money(high)}" + f" - {money(self.cap)} Cap - " * bool(self.cap)
        if sign.tournament:
            event = occasion.event or "Tournament #0, 0+0"
            game = f"{event} {game} - {occasion.level or 'Level I'} ({stakes})"
        else:
            game = f" {game} ({stakes}{f' {occasion.currency}' * (occasion.currency in SYMBOLS)})"
        began = occasion.began or datetime(1970, 1, 1, tzinfo=UTC)
        when = f"{began.year:04}/{began:%m/%d %H:%M:%S} {occasion.zone if occasion.began else 'UTC'}".rstrip()
        yield f"PokerStars Hand #{occasion.number}: {game} - {when}"
        table = " ".join(occasion.table.split()) or "floorcall"
        button = f" Seat #{self.seats[-1]} is the button" * (not self.stud)
        yield f"Table '{table}' {max(occasion.seat_count, *self.seats)}-max{button}"
        for player in self._by_seat():
            yield f"Seat {self.seats[player]}: {self.names[player]} ({money(self.starting[player])} in chips)"

    def _forced_bets(self, posts: list[f.Posted]) -> Iterator[str]:
        """A missed small blind is dead, and is written after the table's own blinds."""
        dead_antes = self.sign.big_blind_ante or (self.sign.ante and all(post.kind != "ante" for post in posts))
        missed = {post.player: post.amount for post in posts if post.kind == "dead" and not dead_antes}
        for post in posts:
            player, words, chips = post.player, _POSTS.get(post.kind, "the ante"), post.amount
            if post.kind == "dead" and player in missed:
                continue
            if post.kind == "blind":
                words = "big blind" if player == self.blinds[-1] else "small blind"
            if post.kind != "post":
                yield self._put_in(player, chips, f"posts {words} {self._money(chips)}", live=words != "the ante")
        for post in posts:
            if post.kind == "post":
                dead = missed.pop(post.player, 0)
                self.stacks[post.player] -= dead
                words = f"posts {'small & big blinds' if dead else 'big blind'} {self._money(dead + post.amount)}"
                yield self._put_in(post.player, post.amount, words)
        for player, chips in missed.items():
            yield self._put_in(player, chips, f"posts small blind {self._money(chips)}", live=False)

    def _tell(self, fact: Fact) -> str | None:
        money = self._money
        match fact:
            case f.StreetBegan():
                return self._begin_street()
            case f.RunsChosen() if self.several_boards:
                self.shared = self.boards[0][:]
            case f.BoardDealt(board, at):
                return self._board(board, at)
            case f.Posted(player, _, chips):
                return self._put_in(player, chips, f"brings in for {money(chips)}")
            case f.Folded(player) | f.Killed(player):
                self.folded_on[player] = self._street_in_summary()
                return f"{self.names[player]}: folds"
            case f.Checked(player) | f.Called(player, 0):
                return f"{self.names[player]}: checks"
            case f.Called(player, chips):
                return self._put_in(player, chips, f"calls {money(chips)}")
            case f.Raised(player, to):
                level = max(self.bets)
                words = f"raises {money(to - level)} to {money(to)}" if level else f"bets {money(to)}"
                return self._put_in(player, to - self.bets[player], words)
            case f.Returned(player, chips):
                return f"Uncalled bet ({money(chips)}) returned to {self.names[player]}"
            case f.Discarded(player, at):
                return self._discard(player, at)
            case f.Shown(player):
                self.shown[player] = None
            case f.Mucked(player):
                self.mucked.append(player)
        return None

    def _put_in(self, player: int, chips: int, words: str, *, live: bool = True) -> str:
        self.stacks[player] -= chips
        self.bets[player] += chips * live
        capped = self.cap and self.starting[player] - self.stacks[player] == self.cap
        ending = f" and has reached the {self._money(self.cap)} cap" if capped else ""
        return f"{self.names[player]}: {words}{ending if self.stacks[player] else ' and is all-in'}"

    def _begin_street(self) -> str | None:
        self.street += 1
        streets = self.terms.game.streets
        if self.street:
            self.bets = [0] * len(self.bets)
        if self.stud:
            shared = self.street == len(streets) - 1 and any(isinstance(fact, f.BoardDealt) for fact in self.facts)
            return None if shared else f"*** {_STUD_STREETS[self.street]} ***"
        if not self.street:
            return "*** HOLE CARDS ***" if self.terms.game.board_count else "*** DEALING HANDS ***"
        several_draws = streets[self.street].discard == "draw" and len(streets) > 2
        return f"*** {_ORDINALS[self.street - 1]} DRAW ***" if several_draws else None

    def _board(self, number: int, at: Sequence[int]) -> str:
        self.boards += [list(self.shared or ())] * (number == len(self.boards))
        board = self.boards[number]
        before, board[:] = board[:], [*board, *at]
        if not all(self.faces[card] for card in at):
            raise Inexpressible("PokerStars text cannot express an unknown board card.")
        run = f"{_ORDINALS[number]} " * (self.shared is not None)
        cards = f"{self._cards(before)} {self._cards(at)}" if len(before) > 2 else self._cards(board)
        return f"*** {run}{'RIVER' if self.stud else _BOARD_STREETS[len(board)]} *** {cards}"

    def _dealt(self, deals: list[f.Dealt]) -> Iterator[str]:
        new: dict[int, list[int]] = {}
        for deal in deals:
            new.setdefault(deal.player, []).extend(deal.at)
            self.up.update(deal.up)
            if deal.at != deal.up:  # a hand with a new down card has to be shown again
                self.shown.pop(deal.player, None)
        for player, at in new.items():
            held = self._visible(player, self.hole[player])
            self.hole[player] += at
            if seen := self._visible(player, at):
                yield f"Dealt to {self.names[player]} {f'{self._cards(held)} ' * bool(held)}{self._cards(seen)}"

    def _discard(self, player: int, at: Sequence[int]) -> str:
        seen = self._visible(player, at or self.hole[player])
        self.hole[player] = [card for card in self.hole[player] if card not in at]
        words = f"discards {how_many(len(at), 'card')}" if at else "stands pat" + " on" * bool(seen)
        return f"{self.names[player]}: {words}{f' {self._cards(seen)}' * bool(seen)}"

    def _visible(self, player: int, at: Sequence[int]) -> list[int]:
        """Down cards are written all or not at all, since the format has no unknown card."""
        own = self.occasion.hero in (None, player) and all(self.faces[card] for card in (*self.hole[player], *at))
        return [card for card in at if own or (card in self.up and self.faces[card])]

    def _showdown(self) -> Iterator[str]:
        """The format shows hands after the last card, even if they were tabled before it."""
        contested = len(self.names) - len(self.folded_on) > 1
        pots = 1 + max(award.pot for award in self.awards)
        for board in range(len(self.boards)):
            if contested:
                yield f"*** {f'{_ORDINALS[board]} ' * self.several_boards}SHOW DOWN ***"
            for player in filter(self._showed, self.shown):
                # With its name, other tools would take a folded hand to be contesting the pot.
                holding = "" if player in self.folded_on else f" ({self._holding(player, board)})"
                yield f"{self.names[player]}: shows {self._cards(self.hole[player])}{holding}"
            yield from (f"{self.names[player]}: mucks hand" for player in self.mucked if not board)
            for award in sorted(self.awards, key=lambda award: -award.pot):
                if award.board == board:
                    pot = _pot_name(award.pot, pots).lower()
                    yield f"{self.names[award.player]} collected {self._money(award.amount)} from {pot}"
        if not contested and not self._showed(self.awards[0].player):
            yield f"{self.names[self.awards[0].player]}: doesn't show hand"

    def _summary(self) -> Iterator[str]:
        money, ended = self._money, outcome(self.facts)
        rake = ended.commission if isinstance(ended, f.Ended) else 0
        pots = [0] * (1 + max(award.pot for award in self.awards))
        for award in self.awards:
            pots[award.pot] += award.amount
        each = "".join(f" {_pot_name(number, len(pots))} {money(chips)}." for number, chips in enumerate(pots))
        yield "*** SUMMARY ***"
        yield f"Total pot {money(sum(pots) + rake)}{each * (len(pots) > 1)} | Rake {money(rake)}"
        if self.several_boards and not self.sign.double_board:
            yield f"Hand was run {'twice' if len(self.boards) == 2 else 'three times'}"
        for number, board in enumerate(self.boards):
            if board:
                yield f"{f'{_ORDINALS[number]} ' * self.several_boards}Board {self._cards(board)}"
        for player in self._by_seat():
            place = " (button)" * (player == len(self.names) - 1 and not self.stud)
            if player in self.blinds:
                place += " (big blind)" if player == self.blinds[-1] else " (small blind)"
            yield f"Seat {self.seats[player]}: {self.names[player]}{place} {self._fate(player)}"

    def _fate(self, player: int) -> str:
        won = sum(award.amount for award in self.awards if award.player == player)
        if player in self.folded_on:
            return f"folded {self.folded_on[player]}"
        if self._showed(player):
            result = f"won ({self._money(won)})" if won else "lost"
            return f"showed {self._cards(self.hole[player])} and {result} with {self._holding(player, 0)}"
        if won:
            return f"collected ({self._money(won)})"
        return "mucked" + f" {self._cards(self.hole[player])}" * all(self.faces[at] for at in self.hole[player])

    def _showed(self, player: int) -> bool:
        return player in self.shown and all(self.faces[at] for at in self.hole[player])

    def _holding(self, player: int, board: int) -> str:
        hole, cards = (
            [face for at in place if (face := self.faces[at])] for place in (self.hole[player], self.boards[board])
        )
        halves = self.terms.halves
        return "; ".join(
            f"{'HI' if half.name == 'high' else 'LO'}: " * (len(halves) > 1) + named.name
            for half in halves
            if (named := half.ranking.name(hole, cards, self.terms.game.hole_cards_used))
        )

    def _street_in_summary(self) -> str:
        if self.stud:
            return f"on the {capwords(_STUD_STREETS[self.street])}"
        if not self.terms.game.board_count:
            return "after the Draw" if self.street else "before the Draw"
        return ("before Flop", "on the Flop", "on the Turn", "on the River")[self.street]

    def _by_seat(self) -> list[int]:
        return sorted(range(len(self.names)), key=self.seats.__getitem__)

    def _cards(self, positions: Sequence[int]) -> str:
        return f"[{' '.join(self.faces[at] or '' for at in positions)}]"

    def _money(self, chips: int) -> str:
        return f"{self.symbol}{written_amount(self.sign, chips)}"


def _pot_name(number: int, pots: int) -> str:
    if not number:
        return "Main pot" if pots > 1 else "pot"
    return f"Side pot-{number}" if pots > 2 else "Side pot"
