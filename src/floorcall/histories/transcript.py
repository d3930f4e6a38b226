"""A hand as a card room's log tells it, by names and seat numbers, and its translation into a `RecordedHand`.

A reader calls these methods in the log's order. They only keep the books that a log leaves to its reader: who is out,
what each player has in front of them, and which unseen cards were dealt. Whether any of it was legal is for the engine.

Amounts are counted in `amount`'s ten-thousandths until the end shows how fine this hand's chips are.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from floorcall.cards import Card
from floorcall.engine import StatedCommission
from floorcall.histories.notation import Cards, read_amount
from floorcall.histories.recorded import MOST_ACTIONS, MOST_PLAYERS, Line, Occasion, RecordedHand, UnreadableHand, Verb
from floorcall.inputs import BadInput, from_chips, to_chips
from floorcall.rulebooks import Award, Limit, games

Post = Literal["ante", "dead", "small", "big", "straddle", "post"]

_PLACES = 4
_OMAHAS = {5: "five-card-omaha", 6: "six-card-omaha"}


def amount(text: str) -> int:
    return to_chips(read_amount(text), _PLACES)


class Table(Struct, kw_only=True):
    """What a log says of the game. A stake that it does not state is 0."""

    game: str = "holdem"
    limit: Limit = "no-limit"
    award: Award | None = None
    deck: int = 52
    tournament: bool = False
    double_board: bool = False
    bomb_pot: bool = False
    min_bet: int = 0  # which is also the big blind
    big_bet: int = 0
    cap: int = 0
    button: int | None = None  # a seat, which may be empty


class _Seat(Struct, eq=False):
    index: int  # in the log's order, which is how `Line.player` counts until the end
    number: int
    name: str
    stack: int
    dealt_in: bool
    posts: Counter[Post] = field(default_factory=Counter)
    bet: int = 0
    put_in: int = 0
    uncalled: int = 0  # by the actions
    returned: int = 0  # by the log's own word
    collected: int = 0
    folded: bool = False


class _Deal(Struct):
    """A street's cards for the players, which come after all of a draw's discards."""

    source: int
    cards: dict[int, Cards] = field(default_factory=dict)
    discards: list[Line] = field(default_factory=list)


class Transcript:
    def __init__(self, number: str | None, line: int) -> None:
        self.table = Table()
        self.occasion = Occasion(number=number)
        self.notes: list[str] = []
        self.line = line  # the one being read
        self.finished = False  # the log goes as far as the result
        self.rake: int | None = None
        self.pots: list[int] = []  # after the rake, main pot first
        self.boards: list[list[Card | None]] = [[]]  # a later one without the cards that it shares with the first
        self._first_line = line
        self._seats: dict[str, _Seat] = {}
        self._first_deal = self._deal = _Deal(line)
        self._events: list[Line | _Deal] = [self._deal]
        self._later_boards: list[tuple[int, Line]] = []
        self._acted = False  # in this round
        self._first_raise = 0
        self._opening_bet = 0  # the most that anybody put in before the first raise
        self._largest_hand = 0

    def seat(self, number: int, name: str, stack: int, *, sitting_out: bool = False) -> None:
        """A player who is sitting out counts as dealt in only if the log goes on to show it."""
        if name in self._seats or any(seat.number == number for seat in self._seats.values()):
            raise BadInput(f"Seat {number}, or the name {name[:40]!r}, is listed twice.")
        if len(self._seats) == MOST_PLAYERS:
            raise BadInput(f"There are more than {MOST_PLAYERS} players.")
        self._seats[name] = _Seat(len(self._seats), number, name, stack, not sitting_out)

    def has_posted(self, kind: Post) -> bool:
        return any(kind in seat.posts for seat in self._seats.values())

    def bet_of(self, name: str) -> int:
        return self._seat(name).bet

    def post(self, name: str, kind: Post, chips: int) -> None:
        if any(isinstance(event, Line) for event in self._events):
            raise BadInput("A forced bet comes after the play has begun.")
        seat = self._seat(name)
        seat.posts[kind] += chips
        seat.put_in += chips
        if kind not in ("ante", "dead"):
            seat.bet += chips

    def deal(self, name: str, faces: Cards) -> None:
        """The cards that the log shows of those which a player got on this street."""
        player = self._seat(name).index
        for discard in self._deal.discards:
            if discard.player == player and len(faces) != len(discard.cards):
                raise BadInput(f"{name[:40]} discards {len(discard.cards)} and is dealt {len(faces)}.")
        self._deal.cards[player] = faces
        if self._deal is self._first_deal:
            self._largest_hand = max(self._largest_hand, len(faces))

    def reveal(self, name: str, faces: Cards) -> None:
        """A hand that was never tabled, as the log gives it afterwards. Only one dealt whole can be placed."""
        game, seat = games()[self.table.game], self._seats[name]
        if game.board_count and len(faces) == game.hole_count and seat.dealt_in:
            self._first_deal.cards.setdefault(seat.index, faces)

    def stud_street(self) -> None:
        self._end_round()
        live = [seat.index for seat in self._seats.values() if seat.dealt_in and not seat.folded]
        self._deal = _Deal(self.line, dict.fromkeys(live, (None,)))
        self._add(self._deal)

    def board(self, faces: Cards, run: int = 0) -> None:
        """The new cards of one street, on the first board or a later one."""
        if run > len(self.boards) or not faces:
            raise BadInput("The board's cards are missing or out of order.")
        self._end_round()
        self.boards += [[]] * (run == len(self.boards))
        self.boards[run] += faces
        line = Line("board", cards=faces, source=self.line)
        if run and not self.table.double_board:
            self._later_boards.append((run, line))
        else:
            self._add(line)

    def discard(self, name: str, faces: Cards) -> None:
        seat = self._seat(name)
        if self._acted or not self._deal.discards or any(line.player == seat.index for line in self._deal.discards):
            self._end_round()
            self._deal = _Deal(self.line)
            self._add(self._deal)
        self._deal.discards.append(Line("discard", seat.index, cards=faces, source=self.line))
        if faces:
            self._deal.cards[seat.index] = (None,) * len(faces)

    def fold(self, name: str) -> None:
        """A room kills the hand of a player who is away, even one that is all-in for a blind, and calls that a fold."""
        seat = self._seat(name)
        seat.folded = True
        self._act(seat, "forfeit" if seat.put_in >= seat.stack else "fold")

    def check(self, name: str) -> None:
        self._act(self._seat(name), "check")

    def call(self, name: str, added: int) -> None:
        self._act(self._seat(name), "call" if added else "check", added, added)

    def bring_in(self, name: str, added: int) -> None:
        self._act(self._seat(name), "bring-in", added, added)

    def raise_to(self, name: str, total: int) -> None:
        """An opening bet too. Logs also give the word to chips that reach no higher than the bet, which call it."""
        seat = self._seat(name)
        if total <= seat.bet:
            raise BadInput("The bet or raise adds no chips.")
        if total <= max(other.bet for other in self._seats.values()):
            self.call(name, total - seat.bet)
        else:
            self._first_raise = self._first_raise or total
            self._act(seat, "raise", total, total - seat.bet)

    def show(self, name: str, faces: Cards) -> None:
        self._largest_hand = max(self._largest_hand, len(faces))
        self._add(Line("show", self._seat(name).index, cards=faces, source=self.line))

    def muck(self, name: str) -> None:
        seat = self._seat(name)
        if not seat.folded:
            seat.folded = True
            self._add(Line("muck", seat.index, source=self.line))

    def give_back(self, name: str, chips: int) -> None:
        self._seat(name).returned += chips

    def collect(self, name: str, chips: int) -> None:
        self._seat(name).collected += chips

    def _seat(self, name: str) -> _Seat:
        if name not in self._seats:
            raise BadInput(f"{name[:40]!r} has no seat in this hand.")
        self._seats[name].dealt_in = True
        return self._seats[name]

    def _act(self, seat: _Seat, verb: Verb, stated: int = 0, added: int = 0) -> None:
        if self._later_boards:
            raise BadInput("There is betting after a second board was run.")
        seat.bet += added
        seat.put_in += added
        self._acted = True
        if not self._first_raise:
            self._opening_bet = max(self._opening_bet, seat.bet if added else 0)
        self._add(Line(verb, seat.index, stated, source=self.line))

    def _add(self, event: Line | _Deal) -> None:
        if len(self._events) == MOST_ACTIONS:
            raise BadInput(f"There are more than {MOST_ACTIONS:,} actions.")
        self._events.append(event)

    def _end_round(self) -> None:
        if self._acted:  # in Courchevel a card comes before anybody has acted, and the blinds are still bets
            self._gather()

    def _gather(self) -> None:
        *others, top = sorted(self._seats.values(), key=lambda seat: seat.bet)
        top.uncalled += top.bet - (others[-1].bet if others else 0)
        for seat in self._seats.values():
            seat.bet = 0
        self._acted = False

    def unreadable(self, error: BadInput) -> UnreadableHand:
        return UnreadableHand(f"Line {self.line}: {error}", self.occasion.number, self._first_line)

    def hand(self, hero: str | None = None) -> RecordedHand:
        self.line = self._first_line
        order = self._from_the_button()
        if len(order) > 2 and "small" in order[-1].posts:
            order.insert(0, order.pop())
            self.notes.append("The button is said to post the small blind, so it is taken to be a seat further back.")
        self._gather()
        table = self.table
        if table.game == "omaha":  # some formats have one name for them all
            table.game = _OMAHAS.get(self._largest_hand, table.game)
        lines = list(self._lines(order))
        posting = order[::-1] if len(order) == 2 else order
        antes, dead, blinds = self._antes(posting), [seat.posts["dead"] for seat in posting], self._blinds(posting)
        stakes = self._stakes(posting, lines, antes, blinds)
        stacks, results = [seat.stack for seat in order], self._results(order)

        amounts = [*stacks, *results, *antes, *dead, *blinds, *stakes.values(), table.cap, self.rake or 0, *self.pots]
        amounts += [line.amount for line in lines if line.verb != "runs"]
        decimals = next(places for places in (0, 2, 4) if not any(n % 10 ** (_PLACES - places) for n in amounts))
        unit = 10 ** (_PLACES - decimals)

        def chips(values: Sequence[int]) -> list[int]:
            return [value // unit for value in values]

        position = {seat.index: player for player, seat in enumerate(order)}
        sign: dict[str, Any] = {"rulebook": "standard", "decimals": decimals}
        sign |= {name: getattr(table, name) for name in ("game", "limit", "award", "deck", "tournament")}
        sign |= {"double_board": table.double_board, "bomb_pot": table.bomb_pot}
        names = [seat.name for seat in order]
        return RecordedHand(
            sign=sign | {name: value // unit for name, value in stakes.items()},
            players=names,
            stacks=chips(stacks),
            antes=chips(antes),
            dead_blinds=chips(dead),
            blinds=chips(blinds),
            straddles=sum("straddle" in seat.posts and not seat.posts["big"] for seat in order),
            cap=table.cap // unit,
            lines=[
                replace(
                    line,
                    player=position.get(line.player, 0),
                    amount=line.amount if line.verb == "runs" else line.amount // unit,
                )
                for line in lines
            ],
            commission=None if self.rake is None else StatedCommission(self.rake // unit, tuple(chips(self.pots))),
            finishing_stacks=[from_chips(stack, decimals) for stack in chips(results)] if self.finished else None,
            occasion=replace(
                self.occasion, seats=[seat.number for seat in order], hero=names.index(hero) if hero in names else None
            ),
            source=self._first_line,
            notes=self.notes + ["The file stops before the hand's result."] * (not self.finished),
        )

    def _from_the_button(self) -> list[_Seat]:
        seats = sorted((seat for seat in self._seats.values() if seat.dealt_in), key=lambda seat: seat.number)
        if len(seats) < 2:
            raise BadInput("Fewer than two players are seated.")
        button = self.table.button
        if button is None:  # dead, or there is none
            first = next((seat for kind in ("small", "big") for seat in seats if kind in seat.posts), seats[0])
            button = first.number - (len(seats) > 2 or "small" not in first.posts)
        return sorted(seats, key=lambda seat: seat.number <= button)

    def _antes(self, posting: list[_Seat]) -> list[int]:
        """As they were owed. A log gives only what a short stack could pay."""
        full = max(seat.posts["ante"] for seat in posting)
        return [full if seat.posts["ante"] == seat.stack else seat.posts["ante"] for seat in posting]

    def _blinds(self, posting: list[_Seat]) -> list[int]:
        blinds = []
        for seat in posting:
            posts = seat.posts
            live = posts["small"] + posts["big"] + posts["straddle"] + posts["post"]
            if "big" in posts and posts.total() >= seat.stack:
                live = max(live, self.table.min_bet or self._unstated_big_blind())
            blinds.append(live if posts.keys() & {"small", "big", "straddle"} else -live)
        return blinds

    def _unstated_big_blind(self) -> int:
        """A call shows what it was. Failing that, half of the first raise is the size that refuses least."""
        self.notes.append(
            "The big blind is all-in and the log does not state its size, so that comes from the betting."
        )
        posts = [seat.posts for seat in self._seats.values()]
        opening = self._opening_bet if not self.has_posted("straddle") else 0
        lowest_raise = min((n for n in (self._first_raise, *(each["straddle"] for each in posts)) if n), default=0)
        chip = next(unit for unit in (10**_PLACES, 100, 1) if lowest_raise % unit == 0)
        return max(opening or lowest_raise // 2 // chip * chip, *(max(each["small"], each["post"]) for each in posts))

    def _stakes(self, posting: list[_Seat], lines: list[Line], antes: list[int], blinds: list[int]) -> dict[str, int]:
        table = self.table
        big_blind = max((owed for seat, owed in zip(posting, blinds, strict=True) if "big" in seat.posts), default=0)
        bets = [line.amount for line in lines if line.verb == "raise"]
        # With no blind and no stated stakes, as in a bomb pot, nothing says that any bet made was too small.
        min_bet = table.min_bet or big_blind or min((n for n in (*blinds, *antes, *bets) if n > 0), default=0)
        stakes = {"min_bet": min_bet, "big_bet": table.big_bet}
        if games()[table.game].opener == "up-cards":
            # Where the opener bets in full, the bring-in is never named, and makes no difference.
            stakes["bring_in"] = min(self._opening_bet, min_bet) or min_bet
        return stakes

    def _results(self, order: list[_Seat]) -> list[int]:
        """Some logs never mention an uncalled bet, and some count it among the winnings."""
        paid_out = sum(seat.collected for seat in order) + (self.rake or 0)
        told = any(seat.returned for seat in order) or paid_out == sum(seat.put_in for seat in order)
        return [s.stack - s.put_in + s.collected + (s.returned if told else s.uncalled) for s in order]

    def _lines(self, order: list[_Seat]) -> Iterator[Line]:
        count = games()[self.table.game].streets[0].hole_count
        for seat in order:
            seen = self._first_deal.cards.get(seat.index, ())
            self._first_deal.cards[seat.index] = (None,) * (count - len(seen)) + seen  # stud's door card comes last
        on_board, whole = 0, len(self.boards[0])
        shared = whole - len(self.boards[1]) if self._later_boards else None
        live = {seat.index for seat in order}
        for event in self._events:
            if isinstance(event, _Deal):
                yield from event.discards
                yield from (Line("hole", who, cards=faces, source=event.source) for who, faces in event.cards.items())
                continue
            if event.verb in ("fold", "forfeit", "muck"):
                live.discard(event.player)
            if event.verb == "board" and on_board == shared:
                yield from (Line("runs", who, len(self.boards), source=event.source) for who in sorted(live))
            yield event
            on_board += len(event.cards) if event.verb == "board" else 0
            if event.verb == "board" and on_board == whole:
                yield from (line for _, line in sorted(self._later_boards, key=lambda later: later[0]))
