"""The host's questions for an online table: opening one, and changing its game."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from floorcall.room.online.game_changes import MOST_GAMES
from floorcall.rulebooks import (
    LIMIT_NAMES,
    IllegalSign,
    Limit,
    Rulebook,
    Sign,
    TableSign,
    games,
    rulebook,
    rules_for,
    usual_sign,
    usual_stakes,
)
from floorcall.web.tables.host_form import MAIN, TABLE, HostForm, answers_for
from floorcall.web.wire import NewTable

BANKS = {0: "None"} | {seconds: f"{seconds} seconds" for seconds in (30, 60, 120)}
USUAL_BANK_SECONDS = 30
ORDINALS = ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


class OpeningForm(HostForm):
    def __init__(self, typed: Mapping[str, str], books: Mapping[str, Rulebook]) -> None:
        super().__init__(typed, books)
        self.fields = [replace(field, section=MAIN) if field.name == "seats" else field for field in self.fields]
        self.section = TABLE
        hints = dict.fromkeys(BANKS, "For when a turn runs out.")
        self._bank_seconds = self.choice("bank_seconds", "Time bank", BANKS, usual=USUAL_BANK_SECONDS, hints=hints)
        self.section = MAIN
        hint = "Without this, anyone who has the link can sit."
        self._approval = self.switch("approval", "I approve seats and top-ups", usual=True, hint=hint)

    def new_table(self) -> NewTable:
        return replace(super().new_table(), approval=self._approval, bank_seconds=self._bank_seconds)


class GameForm(HostForm):
    """The first game is set in full. Each later one takes its usual stakes, in proportion to the first's."""

    def __init__(self, typed: Mapping[str, str], books: Mapping[str, Rulebook], now: Sign) -> None:
        super().__init__(typed or _answers(now), books)
        self._least_decimals = now.decimals
        self.fields = [field for field in self.fields if field.name not in ("name", "seats", "turn_seconds")]
        self.section = MAIN
        self._later: list[tuple[str, int, Limit]] = []
        for ordinal in ORDINALS[: MOST_GAMES - 1]:
            if not self._ask_later_game(ordinal):
                break

    def signs(self) -> tuple[Sign, ...]:
        first = self.checked_sign()
        return (first, *(_in_proportion(first, *later) for later in self._later))

    def _ask_later_game(self, ordinal: str) -> bool:
        book, name = self._book, ordinal.lower()
        titles = {"none": "None"} | {id: games()[id].title for id in rules_for(book).games.value}
        hints = {"none": "For a mixed game. Each is dealt for a lap."} | {
            id: game.summary for id, game in games().items()
        }
        game = self.choice(f"{name}_game", f"{ordinal} game", titles, hints=hints)
        if game == "none":
            return False
        decks = rules_for(book, game).decks
        sizes = {size: f"{size} cards" for size in decks.value}
        deck = self.choice(f"{name}_deck", f"{ordinal} deck", sizes, clause=decks.clause)
        limits = rules_for(book, game, deck=deck).limits
        names = {id: LIMIT_NAMES[id] for id in limits.value}
        usual = self._limit if self._limit in names else None
        limit = self.choice(f"{name}_limit", f"{ordinal} limit", names, usual=usual, clause=limits.clause)
        self._later.append((game, deck, limit))
        return True


def _answers(sign: Sign) -> dict[str, str]:
    """An amount that follows the stakes is left blank, so that it goes on following them."""
    answers = answers_for(sign) | {"rulebook": rulebook(sign.rulebook).short_id}
    for name in ("min_bet", "big_bet", "max_bet", "bring_in") if sign.min_bet == sign.big_blind else ():
        answers.pop(name, None)
    if sign.chip == 1:
        del answers["chip"]
    return answers | {"private": "on" if sign.private else "off"}


def _in_proportion(first: Sign, game: str, deck: int, limit: Limit) -> TableSign:
    usual, chip = usual_stakes(first.rulebook, game, limit), first.chip

    def scaled(amount: int) -> int:
        return max(chip, amount * first.min_bet // int(usual["min_bet"]) // chip * chip)

    stakes: dict[str, Any] = {
        name: tuple(map(scaled, amount)) if isinstance(amount, tuple) else scaled(amount)
        for name, amount in usual.items()
    }
    shared = {name: getattr(first, name) for name in ("chip", "decimals", "private", "min_buy_in", "max_buy_in")}
    sign = usual_sign(first.rulebook, game, limit, deck=deck, commission=first.commission, **stakes, **shared)
    try:
        return TableSign(**asdict(replace(sign, boards=first.boards)))
    except IllegalSign:  # this game cannot be run twice
        return sign
