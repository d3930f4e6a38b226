"""Translate Poker Now's log into recorded hands. Its amounts are totals for the round, even after "calls"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from floorcall.histories.notation import Cards, read_cards
from floorcall.histories.pokernow.rows import END, STACKS, START, Row, Rows, hands_in
from floorcall.histories.recorded import LONGEST_HAND, RecordedHand, UnreadableHand
from floorcall.histories.transcript import Post, Transcript, amount
from floorcall.inputs import BadInput, check_undamaged

_NUMBER = r"([0-9](?:[0-9.,]{0,22}[0-9])?[kK]?)"
_TAIL = r"(?: and go all[ -]in)?(?P<bomb> \(bomb pot bet\))?(?: and go all[ -]in)?"

_DEALER = re.compile(r'\(dealer: "(.*)"\)')
_GAME = re.compile(r"(No|Pot) Limit (Texas Hold.?em|Omaha(?: ?[456])?(?: Cards?)?(?: Hi)?(/Lo(?: 8 or Better)?)?)")
_STACK = re.compile(rf'(?:#([0-9]{{1,2}}) )?"(.+?)" \({_NUMBER}\)(?: \| |$)')
_SPEAKER = re.compile(r'"(.+? @ [^" ]+)" (.*)')
_POST = re.compile(rf"posts an? ([a-z ]+?) of {_NUMBER}{_TAIL}")
_WAGER = re.compile(rf"(calls|bets|raises)(?: to| with)? {_NUMBER}{_TAIL}")
_SHOW = re.compile(r"shows a (.+?)\.?")
_WON = re.compile(rf"collected {_NUMBER} from (?:the )?(?:main |side )?pot\b.*|(?:gained|wins) {_NUMBER}(?: with .*)?")
_OLD_SHOW = re.compile(r"\(hand: ([^)]*)\)")
_DECISION = re.compile(r"(?:posts|folds|checks|calls|bets|raises|shows|discards)\b")
_BOARD = re.compile(r"(?:flop|turn|river)(?: \((second|third) (run|board)\))?: ([^\[]*)\[([^\]]*)\]", re.IGNORECASE)
_UNCALLED = re.compile(rf'Uncalled bet of {_NUMBER} returned to "(.+)"')

_RUNS = {None: 0, "second": 1, "third": 2}
_POSTS: dict[str, Post] = {
    "ante": "ante",
    "small blind": "small",
    "big blind": "big",
    "straddle": "straddle",
    "missing small blind": "dead",
    "missed small blind": "dead",
    "missed big blind": "post",
    "missing big blind": "post",
}


def read_poker_now(lines: Iterable[str]) -> Iterator[RecordedHand | UnreadableHand]:
    for held in hands_in(lines):
        if held.rows and (start := START.match(held.rows[0].entry)):
            reading = _Reading(start[1], held.rows[0])
            try:
                yield reading.read(start[2], held)
            except BadInput as error:
                yield reading.hand.unreadable(error)
        else:
            for row in held.rows:
                if end := END.match(row.entry):
                    yield UnreadableHand(f"Line {row.line}: The hand's start is not in the file.", end[1], row.line)


class _Reading:
    def __init__(self, number: str, start: Row) -> None:
        self.hand = Transcript(number, start.line)
        with suppress(ValueError):
            self.hand.occasion.began, self.hand.occasion.zone = datetime.fromisoformat(start.time), "UTC"
        self._names: dict[str, str] = {}  # from "name @ id"
        self._seats: dict[str, int] = {}
        self._own_cards: Cards = ()
        self._hero: str | None = None

    def read(self, heading: str, held: Rows) -> RecordedHand:
        hand = self.hand
        if held.size > LONGEST_HAND:
            raise BadInput(f"The hand is longer than {LONGEST_HAND:,} characters.")
        check_undamaged(heading)
        dealer = _DEALER.search(heading)
        self._game(_DEALER.sub("", heading))
        for row in held.rows[1:]:
            hand.line = row.line
            check_undamaged(row.entry)
            if (end := END.match(row.entry)) and end[1] != hand.occasion.number:
                raise BadInput(f"Hand #{end[1]} ends here, but its start is not in the file.")
            hand.finished |= bool(end)
            self._entry(row.entry)
        if not self._names:
            raise BadInput("The hand has no row of player stacks.")
        if dealer:
            hand.table.button = self._seats.get(self._name(dealer[1]))
        return hand.hand(self._hero)

    def _game(self, text: str) -> None:
        table = self.hand.table
        if game := _GAME.search(text):
            table.limit = "no-limit" if game[1] == "No" else "pot-limit"
            table.award = "high-low-8" if game[3] else "high"
            omaha = "five-card-omaha" if "5" in game[2] else "six-card-omaha" if "6" in game[2] else "omaha"
            table.game = omaha if game[2].startswith("Omaha") else "holdem"
        # The oldest logs name no game, because there was only the one.
        unknown = re.sub(r"\(id: [^)]*\)|dead button|[-() ]", "", _GAME.sub("", text))
        if unknown:
            raise BadInput(f"The game is not one that floorcall knows: {text.strip(' -')[:80]!r}.")

    def _entry(self, entry: str) -> None:
        hand = self.hand
        if spoken := _SPEAKER.match(entry):
            self._decision(self._name(spoken[1]), " ".join(spoken[2].split()))
        elif stacks := STACKS.match(entry):
            self._seat(entry[stacks.end() :])
        elif board := _BOARD.match(entry):
            hand.table.double_board |= (board[2] or "").lower() == "board"
            hand.board(read_cards(board[4]), _RUNS[board[1] and board[1].lower()])
        elif uncalled := _UNCALLED.fullmatch(entry):
            hand.give_back(self._name(uncalled[2]), amount(uncalled[1]))
        elif entry.startswith("Your hand is "):
            self._own_cards = read_cards(entry.removeprefix("Your hand is "))
        elif entry.lower().startswith(("flop", "turn", "river")):
            raise BadInput(f"{entry[:60]!r} cannot be read as a board.")

    def _seat(self, text: str) -> None:
        found, at = [], 0
        while at < len(text):
            if not (stack := _STACK.match(text, at)):
                raise BadInput(f"{text[at : at + 60]!r} cannot be read as a player's stack.")
            found.append(stack)
            at = stack.end()
        shared = Counter(_without_id(stack[2]) for stack in found)
        for position, stack in enumerate(found, start=1):
            name = self._names[stack[2]] = stack[2] if shared[_without_id(stack[2])] > 1 else _without_id(stack[2])
            self._seats[name] = int(stack[1] or position)
            self.hand.seat(self._seats[name], name, amount(stack[3]))

    def _name(self, with_id: str) -> str:
        """Signing in changes a player's id, even in the middle of a hand."""
        return self._names.get(with_id) or _without_id(with_id)

    def _decision(self, name: str, words: str) -> None:
        hand = self.hand
        post, wager = _POST.fullmatch(words), _WAGER.fullmatch(words)
        if words == "folds":
            hand.fold(name)
        elif words == "checks":
            hand.check(name)
        elif (paid := post or wager) and paid["bomb"]:
            hand.table.bomb_pot = True
            hand.post(name, "ante", amount(paid[2]))
        elif post and post[1] in _POSTS:
            kind, chips = _POSTS[post[1]], amount(post[2])
            hand.post(name, kind, chips if kind in ("ante", "dead") else max(0, chips - hand.bet_of(name)))
        elif wager and wager[1] == "calls" and amount(wager[2]) >= hand.bet_of(name):
            hand.call(name, amount(wager[2]) - hand.bet_of(name))
        elif wager:
            hand.raise_to(name, amount(wager[2]))
        elif shown := _SHOW.fullmatch(words):
            self._show(name, read_cards(shown[1]))
        elif won := _WON.fullmatch(words):
            if held := _OLD_SHOW.search(words):
                self._show(name, read_cards(held[1]))
            hand.collect(name, amount(won[1] or won[2]))
        elif _DECISION.match(words):
            raise BadInput(f"{words[:60]!r} cannot be read as an action.")

    def _show(self, name: str, faces: Cards) -> None:
        """The log never says who "you" are, unless those cards are shown."""
        if faces and set(faces) <= set(self._own_cards):
            self._hero = name
            self.hand.deal(name, self._own_cards)
        self.hand.show(name, faces)


def _without_id(name: str) -> str:
    return name.rpartition(" @ ")[0] or name
