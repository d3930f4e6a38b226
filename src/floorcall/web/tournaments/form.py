"""The questions that make a tournament's conditions. Which are asked follows the rulebook and the format.

A field is named for its key in a file, as in "levels.2.ante", and both are read by the same code. What was typed for a
part that is then switched off is carried along unseen, and comes back with it. What a rulebook forbids is not offered,
but stays in sight if it has been filled in, so that it is refused with its clause and never quietly dropped.
"""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from msgspec import Struct

from floorcall.inputs import BadInput, parse_amount
from floorcall.rulebooks import AWARD_NAMES, LIMIT_NAMES, OPENING_NAMES, Rulebook, games, rules_for
from floorcall.rulebooks.toml_lines import Key
from floorcall.tournaments.conditions.checks import BadConditions, Fault, faults_in
from floorcall.tournaments.conditions.data import from_data
from floorcall.tournaments.conditions.printed import ordinal
from floorcall.tournaments.conditions.terms import Bracket, Conditions
from floorcall.web.forms import Field, Kind
from floorcall.web.tournaments.answers import FIRST_SESSIONS, UNASKED, count_name, name_of, row_count

_FORMATS = {"single": "One session, to a winner", "sessions": "Heats, or a time limit", "bracket": "Heads-up bracket"}
_DEALING = {
    "unfollowed": "Live, hands not recorded",
    "console": "Live, with dealers' consoles",
    "online": "Online",
}
_ANTES = {"none": "None", "ante": "Each player", "big_blind_ante": "Big blind", "both": "Some of each"}
_LENGTHS = {"minutes": "Minutes", "hands": "Hands", "both": "Some of each"}
_SESSIONS = {"final": "Final", "heat": "Heat", "repechage": "Repechage"}
_BUTTONS = {"dead": "May be dead", "moving": "Always moves"}
_BALANCING = {"true": "Balanced", "false": "Seats fixed"}


class Row(Struct):
    title: str
    fields: list[Field]


class Rows(Struct):
    """A list that can be added to and taken from."""

    name: str
    noun: str
    rows: list[Row]


