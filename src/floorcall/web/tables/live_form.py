"""The questions that open a live table or change its sign: the host's, less those that only an online table needs."""

from collections.abc import Mapping

from floorcall.room.money import DOLLAR
from floorcall.rulebooks import Rulebook
from floorcall.web.tables.host_form import COMMISSION, MAIN, TABLE, HostForm

SECONDS = (10, 15, 20, 30, 45, 60)


class LiveForm(HostForm):
    def __init__(self, typed: Mapping[str, str], books: Mapping[str, Rulebook], *, opening: bool) -> None:
        super().__init__(typed, books)
        unasked = {"turn_seconds"} if opening else {"turn_seconds", "name", "seats"}
        self.fields = [field for field in self.fields if field.name not in unasked]
        for field in self.fields:
            if field.section == COMMISSION or field.name in ("name", "seats", "min_buy_in", "max_buy_in"):
                field.section = MAIN

    def _ask_commission(self) -> None:
        super()._ask_commission()
        rules, charges = self._in_force, self._charges
        offered = {
            "per_hour": ("Time charge for an hour", rules.time_charge.value != "barred", rules.time_charge.clause),
            "sitting": ("Sitting fee", rules.sitting_fee.value, rules.sitting_fee.clause),
            "jackpot": ("Jackpot fee from the pot", rules.jackpot_fee.value, rules.jackpot_fee.clause),
        }
        for name, (label, allowed, clause) in offered.items():
            if allowed and rules.commission.value:
                charges[name] = self.amount(name, label, clause=clause)
        self._ask_shot_clock()

    def _ask_shot_clock(self) -> None:
        self.section = TABLE
        rules, sign = self._in_force, self._sign
        clocks = {0: "None"} | {seconds: f"{seconds} seconds" for seconds in SECONDS}
        least = rules.least_turn_seconds.value
        allowed = {seconds: words for seconds, words in clocks.items() if not 0 < seconds < least}
        sign["shot_clock"] = self.choice(
            "shot_clock", "Shot clock", _only(allowed, rules.fixed_turn_seconds.value), clause=rules.shot_clock.clause
        )
        if sign["shot_clock"]:
            sign["extension"] = self.choice(
                "extension", "More time on sale", _only(clocks, rules.fixed_extension_seconds.value)
            )
        if sign.get("extension") and rules.commission.value:
            fixed, clause = rules.fixed_extension_fee.value, rules.extra_time_fee.clause
            usual = 0 if fixed == "none" else fixed * DOLLAR
            self._charges["extra_time"] = self.amount("extra_time", "Its price", usual, clause=clause)

    def switch(self, name: str, label: str, *, usual: bool = False, hint: str = "", clause: str | None = None) -> bool:
        return super().switch(name, label, usual=usual and name != "private", hint=hint, clause=clause)


def _only(clocks: dict[int, str], fixed: int | str) -> dict[int, str]:
    """Where the rulebook fixes the time, the choice is that or none."""
    return {0: clocks[0], fixed: f"{fixed} seconds"} if isinstance(fixed, int) and fixed else clocks
