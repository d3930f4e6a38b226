"""The check on names, notes and reasons that people type."""

from floorcall.inputs import BadInput, clean_name
from floorcall.rulebooks import Refusal

NOTE_LENGTH = 300


def checked_name(text: str, limit: int, what: str = "A name") -> str:
    return _checked(text, limit, what, "name")


def reason(text: str) -> str:
    return _checked(text, NOTE_LENGTH, "A reason", "reason")


def note(text: str, limit: int = NOTE_LENGTH, what: str = "A note") -> str:
    """Unlike a reason, it may be left blank."""
    return _checked(text, limit, what, "note") if text.strip() else ""


def _checked(text: str, limit: int, what: str, code: str) -> str:
    try:
        return clean_name(text, limit, what)
    except BadInput as error:
        raise Refusal(code, str(error)) from None
