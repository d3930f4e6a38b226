"""The record of what staff did, gathered from every stream."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from floorcall.room.staff import StaffAct
from floorcall.store import NewEvent, Place, Store

_KIND = "StaffAct"
_decode = msgspec.json.Decoder(StaffAct).decode
_DAMAGED = StaffAct(member_id=None, who="Unknown", role=None, what="This entry is damaged. Tell whoever runs the room.")


class RecordedAct(Struct, frozen=True):
    place: Place
    act: StaffAct


def pack_act(act: StaffAct) -> NewEvent:
    return NewEvent(_KIND, msgspec.json.encode(act))


def recorded_acts(
    store: Store, member_id: str = "", text: str = "", before: Place | None = None
) -> Iterator[RecordedAct]:
    """Newest first: the acts of one member or of all, that hold every word of `text`.

    One that cannot be read might have matched, so its place is always given.
    """
    words = text.casefold().split()
    for place, body in store.of_kind(_KIND, before):
        try:
            act = _decode(body)
        except (msgspec.DecodeError, UnicodeError):
            yield RecordedAct(place, _DAMAGED)
            continue
        written = (
            f"{act.who} {act.what} {act.why} {act.before} {act.after} {act.clause or ''} {place.stream}".casefold()
        )
        if member_id in ("", act.member_id) and all(word in written for word in words):
            yield RecordedAct(place, act)
