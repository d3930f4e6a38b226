"""Translate PokerStars text into recorded hands. Nothing here judges a hand.

A name may hold any character, so a line is matched against the names that were seated, never cut at a colon.
"""

import re
from collections.abc import Iterable, Iterator

from floorcall.histories.notation import read_cards
from floorcall.histories.pokerstars.heading import MONEY, PLAIN, START, read_heading, read_table
from floorcall.histories.recorded import LONGEST_HAND, RecordedHand, UnreadableHand
from floorcall.histories.transcript import Post, Transcript, amount
from floorcall.inputs import BadInput, check_undamaged

_LONGEST_LINE = 1000  # which keeps the patterns quick; only chat is ever longer
_CHAT = ' said, "'
_ALL_IN = r"(?: and is all-in| and has reached the .{1,30} cap)?"

_SEAT = re.compile(rf"Seat ([0-9]{{1,2}}): (.+) \({MONEY} in chips(?:, [^()]*)?\)(.*)")
_STREET = re.compile(r"\*\*\* (?:(FIRST|SECOND|THIRD) )?([^*\[]+?) \*\*\*(.*)")
_BRACKETS = re.compile(r"(?: ?\[[^\[\]]*\])+")
_POST = re.compile(rf"posts (?:the |a )?([a-z& ]+?) {MONEY}{_ALL_IN}")
_WAGER = re.compile(rf"(calls|bets|brings[ -]in(?: low)? for|raises {MONEY} to|completes it to) {MONEY}{_ALL_IN}")
_DISCARD = re.compile(r"discards ([0-9]) cards?(?: \[(.*)\])?")
_SHOW = re.compile(r"shows \[([^\]]*)\].*")
_DECISION = re.compile(r"(?:posts|folds|checks|calls|bets|raises|brings|discards|stands pat|shows|mucks)\b")
_STRANGER = re.compile(rf"(.+): {_DECISION.pattern}")
_COLLECTED = re.compile(rf"collected {MONEY} from (?:the )?(?:main |side )?pot(?:-[0-9]+)?")
_UNCALLED = re.compile(rf"Uncalled bet \({MONEY}\) returned to (.+)")
_POT = re.compile(rf"(?:Main|Side) pot(?:-[0-9]+)? {MONEY}")
_TAKEN = re.compile(rf"\| (?:Rake|Jackpot|Bingo|Fortune|Tax) {MONEY}")
_WON = re.compile(rf"(?:won|collected) \({MONEY}\)")
_MUCKED = re.compile(r"(?:mucked|folded) \[([^\]]*)\]")

_RUNS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}
_POSTS: dict[str, Post] = {
    "ante": "ante",
    "small blind": "small",
    "big blind": "big",
    "button blind": "big",
    "straddle": "straddle",
    "dead blind": "dead",
}


def starts_hand(line: str) -> re.Match[str] | None:
    found = START.search(line[:_LONGEST_LINE].strip().translate(PLAIN)) if "#" in line else None
    return found if found and _CHAT not in found.string[: found.start()] else None


def read_pokerstars(lines: Iterable[str]) -> Iterator[RecordedHand | UnreadableHand]:
    reading: _Reading | None = None
    for number, line in enumerate(lines, start=1):
        if start := starts_hand(line):
            if reading:
                yield reading.result()
            reading = _Reading(start[1], number)
            line = start.string[start.start() :]
        elif line.startswith("*** SUMMARY") and (reading is None or reading.in_summary):
            if reading:
                yield reading.result()
            reading = None
            yield UnreadableHand(f"Line {number}: A hand ends here, but its first line is missing.", source=number)
        if reading:
            reading.take(number, line.strip())
    if reading:
        yield reading.result()


