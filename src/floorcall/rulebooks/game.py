"""Games as data: a list of streets and a way to make a hand."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from floorcall.cards import LowStyle
from floorcall.rulebooks.files import read_data
from floorcall.rulebooks.settings import Packet


class Street(Struct, frozen=True, forbid_unknown_fields=True):
    """What happens before one betting round, in the order of these fields."""

    name: str
    discard: Literal["none", "one", "draw"] = "none"
    burn: bool = False
    hole: tuple[Packet, ...] = ()  # one entry for each trip round the table; "d" is a down card and "u" an up card
    board: int = 0
    big_bet: bool = False

    @property
    def hole_count(self) -> int:
        return sum(map(len, self.hole))


class Game(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    summary: str
    streets: tuple[Street, ...]
    opener: Literal["position", "up-cards"] = "position"
    hole_cards_used: int | None = None  # exactly this many; None is any five cards
    lowball: LowStyle | None = None  # set where the game is only ever played for low

    @property
    def hole_count(self) -> int:
        return sum(street.hole_count for street in self.streets)

    @property
    def kept_count(self) -> int:
        """The hole cards that are left at the showdown, once any that must be thrown away have been."""
        return self.hole_count - sum(street.discard == "one" for street in self.streets)

    @property
    def board_count(self) -> int:
        return sum(street.board for street in self.streets)


@cache
def games() -> dict[str, Game]:
    return msgspec.convert(read_data("games"), dict[str, Game])
