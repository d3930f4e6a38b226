"""A form whose questions depend on its earlier answers.

Asking a question both adds its field to the form and returns what was typed into it, so what is offered and what is
accepted cannot drift apart. A blank answer means the usual one, which therefore follows the choices above it. An answer
that cannot be used is noted and the usual one stands in, so that the rest of the form can still be drawn.
"""

from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

from msgspec import Struct

from floorcall.inputs import BadInput, parse_amount, split_amounts
from floorcall.room.money import in_dollars, to_cents
from floorcall.rulebooks import Refusal

T = TypeVar("T")
Kind = Literal["choice", "switch", "amount", "text"]


class Field(Struct, kw_only=True):
    name: str
    label: str
    section: str
    kind: Kind
    value: str
    usual: str = ""
    choices: dict[str, str] = {}
    hint: str = ""
    clause: str | None = None


class Form:
    def __init__(self, typed: Mapping[str, str]) -> None:
        self.fields: list[Field] = []
        self.faults: dict[str, Refusal] = {}
        self.section = ""  # of the questions now being asked
        self._unread = {name: text.strip() for name, text in typed.items() if name != "id"}  # the command's

    def choice(
        self,
        name: str,
        label: str,
        choices: Mapping[T, str],
        *,
        usual: T | None = None,
        hints: Mapping[T, str] | None = None,
        clause: str | None = None,
        always: bool = False,
    ) -> T:
        """The first choice is the usual one unless another is named. A choice of one is shown only if `always`."""
        usual = next(iter(choices)) if usual is None else usual
        values = {str(choice): choice for choice in choices} | {"": usual}
        typed = self._unread.pop(name, "")
        if typed not in values:
            self.faults[name] = Refusal("not-offered", f"{label}: {typed[:40]!r} is not on offer here.", clause)
        chosen = values.get(typed, usual)
        if always or len(choices) > 1:
            offered = {"" if choice == usual else str(choice): words for choice, words in choices.items()}
            value, hint = "" if chosen == usual else typed, (hints or {}).get(chosen, "")
            self._add(name, label, "choice", value, hint, clause).choices = offered
        return chosen

    def switch(self, name: str, label: str, *, usual: bool = False, hint: str = "", clause: str | None = None) -> bool:
        on = {"on": True, "off": False}.get(self._unread.pop(name, ""), usual)
        self._add(name, label, "switch", "on" if on else "", hint, clause).usual = "on" if usual else ""
        return on

    def text(self, name: str, label: str, usual: str) -> str:
        return self._typed(name, label, "text", str, usual, "", None) or usual

    def amount(self, name: str, label: str, usual: int = 0, *, hint: str = "", clause: str | None = None) -> int:
        cents = self._typed(name, label, "amount", to_cents, in_dollars(usual) if usual else "None", hint, clause)
        return usual if cents is None else cents

    def amounts(
        self, name: str, label: str, usual: tuple[int, ...] = (), *, hint: str = "", clause: str | None = None
    ) -> tuple[int, ...]:
        """Several, as in "1/2"."""
        return self._typed(name, label, "text", _several, in_dollars(*usual) or "None", hint, clause) or usual

    def percent(self, name: str, label: str, *, hint: str = "", clause: str | None = None) -> float:
        return self._typed(name, label, "amount", _percent, "None", hint, clause) or 0

    def check(self) -> None:
        """Refuse the first answer that could not be used, or one to a question that was not asked."""
        for fault in self.faults.values():
            raise fault
        for name, text in self._unread.items():
            if text:
                message = f"{name[:40].replace('_', ' ').capitalize()} is not on offer with these choices."
                raise Refusal("not-offered", f"{message} Check the form and send it again.")

    def _typed(
        self,
        name: str,
        label: str,
        kind: Kind,
        read: Callable[[str], T],
        usual: str,
        hint: str,
        clause: str | None,
    ) -> T | None:
        typed = self._unread.pop(name, "")
        self._add(name, label, kind, typed, hint, clause).usual = usual
        try:
            return read(typed) if typed else None
        except BadInput as error:
            self.faults[name] = Refusal("amount", f"{label}: {error}")
            return None

    def _add(self, name: str, label: str, kind: Kind, value: str, hint: str, clause: str | None) -> Field:
        field = Field(name=name, label=label, section=self.section, kind=kind, value=value, hint=hint, clause=clause)
        self.fields.append(field)
        return field


def _several(text: str) -> tuple[int, ...]:
    return tuple(map(to_cents, split_amounts(text)))


def _percent(text: str) -> float:
    return float(parse_amount(text.removesuffix("%")))
