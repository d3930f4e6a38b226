"""The questions that open a table. Each is asked only where the rules in force leave the host a choice."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import asdict

from floorcall.room.money import DECIMALS, DOLLAR, in_dollars
from floorcall.room.tables.seats import most_seats
from floorcall.rulebooks import (
    AWARD_NAMES,
    LIMIT_NAMES,
    OPENING_NAMES,
    Commission,
    IllegalSign,
    Rulebook,
    Rules,
    Sign,
    TableSign,
    check_boards,
    games,
    rules_for,
    terms_of,
    usual_sign,
    usual_stakes,
)
from floorcall.web.forms import Form
from floorcall.web.wire import TURN_SECONDS, NewTable

MAIN, CARDS, BETS, COMMISSION, TABLE = "", "Cards", "Bets", "Commission", "Table"
USUAL_SEATS = 8
CLOCKS = {seconds: f"{seconds} seconds" for seconds in (15, 30, 45, 60, 90)} | {
    60 * minutes: f"{minutes} minutes" for minutes in (2, 5, 10)
}


class HostForm(Form):
    more_sections = (TABLE, CARDS, BETS, COMMISSION)
    _least_decimals = 0  # a table that counts cents goes on doing so

    def __init__(self, typed: Mapping[str, str], books: Mapping[str, Rulebook]) -> None:
        super().__init__(typed)
        self._sign: dict[str, Any] = {}
        self._wagers: dict[str, Any] = {}  # the sign's amounts, in cents
        self._charges: dict[str, int] = {}  # and the commission's
        self._percent: float = 0
        self._ask_game(books)
        self._ask_forced_bets()
        self._ask_cards()
        self._ask_table()
        self._ask_extra_forced_bets()
        self._ask_bet_sizes()
        self._ask_boards()
        self._ask_commission()

    def new_table(self) -> NewTable:
        """Raises a `Refusal` for an answer that cannot be read or that the rulebook does not allow."""
        self.check()
        groups = [value if isinstance(value, tuple) else (value,) for value in (self._wagers | self._charges).values()]
        in_cents = self._least_decimals or any(amount % DOLLAR for group in groups for amount in group)
        unit = 1 if in_cents else DOLLAR

        def chips(amounts: Mapping[str, Any]) -> dict[str, Any]:
            return {
                name: tuple(each // unit for each in value) if isinstance(value, tuple) else value // unit
                for name, value in amounts.items()
            }

        commission = Commission(percent=self._percent, **chips(self._charges))
        decimals = DECIMALS if in_cents else 0
        sign = TableSign(**self._sign, **chips(self._wagers), commission=commission, decimals=decimals)
        return NewTable(self._name, sign, self._seats, self._turn_seconds)

    def checked_sign(self) -> TableSign:
        return TableSign(**asdict(self.new_table().sign))

    def _rules(self, *, blinds: bool) -> Rules:
        situation = {name: self._sign[name] for name in ("deck", "limit", "private")}
        return rules_for(self._book, self._game, blinds=blinds, **situation)

    def _usual_sign(self, **options: Any) -> TableSign:
        return usual_sign(self._book, self._game, self._limit, deck=self._sign["deck"], **options)

    def _ask_game(self, books: Mapping[str, Rulebook]) -> None:
        names, titles = {id: book.name for id, book in books.items()}, {id: book.title for id, book in books.items()}
        self._book = book = books[self.choice("rulebook", "Rulebook", names, hints=titles, always=True)].id
        allowed = rules_for(book).games
        names = {id: games()[id].title for id in allowed.value}
        summaries = {id: game.summary for id, game in games().items()}
        self._game = game = self.choice("game", "Game", names, hints=summaries, clause=allowed.clause, always=True)
        decks = rules_for(book, game).decks
        deck = self.choice("deck", "Deck", {size: f"{size} cards" for size in decks.value}, clause=decks.clause)
        limits = rules_for(book, game, deck=deck).limits
        self._limit = self.choice("limit", "Limit", {id: LIMIT_NAMES[id] for id in limits.value}, clause=limits.clause)
        self.section = TABLE
        private = self.switch("private", "Private game", usual=True, hint="Some rulebooks allow more among friends.")
        self._sign |= {"rulebook": book, "game": game, "deck": deck, "limit": self._limit, "private": private}

    def _ask_forced_bets(self) -> None:
        self.section = MAIN
        count, without = self._rules(blinds=True).blind_count, self._rules(blinds=False)
        most = count.value[1]
        kinds = {"blinds": "Blinds"} if most else {}
        if not without.blind_count.value[0] and without.antes.value != "barred":
            kinds["antes"] = "Antes"
        blinds = self.choice("forced_bets", "Forced bets", kinds, clause=without.antes.clause) == "blinds"
        self._in_force = rules = self._rules(blinds=blinds)
        self._usual = usual_stakes(self._book, self._game, self._limit, with_blinds=blinds)
        if blinds:
            usual = tuple(DOLLAR * blind for blind in self._usual["blinds"])
            hint = "Like 1/2 or 0.25/0.50." if most < 3 else "Like 1/2 or 1/2/5."
            self._wagers["blinds"] = self.amounts("blinds", "Blinds", usual, hint=hint, clause=count.clause)
        else:
            usual_ante = DOLLAR * self._usual["ante"]
            self._wagers["ante"] = self.amount("ante", "Ante", usual_ante, clause=rules.antes.clause)
        self._blinds: tuple[int, ...] = self._wagers.get("blinds", ())

    def _ask_cards(self) -> None:
        self.section = CARDS
        rules, sign = self._in_force, self._sign
        if rules.joker.value:
            sign["joker"] = self.switch("joker", "Add a wild joker", clause=rules.joker.clause)
        if games()[self._game].lowball:
            return
        awards = [award for award in rules.awards.value if _allowed(self._usual_sign, award=award, ace_low=True)]
        names = {award: AWARD_NAMES[award] for award in awards}
        sign["award"] = award = self.choice("award", "The pot goes to", names, clause=rules.awards.clause)
        if award != "low" and rules.ace_low_straights.value == "optional":
            label, clause = "An ace may be low in a straight", rules.ace_low_straights.clause
            sign["ace_low_straights"] = self.switch("ace_low_straights", label, clause=clause)
        if award != "high" and rules.low_hands.value != "ace-to-five":
            # A short deck may have five low ranks only if the ace is one of them.
            needed = not _allowed(self._usual_sign, award=award)
            label = "An ace is low in low hands"
            sign["ace_low"] = needed or self.switch("ace_low", label, clause=rules.low_hands.clause)

    def _ask_table(self) -> None:
        self.section = TABLE
        rules, wagers = self._in_force, self._wagers
        self._name = self.text("name", "Table name", games()[self._game].title)
        most = most_seats(terms_of(self._usual_sign(joker=self._sign.get("joker", False))))
        counts = {count: str(count) for count in range(2, most + 1)}
        usual = min(most, USUAL_SEATS)
        self._seats = self.choice("seats", "Seats", counts, usual=usual, clause=rules.most_players.clause)
        clocks = {seconds: words for seconds, words in CLOCKS.items() if seconds >= rules.least_turn_seconds.value}
        usual = min(seconds for seconds in clocks if seconds >= TURN_SECONDS)
        self._turn_seconds = self.choice("turn_seconds", "Time for a turn", clocks, usual=usual)
        wagers["min_buy_in"] = self.amount("min_buy_in", "Least buy-in", clause=rules.buy_in.clause)
        wagers["max_buy_in"] = self.amount("max_buy_in", "Greatest buy-in", clause=rules.buy_in.clause)
        usual = 1 if any(stake % DOLLAR for stake in self._blinds or [wagers["ante"]]) else DOLLAR
        chip = self.amount("chip", "Smallest chip", usual, clause=rules.chips_only.clause)
        if chip != usual:  # left alone, it becomes a cent as soon as any amount has cents
            wagers["chip"] = chip
        if rules.trivial_chips.value == "optional":
            label, hint = "Set trivial chips aside", "Odd chips below the smallest forced bet do not play."
            aside = self.switch("trivial_chips", label, hint=hint, clause=rules.trivial_chips.clause)
            self._sign["trivial_chips_play"] = not aside

    def _ask_extra_forced_bets(self) -> None:
        self.section = BETS
        rules, wagers = self._in_force, self._wagers
        if not self._blinds:
            return
        antes, shared = rules.antes, rules.big_blind_ante
        if antes.value in ("optional", "required") and shared.value != "only":
            usual = self._blinds[0] if antes.value == "required" else 0
            wagers["ante"] = self.amount("extra_ante", "Ante as well", usual, clause=antes.clause)
        if antes.value == "optional" and shared.value != "barred":
            wagers["big_blind_ante"] = self.amount("big_blind_ante", "Big-blind ante", clause=shared.clause)

        most, clause = min(rules.most_straddles.value, self._seats - len(self._blinds)), rules.most_straddles.clause
        if most > 0 and rules.straddles_double.value:
            doubles = tuple(self._blinds[-1] << times for times in range(1, most + 1))
            counts = {count: in_dollars(*doubles[:count]) or "None" for count in range(most + 1)}
            wagers["straddles"] = doubles[: self.choice("straddles", "Straddles", counts, clause=clause)]
        elif most > 0:
            hint = "Voluntary blinds, like 4/8."
            wagers["straddles"] = self.amounts("over_blinds", "Over-blinds", hint=hint, clause=clause)
        openings: dict[str, str] = {opening: OPENING_NAMES[opening] for opening in rules.openings.value}
        usual_opening = "B" if "B" in openings else None
        clause = rules.openings.clause
        self._sign["opening"] = self.choice("opening", "The opener", openings, usual=usual_opening, clause=clause)

    def _ask_bet_sizes(self) -> None:
        rules, wagers, usual = self._in_force, self._wagers, self._usual
        if self._limit == "fixed-limit" and rules.bets_follow_big_blind.value:
            return
        least = self._blinds[-1] if self._blinds else (wagers["ante"] or DOLLAR) * usual["min_bet"] // usual["ante"]
        label = "Small bet" if "big_bet" in usual else "Minimum bet"
        wagers["min_bet"] = least = self.amount("min_bet", label, least, clause=rules.least_bet.clause) or least
        for name, label in (("big_bet", "Big bet"), ("max_bet", "Maximum bet")):
            if name in usual:
                in_step = least * usual[name] // usual["min_bet"]
                wagers[name] = self.amount(name, label, in_step, clause=rules.greatest_bet.clause)
        if "bring_in" in usual:
            bring_in = least if rules.bring_in.value == "full-bet" else min(wagers.get("ante") or least, least)
            wagers["bring_in"] = self.amount("bring_in", "Bring-in", bring_in, clause=rules.bring_in.clause)

    def _ask_boards(self) -> None:
        rules, stakes = self._in_force, Sign(game=self._game, blinds=self._blinds, decimals=DECIMALS)
        more = [n for n in range(2, rules.most_boards.value + 1) if _allowed(check_boards, stakes, rules, n)]
        counts = {1: "Once only"} | {count: f"Up to {count} times" for count in more}
        self._sign["boards"] = self.choice("boards", "Run an all-in", counts, clause=rules.most_boards.clause)

    def _ask_commission(self) -> None:
        self.section = COMMISSION
        rules, charges = self._in_force, self._charges
        if not rules.commission.value:
            return
        label, rates, bounds = "Percent of the pot", rules.percent_rates, rules.percent_range
        if rates.value:
            choices = {0.0: "None"} | {rate: f"{rate:g}%" for rate in rates.value}
            self._percent = self.choice("rate", label, choices, clause=rates.clause)
        else:
            hint = "From {:g} to {:g}.".format(*bounds.value)
            self._percent = self.percent("percent", label, hint=hint, clause=bounds.clause)
        hint = "Needed with a percentage." if rules.cap_required.value else ""
        charges["cap"] = self.amount("cap", "Cap", hint=hint, clause=rules.cap_required.clause)
        if rules.minimum_commission_allowed.value:
            charges["minimum"] = self.amount("minimum", "Minimum", clause=rules.minimum_commission_allowed.clause)
        fee = rules.hand_fee
        if fee.value == "any":
            charges["per_hand"] = self.amount("per_hand", "Fee for a hand", hint="From each player.", clause=fee.clause)
        elif fee.value == "one-dollar":
            charged = self.switch("hand_fee", "Take 1 from each player for a hand", clause=fee.clause)
            charges["per_hand"] = DOLLAR if charged else 0
        if rules.board_fee.value and self._sign["boards"] > 1:
            charges["extra_boards"] = self.amount("extra_boards", "Fee to run it again", clause=rules.board_fee.clause)


def _allowed(check: Callable[..., object], *arguments: object, **options: object) -> bool:
    try:
        check(*arguments, **options)
    except IllegalSign:
        return False
    return True


def answers_for(sign: Sign) -> dict[str, str]:
    """What to fill the form with so that it shows this sign. It ignores answers to questions that it does not ask."""
    charges = sign.commission
    amounts = {name: getattr(sign, name) for name in ("ante", "big_blind_ante", "min_bet", "big_bet", "max_bet")}
    amounts |= {name: getattr(sign, name) for name in ("bring_in", "min_buy_in", "max_buy_in", "chip")}
    amounts |= {name: amount for name, amount in asdict(charges).items() if name != "percent"}
    amounts |= {"extra_ante": sign.ante, "min_bet": 0 if sign.min_bet == sign.big_blind else sign.min_bet}
    switches = {name: getattr(sign, name) for name in ("private", "joker", "ace_low", "ace_low_straights")}
    switches |= {"trivial_chips": not sign.trivial_chips_play, "hand_fee": bool(charges.per_hand)}

    def written(*chips: int) -> str:
        return in_dollars(*(each * DOLLAR // sign.dollar for each in chips))

    return {
        **{name: str(getattr(sign, name)) for name in ("game", "deck", "limit", "award", "opening", "boards")},
        **{name: str(getattr(sign, name)) for name in ("shot_clock", "extension")},
        **{name: written(chips) for name, chips in amounts.items() if chips},
        **{name: "on" for name, on in switches.items() if on},
        "forced_bets": "blinds" if sign.blinds else "antes",
        "blinds": written(*sign.blinds),
        "straddles": str(len(sign.straddles)),
        "over_blinds": written(*sign.straddles),
        "rate": str(float(charges.percent)),
        "percent": f"{charges.percent:g}" if charges.percent else "",
    }
