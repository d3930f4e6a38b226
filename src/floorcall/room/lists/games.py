"""What a list is kept for, and the running tables as the lists see them."""

import re
from collections.abc import Iterable

from msgspec import Struct

from floorcall.room.live.layout import LiveLayout, LiveSeat
from floorcall.room.money import dollars, in_chips, worth
from floorcall.room.players import Who
from floorcall.rulebooks import LIMIT_NAMES, Rules, Sign, terms_of


class Game(Struct, frozen=True, omit_defaults=True):
    """A game and its stakes, in the words of the wall. An interest list leaves blank what is not yet settled."""

    title: str
    stakes: str = ""
    limit: str = ""
    group: str = ""  # for which it is reserved

    def __str__(self) -> str:
        return " ".join(filter(None, (self.title, self.stakes, self.limit, self.group and f"({self.group} only)")))

    @property
    def key(self) -> str:
        return str(self).casefold()

    def is_met_by(self, running: "Game") -> bool:
        settled = Game(self.title, self.stakes or running.stakes, self.limit or running.limit, self.group)
        return settled.key == running.key


def game_of(sign: Sign, group: str = "") -> Game:
    def amounts(*chips: int) -> str:
        return stakes_in_words(*(worth(sign, each) for each in chips))

    game, limit = terms_of(sign).game, LIMIT_NAMES[sign.limit].lower()
    title = game.title if game.lowball or sign.award in (None, "high") else f"{game.title} {sign.award}"
    if sign.big_bet or sign.max_bet or sign.min_bet not in (0, sign.big_blind):
        limit += f", bets {amounts(*filter(None, (sign.min_bet, sign.big_bet or sign.max_bet)))}"
    return Game(title, amounts(*sign.blinds or (sign.ante or sign.bring_in,)), limit, group)


def stakes_in_words(*cents: int) -> str:
    return "/".join(map(dollars, cents))


class RunningTable(Struct, frozen=True):
    """A copy of a live table between hands. The desk counts in cents, since tables may count in different chips."""

    id: str
    game: Game
    layout: LiveLayout

    @property
    def name(self) -> str:
        return self.layout.name

    @property
    def sign(self) -> Sign:
        return self.layout.sign

    @property
    def seats(self) -> list[LiveSeat | None]:
        return self.layout.seats

    @property
    def button(self) -> int | None:
        """None until the first hand."""
        return self.layout.button

    @property
    def rules(self) -> Rules:
        return terms_of(self.sign).rules

    @property
    def sitting(self) -> list[str | None]:
        return [sitter.player if sitter else None for sitter in self.seats]

    @property
    def vacant(self) -> list[int]:
        """Those that can be filled, which in a freeze-out is none."""
        return [] if self.layout.freeze_out else self.layout.free()

    def seat_of(self, who: Who) -> int | None:
        return self.layout.seat_of(who.id)

    def cents(self, chips: int) -> int:
        return worth(self.sign, chips)

    def chips(self, cents: int) -> int:
        return in_chips(self.sign, cents, self.name)


def by_name(tables: Iterable[RunningTable]) -> list[RunningTable]:
    """With Table 2 before Table 10."""
    return sorted(tables, key=lambda table: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), table.name.casefold()))
