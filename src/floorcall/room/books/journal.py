"""The ledger's entries, and what each means in the books.

`meaning_of` is the one place that reads account names. A new kind of money is a new `Heading` and a case there.
"""

from enum import StrEnum

from msgspec import Struct

from floorcall.room.money import dollars


class Heading(StrEnum):
    BUY_INS = "buy-in"
    CASH_OUTS = "cash-out"
    MOVES = "table change"
    CHARGES = "charge"
    JACKPOT_FUNDING = "jackpot funding"
    JACKPOT_PRIZES = "jackpot prize"
    PROMOTION_PRIZES = "promotion prize"
    TOURNAMENT_ENTRIES = "tournament entry"
    TOURNAMENT_FEES = "tournament fee"
    ADDED_MONEY = "added money"
    TOURNAMENT_PRIZES = "tournament prize"
    FLOATS = "float variance"
    OTHER = "other"


_CHECKS = "commission checks"
_CHARGES = {"time": "time charges", "sitting": "sitting fees", "jackpot": "jackpot fees"}
_AT_THE_CAGE = {"checks": _CHECKS, "paid in cash": "cash for a charge", "from a stack": "part cash-out"}  # by memo


class Meaning(Struct, frozen=True):
    heading: Heading
    kind: str  # in words, such as "top-up" or "commission"
    account: str = ""  # of the table or the pool, or a tournament's stream
    sign: int = 1  # -1 for money that runs against its heading, such as a refund


class Sitter(Struct, frozen=True):
    player: str  # empty for a guest
    name: str

    def __str__(self) -> str:
        number = f" #{self.player}" if self.player else ""
        return self.name.removesuffix(number) + number  # the desk seats players under their name and number


class Entry(Struct, kw_only=True):
    id: int
    at_ms: int
    source: str
    target: str
    amount: int
    memo: str
    meaning: Meaning
    where: str = ""
    sitter: Sitter | None = None
    seat_now: int | None = None  # None once they have left the table, even if they have come back
    reverses: int | None = None
    replaces: int | None = None  # with the right amount
    reversed_by: int | None = None
    note: str = ""

    @property
    def signed(self) -> int:
        """What it adds to its heading."""
        return self.amount * self.meaning.sign * (-1 if self.reverses else 1)

    @property
    def what(self) -> str:
        return f"{self.meaning.kind.capitalize()}{' reversed' if self.reverses else ''}"

    @property
    def who(self) -> str:
        return str(self.sitter or "")

    @property
    def why_irreversible(self) -> str:
        if self.reverses:
            return "This entry is itself a reversal. Enter the money afresh at the table."
        if self.meaning.kind == _CHECKS:
            return "Checks are sold and bought back at the table's console, which keeps count of them."
        match self.meaning.heading:
            case Heading.BUY_INS | Heading.CASH_OUTS | Heading.CHARGES | Heading.MOVES:
                return ""
            case Heading.FLOATS:
                return "Count the float again: the later count stands."
        return "This entry is corrected on the page that made it, such as its jackpot's, promotion's or tournament's."

    def matches(self, text: str) -> bool:
        """An amount or a number must be met whole, so that 20 does not find 200."""
        words = f"{self.what} {self.meaning.heading} {self.where} {self.who} {self.note}".casefold()
        plain = _figure(dollars(self.amount))
        figures = {str(self.id), plain, *map(_figure, words.split())}
        return all(
            _figure(word) in figures if _figure(word).replace(".", "").isdecimal() else word in words
            for word in text.casefold().split()
        )


def meaning_of(source: str, target: str, memo: str) -> Meaning:
    for sign, one, other in ((1, source, target), (-1, target, source)):
        match one.split("/"), other.split("/"):
            case ["live", _], ["cage", _] if memo == Heading.MOVES:
                return Meaning(Heading.MOVES, memo, one, sign)
            case ["live", _], ["cage", _]:
                return Meaning(Heading.CASH_OUTS if sign > 0 else Heading.BUY_INS, _AT_THE_CAGE.get(memo, memo), one)
            case (["live", _], ["house", kind, _]) | (["live", _], ["jackpot" as kind, _]):
                return Meaning(Heading.CHARGES, _CHARGES.get(kind, kind), one, sign)
            case ["house", "funding"], ["jackpot", _]:
                return Meaning(Heading.JACKPOT_FUNDING, Heading.JACKPOT_FUNDING, other, sign)
            case ["jackpot", _], ["prizes", *_]:
                return Meaning(Heading.JACKPOT_PRIZES, Heading.JACKPOT_PRIZES, one, sign)
            case ["house", "funding"], ["prizes", "promotion", _]:
                return Meaning(Heading.PROMOTION_PRIZES, Heading.PROMOTION_PRIZES, "", sign)
            case ["tournament", id, "pool"], ["cage", _] | ["crown"] if memo.startswith("prize:"):
                kind = "prize forfeited" if other == "crown" else Heading.TOURNAMENT_PRIZES
                return Meaning(Heading.TOURNAMENT_PRIZES, kind, f"tournament/{id}", sign)
            case ["cage", _], ["tournament", id, "pool"] if not memo.startswith("prize:"):
                return Meaning(
                    Heading.TOURNAMENT_ENTRIES, f"tournament {memo.partition(':')[0]}", f"tournament/{id}", sign
                )
            case ["cage", _], ["house", "fees", id]:
                kind = Heading.TOURNAMENT_FEES if sign > 0 else "tournament fee refunded"
                return Meaning(Heading.TOURNAMENT_FEES, kind, f"tournament/{id}", sign)
            case ["house", "funding"], ["tournament", id, "pool"]:
                return Meaning(Heading.ADDED_MONEY, Heading.ADDED_MONEY, f"tournament/{id}", sign)
            case ["variance", "floats"], ["float", *_]:
                return Meaning(Heading.FLOATS, Heading.FLOATS, "", sign)
    return Meaning(Heading.OTHER, f"{source.partition('/')[0]} to {target.partition('/')[0]}")


def _figure(word: str) -> str:
    return word.strip("$#,.:").replace(",", "").removesuffix(".00")
