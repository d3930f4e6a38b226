"""Situations to put to a rulebook: hand files with blanks. `situations.toml` says how they are written.

Nothing typed reaches a hand file as it was typed. An amount is parsed and written afresh, and a choice only picks one
of the situation's own options.
"""

import json
import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Literal

import msgspec
from msgspec import Struct

from floorcall.cards import cards_in_words
from floorcall.histories import RecordedHand, read_phh
from floorcall.inputs import BadInput, parse_amount, to_chips
from floorcall.rulebooks import Refusal, either, games, rules_for

SEATS = ("Seat 1", "Seat 2", "Seat 3")
SUBJECT = 1  # every situation is told so that the ruling concerns Seat 2
MOST_AMOUNT, MOST_CHIPS_PUSHED = 2000, 20

_BIG_BLIND = 2
_USUAL_FIELDS = {
    "_limit": '"no-limit"',
    "starting_stacks": "[10000, 10000, 10000]",
    "min_bet": str(_BIG_BLIND),
    "players": json.dumps(SEATS),
}
# The forced bets, and a first round in which everybody stays in.
_WITH_BLINDS = {"blinds_or_straddles": f"[1, {_BIG_BLIND}, 0]"}, ("p3 cc", "p1 cc", "p2 cc")
_WITH_ANTES = {"antes": "[1, 1, 1]"}, (f"p1 cbr {_BIG_BLIND}", "p2 cc", "p3 cc")
_CHECKED_ROUND = ("p1 cc", "p2 cc", "p3 cc")
_BOARD = ("Qh", "9s", "7c", "8d", "Tc")  # in every deck
_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
_BLANK = re.compile(r"\{(\w+)(?:\.(\w+))?\}")

Reads = Literal["action", "clock", "cards", "commission"]


class Blank(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    kind: Literal["amount", "chips"] = "amount"  # unless it has options
    usual: str = ""
    least: int = _BIG_BLIND
    options: dict[str, dict[str, str]] = {}

    @property
    def default(self) -> str:
        return self.usual or next(iter(self.options))

    def read(self, typed: str) -> dict[str, str]:
        """The parts that a situation may use. The blank itself is the part named ""."""
        if self.options:
            if typed not in self.options:
                raise BadInput(f"There is no choice {typed[:40]!r}. Choose {either(self.options)}.")
            return self.options[typed] | {"": typed}
        if self.kind == "amount":
            amount = _amount(typed, self.least)
            return {"": f"{amount:f}", "after_blind": f"{amount + _BIG_BLIND:f}"}
        chips = [_amount(chip, 1) for chip in re.split(r"[\s+]+|,(?!\d{3}\b)", typed) if chip]
        if not 1 <= len(chips) <= MOST_CHIPS_PUSHED:
            raise BadInput(f"Give the values of 1 to {MOST_CHIPS_PUSHED} chips, as in 25 5 5.")
        each = [f"{chip:f}" for chip in chips]
        words = f"{sum(chips):f} ({' + '.join(each)})" if chips[1:] else f"one {each[0]} chip"
        return {"": " ".join(each), "words": words}


class Situation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    group: str
    story: str
    blanks: dict[str, Blank]
    reads: Reads = "action"
    games: str = "holdem two-card-manila"
    needs: str = ""  # what the other games lack
    round: str = "2"
    fields: dict[str, str] = {}
    holes: str = "???? ???? ????"
    before: str = ""
    actions: str
    drills: list[dict[str, str]] = []
    mistakes: list[str] = []


class BadBlank(Refusal):
    def __init__(self, name: str, message: str) -> None:
        super().__init__("malformed", message)
        self.name = name


@cache
def situations() -> dict[str, Situation]:
    text = files(__package__).joinpath("situations.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Situation])


def situation(name: str) -> Situation:
    if name not in situations():
        raise Refusal("not-found", f"There is no situation {name[:40]!r}. Choose {either(situations())}.")
    return situations()[name]


def blanks_in_use(situation: Situation, typed: Mapping[str, str]) -> dict[str, Blank]:
    """Every choice, and the amounts that the story mentions once those choices are made."""
    told = situation.story
    for name, blank in situation.blanks.items():
        told += "".join(blank.options.get(typed.get(name) or blank.default, {}).values())
    named = {name for name, _ in _BLANK.findall(told)}
    return {name: blank for name, blank in situation.blanks.items() if blank.options or name in named}


class Case:
    """A situation with its blanks filled in. One left empty has its usual value."""

    def __init__(self, situation: Situation, typed: Mapping[str, str]) -> None:
        self.situation = situation
        self._parts: dict[str, dict[str, str]] = {}
        given = {name: typed.get(name, "").strip() for name in blanks_in_use(situation, typed)}
        for name, blank in situation.blanks.items():
            try:
                self._parts[name] = blank.read(given.get(name) or blank.default)
            except BadInput as error:
                raise BadBlank(name, f"{blank.label}: {error}") from None
        self.story = _CARD.sub(lambda card: cards_in_words([card[0]]), self._fill(situation.story))
        self.needs = self._fill(situation.needs)
        self.games = self._fill(situation.games).split()

    def hand_file(self, book: str, game: str, actions: str) -> str:
        """The hand as PHH, up to the incident and then with these `actions`."""
        situation, rounds, rules = self.situation, int(self._fill(self.situation.round)), rules_for(book, game)
        stakes, opening = _WITH_BLINDS if rules.blind_count.value[1] else _WITH_ANTES
        board = iter(_BOARD)
        streets = ["".join(islice(board, street.board)) for street in games()[game].streets]
        deals = [cards and f"d db {cards}" for cards in streets]

        lines = [f"d dh p{seat} {cards}" for seat, cards in enumerate(self._fill(situation.holes).split(), start=1)]
        lines.append(deals[0])
        for number in range(1, rounds):
            lines += [*(opening if number == 1 else _CHECKED_ROUND), deals[number]]
        script = self._fill(";".join([*lines, situation.before, actions])).format(
            two_players_act=";".join(opening[:2]),
            next_street="".join(deals[rounds : rounds + 1]),
            later_streets=";".join(deals[rounds:]),
        )

        fields = (
            {"variant": f'"{game}"', "_deck": str(rules.decks.value[0])} | _USUAL_FIELDS | stakes | situation.fields
        )
        fields["actions"] = json.dumps([line.strip() for line in script.split(";") if line.strip()], indent=2)
        return "".join(f"{name} = {self._fill(value)}\n" for name, value in fields.items())

    def hand(self, book: str, game: str, actions: str) -> RecordedHand:
        [hand] = read_phh(self.hand_file(book, game, actions).splitlines(keepends=True))
        if not isinstance(hand, RecordedHand):
            raise ValueError(f"{self.situation.title}: {hand.error}")
        return hand

    def _fill(self, text: str) -> str:
        def filled(blank: re.Match[str]) -> str:
            return self._fill(self._parts[blank[1]][blank[2] or ""]) if blank[1] in self._parts else blank[0]

        return _BLANK.sub(filled, text)


def _amount(typed: str, least: int) -> Decimal:
    amount = parse_amount(typed)
    to_chips(amount, 2)
    if not least <= amount <= MOST_AMOUNT:
        raise BadInput(f"Give an amount from {least} to {MOST_AMOUNT:,}.")
    return amount.quantize(Decimal("0.01") if amount % 1 else Decimal(1))
