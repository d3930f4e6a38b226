"""A hand that the engine has played, with all that is needed to write it down."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from floorcall.cards import Card
from floorcall.engine import Fact
from floorcall.engine import facts as f
from floorcall.histories.recorded import Occasion
from floorcall.rulebooks import Terms
from floorcall.rulings import Report


class PlayedHand(Struct, frozen=True):
    terms: Terms
    posts: Sequence[f.Posted]
    facts: Sequence[Fact]
    faces: Sequence[Card | None]  # by position
    names: Sequence[str]
    occasion: Occasion
    reports: Sequence[tuple[Report, Sequence[Fact]]] = ()  # at a live table

    def seen_by(self, viewer: int | None) -> "PlayedHand":
        """It starts from a deck of unknown cards, and adds those that the viewer saw. None is an onlooker."""
        seen = set[int]()
        for fact in self.facts:
            if isinstance(fact, f.Dealt):
                seen.update(fact.at if fact.player == viewer else fact.up)
            elif isinstance(fact, f.BoardDealt | f.Shown) or (isinstance(fact, f.Turned) and fact.faces):
                seen.update(fact.at)
        faces = [face if at in seen else None for at, face in enumerate(self.faces)]
        return replace(self, faces=faces, occasion=replace(self.occasion, hero=viewer))
