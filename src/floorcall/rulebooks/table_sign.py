"""The sign that a table may really display: its gaps filled, then checked against the rulebook."""

from os import PathLike

import msgspec
from msgspec.structs import asdict, force_setattr

from floorcall.rulebooks.book import rulebook
from floorcall.rulebooks.game import games
from floorcall.rulebooks.house import find_rulebook
from floorcall.rulebooks.refusals import IllegalSign
from floorcall.rulebooks.sign import Commission, Sign
from floorcall.rulebooks.sign_checks import check_sign
from floorcall.rulebooks.words import either


class TableSign(Sign, frozen=True, kw_only=True, cache_hash=True):
    """A table's game, limits, stakes and charges. Raises `IllegalSign` if the rulebook does not allow them.

    `rulebook` is an id, or the path of a TOML file of house rules, which is read now and replaced by its edition's id.

    >>> TableSign(rulebook="nsw", game="two-card-manila", limit="pot-limit", blinds=(1, 2)).deck
    32
    """

    def __post_init__(self) -> None:
        if isinstance(self.rulebook, str | PathLike):
            force_setattr(self, "rulebook", find_rulebook(str(self.rulebook)).id)
        self._check_types()
        self._fill_gaps()
        check_sign(self)

    def _check_types(self) -> None:
        """Python does not check a constructor's types; this also turns lists into tuples and a dict into Commission."""
        fields = asdict(self)
        if isinstance(self.commission, Commission):
            fields["commission"] = asdict(self.commission)
        try:
            plain = msgspec.convert({name: value for name, value in fields.items() if value is not None}, Sign)
        except msgspec.ValidationError as error:
            raise IllegalSign("malformed", f"The sign cannot be read: {error}.".replace("$.", "")) from None
        for name, value in asdict(plain).items():
            force_setattr(self, name, value)

    def _fill_gaps(self) -> None:
        book = rulebook(self.rulebook)
        rules = book.rules(self.situation)
        if self.game not in rules.games.value:
            message = f"{book.name} has no game {self.game!r}. Choose {either(rules.games.value)}."
            raise IllegalSign("game", message, rules.games.clause)
        force_setattr(self, "deck", self.deck or rules.decks.value[0])
        usual_award = "high" if "high" in rules.awards.value else rules.awards.value[0]
        force_setattr(self, "award", self.award or ("low" if games()[self.game].lowball else usual_award))
        force_setattr(self, "min_bet", self.min_bet or self.big_blind or self.bring_in or self.ante)
        if rules.straddle_always_offered.value and rules.most_straddles.value and self.blinds and not self.straddles:
            force_setattr(self, "straddles", (2 * self.big_blind,))
        if self.limit == "fixed-limit":
            force_setattr(self, "big_bet", self.big_bet or 2 * self.min_bet)
