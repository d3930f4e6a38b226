"""The base of what people can ask of a table or a tournament."""

import re

from msgspec import Struct


def kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class BaseCommand(Struct, frozen=True, tag_field="do", tag=kebab, forbid_unknown_fields=True):
    """On the wire, an object whose "do" names it: `SitOut` is {"do": "sit-out"}."""
