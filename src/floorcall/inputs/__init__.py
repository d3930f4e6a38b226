"""Users' files and text: encodings, amounts, dates, names, and limits on size."""

from floorcall.inputs.amounts import (
    LARGEST_AMOUNT,
    format_chips,
    from_chips,
    parse_amount,
    parse_count,
    split_amounts,
    to_chips,
)
from floorcall.inputs.bundles import TextFile, files_at, files_in, paths_at
from floorcall.inputs.errors import BadInput
from floorcall.inputs.files import check_undamaged, decode_text, read_bytes, read_lines, read_text
from floorcall.inputs.moments import parse_day, parse_moment, parse_time
from floorcall.inputs.names import clean_name

__all__ = [
    "LARGEST_AMOUNT",
    "BadInput",
    "TextFile",
    "check_undamaged",
    "clean_name",
    "decode_text",
    "files_at",
    "files_in",
    "format_chips",
    "from_chips",
    "parse_amount",
    "parse_count",
    "parse_day",
    "parse_moment",
    "parse_time",
    "paths_at",
    "read_bytes",
    "read_lines",
    "read_text",
    "split_amounts",
    "to_chips",
]
