"""What the forms of the register and of the lists have in common."""

from floorcall.room.players import Details
from floorcall.web.plain_forms import Typed, whole_number


def details(typed: Typed) -> Details:
    groups = tuple(group.strip() for group in typed["groups"].split(",") if group.strip())
    return Details(typed["name"], typed["note"], typed["phone"], groups)


def seat(text: str) -> int:
    return whole_number(text, "A seat") - 1


def age(typed: Typed) -> int | None:
    return whole_number(typed["age"], "An age") if typed["age"].strip() else None
