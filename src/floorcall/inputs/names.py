"""Names of players and tables, as typed."""

import re
import unicodedata

from floorcall.inputs.errors import BadInput

# Marks that draw nothing, or that reorder the text around a name. They arrive unseen in pasted text. The two
# joiners (U+200C, U+200D) stay, because Persian, Indic scripts and emoji are spelt with them.
_UNSEEN = re.compile(r"[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]")
# Fillers that Unicode counts as letters or symbols, though they look like a space.
_BLANKS = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0]")
_MOST_COMPOSED_INTO_ONE = 4


def clean_name(text: str, limit: int, what: str = "A name") -> str:
    """The name in one standard spelling, with single spaces, of at most `limit` characters."""
    name = " ".join(_BLANKS.sub(" ", _UNSEEN.sub("", text)).split())
    # Normalising a long run of accents takes quadratic time, so text that cannot fit is spared it.
    if len(name) <= limit * _MOST_COMPOSED_INTO_ONE:
        name = unicodedata.normalize("NFC", name)
    if len(name) > limit:
        raise BadInput(f"{what} can be at most {limit} characters long.")
    categories = [unicodedata.category(character) for character in name]
    for character, category in zip(name, categories, strict=True):
        if category in ("Cc", "Cs"):
            raise BadInput(f"{what} cannot contain the unprintable character U+{ord(character):04X}.")
    if all(category in ("Cf", "Mn", "Zs") for category in categories):
        raise BadInput(f"{what} cannot be empty.")
    return name
