"""The room as a whole: its name, its usual rulebook, and the time zone in which its nights are told."""

from collections.abc import Iterable
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from floorcall.inputs import BadInput, parse_moment
from floorcall.room.ledger import Movement
from floorcall.room.staff import StaffAct, StaffMember, require
from floorcall.room.subject import Subject
from floorcall.room.typed import checked_name
from floorcall.rulebooks import Refusal, Rules, rulebook, rules_for

NAME_LENGTH = 60


def time_zones() -> set[str]:
    return available_timezones() - {"Factory", "localtime"}  # which some systems list, and no browser knows


class HouseSettings(Struct, frozen=True, tag=True):
    name: str = "floorcall"
    time_zone: str = "UTC"
    rulebook: str = "standard"  # for what belongs to no one table

    @property
    def rules(self) -> Rules:
        return rules_for(self.rulebook)

    def local(self, at_ms: int) -> datetime:
        return datetime.fromtimestamp(at_ms // 1000, UTC).astimezone(ZoneInfo(self.time_zone))

    def day(self, at_ms: int) -> str:
        local = self.local(at_ms)
        return f"{local.day} {local:%b %Y}"

    def when(self, at_ms: int) -> str:
        return f"{self.day(at_ms)} {self.local(at_ms):%H:%M}"

    def instant(self, typed: str, whole_day: time = time.min) -> int:
        """Read a local date and time, or a date alone, which is taken at `whole_day`."""
        try:
            moment = parse_moment(typed, whole_day=whole_day)
        except BadInput as error:
            raise Refusal("time", str(error)) from None
        return int(moment.replace(tzinfo=moment.tzinfo or ZoneInfo(self.time_zone)).timestamp()) * 1000


HouseEvent = HouseSettings | StaffAct


class House(Subject[HouseEvent]):
    settings = HouseSettings()

    def _evolve(self, event: HouseEvent) -> Iterable[Movement]:
        if isinstance(event, HouseSettings):
            self.settings = event
        return []

    def change(self, member: StaffMember, name: str, time_zone: str, book: str) -> None:
        require(member, "manage-room")
        if time_zone not in time_zones():
            raise Refusal("time-zone", f"There is no time zone {time_zone[:60]!r}. Use one such as Australia/Sydney.")
        settings = HouseSettings(checked_name(name, NAME_LENGTH), time_zone, book)
        if settings != self.settings:
            act = member.act("changed the room's settings", before=_in_words(self.settings), after=_in_words(settings))
            self.record(settings)
            self.record(act)


def _in_words(settings: HouseSettings) -> str:
    return f"{settings.name}, {settings.time_zone}, {rulebook(settings.rulebook).name} rules"