class _Reading:
    def __init__(self, number: str, line: int) -> None:
        self.hand = Transcript(number, line)
        self.in_summary = False
        self._first_line, self._size = line, 0
        self._failure: UnreadableHand | None = None
        self._names: dict[int, str] = {}
        self._longest_first: list[str] = []
        self._street = ""
        self._collectors: set[str] = set()
        self._heroes: set[str] = set()

    def take(self, number: int, text: str) -> None:
        self._size += len(text)
        was_in_summary = self.in_summary
        self.in_summary |= text.startswith("*** SUMMARY")
        if self._failure or not text or (was_in_summary and not text.startswith(("Total pot", "Seat "))):
            return
        self.hand.line = number
        try:
            if self._size > LONGEST_HAND:
                raise BadInput(f"The hand is longer than {LONGEST_HAND:,} characters.")
            check_undamaged(text.partition(_CHAT)[0])
            if number == self._first_line:
                read_heading(text, self.hand)
            elif was_in_summary:
                self._summary(text[:_LONGEST_LINE].replace("\xa0", " "))
            else:
                self._play(text[:_LONGEST_LINE])
        except BadInput as error:
            self._failure = self.hand.unreadable(error)

    def result(self) -> RecordedHand | UnreadableHand:
        try:
            return self._failure or self.hand.hand(min(self._heroes) if len(self._heroes) == 1 else None)
        except BadInput as error:
            return self.hand.unreadable(error)

    def _play(self, text: str) -> None:
        hand = self.hand
        if not self._street and (seat := _SEAT.fullmatch(text.replace("\xa0", " "))):
            name = self._names[int(seat[1])] = text[seat.start(2) : seat.end(2)]
            hand.seat(int(seat[1]), name, amount(seat[3]), sitting_out=bool(seat[4].strip()))
            self._longest_first = sorted(self._names.values(), key=len, reverse=True)
        elif (won := self._by_name(text, " ")) and (collected := _COLLECTED.fullmatch(won[1])):
            hand.collect(won[0], amount(collected[1]))
            self._collectors.add(won[0])
        elif (spoken := self._by_name(text, ": ")) and not self._by_name(text, _CHAT):
            self._decision(*spoken)
        elif street := _STREET.match(text):
            self._begin(street[2].upper(), _RUNS[street[1]], _bracketed(street[3]))
        elif text.startswith("Dealt to ") and (dealt := self._by_name(text.removeprefix("Dealt to "), " [")):
            self._dealt(dealt[0], _bracketed("[" + dealt[1])[-1])
        elif won and won[1].startswith("cashed out"):
            hand.notes.append(f"{won[0]} cashed out. That is a bet with the room, and is left out of the result.")
        elif uncalled := _UNCALLED.fullmatch(text):
            hand.give_back(uncalled[2], amount(uncalled[1]))
        elif text == "Hand cancelled":
            self._failure = UnreadableHand("The room cancelled it.", hand.occasion.number, self._first_line, True)
        elif _CHAT in text or (not self._names and read_table(text, hand)):
            return
        elif stranger := _STRANGER.match(text):
            raise BadInput(f"{stranger[1][:40]!r} has no seat in this hand.")
        elif text.startswith("Seat ") and " in chips" in text:
            raise BadInput(f"{text[:60]!r} cannot be read as a seat.")

    def _by_name(self, text: str, then: str) -> tuple[str, str] | None:
        for name in self._longest_first:
            if text.startswith(name) and text.startswith(then, len(name)):
                return name, " ".join(text[len(name) + len(then) :].split())
        return None

    def _decision(self, name: str, words: str) -> None:
        hand = self.hand
        if words == "folds" or words.startswith("folds ["):
            hand.fold(name)
        elif words == "checks":
            hand.check(name)
        elif wager := _WAGER.fullmatch(words):
            chips = amount(wager[3])
            if wager[1] == "calls":
                hand.call(name, chips)
            elif wager[1].startswith("brings"):
                hand.bring_in(name, chips)
            else:
                hand.raise_to(name, chips + (hand.bet_of(name) if wager[1] == "bets" else 0))
        elif (post := _POST.fullmatch(words)) and (post[1] in _POSTS or post[1] == "small & big blinds"):
            self._post(name, _POSTS.get(post[1]), amount(post[2]))
        elif discard := _DISCARD.fullmatch(words):
            count, faces = int(discard[1]), read_cards(discard[2] or "")
            if faces and len(faces) != count:
                raise BadInput(f"{count} cards are discarded, but {len(faces)} are named.")
            hand.discard(name, faces or (None,) * count)
        elif words.startswith("stands pat"):
            hand.discard(name, ())
        elif shown := _SHOW.fullmatch(words):
            hand.show(name, read_cards(shown[1]))
        elif words.startswith("mucks"):
            hand.muck(name)
        elif _DECISION.match(words):
            raise BadInput(f"{words[:60]!r} cannot be read as an action.")

    def _post(self, name: str, kind: Post | None, chips: int) -> None:
        """The table's own blinds come first. The same words after them are for blinds that a player missed."""
        hand, big_blind = self.hand, self.hand.table.min_bet
        if kind is None:
            hand.post(name, "dead", max(0, chips - big_blind))
            kind, chips = "post", min(chips, big_blind)
        elif kind == "small" and (hand.has_posted("small") or hand.has_posted("big")):
            kind = "dead"
        elif kind == "big" and hand.has_posted("big"):
            kind = "straddle" if chips > big_blind else "post"
        hand.post(name, kind, chips)

    def _begin(self, street: str, run: int, brackets: list[str]) -> None:
        hand = self.hand
        self._street = street
        if street in ("PRE-FLOP", "FLOP", "TURN", "RIVER") and brackets:
            board = read_cards(" ".join(brackets))
            new = len(read_cards(brackets[-1]))
            if street == "FLOP" and hand.table.game == "courchevel":
                new = len(board) - 1
            own = hand.boards[run] if run < len(hand.boards) else []
            earlier = [*hand.boards[0][: max(0, len(board) - new - len(own))], *own] if run else own
            if len(board) > new and list(board[:-new]) != earlier:
                raise BadInput("The board's earlier cards are not those that were dealt.")
            hand.board(board[len(board) - new :], run)
        elif street in ("4TH STREET", "5TH STREET", "6TH STREET", "7TH STREET", "RIVER"):
            hand.stud_street()

    def _dealt(self, name: str, bracket: str) -> None:
        faces = read_cards(bracket)
        if self._street in ("", "HOLE CARDS", "DEALING HANDS", "3RD STREET") and len(faces) > 1:
            self._heroes.add(name)  # one card alone is stud's door card
        self.hand.deal(name, faces)

    def _summary(self, text: str) -> None:
        hand = self.hand
        if text.startswith("Total pot"):
            taken = _TAKEN.findall(text)
            hand.finished, hand.rake = True, sum(map(amount, taken)) if taken else None
            hand.pots = [amount(pot) for pot in _POT.findall(text)]
            return
        for seat, name in self._names.items():
            if text.startswith(prefix := f"Seat {seat}: {name} "):
                words = text.removeprefix(prefix)
                if mucked := _MUCKED.search(words):
                    hand.reveal(name, read_cards(mucked[1]))
                if name not in self._collectors and (won := _WON.findall(words)):  # as after cashing out
                    hand.collect(name, sum(map(amount, won)))


def _bracketed(text: str) -> list[str]:
    text = " ".join(text.split())
    if text and not _BRACKETS.fullmatch(text):
        raise BadInput(f"The cards {text[:40]!r} are not in whole brackets.")
    return re.findall(r"\[([^\]]*)\]", text)
