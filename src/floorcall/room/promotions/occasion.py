"""Who takes a step in a promotion and when, and the words that they give for it."""

from msgspec import Struct

from floorcall.room.house import HouseSettings
from floorcall.room.promotions.checks import LONGEST_NAME, LONGEST_STATEMENT
from floorcall.room.promotions.promotion import Promotion
from floorcall.room.staff import StaffMember
from floorcall.room.typed import checked_name, note
from floorcall.rulebooks import Refusal


class Occasion(Struct, frozen=True):
    member: StaffMember
    now_ms: int
    house: HouseSettings

    def note(
        self,
        promotion: Promotion,
        what: str,
        why: str = "",
        before: str = "",
        after: str = "",
        clause: str | None = None,
    ) -> None:
        """Put the step in the record of staff acts."""
        promotion.record(self.member.act(f"{what} ({promotion.terms.name})", why, before, after, clause))


def given(text: str, what: str, clause: str | None = None, *, required: bool = True) -> str:
    if required and not text.strip():
        raise Refusal("missing", f"Give {what}.", clause)
    return note(text, LONGEST_STATEMENT, what.capitalize())


def named(text: str, whose: str, clause: str | None = None) -> str:
    """A refusal quotes the name, which may be one line of many."""
    if not text.strip():
        raise Refusal("missing", f"Give {whose} name.", clause)
    return checked_name(text, LONGEST_NAME, f"The name {text.strip()[:20]!r}")
