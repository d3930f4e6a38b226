"""An event's conditions, held against their rulebook. Every fault is found, so that all can be put right at once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from msgspec import Struct

from floorcall.room.money import dollars
from floorcall.rulebooks import IllegalSign, Refusal, Rules, either, terms_of
from floorcall.rulebooks.toml_lines import Key
from floorcall.tournaments.conditions.terms import Conditions, level_sign

# The refusals of a sign that are not about one level, and what to change for each.
_WHOLE_EVENT: dict[str, Key] = {
    "house-rules": ("rulebook",),
    "game": ("game",),
    "deck": ("deck",),
    "award": ("award",),
    "opening": ("opening",),
    "limit": ("limit",),
    "clock": ("play", "shot_clock"),
}
_SESSION_ORDER = ("heat", "repechage", "final")


class Fault(Struct, frozen=True):
    key: Key  # as a file spells it, with rows counted from 0: ("levels", 2, "ante"), ("entry", "fee")
    message: str
    clause: str | None = None

    def __str__(self) -> str:
        return f"{self.message} ({self.clause})" if self.clause else self.message


class BadConditions(Refusal):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        first, *later = self.faults
        more = f" (Fault 1 of {len(self.faults)}.)" if later else ""
        super().__init__("conditions", first.message + more, first.clause)


def check_conditions(conditions: Conditions) -> None:
    """Raises `BadConditions` unless the event can be played, and its rulebook allows it."""
    if faults := faults_in(conditions):
        raise BadConditions(faults)


def faults_in(conditions: Conditions) -> list[Fault]:
    try:
        rules = conditions.rules
    except IllegalSign as refusal:
        return [Fault(("rulebook",), refusal.message)]
    checks = (_contents, _entry, _fees, _buy_backs, _signs, _levels, _stacks, _prizes, _sessions, _bracket, _play)
    return list(dict.fromkeys(fault for check in checks for fault in check(conditions, rules)))


def _contents(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    if rules.director_named.value and not conditions.director.strip():
        yield Fault(("director",), "Name the tournament director.", rules.director_named.clause)
    if rules.conditions_approved.value and not conditions.approval.strip():
        message = "The regulator must approve these conditions. Give the approval's reference."
        yield Fault(("approval",), message, rules.conditions_approved.clause)
    complete, prizes = rules.conditions_complete, conditions.prizes
    pooled = [prizes.added_cents, prizes.guarantee_cents]
    pooled += [purchase.price_cents for purchase in (*_first_entries(conditions), *_later_purchases(conditions))]
    if complete.value and not prizes.percents and (any(pooled) or not prizes.in_kind):
        message = "The conditions must state the prizes. Give each place's share of the pool."
        yield Fault(("prizes", "percents"), message, complete.clause)
    if complete.value and not prizes.payment.strip():
        yield Fault(("prizes", "payment"), "The conditions must say how prizes are paid.", complete.clause)


def _entry(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    entry = conditions.entry
    if entry.least_entrants < 2:
        yield Fault(("entry", "least_entrants"), "An event needs at least 2 entrants.")
    if 0 < entry.most_entrants < entry.least_entrants:
        message = f"The most entrants cannot be below the least, which is {entry.least_entrants}."
        yield Fault(("entry", "most_entrants"), message)
    if entry.early_chips and rules.equal_stacks.value:
        message = "Everybody starts with the same stack, so an early entry earns no more chips."
        yield Fault(("entry", "early_chips"), message, rules.equal_stacks.clause)
    if entry.withdrawal_minutes is not None and not rules.withdrawal_refunded.value:
        message = "An entrant who withdraws cannot be refunded."
        yield Fault(("entry", "withdrawal_minutes"), message, rules.withdrawal_refunded.clause)
    if entry.re_entries and not entry.late_until_level and conditions.heats < 2:
        yield Fault(("entry", "late_until_level"), "Re-entry needs late entry. Give the level at which both close.")


class _Purchase(Struct, frozen=True):
    key: Key
    price_cents: int
    fee_cents: int
    most: int | None  # for each player; None: no limit

    def fee_over(self, percent: float) -> float:
        """By how much the fee passes that share of the payment, in hundredths of a cent."""
        return 100 * self.fee_cents - percent * (self.price_cents + self.fee_cents)


def _later_purchases(conditions: Conditions) -> Iterator[_Purchase]:
    if rebuy := conditions.rebuy:
        yield _Purchase(("rebuy",), rebuy.price_cents, rebuy.fee_cents, rebuy.most or None)
    if add_on := conditions.add_on:
        yield _Purchase(("add_on",), add_on.price_cents, add_on.fee_cents, 1)
    for row, session in enumerate(conditions.sessions):
        if (session.buy_in_cents or session.fee_cents) and row and session.kind != "heat":
            yield _Purchase(("sessions", row), session.buy_in_cents, session.fee_cents, 1)


def _first_entries(conditions: Conditions) -> Iterator[_Purchase]:
    """A heat may have a price of its own, in place of the entry's."""
    yield _Purchase(("entry",), conditions.entry.buy_in_cents, conditions.entry.fee_cents, 1)
    for row, session in enumerate(conditions.sessions):
        if (session.buy_in_cents or session.fee_cents) and (not row or session.kind == "heat"):
            yield _Purchase(("sessions", row), session.buy_in_cents, session.fee_cents, 1)


