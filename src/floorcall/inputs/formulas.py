"""Keeping typed text inert in a CSV file: an apostrophe goes before whatever a spreadsheet would take for a formula."""

import re

# A spreadsheet set up for another country also splits a line at semicolons or tabs.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
# One that was typed with an apostrophe gets a second, so that ours can be told from theirs.
_FORMULA = r"(?=(?:[^\S\t\r\n]|['\"])*+[=+\-@\uff1d\uff0b\uff0d\uff20])"
_UNGUARDED, _GUARDED = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")


def inert(text: str) -> str:
    return _UNGUARDED.sub("'", text)


def as_typed(cell: str) -> str:
    """Undoes `inert` exactly."""
    return _GUARDED.sub("", cell)
