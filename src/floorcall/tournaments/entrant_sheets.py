"""A list of entrants, from a spreadsheet or a CSV file."""

import re
import unicodedata
from decimal import Decimal

from msgspec import Struct

from floorcall.inputs import BadInput, clean_name, parse_amount
from floorcall.inputs.sheets import read_sheet
from floorcall.room.money import dollars
from floorcall.rulebooks import Refusal
from floorcall.tournaments.conditions.terms import MOST_ENTRANTS
from floorcall.tournaments.entrant import Seat
from floorcall.tournaments.entries import NAME_LENGTH

_MOST_FAULTS = 20  # told at once
_LONGEST_NUMBER = 40

_NUMBER = "(no|num|number|id)"
_HEADINGS = {
    "name": "(full|players?|entrants?|members?|patron|customer)?names?|players?|entrants?",
    "first": "(first|given|fore|christian)(names?)?",
    "last": "(last|family)(name)?|surname",
    "phone": f"((mobile|cell|contact|tele)?phone|mobile|mob|cell|tel|ph){_NUMBER}?|contact{_NUMBER}",
    "member": f"(member(ship)?|loyalty|card){_NUMBER}?|player{_NUMBER}",
    "paid": "(has|amount|entry|buyin)?paid|payment(status)?",
    "table": f"(reserved)?table{_NUMBER}?",
    "seat": f"(reserved)?seat({_NUMBER}|reserved)?|reserved",
}
_PAID = {"yes", "y", "true", "1", "paid", "x", "✓", "✔", "cash", "card", "eftpos"}
_UNPAID = {"", "no", "n", "false", "0", "unpaid", "not paid", "owes", "owing"}
_NOTHING = {"-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "none", "null"}
_TABLE_AND_SEAT = re.compile(r"(?:t|table)? ?(\d{1,5})(?: ?[-/:,]? ?(?:s|seat) ?| ?[-/:, ] ?)(\d{1,2})")
_TOTALS = re.compile(r"(grand )?totals?\b[\W\d]*", re.IGNORECASE)


class EntrantRow(Struct, frozen=True):
    row: int  # in the file, for saying which entry was refused
    name: str
    phone: str = ""
    member: str = ""  # their membership number
    paid: bool = False
    reserved: Seat | None = None


class BadEntrants(Refusal):
    def __init__(self, *faults: str) -> None:
        super().__init__("entrants", faults[0] + (f" (Fault 1 of {len(faults)}.)" if faults[1:] else ""))
        self.faults = faults


def read_entrants(content: bytes, name: str, price_cents: int | None = None) -> list[EntrantRow]:
    """All of them, or `BadEntrants`. Given the entry's price, a sum in the Paid column must be that or nothing."""
    try:
        rows = read_sheet(content, name, _HEADINGS, MOST_ENTRANTS)
    except BadInput as error:
        raise BadEntrants(str(error)) from None
    if rows and not rows[0].cells.keys() & {"name", "first", "last"}:
        raise BadEntrants(f'{name} has no column of names. Head one "Name", or two "First name" and "Last name".')
    entrants, faults = [], []
    first_rows: dict[object, int] = {}
    for row in rows:
        written = _name(row.cells)
        if _TOTALS.fullmatch(written) or not any(row.cells.values()):
            continue
        cells = {column: "" if cell.casefold() in _NOTHING else cell for column, cell in row.cells.items()}
        try:
            entrant = _entrant(row.number, written, cells, price_cents)
            _refuse_repeats(entrant, first_rows)
            entrants.append(entrant)
        except BadInput as error:
            faults.append(f"{name}, row {row.number}: {error}")
    if faults or not entrants:
        raise BadEntrants(*faults[:_MOST_FAULTS] or [f"{name} lists nobody below its headings."])
    return entrants


def _name(cells: dict[str, str]) -> str:
    first, last, whole = (cells.get(column, "") for column in ("first", "last", "name"))
    # Beside "Surname", a column called "Name" holds first names.
    if whole and "first" not in cells and last.casefold() not in whole.casefold().replace(",", " ").split():
        return f"{whole} {last}".strip() if not whole.casefold().endswith(f" {last.casefold()}") else whole
    return whole or f"{first} {last}".strip()


def _entrant(row: int, name: str, cells: dict[str, str], price_cents: int | None) -> EntrantRow:
    if not any(map(str.isalnum, name)):
        raise BadInput("The name is missing.")
    return EntrantRow(
        row,
        clean_name(name, NAME_LENGTH),
        _digits(cells.get("phone", ""), "phone number"),
        _ungrouped(_digits(cells.get("member", ""), "member number")),
        _paid(cells.get("paid", "").casefold(), price_cents),
        _seat(_digits(cells.get("table", ""), "table"), _digits(cells.get("seat", ""), "seat")),
    )


def _digits(cell: str, what: str) -> str:
    """A number that is really a label, which a spreadsheet may have treated as a quantity."""
    if len(cell) > _LONGEST_NUMBER or not " ".join(cell.split()).isprintable():
        raise BadInput(f"The {what} is over {_LONGEST_NUMBER} characters long, or holds an unprintable one.")
    if re.fullmatch(r"\d([.,]\d+)?e\+\d+", cell, re.IGNORECASE):
        raise BadInput(f"The {what} was saved as {cell}, which loses digits. Format its column as text.")
    return re.sub(r"^(\d+)[.,]00?$", r"\1", " ".join(unicodedata.normalize("NFKC", cell).split()))


def _ungrouped(number: str) -> str:
    return re.sub(r"\D", "", number) if re.fullmatch(r"[1-9]\d{0,2}([,. ']\d{3})+", number) else number


def _paid(cell: str, price_cents: int | None) -> bool:
    if cell in _PAID or cell in _UNPAID:
        return cell in _PAID
    try:
        amount = parse_amount(cell)
    except BadInput:
        raise BadInput(f"Paid is {cell[:40]!r}. Write yes, no or the sum paid.") from None
    if price_cents is not None and amount not in (0, 1, Decimal(price_cents) / 100):
        raise BadInput(f"Paid is {cell}, but an entry costs {dollars(price_cents)}.")
    return amount > 0


def _seat(table: str, seat: str) -> Seat | None:
    written = f"{table} {seat}".strip()
    if written.casefold() in ("", "no", "n", "false"):
        return None
    found = _TABLE_AND_SEAT.fullmatch(written.casefold())
    if not found or not int(found[1]) or not int(found[2]):
        raise BadInput(f"{written!r} is not a table and a seat. Write T3 S5, or use columns called Table and Seat.")
    return Seat(int(found[1]), int(found[2]))


def _refuse_repeats(entrant: EntrantRow, first_rows: dict[object, int]) -> None:
    person = (entrant.name.casefold(), entrant.phone, entrant.member)
    if (first := first_rows.setdefault(person, entrant.row)) != entrant.row:
        raise BadInput(f"{entrant.name} is also in row {first}. If they are two people, tell them apart.")
    if entrant.reserved and (first := first_rows.setdefault(entrant.reserved, entrant.row)) != entrant.row:
        raise BadInput(f"Row {first} also reserves {entrant.reserved}.")