def _fees(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    later = list(_later_purchases(conditions))
    for purchase in later:
        if purchase.fee_cents and purchase.key[0] != "sessions" and not rules.fee_on_rebuys.value:
            message = "All that is paid for a rebuy or an add-on goes to the prize pool, so it bears no fee."
            yield Fault((*purchase.key, "fee"), message, rules.fee_on_rebuys.clause)

    # The cap is on the event's total, which is unknown until entries close. So it must hold if every player buys all
    # that raises the house's share, and nothing that lowers it.
    cap = rules.most_fee_percent
    entry = max(_first_entries(conditions), key=lambda each: each.fee_over(cap.value))
    fees, paid = entry.fee_cents, entry.price_cents + entry.fee_cents
    limit = f"The house may keep at most {cap.value:g}% of all payments"
    if 100 * fees > cap.value * paid:
        most = int(entry.price_cents * cap.value // (100 - cap.value))
        advice = f"With a buy-in of {dollars(entry.price_cents)}, the fee can be up to {dollars(most)}."
        yield Fault((*entry.key, "fee"), f"{limit}, not {dollars(fees)} of {dollars(paid)}. {advice}", cap.clause)
        return
    for purchase in later:
        cost = purchase.price_cents + purchase.fee_cents
        if purchase.fee_over(cap.value) <= 0:
            continue
        if purchase.most is None:
            message = f"{limit}. Enough rebuys with a fee of {dollars(purchase.fee_cents)} would pass that."
            yield Fault((*purchase.key, "fee"), message, cap.clause)
            return
        fees, paid = fees + purchase.most * purchase.fee_cents, paid + purchase.most * cost
        if 100 * fees > cap.value * paid:
            message = f"{limit}. With this fee it could keep {dollars(fees)} of a player's {dollars(paid)}."
            yield Fault((*purchase.key, "fee"), message, cap.clause)
            return


def _buy_backs(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    later, re_entries, single = list(_later_purchases(conditions)), conditions.entry.re_entries, rules.single_entry
    if re_entries and single.value:
        yield Fault(("entry", "re_entries"), "Each player has one entry only, so there is no re-entry.", single.clause)
    for purchase in later:
        if purchase.key[0] == "sessions":
            if single.value:
                message = "Each player has one entry only, so a later session cannot be bought into."
                yield Fault((*purchase.key, "buy_in"), message, single.clause)
        elif rules.rebuy_when.value == "never":
            message = "Players may not add to their chips, so there is no rebuy or add-on."
            yield Fault(purchase.key, message, rules.rebuy_when.clause)

    most = rules.most_buy_backs
    if most.value == "none":
        return
    limit = f"A player may buy back at most {most.value} times, counting rebuys, the add-on and entering again"
    count = re_entries + sum(purchase.most or 0 for purchase in later)
    key: Key = ("rebuy", "most") if conditions.rebuy else ("entry", "re_entries")
    if any(purchase.most is None for purchase in later):
        yield Fault(key, f"{limit}. Limit the rebuys.", most.clause)
    elif count > most.value:
        yield Fault(key, f"{limit}. These conditions allow {count}.", most.clause)


def _signs(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    for number in range(1, len(conditions.levels) + 1):
        try:
            terms = terms_of(level_sign(conditions, number))
        except IllegalSign as refusal:
            if key := _WHOLE_EVENT.get(refusal.code):
                yield Fault(key, refusal.message, refusal.clause)
            else:
                yield Fault(("levels", number - 1), f"Level {number}: {refusal.message}", refusal.clause)
            continue
        if conditions.seats > terms.most_players and not conditions.bracket:
            message = f"{terms.game.title} with this deck seats at most {terms.most_players} at a table."
            yield Fault(("seats",), message, terms.rules.most_players.clause)


def _levels(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    last = len(conditions.levels)
    for number, level in enumerate(conditions.levels, start=1):
        if (level.minutes and level.hands) or not (level.minutes or level.hands or number == last):
            message = f"Level {number}: Give its length, either in minutes or in hands."
            yield Fault(("levels", number - 1, "minutes"), message)
        chip = conditions.smallest_chip(number)
        if level.colour_up and (level.colour_up <= chip or level.colour_up % chip):
            message = f"Level {number}: Chips of {chip:,} cannot be coloured up to {level.colour_up:,}."
            yield Fault(("levels", number - 1, "colour_up"), message, rules.chip_race.clause)

    named: list[tuple[Key, str, int]] = []
    if conditions.entry.late_until_level:
        named.append((("entry", "late_until_level"), "Late entry", conditions.entry.late_until_level))
    if conditions.rebuy:
        named.append((("rebuy", "until_level"), "Rebuys", conditions.rebuy.until_level))
    if conditions.add_on:
        named.append((("add_on", "level"), "The add-on", conditions.add_on.level))
    for key, what, number in named:
        if not 0 < number < last:
            yield Fault(key, f"{what} must close with a level before the last, which is level {last}.")
    taken: Counter[int] = Counter()
    for row, special in enumerate(conditions.special_rounds):
        key, clause = ("special_rounds", row), getattr(rules, f"{special.kind}_round").clause
        taken[special.level] += 1
        if not 0 < special.level <= last:
            yield Fault((*key, "level"), f"Special round {row + 1}: The levels run from 1 to {last}.")
        elif taken[special.level] > 1:
            yield Fault((*key, "level"), f"Level {special.level} can open with only one special round.")
        if bool(special.chips or special.prize) != (special.kind == "bonus"):
            message = f"Special round {row + 1}: A bonus round has chips or a prize; an elimination round has neither."
            yield Fault((*key, "chips"), message, clause)


def _stacks(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    """Whatever is handed out must be made of the chips that are still in play by then."""
    entry = conditions.entry
    stacks: list[tuple[Key, str, int, int]] = [
        (("entry", "chips"), "A starting stack", entry.chips, entry.late_until_level)
    ]
    if conditions.rebuy:
        stacks.append((("rebuy", "chips"), "A rebuy", conditions.rebuy.chips, conditions.rebuy.until_level))
    if conditions.add_on:
        stacks.append((("add_on", "chips"), "The add-on", conditions.add_on.chips, conditions.add_on.level))
    for key, what, chips, _ in stacks:
        if not chips:
            yield Fault(key, f"{what} needs some chips.")
    stacks.append((("entry", "early_chips"), "An early bonus", entry.early_chips, 0))
    for row, session in enumerate(conditions.sessions):
        stacks.append((("sessions", row, "chips"), f"{session.name}: A stack", session.chips, 0))
    for row, special in enumerate(conditions.special_rounds):
        stacks.append((("special_rounds", row, "chips"), "A bonus", special.chips, max(special.level - 1, 0)))
    for key, what, chips, levels_played in stacks:
        if chips % (chip := conditions.smallest_chip(levels_played + 1)):
            yield Fault(key, f"{what} of {chips:,} cannot be made from chips of {chip:,}.", rules.chips_only.clause)


def _prizes(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    prizes, most_entrants = conditions.prizes, conditions.entry.most_entrants
    total = sum((Decimal(str(percent)) for percent in prizes.percents), Decimal())
    if prizes.percents and total != 100:
        message = f"The whole pool is paid out, so the shares must total 100%, not {total.normalize():f}%."
        yield Fault(("prizes", "percents"), message, rules.prize_pool.clause)
    for place, (higher, lower) in enumerate(pairwise(prizes.percents), start=2):
        if lower > higher:
            yield Fault(("prizes", "percents", place - 1), f"Place {place} cannot win more than place {place - 1}.")
    if 0 < most_entrants < len(prizes.percents):
        yield Fault(("prizes", "percents"), f"There are more prizes than the {most_entrants} entrants allowed.")
    if prizes.guarantee_entries and not prizes.guarantee_cents:
        yield Fault(("prizes", "guarantee"), "Give the sum that is guaranteed.", rules.guarantee.clause)
    for row, prize in enumerate(prizes.in_kind):
        key = ("prizes", "in_kind", row)
        if not prize.place:
            yield Fault((*key, "place"), f"{prize.what}: Places are numbered from 1.")
        if prize.from_pool and not prize.value_cents:
            yield Fault(
                (*key, "value"), f"{prize.what}: Give the value that it takes from the pool.", rules.prize_pool.clause
            )
        if prize.from_pool and 0 < len(prizes.percents) < prize.place:
            message = f"{prize.what}: Place {prize.place} has no share of the pool from which to take it."
            yield Fault((*key, "place"), message, rules.prize_pool.clause)


def _sessions(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    sessions = conditions.sessions
    kinds = [session.kind for session in sessions]
    in_order = kinds == sorted(kinds, key=_SESSION_ORDER.index) and kinds.count("final") == 1
    if sessions and not (in_order and (len(kinds) == 1 or kinds[0] == "heat") and kinds.count("repechage") <= 1):
        yield Fault(("sessions",), "Sessions go in order: the heats, one repechage if there is any, then one final.")
    for row, session in enumerate(sessions):
        key, name = ("sessions", row), session.name
        if any(name.casefold() == earlier.name.casefold() for earlier in sessions[:row]):
            yield Fault((*key, "name"), f"Two sessions are called {name}.")
        if session.minutes and session.hands:
            yield Fault((*key, "hands"), f"{name}: It ends after some minutes or some hands, not both.")
        if session.kind == "final":
            continue
        if not session.advance:
            yield Fault((*key, "advance"), f"{name}: At least one player must advance.")
        if session.per_table and session.advance >= conditions.seats:
            yield Fault((*key, "advance"), f"{name}: Fewer than a table's {conditions.seats} players must advance.")
        by_table = rules.winners_by_table
        if by_table.value and (session.minutes or session.hands) and not session.per_table:
            yield Fault(
                (*key, "per_table"), f"{name}: Each table has its own winners when time is up.", by_table.clause
            )


def _bracket(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    if not conditions.bracket:
        return
    matches = rules.heads_up_matches
    if matches.value not in ("any", conditions.bracket.best_of):
        yield Fault(("bracket", "best_of"), f"A heads-up round is the best of {matches.value} matches.", matches.clause)
    unequal: dict[Key, tuple[str, object]] = {
        ("entry", "early_chips"): ("early bonus", conditions.entry.early_chips),
        ("entry", "late_until_level"): ("late entry", conditions.entry.late_until_level),
        ("rebuy",): ("rebuys", conditions.rebuy),
        ("add_on",): ("add-on", conditions.add_on),
        ("sessions",): ("sessions", conditions.sessions),
        ("special_rounds",): ("special rounds", conditions.special_rounds),
    }
    for key, (what, present) in unequal.items():
        if present:
            yield Fault(key, f"A heads-up bracket is drawn once and played from equal stacks, so it has no {what}.")


def _play(conditions: Conditions, rules: Rules) -> Iterator[Fault]:
    play, buttons = conditions.play, rules.tournament_buttons
    if play.button and play.button not in buttons.value:
        yield Fault(("play", "button"), f"The button is {either(buttons.value)}, not {play.button}.", buttons.clause)
    if play.final_table == 1 or play.final_table > conditions.seats:
        yield Fault(("play", "final_table"), f"The final table has from 2 to {conditions.seats} players.")
    if play.rotating_deal and conditions.dealing == "online":
        message = "Online, the software deals, so the players cannot take turns at it."
        yield Fault(("play", "rotating_deal"), message, rules.rotating_deal.clause)
    if play.transfers and conditions.heats < 2:
        message = "An entry can be transferred only where there are two heats or more."
        yield Fault(("play", "transfers"), message, rules.substitutes.clause)