class ConditionsForm:
    def __init__(self, typed: Mapping[str, str], books: Mapping[str, Rulebook], usual_book: str) -> None:
        self.typed = {name: text.strip() for name, text in typed.items() if text.strip()}
        self.groups: dict[str, list[Field]] = {}
        self.lists: dict[str, Rows] = {}
        self._labels: dict[str, str] = {}
        self._data: dict[str, Any] = {"entry": {}}
        self._fields: list[Field] = []  # of the group or row now being asked
        self._row = ""

        self._event(books, usual_book)
        self._entry()
        self._buy_backs()
        self._structure()
        self._levels()
        self._prizes()
        self._play()

    def conditions(self) -> Conditions:
        """As typed, and not yet judged. Raises `BadConditions` if an answer cannot be read."""
        return from_data(self._data, self._label)

    def draft(self, *, with_levels: bool = True) -> Conditions:
        """Enough to time the event, while the rest is unfinished."""
        data = self._data | {"name": "Draft", "prizes": {}, "play": {}}
        return from_data(data if with_levels else data | {"levels": [{}]}, self._label)

    def faults(self) -> list[Fault]:
        try:
            return faults_in(self.conditions())
        except BadConditions as error:
            return error.faults

    def field_of(self, fault: Fault) -> str:
        """The field at fault, or the first within the row or part at fault."""
        for length in range(len(fault.key), 0, -1):
            name = name_of(fault.key[:length])
            if found := next((each for each in self._labels if f"{each}.".startswith(f"{name}.")), None):
                return found
        return "name"

    @property
    def carried(self) -> dict[str, str]:
        """The answers that have no field just now, and the length of each list."""
        unseen = {name: text for name, text in self.typed.items() if name not in self._labels and name not in UNASKED}
        return unseen | {count_name(name): str(len(each.rows)) for name, each in self.lists.items()}

    @property
    def shares_total(self) -> str:
        try:
            shares = self._data.get("prizes", {}).get("percents", [])
            total = sum(parse_amount(share.rstrip("% ") or "0") for share in shares)
        except BadInput:
            return ""
        return f"{total:.2f}".rstrip("0").rstrip(".")

    def _event(self, books: Mapping[str, Rulebook], usual_book: str) -> None:
        self._group("event")
        self._text("name", "Name")
        book = self._choice("rulebook", "Rulebook", {id: book.name for id, book in books.items()}, usual_book)
        book = self._data["rulebook"] = books[book].id if book in books else book
        book = book if any(book == each.id for each in books.values()) else "standard"  # the check refuses it
        offered = rules_for(book, tournament=True).games.value
        game = self._choice("game", "Game", {name: games()[name].title for name in offered}, "holdem")
        limits = rules_for(book, game, tournament=True).limits.value
        self._limit = self._choice("limit", "Limit", {name: LIMIT_NAMES[name] for name in limits}, "no-limit")
        rules = self.rules = rules_for(book, game, limit=self._limit, tournament=True)
        self._choice("deck", "Deck", {str(size): f"{size} cards" for size in rules.decks.value}, implied=True)
        awards = ("low",) if game in games() and games()[game].lowball else rules.awards.value
        self._choice("award", "Pot goes to", {name: AWARD_NAMES[name] for name in awards}, "high", implied=True)
        self._choice("opening", "Opener", {name: OPENING_NAMES[name] for name in rules.openings.value}, "B")
        self._dealing = self._choice("dealing", "Played", _DEALING)
        self._format = self._choice("plan.format", "Format", _FORMATS)
        self._text("starts", "Starts")
        named, approved = rules.director_named, rules.conditions_approved
        self._text("director", "Director", clause=named.clause if named.value else None)
        if approved.value or "approval" in self.typed:
            self._text("approval", "Approval", "The regulator's reference. A draft prints without it.", approved.clause)

    def _entry(self) -> None:
        rules, cap = self.rules, self.rules.most_fee_percent
        self._group("entry")
        self._number("entry.buy_in", "Buy-in, $", "Free", "To the prize pool.")
        limit = (f"At most {cap.value:g}% of payments.", cap.clause) if cap.value < 100 else ("To the house.", None)
        self._number("entry.fee", "Fee, $", "None", *limit)
        self._number("entry.chips", "Starting chips")
        self._number("chip", "Smallest chip", "1")
        if self._format != "bracket":
            self._number("seats", "Seats at a table", "9")
        elif "seats" in self.typed:
            self._store("seats", self.typed["seats"])
        self._number("tables", "Tables", "As needed")
        if self._format != "bracket":
            self._number("entry.late_until_level", "Late entry to level", "None")
            if not rules.single_entry.value or "entry.re_entries" in self.typed:
                self._number("entry.re_entries", "Re-entries each", "None")

        self._group("terms")
        self._number("entry.least_entrants", "Least entrants", "2")
        self._number("entry.most_entrants", "Most entrants", "No limit")
        if (not rules.equal_stacks.value and self._format != "bracket") or "entry.early_chips" in self.typed:
            self._number("entry.early_chips", "Early bonus chips", "None", "For entering before the start.")
        if rules.withdrawal_refunded.value or "entry.withdrawal_minutes" in self.typed:
            self._number("entry.withdrawal_minutes", "Refunds until", "Never", "Minutes before the start.")
        self._switch("entry.reserves", "Reserves may wait for a seat", usual=True)
        self._switch("entry.signed", "Entrants agree in writing")
        self._switch("entry.members_only", "Members only")
        self._switch("entry.may_refuse", "The house may refuse any entry", usual=True)
        self._text("entry.criteria", "Who may enter", "Any conditions of your own.")

    def _buy_backs(self) -> None:
        rules, most = self.rules, self.rules.most_buy_backs
        offered = self._format != "bracket" and rules.rebuy_when.value != "never"
        for part, label in (("rebuy", "Rebuys"), ("add_on", "Add-on")):
            self._group(part)
            if not (offered or f"{part}.on" in self.typed) or not self._switch(f"{part}.on", label, stored=False):
                continue
            self._data[part], self._row = {}, label
            self._number(f"{part}.price", "Price, $", "Free")
            if rules.fee_on_rebuys.value or f"{part}.fee" in self.typed:
                self._number(f"{part}.fee", "Fee, $", "None")
            self._number(f"{part}.chips", "Chips")
            if part == "add_on":
                self._number("add_on.level", "Sold in level")
                continue
            self._number("rebuy.until_level", "Until end of level")
            limit = ("", None) if most.value == "none" else (f"{most.value} buy-backs in all.", most.clause)
            self._number("rebuy.most", "Most each", "No limit", *limit)

    def _structure(self) -> None:
        self._group("bracket")
        if self._format == "bracket":
            self._data["bracket"] = {}
            fixed = self.rules.heads_up_matches
            sizes = get_args(Bracket.__annotations__["best_of"]) if fixed.value == "any" else (fixed.value,)
            self._choice("bracket.best_of", "Each round", {str(size): f"Best of {size}" for size in sizes}, "3")
        if self._format != "sessions":
            return
        if count_name("sessions") not in self.typed:
            self.typed |= FIRST_SESSIONS
        for row in self._rows("sessions", "session"):
            self._text(f"{row}.name", "Name")
            kind = self._choice(f"{row}.kind", "Kind", _SESSIONS)
            self._text(f"{row}.starts", "Starts")
            self._number(f"{row}.minutes", "Minutes of play", "No limit")
            self._number(f"{row}.hands", "Or hands", "No limit")
            self._number(f"{row}.chips", "Chips", "As the entry")
            if kind != "final":
                self._number(f"{row}.advance", "Players to advance", "1")
                self._switch(f"{row}.per_table", "From each table")
            if not self.rules.single_entry.value or {f"{row}.buy_in", f"{row}.fee"} & self.typed.keys():
                usual = "As the entry" if kind == "heat" else "None"
                self._number(f"{row}.buy_in", "Buy-in, $", usual)
                self._number(f"{row}.fee", "Fee, $", usual)

    def _levels(self) -> None:
        rules = self.rules
        self._group("suggest")
        self._number("plan.entrants", "Expected entrants", "40")
        self._text("plan.length", "Wanted length", usual="4 h")
        self._number("plan.level_minutes", "Minutes a level", "To suit")

        self._group("levels")
        has_blinds = rules.blind_count.value[1] > 0
        antes = dict(_ANTES) if has_blinds and rules.antes.value != "required" else {"ante": _ANTES["ante"]}
        barred = {"barred": ("big_blind_ante", "both"), "only": ("ante", "both")}.get(rules.big_blind_ante.value, ())
        self.antes = self._choice("plan.antes", "Antes", {name: antes[name] for name in antes if name not in barred})
        length = self._choice("plan.measure", "Levels last", _LENGTHS)
        columns = {
            "blinds": ("Blinds", has_blinds),
            "ante": ("Ante", self.antes in ("ante", "both")),
            "big_blind_ante": ("Ante" if self.antes != "both" else "BB ante", self.antes in ("big_blind_ante", "both")),
            "bring_in": ("Bring-in", rules.bring_in.value != "none"),
            "min_bet": ("Least bet", not has_blinds),
            "big_bet": ("Big bet", False),
            "max_bet": ("Most bet", self._limit == "spread-limit"),
            "minutes": ("Mins", length != "hands"),
            "hands": ("Hands", length != "minutes"),
            "break_minutes": ("Break", True),
        }
        chosen = ("ante", "big_blind_ante", "minutes", "hands")
        filled = {name.rpartition(".")[2] for name in self.typed if name.startswith("levels.")}.difference(chosen)
        for row in self._rows("levels", "level"):
            for name, (label, needed) in columns.items():
                if needed or name in filled:
                    self._add(f"{row}.{name}", label, "text" if name == "blinds" else "amount")
            if {f"{row}.break_minutes", f"{row}.colour_up"} & self.typed.keys():
                self._number(f"{row}.colour_up", "Colour up to", "None")

    def _prizes(self) -> None:
        complete = self.rules.conditions_complete
        for row in self._rows("prizes.percents", "place"):
            self._number(row, "Share")
        self._group("prizes")
        self._number("prizes.added", "Added, $", "None", "By the house.")
        self._number("prizes.unit", "Round prizes to, $", "1")
        if self._number("prizes.guarantee", "Guarantee, $", "None") or "prizes.guarantee_entries" in self.typed:
            self._number("prizes.guarantee_entries", "If entries reach", "Any number")
        self._text("prizes.payment", "How prizes are paid", clause=complete.clause if complete.value else None)
        self._switch("prizes.deals", "The last players may agree a deal")
        for row in self._rows("prizes.in_kind", "prize in kind"):
            self._text(f"{row}.what", "What it is")
            self._number(f"{row}.place", "For place")
            self._number(f"{row}.value", "Value, $", "Not stated")
            self._switch(f"{row}.from_pool", "Paid for from the pool")

    def _play(self) -> None:
        rules = self.rules
        self._group("play")
        if self._format != "bracket":
            buttons = {name: _BUTTONS[name] for name in rules.tournament_buttons.value}
            self._choice("play.button", "The button", buttons, implied=True)
            self._choice("play.balancing", "Tables", _BALANCING, str(not rules.seats_fixed.value).lower(), implied=True)
            self._number("play.final_table", "Final table of", "A full table")
        if self._number("play.shot_clock", "Seconds to act", "No limit") or "play.clock_folds" in self.typed:
            self._switch("play.clock_folds", "Time up folds a hand that could check")
        if self._dealing != "online" or "play.rotating_deal" in self.typed:
            self._switch("play.rotating_deal", "Players deal in turn, unpaid")
        self._switch("play.substitutes", "Substitutes may be allowed")
        if self._format == "sessions":
            self._switch("play.transfers", "Entries may move to another heat")
        self._text("play.other", "Other conditions")
        if self._format == "bracket":
            return
        for row in self._rows("special_rounds", "special round"):
            kind = self._choice(f"{row}.kind", "Kind", {"bonus": "Bonus", "elimination": "Elimination"})
            self._number(f"{row}.level", "First hand of level")
            if kind == "bonus":
                self._number(f"{row}.chips", "Bonus chips", "None")
                self._text(f"{row}.prize", "Or a prize")

    def _group(self, name: str) -> None:
        self._fields, self._row = self.groups.setdefault(name, []), ""

    def _rows(self, name: str, noun: str) -> Iterator[str]:
        """The name of each row in turn. What is asked meanwhile goes in that row."""
        rows = self.lists[name] = Rows(name, noun, [])
        for index in range(row_count(self.typed, name)):
            is_share = name == "prizes.percents"
            self._fields, self._row = [], ordinal(index + 1) if is_share else f"{noun.capitalize()} {index + 1}"
            rows.rows.append(Row(self._row, self._fields))
            self._store(f"{name}.{index}", "" if is_share else {})
            yield f"{name}.{index}"

    def _text(self, name: str, label: str, hint: str = "", clause: str | None = None, *, usual: str = "") -> str:
        return self._add(name, label, "text", usual, hint, clause).value

    def _number(self, name: str, label: str, usual: str = "", hint: str = "", clause: str | None = None) -> str:
        return self._add(name, label, "amount", usual, hint, clause).value

    def _switch(self, name: str, label: str, *, usual: bool = False, stored: bool = True) -> bool:
        on = {"on": True, "off": False}.get(self.typed.get(name, ""), usual)
        self._show(Field(name=name, label=label, section="", kind="switch", value="on" * on, usual="on" * usual))
        if stored:
            self._store(name, on)
        return on

    def _choice(
        self, name: str, label: str, choices: Mapping[Any, str], usual: str = "", *, implied: bool = False
    ) -> str:
        """A blank is the usual choice, which follows those above it. If `implied`, the conditions leave it unsaid."""
        usual = usual if usual in choices else next(iter(choices))
        typed = self.typed.get(name, "")
        offered = {"" if choice == usual != typed else choice: words for choice, words in choices.items()}
        if typed and typed not in choices:
            offered[typed] = f"{typed[:40].replace('_', ' ')} (not on offer)"
        if len(offered) > 1:
            self._show(Field(name=name, label=label, section="", kind="choice", value=typed, choices=offered))
        if typed or not implied:
            self._store(name, typed or usual)
        return typed or usual

    def _add(
        self, name: str, label: str, kind: Kind, usual: str = "", hint: str = "", clause: str | None = None
    ) -> Field:
        typed = self.typed.get(name, "")
        field = Field(name=name, label=label, section="", kind=kind, value=typed, usual=usual, hint=hint, clause=clause)
        self._show(field)
        if typed:
            self._store(name, typed)
        return field

    def _show(self, field: Field) -> None:
        self._fields.append(field)
        label = field.label.removesuffix(", $")
        self._labels[field.name] = f"{self._row}, {label.lower()}" if self._row else label

    def _label(self, key: Key) -> str:
        return self._labels.get(name_of(key), name_of(key).capitalize())

    def _store(self, name: str, value: object) -> None:
        if name.startswith("plan."):  # these shape the form, and are no part of the conditions
            return
        *path, last = name.split(".")
        within: Any = self._data
        for part, following in zip(path, [*path[1:], last], strict=False):
            within = within[int(part)] if part.isdigit() else within.setdefault(part, [] if following.isdigit() else {})
        if last.isdigit():
            within[int(last) :] = [value]
        else:
            within[last] = value
