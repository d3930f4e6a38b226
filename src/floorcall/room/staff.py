"""The room's staff: their roles, what each role may do, and the record of what one of them did."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from floorcall.rulebooks import Refusal, Setting

Duty = Literal["read-consoles", "deal", "open-tables", "rule", "inspect", "manage-staff", "manage-room"]


class Role(StrEnum):
    MANAGER = "manager"
    SUPERVISOR = "supervisor"
    DIRECTOR = "director"
    DEALER = "dealer"
    INSPECTOR = "inspector"

    @property
    def label(self) -> str:
        return "tournament director" if self is Role.DIRECTOR else self.value


_FLOOR = {Role.MANAGER, Role.SUPERVISOR, Role.DIRECTOR}

# Each duty in words, and the roles that have it.
_DUTIES: dict[Duty, tuple[str, set[Role]]] = {
    "read-consoles": ("read a table's console", set(Role)),
    "deal": ("deal", _FLOOR | {Role.DEALER}),
    "open-tables": ("open or close a table", _FLOOR | {Role.DEALER}),
    "rule": ("give a ruling", _FLOOR),
    "inspect": ("read the record", _FLOOR | {Role.INSPECTOR}),
    "manage-staff": ("manage the staff", {Role.MANAGER}),
    "manage-room": ("change the room's settings, jackpots or promotions", {Role.MANAGER}),
}


class StaffAct(Struct, frozen=True, tag=True, omit_defaults=True, kw_only=True):
    """Something that staff did, in words that an inspector can read. Its time is that of the stored event.

    Any subject records one in its own stream, with the change that it describes, under the kind "StaffAct".
    """

    member_id: str | None  # None, like the role, where nobody was signed in
    who: str
    role: Role | None
    what: str
    why: str = ""
    before: str = ""
    after: str = ""
    clause: str | None = None


class StaffMember(Struct, frozen=True):
    id: str
    name: str
    role: Role

    def may(self, duty: Duty) -> bool:
        return self.role in _DUTIES[duty][1]

    def act(self, what: str, why: str = "", before: str = "", after: str = "", clause: str | None = None) -> StaffAct:
        return StaffAct(
            member_id=self.id,
            who=self.name,
            role=self.role,
            what=what,
            why=why,
            before=before,
            after=after,
            clause=clause,
        )


def require(member: StaffMember, duty: Duty) -> None:
    if not member.may(duty):
        raise Refusal(
            "not-allowed", f"{member.name} is signed in as {member.role.label}, and may not {_DUTIES[duty][0]}."
        )


def needs_floor(member: StaffMember, least: Setting[Literal["dealer", "supervisor"]]) -> bool:
    """For a task that some rulebooks keep from dealers."""
    return least.value == "supervisor" and not member.may("rule")


def require_at_least(member: StaffMember, least: Setting[Literal["dealer", "supervisor"]], task: str) -> None:
    require(member, "deal")
    if needs_floor(member, least):
        raise Refusal("not-allowed", f"Under these rules only a supervisor may {task}.", least.clause)


def unattended_act(
    who: str, what: str, why: str = "", before: str = "", after: str = "", clause: str | None = None
) -> StaffAct:
    """One that no member of staff is signed in for: the command line's, a timer's or the room's own."""
    return StaffAct(member_id=None, who=who, role=None, what=what, why=why, before=before, after=after, clause=clause)


def changed_lines(before: Sequence[str], after: Sequence[str]) -> tuple[str, str]:
    """For an act's `before` and `after`: the lines of each that the other lacks."""
    taken_out, put_in = [line for line in before if line not in after], [line for line in after if line not in before]
    return "; ".join(taken_out), "; ".join(put_in)
