"""The questions that make a promotion's terms. Which are asked follows the rulebook and each prize's kind."""

from collections.abc import Mapping

from floorcall.room.durations import MINUTE_MS
from floorcall.room.house import HouseSettings
from floorcall.room.money import in_dollars
from floorcall.room.promotions.checks import MOST_PRIZES, BadTerms, Fault, faults_in
from floorcall.room.promotions.terms import BARRED, ITEMS, METHODS, PRIZE_KINDS, Prize, PromotionTerms, details_asked
from floorcall.rulebooks import Refusal, Rulebook, Rules, rulebook, rules_for
from floorcall.web.forms import Form

_HINTS = {"wager": "Any minimum or compulsory wager. Write “None” if there is none."}
_TIMES = {"starts": "Starts", "closes": "Entries close", "draw": "Winners decided"}


class PromotionForm(Form):
    times, paragraphs = frozenset(_TIMES), frozenset(ITEMS)  # the fields that are not drawn as one line of text

    def __init__(self, typed: Mapping[str, str], books: Mapping[str, Rulebook], house: HouseSettings) -> None:
        super().__init__(typed)
        self.section = "The promotion"
        name = self._words("name", "Name")
        usual = house.rulebook.partition("@")[0]
        names = {id: book.name for id, book in books.items()}
        self.book = books[self.choice("rulebook", "Rulebook", names, usual=usual if usual in books else None)]
        rules = rules_for(self.book.id)
        method = self.choice("method", "Won by", METHODS)
        starts_ms, closes_ms, draw_ms = (self._time(field, house) for field in _TIMES)
        present = self.switch("present", "A winner must be present")

        self.section = "Terms"
        asked, statements = rules.promotion_terms, {}
        for item, label in ITEMS.items():
            hint, clause = (_HINTS.get(item, ""), asked.clause) if item in asked.value else ("Optional.", None)
            if text := self._words(item, label, hint, clause):
                statements[item] = text

        # A prize is in the terms once it has a description, and there is always room for one more.
        self._slots = [
            slot for slot in range(1, MOST_PRIZES + 1) if slot == 1 or self._unread.get(f"prize-{slot}-name")
        ]
        prizes = tuple(self._prize(slot, place, rules) for place, slot in enumerate(self._slots))
        if self._slots[-1] < MOST_PRIZES:
            self.section = "Another prize"
            self._words(f"prize-{self._slots[-1] + 1}-name", "Description", "Describe it, and its questions appear.")

        self.terms = PromotionTerms(
            name=name,
            rulebook=self.book.id,
            method=method,
            starts_ms=starts_ms,
            closes_ms=closes_ms,
            draw_ms=draw_ms,
            must_be_present=present,
            statements=statements,
            prizes=prizes,
        )

    def checked_terms(self) -> PromotionTerms:
        """If an answer cannot be read, that is listed with all the other faults."""
        if self.faults:
            unread = [Fault(name, fault.message, fault.clause) for name, fault in self.faults.items()]
            others = [fault for fault in faults_in(self.terms) if self.field_of(fault) not in self.faults]
            raise BadTerms(unread + others)
        return self.terms

    def field_of(self, fault: Fault) -> str:
        return fault.field if fault.prize is None else _prize_field(self._slots[fault.prize], fault.field)

    def _prize(self, slot: int, place: int, rules: Rules) -> Prize:
        def field(name: str) -> str:
            return _prize_field(slot, name)

        self.section = f"Prize {place + 1}"
        name = self._words(field("name"), "Description")
        kind = self.choice(field("kind"), "Kind", PRIZE_KINDS)
        value = self.amount(field("value"), "Value")
        conditions = self._words(field("conditions"), "Conditions", "Optional. On receiving or using it.")
        if kind == "cash":
            return Prize(name, value, kind, conditions)

        asked, barred, litres = details_asked(kind, rules), rules.barred_prizes, rules.most_liquor_litres
        details = {each: self._words(field(each), each.capitalize(), clause=asked.clause) for each in asked.value}
        alternative = self.amount(field("alternative"), "Cash alternative", clause=rules.cash_for_credits.clause)
        liquor = 0 if litres.value == "none" else self.amount(field("liquor"), "Litres of liquor", clause=litres.clause)
        includes = [thing for thing in barred.value if self.switch(field(thing), f"It includes {BARRED[thing]}")]
        return Prize(name, value, kind, conditions, alternative, details, tuple(includes), liquor)

    def _words(self, name: str, label: str, hint: str = "", clause: str | None = None) -> str:
        return " ".join((self._typed(name, label, "text", str, "", hint, clause) or "").split())

    def _time(self, name: str, house: HouseSettings) -> int:
        typed = self._words(name, _TIMES[name], f"{house.time_zone} time.")
        try:
            return house.instant(typed) // MINUTE_MS * MINUTE_MS if typed else 0  # as the terms print it
        except Refusal as refusal:
            self.faults[name] = refusal
            return 0


def answers_for(terms: PromotionTerms, house: HouseSettings) -> dict[str, str]:
    """What to fill the form with so that it shows these terms."""
    times = zip(_TIMES, (terms.starts_ms, terms.closes_ms, terms.draw_ms), strict=True)
    answers = {"name": terms.name, "method": terms.method, "present": "on" if terms.must_be_present else ""}
    answers |= {name: f"{house.local(at_ms):%Y-%m-%dT%H:%M}" for name, at_ms in times}
    answers |= {str(item): text for item, text in terms.statements.items()}
    for slot, prize in enumerate(terms.prizes, 1):
        amounts = {"value": prize.value, "alternative": prize.cash_alternative, "liquor": prize.liquor_centilitres}
        fields = {"name": prize.name, "kind": prize.kind, "conditions": prize.conditions, **prize.details}
        fields |= {name: in_dollars(hundredths) for name, hundredths in amounts.items() if hundredths}
        answers |= {_prize_field(slot, name): text for name, text in fields.items()}
    return answers


def answers_for_copy(terms: PromotionTerms, house: HouseSettings) -> dict[str, str]:
    """The same terms for another day."""
    answers = {name: text for name, text in answers_for(terms, house).items() if name not in _TIMES}
    return answers | {"rulebook": rulebook(terms.rulebook).short_id}


def _prize_field(slot: int, name: str) -> str:
    return f"prize-{slot}-{name.replace(' ', '-')}"
